/* Dynamic bodies that stick: any body to sticky paint, and one that is coated in sticky gel to whatever it
 * touches, apart from players and loose bodies.
 *
 * A stuck body is put to sleep, and the solver takes it for part of the level. Whatever would wake another
 * body only makes this one look for its anchor again before the next step. Beside a platform or flap in
 * motion it stays awake and weightless, and is given its anchor's velocity. So it rides along, and is scraped
 * off or pushed aside, never crushed. */
#pragma once

#include "game/state.h"

/* Call it just before the step, when nothing else will change a velocity. */
void adhesion_update(Game *game);
