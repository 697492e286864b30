// Gel on a face: a glossy pool with a rounded lip, in the light of the stone under it.
#include "level/lightmap.glsl"
#include "common/patterns.glsl"
#include "common/gel.glsl"

uniform sampler2D gel_atlas;
uniform vec3 horizon;

in vec2 atlas_uv;
flat in vec4 atlas_square; // the middles of the first and last texels of the decal's square
in vec3 sightline;
flat in float eye_height;

void main() {
    // With multisampling a pixel is shaded at its centre, which may lie outside the polygon and so outside the square.
    vec4 texel = texture(gel_atlas, clamp(atlas_uv, atlas_square.xy, atlas_square.zw));
    float deepest = max(texel.r, max(texel.g, texel.b));

    // Sticky gel has no channel of its own, and is what the three have in common.
    float sticky = min(texel.r, min(texel.g, texel.b));
    vec4 kind = vec4(step(deepest, texel.rgb), step(deepest, sticky + 0.01));
    kind.xyz *= vec3(1.0, 1.0 - kind.x, 1.0 - max(kind.x, kind.y)) * (1.0 - kind.w);

    // Slow swells keep a long edge from running straight, and break up what the gel mirrors.
    vec2 swells = sine(4.3 * uv + 1.2 * sine(2.9 * uv.yx));
    float swell = swells.x + swells.y;
    float depth = deepest - 0.48 + 0.06 * swell, blur = fwidth(depth) + 0.01;

    // Where two gels meet, neither lets the stone through.
    float cover = inside(depth + texel.r + texel.g + texel.b - 2.0 * sticky - deepest, blur);

    vec2 pixel_size = PIXEL(uv);
    float slope = 2.0 * texel.a - 1.0, lip = 1.0 - inside(depth - 0.09, blur + 0.12);
    vec3 body = mat4x3(gel_colors[1], gel_colors[2], gel_colors[3], gel_colors[4]) * kind;
    vec3 surface = mix(body, patterned(body, kind, uv + 0.012 * swells, pixel_size), inside(depth - 0.3, blur + 0.1));
    surface *= 1.0 + 0.08 * slope - lip * lip * lip_shade(body);

    // A gleam runs inside the lip, and glints slide over the swells as the eye moves.
    float gleam = band(depth, blur, 0.21, 0.21 + 0.12 * clamp(1.4 * abs(slope) + 0.25 * swells.x - 0.45, 0.0, 1.0));
    float glancing = 1.0 - eye_height * inversesqrt(dot(sightline, sightline));
    float ripple = 0.2 * swell + 6.0 * glancing;
    float glint = band(fract(ripple), PIXEL(ripple), 0.5, 0.5 + clamp(0.16 * swells.x * swells.y - 0.07, 0.0, 1.0));
    float sheen = (0.22 * glancing * glancing + 0.6 * glint * min(3.0 * glancing, 1.0)) * (1.0 - lip);

    vec3 light = baked_light();
    pixel = vec4(mix(surface * light, 0.2 * horizon + light, max(0.75 * gleam, sheen)), cover);

#ifdef GLASS
    // This comes last, since derivatives are undefined after a discard.
    if (cover < 0.5)
        discard;
#endif
}
