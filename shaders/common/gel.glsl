// The patterns of gel, on faces and on bodies. Each kind has its own, so that colour is not the only cue.
// Needs patterns.glsl.

uniform vec3 gel_colors[5]; // by Gel: water, bounce, speed, white and sticky

// Bubbles of all sizes, in staggered rows.
float bubbles(vec2 place, float pixel_size) {
    vec2 grid = 2.0 * place;
    grid.x += 0.5 * floor(grid.y);
    float random = cell_hash(floor(grid));
    vec2 from_middle = fract(grid) - 0.5 + (0.3 - 0.3 * random) * (fract(random * vec2(37.0, 91.0)) - 0.5);
    float depth = 0.17 + 0.2 * random - length(from_middle);
    return inside(depth, 2.0 * pixel_size) - 0.6 * inside(depth - 0.055 + 0.1 * from_middle.y, 2.0 * pixel_size);
}

float zigzags(vec2 place, float pixel_size) {
    return stripes(2.0 * place.y + 2.0 * abs(fract(place.x) - 0.5), 3.0 * pixel_size, 0.3);
}

// The joints of limestone, which takes portals as white gel does.
float joints(vec2 place, vec2 pixel_size) {
    vec2 from_joint = (fract(vec2(0.5 * (place.x + floor(place.y)), place.y) + 0.5) - 0.5) * vec2(2.0, 1.0);
    return max(band(from_joint.x, pixel_size.x, -0.016, 0.016), band(from_joint.y, pixel_size.y, -0.016, 0.016));
}

// The walls of a honeycomb: two staggered grids, of which the one with the nearer centre counts.
float honeycomb(vec2 place, float pixel_size) {
    const vec2 period = vec2(1.0, 1.7320508);
    vec2 a = mod(2.0 * place, period) - 0.5 * period, b = mod(2.0 * place + 0.5 * period, period) - 0.5 * period;
    vec2 from_middle = abs(dot(a, a) < dot(b, b) ? a : b);
    float reach = max(from_middle.x, dot(from_middle, 0.5 * period));
    return inside(reach - 0.445, 2.0 * pixel_size);
}

// `kind` is 1 for one of bounce, speed, white and sticky. `place` is in metres.
vec3 patterned(vec3 color, vec4 kind, vec2 place, vec2 pixel_size) {
    float coarseness = max(pixel_size.x, pixel_size.y);
    float mark = kind.x * bubbles(place, coarseness) + kind.y * zigzags(place, coarseness);
    mark += kind.w * honeycomb(place, coarseness);
    mark = mix(0.2 * (1.0 - kind.z), mark, clamp(1.5 - 5.0 * coarseness, 0.0, 1.0));
    return mix(color, vec3(1.0, 1.0, 0.8), 0.42 * mark) *
           (1.0 - kind.z * joints(place, pixel_size) * vec3(0.2, 0.24, 0.3));
}

// How much darker the edge is: a deeper tone of the same hue, and for white gel a cool one.
vec3 lip_shade(vec3 color) {
    return 0.6 - color * vec3(0.28, 0.32, 0.46);
}
