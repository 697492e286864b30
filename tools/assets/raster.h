/* Draws models into pictures, looking along -z with no perspective. */
#pragma once

#include "models.h"

/* Fills a square of `size` texels with a flat model that reaches 1 from its origin. Later shapes cover
 * earlier ones, and a texel is the red of its paint. Rows are `stride` texels apart. */
void raster_icon(const Model *model, int size, uint8_t *texels, int stride);

/* The unit normal at each pixel of a screen, top row first, that shows the teapot turned by `degrees` from
 * its spout being towards the viewer. It is zero where there is no teapot. */
vec3s *raster_teapot(Arena *arena, const Model *teapot, float degrees);
