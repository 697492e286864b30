#include "scene/blind_spot.h"

/* The share of the nearest face that counts, which leaves the rest for rounding. */
#define FACE_SHARE 0.97f

#define LEAST_CLEARANCE 0.1f

static bool is_clear(const World *world, Bounds between, BodyId cube, BodyId holder) {
    FaceSearch search = level_search(world->level, between);
    for (const Face *face; (face = level_next_face(&search));)
        if (face->surface != SURFACE_CLIP)
            return false;
    for (const Presence *other = world->presences; other < world->presences + world->presence_count; other++)
        if (bounds_overlap(&between, &other->bounds) && other->body != cube && other->body != holder &&
            !world->bodies[other->body].is_light)
            return false;
    return true;
}

BlindSpot blind_spot_behind(const World *world, BodyId cube, const Transform *pose, BodyId holder,
                            vec3s eye) {
    const vec3s half = world->bodies[cube].half, local = transform_unapply(pose, eye);
    const int axis = vec_largest_axis(vec_abs(local));
    if (fabsf(local.raw[axis]) < half.x + LEAST_CLEARANCE ||
        !is_clear(world, bounds_include(bounds_of_box(pose, half), eye), cube, holder))
        return (BlindSpot){0};

    const vec3s *axes = pose->basis.axis;
    vec3s away = vec_scale(axes[axis], -float_sign(local.raw[axis])),
          middle = vec_along(pose->origin, away, -half.x);
    BlindSpot spot = {BLIND_SPOT_PLANES};
    for (int side = 0; side < 4; side++) {
        vec3s out = vec_scale(axes[(axis + 1 + side / 2) % 3], side % 2 ? 1.0f : -1.0f);
        vec3s edge = vec_sub(vec_along(middle, out, FACE_SHARE * half.x), eye);
        vec3s normal = vec_normalize(vec_cross(vec_flush(edge), axes[(axis + 2 - side / 2) % 3]));
        spot.planes[side] = plane_through(eye, vec_scale(normal, -float_sign(vec_dot(normal, out))));
    }
    spot.planes[4] = plane_through(middle, away);
    return spot;
}

void blind_spot_carry(BlindSpot *carried, const BlindSpot *spot, const Transform *through) {
    carried->count = spot->count;
    for (int i = 0; i < spot->count; i++)
        carried->planes[i] = plane_transform(through, spot->planes[i]);
}
