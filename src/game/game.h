/* The simulation: a deterministic function of state and input at a fixed timestep, with the same bits on
 * every target. */
#pragma once

#include "game/input.h"
#include "game/state.h"

/* Goes up whenever the same input would give other hashes. */
#define SIMULATION_VERSION 2

/* Tick 0 of `level`, which must outlive the game. All the memory that the game will ever need comes from
 * `arena`. */
Game *game_start(Arena *arena, const Level *level);

/* Input for a player that the level lacks is ignored. A lone player who dies stays dead, for the caller to
 * start again; one of two comes back by itself. */
void game_tick(Game *game, const Input *input);

/* game_tick is these three in turn. The invariant checker measures the step alone. */
void game_pre_physics(Game *game, const Input *input);
void game_step(Game *game);
void game_post_physics(Game *game);

/* Two games with equal hashes are in the same state. */
Hash game_hash(const Game *game);

/* Makes `to` the same as `from`, with its previous poses and its events. Both must have been started from one
 * Level. Allocates nothing, and pointers into `to` stay valid. */
void game_copy(Game *to, const Game *from);

/* Whether a lone player entered a checkpoint in the last tick, and lived. The caller then saves the game. */
bool game_is_at_checkpoint(const Game *game);
