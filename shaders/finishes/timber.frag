// Planks a third of a metre wide: bleached, or tarred.
#include "finishes/finish.glsl"

vec2 pattern() {
    vec2 grid = uv * vec2(0.25, 3.0), size = PIXEL(grid);
    grid.x += 0.375 * floor(grid.y);
    vec2 cell = floor(grid), to_joint = FROM_WHOLE(grid), joints = JOINT(to_joint, vec2(0.003, 0.04), 1.0 / size);
    float plank = scatter(cell), joint = max(joints.x, joints.y);
#ifdef FINE
    float rings = 2.2 * (grid.y - cell.y) + (0.4 + plank) * wave(2.0 * grid.x + plank);
    float closeness = max(1.0 - 5.0 * size.y, 0.0);
    float tone = plank - 0.7 * closeness * max(1.0 - FROM_WHOLE(rings) / (0.1 + 3.0 * size.y), 0.0);
    joint = max(joint, closeness * inside(0.045 - length(vec2(12.0 * to_joint.x - 0.3, to_joint.y - 0.28)), size.y));
    tone += 0.6 * band(grid.y - cell.y, size.y, 0.86, 0.96);
#else
    float rings = grid.y + to_joint.x * plank;
    float tone = plank + (FROM_WHOLE(2.0 * rings) - 0.25) * max(1.0 - 5.0 * size.y, 0.0);
#endif
    return vec2(nearness(size.y) * (tone + 0.2 - 2.6 * joint), 0.0);
}
