// A tractor beam's tube, which carries along its own z.
#include "camera.glsl"

uniform vec3 origin;
uniform mat3 basis;
uniform vec3 scale;
uniform float phase;

layout(location = 0) in vec3 position;

out vec3 spot; // on the unit circle, and metres downstream
out vec3 own_sight; // from the eye, along the tube's own axes

void main() {
    project(origin - eye + basis * (position * scale), 1.0);
    own_sight = sightline * basis;
    spot = vec3(position.xy, phase + (position.z + 1.0) * scale.z);
}
