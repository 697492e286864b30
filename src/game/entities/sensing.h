/* How devices notice the bodies round them: overlap with a volume, and line of sight. */
#pragma once

#include "game/state.h"
#include "physics/portal/collider.h"

/* Whether the body is a player or a dynamic body that is in the game, and of a type in `accepts`. */
bool body_is_accepted(const Game *game, BodyId id, uint32_t accepts);
#define ACCEPTS_ALL (~0U)

/* Whether the body is in the game, and the `accepts` of `sensor` lists it or its type. */
bool sensor_notices(const Game *game, const EntityDef *sensor, BodyId id);

/* Whether the body's centre was in `box` at any moment of the last tick. */
bool body_passed_through(const World *world, BodyId id, Aabb box);

/* Whether any part of the body is in `box`, or its centre has just passed through. */
bool body_is_in_box(const World *world, BodyId id, Aabb box);

/* Whether any player or dynamic body is in the way of something solid that is to appear as `volume`. */
bool volume_is_occupied(const Game *game, const Collider *volume);

/* Whether nothing that `filter` stops lies between `point` and a device at `at`. The device's own solid shape
 * does not count, nor does a wall that it is slightly sunk in. */
bool device_is_exposed(const Game *game, EntityId device, vec3s at, vec3s point, Ray filter);

/* Whether nothing that stops bodies lies between a device at `at` and the nearest part of `collider`. */
bool device_is_exposed_to_body(const Game *game, EntityId device, vec3s at, const Collider *collider);
