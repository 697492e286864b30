#include "baked.glsl"

void main() {
    vec2 from_joint = abs(fract(uv + 0.5) - 0.5);
    vec2 joint = clamp(1.0 - from_joint / (0.01 + fwidth(uv)), 0.0, 1.0);
    pixel = vec4(lit_color() * (1.0 - 0.2 * max(joint.x, joint.y)), 1.0);
}
