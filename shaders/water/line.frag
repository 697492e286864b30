// A line on a basin's walls. The mark is solid, under a row of the arrowheads that stand for a water level on plans.
// The tide is a row of little waves, so that colour is not the only difference.
#include "common/patterns.glsl"

uniform vec4 tint;
uniform float phase; // its height
uniform int variant; // 0 for the mark

in vec3 place;
flat in vec3 facing;

out vec4 pixel;

const vec3 INK = vec3(0.1, 0.14, 0.24);

void main() {
    vec2 spot = vec2(dot(place.xz, normalize(vec2(facing.z, -facing.x) + 1e-6)), place.y - phase);
    float blur = max(PIXEL(spot.y), 0.5 * PIXEL(spot.x));
    float arrow = min(0.2 - spot.y, 0.8 * (spot.y - 0.03 - 1.4 * abs(fract(spot.x) - 0.5)));
    float mark = max(0.035 - abs(spot.y), arrow);
    float tide = min(0.022 - abs(spot.y - 0.035 * wave(4.0 * spot.x)), 0.18 - 0.5 * abs(fract(2.0 * spot.x) - 0.5));
    float depth = variant == 0 ? mark : tide;
    pixel = vec4(mix(INK, tint.rgb, inside(depth, blur)), inside(depth + 0.014, blur) * step(abs(facing.y), 0.95));
}
