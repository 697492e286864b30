/* The steps of a flight of stairs. Its box is the whole flight when raised, and it climbs along `facing`. */
#pragma once

#include "level/entity.h"

#define STAIRS_MAX_RISE 0.4f
#define STAIRS_MAX_STEPS 64

static inline int stairs_step_count(const EntityDef *def) {
    return int_max((int)ceilf(aabb_size(def->box).y / STAIRS_MAX_RISE - 0.01f), 1);
}

/* A raised step, from the floor to its tread. Step 0 is the lowest. */
static inline Aabb stairs_step_box(const EntityDef *def, int step) {
    int axis = vec_largest_axis(vec_abs(def->facing)), count = stairs_step_count(def);
    int place = def->facing.raw[axis] > 0 ? step : count - 1 - step;
    Aabb box = def->box;
    box.min.raw[axis] =
        float_lerp(def->box.min.raw[axis], def->box.max.raw[axis], (float)place / (float)count);
    box.max.raw[axis] =
        float_lerp(def->box.min.raw[axis], def->box.max.raw[axis], (float)(place + 1) / (float)count);
    box.max.y = float_lerp(def->box.min.y, def->box.max.y, (float)(step + 1) / (float)count);
    return box;
}
