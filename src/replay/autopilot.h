/* Steering: computes the input that a person would give to look at a point or walk to one. Walking is the
 * "arrive" behaviour of Craig Reynolds, "Steering Behaviors for Autonomous Characters", 1999. */
#pragma once

#include "game/game.h"

/* Sets the look in `input` to point the view at `target`. */
void autopilot_aim(const Game *game, int player, vec3s target, PlayerInput *input);

/* Sets `input` for one tick of walking to (x, z) and braking there. Returns true, with no movement in
 * `input`, once the player is at rest within 0.1 m of the point. */
bool autopilot_walk(const Game *game, int player, float x, float z, PlayerInput *input);

/* The same for a point on any face. The player heads for it across their own floor, and so up any wall of
 * sticky gel that lies between. */
bool autopilot_walk_to(const Game *game, int player, vec3s goal, PlayerInput *input);
