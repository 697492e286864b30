#include "base/math/transform.h"

#include "base/math/trig.h"

/* A view whose forward vector has less horizontal length than this looks straight up or down. */
#define VERTICAL_TOLERANCE 1e-3f

Basis basis_compose(const Basis *outer, const Basis *inner) {
    Basis result;
    for (int i = 0; i < 3; i++)
        result.axis[i] = vec_flush(basis_apply(outer, inner->axis[i]));
    return result;
}

Transform transform_compose(const Transform *outer, const Transform *inner) {
    return (Transform){basis_compose(&outer->basis, &inner->basis),
                       vec_flush(transform_apply(outer, inner->origin))};
}

Transform transform_relative(const Transform *frame, const Transform *pose) {
    Transform result = {.origin = vec_flush(transform_apply_inverse(frame, pose->origin))};
    for (int i = 0; i < 3; i++)
        result.basis.axis[i] = vec_flush(basis_apply_inverse(&frame->basis, pose->basis.axis[i]));
    return result;
}

Basis basis_inverse(const Basis *basis) {
    Basis result;
    for (int i = 0; i < 3; i++)
        result.axis[i] = vec(basis->axis[0].raw[i], basis->axis[1].raw[i], basis->axis[2].raw[i]);
    return result;
}

Transform transform_inverse(const Transform *transform) {
    return (Transform){basis_inverse(&transform->basis),
                       vec_flush(transform_apply_inverse(transform, VEC_ZERO))};
}

/* As vec_normalize, but spares the root and the divisions for what is a unit vector already, as most are
 * here. */
__attribute__((noinline)) static float normalize(vec3s *v) {
    const vec3s flushed = vec_flush(*v);
    const float squared = vec_length_squared(flushed);
    if (squared == 1) {
        *v = flushed;
        return 1;
    }
    const float length = sqrtf(squared);
    *v = length > 0 ? vec_flush(vec(v->x / length, v->y / length, v->z / length)) : VEC_ZERO;
    return length;
}

Basis basis_facing(vec3s facing, vec3s up) {
    normalize(&facing);
    normalize(&up);
    vec3s right = vec_cross(up, facing);
    for (int choice = 0; normalize(&right) < VERTICAL_TOLERANCE && choice < 2; choice++)
        right = vec_cross(choice == 0 ? VEC_UP : VEC_NORTH, facing);
    return (Basis){{right, vec_flush(vec_cross(facing, right)), facing}};
}

Basis basis_from_angles(Angles angles) {
    vec3s ahead = vec(trig_sin(angles.yaw), 0, -trig_cos(angles.yaw));
    vec3s right = vec(-ahead.z, 0, ahead.x);
    float rise = trig_sin(angles.pitch), run = trig_cos(angles.pitch);
    vec3s up = vec_along(vec_scale(VEC_UP, run), ahead, -rise);
    vec3s back = vec_along(vec_scale(VEC_DOWN, rise), ahead, -run);
    float tip = trig_sin(angles.roll), keep = trig_cos(angles.roll);
    return (Basis){{vec_flush(vec_along(vec_scale(right, keep), up, -tip)),
                    vec_flush(vec_along(vec_scale(up, keep), right, tip)), vec_flush(back)}};
}

Angles angles_towards(vec3s direction) {
    return (Angles){trig_atan2(direction.x, -direction.z),
                    trig_atan2(direction.y, vec_length(vec_horizontal(direction))), 0};
}

Angles basis_to_angles(const Basis *basis) {
    vec3s forward = vec_negate(basis->axis[AXIS_FACING]);
    vec3s right = basis->axis[AXIS_RIGHT];
    if (vec_length(vec_horizontal(forward)) < VERTICAL_TOLERANCE)
        return (Angles){trig_atan2(right.z, right.x), 90 * float_sign(forward.y), 0};
    Angles angles = angles_towards(forward);
    angles.roll = trig_atan2(-right.y, basis->axis[AXIS_UP].y);
    return angles;
}

Basis quat_to_basis(Quat q) {
    if (q.x == 0 && q.y == 0 && q.z == 0)
        return BASIS_IDENTITY;
    float xx = q.x * q.x, yy = q.y * q.y, zz = q.z * q.z;
    float xy = q.x * q.y, xz = q.x * q.z, yz = q.y * q.z;
    float wx = q.w * q.x, wy = q.w * q.y, wz = q.w * q.z;
    return (Basis){{vec_flush(vec(1 - 2 * (yy + zz), 2 * (xy + wz), 2 * (xz - wy))),
                    vec_flush(vec(2 * (xy - wz), 1 - 2 * (xx + zz), 2 * (yz + wx))),
                    vec_flush(vec(2 * (xz + wy), 2 * (yz - wx), 1 - 2 * (xx + yy)))}};
}

/* Each case is the quaternion times four of its largest component, which keeps the sums far from zero. */
Quat quat_from_basis(const Basis *basis) {
    vec3s x = basis->axis[0], y = basis->axis[1], z = basis->axis[2];
    if (x.x + y.y + z.z > 0)
        return quat_normalize((Quat){y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z});
    if (x.x >= y.y && x.x >= z.z)
        return quat_normalize((Quat){1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y});
    if (y.y >= z.z)
        return quat_normalize((Quat){x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z});
    return quat_normalize((Quat){z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x});
}

Quat quat_from_axis_angle(vec3s axis, float degrees) {
    vec3s part = vec_flush(vec_scale(axis, trig_sin(degrees / 2)));
    return (Quat){part.x, part.y, part.z, trig_cos(degrees / 2)};
}

Quat quat_from_yaw(float yaw) {
    return quat_from_axis_angle(VEC_DOWN, yaw);
}

Quat quat_compose(Quat outer, Quat inner) {
    return (Quat){outer.w * inner.x + outer.x * inner.w + outer.y * inner.z - outer.z * inner.y,
                  outer.w * inner.y - outer.x * inner.z + outer.y * inner.w + outer.z * inner.x,
                  outer.w * inner.z + outer.x * inner.y - outer.y * inner.x + outer.z * inner.w,
                  outer.w * inner.w - outer.x * inner.x - outer.y * inner.y - outer.z * inner.z};
}

Quat quat_inverse(Quat q) {
    return (Quat){-q.x, -q.y, -q.z, q.w};
}

Quat quat_normalize(Quat q) {
    q = (Quat){float_flush(q.x), float_flush(q.y), float_flush(q.z), float_flush(q.w)};
    float scale = 1 / sqrtf(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    return (Quat){q.x * scale, q.y * scale, q.z * scale, q.w * scale};
}

Quat quat_nlerp(Quat from, Quat to, float amount) {
    float side = float_sign(from.x * to.x + from.y * to.y + from.z * to.z + from.w * to.w);
    return quat_normalize(
        (Quat){float_lerp(from.x, side * to.x, amount), float_lerp(from.y, side * to.y, amount),
               float_lerp(from.z, side * to.z, amount), float_lerp(from.w, side * to.w, amount)});
}

Quat quat_integrate(Quat q, vec3s turn) {
    return quat_normalize(quat_compose((Quat){turn.x / 2, turn.y / 2, turn.z / 2, 1}, q));
}
