#include "assets/light/live_lamps.h"

/* The distance that a sample keeps from its face, and from the walls round that. */
#define CLEARANCE 0.02f

bool level_has_live_lamps(const Level *level) {
    for (const EntityDef *def = level->entities; def < level->entities + level->entity_count; def++)
        if (def->type == ENTITY_GLOOM || lamp_is_switched(def))
            return true;
    return false;
}

Hash live_lamps_hash(const LiveLamps *live, const Aabb *box) {
    Hash hash = 0;
    for (int i = 0; i < live->count; i++) {
        const PointLamp *lamp = &live->lamps[i];
        vec3s gap = vec_flush(vec_sub(aabb_closest_point(box, lamp->at), lamp->at));
        if (vec_length_squared(gap) < lamp->radius * lamp->radius)
            hash =
                hash_float(hash_vector(hash_vector(hash ^ HASH_START, lamp->at), lamp->color), lamp->radius);
    }
    return hash;
}

vec3s live_lamps_light(const LiveLamps *live, const Level *level, vec3s point, vec3s normal) {
    vec3s sum = VEC_ZERO;
    for (int i = 0; i < live->count; i++) {
        const PointLamp *lamp = &live->lamps[i];
        vec3s light = lamp_light(lamp, point, normal);
        if (light.x + light.y + light.z > 0 &&
            !level_raycast(level, point, vec_flush(vec_sub(lamp->at, point)), SURFACES_STOP_SIGHT).face)
            sum = vec_add(sum, light);
    }
    return sum;
}

vec3s live_lamps_light_face(const LiveLamps *live, const Level *level, const Face *face, vec3s point) {
    point = face_closest_point(level, face, point);
    vec3s inward = vec_flush(vec_sub(points_mean(level_face_points(level, face), face->points.count), point));
    point = vec_along(vec_add(point, vec_clamp_length(inward, CLEARANCE)), face->plane.normal, CLEARANCE);
    return live_lamps_light(live, level, vec_flush(point), face->plane.normal);
}
