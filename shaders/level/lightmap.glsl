// The lightmap of the level's faces. Its alpha is a signed distance to the edge of the sun's shadow.
#include "software/bilinear.glsl"

uniform isampler2DRect lightmap;

in vec2 uv;
in vec2 light_uv;
flat in vec4 color;
flat in vec3 sunlight; // all that this face can catch

out vec4 pixel;

const float LIGHT_RANGE = 1.5;

// The width of a shadow's edge from close by, in the lightmap's units of distance.
const float PENUMBRA = 0.035;

vec3 baked_light() {
    vec4 baked = sample_bilinear(lightmap, light_uv);
    float sunlit = clamp((baked.a - 0.5) / min(PENUMBRA + fwidth(baked.a), 1.0) + 0.5, 0.0, 1.0);
    vec3 light = baked.rgb * LIGHT_RANGE + sunlight * sunlit;
#ifdef BASALT
    return light;
#elif defined(FINISH) || defined(PICTURE)
    // Nearly the same as below, but it spares llvmpipe a division.
    return light - max(color.r * light.r - 0.98, 0.0) * vec3(1.03, 0.8, 0.65);
#else
    // Where sun and lamps together would clip the red, and so turn limestone lemon, all three are scaled.
    return light * (1.0 / max(1.02 * color.r * light.r, 1.0));
#endif
}
