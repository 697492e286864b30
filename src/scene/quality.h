/* Quality presets: how much the desktop's picture may cost. Every preset has
 * silhouettes, baked light and all views. */
#pragma once

#include <stdbool.h>

typedef enum Quality {
    QUALITY_AUTOMATIC, /* whichever of the others suits the driver */
    QUALITY_FAST,      /* for a software rasteriser */
    QUALITY_GOOD,      /* adds antialiasing, finer stone, and more lights and shadows */
    QUALITY_BEST,      /* adds depth of field */
    QUALITY_COUNT
} Quality;

/* What the automatic setting stands for at one time. */
typedef struct QualityStep {
    Quality quality;
    float render_scale; /* as in FrameRequest */
} QualityStep;

typedef struct QualityPreset {
    int samples; /* for each pixel */
    bool has_fine_shading, has_depth_of_field;
    bool maps_lamp_beams; /* outside gloom they go into the lightmap, since they can cover most of the picture
                           */
    int lights, shadows, beams, glares; /* in one frame */
    float min_stroke_length;            /* of a silhouette, in pixels of a picture 720 high */
    float min_limb_radius;              /* in pixels, below which a player has neither limbs nor gun */
    float pixels_per_quad;              /* of a model's squared radius, below which it is coarse */

    /* The least share of the picture that a view through an opening takes if it has cornices and decals, if
     * it has silhouettes, and if it has shadows of bodies and beams that are not in gloom. */
    float min_trimmed_share, min_silhouette_share, min_lit_share;
} QualityPreset;

/* Until the driver is known, the automatic one is the fast one. */
const QualityPreset *quality_preset(Quality quality);
