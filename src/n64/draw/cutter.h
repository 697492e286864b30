/* Takes a view's cutouts out of a polygon that is on the screen already. A cutout's edges are lines there,
 * and all that the RDP interpolates is linear there, so no corner is projected twice. */
#pragma once

#include "n64/draw/view_context.h"

typedef struct FanDrawer {
    void (*draw)(const void *user, const TriangleFan *fan);
    const void *user;
} FanDrawer;

/* Draws what the context's cutouts leave of a polygon that context_clip has passed, piece by piece. Of
 * `polygon` only the positions count, so the fan may have been given another texture mapping. A drawer
 * without a function just draws each piece. `fan` is overwritten. */
void context_draw_around_cutouts(const ViewContext *context, const ClipPolygon *polygon, TriangleFan *fan,
                                 FanDrawer drawer);
