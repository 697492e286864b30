#include "assets/light/live_lamps.h"

/* The distance that a sample keeps from its face, and from the walls round that. */
#define CLEARANCE 0.02f

#define FILL_REACH 2.0f
#define FILL_SHARE 0.35f

bool level_has_live_lamps(const Level *level) {
    for (const EntityDef *def = level->entities; def < level->entities + level->entity_count; def++)
        if (def->type == ENTITY_GLOOM || lamp_is_switched(def))
            return true;
    return false;
}

bool lamp_reaches_box(const PointLamp *lamp, const Aabb *box) {
    return vec_length_squared(vec_flush(vec_sub(aabb_closest_point(box, lamp->at), lamp->at))) <
           lamp->radius * lamp->radius;
}

Hash live_lamps_hash(const LiveLamps *live, const Aabb *box) {
    Hash hash = 0;
    for (int i = 0; i < live->count; i++) {
        const PointLamp *lamp = &live->lamps[i];
        if (lamp_reaches_box(lamp, box))
            hash =
                hash_float(hash_vector(hash_vector(hash ^ HASH_START, lamp->at), lamp->color), lamp->radius);
    }
    return hash;
}

bool lamp_is_in_sight(const PointLamp *lamp, const Level *level, vec3s point) {
    return !level_raycast(level, point, vec_flush(vec_sub(lamp->at, point)), SURFACES_STOP_SIGHT).face;
}

/* What a bounce gives to a point in its shadow, by way of the air before and above that point. It stands for
 * the second bounce, without which such shadows are black. */
static vec3s fill_light(const PointLamp *lamp, const Level *level, vec3s point, vec3s normal) {
    const vec3s way = vec_scale(vec_add(vec_horizontal(normal), VEC_UP), FILL_REACH);
    const vec3s air =
        vec_along(point, way, 0.9f * level_raycast(level, point, way, SURFACES_STOP_SIGHT).fraction);
    if (!lamp_is_in_sight(lamp, level, air))
        return VEC_ZERO;
    return vec_flush(vec_scale(lamp_light(lamp, point, vec_normalize(vec_sub(lamp->at, point))), FILL_SHARE));
}

vec3s live_lamps_light(const LiveLamps *live, const Level *level, vec3s point, vec3s normal) {
    vec3s sum = VEC_ZERO;
    for (int i = 0; i < live->count; i++) {
        const PointLamp *lamp = &live->lamps[i];
        vec3s light = lamp_light(lamp, point, normal);
        if (light.x + light.y + light.z > 0 && lamp_is_in_sight(lamp, level, point))
            sum = vec_add(sum, light);
        else if (lamp->is_bounce && vec_distance(lamp->at, point) < lamp->radius)
            sum = vec_add(sum, fill_light(lamp, level, point, normal));
    }
    return sum;
}

vec3s face_sample_point(const Level *level, const Face *face, vec3s point) {
    point = face_closest_point(level, face, point);
    vec3s inward = vec_flush(vec_sub(points_mean(level_face_points(level, face), face->points.count), point));
    return vec_flush(
        vec_along(vec_add(point, vec_clamp_length(inward, CLEARANCE)), face->plane.normal, CLEARANCE));
}
