/* The game as it is between two ticks, where openings move. Views, duplicates, the camera and beams must all
 * agree with the blended pose of the panel that an opening is on. So a frame is planned from a shallow copy
 * of the game, in which the openings, their links, the carriers' colliders and the beams are blended. */
#pragma once

#include "game/state.h"

typedef struct BlendedGame BlendedGame;

/* NULL for a level with no carriers. */
BlendedGame *blended_game_create(Arena *arena, const Game *game);

/* Gives `game` itself if no carrier moved in the last tick. A copy lasts until the next call. */
const Game *blended_game_at(BlendedGame *blended, const Game *game, float blend);
