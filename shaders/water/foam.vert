// A patch of foam, as a rectangle on the surface. Each instance is a FoamPatch.
#include "common/camera.glsl"

uniform vec3 box_max;

layout(location = 0) in vec4 ends;
layout(location = 1) in vec4 details;

out vec2 spot;        // (x, z) in the level
out vec2 from_start;  // along the line and out from it
flat out vec4 shape;  // radius, reach, strength and kind
flat out float span;

void main() {
    span = distance(ends.xy, ends.zw);
    vec2 along = span > 0.0 ? (ends.zw - ends.xy) / span : vec2(1.0, 0.0), outwards = vec2(along.y, -along.x);
    float reach = details.x + details.y;
    from_start = mix(vec2(-reach, span > 0.0 ? -0.01 : -reach), vec2(span + reach, reach), vec2(gl_VertexID & 1, gl_VertexID >> 1));
    spot = ends.xy + along * from_start.x + outwards * from_start.y;
    shape = details;
    project(vec3(spot.x, box_max.y, spot.y) - eye, 1.0);
}
