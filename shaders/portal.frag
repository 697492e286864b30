uniform vec4 tint;
uniform float fill;
uniform float seconds;

in vec2 uv;

out vec4 pixel;

void main() {
    float radius = length(uv);
    float swirl = sin(3.0 * atan(uv.y, uv.x) + 8.0 * radius - 2.0 * seconds);
    float rim = 1.0 - smoothstep(0.02, 0.06 + 0.01 * swirl, abs(radius - 1.0));
    pixel = vec4(tint.rgb * mix(0.7 + 0.15 * swirl, 1.0, rim), tint.a * max(rim, radius < 1.0 ? fill : 0.0));
}
