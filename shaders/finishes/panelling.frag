// Raised panels in a frame, a tall one and a low one in each 1 by 2 m: painted, or walnut.
#include "finishes/finish.glsl"

vec2 pattern() {
    float span = pixel_span(uv), height = uv.y - 2.0 * floor(0.5 * uv.y), is_tall = step(0.75, height);
    vec2 from_middle = vec2(uv.x - floor(uv.x) - 0.5, height - 0.375 - is_tall);
    vec2 depths = vec2(0.5, 0.375 + 0.25 * is_tall) - abs(from_middle);
    float depth = min(depths.x, depths.y), side = depths.x < depths.y ? 1.6 * from_middle.x : from_middle.y * (4.0 - 2.0 * is_tall);

    // The frame's moulding slopes in, and the panel's bevel out again.
    vec3 within = clamp((depth - vec3(0.1, 0.135, 0.2)) * (1.0 / span) + 0.5, 0.0, 1.0);
    float tone = dot(within, vec3(-1.3, 0.8, 0.85)) + side * dot(within, vec3(-1.3, 2.1, -0.8));
#ifdef FINE
    float grain = wave(5.0 * uv.x + 0.5 * wave(0.4 * uv.y + 0.37 * floor(uv.x)));
    tone += 0.16 * grain * within.z * max(1.0 - 12.0 * span, 0.0) - 0.8 * band(depth, span, -0.004, 0.004);
#endif
    return vec2(nearness(2.0 * span) * tone, 0.0);
}
