/* Read-only questions about entities, which movement, the gun and other entities ask. They lie below all of
 * those, so that none has to call into entities/. */
#pragma once

#include "game/state.h"

/* The fraction of `motion` at which a point first meets an active fizzler, or more than 1. */
float fizzler_cast(const Game *game, vec3s from, vec3s motion);

/* If something that reaches `size` from `point` is in a tractor beam, brings `velocity` nearer to the beam's
 * and returns true. With `centres`, the velocity also leads to the beam's axis. */
bool tractor_steer(const Game *game, vec3s point, float size, bool centres, vec3s *velocity);

/* The placement helper that a shot at a wall has landed near, or ENTITY_NONE. */
EntityId placement_helper_at(const Game *game, vec3s point, vec3s normal);

/* Whether a kinematic body may be white on some side, and is at rest or keeps portals. For the side, see
 * panel_surface_towards. */
bool panel_takes_portals(const Game *game, BodyId id);

/* How far a door or flap (from 0 to 1) or a platform or stairs (in metres) has gone; 0 for other types. */
float entity_travel(const Game *game, EntityId id);

/* The ticks left on a switch, timer or delay; 0 for other types. */
int entity_countdown(const Game *game, EntityId id);

/* The gun that a player starts with, and all that their pickups have added. */
Gun player_gun(const Game *game, int player);

/* The checkpoint that a player was in last, or ENTITY_NONE. */
EntityId player_last_checkpoint(const Game *game, int player);
