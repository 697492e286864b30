// What the shaders of a basin share: the ripples of its surface, and what its water does to light.
#include "common/patterns.glsl"

uniform vec3 box_min;
uniform vec3 box_max; // of the water, so its y is the level
uniform vec3 eye;
uniform vec4 exit_plane; // relative to the eye; a view through an opening starts there
uniform vec3 light;
uniform float seconds;

// For each metre. Red goes first, as in the sea.
const vec3 EXTINCTION = vec3(0.33, 0.115, 0.085);
const vec3 HAZE_COLOR = vec3(0.06, 0.76, 0.91);

vec2 waves(vec2 turns) {
    return vec2(wave(turns.x), wave(turns.y));
}

// Two trains of waves that cross, each bent by a longer one. Both parts run from about -1 to 1.
vec2 ripple(vec2 spot) {
    vec2 swell = waves(vec2(dot(spot, vec2(0.13, 0.29)), dot(spot, vec2(0.31, -0.11))) + seconds * vec2(0.17, -0.13));
    return 0.5 * swell +
           0.6 * waves(vec2(dot(spot, vec2(0.37, 0.83)), dot(spot, vec2(-0.91, 0.33))) + 0.3 * swell.yx + seconds * vec2(-0.36, 0.31));
}

// A net with round cells, from three waves at 60 degrees: 0 in its knots, 0.5 along its threads, and 4.5 in the middle
// of a cell.
float net(vec2 spot) {
    vec2 turns = vec2(spot.x, 0.5 * spot.x + 0.866 * spot.y) + 0.25;
    return 1.5 + wave(turns.x) + wave(turns.y) + wave(turns.y - turns.x + 0.25);
}

// How many metres of a line of sight are in the water, by the slab test.
float wet_length(vec3 sight) {
    vec3 per_metre = 1.0 / (sight + 1e-9);
    vec3 low = (box_min - eye) * per_metre, high = (box_max - eye) * per_metre;
    vec3 enter = min(low, high), leave = max(low, high);
    float start = max(-exit_plane.w, 0.0) / max(dot(exit_plane.xyz, sight), 1e-6);
    return length(sight) * max(min(min(leave.x, leave.y), min(leave.z, 1.0)) - max(max(enter.x, enter.y), max(enter.z, start)), 0.0);
}

// Beer's law. With the haze below, two stretches of water in turn do just what one of their whole length does, so no
// seam shows at an opening.
vec3 transmittance(float metres) {
    return exp2(EXTINCTION * (-1.4427 * metres));
}

vec3 haze(vec3 through) {
    return HAZE_COLOR * light * (1.0 - through);
}
