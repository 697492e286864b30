// A sheet in the level that shows the sea, wherever it lies. It feeds the sea's own fragment shaders, so that the two
// agree at every pixel of the line where they meet.
#include "common/camera.glsl"
#include "sky/sea.glsl"

uniform vec3 origin;
uniform mat3 basis;
uniform vec3 scale;
uniform float fill; // 1 if it fades out towards its bottom edge

out vec3 sight;
flat out vec3 vantage;
out vec3 swell;
out float opacity;

void main() {
    vec2 corner = 2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1) - 1.0;
    sight = origin - eye + basis * vec3(corner * scale.xy, 0.0);
    project(sight, 1.0);
    vantage = vec3(eye.x, height_over_sea(eye), eye.z) / sea_state.y;
    swell = vec3(0.0);
    opacity = 1.0 + fill * (0.5 * corner.y - 0.5);
}
