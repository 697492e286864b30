/* What the level's faces make of a basin: how much water it holds at each depth, and how far a float in it
 * can sink and rise. */
#pragma once

#include "level/level.h"

#define STORAGE_CURVE_KNOTS 32

/* A stage-storage curve, as hydrologists call it: volume against depth, in straight pieces from the floor of
 * a basin's box to its top. It is exact for steps and pillars, and follows slopes as closely as its knots
 * allow. Only rock and opaque solids displace water. */
typedef struct StorageCurve {
    int count;
    float depths[STORAGE_CURVE_KNOTS], volumes[STORAGE_CURVE_KNOTS]; /* both rise strictly, from 0 */
} StorageCurve;

StorageCurve storage_curve_measure(const Level *level, Aabb box);

/* Each takes a value beyond the curve's ends for the nearer end. Volumes are in cubic metres. */
float storage_curve_volume(const StorageCurve *curve, float depth);
float storage_curve_depth(const StorageCurve *curve, float volume);

/* The area of the water's surface at a depth. It is never 0. */
float storage_curve_area(const StorageCurve *curve, float depth);

/* Where a float can go. The heights are those of its centre. */
typedef struct FloatTravel {
    EntityId basin; /* or ENTITY_NONE */
    float lowest, highest;
} FloatTravel;

FloatTravel float_travel(const Level *level, const EntityDef *platform);

/* How far a float's centre is above the water that bears it. */
float float_centre_above_water(const EntityDef *platform);
