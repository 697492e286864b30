// What water does to the surfaces in it, and to the view through an opening in it: absorption, haze and caustics
// below the level, and above it a bright edge, damp stone and dancing light. The second output multiplies what is
// already drawn (dual-source blending), so that each colour fades at its own rate.
#include "water/water.glsl"

in vec3 place;
in vec3 sightline;
flat in vec3 facing;

layout(location = 0, index = 0) out vec4 pixel;
layout(location = 0, index = 1) out vec4 transmitted;

const vec3 DAMP = vec3(0.72, 0.79, 0.83);
const float DANCE_HEIGHT = 0.9; // as in gl/draw/water.c

// The light has come through water too. Even the shallows get some, so that the waterline is plain.
float sunk_length(float below) {
    return 1.3 + 0.3 * below;
}

// On a floor the net lies flat. On a wall it is sheared, as the light slants down it.
vec2 caustic_spot(float below) {
    return abs(facing.y) > 0.6 ? place.xz : vec2(dot(place.xz, vec2(facing.z, -facing.x)) + 0.3 * below, 0.85 * below + 3.0);
}

#if defined(OPENING)
void main() {
    vec3 through = transmittance(wet_length(sightline));
    transmitted = vec4(through, 1.0);
    pixel = vec4(haze(through), 0.0);
}
#elif defined(DEEP)
// The fast preset's form for stone that is well under water, which is most of it. It reads no lightmap: the caustics
// mostly multiply, so they are brighter in the sun all the same.
uniform float fill;

void main() {
    float below = box_max.y - place.y;
    vec2 spot = caustic_spot(below);
    float first = net(0.95 * spot + 0.17 * waves(spot.yx * vec2(0.53, 0.61) + 0.2 * spot + seconds * vec2(0.33, -0.27)));
    float threads = fill * clamp((0.56 - first) * 9.0 + 0.5, 0.0, 1.0) * (0.6 + 0.4 * facing.y) * clamp(30.0 * gl_FragCoord.w - 0.6, 0.0, 1.0);

    vec3 through = transmittance(wet_length(sightline) + sunk_length(below));
    transmitted = vec4(through + 0.22 * threads * through.b, 1.0);
    pixel = vec4(haze(through) + light * (0.07 * threads * through.b), 0.0);
}
#else
uniform vec3 sun_direction;
uniform vec3 sun_color;
uniform float wet; // the height to which stone is damp
uniform float fill; // 0 in a dry basin, and 1 once the water is deep enough to focus light
uniform float glow; // how much the water is stirred

#ifdef MODEL
uniform float sun;

const float albedo = 0.7;

float sunlit() {
    return sun * step(0.0, dot(facing, sun_direction));
}
#else
#include "software/bilinear.glsl"

uniform isampler2DRect lightmap;

in vec2 light_uv;
flat in float albedo;

float sunlit() {
    return smoothstep(0.42, 0.58, sample_bilinear(lightmap, light_uv).a) * step(0.02, dot(facing, sun_direction));
}
#endif

float caustics(float below) {
    vec2 spot = caustic_spot(below);
    vec2 bend = ripple(spot);
    float first = net(0.95 * spot + 0.2 * bend + 0.03 * seconds);
    float blur = PIXEL(first), threads = inside(0.59 - first, blur + 0.05) * (0.7 + 0.25 * bend.x) + 0.22 * max(1.0 - 0.6 * first, 0.0);
#ifdef FINE
    threads += 0.22 * inside(0.62 - net(1.6 * spot.yx - 0.27 * bend - 0.04 * seconds), 1.6 * blur + 0.15);
#endif
    return mix(0.3, threads, clamp(1.6 - blur, 0.0, 1.0));
}

void main() {
    float along = place.x + place.z;
    float lapping = (0.008 + 0.014 * glow) * (wave(0.7 * along + 0.5 * seconds) + wave(1.13 * along - 0.8 * seconds));
    float below = box_max.y - place.y, blur = PIXEL(below), sun_share = sunlit();
    float under = inside(below + lapping * fill, blur) * step(0.001, fill);
#ifdef MODEL
    vec2 margin = min(place.xz - box_min.xz, box_max.xz - place.xz);
    if (min(margin.x, margin.y) < 0.0)
        discard;
#endif

    vec3 through = transmittance(wet_length(sightline) * step(0.001, fill) + under * sunk_length(below));

    // Damp stone has a ragged top, where it has dried in streaks.
    float ragged = 0.012 * wave(1.9 * along) + 0.006 * wave(4.3 * along + 0.2) + 0.022 * wave(0.55 * along);
    float damp = inside(max(wet, box_max.y + 0.11 * fill - 0.05) + ragged * (1.0 - abs(facing.y)) - place.y, blur + 0.01);
    float edge = band(below + lapping, blur, -0.028, 0.004) * fill * step(abs(facing.y), 0.9);

#ifdef FINE
    float dancing = max(1.0 + below * (1.0 / DANCE_HEIGHT), 0.0) * step(facing.y, 0.6);
#else
    const float dancing = 0.0;
#endif
    vec3 shining = light * (0.08 + 0.07 * max(facing.y, 0.0)) + (0.13 * light + 0.45 * sun_color) * sun_share;
    vec3 focused = caustics(below) * albedo * fill * mix(0.11 * dancing * light, shining * (0.35 + 0.65 * through), under);

    transmitted = vec4(through * mix(mix(vec3(1.0), DAMP, damp), vec3(1.0), under) * (1.0 - 0.8 * edge), 1.0);
    pixel = vec4(haze(through) * (0.95 + 0.05 * sun_share) + focused + 0.8 * edge * min(1.25 * light, 1.0), 0.0);
}
#endif
