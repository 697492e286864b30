// Chevrons that point and drift the way a tractor beam carries, on a tube that shows most at its outline.
#include "patterns.glsl"

uniform vec4 accent;
uniform mat3 basis;

in vec3 spot;
in vec3 sightline;

out vec4 pixel;

const float LANES = 6.0;
const float SPACING = 1.5; // must divide FLOW_SPACING

void main() {
    float aside = abs(2.0 * fract(LANES * turns_of(spot.xy)) - 1.0);
    float row = (spot.z + 0.34 * aside) / SPACING;
    float lane = inside(0.72 - aside, PIXEL(aside));
    float chevron = stripes(row, PIXEL(row), 0.11) * lane;
    float crest = stripes(row - 0.055, PIXEL(row), 0.055) * lane; // white for a dark sky, the rest for limestone
    float wake = fract(row - 0.11);

    vec2 across = (sightline * basis).xy;
    float grazing = 1.0 - abs(dot(spot.xy, across)) / (length(across) + 1e-4);
    float nearness = smoothstep(0.2, 1.2, length(sightline));
    float veil = 0.12 + 0.55 * grazing * grazing + 0.16 * lane * wake * wake * wake;
    pixel = vec4(mix(accent.rgb, vec3(1.0), 0.8 * crest), max(veil, 0.85 * chevron) * nearness);
}
