/* Twists: the velocity of every point of something that moves rigidly. */
#pragma once

#include "base/math/transform.h"

typedef struct Twist {
    vec3s origin;
    vec3s linear;  /* the velocity at the origin */
    vec3s angular; /* radians a second */
} Twist;

static inline Twist twist_at_rest(vec3s origin) {
    return (Twist){origin, VEC_ZERO, VEC_ZERO};
}

static inline vec3s twist_velocity_at(const Twist *twist, vec3s point) {
    return vec_flush(
        vec_add(twist->linear, vec_cross(twist->angular, vec_flush(vec_sub(point, twist->origin)))));
}

/* A point's mean velocity over `seconds`, along the chord of its arc. On the tangent it would spiral
 * outwards. */
static inline vec3s twist_chord_velocity_at(const Twist *twist, vec3s point, float seconds) {
    const vec3s round = vec_flush(vec_cross(twist->angular, vec_flush(vec_sub(point, twist->origin))));
    return vec_flush(vec_along(vec_add(twist->linear, round), vec_cross(twist->angular, round), seconds / 2));
}

/* `twist` plus `factor` times `other`, about the origin of `twist`. */
static inline Twist twist_along(Twist twist, const Twist *other, float factor) {
    return (Twist){twist.origin,
                   vec_flush(vec_along(twist.linear, twist_velocity_at(other, twist.origin), factor)),
                   vec_flush(vec_along(twist.angular, other->angular, factor))};
}

static inline Twist twist_transform(const Transform *transform, Twist twist) {
    return (Twist){transform_apply(transform, twist.origin),
                   vec_flush(basis_apply(&transform->basis, twist.linear)),
                   vec_flush(basis_apply(&transform->basis, twist.angular))};
}
