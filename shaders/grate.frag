#include "baked.glsl"

uniform sampler2D grate_texture;

const float TEXTURE_METRES = 2.0;

void main() {
    pixel = vec4(lit_color(), texture(grate_texture, uv / TEXTURE_METRES).r);
}
