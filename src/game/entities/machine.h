/* What platforms and flaps have in common: a box that may carry portals while it is at rest. */
#pragma once

#include "game/state.h"

BodyId machine_add(Game *game, const Entity *entity, const EntityDef *def);

bool machine_takes_portals(const Game *game, BodyId id);

/* Closes the portals on a machine that is about to move. Returns whether it may, which is once nothing is
 * left in their recesses. */
bool machine_clear_portals(Game *game, BodyId id);
