/* Spares the budget from openings that a wall hides. */
#pragma once

#include "scene/frame.h"

/* Whether a single face of the level hides all of `opening` from `view`. An opening that it takes several
 * faces to hide is missed, and left to the depth test. */
bool opening_is_walled_off(const Level *level, const Opening *opening, const View *view);
