/* A BVH over a level's lamps, which finds the brightest of those that reach a point. The search is branch and
 * bound, nearer child first, with a shadow cache (Haines and Greenberg, "The Light Buffer", 1986): it
 * remembers the last face that blocked a ray. The shadow of a convex face is convex, so a node whose corners
 * all lie in it is skipped whole. */
#pragma once

#include "assets/light/lamp.h"
#include "bake/atlas.h"

#define MAX_NEARBY_LAMPS 8

typedef struct LampBvh {
    const PointLamp *lamps;
    Bvh bvh;              /* over their positions */
    float *largest_radii; /* by node */
} LampBvh;

typedef struct NearbyLamps {
    int count;
    const PointLamp *lamps[MAX_NEARBY_LAMPS];
    float nearness[MAX_NEARBY_LAMPS]; /* 1 at the lamp and 0 at its radius; the largest first */
} NearbyLamps;

/* `lamps` must outlive the BVH. */
LampBvh lamp_bvh_build(Arena *arena, const PointLamp *lamps, int count);

/* At most `most` lamps that shine on a surface at `point`, with no masonry between. A lamp behind a wall
 * never takes the place of one that does. `normal` is zero for a probe, which faces every way. */
NearbyLamps lamp_bvh_find(const LampBvh *tree, const Level *level, vec3s point, vec3s normal, int most);
