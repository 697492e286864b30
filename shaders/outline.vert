#include "screen.glsl"

uniform float lift; // the near distance of the view that the opening is in, or 0 to put it at infinity

layout(location = 0) in vec3 point; // a pixel, and its nearness

#ifdef ECHO
uniform mat3 basis; // to the last frame

out vec3 last_place;
#endif

void main() {
#ifdef ECHO
    last_place = basis * vec3(point.xy, 1.0);
#endif
    place_on_screen(point.xy, 1.0 - lift * point.z);
}
