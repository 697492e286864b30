// The level's sky faces. They are drawn twice, and clipped to above or below the horizon.
#include "common/camera.glsl"
#include "sky/sea.glsl"

uniform float focal;
uniform vec3 sun_direction;

layout(location = 0) in vec3 position;

out vec3 sight;
out float sunward;
flat out vec3 vantage;

void main() {
    sight = position - eye;
    project(sight, 1.0);
#ifdef SEA
    vantage = vec3(eye.x, height_over_sea(eye), eye.z) / sea_state.y;
    gl_ClipDistance[1] = 1.5 / focal * gl_Position.w - sight.y; // a pixel over, to smooth the horizon
#else
    sunward = dot(sight, sun_direction);
    gl_ClipDistance[1] = sight.y;
#endif
}
