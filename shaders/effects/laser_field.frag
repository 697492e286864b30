// Straight, even rays from post to post, with pulses that run along them by turns.
#include "common/patterns.glsl"

uniform vec4 tint;
uniform vec3 scale;
uniform float seconds;

in vec2 uv;

out vec4 pixel;

const float RAYS_PER_METRE = 3.0;

void main() {
    float row = 0.5 * (uv.y + 1.0) * max(floor(2.0 * scale.y * RAYS_PER_METRE), 1.0);
    float off_ray = abs(fract(row) - 0.5), blur = PIXEL(row);
    float way = 2.0 * mod(floor(row), 2.0) - 1.0;
    float pulse = 0.8 + 0.2 * sine(2.0 * uv.x * scale.x + 9.0 * way * seconds + 2.4 * floor(row));
    float ray = stripes(row + 0.565, blur, 0.13), core = stripes(row + 0.52, blur, 0.04);
    float halo = 1.0 - 2.0 * off_ray;
    pixel = vec4(mix(tint.rgb, vec3(1.0), 0.75 * core), min(tint.a * (0.25 + 0.7 * halo * halo + 3.0 * ray * pulse), 1.0));
}
