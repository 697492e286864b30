#include "scene/horizon.h"

#include "game/water/basins.h"

#define OFFING_WIDTH 5.0f

/* Past the edge, where a backend that fills every pixel that the bed touches would leave a line. */
#define OFFING_OVERLAP 0.4f

/* Above the basin's own surface, so that it is drawn after that. */
#define OFFING_LIFT 0.004f

static bool all_hold(const Frame *frame, const Level *level, Span terms) {
    for (int i = terms.first; i < terms.first + terms.count; i++)
        if (!frame_wire_is_lit(frame, level->conditions[i].source, level->conditions[i].negated))
            return false;
    return true;
}

void horizon_plan(Frame *frame, const Game *game, float blend) {
    const Look *look = &game->level->look;
    frame->sea_level = look->horizon.sea_level;
    if (look->horizon.is_tidal) {
        const Basin *basin = basin_of(game, look->horizon.shore);
        frame->sea_level =
            float_flush(basin->def->box.min.y + float_lerp(basin->previous_depth, basin->depth, blend));
    }
    frame->landmarks_on = 0;
    for (int i = 0; i < look->landmark_count; i++)
        frame->landmarks_on |= (uint32_t)all_hold(frame, game->level, look->landmarks[i].when) << i;
}

void horizon_add_offing(const VisualContext *context, EntityId basin, float surface_height) {
    static const vec3s outwards[COMPASS_POINTS] = {{{-1, 0, 0}}, {{1, 0, 0}}, {{0, 0, -1}}, {{0, 0, 1}}};
    const Level *level = context->game->level;
    for (int side = 0; side < COMPASS_POINTS && basin == level->look.horizon.shore; side++) {
        Aabb edge = level->look.horizon.edges[side];
        vec3s out = outwards[side], half_basin = aabb_half_extents(level->entities[basin].box);
        float half_length = fabsf(vec_dot(aabb_half_extents(edge), vec_cross(VEC_UP, out)));
        float half_width = float_min(OFFING_WIDTH, fabsf(vec_dot(half_basin, out))) / 2;
        Transform pose = {basis_facing(VEC_UP, out),
                          vec_along(aabb_centre(edge), out,
                                    fabsf(vec_dot(aabb_half_extents(edge), out)) - half_width +
                                        OFFING_OVERLAP * (float)context->lod.is_coarse)};

        /* The bed shows through the water, so its edge fades out as the surface's does. */
        const float heights[] = {edge.min.y + WATER_LIFT, surface_height};
        for (int i = 0; i < COUNT_OF(heights) && half_length > 0; i++) {
            pose.origin.y = heights[i] + OFFING_LIFT;
            context_add_sheet(context, PATTERN_OFFING, &pose, half_length, half_width,
                              color_of(context->daylight.sea));
        }
    }
}
