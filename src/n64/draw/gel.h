/* Gel on faces. A smear is one polygon, drawn once for each gel in it, and again for its marks if it is near.
 */
#pragma once

#include "level/scenery.h"
#include "n64/draw/canvas.h"

/* Call while the patch's lightmap is loaded. */
void gel_draw_on_patch(const Canvas *canvas, const Frustum *frustum, const Stains *stains,
                       const Scenery *scenery, const Patch *patch);

/* Call after the walls, as it tests depth. */
void gel_draw_on_glass(const Canvas *canvas, const Frustum *frustum, const Stains *stains,
                       const Scenery *scenery);
