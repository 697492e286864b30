/* What the invariant checker reports: a broken invariant, and how often each invariant could be judged at
 * all. */
#pragma once

#include "game/game.h"

typedef enum FaultKind {
    FAULT_NONE,
    FAULT_NOT_FINITE,
    FAULT_LOST,
    FAULT_IN_ROCK,
    FAULT_IMAGE_IN_ROCK,
    FAULT_OVERLAP,
    FAULT_WEDGED,
    FAULT_CHATTERS,
    FAULT_ENERGY,
    FAULT_VOLUME,
    FAULT_UNSUPPORTED,
    FAULT_VIEW_JUMPS,
} FaultKind;

typedef struct Fault {
    FaultKind kind;
    EntityId entity;
    float amount; /* metres of penetration or of depth, or joules for each kilogram */
} Fault;

#define NO_FAULT ((Fault){FAULT_NONE, ENTITY_NONE, 0})

typedef enum Invariant {
    INVARIANT_ROCK,
    INVARIANT_PORTAL_IMAGE,
    INVARIANT_OVERLAP,
    INVARIANT_MOBILITY,
    INVARIANT_ENERGY,
    INVARIANT_CROSSING_ENERGY,
    INVARIANT_VOLUME,
    INVARIANT_FOOTING, /* only in a level with sticky gel, and armed while a player is on a wall */
    INVARIANT_COUNT
} Invariant;

/* Counts ticks, once for each body or pair of bodies. A check that is seldom armed proves little. */
typedef struct InvariantCoverage {
    uint64_t due[INVARIANT_COUNT];   /* there was something to judge */
    uint64_t armed[INVARIANT_COUNT]; /* and it was judged */
} InvariantCoverage;

/* Returns `is_armed`. */
static inline bool coverage_count(InvariantCoverage *coverage, Invariant invariant, bool is_armed) {
    coverage->due[invariant]++;
    coverage->armed[invariant] += is_armed;
    return is_armed;
}
