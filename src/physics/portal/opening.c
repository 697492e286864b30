#include "physics/portal/opening.h"

#include "physics/tuning.h"

bool opening_is_crossed(const Opening *opening, vec3s from, vec3s motion, float *fraction) {
    float height = vec_dot(vec_sub(from, opening->pose.origin), opening_facing(opening));
    float closing = -vec_dot(motion, opening_facing(opening));
    if (closing <= 0 || height >= closing || height < -OPENING_PLANE_TOLERANCE)
        return false;
    *fraction = float_max(height, 0) / closing;
    vec3s local = transform_apply_inverse(&opening->pose, vec_along(from, motion, *fraction));
    return fabsf(local.x) <= opening->half_width && fabsf(local.y) <= opening->half_height;
}

Transform opening_link_transform(const Transform *entry, const Transform *exit) {
    Transform behind_exit = *exit, to_entry = transform_inverse(entry);
    behind_exit.basis.axis[AXIS_RIGHT] = vec_negate(behind_exit.basis.axis[AXIS_RIGHT]);
    behind_exit.basis.axis[AXIS_FACING] = vec_negate(behind_exit.basis.axis[AXIS_FACING]);
    return transform_compose(&behind_exit, &to_entry);
}

bool opening_is_capped_at(const Opening *opening, vec3s point, SurfaceMask stops) {
    const CarvedMesh *mesh = &opening->mesh;
    for (int i = OPENING_FRAME_FACES; opening_is_carried(opening) && i < mesh->face_count; i++) {
        const Face *face = &mesh->faces[i];
        if (face_is_cap_of(face, opening) && surface_in(face->surface, stops) &&
            polygon_contains(mesh->points + face->points.first, face->points.count, face->plane.normal, point,
                             OPENING_PLANE_TOLERANCE))
            return true;
    }
    return false;
}

float opening_min_exit_speed(const Opening *exit, vec3s half_extents, float floor_speed) {
    vec3s facing = opening_facing(exit);
    if (opening_faces_up(exit))
        return floor_speed;
    return facing.y > WALL_TILT
               ? floor_speed * sqrtf(facing.y * vec_dot(vec_abs(facing), half_extents) / half_extents.y)
               : 0;
}

vec3s opening_exit_velocity(const Opening *exit, vec3s velocity, vec3s half_extents, float floor_speed) {
    float least = opening_min_exit_speed(exit, half_extents, floor_speed);
    float missing = least > 0 ? least - vec_dot(velocity, opening_facing(exit)) : 0;
    return vec_along(velocity, opening_facing(exit), float_max(missing, 0));
}

vec3s opening_align_shift(const Opening *opening, vec3s offset, vec3s half_extents) {
    const float sizes[] = {opening->half_width, opening->half_height};
    vec3s shift = VEC_ZERO;
    for (int i = AXIS_RIGHT; i <= AXIS_UP; i++) {
        vec3s axis = opening->pose.basis.axis[i];
        float room = float_max(sizes[i] - vec_dot(vec_abs(axis), half_extents) - SWEEP_SKIN, 0);
        float along = vec_dot(offset, axis);
        shift = vec_along(shift, axis, float_clamp(along, -room, room) - along);
    }
    return shift;
}

Face opening_frame_face(const Transform *pose, float half_width, float half_height, int side, vec3s *points) {
    Polygon hole;
    polygon_set_rectangle(&hole, pose, half_width, half_height);
    const vec3s *axis = pose->basis.axis;
    points[0] = hole.points[side];
    points[1] = hole.points[(side + 1) % 4];
    points[2] = vec_along(points[1], axis[AXIS_FACING], -OPENING_FRAME_DEPTH);
    points[3] = vec_along(points[0], axis[AXIS_FACING], -OPENING_FRAME_DEPTH);
    vec3s inward = vec_scale(axis[side % 2 ? AXIS_RIGHT : AXIS_UP], side == 0 || side == 3 ? 1 : -1);
    return (Face){
        plane_through(points[0], inward), aabb_of_points(points, 4), {0, 4}, SURFACE_DARK, ENTITY_NONE};
}
