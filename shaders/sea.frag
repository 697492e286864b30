// The sea and its far headlands. Bearings are in turns, and `rise` is the tangent of the angle above the horizon.
#include "backdrop.glsl"

uniform vec3 sea;

// Rows of wave crests, each row broken into dashes that drift their own way.
vec3 open_sea(float bearing, float dip, float blur) {
    float rows = 9.0 * inversesqrt(dip) + 0.1 * seconds + 0.12 * wave(31.0 * bearing);
    float row = floor(rows), luck = scatter(vec2(row, 3.0));
    float dash = wave((2.0 * row - 3.0) * bearing + 9.0 * luck + 0.06 * seconds * (luck - 0.5)) +
                 0.6 * wave((row + 4.0) * bearing + luck);
    float reach = 0.14 * max(dash - 0.75, 0.0), size = 4.5 * blur * inversesqrt(dip * dip * dip) + 0.02;
    float crest = band(rows - row - 0.5, size, -reach, reach) * clamp(1.5 - size, 0.0, 1.0);
    return mix(mix(horizon, sea, min(0.55 + 4.0 * dip, 1.0)), cloud, 0.55 * crest);
}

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

    vec4 color = over(vec4(0.0), open_sea(bearing, max(-direction.y, 0.001), blur), inside(-rise, blur));
    color = with_headland(color, bearing, rise, blur, 0.13, 0.35);
    color = with_headland(color, bearing, rise, blur, 0.71, 1.0);
    pixel = vec4(color.rgb / max(color.a, 1e-3), color.a);
}
