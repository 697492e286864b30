// The backdrop, infinitely far away: sky, sun, stars, clouds, sea, headlands and the cloister's towers.
// Bearings are in turns, and `rise` is the tangent of the angle above the horizon.
#include "patterns.glsl"

uniform vec3 eye;
uniform float focal;
uniform float seconds;
uniform vec3 sun_direction;
uniform vec3 sun_color;
uniform vec3 zenith;
uniform vec3 horizon;
uniform vec3 sun_glow;
uniform vec3 sea;
uniform vec3 cloud;
uniform vec3 cloud_shade;
uniform float stars;
uniform sampler2D cloud_texture;

in vec3 place;

out vec4 pixel;

const float TURN = 6.2831853;
const float SUN_RADIUS = 0.045;
const float CLOUD_DRIFT = 0.0005; // turns a second
const float CLOUD_EDGE = 0.012;   // turns over which the texture runs from 0 to 1
const float TOWERS = 5.0;

// A smooth wave from -1 to 1 with a period of 1, and cheaper than a sine.
float wave(float x) {
    float ramp = 2.0 * fract(x) - 1.0;
    return 4.0 * ramp * (1.0 - abs(ramp));
}

// As daylight_sky, with the sun's disc.
vec3 clear_sky(vec3 direction, float blur) {
    float low = 1.0 - max(direction.y, 0.0);
    float near_sun = max(dot(direction, sun_direction) * 4.0 - 3.0, 0.0);
    vec3 color = mix(mix(zenith, horizon, low * low * low), sun_glow, 0.7 * near_sun * near_sun * near_sun);
    return mix(color, vec3(1.0, 0.99, 0.92), inside(SUN_RADIUS - distance(direction, sun_direction), blur));
}

// `chart` is Mercator's, in turns.
float star(vec2 chart, float blur) {
    vec2 grid = chart * 150.0;
    float luck = scatter(floor(grid));
    vec2 centre = 0.2 + 0.6 * fract(luck * vec2(37.0, 91.0));
    float size = max(luck - 0.72, 0.0) * (3.0 + wave(0.3 * seconds + 50.0 * luck));
    return size * clamp(1.0 - distance(fract(grid), centre) / (0.035 + 30.0 * blur), 0.0, 1.0) * 2.0;
}

// A cloud is shaded where there is no more of it just below.
vec3 with_clouds(vec3 color, vec2 chart, float blur) {
    vec2 uv = vec2(chart.x + CLOUD_DRIFT * seconds, clamp(1.0 - 4.0 * chart.y, 0.004, 0.996));
    float edge = blur / (TURN * CLOUD_EDGE) + 0.01;
    float body = inside(textureLod(cloud_texture, uv, 0.0).r - 0.5, edge);
    float lit = inside(textureLod(cloud_texture, uv + vec2(0.002, 0.014), 0.0).r - 0.6, 4.0 * edge);
    return mix(color, mix(cloud_shade, cloud, lit), body * min(0.45 + 18.0 * chart.y, 1.0));
}

vec3 open_sea(vec3 direction, float blur) {
    float dip = max(-direction.y, 0.001);
    vec2 spot = direction.xz / dip;
    float swell = wave(3.1 * spot.x + 0.35 * wave(1.7 * spot.y) + 0.05 * seconds) * wave(4.3 * spot.y + 0.5 * wave(1.3 * spot.x) - 0.08 * seconds);
    float crest = inside(swell - 0.86, 14.0 * blur / (dip * dip)) * clamp(9.0 * dip - 0.5, 0.0, 1.0);
    return mix(mix(horizon, sea, min(0.55 + 4.0 * dip, 1.0)), cloud, 0.45 * crest);
}

// Cliffs with rolling tops, where the coast comes above the horizon.
vec3 with_headland(vec3 color, float bearing, float rise, float blur, float seed, float nearness) {
    float coast = wave(2.0 * bearing + seed) + 0.6 * wave(5.0 * bearing + 3.0 * seed) - 0.35;
    float rough = 0.12 * wave(23.0 * bearing + seed) + 0.05 * wave(59.0 * bearing);
    float top = 0.07 * min(6.0 * coast + 3.0 * rough, 0.45 + 0.5 * coast + rough);
    float land = inside(top - rise, 2.0 * blur) * inside(rise + 0.014 * nearness * min(40.0 * top, 1.0), blur);
    vec3 ground = mix(vec3(0.62, 0.58, 0.56), vec3(0.28, 0.52, 0.32), inside(rise - 0.012 - 0.05 * rough - 0.2 * top, blur));
    return mix(color, mix(mix(horizon, zenith, 0.3), ground * cloud, 0.6 * nearness), land);
}

// Each stands on a crag, and is tall enough to be seen over a courtyard's wall.
vec3 with_tower(vec3 color, float bearing, float rise, float blur) {
    float sector = (bearing + 0.52) * TOWERS;
    float size = 0.55 + 0.6 * fract(mod(floor(sector), TOWERS) * 0.41 + 0.12);
    float x = (fract(sector) - 0.5) * (TURN / TOWERS) / size, y = rise / size;
    blur *= 1.2 / size;

    float crag = inside(0.05 + 0.012 * wave(9.0 * x) - y, blur), roof = inside(y - 0.56, blur);
    float shaft = 0.052 - 0.012 * y + clamp(0.6 * (y - 0.43), 0.0, 0.013);
    float width = mix(mix(shaft, (0.75 - y) * (0.22 + 1.05 * (0.75 - y)) * step(y, 0.75), roof), 0.11 - 0.5 * y + 0.008 * wave(22.0 * y), crag);
    float coverage = inside(width - abs(x) - 0.002, blur) * inside(y + 0.11 - 0.9 * x * x, blur) * step(y, 0.75);

    vec3 paint = mix(vec3(0.96, 0.89, 0.76), vec3(0.86, 0.45, 0.29), roof);
    paint = mix(paint, vec3(0.30, 0.62, 0.60), band(y, blur, 0.452, 0.468));
    paint *= 1.0 - 0.2 * (band(y, blur, 0.43, 0.445) + band(y, blur, 0.548, 0.56) + band(y, blur, 0.25, 0.257));
    paint = mix(paint, mix(vec3(0.42, 0.48, 0.56), vec3(0.36, 0.56, 0.32), inside(y - 0.02 + 0.01 * wave(14.0 * x), blur)), crag);

    float sunward = dot(sun_direction.xz, vec2(wave(bearing + 0.75), wave(bearing + 0.5))) < 0.0 ? -x : x;
    paint *= 0.86 * cloud_shade + 0.7 * sun_color * inside(sunward + 0.25 * width, blur);

    // Three arches in the belfry, and a loophole below.
    float belfry = step(0.4, y), bay = abs(x) - belfry * 0.036 * step(0.018, abs(x));
    float head = y - mix(0.35, 0.52, belfry);
    float window = inside(0.009 - length(vec2(bay, max(head, 0.0))), blur) * inside(head + 0.036, blur);
    paint = mix(paint, mix(0.4 * cloud_shade, vec3(1.0, 0.8, 0.4), min(5.0 * stars, 1.0)), window);
    return mix(color, mix(paint, horizon, 0.16), coverage);
}

void main() {
    vec3 direction = normalize(place - eye);
    float level = max(length(direction.xz), 1e-3);
    float bearing = atan(direction.x, -direction.z + 1e-9) / TURN, rise = direction.y / level;
    vec2 chart = vec2(bearing, log((1.0 + direction.y) / level + 1e-6) / TURN);
    float blur = 1.0 / (focal * level);

    vec3 color = clear_sky(direction, 1.5 / focal);
    if (stars > 0.0)
        color += stars * star(chart, blur) * clamp(3.0 * direction.y, 0.0, 1.0);
    color = with_clouds(color, chart, blur);
    if (rise < 0.12) {
        color = mix(color, open_sea(direction, blur), inside(-rise, blur));
        color = with_headland(color, bearing, rise, blur, 0.13, 0.35);
        color = with_headland(color, bearing, rise, blur, 0.71, 1.0);
    }
    if (abs(fract((bearing + 0.52) * TOWERS) - 0.5) < 0.18)
        color = with_tower(color, bearing, rise, blur);
    pixel = vec4(color, 1.0);
}
