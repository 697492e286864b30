// Flat blue under a net of foam, with white caps on the crests. Far off, larger flecks take over from the net.
#include "sky/backdrop.glsl"

uniform vec3 sea;

in vec3 sight;
in vec3 swell;

#ifdef INSHORE
flat in vec3 vantage; // as in sea.frag
in float opacity;
#else
in vec2 place; // in the net's own units
const float opacity = 1.0;
#endif

// Zero along the threads of a net.
float net(vec2 spot) {
    vec2 bent = spot + 0.13 * vec2(wave(0.83 * spot.y + 0.05 * seconds), wave(0.71 * spot.x - 0.04 * seconds));
    return wave(bent.x + 0.3 * bent.y) + wave(bent.y - 0.4 * bent.x) + 0.5 * wave(1.7 * bent.x + 1.3 * bent.y);
}

void main() {
#ifdef INSHORE
    vec2 place = vantage.xz + sight.xz * (vantage.y / max(-sight.y, 1e-5));
#endif
    float dip = -sight.y * inversesqrt(dot(sight, sight));
    float near = net(place), near_blur = PIXEL(near), is_near = clamp(1.4 - 2.0 * near_blur, 0.0, 1.0);
    float far = net(0.17 * place), far_blur = PIXEL(far);

    vec3 water = mix(horizon, sea, min(0.55 + 4.0 * dip, 1.0));
    float lit = inside(swell.y + 0.008 * near - 0.015, PIXEL(swell.y + 0.008 * near));
    water *= 0.95 + 0.13 * swell.x + 0.13 * lit * swell.z - 0.07 * is_near * band(near, near_blur, -0.75, -0.25);

    float width = 0.05 + 0.06 * swell.x;
    float thread = band(near, near_blur, 0.3 - max(width, 0.0), 0.3 + max(width, 0.0)) * is_near;
    float lace = swell.x - 0.72 + 0.13 * wave(0.9 * near) + 0.06 * wave(4.4 * place.x + 2.8 * place.y + 0.5 * near);
    float cap = inside(lace, PIXEL(lace));
    float fleck = band(far, far_blur, 2.15, 9.0) * clamp(1.5 - far_blur, 0.0, 1.0) * (1.0 - max(swell.z, is_near));
    pixel = vec4(mix(water, mix(cloud, vec3(0.8, 0.92, 1.0), 0.3), max(max(0.5 * thread, 0.85 * cap), 0.5 * fleck)), opacity);
}
