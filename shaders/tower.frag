// One of the cloister's towers, on its crag, tall enough to be seen over a courtyard's wall.
#include "backdrop.glsl"

in vec2 uv; // in its own size, from the horizon under its middle
flat in float size;
flat in float sunward;

const float EAVES = 0.56;
const float TIP = 0.75;
const float GALLERY = 0.43;

const vec3 STONE = vec3(0.97, 0.89, 0.75);
const vec3 TILE = vec3(0.88, 0.46, 0.29);
const vec3 TEAL = vec3(0.30, 0.62, 0.60);
const vec3 ROCK = vec3(0.56, 0.62, 0.80);
const vec3 TURF = vec3(0.42, 0.62, 0.33);
const vec3 LAMPLIGHT = vec3(1.0, 0.8, 0.4);

// Three arches in the belfry, and a loophole below.
float window(float x, float y, float blur) {
    float belfry = step(0.4, y), bay = abs(x) - belfry * 0.036 * step(0.018, abs(x));
    float head = y - mix(0.35, 0.52, belfry);
    return inside(0.009 - length(vec2(bay, max(head, 0.0))), blur) * inside(head + 0.036, blur);
}

void main() {
    float x = uv.x, y = uv.y, blur = 1.2 / (focal * size);

    float ledge = wave(7.0 * x + size) + 0.5 * wave(17.0 * x + 0.3);
    float crag = inside(0.052 + 0.005 * ledge - 1.2 * x * x - y, blur), roof = inside(y - EAVES, blur);
    float shaft = 0.052 - 0.012 * y + clamp(0.6 * (y - GALLERY), 0.0, 0.013);
    float spire = max(TIP - y, 0.0) * (0.22 + 1.05 * (TIP - y));
    float strata = 24.0 * y + 9.0 * x * x - 2.0 * x + 0.14 * ledge + size, bed = floor(strata);
    float cliff = 0.095 - 0.36 * y + 0.026 * scatter(vec2(bed, sign(x) + size)) - 0.012 * (strata - bed) -
                  20.0 * max(y - 0.02, 0.0) * (y - 0.02);
    float width = mix(mix(shaft, spire, roof), cliff, crag);
    float waterline = y + 0.108 - 0.9 * x * x + 0.002 * ledge;
    float coverage = inside(width - abs(x) - blur, blur) * inside(waterline, blur);

    vec3 paint = mix(mix(STONE, TILE, roof), TEAL, band(y, blur, 0.452, 0.468));
    paint *=
        1.0 - 0.2 * (band(y, blur, GALLERY, 0.445) + band(y, blur, 0.548, EAVES) + band(y, blur, 0.25, 0.257));

    // The crag lies in beds, each broken into blocks and shaded under the next, below a fringe of turf.
    float block = scatter(vec2(floor(17.0 * x + 0.6 * bed + 0.3 * strata), bed));
    vec3 rock = ROCK * (1.05 + 1.5 * y + 0.16 * block - 0.22 * inside(strata - bed - 0.78, 24.0 * blur));
    paint = mix(paint, mix(rock, TURF, inside(y - 0.024 + 0.007 * ledge, blur)), crag);
    paint *= mix(0.75 * cloud_shade + 0.2 * cloud.g, mix(cloud, vec3(cloud.g), 0.3) + (0.15 + stars) * sun_color,
                 inside(sunward * x + 0.25 * width + 0.05 * crag * (block - 0.5), blur));
    paint = mix(paint, mix(cloud, vec3(0.8, 0.92, 1.0), 0.3), 0.8 * inside(0.006 + 0.002 * ledge - waterline, blur));
    paint = mix(paint, mix(0.4 * cloud_shade, LAMPLIGHT, min(5.0 * stars, 1.0)), window(x, y, blur));
    pixel = vec4(mix(paint, mix(horizon, zenith, min(2.0 * max(y, 0.0) + 0.2, 0.6)), 0.18), coverage);
}
