// The far side of one prism of a shaft of sunlight. The sun's beam space is affine, so sightlines are straight in it.
#include "common/camera.glsl"
#include "light/beam_space.glsl"

uniform mat4x3 cuts; // the prism is where dot(cut, (x, y, 1)) > 0 for each

layout(location = 0) in vec3 position;

flat out vec3 start; // the eye, in beam space
out vec3 way;        // from there to the point
flat out vec4 eye_heights;
out vec4 climbs;

void main() {
    project(position - eye, 1.0);
    start = in_beam(vec3(0.0)).xyz;
    way = in_beam(position - eye).xyz - start;
    eye_heights = vec3(start.xy, 1.0) * cuts;
    climbs = vec3(way.xy, 0.0) * cuts;
}
