/* The foam on a basin's surface: along its walls, round what floats, and where water comes and goes. Only a
 * backend with shaders draws it. */
#pragma once

#include "scene/visuals/context.h"
#include "scene/water/basin_view.h"

#define MAX_RIPPLES 24

typedef struct Ripple {
    vec3s at;
    float radius, reach;
    uint32_t born_tick;
} Ripple;

/* A ring buffer. A zeroed one is empty. */
typedef struct Ripples {
    int next;
    Ripple slots[MAX_RIPPLES];
} Ripples;

/* Starts ripples where something has fallen in, and behind whatever moves through a surface. */
void ripples_tick(Ripples *ripples, const Game *game);

/* Fills in the view's foam. It must have its box and its level. */
void foam_gather(BasinView *view, const VisualContext *context, const Ripples *ripples);

/* Adds a round patch, if there is room. */
void foam_add_round(BasinView *view, FoamKind kind, vec3s at, float radius, float reach, float strength);
