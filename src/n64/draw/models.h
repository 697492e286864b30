/* Meshes, rearranged so that no place is transformed twice, no colour lit twice, and neither for a side that
 * faces away. */
#pragma once

#include "base/arena.h"
#include "base/polygon.h"
#include "level/look_assets.h"

#define MODEL_MAX_POINTS 256

/* All of a vertex but its place. */
typedef struct Swatch {
    vec3s normal, color;
    float alpha;
    Finish finish;
} Swatch;

typedef struct Facet {
    Plane plane;
    uint8_t points[4], swatches[4];
    int count;
    float size; /* the side of a square of the same area */
} Facet;

typedef struct Model {
    int point_count, swatch_count, facet_count;
    float common_size; /* facets no smaller than this make up most of it */
    vec3s *points;
    Swatch *swatches;
    Facet *facets;
} Model;

/* One for each of the meshes. */
const Model *models_prepare(Arena *arena, const Assets *assets);
