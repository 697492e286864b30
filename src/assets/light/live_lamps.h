/* Lamps that come and go in play: those that a signal works, and the virtual point lights (Keller, "Instant
 * Radiosity", 1997) that stand for the bounce of a beam. Each backend adds them to its lightmaps whenever
 * they change, as Quake does its dynamic lights, so they cost nothing for each pixel or view. */
#pragma once

#include "assets/light/lamp.h"
#include "base/core/hash.h"

typedef struct LiveLamps {
    int count;
    PointLamp *lamps;
    Hash hash; /* of them all; 0 for none */
} LiveLamps;

/* Whether a level can ever have one. */
bool level_has_live_lamps(const Level *level);

/* Whether any of a box is within the lamp's radius. */
bool lamp_reaches_box(const PointLamp *lamp, const Aabb *box);

/* The hash of those that reach into a box, or 0 if none does. What is in it needs no new light until this
 * changes. */
Hash live_lamps_hash(const LiveLamps *live, const Aabb *box);

/* The sum of lamp_light over those that have a clear line to `point`, and a little from a bounce that has
 * none. */
vec3s live_lamps_light(const LiveLamps *live, const Level *level, vec3s point, vec3s normal);

/* Whether the level leaves a clear line from `point` to the lamp. */
bool lamp_is_in_sight(const PointLamp *lamp, const Level *level, vec3s point);

/* Where to sample the light for a point in a face's plane: just above the face, and just within its edge. */
vec3s face_sample_point(const Level *level, const Face *face, vec3s point);
