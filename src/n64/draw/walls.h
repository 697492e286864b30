/* Paints a chamber's opaque faces from the farthest to the nearest. A level is closed, so they cover every
 * pixel of a view but its windows, and neither the picture nor the depth buffer is ever cleared. */
#pragma once

#include "level/scenery.h"
#include "n64/draw/canvas.h"

/* `signals` says which wires are lit. */
void walls_draw(const Canvas *canvas, const Frustum *frustum, const Scenery *scenery, const bool *signals);
