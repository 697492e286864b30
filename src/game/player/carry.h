/* A player's hands: using, picking up, carrying and dropping, on either side of a portal. A held body stays
 * dynamic, and a proportional controller steers its velocity towards a place before the eye. */
#pragma once

#include "game/state.h"

/* What a player with empty hands would pick up or use, or ENTITY_NONE. */
EntityId carry_find_usable(const Game *game, int player);

/* Drops what is held, or else picks up or uses what the player looks at. */
void carry_use(Game *game, int player);

/* Pulls the held body towards its place before the eye. */
void carry_pull(Game *game, int player);

void carry_drop(Game *game, int player);

/* Drops whatever is held through the link of `opening`, which is about to break. */
void carry_drop_through(Game *game, OpeningId opening);

/* Takes a dynamic body out of the game, and out of any hand. */
void carry_destroy(Game *game, BodyId body, EventType how);
