/* The six sides of a platform or flap, in its own space. Side 2 * axis looks along that axis, and the next
 * looks the other way. */
#pragma once

#include "level/entity.h"

#define BOX_SIDES 6

static inline vec3s box_side_normal(int side) {
    vec3s normal = VEC_ZERO;
    normal.raw[side / 2] = side % 2 ? -1 : 1;
    return normal;
}

/* The side that looks most nearly along `direction`. */
static inline int box_side_towards(vec3s direction) {
    int axis = vec_largest_axis(vec_abs(direction));
    return 2 * axis + (direction.raw[axis] < 0);
}

/* Where the middle of a side is as the level writes it, before the panel has moved. */
static inline vec3s panel_side_centre(const EntityDef *def, int side) {
    return vec_add(aabb_centre(def->box), vec_mul(aabb_half_extents(def->box), box_side_normal(side)));
}

static inline Surface panel_side_surface(const EntityDef *def, int side) {
    return (Surface)(vec_dot(def->facing, box_side_normal(side)) < 0 ? def->back : def->surface);
}

static inline bool panel_takes_gel(const EntityDef *def) {
    return def->takes_gel && surface_in(def->surface, SURFACES_TAKE_GEL);
}
