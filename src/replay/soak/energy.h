/* Checks that nothing gains energy from nowhere. Each dynamic body has an account, which is charged with
 * any rise in its kinetic and potential energy and relieved by any fall, but never goes into credit.
 * Bodies that press on each other during a step are an island, and share the charge by mass. A crossing is
 * credited with the difference in height between its two ends, and with the least exit speed. Amounts are
 * for each unit of mass. Water is credited with the work that buoyancy, a jet and the righting moment can do.
 *
 * Carriers do not turn the check off. An island is credited with the work that they do through its contacts,
 * and a crossing with what the drift of its link adds. */
#pragma once

#include "physics/portal/collider.h"
#include "replay/soak/fault.h"

/* The most that an account may be charged: the work of a lift of 2 cm, which contacts may give back after
 * they have been pressed. */
#define INVARIANT_MAX_ENERGY_GAIN (GRAVITY * 0.02f)

typedef struct EnergyAccount {
    float gain;

    /* The body as last recorded: just before or just after a step, or for a player before a tick. */
    bool present, was_worked_on, was_airborne;
    vec3s position, velocity;
    float kinetic;
    float gravity; /* in the coming step, less what the water round the body can bear */
    uint32_t crossings;

    /* Sums over an island, kept by its root. */
    BodyId root;
    float island_mass;
    bool is_pressed, is_overlapped, is_driven;
    float island_gain, island_work;
} EnergyAccount;

typedef struct EnergyLedger {
    EnergyAccount *accounts; /* by BodyId */
    Twist *carriers;         /* by BodyId, as they were before the tick */

    /* The space within reach of the players, before and after they moved. */
    int reach_count;
    Aabb reaches[2 * MAX_PLAYERS * MAX_BODY_COLLIDERS];
} EnergyLedger;

EnergyLedger energy_start(Arena *arena, const Game *game);

/* Call these in turn: before game_pre_physics, after it, and after world_step. */
void energy_before_tick(EnergyLedger *ledger, const Game *game);
Fault energy_before_step(EnergyLedger *ledger, const Game *game, InvariantCoverage *coverage);
Fault energy_after_step(EnergyLedger *ledger, const Game *game, InvariantCoverage *coverage);
