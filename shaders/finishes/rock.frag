// Living rock, in crooked beds that are broken into faceted blocks: chalk, or slate.
#include "finishes/finish.glsl"

vec2 pattern() {
    float strata = 0.8 * uv.y + 0.11 * uv.x + 0.7 * FROM_WHOLE(0.19 * uv.x + 0.13 * uv.y) + 0.22 * FROM_WHOLE(0.67 * uv.x);
    float bed = floor(strata), height = strata - bed, span = PIXEL(0.9 * uv.y + 0.3 * uv.x);
    float along = 0.42 * uv.x + 0.37 * bed + 0.3 * FROM_WHOLE(0.6 * strata);
    float block = floor(along), chance = scatter(vec2(block, bed));
    float tone = chance + 0.6 * height - 1.9 * inside(height - 0.9 + 0.1 * chance, span);
#ifdef FINE
    float across = along - block, width = PIXEL(0.42 * uv.x);
    tone += 0.2 - 0.6 * inside(across + (height - 0.5) * chance * 1.5 - 0.6, width) +
            0.7 * band(height, span, 0.0, 0.07) * (0.7 + chance) - 1.6 * JOINT(FROM_WHOLE(along), 0.012 * height, 1.0 / width);
#endif
    return vec2(nearness(span) * tone, 0.0);
}
