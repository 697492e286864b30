#include "scene/blind_spot.h"

/* The share of the nearest face that counts, which leaves the rest for rounding. */
#define FACE_SHARE 0.97f

#define LEAST_CLEARANCE 0.1f

/* A face that is this near hides a third of the picture. */
#define CLOSE_UP 0.85f

/* How deep a cube that is pressed against a face may be in it. */
#define PRESSED_DEPTH 0.01f

static bool may_cover(const Face *face, const Transform *pose, vec3s half, vec3s eye) {
    float reach = vec_dot(vec_abs(basis_unapply(&pose->basis, face->plane.normal)), half);
    return face->surface != SURFACE_CLIP && plane_distance(face->plane, eye) > 0 &&
           plane_distance(face->plane, pose->origin) < reach - PRESSED_DEPTH;
}

static bool is_clear(const World *world, BodyId cube, const Transform *pose, BodyId holder, vec3s eye) {
    const vec3s half = world->bodies[cube].half;
    Bounds between = bounds_include(bounds_of_box(pose, half), eye);
    FaceSearch search = level_search(world->level, between);
    for (const Face *face; (face = level_next_face(&search));)
        if (may_cover(face, pose, half, eye))
            return false;
    for (const Presence *other = world->presences; other < world->presences + world->presence_count; other++)
        if (bounds_overlap(&between, &other->bounds) && other->body != cube && other->body != holder &&
            !world->bodies[other->body].is_light)
            return false;
    return true;
}

/* Of the face across `axis` that is on the eye's side. */
static BlindSpot behind_face(const Transform *pose, float half, int axis, vec3s eye) {
    const vec3s *axes = pose->basis.axis;
    vec3s away = vec_scale(axes[axis], float_sign(vec_dot(axes[axis], vec_sub(pose->origin, eye)))),
          middle = vec_along(pose->origin, away, -half);
    BlindSpot spot = {BLIND_SPOT_PLANES};
    for (int side = 0; side < 4; side++) {
        vec3s out = vec_scale(axes[(axis + 1 + side / 2) % 3], side % 2 ? 1.0f : -1.0f);
        vec3s edge = vec_sub(vec_along(middle, out, FACE_SHARE * half), eye);
        vec3s normal = vec_normalize(vec_cross(vec_flush(edge), axes[(axis + 2 - side / 2) % 3]));
        spot.planes[side] = plane_through(eye, vec_scale(normal, -float_sign(vec_dot(normal, out))));
    }
    spot.planes[BLIND_SPOT_FACE] = plane_through(middle, away);
    return spot;
}

BlindSpot blind_spot_behind(const World *world, BodyId cube, const Transform *pose, BodyId holder,
                            vec3s eye) {
    const vec3s local = vec_abs(transform_unapply(pose, eye));
    const float half = world->bodies[cube].half.x;
    const int axis = vec_largest_axis(local);
    if (local.raw[axis] < half + LEAST_CLEARANCE || !is_clear(world, cube, pose, holder, eye))
        return (BlindSpot){0};
    return behind_face(pose, half, axis, eye);
}

BlindSpot blind_spot_close_up(const Transform *pose, float half, const Transform *camera) {
    const Bounds cube = bounds_around(VEC_ZERO, vec_splat(half));
    const vec3s local = transform_unapply(pose, camera->origin);
    const vec3s sight = basis_unapply(&pose->basis, vec_scale(camera->basis.axis[AXIS_FACING], -CLOSE_UP));
    const float share = bounds_entry(&cube, local, sight);
    if (share >= 1)
        return (BlindSpot){0};
    const int axis = vec_largest_axis(vec_abs(vec_along(local, sight, share)));
    return fabsf(local.raw[axis]) < half + LEAST_CLEARANCE ? (BlindSpot){0}
                                                           : behind_face(pose, half, axis, camera->origin);
}

void blind_spot_carry(BlindSpot *carried, const BlindSpot *spot, const Transform *through) {
    carried->count = spot->count;
    for (int i = 0; i < spot->count; i++)
        carried->planes[i] = plane_transform(through, spot->planes[i]);
}
