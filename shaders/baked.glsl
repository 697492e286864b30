// The light baked for the level's faces.
#include "corners.glsl"

uniform isampler2DRect lightmap;
uniform vec3 sun_color;

in vec2 uv;
in vec2 light_uv;
flat in vec4 color;

out vec4 pixel;

const float LIGHT_RANGE = 1.5;

// The width of a shadow's edge from close by, in the lightmap's units of distance.
const float PENUMBRA = 0.035;

// Warm light on blue stone would only make it grey, so basalt catches more of the warmth.
vec3 sunlight() {
#ifdef BASALT
    float warmth = sun_color.r - sun_color.b;
    return sun_color + warmth * warmth * vec3(0.8, 0.2, -0.1);
#else
    return sun_color;
#endif
}

vec3 baked_light() {
    vec4 baked = filtered(lightmap, light_uv);
    float sunlit = clamp((baked.a - 0.5) / min(PENUMBRA + fwidth(baked.a), 1.0) + 0.5, 0.0, 1.0);
    vec3 light = baked.rgb * LIGHT_RANGE + sunlight() * (color.a * sunlit);

    // Where sun and lamps together would clip the red, and so turn limestone lemon, all three are scaled.
    return light * (1.0 / max(1.02 * color.r * light.r, 1.0));
}
