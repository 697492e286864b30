// Round-ended roof tiles in lapped rows, each shaded by those above it.
#include "finishes/finish.glsl"

vec2 pattern() {
    vec2 grid = uv * vec2(2.0, 3.0);
    float span = pixel_span(grid), row = floor(grid.y), height = grid.y - row;
    float along = grid.x + 0.5 * row, across = along - roundEven(along), square = across * across;
    float over_edge = height - square * (1.2 + 11.0 * square);

    // Below its rounded edge a pixel belongs to the row beneath.
    float is_under = step(over_edge, 0.0);
    float tone = scatter(vec2(roundEven(along + 0.5 * is_under) - is_under, row - is_under)) - 0.5 * (height + is_under) + 0.65;
    tone -= 1.9 * band(over_edge, 2.0 * span, -0.16, 0.0);
#ifdef FINE
    tone += 0.6 * band(over_edge, 2.0 * span, 0.0, 0.1) - 0.5 * band(over_edge, 2.0 * span, -0.4, 0.0) - 0.5 * across * (1.0 - is_under);
#endif
    return vec2(nearness(span) * tone, 0.0);
}
