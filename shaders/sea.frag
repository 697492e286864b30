// The sea as a flat plane, painted on the sky's faces: a swell in two tones under a net of foam.
#include "backdrop.glsl"

uniform vec3 sea;

in vec3 sight;
flat in vec3 vantage; // the eye, from the level of the sea

void main() {
    float drop = max(-sight.y, 1e-5), dip = drop * inversesqrt(dot(sight, sight));
    vec2 spot = (vantage.xz + sight.xz * (vantage.y / drop)) / 8.0;

    // A pixel's length on the water, in the net's own units.
    float blur = 0.6 * vantage.y / (focal * dip * dip) + 0.01;
    float swell = wave(dot(spot, vec2(0.18, 0.066)) - 0.14 * seconds + 0.25 * wave(0.13 * spot.y - 0.05 * spot.x));
    spot += 0.13 * vec2(wave(0.83 * spot.y + 0.05 * seconds), swell);
    float net = wave(spot.x + 0.3 * spot.y) + wave(spot.y - 0.4 * spot.x);

    vec3 water = mix(horizon, sea, min(0.55 + 4.0 * dip, 1.0));
    water *= 0.97 + 0.06 * inside(swell + 0.3 * net - 0.2, 0.3 * blur) * clamp(1.5 - 0.1 * blur, 0.0, 1.0);
    float foam = inside(0.05 + 0.05 * swell - abs(net - 0.3), blur) * clamp(0.5 - 0.5 * blur, 0.0, 1.0);
    pixel = vec4(mix(mix(water, mix(cloud, vec3(0.8, 0.92, 1.0), 0.3), foam), horizon,
                     inside(sight.y * focal * gl_FragCoord.w, 1.0)), 1.0);
}
