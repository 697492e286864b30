// A basin's surface. From above it mirrors the skyline by Fresnel's law, and glitters. From below it shows the world
// through Snell's window, and is a mirror of the water beyond that.
#include "water/water.glsl"

uniform float glow; // how much the water is stirred
uniform float fill; // 1 unless it is nearly dry

in vec3 place;
in vec3 sightline;

#if defined(FROM_BELOW)
layout(location = 0, index = 0) out vec4 pixel;
layout(location = 0, index = 1) out vec4 transmitted;

void main() {
    vec2 slope = ripple(place.xz);
    float dip = abs(sightline.y) * inversesqrt(dot(sightline, sightline)) + (0.07 + 0.05 * glow) * (slope.x + slope.y);
    float blur = PIXEL(dip), window = inside(dip - 0.5, blur + 0.03);
    float threads = net(0.8 * place.xz + 0.3 * slope), lace = inside(0.6 - threads, PIXEL(threads) + 0.1);
    float rim = band(dip, blur + 0.02, 0.46, 0.52) + 0.6 * band(dip, blur + 0.01, 0.25, 0.27);
    float mirror = 0.72 * (1.0 - window);
    vec3 own = light * (mirror * mix(vec3(0.2, 0.72, 0.74), vec3(0.55, 1.0, 0.95), clamp(0.3 + 0.3 * slope.x + dip, 0.0, 1.0)) +
                        0.3 * rim + 0.16 * lace * clamp(6.0 * dip, 0.0, 1.0));

    vec3 through = transmittance(wet_length(sightline) + 0.5);
    transmitted = vec4(through * (1.0 - mirror), 1.0);
    pixel = vec4(own * through + haze(through), 0.0);
}
#elif !defined(FINE)
// The fast preset mirrors one colour, and has no sparkle.
uniform vec4 tint;

out vec4 pixel;

void main() {
    float glancing = 1.0 + sightline.y * inversesqrt(dot(sightline, sightline));
    vec2 slope = ripple(place.xz) * clamp(40.0 * gl_FragCoord.w - 0.8, 0.0, 1.0);
    float crest = slope.x * (slope.y + 0.35), fresnel = 0.06 + 0.6 * glancing * glancing * glancing;
    float white = max(0.22 * clamp(25.0 * (crest - 0.8 + 0.15 * glow), 0.0, 1.0),
                      (0.05 + 0.13 * glancing * glancing) * clamp(14.0 * (slope.x - 0.3), 0.0, 1.0));
    pixel = vec4(mix(tint.rgb, min(1.3 * light, 1.0), white / (white + fresnel)), (fresnel + white * (1.0 - fresnel)) * fill);
}
#else
uniform vec4 skyline_tops; // west, east, north and south
uniform mat4x3 skyline_colors;
uniform vec3 zenith;
uniform vec3 horizon;
uniform vec3 sun_direction;
uniform float sun;

out vec4 pixel;

vec3 mirrored(vec3 way) {
    vec2 ahead = step(0.0, way.xz);
    vec2 reach = (mix(box_min.xz, box_max.xz, ahead) - place.xz) / (way.xz + 1e-9);
    bool meets_x = reach.x < reach.y;
    float top = meets_x ? mix(skyline_tops.x, skyline_tops.y, ahead.x) : mix(skyline_tops.z, skyline_tops.w, ahead.y);
    vec3 wall = meets_x ? mix(skyline_colors[0], skyline_colors[1], ahead.x) : mix(skyline_colors[2], skyline_colors[3], ahead.y);
    float above = box_max.y + way.y * min(reach.x, reach.y) - top, low = 1.0 - way.y;
    return mix(wall, mix(zenith, horizon, 0.45 + 0.55 * low * low) + 0.1, inside(above, min(PIXEL(above), 4.0) + 0.05));
}

void main() {
    vec3 sight = normalize(sightline);
    float nearness = clamp(1.2 - 3.0 * PIXEL(place.x + place.z), 0.0, 1.0);
    vec2 slope = ripple(place.xz);
    slope += (0.25 + 0.3 * glow) * ripple(2.7 * place.zx + 0.2 * slope);
    slope *= nearness;
    vec3 way = reflect(sight, normalize(vec3((0.035 + 0.03 * glow) * slope, 1.0).xzy));
    way.y = abs(way.y);
    float glancing = 1.0 - way.y, fresnel = 0.06 + 0.66 * glancing * glancing * glancing;

    // Light catches the crests in thin strokes, and the sun sparkles where they lean towards it.
    float crest = slope.x * slope.y + 0.35 * slope.x, blur = PIXEL(crest);
    float strokes = inside(crest - 0.82 + 0.15 * glow, blur) * 0.22 + 0.12 * band(crest, blur, 0.5, 0.56);
    float lean = dot(slope, normalize(sight.xz + 1e-6)); // a slope that leans away shows more of the sky
    strokes = max(strokes, (0.05 + 0.13 * glancing * glancing) * inside(lean - 0.3, PIXEL(lean) + 0.04));
    float towards_sun = dot(way, sun_direction);
    float sparkle = sun * inside(towards_sun + 0.02 * crest - 1.002, PIXEL(towards_sun) + 0.002);

    float white = max(strokes, 0.9 * sparkle), alpha = fresnel + white * (1.0 - fresnel);
    vec3 color = mix(mirrored(way) * vec3(0.8, 1.05, 1.1), min(1.3 * light + sparkle, 1.0), white / alpha);
    pixel = vec4(color, alpha * fill);
}
#endif
