// A rectangle, or with PORTAL the ring under a portal's rim. Its corners come from gl_VertexID.
#include "common/camera.glsl"

uniform vec3 origin;
uniform mat3 basis;
uniform vec3 scale;
uniform float lift;

out vec3 place;
out vec2 uv; // -1 to 1 across the rectangle, or across a portal's oval

#ifdef PORTAL
uniform float fill;
uniform int sides;

// How far the rim reaches inside and outside the oval, in metres on a full portal.
const vec2 RIM_INSIDE = 1.0 - 0.06 / vec2(0.8, 1.4);
const vec2 RIM_OUTSIDE = 1.0 + 0.2 / vec2(0.8, 1.4);

// A ring, so that the view through an open portal is not blended over for nothing.
vec2 corner() {
    float angle = radians(360.0) * float((gl_VertexID >> 1) % sides) / float(sides);
    vec2 inside = fill > 0.0 ? vec2(0.0) : RIM_INSIDE;
    return vec2(cos(angle), sin(angle)) * ((gl_VertexID & 1) == 0 ? inside : RIM_OUTSIDE / cos(radians(180.0) / float(sides)));
}
#else
vec2 corner() {
    return 2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1) - 1.0;
}
#endif

void main() {
    uv = corner();
    vec3 offset = basis * vec3(uv * scale.xy, 0.0);
    project(origin - eye + offset, lift);
    place = origin + offset;
}
