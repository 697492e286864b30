// Cel shading: a lit side and a shaded one, and on metal a hard gleam.
#include "masonry.glsl"
#include "lattice.glsl"

uniform vec3 eye;
uniform vec4 accent;
uniform vec3 light;
uniform float sun;
uniform float glow;
uniform vec3 sun_direction;
uniform vec3 sun_color;

in vec3 place;
in vec3 normal;
in vec4 color;
in float above_shade;
flat in vec2 finishes;

out vec4 pixel;

// Brass in blue shade would be mud, so metal always keeps some warm light.
const vec3 METAL_LIGHT = vec3(1.0, 0.95, 0.8);

#ifdef PLATFORM
uniform int index; // its coat

in vec2 uv;
flat in vec2 side_size;

const int COAT_LIMESTONE = 1;
const int COAT_GRATE = 2;
const vec3 BRASS = vec3(0.88, 0.66, 0.27);

// A platform or flap is stone or grate in a brass frame, with a line in the colour of its signal.
vec4 coated(vec4 surface) {
    vec3 stone = masonry(uv, index == COAT_LIMESTONE ? 2.0 : 1.0, 0.07);
    surface = index == COAT_GRATE ? vec4(surface.rgb, lattice(uv)) : vec4(surface.rgb * stone, surface.a);
    vec2 margin = min(uv, side_size - uv), size = PIXEL(uv);
    float frame = max(inside(0.08 - margin.x, size.x), inside(0.08 - margin.y, size.y));
    float line = max(inside(0.115 - margin.x, size.x), inside(0.115 - margin.y, size.y));
    return mix(mix(surface, vec4(accent.rgb, 1.0), line), vec4(BRASS, 1.0), frame);
}
#else
vec4 coated(vec4 surface) {
    return surface;
}
#endif

#ifdef GEL
#include "gel.glsl"

uniform int gel;
uniform float fill; // a blob is all gel; a coat leaves gaps, so that one can tell what is under it

in vec3 own_place;
in vec3 own_normal;

vec3 wetted(vec3 dry, vec3 lighting, vec3 mirrored) {
    vec3 waves = vec3(sine(9.0 * own_place.xy + 1.5 * sine(6.0 * own_place.yz + 1.0)), sine(8.0 * own_place.z + 2.0));
    float depth = 0.5 * dot(own_place, own_place) + 0.07 * (waves.x + waves.y + waves.z) + 2.0 * fill - 1.42;
    vec3 lean = abs(own_normal);
    vec2 spot = 2.5 * (lean.y > max(lean.x, lean.z) ? own_place.xz : lean.x > lean.z ? own_place.zy : own_place.xy);
    vec3 body = gel_colors[gel];
    vec3 marked = patterned(body, vec3(equal(ivec3(gel), ivec3(1, 2, 3))), spot, vec2(2.5 * length(PIXEL(own_place))));
    float lip = 1.0 - clamp(depth * 22.0, 0.0, 1.0);
    vec3 wet = mix(marked, body, step(1.0, fill)) * lighting * (1.0 - lip * lip_shade(body));
    float gleam = smoothstep(0.84, 0.9, dot(mirrored, normalize(sun_direction + vec3(0.0, 0.6, 0.0)))) +
                  0.2 * smoothstep(0.3, 0.4, mirrored.y);
    return mix(dry, mix(wet, 0.5 + 0.5 * lighting, 0.7 * gleam), inside(depth, PIXEL(depth)));
}
#else
vec3 wetted(vec3 dry, vec3 lighting, vec3 mirrored) {
    return dry;
}
#endif

void main() {
    vec3 facing = normalize(normal), to_eye = normalize(eye - place);
    vec4 surface = coated(color);

    // In the shade the light still comes mostly from the sun's side, so that shapes stay round.
    float cosine = dot(facing, sun_direction);
    float lit = smoothstep(0.0, 0.14, cosine);
    float sunlit = sun * inside(above_shade, 0.15);
    vec3 lighting =
        light * (0.87 + 0.12 * facing.y + 0.1 * lit) + sun_color * (sunlit * lit * (0.55 + 0.4 * cosine));

    lighting /= max(0.95 * lighting.r, 1.0);

    // A darker, cooler edge where a curve turns away stands in for an outline.
    float towards = dot(facing, to_eye);
    lighting *= mix(vec3(0.74, 0.76, 0.86), vec3(1.0), smoothstep(0.12, 0.34, towards));

    // Metal mirrors a bright sky, a dark horizon and the sun.
    vec3 mirrored = 2.0 * towards * facing - to_eye;
    float sheen =
        0.2 * smoothstep(0.25, 0.4, mirrored.y) - 0.2 * (1.0 - smoothstep(0.15, 0.3, abs(mirrored.y + 0.15)));
    float gleam = smoothstep(0.86, 0.9, dot(mirrored, sun_direction)) * (0.25 + 0.25 * sunlit);
    vec3 shaded = surface.rgb * mix(lighting, mix(lighting, METAL_LIGHT, 0.4) * (1.0 + sheen), finishes.x) +
                  gleam * finishes.x * mix(light, METAL_LIGHT, 0.5);

    pixel = vec4(mix(wetted(mix(shaded, surface.rgb, finishes.y), lighting, mirrored), accent.rgb, glow), surface.a);
}
