#include "scene/quality.h"

#include "scene/frame_effects.h"

const QualityPreset *quality_preset(Quality quality) {
    static const QualityPreset fast = {.samples = 1,
                                       .maps_lamp_beams = true,
                                       .lights = 12,
                                       .shadows = 6,
                                       .beams = 8,
                                       .glares = 16,
                                       .min_stroke_length = 2,
                                       .min_limb_radius = 9,
                                       .pixels_per_quad = 1.8f,
                                       .min_trimmed_share = 0.003f,
                                       .min_silhouette_share = 0.0055f,
                                       .min_lit_share = 0.008f};
    static const QualityPreset good = {.samples = 4,
                                       .has_fine_shading = true,
                                       .lights = 96,
                                       .shadows = MAX_SHADOWS,
                                       .beams = MAX_DRAWN_BEAMS,
                                       .glares = MAX_GLARES,
                                       .min_silhouette_share = 0.0002f};
    static const QualityPreset best = {.samples = 4,
                                       .has_fine_shading = true,
                                       .has_depth_of_field = true,
                                       .lights = 256,
                                       .shadows = MAX_SHADOWS,
                                       .beams = MAX_DRAWN_BEAMS,
                                       .glares = MAX_GLARES,
                                       .min_silhouette_share = 0.0002f};
    return quality == QUALITY_BEST ? &best : quality == QUALITY_GOOD ? &good : &fast;
}
