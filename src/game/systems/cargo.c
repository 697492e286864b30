#include "game/systems/cargo.h"

#include "physics/portal/collider.h"
#include "physics/tuning.h"

/* A body that moves slower than this over its ground is riding it. */
#define RIDING_SPEED 0.3f

static bool rests_on(const World *world, BodyId id, const Collider *under) {
    const Body *body = &world->bodies[id];
    Aabb plumb_line = {vec_along(body->position, VEC_DOWN, vec_length(body->half_extents)), body->position};
    return body->position.y > under->aabb.max.y && aabb_overlaps(&plumb_line, &under->aabb) &&
           body_is_within(world, id, under, GRAZE_DEPTH);
}

static bool keeps_pace(const Body *body, vec3s from, vec3s to) {
    return body->type == BODY_DYNAMIC && body->present && !body->held &&
           vec_distance(body->velocity, from) <= RIDING_SPEED && vec_distance(body->velocity, to) != 0;
}

static void take_stack(World *world, const Collider *under, vec3s from, vec3s to) {
    FOR_EACH_MOVABLE_BODY (world, id) {
        if (!keeps_pace(&world->bodies[id], from, to) || !rests_on(world, id, under))
            continue;
        world_wake(world, id);
        world->bodies[id].velocity = to;
        take_stack(world, &world->colliders[id], from, to);
    }
}

/* An image needs no velocity, since it keeps pace with its exit. What rests on it does. */
static void take_from_opening(World *world, OpeningId opening, vec3s from, vec3s to) {
    FOR_EACH_MOVABLE_COLLIDER (world, collider) {
        Body *body = &world->bodies[collider->body];
        if (body->type != BODY_DYNAMIC || !collider_touches(collider, opening))
            continue;
        if (collider->exit == OPENING_NONE && keeps_pace(body, from, to)) {
            world_wake(world, collider->body);
            body->velocity = to;
        }
        take_stack(world, collider, from, to);
    }
}

void cargo_take_along(World *world, BodyId ground, vec3s from, vec3s to) {
    take_stack(world, &world->colliders[ground], from, to);
    for (OpeningId id = 0; id < world->opening_count; id++)
        if (world->openings[id].carrier == ground && opening_faces_up(&world->openings[id]))
            take_from_opening(world, id, from, to);
}
