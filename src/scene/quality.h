/* How much the picture may cost. Every preset has the full resolution, outlines, baked light and all views.
 */
#pragma once

#include <stdbool.h>

typedef enum Quality {
    QUALITY_AUTOMATIC, /* whichever of the others suits the driver */
    QUALITY_FAST,      /* for a software rasteriser */
    QUALITY_GOOD,      /* adds antialiasing, finer stone, and more lights and shadows */
    QUALITY_BEST,      /* adds depth of field */
    QUALITY_COUNT
} Quality;

typedef struct Preset {
    int samples; /* for each pixel */
    bool has_fine_shading, has_depth_of_field;
    int lights, shadows, glares; /* in one frame */
    int least_inked_pixels;      /* of a view that has outlines */
} Preset;

/* Until the driver is known, the automatic one is the fast one. */
const Preset *preset_of(Quality quality);
