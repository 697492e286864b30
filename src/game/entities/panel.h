/* The motor of a platform, for other entities whose bodies slide and carry things. */
#pragma once

#include "physics/world.h"

/* Asks the motor of a kinematic body for `motion` in the coming step, or for as much of it as presses no
 * player into anything. What rests on the body starts and stops with it. */
void platform_drive(World *world, BodyId id, vec3s motion);
