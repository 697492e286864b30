#include "game/entities/sensing.h"

#include "level/level.h"
#include "physics/tuning.h"

/* A resting body has sunk less than this into what it touches. */
#define BODY_INSET 0.02f

bool body_is_accepted(const Game *game, BodyId id, uint32_t accepts) {
    const Body *body = &game->world.bodies[id];
    return body->present && body->type != BODY_KINEMATIC &&
           (accepts & MOVER_BIT(game->level->entities[body->entity].type));
}

bool sensor_notices(const Game *game, const EntityDef *sensor, BodyId id) {
    Span named = sensor->accepts.named;
    for (int i = named.first; i < named.first + named.count; i++)
        if (game->level->conditions[i].source == game->world.bodies[id].entity)
            return body_is_accepted(game, id, ACCEPTS_ALL);
    return body_is_accepted(game, id, sensor->accepts.types);
}

static bool segment_meets(const Aabb *box, vec3s from, vec3s to) {
    return aabb_ray_entry(box, from, vec_sub(to, from)) <= 1;
}

bool body_passed_through(const World *world, BodyId id, Aabb box) {
    const Body *body = &world->bodies[id];
    if (body->crossed == OPENING_NONE)
        return segment_meets(&box, body->previous_position, body->position);
    const Opening *exit = &world->openings[world->openings[body->crossed].partner];
    float behind = float_max(-plane_distance(opening_plane(exit), body->previous_position), 0);
    float before = float_max(plane_distance(opening_plane(exit), body->position), 0);
    vec3s mouth = vec_lerp(body->previous_position, body->position, behind / (behind + before + FLOAT_TINY));
    return segment_meets(&box, mouth, body->position) ||
           segment_meets(&box, transform_apply(&exit->through, body->previous_position),
                         transform_apply(&exit->through, mouth));
}

bool body_is_in_box(const World *world, BodyId id, Aabb box) {
    const Body *body = &world->bodies[id];
    const Aabb reach =
        aabb_expand(aabb_include(world->colliders[id].aabb, body->previous_position), GRAZE_DEPTH);
    if (!aabb_overlaps(&reach, &box) && body->crossed == OPENING_NONE &&
        world->colliders[id].touched_count == 0)
        return false;
    Collider volume = collider_of_box(&(Transform){BASIS_IDENTITY, aabb_centre(box)}, aabb_half_extents(box));
    return body_is_within(world, id, &volume, -GRAZE_DEPTH) || body_passed_through(world, id, box);
}

bool volume_is_occupied(const Game *game, const Collider *volume) {
    FOR_EACH_MOVABLE_BODY (&game->world, id) {
        /* A resting body has sunk a little into whatever it leans on. A player keeps a little away. */
        float distance = game->world.bodies[id].type == BODY_CHARACTER ? SWEEP_SKIN / 2 : -GRAZE_DEPTH / 2;
        if (body_is_accepted(game, id, ACCEPTS_ALL) && body_is_within(&game->world, id, volume, distance))
            return true;
    }
    return false;
}

bool device_is_exposed(const Game *game, EntityId device, vec3s at, vec3s point, Ray filter) {
    RayPath path;
    filter.body_types |= RAY_MEETS_OVERLAPS;
    ray_cast_between(&game->world, point, at, filter, &path);
    if (!path.face)
        return !path.hit;
    /* A thin wall has a second face, which the way back meets. */
    bool is_sunk = surface_in(path.face->surface, SURFACES_STOP_SIGHT) &&
                   plane_distance(path.face->plane, at) >= -DEVICE_SINK_DEPTH &&
                   !level_raycast(game->level, at, vec_flush(vec_sub(point, at)), filter.stops).face;
    return is_sunk || path.face->owner == device;
}

bool device_is_exposed_to_body(const Game *game, EntityId device, vec3s at, const Collider *collider) {
    vec3s half = vec_sub(collider->half_extents, vec_splat(BODY_INSET)),
          local = transform_apply_inverse(&collider->pose, at);
    Aabb box = aabb_around(VEC_ZERO, half);
    local = collider->shape == SHAPE_SPHERE ? vec_clamp_length(vec_flush(local), half.x)
                                            : aabb_closest_point(&box, local);
    return device_is_exposed(game, device, at, transform_apply(&collider->pose, local),
                             (Ray){.stops = SURFACES_STOP_BODIES,
                                   .ignored = BODY_NONE,
                                   .near_faces = &game->world.near_faces[collider->body]});
}
