// Glazed octagons half a metre across, with a small lozenge where four meet.
#define MORTAR
#include "finishes/finish.glsl"

vec2 pattern() {
    vec2 grid = 2.0 * uv, to_joint = FROM_WHOLE(grid), cell = floor(grid);
    float span = pixel_span(grid), sharpness = 1.0 / span, to_corner = to_joint.x + to_joint.y;
    float lozenge = clamp((0.19 - to_corner) * 0.7 * sharpness + 0.5, 0.0, 1.0), tone = 0.7 * scatter(cell);
#ifdef FINE
    vec2 within = grid - cell - 0.5;
    float gleam = band(within.y - within.x, 1.4 * span, 0.3, 0.42) * inside(to_corner - 0.42, 1.4 * span);
    tone += 0.4 * within.y + 0.6 * gleam - 0.7 * band(to_corner, 1.4 * span, 0.19, 0.23);
#endif
    return nearness(span) * vec2(tone, max(0.45 * JOINT(min(to_joint.x, to_joint.y), 0.016, sharpness), lozenge));
}
