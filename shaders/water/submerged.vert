// The stone in a basin's box, or with MODEL a model there, drawn a second time.
#include "common/camera.glsl"

uniform vec3 origin;

layout(location = 0) in vec3 position;

out vec3 place;
flat out vec3 facing;

#ifdef MODEL
uniform mat3 basis;
uniform vec3 scale;

layout(location = 1) in vec3 vertex_normal;

void main() {
    vec3 offset = basis * (position * scale);
    project(origin - eye + offset, 1.0);
    place = origin + offset;
    facing = basis * vertex_normal;
}
#else
uniform float lift;

layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 vertex_light_uv;
layout(location = 3) in float vertex_albedo;

out vec2 light_uv;
flat out float albedo;

void main() {
    project(origin - eye + position, lift);
    place = origin + position;
    facing = normal;
    light_uv = vertex_light_uv;
    albedo = vertex_albedo;
}
#endif
