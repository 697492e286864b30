// Works out a model's colour in the light and in the shade. All that is left for each pixel is where the one ends
// and the other begins.
#include "common/camera.glsl"

uniform vec3 origin;
uniform mat3 basis;
uniform vec3 scale;
uniform vec4 tint;
uniform vec4 accent;
uniform float shaded_height;
uniform float glow;
uniform vec3 sun_direction;
uniform vec3 sun_color;

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in uint finish;
layout(location = 3) in uint vertex_color;

// A batch holds many models, each with its own light.
#ifdef BATCH
layout(location = 4) in vec3 light;
layout(location = 5) in float sun;
#else
uniform vec3 light;
uniform float sun;
#endif

out vec4 shaded;
out vec3 lit;
out float daylight;   // above 0 where the sun's side begins
out vec2 reflection;  // how far up the mirrored line of sight goes, and how near to the sun
flat out vec2 polish; // how much of the sky shows in it, and of the sun

const uint FINISH_METAL = 1u;
const uint FINISH_LAMP = 2u;
const uint FINISH_DYED = 3u;

// Brass in blue shade would be mud, so metal always keeps some warm light.
const vec3 METAL_LIGHT = vec3(1.0, 0.95, 0.8);

#ifdef GEL
out vec3 own_place; // metres from its origin, along its own axes
out vec3 own_normal;
out vec3 wet_light;
#endif

#ifdef PLATFORM
out vec2 uv; // metres from a corner of this side
flat out vec2 side_size;
flat out vec3 stone_color;

vec2 along_side(vec3 v) {
    return abs(vertex_normal.y) > 0.5 ? v.xz : abs(vertex_normal.x) > 0.5 ? v.zy : v.xy;
}
#endif

vec3 finished(vec3 color, vec3 lighting) {
    lighting /= max(0.95 * lighting.r, 1.0);
    lighting.b = max(lighting.b, 0.9 * lighting.r * step(color.r, color.b)); // or blue cloth would turn grey
    color *= finish == FINISH_LAMP ? vec3(1.0) : finish == FINISH_METAL ? mix(lighting, METAL_LIGHT, 0.4) : lighting;
    return mix(color, accent.rgb, glow);
}

void main() {
    vec3 from_eye = origin - eye + basis * (position * scale);
    project(from_eye, 1.0);
    vec3 facing = normalize(basis * (finish == FINISH_LAMP ? vec3(0.0, 1.0, 0.0) : vertex_normal / scale));
    vec4 color = unpack_rgba(vertex_color) * tint;
    color.rgb *= finish == FINISH_LAMP || finish == FINISH_DYED ? accent.rgb : vec3(1.0);
#ifdef PLATFORM
    uv = along_side((position + 1.0) * scale);
    side_size = along_side(2.0 * scale);
    stone_color = color.rgb;
    color.rgb = vec3(1.0);
#endif

    // In the shade the light still comes mostly from the sun's side, so that shapes stay round.
    float cosine = dot(facing, sun_direction);
    vec3 bright = light * (1.0 + 0.1 * facing.y) + sun_color * (sun * (0.55 + 0.4 * max(cosine, 0.0)));
    vec3 shade = light * (vec3(0.82, 0.84, 0.9) + 0.12 * facing.y);
#ifdef PLATFORM
    // White stone must look as if it takes a portal on every side, as a white wall does in the shade.
    shade = mix(shade, 1.08 * light, step(0.8, stone_color.r));
    bright = max(bright, shade);
#endif
    shaded = vec4(finished(color.rgb, shade), color.a);
    lit = finished(color.rgb, bright);
    daylight = shaded_height > 0.0 ? min(cosine, position.y * scale.y - shaded_height) : cosine;

    vec3 mirrored = reflect(normalize(from_eye), facing);
    reflection = vec2(mirrored.y, dot(mirrored, sun_direction));
    polish = finish == FINISH_METAL ? (1.0 - glow) * vec2(0.2, 0.22 + 0.25 * sun) : vec2(0.0);
#ifdef GEL
    own_place = position * scale;
    own_normal = vertex_normal;
    wet_light = min(mix(0.87 * light, bright, smoothstep(-0.2, 0.4, cosine)), 1.05);
#endif
}
