/* The sun and sky of each time of day, and the grid of light probes that lights moving objects. */
#pragma once

#include "assets/color.h"
#include "level/level.h"

/* Stored light runs from 0 to this, so that a lamp can make a surface brighter than its own colour. */
#define LIGHT_RANGE 1.5f

/* More light would bleach a model. */
#define MAX_MODEL_LIGHT 1.1f

/* In radians, as in shaders/sky/distant.vert. */
#define SUN_RADIUS 0.045f

/* Water is drawn this far above its box, which may end level with a floor. */
#define WATER_LIFT 0.005f

typedef struct Daylight {
    vec3s sun_direction; /* a unit vector towards the sun, or the moon */
    vec3s sun;           /* what it adds to a surface that faces it */
    vec3s shade;         /* what reaches a place that sees no sky */
    vec3s skylight;      /* what the whole sky adds to `shade`: a shift to blue */
    vec3s zenith, horizon, glow, sea, cloud, cloud_shade; /* the backdrop; `glow` surrounds the sun */
    float stars;                                          /* from 0 to 1 */
} Daylight;

Daylight daylight_of(Sky sky);

/* The cosine at which a surface starts to catch the sun, and how quickly it then comes to catch most. */
#define SUN_RAMP_THRESHOLD 0.02f
#define SUN_RAMP_STEEPNESS 5.0f
#define SUN_RAMP_FLAT_SHARE 0.55f

/* The share of the sun that a surface catches, by the cosine between them. This is a cel-shading ramp: the
 * share rises quickly, so that a lit wall is plainly lit. */
static inline float sun_ramp(float cosine) {
    return float_clamp((cosine - SUN_RAMP_THRESHOLD) * SUN_RAMP_STEEPNESS, 0, 1) *
           float_lerp(cosine, 1, SUN_RAMP_FLAT_SHARE);
}

static inline float daylight_sun_factor(const Daylight *light, vec3s normal) {
    return sun_ramp(vec_dot(normal, light->sun_direction));
}

/* What the sun adds to a surface that faces it. Daylight.sun is only the step up from open shade, so in gloom
 * the sun also makes up for the shade that is missing. */
vec3s daylight_sun_in_gloom(const Daylight *daylight, Surface surface, float gloom);

/* The backdrop in the unit `direction`, without clouds or land. */
vec3s daylight_sky_color(const Daylight *daylight, vec3s direction);

/* The colour of deadly water. */
vec3s daylight_water_color(const Daylight *daylight);

/* Whether the sun shines on `point` through a sky face. */
bool daylight_sun_reaches(const Daylight *daylight, const Level *level, vec3s point);

/* Light probes, as in Quake III's light grid: all light but the sun's, at evenly spaced points. */
typedef struct LightGrid {
    vec3s origin; /* of the first probe */
    float spacing;
    int32_t size[3];
    const Rgba *probes; /* x runs fastest, then y; over LIGHT_RANGE; all zero inside rock */
} LightGrid;

/* Interpolates trilinearly between the probes round `point` that are in the air. Without any, gives
 * `fallback`. */
vec3s light_grid_sample(const LightGrid *grid, vec3s point, vec3s fallback);
