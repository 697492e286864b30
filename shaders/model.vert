#include "camera.glsl"

uniform vec3 origin;
uniform mat3 basis;
uniform vec3 scale;
uniform vec4 tint;
uniform vec4 accent;
uniform vec3 light;
uniform float sun;
uniform float glow;
uniform vec3 sun_direction;
uniform vec3 sun_color;

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in uint finish;
layout(location = 3) in uint vertex_color;

out vec3 place;
out vec4 color;

const uint FINISH_LAMP = 2u;

void main() {
    vec3 offset = basis * (position * scale);
    project(origin - eye + offset, 1.0);
    place = origin + offset;

    vec3 normal = normalize(basis * (vertex_normal / scale));
    vec3 lighting = light * (0.9 + 0.2 * normal.y) + sun_color * sun * clamp(2.0 * dot(normal, sun_direction), 0.0, 1.0);
    color = unpack_rgba(vertex_color) * tint;
    color.rgb *= (finish >= FINISH_LAMP ? accent.rgb : vec3(1.0)) * (finish == FINISH_LAMP ? vec3(1.0) : lighting);
    color.rgb = mix(color.rgb, accent.rgb, glow);
}
