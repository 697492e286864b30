/* Words over the running game. `alpha` fades them, from 0 to 1. */
#pragma once

#include "scene/overlay.h"

/* A chamber's name and hint, in the top left corner. `label`, such as "Chamber 3", and `hint` may be empty.
 */
void caption_chamber(Overlay *overlay, Area screen, const char *label, const char *name, const char *hint,
                     float alpha);

/* A list of controls, in the bottom left corner. */
void caption_controls(Overlay *overlay, Area screen, const char *list, float alpha);

/* Large, above the middle. */
void caption_banner(Overlay *overlay, Area screen, const char *text, float alpha);

/* Small, at the bottom. */
void caption_notice(Overlay *overlay, Area screen, const char *text, float alpha);
