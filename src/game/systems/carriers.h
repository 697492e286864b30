/* The step of a level with carriers: the platforms and flaps that openings ride on.
 *
 * An opening that moves can squeeze things in more ways than can be foreseen: against its rim, against a wall
 * beyond its partner, or against themselves. So such a step is a transaction. It is tried, with the players'
 * part in it, and if it pinches anything it is undone and tried again with the carriers to blame at rest. */
#pragma once

#include "game/state.h"

/* Finds the carriers, once every entity has spawned, and mounts the doorways on them. */
void carriers_start(Game *game, Arena *arena);

/* Sets in motion what follows the carriers, once their own velocities for the tick are known. */
void carriers_lead(Game *game);

/* Steps the world, and has the players ride and give way. */
void carriers_step(Game *game);
