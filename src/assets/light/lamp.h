/* Point lamps and gloom: the parts of the lighting model that the bake shares with light that changes in
 * play. */
#pragma once

#include "base/core/arena.h"
#include "level/level.h"

#define LAMP_STRENGTH 1.7f

/* A lamp drives out some of the blue shade, or the two would add up to a pool of white. */
#define LAMP_DOMINANCE 0.9f

/* The share of a lamp's light that reaches a surface at a grazing angle. */
#define LAMP_WRAP 0.4f

/* A lamp reaches only one side of a model, which takes this share of it. */
#define LAMP_MODEL_SHARE 0.55f

typedef struct PointLamp {
    vec3s at, color;
    float radius;   /* 0 for one that gives no light */
    bool is_bounce; /* it stands for the light off a beam's patch */
} PointLamp;

/* The lamp of a light, torch or exit. A torch that can go out has none, since its light is all flicker. */
PointLamp lamp_of(const EntityDef *def);

/* Whether a signal works the entity's lamp, which is then not baked. */
static inline bool lamp_is_switched(const EntityDef *def) {
    return def->type == ENTITY_LIGHT && def->when.count > 0;
}

/* What a lamp sheds on `point` if nothing is in the way. `normal` is zero for a point that faces every way.
 */
vec3s lamp_light(const PointLamp *lamp, vec3s point, vec3s normal);

/* Dark takes more of a warm lamp only because basalt is blue. A finish that is not takes it as white does. */
static inline Surface lamp_surface(Surface surface, vec3s albedo) {
    return albedo.z - albedo.x > 0.1f ? surface : SURFACE_WHITE;
}

/* What lamplight is multiplied by on a surface. */
vec3s lamp_gain(Surface surface);

/* The light on a surface, from the sum of lamp_light over its lamps and all its other light. */
vec3s lamps_mix(vec3s ambient, vec3s lamplight, Surface surface);

/* Rolls bright light off towards the most that a surface can show. */
vec3s light_tone_map(Surface surface, vec3s light);

/* The `gloom` entities of a level. */
typedef struct Glooms {
    const Level *level;
    int count;
    EntityId *ids;
} Glooms;

Glooms glooms_find(Arena *arena, const Level *level);

/* The share of the ambient light that is missing at `point`. Gloom spills a little way out of its box, but
 * not through walls. */
float gloom_at(const Glooms *glooms, vec3s point);
