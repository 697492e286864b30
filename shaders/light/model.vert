// A model in a beam, with about the light and colour that models/model.vert gave it.
#include "light/receiver.glsl"

uniform vec3 origin;
uniform mat3 basis;
uniform vec3 scale;
uniform vec4 tint;
uniform vec4 accent;
uniform vec3 light;
uniform float sun;
uniform vec3 sun_direction;
uniform vec3 sun_color;
uniform vec3 beam_color;

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in uint finish;
layout(location = 3) in uint vertex_color;

out vec4 color;
out vec3 normal;
out vec3 old_light;
flat out vec3 beam_light;

const uint FINISH_METAL = 1u;
const uint FINISH_LAMP = 2u;
const uint FINISH_DYED = 3u;

const float NORMAL_OFFSET = 0.03;

void main() {
    normal = normalize(basis * (finish == FINISH_LAMP ? vec3(0.0, 1.0, 0.0) : vertex_normal / scale));
    receive(origin - eye + basis * (position * scale), NORMAL_OFFSET * normal);
    color = unpack_rgba(vertex_color) * tint;
    color.rgb *= finish == FINISH_DYED ? accent.rgb : vec3(1.0);
    float sunny = smoothstep(-0.1, 0.2, dot(normal, sun_direction));
    old_light = light * (mix(0.85, 1.0, sunny) + 0.11 * normal.y) + sun_color * (0.8 * sun * sunny);
    old_light = finish == FINISH_METAL ? 0.6 * old_light + 0.37 : old_light;
    beam_light = beam_color * (finish == FINISH_LAMP ? 0.0 : finish == FINISH_METAL ? 0.6 : 1.0);
}
