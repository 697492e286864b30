/* The lighting model: the sun with ray-traced shadows, sky light and one bounce of sunlight by a final
 * gather, analytic ambient occlusion, point lamps, gloom, and beams through doorways. Each term depends on
 * the point alone and never on the face that asks, so faces agree where they meet. */
#pragma once

#include <stdatomic.h>

#include "assets/light/light_beams.h"
#include "bake/light/lamp_bvh.h"

#define MAX_GATHER_RAYS 96

typedef struct BakeLighting {
    const Level *level;
    Daylight daylight;
    float max_ray_length; /* the diagonal of the level */
    float prop_reach;     /* no prop is larger; 0 without any */
    const vec3s *albedos; /* by face */
    int lamps_per_point;  /* at most MAX_NEARBY_LAMPS */
    LampBvh lamps;
    Glooms glooms;
    LightBeams beams; /* through fixed doorways */
} BakeLighting;

/* Cosine-weighted directions over the hemisphere about +z, on a golden-angle spiral. */
typedef struct GatherRays {
    int count;
    vec3s directions[MAX_GATHER_RAYS];
} GatherRays;

/* `point_count` is how many points will be lit. The more there are, the fewer lamps each of them gets. */
BakeLighting lighting_start(Arena *arena, const Level *level, int point_count);

/* Gives `wanted` rays, up to the maximum, or none if so few would only be noise. */
GatherRays lighting_gather_rays(int wanted);

/* Like daylight_sun_reaches, but false inside a prop. */
bool lighting_sun_reaches(const BakeLighting *lighting, vec3s point);

/* The final gather: constant shade, the sky's light and the sun's first bounce, on a surface that faces along
 * `normal`. */
vec3s lighting_ambient(const BakeLighting *lighting, const GatherRays *rays, vec3s point, vec3s normal);

/* Ambient occlusion, from 0 to 1: how much of the hemisphere over a surface is filled by nearby faces. */
float lighting_occlusion(const BakeLighting *lighting, vec3s point, vec3s normal);

/* Adds the lamps' light to `ambient`. A NULL `face` stands for a probe, which faces every way. */
vec3s lighting_add_lamps(const BakeLighting *lighting, vec3s ambient, vec3s point, const Face *face);

/* Whether a beam's light gets to `point`, past any props. */
bool lighting_beam_reaches(const BakeLighting *lighting, const LightBeam *beam, vec3s point);

/* The model sampled for LevelRenderData: its `grid` in probes.c, and its `lightmap` in lightmap.c. Once
 * `is_cancelled` is set, the remaining faces of a lightmap are left black. */
LightGrid probes_bake(Arena *arena, const BakeLighting *lighting);
uint8_t *lightmap_bake(Arena *arena, const BakeLighting *lighting, const LightmapAtlas *atlas,
                       const atomic_bool *is_cancelled);

/* A stand-in for the lightmap that casts no ray: each face is in even shade. */
uint8_t *lightmap_fill_flat(Arena *arena, const BakeLighting *lighting, const LightmapAtlas *atlas);
