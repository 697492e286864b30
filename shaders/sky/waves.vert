// The sea: a grid that follows the eye in whole cells, so that its points stay put in the world. Waves lift those
// near the middle, and the outermost ring is flung to the horizon, which makes the flat rest of the plane.
#include "common/camera.glsl"
#include "sky/sea.glsl"

uniform float seconds;
uniform vec3 level_min;
uniform vec3 level_size;
uniform vec3 sun_direction;

out vec2 place;  // on the sea, in the units of its net of foam
out vec3 swell;  // its height from -1 to 1, its slope towards the sun, and how much of a wave is here at all
out vec3 sight;

const int HALF_SIDE = 16; // as in gl/draw/sky.c
const float CELL = 5.0;
const float HORIZON = 20000.0;

// A sea that is level with the floors lies calm for more than a cell round the level, to meet its water.
const float CALM = 1.5 * CELL;
const float CLEARANCE = 4.0;

// Returns the height and its gradient. Deep water sets the pace: the square root of gravity times the wave number.
vec3 roller(vec2 spot, vec2 way, float wavelength, float share) {
    float number = radians(360.0) / wavelength;
    float angle = number * dot(spot, way) - 0.7 * sqrt(9.8 * number) * seconds;
    return share * vec3(sin(angle), number * cos(angle) * way);
}

void main() {
    vec2 cell = vec2(gl_VertexID % (2 * HALF_SIDE + 1), gl_VertexID / (2 * HALF_SIDE + 1)) - float(HALF_SIDE);
    bool is_rim = max(abs(cell.x), abs(cell.y)) == float(HALF_SIDE);
    vec2 spot = CELL * round(eye.xz / CELL) + cell * (is_rim ? HORIZON / float(HALF_SIDE) : CELL);

    place = spot / sea_state.y;

    vec2 away = spot - eye.xz;
    float reach = CELL * (float(HALF_SIDE) - 1.5), strength = 1.0 - smoothstep(0.6 * reach, reach, length(away));
    vec2 offshore = max(abs(spot - level_min.xz - 0.5 * level_size.xz) - 0.5 * level_size.xz, 0.0);
    strength *= sea_state.x > level_min.y - CLEARANCE ? smoothstep(CALM, 4.0 * CALM, length(offshore)) : 1.0;
    vec3 waves = strength * (roller(spot, vec2(0.94, 0.34), 41.0, 0.5) + roller(spot, vec2(0.6, -0.8), 29.0, 0.3) +
                             roller(spot, vec2(-0.26, 0.97), 23.0, 0.2));
    swell = vec3(waves.x, -dot(waves.yz, normalize(sun_direction.xz)), strength);

    float height = height_over_sea(eye);
    sight = vec3(away.x, min(sea_state.z, 0.5 * height) * waves.x - height, away.y);
    project(sight, 1.0);
}
