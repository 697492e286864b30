// One pass of a beam's light over a surface that is already drawn. gl/light/beams.h explains the passes.
#include "common/patterns.glsl"

#ifdef MODEL
in vec4 color;
in vec3 normal;
in vec3 old_light;

out vec4 pixel;

vec3 baked_light() {
    return old_light;
}
#else
#include "level/lightmap.glsl"

flat in vec3 normal;
#endif

uniform sampler2DShadow beam_shadows;
uniform vec4 tile;      // the middle of the casters' tile, and half its size
uniform vec4 falloff;   // 1 over a lamp's radius, its wrap, its dominance, and 1 for an oval
uniform vec3 beam_step; // the number of the doubling, or one of those below; the gain of earlier passes; and of all

in vec4 spot;
in float biased_z;
in vec3 to_source;
in float softness;
flat in vec3 beam_light;

const float STEP_REMAINDER = -1.0;
const float STEP_BAKED_SHADOW = -2.0;

// A shadow in baked light takes at most this share of it.
const float DEEPEST_SHADOW = 0.42;

float unshadowed(vec3 place) {
#ifdef SHADOWED
    vec3 texel = vec3(tile.xy + tile.zw * clamp(place.xy, -1.01, 1.01), place.z);
    float share = texture(beam_shadows, texel);
#ifdef MODEL
    share *= texture(beam_shadows, texel + vec3(0.5, 0.0, 0.0)) * step(0.0, min(spot.z, spot.w));
#endif
    return share;
#else
    return 1.0;
#endif
}

void main() {
    vec3 place = vec3(spot.xy, biased_z) * (1.0 / spot.w);
    float rim = 1.0 - falloff.w * dot(place.xy, place.xy);
    float shape = clamp(rim / (softness + fwidth(rim)), 0.0, 1.0);

    float squared = dot(to_source, to_source), inverse = inversesqrt(squared);
    float nearness = max(1.0 - squared * inverse * falloff.x, 0.0), cosine = dot(normal, to_source) * inverse;
    float caught = nearness * nearness * clamp((cosine - 0.02) * 5.0, 0.0, 1.0) * mix(cosine, 1.0, falloff.y);
    float visible = unshadowed(place);

    vec3 old = baked_light() + 1e-3;
    if (beam_step.x == STEP_BAKED_SHADOW) {
        float share = min(beam_light.g * caught / old.g, DEEPEST_SHADOW);
        pixel = vec4(vec3(0.5 - 0.5 * share * (1.0 - visible)), 1.0);
        return;
    }

    // Light that is too strong for the passes is dimmed as a whole, or it would change its hue.
    vec3 strain = beam_light / old - falloff.z;
    caught = min(caught, (beam_step.z - 1.0) / max(max(strain.r, strain.g), max(strain.b, 1e-3))) * shape * visible;
    vec3 lit = old * (1.0 - falloff.z * caught) + beam_light * caught;
    lit *= 1.0 / max(1.02 * color.r * lit.r / max(1.02 * color.r * old.r, 1.0), 1.0);
    vec3 gain = lit / (old * beam_step.y);
    pixel = vec4(beam_step.x == STEP_REMAINDER ? color.rgb * (lit - old * beam_step.y)
                                               : 0.5 * max(gain, min(beam_step.x, 1.0)), 1.0);
}
