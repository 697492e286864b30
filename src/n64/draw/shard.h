/* Convex polygons in a camera's space, with all that their corners carry. The RDP clips nothing itself. */
#pragma once

#include "base/polygon.h"
#include "level/look_color.h"

#define SHARD_MAX_CORNERS 40

typedef struct Corner {
    vec3s at;
    float s, t; /* in texels */
    Rgba color;
} Corner;

typedef struct Shard {
    int count;
    Corner corners[SHARD_MAX_CORNERS];
} Shard;

/* Keeps what is before `plane`, and returns whether anything is. The rest goes to `behind`, unless that is
 * NULL. A full shard loses a corner rather than gain one. */
bool shard_split(Shard *shard, const Plane *plane, Shard *behind);

/* Keeps what is before each of those `planes` that has a bit in `chosen`, and returns whether anything is. */
bool shard_cut(Shard *shard, const Plane *planes, uint32_t chosen);

/* How far its corners are before a plane. */
typedef struct Reach {
    float least, most;
} Reach;

static inline Reach shard_reach(const Shard *shard, const Plane *plane) {
    const Plane measure = *plane;
    Reach reach = {FLOAT_HUGE, -FLOAT_HUGE};
    for (const Corner *corner = shard->corners; corner < shard->corners + shard->count; corner++) {
        float height = plane_distance(measure, corner->at);
        reach = (Reach){float_min(reach.least, height), float_max(reach.most, height)};
    }
    return reach;
}

/* Holds all of a shard, and so spares it the planes that pass it by. */
typedef struct Ball {
    vec3s centre;
    float radius;
} Ball;

Ball shard_ball(const Shard *shard);

void shard_copy(Shard *copy, const Shard *shard);
