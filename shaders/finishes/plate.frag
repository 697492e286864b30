// Riveted plates of 1 by 2 m, streaked by rain: enamelled, or copper that has gone green.
#include "finishes/finish.glsl"

vec2 pattern() {
    vec2 grid = uv * vec2(1.0, 0.5), from_rivet = 4.0 * uv - 0.5;
    grid.y += 0.5 * floor(grid.x);
    from_rivet -= roundEven(from_rivet);
    vec2 cell = floor(grid), to_joint = FROM_WHOLE(grid);
    float span = pixel_span(uv), edge = min(to_joint.x, 2.0 * to_joint.y);
    float rivet = clamp((0.016 - dot(from_rivet, from_rivet)) * (1.0 / span), 0.0, 1.0) * step(edge, 0.25);
    float tone = 0.9 * scatter(cell) - 1.6 * rivet - 2.6 * JOINT(edge, 0.012, 1.0 / span);
#ifdef FINE
    float height = grid.y - cell.y, streak = height - 0.8 + 0.12 * wave(3.1 * uv.x) + 0.1 * wave(1.3 * uv.x + 0.37 * cell.y);
    tone += 0.5 * height - 0.3 + rivet * (0.6 + 16.0 * from_rivet.y) + 0.45 * inside(streak, 2.0 * span + 0.02) +
            0.6 * band(edge, span, 0.012, 0.04);
#endif
    return vec2(nearness(span) * tone, 0.0);
}
