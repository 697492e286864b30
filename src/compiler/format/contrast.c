#include "compiler/format/contrast.h"

#define ROUNDING (1.0f / 255)

/* What white is washed with. It is warm, so that every white stays a kind of cream. */
#define LIMEWASH vec(1, 0.98f, 0.9f)

/* Changes `color` in the way that takes a luma of `luma` to `limit`, if that is on the wrong side of it. */
static vec3s correct(vec3s color, Surface surface, float luma, float limit) {
    if (surface == SURFACE_DARK)
        return luma > limit ? vec_scale(color, (limit - ROUNDING) / luma) : color;
    return luma < limit ? vec_lerp(color, LIMEWASH, (limit + ROUNDING - luma) / (color_luma(LIMEWASH) - luma))
                        : color;
}

static float mean_limit(Surface surface) {
    return surface == SURFACE_DARK ? DARK_MOST_MEAN_LUMA : WHITE_LEAST_MEAN_LUMA;
}

bool contrast_allows(vec3s color, Surface surface) {
    float luma = color_luma(color);
    return surface == SURFACE_DARK ? luma <= DARK_MOST_MEAN_LUMA : luma >= WHITE_LEAST_MEAN_LUMA;
}

vec3s contrast_nearest(vec3s color, Surface surface) {
    return correct(color, surface, color_luma(color), mean_limit(surface));
}

/* A sum of so many floats would lose too much. */
vec3s picture_mean(const vec3s *texels, int count) {
    double sums[3] = {0};
    for (int i = 0; i < 3 * count; i++)
        sums[i % 3] += (double)texels[i / 3].raw[i % 3];
    return vec((float)(sums[0] / count), (float)(sums[1] / count), (float)(sums[2] / count));
}

void contrast_level_picture(vec3s *texels, int count, Surface surface) {
    float mean = color_luma(picture_mean(texels, count));
    for (int i = 0; i < count; i++) {
        vec3s texel = correct(texels[i], surface, mean, mean_limit(surface));
        texels[i] = correct(texel, surface, color_luma(texel),
                            surface == SURFACE_DARK ? DARK_MOST_LUMA : WHITE_LEAST_LUMA);
    }
}
