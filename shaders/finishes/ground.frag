// Open ground in drifts, marked with short strokes: rippled sand, or turf.
#include "finishes/finish.glsl"

vec2 pattern() {
    float span = pixel_span(uv), sway = wave(0.31 * uv.x + 0.13 * uv.y), bend = FROM_WHOLE(0.9 * uv.x - 0.37 * uv.y);
    float drift = FROM_WHOLE(0.19 * uv.y - 0.07 * uv.x + 0.15 * sway) + 0.1 * bend - 0.27;
    float ripples = 2.6 * uv.y + 0.5 * sway + 0.5 * bend, row = roundEven(ripples);
    float stroke = 0.5 * FROM_WHOLE(0.6 * uv.x + 0.37 * row) - 0.14 - abs(ripples - row);
    vec2 covered = clamp(vec2(drift, 0.25 * stroke) * (1.0 / span) + 0.5, 0.0, 1.0);
    float tone = 0.5 * covered.x - 0.2 - covered.y * max(0.85 - 6.0 * span, 0.0);
#ifdef FINE
    vec2 grid = 3.0 * uv + sway, from_pebble = fract(grid) - 0.5;
    tone += inside(0.04 * scatter(floor(grid)) - 0.012 - dot(from_pebble, from_pebble), span) * max(1.2 - 20.0 * span, 0.0);
#endif
    return vec2(tone, 0.0);
}
