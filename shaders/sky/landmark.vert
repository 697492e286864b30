// A landmark, whose vertices come lit. It is far beyond the level, and has a scale of depth of its own.
#include "common/camera.glsl"

uniform vec3 origin;
uniform mat3 basis;
uniform float glow; // 1 while its lamps burn
uniform float lift; // the near distance of that scale

layout(location = 0) in vec3 position;
layout(location = 1) in uint unlit_color;
layout(location = 2) in uint lit_color;

out vec4 color;

void main() {
    project(origin - eye + basis * position, lift / near);
    color = unpack_rgba(glow > 0.0 ? lit_color : unlit_color);
}
