// Rounded stones of many sizes, in rough courses: cobbles underfoot, and rubble in a wall.
#include "finishes/finish.glsl"

vec2 pattern() {
    vec2 grid = uv * vec2(1.5, 2.5);
    float span = pixel_span(grid);
    grid.y += 0.4 * FROM_WHOLE(0.43 * uv.x);
    grid.x += 0.41 * roundEven(grid.y);
    grid.x += 0.5 * FROM_WHOLE(0.37 * grid.x);
    vec2 cell = roundEven(grid), within = grid - cell, square = within * within;
    float chance = scatter(cell), bulge = dot(square, square), tone = chance + 1.8;
#ifdef FINE
    bulge += 0.06 * chance * within.x * within.y;
    tone += within.y * 0.6 + inside(bulge - 0.019, 0.25 * span) * (within.y - 0.4 * within.x);
#endif
    return vec2(nearness(1.4 * span) * (tone * inside(0.12 - 2.67 * bulge, span) - 1.5), 0.0);
}
