/* Entities switch one another through signals, which settle within the tick. */
#pragma once

#include "game/state.h"

/* Orders the entities so that each comes after those that it listens to. One link of a cycle must point
 * forwards, and so reads the tick before. */
EntityId *signals_sort(Arena *arena, const Game *game);

/* How many of some conditions hold. */
int signals_count(const Game *game, Span conditions);

/* Whether all, or any, of some conditions hold. */
bool signals_all(const Game *game, Span conditions);
bool signals_any(const Game *game, Span conditions);

/* Whether an entity has a second input, such as a `reset`, and all of it holds. */
static inline bool signals_second_input(const Game *game, const EntityDef *def) {
    return def->second_input.count > 0 && signals_all(game, def->second_input);
}

/* Runs the `post_physics` hook of every entity, in the order of signals_sort. */
void signals_settle(Game *game);
