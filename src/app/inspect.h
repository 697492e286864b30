/* What replays and traces can see of a game, by id. */
#pragma once

#include "app/text.h"
#include "game/game.h"

/* "blue", "orange", "blue2" or "orange2". */
const char *portal_name(OpeningId portal);

/* Each gives its NONE if `id` names nothing. */
OpeningId inspect_find_portal(Text id);
EntityId inspect_find_entity(const Level *level, Text id);

/* The body that an entity is, or NULL if it stays put. */
const Body *inspect_body(const Game *game, EntityId entity);

/* A player's foot, a body's centre, or where the level has it. */
vec3s inspect_place(const Game *game, EntityId entity);
