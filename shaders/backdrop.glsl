// What the shaders of the backdrop share. All of it is infinitely far away, and is painted on sky faces.
#include "patterns.glsl"

uniform float focal;
uniform float seconds;
uniform vec3 sun_direction;
uniform vec3 sun_color;
uniform vec3 zenith;
uniform vec3 horizon;
uniform vec3 cloud;
uniform vec3 cloud_shade;
uniform float stars;

out vec4 pixel;

// Lays `paint` over `under`. Both have their alpha multiplied in.
vec4 over(vec4 under, vec3 paint, float coverage) {
    return mix(under, vec4(paint, 1.0), coverage);
}
