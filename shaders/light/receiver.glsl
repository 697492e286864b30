// What beam.frag needs of any surface, for vertex shaders.
#include "common/camera.glsl"
#include "light/beam_space.glsl"

uniform vec4 source; // a lamp's place from the eye and 1, or the direction of the sun and 0

out vec4 spot;       // in beam space
out float biased_z;  // the same, a little nearer to the source, so that a surface does not shadow itself
out vec3 to_source;
out float softness;  // of the beam's rim

const float BIAS = 0.05;

// `offset` moves the point that is looked up in the shadow maps.
void receive(vec3 from_eye, vec3 offset) {
    project(from_eye, 1.0);
    to_source = source.xyz - source.w * from_eye;
    spot = in_beam(from_eye + offset);
    vec4 nearer = in_beam(from_eye + offset + BIAS * normalize(to_source));
    biased_z = max(nearer.z / max(nearer.w, 1e-3), 2e-4) * spot.w;
    softness = 0.03 + 0.012 * spot.z * beam_size.z;
}
