#include "physics/opening.h"

#include "physics/tuning.h"

bool opening_is_crossed(const Opening *opening, vec3s from, vec3s motion, float *fraction) {
    float height = vec_dot(vec_sub(from, opening->pose.origin), opening_facing(opening));
    float closing = -vec_dot(motion, opening_facing(opening));
    if (closing <= 0 || height >= closing || height < -OPENING_PLANE_TOLERANCE)
        return false;
    *fraction = float_max(height, 0) / closing;
    vec3s local = transform_unapply(&opening->pose, vec_along(from, motion, *fraction));
    return fabsf(local.x) <= opening->half_width && fabsf(local.y) <= opening->half_height;
}

vec3s opening_line_up(const Opening *opening, vec3s point, vec3s half) {
    const float sizes[] = {opening->half_width, opening->half_height};
    for (int i = AXIS_RIGHT; i <= AXIS_UP; i++) {
        vec3s axis = opening->pose.basis.axis[i];
        float room = float_max(sizes[i] - vec_dot(vec_abs(axis), half) - SWEEP_SKIN, 0);
        float offset = vec_dot(vec_sub(point, opening->pose.origin), axis);
        point = vec_along(point, axis, float_clamp(offset, -room, room) - offset);
    }
    return point;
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
        plane_through(points[0], inward), points_bounds(points, 4), {0, 4}, SURFACE_DARK, ENTITY_NONE};
}
