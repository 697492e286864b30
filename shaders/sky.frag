// The sky, the sun and the clouds.
#include "backdrop.glsl"

uniform vec3 sun_glow;
uniform sampler2D cloud_texture; // red is a cloud, and green the same a little lower down

const float SUN_RADIUS = 0.045;
const float CLOUD_DRIFT = 0.0005; // turns a second
const float CLOUD_EDGE = 0.075;   // radians over which the texture runs from 0 to 1

// As daylight_sky, with the sun's disc.
vec3 clear_sky(vec3 direction, float blur) {
    float low = 1.0 - max(direction.y, 0.0);
    float cosine = dot(direction, sun_direction), near_sun = max(cosine * 4.0 - 3.0, 0.0);
    vec3 color = mix(mix(zenith, horizon, low * low * low), sun_glow, 0.7 * near_sun * near_sun * near_sun);
    return mix(color, vec3(1.0, 0.99, 0.92), inside(cosine - cos(SUN_RADIUS), blur * SUN_RADIUS));
}

#ifdef STARS
float star(vec3 direction, float blur) {
    vec2 grid = 44.0 * direction.xz / (1.0 + abs(direction.y));
    float luck = scatter(floor(grid));
    vec2 offset = fract(grid) - 0.2 - 0.6 * fract(luck * vec2(37.0, 91.0));
    float brightness = max(luck - 0.7, 0.0) * (4.0 + wave(0.3 * seconds + 50.0 * luck));
    float radius = 0.02 + 26.0 * blur;
    return brightness * max(1.0 - dot(offset, offset) / (radius * radius), 0.0) *
           clamp(3.0 * direction.y, 0.0, 1.0);
}
#endif

// A cloud is shaded where there is no more of it just below.
vec3 with_clouds(vec3 color, vec3 direction, float blur) {
    float y = max(direction.y, 0.003), squared = y * y;
    float height = y * (1.0 + squared * (0.25 + 0.65 * squared)) / 1.57; // near enough to Mercator's
    vec2 depth = texture(cloud_texture, vec2(turns_of(vec2(-direction.z, direction.x)) + CLOUD_DRIFT * seconds,
                                             max(1.0 - height, 0.004)))
                     .rg;
    float edge = blur / CLOUD_EDGE + 0.01;
    vec3 paint = mix(cloud_shade, cloud, inside(depth.g - 0.6, 4.0 * edge));
    return mix(color, paint, inside(depth.r - 0.5, edge) * min(0.45 + 4.0 * height, 1.0));
}

void main() {
    vec3 direction = normalize(sight);
    float blur = 1.3 / focal;
    vec3 color = clear_sky(direction, blur);
#ifdef STARS
    color += stars * star(direction, blur);
#endif
    pixel = vec4(with_clouds(color, direction, blur), 1.0);
}
