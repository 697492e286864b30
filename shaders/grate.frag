#include "baked.glsl"
#include "patterns.glsl"
#include "lattice.glsl"

void main() {
    pixel = vec4(color.rgb * baked_light(), lattice(uv));
}
