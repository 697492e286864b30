#include "scene/quality.h"

#include "scene/effects.h"

const Preset *preset_of(Quality quality) {
    static const Preset fast = {.samples = 1,
                                .lights = 12,
                                .shadows = 6,
                                .glares = 16,
                                .shortest_stroke = 2,
                                .pixels_per_quad = 1.2f,
                                .least_trimmed_share = 0.003f,
                                .least_inked_share = 0.0055f};
    static const Preset good = {.samples = 4,
                                .has_fine_shading = true,
                                .lights = 96,
                                .shadows = MAX_SHADOWS,
                                .glares = MAX_GLARES,
                                .least_inked_share = 0.0002f};
    static const Preset best = {.samples = 4,
                                .has_fine_shading = true,
                                .has_depth_of_field = true,
                                .lights = 256,
                                .shadows = MAX_SHADOWS,
                                .glares = MAX_GLARES,
                                .least_inked_share = 0.0002f};
    return quality == QUALITY_BEST ? &best : quality == QUALITY_GOOD ? &good : &fast;
}
