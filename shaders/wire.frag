#include "baked.glsl"

uniform sampler2D wire_texture;
uniform float glow; // 1 while its signal is on

void main() {
    pixel = vec4(mix(lit_color(), vec3(1.0, 0.8, 0.25), glow), texture(wire_texture, uv).r);
}
