/* The subtitle of a speech, at the foot of the screen. A long one turns its own pages as it is said. */
#pragma once

#include "game/state.h"
#include "scene/overlay.h"

/* Draws whatever is being said, `blend` of a tick after the game's last. Returns the height that is taken
 * from the foot of the display, which is 0 if nothing is. */
float speech_box_draw(const Game *game, float blend, Overlay *overlay, ScreenRect display);
