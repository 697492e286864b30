#include "scene/water/floats.h"

#define MAX_BUOY_RADIUS 0.32f

void float_add_buoys(const EntityDrawContext *draw, const Transform *pose) {
    const World *world = &draw->context->game->world;
    const vec3s half = draw->body->half_extents;
    const float radius = float_min(0.9f * float_min(half.y, float_min(half.x, half.z)), MAX_BUOY_RADIUS);
    const int first = draw->context->list->count;
    for (int side = 0; side < 4; side++) {
        const int axis = side / 2 * 2;
        const vec3s out = vec_scale(BASIS_IDENTITY.axis[axis], side % 2 ? -1 : 1);
        const Transform buoy = {
            basis_facing(out, VEC_UP),
            vec_along(vec_along(pose->origin, out, half.raw[axis]), VEC_UP, half.y - radius)};
        bool is_covered = false;
        for (const Opening *opening = world->openings; opening < world->openings + world->opening_count;
             opening++)
            is_covered |= opening->placed && portal_covers(opening, &buoy, vec(radius, radius, 0));
        if (!is_covered)
            part_add_scaled(draw, MESH_FLOAT_BUOY, buoy, COLOR_WHITE, vec_splat(radius));
    }
    render_list_mark_as_trim(draw->context->list, first);
}
