// A finish that is an author's own picture.
#include "level/lightmap.glsl"

uniform sampler2D picture;

in vec2 picture_uv;

#ifdef FINE
vec3 albedo() {
    return texture(picture, picture_uv).rgb;
}
#else
flat in float texel; // of the largest mipmap, as a share of the picture

// llvmpipe's mipmapping costs more than all of stone. So the mipmaps lie side by side in one texture, from the largest,
// and the exponent of a float chooses between them.
vec3 albedo() {
    vec2 size = fwidth(picture_uv);
    float span = clamp(1.4 * max(size.x, size.y), texel, 1.0);
    float side = texel * intBitsToFloat(0x7f000000 - (floatBitsToInt(span) & 0x7f800000));
    vec2 within = side * fract(picture_uv);
    return texture(picture, vec2(1.0 - side + 0.5 * within.x, within.y)).rgb;
}
#endif

void main() {
    pixel = vec4(albedo() * baked_light(), 1.0);
}
