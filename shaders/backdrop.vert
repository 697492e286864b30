// A software driver runs every branch of a shader for every pixel. So the coast and each tower are not part of the
// sky's shader: the sky faces are drawn again for each, clipped to the wedge of directions in which it lies.
#include "camera.glsl"

layout(location = 0) in vec3 position;

out vec3 sight;

#ifdef TOWERS
flat out float size;
flat out float sunward; // 1 if the sun is on its right, and -1 if on its left

uniform vec3 sun_direction;

const vec2 towers[5] = vec2[](vec2(-14.0, 0.86), vec2(57.0, 0.6), vec2(141.0, 0.95), vec2(222.0, 0.5),
                              vec2(297.0, 0.7)); // bearing, size
#endif

// Keeps directions at most `slope` to either side of `ahead` and `rise` above it. Returns (right, up, ahead).
vec3 clip_to_wedge(float bearing, float slope, float rise) {
    vec2 ahead = vec2(sin(radians(bearing)), -cos(radians(bearing)));
    vec3 local = vec3(dot(sight.xz, vec2(-ahead.y, ahead.x)), sight.y, dot(sight.xz, ahead));
    gl_ClipDistance[1] = slope * local.z - local.x;
    gl_ClipDistance[2] = slope * local.z + local.x;
    gl_ClipDistance[3] = rise * local.z - local.y;
    return local;
}

void main() {
    sight = position - eye;
    project(sight, 1.0);
#ifdef HEADLANDS
    clip_to_wedge(90.0 * float(gl_InstanceID), 1.002, 0.14);
#endif
#ifdef TOWERS
    vec2 tower = towers[gl_InstanceID];
    size = tower.y;
    sunward = dot(sun_direction.xz, vec2(cos(radians(tower.x)), sin(radians(tower.x)))) < 0.0 ? -1.0 : 1.0;
    sight = clip_to_wedge(tower.x, 0.18 * size, 0.77 * size) / vec3(size, size, 1.0);
#endif
}
