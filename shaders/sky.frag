// The sky, the sun and the clouds.
#include "backdrop.glsl"
#include "clouds.glsl"

uniform vec3 sun_glow;

const float SUN_RADIUS = 0.045;

// As daylight_sky, with the sun's disc.
vec3 clear_sky(vec3 direction, float blur) {
    float low = 1.0 - max(direction.y, 0.0);
    float cosine = dot(direction, sun_direction), near_sun = max(cosine * 4.0 - 3.0, 0.0);
    vec3 color = mix(mix(zenith, horizon, low * low * low), sun_glow, 0.7 * near_sun * near_sun * near_sun);
    return mix(color, vec3(1.0, 0.99, 0.92), inside(cosine - cos(SUN_RADIUS), blur * SUN_RADIUS));
}

// A cloud is shaded where there is no more of it just below.
vec3 with_clouds(vec3 color, vec3 direction, float blur) {
    vec3 depth = clouds_towards(direction);
    float edge = blur / CLOUD_EDGE + 0.01;
    vec3 paint = mix(cloud_shade, cloud, inside(depth.g - 0.6, 4.0 * edge));
    return mix(color, paint, inside(depth.r - 0.5, edge) * min(0.45 + 4.0 * depth.z, 1.0));
}

void main() {
    vec3 direction = normalize(sight);
    float blur = 1.3 / focal;
    vec3 color = clear_sky(direction, blur);
    pixel = vec4(with_clouds(color, direction, blur), 1.0);
}
