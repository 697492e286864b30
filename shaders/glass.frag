#include "baked.glsl"

void main() {
    pixel = vec4(lit_color(), 0.25);
}
