/* How much the picture may cost. Every preset has the full resolution, outlines, baked light and all views.
 */
#pragma once

typedef enum Quality {
    QUALITY_AUTOMATIC, /* whichever of the others suits the driver */
    QUALITY_FAST,      /* for a software rasteriser */
    QUALITY_GOOD,      /* adds antialiasing, finer stone, and more lights and shadows */
    QUALITY_BEST,      /* adds depth of field */
    QUALITY_COUNT
} Quality;
