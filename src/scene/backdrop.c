/* Which parts of what lies beyond the sky each view can show. */
#include "level/look.h"
#include "scene/planner.h"

/* No headland rises more steeply than this from the horizon. */
#define COAST_RISE 0.14f

/* In a smaller view, stars are too few to miss and waves too small to tell from their picture. */
#define LEAST_DETAILED_PIXELS 4000

static Bounds sky_bounds(const Scene *scene, const View *view) {
    Bounds bounds = BOUNDS_EMPTY;
    for (int i = view->chunks.first; i < view->chunks.first + view->chunks.count; i++) {
        const LookChunk *chunk = &scene->look->chunks[scene->frame.chunks[i]];
        if (chunk->material == LOOK_SKY)
            bounds = bounds_join(bounds, chunk->bounds);
    }
    return bounds;
}

Backdrop backdrop_of(const Scene *scene, const View *view) {
    Bounds sky = sky_bounds(scene, view);
    if (sky.min.y > sky.max.y)
        return (Backdrop){0};
    vec3s eye = view->camera.origin;
    float farthest = vec_distance(eye, bounds_centre(sky)) + vec_length(bounds_half(sky));
    bool is_detailed = scissor_area(view->scissor) >= LEAST_DETAILED_PIXELS, has_sea = sky.min.y < eye.y;
    return (Backdrop){.has_sky = true,
                      .has_stars = is_detailed && scene->game->level->sky != SKY_DAY,
                      .has_coast = sky.min.y - eye.y < COAST_RISE * farthest,
                      .has_sea = has_sea,
                      .has_waves =
                          has_sea && is_detailed && preset_of(scene->frame.quality)->has_fine_shading};
}
