// Deep water under a drifting net of light. It takes the sky's colour far off.
#include "common/patterns.glsl"

uniform vec4 tint;
uniform vec4 accent; // the share of the daylight that reaches it
uniform vec3 horizon;
uniform vec3 cloud;
uniform vec3 sea;
uniform float seconds;

in vec3 place;
in vec3 sightline;

out vec4 pixel;

void main() {
    vec2 spot = 0.5 * place.xz;
    spot += 0.17 * vec2(wave(0.77 * spot.y + 0.11 * seconds), wave(0.63 * spot.x + 0.2 * spot.y + 0.14 * seconds));
    float swell = wave(spot.x + 0.35 * spot.y), net = swell + wave(0.9 * spot.y - 0.3 * spot.x + 0.06 * seconds);
    float blur = PIXEL(net), nearness = clamp(1.0 - 1.2 * blur, 0.0, 1.0);
    float thread = inside(0.07 + 0.05 * swell - abs(net - 0.04), blur) * nearness;

    float glancing = 1.0 - abs(sightline.y) * inversesqrt(dot(sightline, sightline));
    glancing *= glancing * glancing;
    vec3 color = mix(mix(tint.rgb, sea, 0.8) * (0.98 + 0.04 * net * nearness), horizon, 0.26 * glancing);
    float white = 0.3 * thread;
    pixel = vec4(mix(color, cloud * vec3(0.9, 1.0, 1.15) + 0.1, white) * accent.rgb,
                 min(tint.a * (1.0 + white + glancing), 1.0));
}
