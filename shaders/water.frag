// Deep water, with drifting threads of light and foam along its edges.
#include "patterns.glsl"

uniform vec4 tint;
uniform vec3 scale;
uniform vec3 eye;
uniform vec3 horizon;
uniform vec3 cloud;
uniform float seconds;

in vec3 place;
in vec2 uv;

out vec4 pixel;

void main() {
    vec2 spot = 1.8 * place.xz;
    vec2 bent =
        spot + 0.45 * sine(1.3 * spot.yx + vec2(0.7, 0.9) * seconds) + 0.14 * sine(3.7 * spot.yx - 1.1 * seconds);
    float ripple = sine(2.6 * bent.x + 0.9 * bent.y) + sine(2.9 * bent.y - 0.7 * bent.x + 0.4 * seconds);
    float blur = PIXEL(ripple), nearness = clamp(1.3 - blur, 0.0, 1.0);
    float thread = band(ripple, blur, 0.42, 0.58) * nearness;

    vec2 margin = (1.0 - abs(uv)) * scale.xy;
    float shore = min(margin.x, margin.y) + 0.035 * ripple;
    float foam = inside(0.13 - shore, PIXEL(shore)) + 0.4 * band(shore, PIXEL(shore), 0.24, 0.29);

    float glancing = 1.0 - abs(normalize(eye - place).y);
    glancing *= glancing * glancing;
    vec3 color = mix(tint.rgb * (0.9 + 0.14 * inside(ripple - 0.5, blur) * nearness), horizon, 0.25 * glancing);
    float white = max(0.45 * thread, 0.6 * foam);
    pixel = vec4(mix(color, mix(cloud, vec3(0.7, 0.95, 1.0), 0.5), white),
                 min(tint.a * (1.0 + white + glancing), 1.0));
}
