/* What must be true after every tick, whatever the players do. */
#pragma once

#include "game/game.h"

#define INSPECTOR_ROCK_DEPTH 0.02f
#define INSPECTOR_ENERGY_RISE 0.01f
#define INSPECTOR_WEDGED_TICKS 120

typedef enum FaultKind {
    FAULT_NONE,
    FAULT_NOT_FINITE,
    FAULT_LOST,
    FAULT_IN_ROCK,
    FAULT_WEDGED,
    FAULT_ENERGY
} FaultKind;

typedef struct Fault {
    FaultKind kind;
    EntityId entity; /* ENTITY_NONE for energy, which is of all loose bodies together */
    float amount;    /* metres into the rock, or the share by which the energy rose */
} Fault;

/* Zero it when a game starts. */
typedef struct Inspector {
    bool was_left_alone; /* whether nothing could act on a loose body at the end of the last tick */
    /* At the last crossing, or when something last acted on a loose body, with what pressed contacts then
     * held. */
    float energy;
    int wedged_ticks[MAX_PLAYERS];
} Inspector;

/* Call after each tick. */
Fault inspector_check(Inspector *inspector, const Game *game);

/* "is in rock", to follow the name of the body. */
const char *fault_text(FaultKind kind);
