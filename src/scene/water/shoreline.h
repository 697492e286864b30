/* Where a horizontal plane cuts the walls of a basin, or a box that floats in it. */
#pragma once

#include "physics/world.h"

/* Seen from above, the air or water is on the left. */
typedef struct ShoreEdge {
    vec3s from, to;
} ShoreEdge;

/* Each writes at most `capacity` edges, and returns their number. The walls' leave gaps at linked openings,
 * unless `world` is NULL. */
int shoreline_of_walls(const Level *level, const World *world, Aabb box, float height, ShoreEdge *edges,
                       int capacity);
int shoreline_of_box(const Transform *pose, vec3s half_extents, float height, ShoreEdge *edges, int capacity);
