// Mouldings, painted flat on their wall so that a portal cuts them cleanly.
#include "baked.glsl"
#include "patterns.glsl"

flat in int profile;

const int SKIRTING = 0;
const int FRIEZE = 1;
const int ARRIS = 2;

const vec3 INK = vec3(0.16, 0.15, 0.24);
const vec3 IVORY = vec3(0.98, 0.93, 0.80);
const vec3 GOLD = vec3(0.93, 0.72, 0.30);

// Each of these takes the place across the strip, from 0 to 1, and the size of a pixel in both directions.

vec4 skirting(float across, vec2 size) {
    float tone = 1.0 + 0.2 * band(across, size.y, 0.78, 0.93) - 0.22 * band(across, size.y, 0.68, 0.76) -
                 0.3 * band(across, size.y, -1.0, 0.05) - 0.25 * stripes(uv.x + 0.01, size.x, 0.02);
    return vec4(color.rgb * tone, inside(0.93 - across, size.y));
}

// A row of lozenges between two fillets.
vec4 frieze(float across, vec2 size) {
    float lozenge = 0.2 - abs(across - 0.46) - 0.42 * abs(fract(2.0 * uv.x) - 0.5);
    float blur = size.y + size.x;
    vec3 paint = mix(color.rgb, IVORY, mix(inside(lozenge, blur), 0.2, clamp(3.0 * blur - 0.5, 0.0, 1.0)));
    paint = mix(paint, GOLD, band(across, size.y, 0.04, 0.14) + band(across, size.y, 0.78, 0.88));
    return vec4(paint, band(across, size.y, 0.04, 0.88));
}

// A worn edge that catches the light, with a line of ink on the corner itself.
vec4 arris(float across, vec2 size) {
    return vec4(mix(color.rgb, INK, 0.55 * band(across, size.y, -0.1, 0.1)),
                0.85 * band(across, size.y, -0.6, 0.6));
}

vec4 inlay(float across, vec2 size) {
    return vec4(color.rgb, inside(0.55 - across, size.y));
}

void main() {
    vec2 size = PIXEL(uv);
    float across = uv.y - 2.0 * float(profile);
    vec4 paint = profile == SKIRTING ? skirting(across, size)
                 : profile == FRIEZE ? frieze(across, size)
                 : profile == ARRIS  ? arris(across, size)
                                     : inlay(across, size);
    pixel = vec4(paint.rgb * baked_light(), paint.a);
}
