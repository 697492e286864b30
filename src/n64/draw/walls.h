/* Paints a chamber's opaque faces from the farthest to the nearest. A level is closed, so they cover every
 * pixel of a view but its windows, and neither the picture nor the depth buffer is ever cleared. */
#pragma once

#include "level/scenery.h"
#include "n64/draw/canvas.h"

#define MAX_BARRIERS 4

/* A wall that hides all beyond it, but for what is within `gaps`. */
typedef struct Barrier {
    Plane plane;  /* faces the eye */
    Frustum gaps; /* with no planes if none shows */
} Barrier;

typedef struct Barriers {
    int count;
    Barrier items[MAX_BARRIERS];
} Barriers;

/* Fills in the barriers that it met. */
void walls_draw(const Canvas *canvas, const Frame *frame, const View *view, const Scenery *scenery,
                bool with_gel, Barriers *barriers);

bool barriers_hide(const Barriers *barriers, vec3s centre, float radius);
