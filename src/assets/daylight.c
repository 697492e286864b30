#include "assets/daylight.h"

/* Longer than any level. */
#define SUN_RAY_LENGTH 4000.0f

/* An eye that is used to gloom sees the sun as warmer than it does out of doors. */
#define GLOOM_SUN_TINT vec(0.98f, 0.95f, 0.75f)
#define GLOOM_BASALT_WARMTH vec(1.1f, 0.75f, 0.15f)

Daylight daylight_of(Sky sky) {
    static const Daylight times[] = {
        [SKY_DAY] = {.sun_direction = {{-0.48f, 0.76f, 0.43f}},
                     .sun = {{0.29f, 0.23f, 0.01f}},
                     .shade = {{0.81f, 0.80f, 0.88f}},
                     .skylight = {{-0.06f, -0.02f, 0.12f}},
                     .zenith = {{0.20f, 0.50f, 0.88f}},
                     .horizon = {{0.76f, 0.91f, 0.97f}},
                     .glow = {{1.00f, 0.97f, 0.84f}},
                     .sea = {{0.07f, 0.47f, 0.66f}},
                     .cloud = {{1.00f, 0.99f, 0.96f}},
                     .cloud_shade = {{0.76f, 0.84f, 0.96f}}},
        [SKY_DUSK] = {.sun_direction = {{-0.72f, 0.52f, 0.46f}},
                      .sun = {{0.58f, 0.35f, -0.02f}},
                      .shade = {{0.68f, 0.61f, 0.78f}},
                      .skylight = {{0.00f, 0.00f, 0.11f}},
                      .zenith = {{0.28f, 0.30f, 0.64f}},
                      .horizon = {{1.00f, 0.66f, 0.50f}},
                      .glow = {{1.00f, 0.70f, 0.50f}},
                      .sea = {{0.27f, 0.38f, 0.64f}},
                      .cloud = {{1.00f, 0.76f, 0.60f}},
                      .cloud_shade = {{0.64f, 0.46f, 0.64f}},
                      .stars = 0.15f},
        [SKY_NIGHT] = {.sun_direction = {{0.52f, 0.72f, 0.46f}},
                       .sun = {{0.25f, 0.32f, 0.31f}},
                       .shade = {{0.42f, 0.47f, 0.68f}},
                       .skylight = {{-0.03f, 0.03f, 0.09f}},
                       .zenith = {{0.04f, 0.06f, 0.19f}},
                       .horizon = {{0.20f, 0.33f, 0.55f}},
                       .glow = {{0.40f, 0.50f, 0.72f}},
                       .sea = {{0.05f, 0.14f, 0.31f}},
                       .cloud = {{0.29f, 0.36f, 0.56f}},
                       .cloud_shade = {{0.14f, 0.19f, 0.37f}},
                       .stars = 1},
    };
    Daylight daylight = times[sky];
    daylight.sun_direction = vec_normalize(daylight.sun_direction);
    return daylight;
}

vec3s daylight_sky_color(const Daylight *daylight, vec3s direction) {
    if (direction.y < 0)
        return vec_lerp(daylight->horizon, daylight->sea, float_min(0.55f - 4 * direction.y, 1));
    float low = float_flush(1 - direction.y);
    float near_sun = float_flush(float_max(vec_dot(direction, daylight->sun_direction) * 4 - 3, 0));
    near_sun = float_flush(near_sun * near_sun * near_sun);
    vec3s color =
        vec_lerp(daylight->zenith, daylight->horizon, float_lerp(low * low * low, 1, 0.7f * near_sun));
    return vec_lerp(color, daylight->glow, 0.8f * near_sun * near_sun * near_sun);
}

vec3s daylight_sun_in_gloom(const Daylight *daylight, Surface surface, float gloom) {
    /* Warm light on blue stone would only make it grey, so basalt catches more of the warmth. */
    float warmth = surface == SURFACE_DARK ? float_max(daylight->sun.x - daylight->sun.z, 0) : 0;
    vec3s sun = vec_along(daylight->sun, vec(0.3f, 0, -0.2f), warmth * warmth);
    vec3s shade =
        vec_mul(daylight->shade, vec_along(GLOOM_SUN_TINT, GLOOM_BASALT_WARMTH, float_min(4 * warmth, 1)));
    return vec_along(sun, shade, gloom);
}

vec3s daylight_water_color(const Daylight *daylight) {
    return vec_lerp(daylight->sea, vec_mul(vec(0.0f, 0.76f, 0.9f), daylight->shade), 0.7f);
}

bool daylight_sun_reaches(const Daylight *daylight, const Level *level, vec3s point) {
    float length = float_min(level_diameter(level), SUN_RAY_LENGTH);
    FaceHit hit =
        level_raycast(level, point, vec_scale(daylight->sun_direction, length), SURFACES_STOP_SIGHT);
    return hit.face && hit.face->surface == SURFACE_SKY;
}

vec3s light_grid_sample(const LightGrid *grid, vec3s point, vec3s fallback) {
    if (!grid->probes)
        return fallback;
    int cell[3];
    float within[3];
    for (int axis = 0; axis < 3; axis++) {
        float last = (float)(grid->size[axis] - 1);
        float place = float_clamp((point.raw[axis] - grid->origin.raw[axis]) / grid->spacing, 0, last);
        cell[axis] = (int)place;
        within[axis] = float_clamp(place - (float)cell[axis], 0.01f, 0.99f);
    }
    vec3s sum = VEC_ZERO;
    float total = 0;
    for (int corner = 0; corner < 8; corner++) {
        int index = 0;
        float weight = 1;
        for (int axis = 2; axis >= 0; axis--) {
            int step = corner >> axis & 1;
            index = index * grid->size[axis] + int_min(cell[axis] + step, grid->size[axis] - 1);
            weight *= step ? within[axis] : 1 - within[axis];
        }
        if (grid->probes[index]) {
            sum = vec_along(sum, rgba_color(grid->probes[index]), weight);
            total += weight;
        }
    }
    return total > 0 ? vec_scale(sum, LIGHT_RANGE / total) : fallback;
}
