/* A player's part of the tick, with damage, death, respawning and the debug teleport. */
#pragma once

#include "game/input.h"
#include "game/state.h"

/* Puts a player at its start, alive and standing. */
void player_spawn(Game *game, int index);

/* Applies one tick of input: the player looks, fires, uses and moves. */
void player_pre_physics(Game *game, int index, const PlayerInput *input);

/* The player rides what it stands on, and gets out of whatever has moved into it. */
void player_give_way(Game *game, Player *player);

/* Includes player_give_way, except in a level with carriers, where that is part of the step. */
void player_post_physics(Game *game, Player *player);

void player_damage(Game *game, int index, EntityId attacker);
void player_kill(Game *game, int index, EntityId killer);

/* For authors: puts a player at `target`, alive, at rest and empty-handed. Returns false, and changes
 * nothing, if there is no room even to crouch. */
bool player_teleport(Game *game, int index, const TeleportTarget *target);
