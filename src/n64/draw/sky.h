/* The backdrop, painted on sky faces. */
#pragma once

#include "level/scenery.h"
#include "n64/draw/canvas.h"

/* Paints what the canvas's windows leave of a cropped shard. Both of the last arguments are spoilt. */
void sky_paint(const Canvas *canvas, const Scenery *scenery, Shard *shard, Fan *fan);

/* Paints all of `scissor`, as if the sky were very far off. */
void sky_fill(const Canvas *canvas, const Scenery *scenery, Scissor scissor);
