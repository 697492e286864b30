uniform vec4 tint;
uniform int index; // the pattern

in vec2 uv;

out vec4 pixel;

const int PATTERN_WATER = 4;

void main() {
    float coverage = index >= PATTERN_WATER ? 1.0 : clamp(1.0 - dot(uv, uv), 0.0, 1.0);
    pixel = vec4(tint.rgb, tint.a * coverage);
}
