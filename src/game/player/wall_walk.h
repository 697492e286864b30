/* Walking on sticky gel. A painted face becomes the player's floor: Player.up is its normal, the box turns to
 * stand on it, and the character controller runs unchanged in that frame. This module only decides when `up`
 * changes, and finds room for the box when it does. The box turns at once, and the view eases after it.
 *
 * A box that has no room to stand upright when its player lets go stays as it lies, under ordinary gravity,
 * until it has. */
#pragma once

#include "game/state.h"

/* After a move in which the player wished to go along `wish`: turns them round any corner that they have come
 * to, or lets go if they have left the paint. Returns whether they must find their ground anew. */
bool wall_walk_update(Game *game, Player *player, vec3s wish);

/* Restores gravity, and keeps the line of sight. */
void wall_walk_let_go(Game *game, Player *player);

/* For a player who has just crossed, and whose `up` is the world's again. The link took their old one to
 * `up`, and their centre to `mapped`. Returns whether there is paint underfoot, so that they keep their
 * footing. */
bool wall_walk_cross(Game *game, Player *player, vec3s up, vec3s mapped);

/* A portal is narrower than a player is tall, so a player on a wall ducks into one that lies on its side. */
bool wall_walk_must_duck(const Game *game, const Player *player, vec3s wish);
