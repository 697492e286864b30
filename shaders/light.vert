#include "camera.glsl"

uniform vec3 origin;
uniform vec3 scale;
uniform vec3 room_min;
uniform vec3 room_max;

layout(location = 0) in vec3 position;

// Flattened against a box round its centre, a ball is still convex.
void main() {
    project(clamp(origin + position * scale, room_min, room_max) - eye, 1.0);
}
