// The level's faces, with their lightmap coordinates.
#include "common/camera.glsl"

uniform vec2 lightmap_size;
uniform vec3 sun_color;

layout(location = 0) in vec3 position;
layout(location = 1) in vec2 vertex_uv;
layout(location = 2) in vec2 vertex_light_uv;
layout(location = 3) in uint vertex_color;

out vec3 place;
out vec2 uv;
out vec2 light_uv;
flat out vec4 color;
flat out vec3 sunlight;

#ifdef FINISH
const float WHITE_TONE_STEP = 0.075;
const float DARK_TONE_STEP = 0.195;
const vec3 LUMA = vec3(0.299, 0.587, 0.114);
const float BASALT_BLUENESS = 0.188; // its blue less its red; a finish that is less blue catches less
#endif

#ifdef PICTURE
uniform vec3 scale; // repeats of the picture in a metre, across and up; and the share of it that a texel spans

out vec2 picture_uv;
flat out float texel;
#endif

#ifdef CORNICE
uniform mat4x3 portals[4]; // right, up, facing and centre; all zero for one that is not placed

// A portal's half size, and a margin that takes in both ends of any stone that crosses it.
const vec2 CLEARING = vec2(0.8, 1.4) + vec2(1.0, 0.02);

// A cornice is not solid, and must not stand before a portal: there it draws back into its wall.
vec3 clear_of_portals(vec3 point) {
    for (int i = 0; i < 4; i++) {
        vec3 local = (point - portals[i][3]) * mat3(portals[i]);
        bool is_on_its_wall = abs(local.z - vertex_uv.y) < 0.002;
        if (is_on_its_wall && all(lessThan(abs(local.xy), CLEARING)))
            point -= portals[i][2] * (local.z * 1.05);
    }
    return point;
}
#else
vec3 clear_of_portals(vec3 point) {
    return point;
}
#endif

void main() {
    place = clear_of_portals(position);
    project(place - eye, 1.0);
    uv = vertex_uv;
    light_uv = vertex_light_uv * lightmap_size - 0.5;
    color = unpack_rgba(vertex_color);
    sunlight = sun_color * color.a;
#ifdef BASALT
    // Warm light on blue stone would only make it grey, so basalt catches more of the warmth.
    float warmth = sun_color.r - sun_color.b;
    sunlight += color.a * warmth * warmth * vec3(0.3, 0.0, -0.2);
#endif
#ifdef FINISH
    float warmth = sun_color.r - sun_color.b;
    sunlight += color.a * warmth * warmth * vec3(0.3, 0.0, -0.2) * clamp((color.b - color.r) / BASALT_BLUENESS, 0.0, 1.0);
    color.a = dot(color.rgb, LUMA) < 0.7 ? DARK_TONE_STEP : WHITE_TONE_STEP;
#endif
#ifdef PICTURE
    picture_uv = vertex_uv * vec2(scale.x, -scale.y);
    texel = scale.z;
#endif
}
