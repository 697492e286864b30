/* How a tick of input changes a player's velocity. */
#pragma once

#include "base/vec.h"
#include "game/input.h"

/* Where the input points, level, with a length of at most 1. */
vec3s pace_wish(float yaw, const PlayerInput *input);

vec3s pace_on_ground(vec3s velocity, vec3s wish, float pace);
vec3s pace_on_speed_gel(vec3s velocity, vec3s wish);
vec3s pace_in_air(vec3s velocity, vec3s wish, float acceleration);
