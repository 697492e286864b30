#include "assets/light/lamp.h"

#include "assets/daylight.h"

/* On blue stone a warm lamp would only make a pool of grey. */
#define DARK_LAMP_GAIN vec(1.8f, 1.3f, 0.6f)

#define EXIT_GLOW vec(1.1f, 0.66f, 0.26f)
#define EXIT_GLOW_RADIUS 4.5f

#define TORCH_STRENGTH 0.55f

/* A white surface saturates a little above 1, while a dark one has much further to go. */
#define MAX_WHITE_LIGHT 1.2f
#define KNEE 0.9f

#define GLOOM_SPILL 2.0f

/* Gloom is seen from this far inside its box, whose sides often lie in walls. */
#define GLOOM_INSET 0.05f

/* Roughly where a torch's flame is: on a stand, under a chain, or in a sconce. */
static vec3s flame_position(const EntityDef *torch) {
    float reach = fabsf(torch->facing.y) > 0.7f ? 1.25f : 0.4f;
    return vec_along(vec_along(torch->at, torch->facing, reach), VEC_UP, torch->facing.y > 0.7f ? 0 : 0.4f);
}

/* An exit glows, so that it can be picked out from across a chamber. */
PointLamp lamp_of(const EntityDef *def) {
    if (def->type == ENTITY_EXIT)
        return (PointLamp){aabb_centre(def->box), EXIT_GLOW, EXIT_GLOW_RADIUS};
    if (def->type == ENTITY_TORCH && def->when.count == 0)
        return (PointLamp){flame_position(def), vec_scale(def->color, TORCH_STRENGTH), def->radius};
    return (PointLamp){def->at, def->color, def->type == ENTITY_LIGHT ? def->radius : 0};
}

vec3s lamp_light(const PointLamp *lamp, vec3s point, vec3s normal) {
    vec3s way = vec_flush(vec_sub(lamp->at, point));
    float height = vec_dot(way, normal), squared = vec_length_squared(way);
    if (height < 0 || squared >= lamp->radius * lamp->radius)
        return VEC_ZERO;
    float distance = float_max(sqrtf(squared), FLOAT_TINY), nearness = 1 - distance / lamp->radius;
    float cosine = vec_length_squared(normal) > 0 ? height / distance : 0.5f;
    return vec_flush(vec_scale(lamp->color, nearness * nearness * float_lerp(cosine, 1, LAMP_WRAP)));
}

vec3s lamp_gain(Surface surface) {
    return vec_scale(surface == SURFACE_DARK ? DARK_LAMP_GAIN : vec_splat(1), LAMP_STRENGTH);
}

vec3s lamps_mix(vec3s ambient, vec3s lamplight, Surface surface) {
    float brightest = float_min(float_max(lamplight.x, float_max(lamplight.y, lamplight.z)), 1);
    return vec_add(vec_scale(ambient, 1 - LAMP_DOMINANCE * brightest),
                   vec_mul(lamplight, lamp_gain(surface)));
}

static float soft_clip(float limit, float light) {
    float excess = light - KNEE, room = limit - KNEE;
    return excess > 0 ? KNEE + excess * room / (excess + room) : light;
}

/* A white face may saturate in each channel, but a dark one must keep the light's hue, or a warm lamp would
 * turn it olive. */
vec3s light_tone_map(Surface surface, vec3s light) {
    if (surface == SURFACE_WHITE)
        return vec(soft_clip(MAX_WHITE_LIGHT, light.x), soft_clip(MAX_WHITE_LIGHT, light.y),
                   soft_clip(MAX_WHITE_LIGHT, light.z));
    float brightest = float_max(light.raw[vec_largest_axis(light)], KNEE);
    return vec_scale(light, soft_clip(LIGHT_RANGE, brightest) / brightest);
}

Glooms glooms_find(Arena *arena, const Level *level) {
    int count = 0;
    for (EntityId id = 0; id < level->entity_count; id++)
        count += level->entities[id].type == ENTITY_GLOOM;
    Glooms glooms = {level, 0, ARENA_NEW(arena, EntityId, count)};
    for (EntityId id = 0; glooms.count < count; id++)
        if (level->entities[id].type == ENTITY_GLOOM)
            glooms.ids[glooms.count++] = id;
    return glooms;
}

static bool sees_into(const Level *level, const Aabb *box, vec3s point) {
    Aabb inner = aabb_around(aabb_centre(*box),
                             vec_max(vec_sub(aabb_half_extents(*box), vec_splat(GLOOM_INSET)), VEC_ZERO));
    return !level_raycast(level, point, vec_flush(vec_sub(aabb_closest_point(&inner, point), point)),
                          SURFACES_STOP_SIGHT)
                .face;
}

float gloom_at(const Glooms *glooms, vec3s point) {
    float most = 0;
    for (int i = 0; i < glooms->count; i++) {
        const EntityDef *def = &glooms->level->entities[glooms->ids[i]];
        float distance = vec_length(vec_flush(vec_sub(aabb_closest_point(&def->box, point), point)));
        float gloom = float_flush(def->darkness * float_smoothstep(GLOOM_SPILL, 0, distance));
        if (gloom > most && (distance == 0 || sees_into(glooms->level, &def->box, point)))
            most = gloom;
    }
    return most;
}
