/* Water that finds its level through portals: flow between basins, sluices and springs. */
#pragma once

#include "game/serialize/serializer.h"
#include "game/state.h"

/* Call before the entities spawn. */
void water_create(Game *game, Arena *arena);

/* Moves the water, and lets it act on bodies. */
void water_pre_physics(Game *game);

/* Reports what has fallen into water. */
void water_post_physics(Game *game);

/* Describes all that water adds to a game's state, which in a level with no basin is nothing. */
void water_serialize(Serializer *serializer, Game *game);

/* Works out the flows and jets of a restored game, for the picture and the audio. */
void water_rebuild(Game *game);

/* `to` and `from` must be of one level. */
void water_copy(Game *to, const Game *from);
