/* 3D vectors. They wrap the only part of cglm that the simulation may use: its scalar vec3 functions, whose
 * bits are the same on every target. Y is up. */
#pragma once

#include <cglm/struct/vec3.h>

#include "base/math/scalar.h"

#define VEC_ZERO vec(0, 0, 0)
#define VEC_UP vec(0, 1, 0)
#define VEC_DOWN vec(0, -1, 0)
#define VEC_NORTH vec(0, 0, -1)

static inline vec3s vec(float x, float y, float z) {
    return (vec3s){{x, y, z}};
}
static inline vec3s vec_splat(float value) {
    return vec(value, value, value);
}
static inline vec3s vec_add(vec3s a, vec3s b) {
    return glms_vec3_add(a, b);
}
static inline vec3s vec_sub(vec3s a, vec3s b) {
    return glms_vec3_sub(a, b);
}
static inline vec3s vec_mul(vec3s a, vec3s b) {
    return glms_vec3_mul(a, b);
}
static inline vec3s vec_scale(vec3s v, float factor) {
    return glms_vec3_scale(v, factor);
}
static inline vec3s vec_negate(vec3s v) {
    return glms_vec3_negate(v);
}
static inline float vec_dot(vec3s a, vec3s b) {
    return glms_vec3_dot(a, b);
}
static inline vec3s vec_cross(vec3s a, vec3s b) {
    return glms_vec3_cross(a, b);
}
static inline vec3s vec_min(vec3s a, vec3s b) {
    return glms_vec3_minv(a, b);
}
static inline vec3s vec_max(vec3s a, vec3s b) {
    return glms_vec3_maxv(a, b);
}
static inline vec3s vec_abs(vec3s v) {
    return vec(fabsf(v.x), fabsf(v.y), fabsf(v.z));
}
static inline vec3s vec_flush(vec3s v) {
    return vec(float_flush(v.x), float_flush(v.y), float_flush(v.z));
}

static inline bool vec_is_same(vec3s a, vec3s b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

/* The horizontal part of `v`. */
static inline vec3s vec_horizontal(vec3s v) {
    return vec(v.x, 0, v.z);
}

/* from + direction * amount */
static inline vec3s vec_along(vec3s from, vec3s direction, float amount) {
    return vec_add(from, vec_scale(direction, amount));
}
static inline vec3s vec_lerp(vec3s from, vec3s to, float amount) {
    return vec_along(from, vec_sub(to, from), amount);
}

/* `v` without its part along the unit vector `normal`. */
static inline vec3s vec_reject(vec3s v, vec3s normal) {
    return vec_along(v, normal, -vec_dot(v, normal));
}

static inline float vec_length_squared(vec3s v) {
    return vec_dot(v, v);
}
static inline float vec_length(vec3s v) {
    return sqrtf(vec_length_squared(vec_flush(v)));
}
static inline float vec_distance(vec3s a, vec3s b) {
    return vec_length(vec_sub(a, b));
}

/* A unit vector, or zero when `v` has no direction. */
static inline vec3s vec_normalize(vec3s v) {
    float length = vec_length(v);
    return length > 0 ? vec_flush(vec(v.x / length, v.y / length, v.z / length)) : VEC_ZERO;
}

/* `v`, shortened to `limit` if it is longer. */
static inline vec3s vec_clamp_length(vec3s v, float limit) {
    float squared = vec_length_squared(v);
    return squared > limit * limit ? vec_scale(v, limit / sqrtf(squared)) : v;
}

/* The index of the greatest component. */
static inline int vec_largest_axis(vec3s v) {
    return v.x >= v.y && v.x >= v.z ? 0 : v.y >= v.z ? 1 : 2;
}

/* Some unit vector at right angles to the unit vector `v`. */
static inline vec3s vec_perpendicular(vec3s v) {
    return vec_normalize(fabsf(v.x) > 0.6f ? vec(v.y, -v.x, 0) : vec(0, v.z, -v.y));
}
