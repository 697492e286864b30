// The clear sky, as daylight_sky has it, with the disc of the sun or the crescent moon.
#include "backdrop.glsl"

uniform vec3 sun_glow;

in vec3 sight; // from the eye, of any length

const float SUN_RADIUS = 0.045;

// The moon's dark side is a disc this far from its middle.
const vec3 WANING = vec3(-0.017, 0.009, 0.013);

float disc(float cosine) {
    return inside(cosine - cos(SUN_RADIUS), 1.3 * SUN_RADIUS / focal);
}

void main() {
    vec3 direction = normalize(sight);
    float low = 1.0 - direction.y;
    float cosine = dot(direction, sun_direction), near_sun = max(cosine * 4.0 - 3.0, 0.0);
    near_sun *= near_sun * near_sun;
    vec3 color = mix(mix(zenith, horizon, mix(low * low * low, 1.0, 0.7 * near_sun)), sun_glow, 0.8 * near_sun * near_sun * near_sun);
#ifdef MOON
    float shining = disc(cosine) * (1.0 - 0.88 * disc(dot(direction, normalize(sun_direction + WANING))));
#else
    float shining = disc(cosine);
#endif
    pixel = vec4(mix(color, vec3(1.0, 0.99, 0.92), shining), 1.0);
}
