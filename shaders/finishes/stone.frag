#include "level/lightmap.glsl"
#include "common/masonry.glsl"

// Limestone is laid in long blocks and basalt in squares, so that colour is not the only difference.
void main() {
#ifndef BASALT
    vec3 stone = masonry(uv, 2.0, 0.055);
#else
    vec3 stone = masonry(uv, 1.0, 0.11);
#endif
    pixel = vec4(color.rgb * stone * baked_light(), 1.0);
}
