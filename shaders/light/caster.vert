// A model as a beam's source sees it through the opening.
#include "common/camera.glsl"
#include "light/beam_space.glsl"

uniform vec3 origin;
uniform mat3 basis;
uniform vec3 scale;
uniform float fill;  // the share of the tile that the opening takes
uniform int variant; // 0 before the last link, where a caster is nearer than all that the beam lights

layout(location = 0) in vec3 position;

void main() {
    vec3 from_eye = origin - eye + basis * (position * scale);
    project(from_eye, 1.0);
    vec4 spot = in_beam(from_eye);
    gl_Position = vec4(spot.xy * fill, variant == 0 ? -0.99999 * spot.w : 2.0 * spot.z - spot.w, spot.w);
}
