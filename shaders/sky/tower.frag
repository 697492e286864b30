// One of the cloister's towers, on its crag, tall enough to be seen over a courtyard's wall.
#include "sky/backdrop.glsl"

in vec2 uv; // in its own size, from the horizon under its middle
flat in float size;
flat in float sunward;

const float EAVES = 0.56;
const float TIP = 0.75;
const float GALLERY = 0.43;

const vec3 STONE = vec3(0.86, 0.68, 0.56); // not cream, which takes portals
const vec3 TILE = vec3(0.88, 0.46, 0.29);
const vec3 TEAL = vec3(0.30, 0.62, 0.60);
const vec3 ROCK = vec3(0.56, 0.62, 0.80);
const vec3 TURF = vec3(0.42, 0.62, 0.33);
const vec3 FOAM = vec3(1.0, 1.1, 1.15);
const vec3 LAMPLIGHT = vec3(1.0, 0.8, 0.4);

// Three arches in the belfry, and a loophole below.
float window(float x, float y, float blur) {
    float belfry = step(0.4, y), bay = abs(x) - belfry * 0.036 * step(0.018, abs(x));
    float head = y - mix(0.35, 0.52, belfry);
    return inside(0.009 - length(vec2(bay, max(head, 0.0))), blur) * inside(head + 0.036, blur);
}

// A colour, half of the width at this height, how far the edge of the shade is moved, and how much is there.
struct Form {
    vec3 albedo;
    float width, relief, coverage;
};

float shaft(float y) {
    return 0.052 - 0.012 * y;
}

#ifdef CRAG
// A crag lies in beds, each broken into blocks and shaded under the next, below a fringe of turf.
Form form_at(float x, float y, float blur) {
    float ledge = wave(7.0 * x + size) + 0.5 * wave(17.0 * x + 0.3);
    float crag = inside(0.052 + 0.005 * ledge - 1.2 * x * x - y, blur);
    float strata = 24.0 * y + 9.0 * x * x - 2.0 * x + 0.14 * ledge + size, bed = floor(strata);
    float cliff = 0.095 - 0.36 * y + 0.026 * cell_hash(vec2(bed, sign(x) + size)) - 0.012 * (strata - bed) -
                  20.0 * max(y - 0.02, 0.0) * (y - 0.02);
    float waterline = y + 0.108 - 0.9 * x * x + 0.002 * ledge;

    float block = cell_hash(vec2(floor(17.0 * x + 0.6 * bed + 0.3 * strata), bed));
    vec3 albedo = ROCK * (1.05 + 1.5 * y + 0.16 * block - 0.22 * inside(strata - bed - 0.78, 24.0 * blur));
    albedo = mix(albedo, TURF, inside(y - 0.024 + 0.007 * ledge, blur));
    albedo = mix(albedo, FOAM, inside(0.006 + 0.002 * ledge - waterline, blur));
    return Form(mix(STONE, albedo, crag), mix(shaft(y), cliff, crag), 0.05 * crag * (block - 0.5),
                inside(waterline, blur));
}

vec3 with_windows(vec3 albedo, float x, float y, float blur) {
    return albedo;
}
#else
Form form_at(float x, float y, float blur) {
    float roof = inside(y - EAVES, blur), spire = max(TIP - y, 0.0) * (0.22 + 1.05 * (TIP - y));
    vec3 albedo = mix(mix(STONE, TILE, roof), TEAL, band(y, blur, 0.452, 0.468));
    albedo *=
        1.0 - 0.2 * (band(y, blur, GALLERY, 0.445) + band(y, blur, 0.548, EAVES) + band(y, blur, 0.25, 0.257));
    return Form(albedo, mix(shaft(y) + clamp(0.6 * (y - GALLERY), 0.0, 0.013), spire, roof), 0.0, 1.0);
}

vec3 with_windows(vec3 albedo, float x, float y, float blur) {
    return mix(albedo, mix(0.4 * cloud_shade, LAMPLIGHT, min(5.0 * stars, 1.0)), window(x, y, blur));
}
#endif

void main() {
    float x = uv.x, y = uv.y, blur = 1.2 / (focal * size);
    Form form = form_at(x, y, blur);
    vec3 light = mix(0.75 * cloud_shade + 0.2 * cloud.g, mix(cloud, vec3(cloud.g), 0.3) + (0.15 + stars) * sun_color,
                     inside(sunward * x + 0.25 * form.width + form.relief, blur));
    vec3 haze = mix(horizon, zenith, clamp(2.0 * y + 0.2, 0.2, 0.6));
    pixel = vec4(mix(with_windows(form.albedo * light, x, y, blur), haze, 0.18),
                 form.coverage * inside(form.width - abs(x) - blur, blur));
}
