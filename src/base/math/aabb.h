/* Axis-aligned bounding boxes (AABBs). */
#pragma once

#include "base/math/transform.h"

typedef struct Aabb {
    vec3s min, max;
} Aabb;

/* Holds nothing, so its union with any box is that box. */
#define AABB_EMPTY ((Aabb){vec_splat(FLOAT_HUGE), vec_splat(-FLOAT_HUGE)})

static inline Aabb aabb_around(vec3s centre, vec3s half) {
    return (Aabb){vec_sub(centre, half), vec_add(centre, half)};
}
static inline vec3s aabb_centre(Aabb box) {
    return vec_scale(vec_add(box.min, box.max), 0.5f);
}
static inline vec3s aabb_half_extents(Aabb box) {
    return vec_scale(vec_sub(box.max, box.min), 0.5f);
}
static inline vec3s aabb_size(Aabb box) {
    return vec_sub(box.max, box.min);
}
static inline Aabb aabb_union(Aabb a, Aabb b) {
    return (Aabb){vec_min(a.min, b.min), vec_max(a.max, b.max)};
}
static inline Aabb aabb_include(Aabb box, vec3s point) {
    return aabb_union(box, (Aabb){point, point});
}
static inline Aabb aabb_expand(Aabb box, float margin) {
    return (Aabb){vec_sub(box.min, vec_splat(margin)), vec_add(box.max, vec_splat(margin))};
}

/* The bounds of two points. */
static inline Aabb aabb_between(vec3s a, vec3s b) {
    return (Aabb){vec_min(a, b), vec_max(a, b)};
}

/* Bits 0, 1 and 2 of `index` choose the high side along x, y and z. */
static inline vec3s aabb_corner(Aabb box, int index) {
    return vec((index & 1 ? box.max : box.min).x, (index & 2 ? box.max : box.min).y,
               (index & 4 ? box.max : box.min).z);
}

/* The point of the box that is nearest to `point`. */
static inline vec3s aabb_closest_point(const Aabb *box, vec3s point) {
    return vec_min(vec_max(point, box->min), box->max);
}

/* How far `point` is through the box along each axis, from 0 to 1. The box must not be flat. */
static inline vec3s aabb_fraction(const Aabb *box, vec3s point) {
    vec3s reach = vec_sub(point, box->min), size = vec_sub(box->max, box->min);
    return vec(reach.x / size.x, reach.y / size.y, reach.z / size.z);
}

/* Everything that `box` covers while it moves by `motion`. */
static inline Aabb aabb_sweep(Aabb box, vec3s motion) {
    return (Aabb){vec_add(box.min, vec_min(motion, VEC_ZERO)), vec_add(box.max, vec_max(motion, VEC_ZERO))};
}

/* Boxes that only touch count as overlapping. */
static inline bool aabb_overlaps(const Aabb *a, const Aabb *b) {
    return a->min.x <= b->max.x && b->min.x <= a->max.x && a->min.z <= b->max.z && b->min.z <= a->max.z &&
           a->min.y <= b->max.y && b->min.y <= a->max.y;
}

static inline bool aabb_contains(const Aabb *box, vec3s point) {
    return aabb_overlaps(box, &(Aabb){point, point});
}

static inline bool aabb_encloses(const Aabb *outer, const Aabb *inner) {
    return outer->min.x <= inner->min.x && outer->min.y <= inner->min.y && outer->min.z <= inner->min.z &&
           inner->max.x <= outer->max.x && inner->max.y <= outer->max.y && inner->max.z <= outer->max.z;
}

/* The slab test: the fraction of `motion` at which a point that starts at `from` is first inside `box`. Gives
 * 0 if it starts there, and FLOAT_HUGE if it never is. */
static inline float aabb_ray_entry(const Aabb *box, vec3s from, vec3s motion) {
    float enter = 0, leave = 1;
    for (int i = 0; i < 3; i++) {
        float low = box->min.raw[i] - from.raw[i], high = box->max.raw[i] - from.raw[i];
        if (fabsf(motion.raw[i]) >= FLOAT_TINY) {
            enter = float_max(enter, float_min(low / motion.raw[i], high / motion.raw[i]));
            leave = float_min(leave, float_max(low / motion.raw[i], high / motion.raw[i]));
        } else if (low > 0 || high < 0) {
            return FLOAT_HUGE;
        }
    }
    return enter <= leave ? enter : FLOAT_HUGE;
}

/* The bounds of an oriented box that reaches `half` along each axis of `pose`. */
static inline Aabb aabb_of_box(const Transform *pose, vec3s half) {
    const vec3s *axis = pose->basis.axis;
    Basis reach = {{vec_abs(axis[0]), vec_abs(axis[1]), vec_abs(axis[2])}};
    return aabb_around(pose->origin, basis_apply(&reach, half));
}
