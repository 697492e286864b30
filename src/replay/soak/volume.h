/* Checks that water keeps its books. Each basin gains exactly what flows in and loses exactly what flows out,
 * unless it overflows or has a spring, a sea or an open sluice. No level moves too fast, and nothing flows
 * towards the greater head. */
#pragma once

#include "replay/soak/fault.h"

/* A basin before a tick. */
typedef struct VolumeAccount {
    Millilitres volume;
    float depth;
    bool had_open_sluice;
} VolumeAccount;

/* By the index of a basin. */
VolumeAccount *volume_start(Arena *arena, const Game *game);

/* Call these before game_pre_physics, and after it. */
void volume_before_tick(VolumeAccount *accounts, const Game *game);
Fault volume_check(const VolumeAccount *accounts, const Game *game, InvariantCoverage *coverage);
