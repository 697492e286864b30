// The small things of water: a billow of froth, a drop, a bubble, and the current before an opening.
#include "common/patterns.glsl"

uniform vec4 tint;
uniform float seconds;

in vec2 uv;
in vec3 place;

out vec4 pixel;

#ifdef CURRENT
uniform float phase; // 1 where water goes in, and -1 where it comes out
uniform float fill;  // the water's level

// Dashes on a spiral, which close in on the opening or spread from it.
void main() {
    float radius = length(uv), turn = turns_of(uv), blur = PIXEL(radius);
    float rings = 3.0 * radius + phase * (1.1 * seconds + turn);
    float dashes = 0.5 + 0.5 * wave(5.0 * turn + 1.5 * radius + phase * 0.5 * seconds);
    float width = 0.13 * dashes * min(4.0 - 4.0 * radius, 1.0) * min(2.2 * radius, 1.0);
    float cover = inside(width - 0.02 - abs(fract(rings) - 0.5), 3.0 * blur + 0.02);
    pixel = vec4(tint.rgb, 0.7 * tint.a * cover * step(place.y, fill));
}
#else
uniform int variant; // a Pattern, counted from PATTERN_FROTH

void main() {
    float radius = length(uv), blur = PIXEL(uv.x) + PIXEL(uv.y);

    // Froth never fades. It has lobes and a shaded underside, and a hole grows in it until it is gone.
    float lobed = radius + 0.12 * abs(wave(2.5 * turns_of(uv) + 0.3 * seconds + 0.2 * place.x)) * radius;
    float hole = inside(1.5 - 1.5 * tint.a - length(uv + vec2(0.1, 0.45)), blur);
    float lit = inside(0.8 - length(uv - vec2(-0.12, 0.3)), blur);
    vec4 froth = vec4(tint.rgb * mix(vec3(0.62, 0.89, 0.94), vec3(1.0), lit), inside(1.0 - lobed, blur) * (1.0 - hole));

    float disc = inside(1.0 - 0.5 * blur - radius, blur), gleam = inside(0.26 - length(uv - vec2(-0.3, 0.35)), blur);
    float bubble = disc * (0.14 + 0.7 * max(inside(radius - 0.74, blur), gleam));
    pixel = variant == 0 ? froth : vec4(tint.rgb, tint.a * (variant == 1 ? disc : bubble));
}
#endif
