#include "camera.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec2 vertex_uv;
layout(location = 2) in vec2 vertex_light_uv;
layout(location = 3) in uint vertex_color;

out vec3 place;
out vec2 uv;
out vec2 light_uv;
flat out vec4 color;

void main() {
    project(position - eye, 1.0);
    place = position;
    uv = vertex_uv;
    light_uv = vertex_light_uv;
    color = unpack_rgba(vertex_color);
}
