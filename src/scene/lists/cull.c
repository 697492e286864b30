#include "scene/lists/cull.h"

#include <limits.h>

#include "base/math/trig.h"
#include "scene/lists/depth_sort.h"
#include "scene/views/visibility.h"

/* The two instances of a body overlap by this many pixels and twice the lift more than the least, so that no
 * seam shows. */
#define OVERLAP_PIXELS 1.0f

/* More than a far ray is widened by, in metres. */
#define RAY_SWELLING 0.3f

/* No headland rises more steeply than this from the horizon. */
#define COAST_RISE 0.14f

/* In a smaller view, stars are too few to miss and waves too small to tell from their picture. */
#define MIN_DETAILED_PIXELS 4000

#define BEARING_MARGIN 0.5f
#define WIDEST_BEARINGS 170.0f

struct Culler {
    FramePlan *plan;
    const ItemGroups *groups;
    int chunk_capacity, draw_capacity;
    DepthSortScratch sort_scratch;

    /* Of the list being made. */
    const View *view;
    bool translucent;    /* which items it takes */
    float coarse_slope;  /* the radius below which a model is coarse, for each metre of depth */
    int max_decor_draws; /* decor is left out once the frame has so many draws */
};

/* The budget is for the views through openings: the whole level always fits in the root views. */
Culler *culler_create(Arena *arena, FramePlan *plan, const ItemGroups *groups) {
    Frame *frame = &plan->frame;
    Culler *culler = ARENA_NEW(arena, Culler, 1);
    *culler = (Culler){plan, groups, .draw_capacity = plan->budget.draws + MAX_PLAYERS * groups->chunk_count};
    if (plan->render_data && plan->budget.chunks > 0)
        culler->chunk_capacity = plan->budget.chunks + MAX_PLAYERS * plan->render_data->chunk_count;
    culler->sort_scratch =
        depth_sort_scratch(arena, int_min(frame->render_list.capacity, culler->draw_capacity));
    frame->chunks = ARENA_NEW(arena, int32_t, culler->chunk_capacity);
    frame->draws = ARENA_NEW(arena, DrawCall, culler->draw_capacity);
    return culler;
}

static Span list_chunks(Culler *culler, const View *view) {
    FramePlan *plan = culler->plan;
    Frame *frame = &plan->frame;
    int first = frame->chunk_count;
    bool is_trimmed = view_screen_share(frame, view) >= quality_preset(frame->quality)->min_trimmed_share;
    for (int i = 0; i < plan->render_data->chunk_count; i++) {
        if (!POOL_RESERVE(plan->pool_arena, frame->chunks, culler->chunk_capacity, frame->chunk_count + 1))
            break;
        const LevelChunk *chunk = &plan->render_data->chunks[i];
        if (!material_is_translucent(chunk->material) && (is_trimmed || chunk->material <= MATERIAL_SKY) &&
            (plan->request.naive || frustum_overlaps_aabb(&view->frustum, &chunk->bounds)))
            frame->chunks[frame->chunk_count++] = i;
    }
    return (Span){first, frame->chunk_count - first};
}

static Aabb sky_aabb(const FramePlan *plan, const View *view) {
    Aabb bounds = AABB_EMPTY;
    for (int i = view->chunks.first; i < view->chunks.first + view->chunks.count; i++) {
        const LevelChunk *chunk = &plan->render_data->chunks[plan->frame.chunks[i]];
        if (chunk->material == MATERIAL_SKY)
            bounds = aabb_union(bounds, chunk->bounds);
    }
    return bounds;
}

/* Unless a view takes in the zenith or the nadir, its bearings lie between those of its corners. */
static void find_bearings(const Frame *frame, const View *view, Backdrop *backdrop) {
    Scissor scissor = view->scissor;
    float first = 0, low = 0, high = 0;
    for (int i = 0; i < 4; i++) {
        vec3s ray = vec_flush(pixel_ray(view_projection(frame, view), &view->camera,
                                        (float)(i % 2 ? scissor.right : scissor.left),
                                        (float)(i / 2 ? scissor.bottom : scissor.top)));
        float bearing = trig_atan2(ray.x, -ray.z);
        first = i == 0 ? bearing : first;
        low = float_min(low, trig_wrap(bearing - first));
        high = float_max(high, trig_wrap(bearing - first));
    }
    backdrop->first_bearing = first + low - BEARING_MARGIN;
    backdrop->bearings = frame->naive || high - low > WIDEST_BEARINGS ? 360 : high - low + 2 * BEARING_MARGIN;
}

/* Which parts of what lies beyond the sky faces a view can show. The view must have its chunks. */
static Backdrop backdrop_of(const FramePlan *plan, const View *view) {
    Aabb sky = sky_aabb(plan, view);
    if (sky.min.y > sky.max.y)
        return (Backdrop){0};
    vec3s eye = view->camera.origin;
    float farthest = vec_distance(eye, aabb_centre(sky)) + vec_length(aabb_half_extents(sky));
    bool is_detailed = scissor_area(view->scissor) >= MIN_DETAILED_PIXELS, has_sea = sky.min.y < eye.y;
    Coast coast = (Coast)plan->game->level->look.horizon.coast;
    Backdrop backdrop = {.has_sky = true,
                         .has_stars = is_detailed && plan->game->level->sky != SKY_DAY,
                         .has_towers = coast == COAST_WITH_TOWERS,
                         .has_coast = coast != COAST_NONE && sky.min.y - eye.y < COAST_RISE * farthest,
                         .has_sea = has_sea,
                         .has_waves =
                             has_sea && is_detailed && quality_preset(plan->frame.quality)->has_fine_shading};
    vec3s sun = vec_add(eye, daylight_of((Sky)plan->game->level->sky).sun_direction);
    backdrop.has_sun =
        plan->frame.naive || planes_overlap_sphere(view->frustum.planes, FRUSTUM_EXIT, sun, 2 * SUN_RADIUS);
    find_bearings(&plan->frame, view, &backdrop);
    return backdrop;
}

/* Glass and rims show only from the front. */
static bool faces_away(const RenderItem *item, const View *view) {
    return (item->kind == ITEM_CHUNK || item->kind == ITEM_PORTAL) &&
           vec_dot(item->pose.basis.axis[AXIS_FACING], vec_sub(view->camera.origin, item->pose.origin)) <= 0;
}

float cull_coarse_radius(const FramePlan *plan, const RenderItem *item) {
    float least = plan->request.lod->coarse_radius;
    if (!plan->budget.effects || item->kind != ITEM_MODEL || least == 0)
        return least;
    float quads = (float)plan->assets->meshes[item->mesh].quad_count;
    return float_max(least, sqrtf(quality_preset(plan->frame.quality)->pixels_per_quad * quads));
}

static bool is_limb_or_gun(MeshId mesh) {
    return mesh == MESH_KEEPER_ARM || mesh == MESH_KEEPER_SHIN || mesh == MESH_KEEPER_FOOT ||
           mesh == MESH_GUN || mesh == MESH_GUN_RING;
}

/* The least radius in pixels at which an item is drawn. Decor that is seen directly has been chosen whole, by
 * views_may_show. Beyond an opening a blob shadow counts as decor. */
static float min_radius(const FramePlan *plan, const RenderItem *item, const View *view) {
    const Lod *lod = plan->request.lod;
    if (item->is_trim && view->depth >= int_max(lod->trim_depth, 1))
        return FLOAT_HUGE;
    if (is_limb_or_gun(item->mesh) && scissor_area(view->scissor) < lod->min_limb_view_area)
        return FLOAT_HUGE;
    if (plan->budget.effects && is_limb_or_gun(item->mesh))
        return quality_preset(plan->frame.quality)->min_limb_radius;
    if (item->is_decor || (item->kind == ITEM_SHEET && item->pattern == PATTERN_SHADOW))
        return view->depth > 0 ? lod->min_decor_radius[1] : 0;
    return item->kind == ITEM_MODEL && item->body == BODY_NONE ? lod->min_part_radius[view->depth > 0] : 0;
}

/* A tighter test for sheets, since the bounding sphere of a beam meets almost every view. */
static bool sheet_passes_by(const RenderItem *sheet, const View *view) {
    for (const Plane *plane = view->frustum.planes; plane < view->frustum.planes + FRUSTUM_EXIT; plane++) {
        float reach =
            fabsf(vec_dot(plane->normal, sheet->pose.basis.axis[AXIS_UP])) * sheet->scale.y + sheet->scale.x;
        if (plane_distance(*plane, sheet->pose.origin) < -reach - RAY_SWELLING)
            return true;
    }
    return false;
}

static void list_item(Culler *culler, int index, const Plane *clips, int clip_count) {
    FramePlan *plan = culler->plan;
    Frame *frame = &plan->frame;
    const Lod *lod = plan->request.lod;
    const View *view = culler->view;
    const RenderItem *item = &frame->render_list.items[index];
    bool naive = plan->request.naive;
    if (item->kind == ITEM_NONE || faces_away(item, view) ||
        (!naive && !view_may_show_item(view, item, clips, clip_count)))
        return;

    /* Radii in pixels are compared as products, since the depth may be 0 or less. */
    float coarse_metres = culler->coarse_slope * camera_depth(&view->camera, item->pose.origin);
    if (item->radius < lod->speck_share[view->depth > 0] * coarse_metres ||
        item->radius * lod->coarse_radius < min_radius(plan, item, view) * coarse_metres)
        return;
    if (lod->simplifies_sheets && item->mesh == MESH_SHEET && item->kind != ITEM_SPRITE &&
        sheet_passes_by(item, view))
        return;

    if (!POOL_RESERVE(plan->pool_arena, frame->draws, culler->draw_capacity, frame->draw_count + 1) ||
        (item->is_decor && frame->draw_count >= culler->max_decor_draws))
        return;
    DrawCall *draw = &frame->draws[frame->draw_count++];
    draw->item = index;
    draw->is_coarse = item->radius * lod->coarse_radius < coarse_metres * cull_coarse_radius(plan, item);
    draw->clip_count = 0;
    for (int i = 0; i < clip_count; i++)
        if (naive || plane_distance(clips[i], item->pose.origin) < item->radius)
            draw->clips[draw->clip_count++] = clips[i];
}

static void list_span(Culler *culler, Span list, const Plane *clips, int clip_count) {
    const RenderItem *items = culler->plan->frame.render_list.items;
    for (int i = list.first; i < list.first + list.count; i++)
        if (items[i].translucent == culler->translucent)
            list_item(culler, i, clips, clip_count);
}

/* An opening's polygon stands a little off its wall, and hides a slice of whatever is passing through. The
 * instance beyond reaches back past the exit plane to show that slice. */
static Plane overlapped_exit(const Culler *culler) {
    const FramePlan *plan = culler->plan;
    const View *view = culler->view;
    Plane exit = view->frustum.planes[FRUSTUM_EXIT];
    if (plan->budget.overpaints)
        return exit;
    float distance = vec_distance(view->camera.origin, plan->game->world.openings[view->exit].pose.origin);
    float pixel = distance / view_projection(&plan->frame, view)->focal;
    exit.offset -= MIN_INSTANCE_OVERLAP + 2 * plan->budget.lift + OVERLAP_PIXELS * pixel;
    return exit;
}

static void list_instance(Culler *culler, const PortalInstance *instance) {
    const View *view = culler->view;
    if (instance->has_eye && view_is_from(view, instance->eye))
        return;

    Plane clips[DRAW_MAX_CLIPS];
    int count = 0;
    bool needs_exit = view->frustum.count > FRUSTUM_EXIT;
    for (int i = 0; i < instance->touched_count; i++) {
        bool is_exit = instance->touched[i] == view->exit;
        needs_exit &= !is_exit;
        clips[count++] = is_exit ? overlapped_exit(culler)
                                 : opening_plane(&culler->plan->game->world.openings[instance->touched[i]]);
    }
    if (instance->has_wall)
        clips[count++] = instance->wall;
    if (needs_exit)
        clips[count++] = view->frustum.planes[FRUSTUM_EXIT];
    list_span(culler, instance->items, clips, count);
}

static void list_fixed(Culler *culler, Span list) {
    const Frustum *frustum = &culler->view->frustum;
    list_span(culler, list, &frustum->planes[FRUSTUM_EXIT], frustum->count - FRUSTUM_EXIT);
}

/* In a crowded frame, a view's decor leaves room for the puzzle's parts, in that view and later ones. */
static int max_decor_draws(const Culler *culler, const View *view) {
    const Frame *frame = &culler->plan->frame;
    if (culler->plan->crowded_frames == 0)
        return INT_MAX;
    int parts = 0, views = 0;
    for (int i = 0; i < frame->render_list.count; i++)
        parts += !frame->render_list.items[i].is_decor;
    for (; view < frame->views + frame->view_count; view++)
        views += view->kind != VIEW_END;
    return culler->draw_capacity - parts * views;
}

static Span list_items(Culler *culler, bool translucent) {
    const ItemGroups *groups = culler->groups;
    int first = culler->plan->frame.draw_count;
    culler->translucent = translucent;
    for (int i = 0; i < groups->instances.count; i++)
        list_instance(culler, &groups->instances.items[i]);
    list_fixed(culler, (Span){0, translucent ? groups->chunk_count : 0});
    list_fixed(culler, groups->fixed);
    return (Span){first, culler->plan->frame.draw_count - first};
}

static void cull_view(Culler *culler, View *view) {
    FramePlan *plan = culler->plan;
    if (culler->chunk_capacity > 0) {
        view->chunks = list_chunks(culler, view);
        view->backdrop = backdrop_of(plan, view);
    }
    culler->view = view;
    culler->coarse_slope = plan->request.lod->coarse_radius / view_projection(&plan->frame, view)->focal;
    culler->max_decor_draws = max_decor_draws(culler, view);
    view->opaque = list_items(culler, false);
    view->translucent = list_items(culler, true);
    depth_sort(&culler->sort_scratch, plan, view);

    /* A view that ran out of chunks becomes an end, since half a level would show holes. */
    if (view->kind == VIEW_LINK && !plan->pool_arena && culler->chunk_capacity > 0 &&
        plan->frame.chunk_count == culler->chunk_capacity) {
        view->kind = VIEW_END;
        view->color.alpha = 1;
        view->first_child = VIEW_NONE;
    }
}

/* Views were added roughly from the largest down, so it is the smallest that find a pool full. */
void cull_views(Culler *culler) {
    FramePlan *plan = culler->plan;
    const Frame *frame = &plan->frame;
    FOR_EACH_REAL_VIEW (frame, view)
        cull_view(culler, view);
    if (!plan->pool_arena && (frame->render_list.count == frame->render_list.capacity ||
                              frame->draw_count == culler->draw_capacity))
        plan->crowded_frames = CROWDED_FRAMES;
}
