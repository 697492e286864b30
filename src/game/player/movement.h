/* The character controller: walking, jumping, crouching, falling and crossing portals. A player is a
 * box that is moved by sweeps and not by the solver, in the manner of Quake's player movement (id Software,
 * 1996). */
#pragma once

#include "game/input.h"
#include "game/state.h"

/* Moves the player by one tick of input. */
void movement_run(Game *game, Player *player, const PlayerInput *input);

/* Puts the player in the air under ordinary gravity, with the speed of what it stood on. */
void movement_leave_ground(Game *game, Player *player);

/* Moves the player by `offset` as far as it can go, leaving its speed alone. */
void movement_shove(Game *game, Player *player, vec3s offset, BodyId ignored);

/* Finds what the player stands on, if anything, and puts the feet on it. */
void movement_find_ground(Game *game, Player *player);
