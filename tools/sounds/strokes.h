/* The oscillators and filters: one note of one layer at a time. */
#pragma once

#include "base/random.h"
#include "synthesis.h"

typedef struct Stroke {
    const Layer *layer;
    float loop_time; /* of its sound, or 0 */
    float start, hertz, gain;
} Stroke;

/* How long each stroke of `layer` lasts. */
float stroke_time(const Layer *layer, float loop_time);

/* Adds to `wave`, as far as that reaches. A steady stroke joins itself once the wave is folded to the loop's
 * length. */
void stroke_add(Wave *wave, const Stroke *stroke, Random *random);
