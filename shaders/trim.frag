#include "baked.glsl"

void main() {
    pixel = vec4(lit_color(), 1.0);
}
