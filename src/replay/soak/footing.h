/* The invariants of sticky gel: whatever defies gravity has something to hold on to, and a player's view goes
 * round a corner without a jump. */
#pragma once

#include "replay/soak/fault.h"

/* A player's view before a tick. */
typedef struct FootingView {
    Transform eye;
    vec3s up;
    uint32_t crossings;
    float speed;
    bool is_ejected;
} FootingView;

typedef struct FootingState {
    int *unsupported_ticks; /* by BodyId */
    FootingView views[MAX_PLAYERS];
} FootingState;

FootingState footing_start(Arena *arena, const Game *game);

/* Notes each view as it is once `input` has turned it. */
void footing_before_tick(FootingState *state, const Game *game, const Input *input);

Fault footing_check(FootingState *state, const Game *game, InvariantCoverage *coverage);
