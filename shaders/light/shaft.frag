// The light that dust scatters along a sightline through a prism. The dust thins as 1 - r * r to the beam's rim, so
// the shaft is soft, and Simpson's rule integrates it exactly.
#include "common/patterns.glsl"

uniform sampler2DShadow beam_shadows;
uniform vec4 tile;
uniform vec3 beam_color; // for each metre
uniform float seconds;

in vec3 sightline;
flat in vec3 start;
in vec3 way;
flat in vec4 eye_heights;
in vec4 climbs;

out vec4 pixel;

// Seen along its length, a shaft counts as no longer than this, so that it does not blind.
const float LONGEST = 2.5;

const int SHADOW_SAMPLES = 6;

float density(float along) {
    vec2 place = start.xy + along * way.xy;
    return max(1.0 - dot(place, place), 0.0);
}

float unshadowed(float from, float to) {
#ifdef SHADOWED
    float sum = 0.0, jitter = fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715))));
    for (int i = 0; i < SHADOW_SAMPLES; i++) {
        vec3 place = start + way * mix(from, to, (float(i) + jitter) / float(SHADOW_SAMPLES));
        sum += texture(beam_shadows, vec3(tile.xy + tile.zw * clamp(place.xy, -1.0, 1.0), max(place.z, 2e-4)));
    }
    return sum / float(SHADOW_SAMPLES);
#else
    return 1.0;
#endif
}

void main() {
    float speed = 1.0 / (dot(way.xy, way.xy) + 1e-6), nearest = -dot(start.xy, way.xy) * speed;
    float half_chord = sqrt(density(nearest) * speed);
    vec4 entries = -eye_heights / max(climbs, 1e-6);
    float from = max(max(max(entries.x, entries.y), max(entries.z, entries.w)),
                     max(max(nearest - half_chord, 0.0), -start.z / max(way.z, 1e-6)));
    float to = min(nearest + half_chord, 1.0), middle = 0.5 * (from + to);
    float dust = max(to - from, 0.0) * length(sightline) * (density(from) + 4.0 * density(middle) + density(to)) / 6.0;

    // Streaks run along the beam and drift across it.
    float across = (start.x * way.y - start.y * way.x) * sqrt(speed);
    float streaks = 1.0 + 0.1 * wave(1.7 * across + 0.05 * seconds) + 0.07 * wave(4.1 * across - 0.08 * seconds);
    pixel = vec4(beam_color * (streaks * unshadowed(from, to) * dust / (1.0 + dust / LONGEST)), 1.0);
}
