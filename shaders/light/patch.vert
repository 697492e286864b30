// The part of a face that a beam falls on.
#include "light/receiver.glsl"

uniform vec3 sun_color;

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec2 texel;
layout(location = 3) in uint vertex_color;
layout(location = 4) in vec3 vertex_light;

out vec2 uv;
out vec2 light_uv;
flat out vec4 color;
flat out vec3 sunlight;
flat out vec3 normal;
flat out vec3 beam_light;

void main() {
    receive(position - eye, vec3(0.0));
    uv = vec2(0.0);
    light_uv = texel - 0.5;
    color = unpack_rgba(vertex_color);
    sunlight = sun_color * color.a;
    normal = vertex_normal;
    beam_light = vertex_light;
}
