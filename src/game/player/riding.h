/* How a player keeps up with carriers. A player's own move is made while the openings stand still, so their
 * motion is made up for after the step. */
#pragma once

#include "game/state.h"

/* A move that the player is still to be swept through. */
typedef struct Ride {
    vec3s offset;
    BodyId ignored;
} Ride;

/* Takes the ride that the sliding of the ground gives, and adds what turning and moving links do to it. A
 * player who is in a moving opening is first put where they would be if they were fixed to it. The ride then
 * leads back from there, so the sweep is relative to the opening, and meets its rim and its plane as the
 * player really does. */
Ride riding_follow_carriers(Game *game, Player *player, Ride ride);
