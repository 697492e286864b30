// Veined slabs, laid corner to corner in two tones.
#define MORTAR
#include "finishes/finish.glsl"

vec2 pattern() {
    vec2 grid = 0.5 * vec2(uv.x + uv.y, uv.y - uv.x), cell = floor(grid), to_joint = FROM_WHOLE(grid);
    float span = pixel_span(grid), chequer = FROM_WHOLE(0.5 * (cell.x + cell.y));
    float flow = 1.3 * grid.x + (chequer - 0.3) * 2.0 * grid.y + 0.37 * cell.y + 0.5 * FROM_WHOLE(1.6 * grid.y + 0.7 * grid.x);
#ifdef FINE
    flow += 0.04 * wave(2.3 * grid.y - 1.1 * grid.x);
    float vein = 0.25 * JOINT(FROM_WHOLE(2.3 * flow + 1.4 * grid.y), 0.012, 0.15 / span) + 0.25 * max(1.0 - 7.0 * FROM_WHOLE(flow), 0.0) +
                 0.45 * JOINT(FROM_WHOLE(flow), 0.012, 0.4 / span);
#else
    float vein = (0.4 - 9.0 * FROM_WHOLE(flow)) * (1.0 - min(20.0 * span, 1.0));
#endif
    return nearness(span) * vec2(0.4 - 1.6 * chequer, max(vein, JOINT(min(to_joint.x, to_joint.y), 0.007, 1.0 / span)));
}
