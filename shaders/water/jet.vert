// The tube of a jet. A vertex's colour is its normal. The input locations match a dynamic mesh's.
#include "common/camera.glsl"

uniform vec3 origin;

layout(location = 0) in vec3 position;
layout(location = 1) in float s;
layout(location = 2) in float t;
layout(location = 3) in uint vertex_color;

out vec3 normal;
out vec2 uv; // turns round the tube, and seconds along it

void main() {
    project(origin - eye + position, 1.0);
    normal = 2.0 * unpack_rgba(vertex_color).rgb - 1.0;
    uv = vec2(s, t);
}
