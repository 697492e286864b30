/* What of the horizon follows the game: the level of the sea, and which landmarks are on. */
#pragma once

#include "scene/frame.h"
#include "scene/visuals/context.h"

/* The frame must have its signals. */
void horizon_plan(Frame *frame, const Game *game, float blend);

/* Where the basin that the sea goes on from ends at the sky, its clear water deepens into that of the sea.
 * Adds nothing for any other basin. */
void horizon_add_offing(const VisualContext *context, EntityId basin, float surface_height);
