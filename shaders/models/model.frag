// Cel shading: a lit side and a shaded one, and on metal a hard gleam.
#include "common/masonry.glsl"
#include "common/lattice.glsl"

in vec4 shaded;
in vec3 lit;
in float daylight;
in vec2 reflection;
flat in vec2 polish;

out vec4 pixel;

const vec3 GLEAM = vec3(1.0, 0.97, 0.85);

#ifdef PLATFORM
uniform int variant; // a ModelTexture
uniform vec4 accent;

in vec2 uv;
flat in vec2 side_size;
flat in vec3 stone_color;

const int MODEL_TEXTURE_LIMESTONE = 1;
const int MODEL_TEXTURE_GRATE = 2;
const vec3 BRASS = vec3(0.88, 0.66, 0.27);

// A platform or flap is stone or grate in a brass frame, with a line in the colour of its signal.
vec4 textured(vec4 lighting) {
    vec3 stone = masonry(uv, variant == MODEL_TEXTURE_LIMESTONE ? 2.0 : 1.0, 0.07);
    vec4 surface = variant == MODEL_TEXTURE_GRATE ? vec4(stone_color, lattice(uv)) : vec4(stone_color * stone, lighting.a);
    vec2 margin = min(uv, side_size - uv), size = PIXEL(uv);
    float frame = max(inside(0.08 - margin.x, size.x), inside(0.08 - margin.y, size.y));
    float line = max(inside(0.115 - margin.x, size.x), inside(0.115 - margin.y, size.y));
    return mix(mix(surface, vec4(accent.rgb, 1.0), line), vec4(BRASS, 1.0), frame) * vec4(lighting.rgb, 1.0);
}
#else
vec4 textured(vec4 surface) {
    return surface;
}
#endif

#ifdef GEL
#include "common/gel.glsl"

uniform int gel;
uniform float fill; // a blob is all gel; a coat leaves gaps, so that one can tell what is under it

in vec3 own_place;
in vec3 own_normal;
in vec3 wet_light;

vec3 with_gel(vec3 dry) {
    vec3 waves = vec3(sine(9.0 * own_place.xy + 1.5 * sine(6.0 * own_place.yz + 1.0)), sine(8.0 * own_place.z + 2.0));
    float depth = 0.5 * dot(own_place, own_place) + 0.07 * (waves.x + waves.y + waves.z) + 2.0 * fill - 1.42;
    vec3 lean = abs(own_normal);
    vec2 spot = 2.5 * (lean.y > max(lean.x, lean.z) ? own_place.xz : lean.x > lean.z ? own_place.zy : own_place.xy);
    vec4 kind = vec4(equal(ivec4(gel), ivec4(1, 2, 3, 4)));
    vec3 body = gel_colors[gel];
    vec3 marked = patterned(body, kind, spot, vec2(2.5 * length(PIXEL(own_place))));
    float lip = 1.0 - clamp(depth * 22.0, 0.0, 1.0);
    vec3 wet = mix(marked, body, step(1.0, fill)) * wet_light * (1.0 - lip * lip_shade(body));
    float gleam = smoothstep(0.84, 0.9, reflection.y) + 0.2 * smoothstep(0.3, 0.4, reflection.x);
    return mix(dry, mix(wet, 0.5 + 0.5 * wet_light, 0.7 * gleam), inside(depth, PIXEL(depth)));
}
#else
vec3 with_gel(vec3 dry) {
    return dry;
}
#endif

// Metal mirrors a bright sky, a dark horizon and the sun.
void main() {
    float sheen = inside(reflection.x - 0.32, 0.12) - inside(0.22 - abs(reflection.x + 0.15), 0.12);
    vec3 color = mix(shaded.rgb, lit, inside(daylight - 0.06, 0.08)) * (1.0 + polish.x * sheen) +
                 GLEAM * (polish.y * inside(reflection.y - 0.88, 0.03));
    pixel = textured(vec4(with_gel(color), shaded.a));
}
