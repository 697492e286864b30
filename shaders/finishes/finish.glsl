// What the finishes share. Each defines `pattern`, whose mean is about zero, so that one shader serves the white form
// and the dark. None may cost more than common/masonry.glsl, with FINE or without. rom/pack/patterns.c draws the same
// patterns for the N64.
#include "level/lightmap.glsl"
#include "common/patterns.glsl"

// The colour's alpha is what one unit of tone adds to it. That is little on white, which must stay pale all over. Each
// further input would cost llvmpipe more than a few multiplications do.
#ifdef FINE
const vec3 TONE = vec3(0.85, 1.0, 1.25); // paler stones are also a little bluer
#else
const float TONE = 1.0;
#endif
const vec3 MORTAR_COLOR = vec3(0.66, 0.57, 0.47);

// The share of a pixel that a joint covers, when its centre is `distance` from the joint's middle. The joint is never
// drawn thinner than a pixel, but fainter. `sharpness` is one over the pixel's size.
#define JOINT(distance, half_width, sharpness) clamp(((half_width) - (distance)) * (sharpness) + 0.5, 0.0 * (sharpness), min(2.0 * (half_width) * (sharpness), 1.0))

// From 0 at whole numbers to 0.5 between them: a triangle wave.
#define FROM_WHOLE(x) abs((x) - roundEven(x))

// From -0.5 to 0.5 for each cell. It is cheaper than cell_hash, and less even.
float scatter(vec2 cell) {
    float mixed = (cell.x * 0.618 + cell.y * 0.377) * (cell.x * 0.231 - cell.y * 0.529 + 7.3);
    return mixed - roundEven(mixed);
}

// How much `x` changes across a pixel, as one number, which is cheaper than one for each axis.
float pixel_span(vec2 x) {
    vec2 size = fwidth(x);
    return max(max(size.x, size.y), 1e-4);
}

// Fades a pattern out as a pixel comes to span one of its cells.
float nearness(float span) {
    return clamp(1.6 - 1.7 * span, 0.0, 1.0);
}

// The tone; and with MORTAR, the share of mortar.
vec2 pattern();

void main() {
    vec2 shares = pattern();
    vec3 albedo = color.rgb * (1.0 + shares.x * color.a * TONE);
#ifdef MORTAR
    albedo = mix(albedo, MORTAR_COLOR, shares.y * (0.4 + 2.0 * color.a));
#endif
    pixel = vec4(albedo * baked_light(), 1.0);
}
