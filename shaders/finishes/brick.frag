// Bricks of 0.5 by 0.25 m in a running bond: limewashed, or red in pale mortar.
#define MORTAR
#include "finishes/finish.glsl"

vec2 pattern() {
    vec2 grid = uv * vec2(2.0, 4.0), size = PIXEL(grid);
    grid.x += 0.5 * floor(grid.y);
    vec2 cell = floor(grid), to_joint = FROM_WHOLE(grid), joints = JOINT(to_joint, vec2(0.022, 0.044), 1.0 / size);
    float joint = max(joints.x, joints.y), tone = scatter(cell);
#ifdef FINE
    vec2 within = grid - cell - 0.5, corner = max(0.2 - to_joint * vec2(2.0, 1.0), 0.0);
    joint = max(joint, inside(length(corner) - 0.165, size.y) * step(1e-4, corner.x * corner.y));
    tone += 0.5 * (band(within.y, size.y, 0.34, 0.46) - band(within.y, size.y, -0.46, -0.36)) + within.x * tone;
    tone *= 1.0 - joint;
#endif
    return nearness(max(size.x, size.y)) * vec2(tone, joint - 0.12);
}
