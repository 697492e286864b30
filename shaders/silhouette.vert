// A model as its light sees it, without perspective.
#include "camera.glsl"

uniform vec3 origin;
uniform mat3 basis;
uniform vec3 scale;
uniform vec3 room_max; // half the picture's size

layout(location = 0) in vec3 position;

void main() {
    vec3 from_eye = origin - eye + basis * (position * scale);
    project(from_eye, 1.0);
    gl_Position = vec4((to_camera * from_eye).xy / room_max.xy, 0.0, 1.0);
}
