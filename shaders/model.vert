#include "camera.glsl"

uniform vec3 origin;
uniform mat3 basis;
uniform vec3 scale;
uniform vec4 tint;
uniform vec4 accent;
uniform float shaded_height;

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in uint finish;
layout(location = 3) in uint vertex_color;

out vec3 place;
out vec3 normal;
out vec4 color;
out float above_shade; // metres
flat out vec2 finishes; // 1 for metal, and 1 for a lamp

const uint FINISH_METAL = 1u;
const uint FINISH_LAMP = 2u;
const uint FINISH_DYED = 3u;

#ifdef GEL
out vec3 own_place; // metres from its origin, along its own axes
out vec3 own_normal;
#endif

#ifdef PLATFORM
out vec2 uv; // metres from a corner of this side
flat out vec2 side_size;

vec2 along_side(vec3 v) {
    return abs(vertex_normal.y) > 0.5 ? v.xz : abs(vertex_normal.x) > 0.5 ? v.zy : v.xy;
}
#endif

void main() {
    vec3 offset = basis * (position * scale);
    project(origin - eye + offset, 1.0);
    place = origin + offset;
    normal = basis * (finish == FINISH_LAMP ? vec3(0.0, 1.0, 0.0) : vertex_normal / scale);
    above_shade = shaded_height > 0.0 ? position.y * scale.y - shaded_height : 1.0;
    finishes = vec2(finish == FINISH_METAL, finish == FINISH_LAMP);
    color = unpack_rgba(vertex_color) * tint;
    color.rgb *= finish == FINISH_LAMP || finish == FINISH_DYED ? accent.rgb : vec3(1.0);
#ifdef GEL
    own_place = position * scale;
    own_normal = vertex_normal;
#endif
#ifdef PLATFORM
    uv = along_side((position + 1.0) * scale);
    side_size = along_side(2.0 * scale);
#endif
}
