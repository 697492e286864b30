/* Opening and closing the players' portals. */
#pragma once

#include "game/state.h"

void portals_reserve(Game *game, Arena *arena);
void portals_age(Game *game);

/* Moves a portal to `pose` and links it to its partner, if the partner is placed. On a carrier's face it
 * rides. */
void portal_open(Game *game, OpeningId id, const Transform *pose, bool fired);
void portal_close(Game *game, OpeningId id);

/* Closes any portal that its carrier has taken into a fizzler in this tick, or across another opening. */
void portals_close_in_transit(Game *game);

/* Closes any portal whose white gel has been washed off or painted over. */
void portals_close_washed(Game *game);

/* Closes the portals that `player` fired. Those that the level placed stay. */
void portals_clear_fired(Game *game, int player);
