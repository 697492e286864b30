// The sea as a flat plane, drawn on the sky's faces: a swell in two tones under a net of foam.
#include "sky/backdrop.glsl"

uniform vec3 sea;

in vec3 sight;
flat in vec3 vantage; // the eye, from the level of the sea, in the net's own units

#ifdef INSHORE
in float opacity;
#else
const float opacity = 1.0;
#endif

void main() {
    float drop = max(-sight.y, 1e-5), dip = drop * inversesqrt(dot(sight, sight));
    vec2 spot = vantage.xz + sight.xz * (vantage.y / drop);

    // A pixel's length on the water, in those units.
    float blur = 4.8 * vantage.y / (focal * dip * dip) + 0.01;
    float drift = wave(0.37 * spot.y - 0.11 * spot.x + 0.03 * seconds);
    float swell = wave(dot(spot, vec2(0.18, 0.066)) - 0.14 * seconds + 0.1 * drift);
    spot += vec2(0.25 * drift, 0.13 * swell);
    float across = wave(spot.y - 0.4 * spot.x), net = across + wave(0.83 * spot.x + 0.3 * spot.y + 0.13 * across + 0.2 * swell);

    vec3 water = mix(horizon, sea, min(0.55 + 4.0 * dip, 1.0));
    water *= 0.97 + 0.06 * inside(swell + 0.3 * net - 0.2, 0.02 * blur * blur + 0.3 * blur);
    float foam = inside(0.03 + 0.06 * swell - abs(net - 0.06), blur) * clamp(0.5 - 0.5 * blur, 0.0, 1.0);
    pixel = vec4(mix(mix(water, mix(cloud, vec3(0.8, 0.92, 1.0), 0.3), foam), horizon,
                     inside(sight.y * focal * gl_FragCoord.w, 1.0)), opacity);
}
