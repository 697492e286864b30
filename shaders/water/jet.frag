// A jet: glassy as it leaves, with streaks of foam that travel with the water and spread until it is mostly white.
#include "common/patterns.glsl"

uniform float seconds;
uniform vec3 light;
uniform float sun;
uniform vec3 sun_color;
uniform vec3 sun_direction;

in vec3 normal;
in vec3 sightline;
in vec2 uv;

out vec4 pixel;

const vec3 DEEP = vec3(0.1, 0.74, 0.8);
const vec3 PALE = vec3(0.56, 0.97, 0.96);

void main() {
    vec3 facing = normalize(normal);
    float edge = 1.0 - abs(dot(facing, normalize(sightline))), age = min(uv.y, 1.0);
    float birth = seconds - uv.y; // when this water left, so that a pattern in it moves with it
    float round = uv.x + 0.018 * wave(2.3 * birth + 3.0 * uv.x);
    float streaks = wave(9.0 * round) * (0.6 + 0.4 * wave(3.1 * birth + 4.0 * round)) +
                    0.6 * wave(14.0 * round + 0.3) * wave(4.7 * birth + 5.0 * round) + 0.35 * wave(6.1 * birth + 2.0 * round);
    float blur = PIXEL(streaks), bias = 1.1 * age + 0.9 * edge * edge + 0.2 * facing.y;
    float foam = inside(streaks + bias - 1.05, blur), pale = inside(streaks + bias - 0.3, blur);

    vec3 lighting = min(1.22 * mix(light, vec3(max(light.r, light.b)), 0.7) + sun * sun_color * inside(dot(facing, sun_direction) + 0.1, 0.15), 1.05);
    vec3 color = mix(mix(DEEP, PALE, pale), vec3(0.97, 1.0, 1.0), foam) * lighting;
    float alpha = mix(0.5 + 0.22 * pale, 0.95, foam) * min(0.6 + 12.0 * uv.y, 1.0);
    pixel = vec4(color, gl_FrontFacing ? alpha : 0.6 * alpha);
}
