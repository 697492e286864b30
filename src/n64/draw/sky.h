/* The backdrop, painted on sky faces. */
#pragma once

#include "level/scenery.h"
#include "n64/draw/canvas.h"

typedef struct SkyJob {
    const Canvas *canvas;
    const Scenery *scenery;
} SkyJob;

/* A Painter's function, whose context is a SkyJob. */
void sky_paint(const void *context, const Shard *shard, Fan *fan);
