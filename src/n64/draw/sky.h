/* The backdrop, painted on sky faces. */
#pragma once

#include "level/scenery.h"
#include "n64/draw/canvas.h"

typedef struct Backdrop {
    const Canvas *canvas;
    const Scenery *scenery;
} Backdrop;

/* A Painter's function, whose context is a Backdrop. */
void sky_paint(const void *context, const Shard *shard, Fan *fan);
