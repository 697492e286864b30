/* The shaft of a piston: a kinematic box from the surface behind a platform to the platform's back. It grows
 * only into the space that the platform has just left, so it never has to push anything. */
#pragma once

#include "game/state.h"

/* Each does nothing for a platform with no `shaft`. The shaft's body is the one after the platform's. */
int shaft_body_count(const EntityDef *def);
void shaft_spawn(Game *game, const Entity *platform, const EntityDef *def);
void shaft_follow(Game *game, const Entity *platform, const EntityDef *def);
