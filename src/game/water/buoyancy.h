/* What a basin's water does to the dynamic bodies in it: lift, drag, a righting moment and a wash. */
#pragma once

#include "game/state.h"

/* Before a step. The lift goes into Body.buoyancy and so into the solver's gravity, which lets a floating
 * body come truly to rest, and sleep. */
void buoyancy_apply(Game *game);

/* The share of a body's height that is under water. */
float buoyancy_wet_share(const Game *game, BodyId id);
