/* Cargo: the dynamic bodies that ride on a platform or a moving bridge. */
#pragma once

#include "physics/world.h"

/* A kinematic body's velocity is changing `from` one `to` another. Gives the new one to the bodies that are
 * stacked on it, or that stand up out of an opening in its top. Friction alone would leave them behind at
 * each start and throw them off at each stop. */
void cargo_take_along(World *world, BodyId ground, vec3s from, vec3s to);
