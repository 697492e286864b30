/* The invariant checker of the soak test, `postern prowl`: what must be true after every tick, whatever
 * the players do. The simulation keeps no flag or figure for its sake, so the code under test cannot
 * excuse itself. */
#pragma once

#include "replay/soak/energy.h"
#include "replay/soak/footing.h"
#include "replay/soak/penetration.h"
#include "replay/soak/volume.h"

/* A player who has stayed in one place for this long must be able to leave it. */
#define INVARIANT_WEDGED_TICKS 120

typedef struct PlayerStay {
    vec3s foot;
    int ticks;         /* for which the player has stayed near `foot` */
    int hanging_ticks; /* for which the player has been still with no ground to jump from */
} PlayerStay;

typedef struct MobilityState {
    PlayerStay stays[MAX_PLAYERS];
    int *chatter; /* by BodyId: rises with each slow crossing, and falls with time */
} MobilityState;

typedef struct InvariantChecker {
    InvariantCoverage coverage;
    OverlapRecord *overlaps; /* by BodyId */
    MobilityState mobility;
    EnergyLedger energy;
    VolumeAccount *volumes;
    FootingState footing;
} InvariantChecker;

/* Begins to watch a game as it is now. */
InvariantChecker invariants_start(Arena *arena, const Game *game);

/* Runs one tick of the game, and returns the first fault that it shows. */
Fault invariants_tick(InvariantChecker *checker, Game *game, const Input *input);

/* Checks that a player can always move, and that nothing crosses an opening to and fro without end. */
Fault mobility_check(MobilityState *mobility, const Game *game, const Input *input,
                     InvariantCoverage *coverage);

/* "is in rock", to follow the name of the body. */
const char *fault_text(FaultKind kind);

/* The unit of the fault's amount, or NULL if it has none. */
const char *fault_unit(FaultKind kind);

const char *invariant_name(Invariant invariant);
