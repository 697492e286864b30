// Washed plaster, patchy from many coats, which here and there has fallen from its bricks.
#include "finishes/finish.glsl"

vec2 pattern() {
    float span = pixel_span(uv), sweep = wave(0.29 * uv.x + 0.17 * uv.y);
    float ragged = FROM_WHOLE(1.7 * uv.y - 0.9 * uv.x + 0.6 * sweep);
    float coat = FROM_WHOLE(0.41 * uv.y - 0.13 * uv.x) + 0.2 * sweep + 0.16 * ragged - 0.36;
    float wear = 0.05 * sweep + 0.06 * ragged + 0.09 - FROM_WHOLE(0.137 * uv.x + 0.03 * uv.y + 0.3) - FROM_WHOLE(0.23 * uv.y + 0.6);
    vec2 covered = clamp(vec2(coat, 2.0 * wear) * (1.0 / span) + 0.5, 0.0, 1.0);
    float tone = 0.36 * covered.x - 0.08, course = max(1.0 - 8.0 * FROM_WHOLE(4.0 * uv.y), 0.0);
#ifdef FINE
    vec2 grid = 5.0 * uv + sweep, from_pit = fract(grid) - 0.5;
    course = max(JOINT(FROM_WHOLE(4.0 * uv.y), 0.06, 0.25 / span),
                 JOINT(FROM_WHOLE(2.0 * uv.x + 0.5 * floor(4.0 * uv.y)), 0.03, 0.5 / span));
    tone += 0.8 * band(wear, 0.5 * span, -0.01, 0.0) - 0.25 * inside(-coat - 0.22, span) -
            inside(0.05 * scatter(floor(grid)) - 0.012 - dot(from_pit, from_pit), span) * max(0.7 - 12.0 * span, 0.0);
#endif
    return vec2(mix(tone, -0.9 - 1.1 * course, covered.y), 0.0);
}
