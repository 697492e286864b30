/* The places where devices are fixed to surfaces. No portal can be fired on to one. */
#pragma once

#include "level/level.h"

/* A device whose centre is this near to a surface is on it, and needs no strut. */
#define MOUNTING_DISTANCE 0.2f

/* A box round the part of a device that may touch a surface. `pose` is at the fixing point, and faces away
 * from the surface that the device is made for. */
typedef struct Footprint {
    Transform pose;
    float half_width, half_height, depth;
} Footprint;

#define MAX_FOOTPRINTS 2

/* Whether some pipe or box of paint brings this gel. */
bool level_has_gel(const Level *level, Gel gel);

static inline bool level_has_white_gel(const Level *level) {
    return level_has_gel(level, GEL_WHITE);
}

/* Fills in the footprints of an entity, and returns their number. Solid entities, such as buttons and props,
 * need none. Neither does scenery where no portal could ever open. */
int entity_footprints(const Level *level, const EntityDef *def, Footprint footprints[MAX_FOOTPRINTS]);

/* How far away the nearest face is that `way` leads to, or FLOAT_HUGE if it is far or the sky. */
float mount_distance_along(const Level *level, vec3s from, vec3s way);

/* The vector from a device in mid-air to the surface that holds it up. Zero if the device is on a surface, or
 * none is near. */
vec3s mount_strut(const Level *level, const EntityDef *def);
