/* Finding room for a portal near where it was aimed. */
#pragma once

#include "game/state.h"

/* Slides `pose`, which is on a white face, the least distance to where `portal` fits, and drops it to a floor
 * that is near. Returns false if there is no such place. */
bool placement_find(const Game *game, OpeningId portal, Transform *pose);

/* Whether a portal at `pose` still has no bare dark face under it. */
bool placement_is_on_white(const Game *game, const Transform *pose);
