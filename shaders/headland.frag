// The far headlands. Bearings are in turns, and `rise` is the tangent of the angle above the horizon.
#include "backdrop.glsl"

// Cliffs with rolling tops, where the coast comes above the horizon.
vec4 with_headland(vec4 color, float bearing, float rise, float blur, float seed, float nearness) {
    float coast = wave(2.0 * bearing + seed) + 0.6 * wave(5.0 * bearing + 3.0 * seed) - 0.35;
    float rough = 0.12 * wave(23.0 * bearing + seed) + 0.05 * wave(59.0 * bearing);
    float top = 0.07 * min(6.0 * coast + 3.0 * rough, 0.45 + 0.5 * coast + rough);
    float land = inside(top - rise, 2.0 * blur) * inside(rise + 0.014 * nearness * min(40.0 * top, 1.0), blur);
    vec3 ground =
        mix(vec3(0.66, 0.6, 0.56), vec3(0.28, 0.52, 0.32), inside(rise - 0.008 + 0.05 * rough - 0.15 * top, blur));
    return over(color, mix(mix(horizon, zenith, 0.3), ground * cloud, 0.6 * nearness), land);
}

void main() {
    vec3 direction = normalize(sight);
    float bearing = turns_of(vec2(-direction.z, direction.x));
    float rise = direction.y * inversesqrt(max(1.0 - direction.y * direction.y, 1e-6)), blur = 1.0 / focal;

    vec4 color = with_headland(vec4(0.0), bearing, rise, blur, 0.13, 0.35);
    color = with_headland(color, bearing, rise, blur, 0.71, 1.0);
    pixel = vec4(color.rgb / max(color.a, 1e-3), color.a);
}
