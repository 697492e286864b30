/* What players do to the picture alone. None of it reaches the simulation or a replay. */
#pragma once

#include "scene/scene.h"

/* The chamber's place in its campaign, from 1, for its signs. Without this they show only its name. */
void scene_set_number(Scene *scene, int number);

/* Whether `use` would start the player steering the light on a screen. */
bool scene_faces_screen(const Scene *scene, int player);
bool scene_is_steering(const Scene *scene, int player);

/* Call when `use` is pressed. Returns true if that started or stopped steering, and so is not for the game.
 */
bool scene_use_screen(Scene *scene, int player);

/* Call for each tick, with the movement from -1 to 1. Returns true if it steered, and so is not for the game.
 */
bool scene_steer_screen(Scene *scene, int player, float right, float up);

/* Marks what the player looks at, through any portals, for a few seconds. */
void scene_point(Scene *scene, int player);
