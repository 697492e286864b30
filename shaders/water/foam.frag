// Foam, in crisp shapes: a lapping edge, spreading rings, a boiling patch of lace, and the arms of a whirl.
#include "water/water.glsl"

uniform float glow; // how much the water is stirred

in vec2 spot;
in vec2 from_start;
flat in vec4 shape;
flat in float span;

out vec4 pixel;

#ifdef SHORE
// A collar, and a thin line that keeps leaving it.
float foam(float out_share, float blur) {
    vec2 sway = waves(vec2(dot(spot, vec2(0.9, 0.7)), dot(spot, vec2(-1.3, 1.7))) + seconds * vec2(0.3, -0.42));
    float collar = inside(0.17 + 0.1 * glow + 0.055 * sway.x + 0.035 * sway.y - out_share, blur);
    float age = fract(0.28 * seconds + 0.04 * (spot.x + spot.y));
    float width = (0.045 + 0.035 * sway.y) * min(6.0 * age, 1.3 - 1.3 * age), middle = 0.2 + 0.7 * age + 0.05 * sway.x;
    return shape.z * max(0.85 * collar, 0.6 * band(out_share, blur, middle - width, middle + width));
}
#else
const float FOAM_RIPPLE = 1.0;
const float FOAM_CHURN = 2.0;

float foam(float out_share, float blur) {
    float strength = shape.z, turn = turns_of(from_start), left = max(1.0 - out_share, 0.0);
    float wobble = 0.5 * wave(5.0 * turn + 0.6 * seconds) + 0.5 * wave(3.0 * turn - 0.9 * seconds);

    float front = 0.95 - 0.9 * strength * strength + 0.02 * wobble, thin = 0.04 * strength;
    float rings = 0.7 * band(out_share, blur, front - thin, front + thin) +
                  0.45 * band(out_share, blur, 0.62 * front - 0.7 * thin, 0.62 * front + 0.7 * thin);

    // The lace streams outwards, and its holes grow until only threads are left.
    float lace = net(vec2(12.0 * turn, 4.2 * shape.y * sqrt(out_share + 0.02) - 2.0 * seconds) + 0.2 * waves(1.1 * spot.yx + 0.3 * seconds));
    float churn = inside(strength * (9.0 * left * left * left + 1.1 * left * (1.0 + 0.4 * wobble)) - lace, 16.0 * blur + 0.03);

    float arms = abs(fract(3.0 * turn + 2.2 * sqrt(out_share + 0.01) + 0.9 * seconds) - 0.5);
    float whirl = inside(strength * 0.55 * left * min(out_share + 0.08, 0.35) - arms, 5.0 * blur + 0.01);
    return shape.w == FOAM_RIPPLE ? rings : shape.w == FOAM_CHURN ? 0.92 * churn * step(0.02, left) : 0.75 * whirl * step(0.02, left);
}
#endif

void main() {
    vec2 away = vec2(from_start.x - clamp(from_start.x, 0.0, span), from_start.y), margin = min(spot - box_min.xz, box_max.xz - spot);
    float out_share = max(length(away) - shape.x, 0.0) / shape.y;
    pixel = vec4(min(light * vec3(1.22, 1.28, 1.2), 1.0), foam(out_share, PIXEL(out_share)) * step(-0.01, min(margin.x, margin.y)));
}
