/* A player in a basin: wading, floating and climbing out. */
#pragma once

#include "game/state.h"

/* Decides whether the player swims in this tick. If so, it sets their velocity, on which gravity must then
 * not act, and they must leave the ground. `wish` is where the input points, with a length of at most 1. */
void swim_steer(Game *game, Player *player, vec3s wish);

/* The share of the walking speed that the water leaves to a player who wades. */
float swim_wading_share(const Game *game, const Player *player);

/* Whether the water holds the player up, so that they do not land on what is just under their feet. */
bool swim_is_borne(const Game *game, const Player *player);
