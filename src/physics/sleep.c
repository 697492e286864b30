/* Bodies that touch sleep together and wake together. */
#include "physics/dynamics.h"
#include "physics/tuning.h"

static BodyId root_of(Motion *motions, BodyId id) {
    while (motions[id].root != id)
        id = motions[id].root = motions[motions[id].root].root;
    return id;
}

static bool is_still(const Body *body, const Motion *motion) {
    float speed = vec_length(motion->moved) / TICK_SECONDS + vec_length(body->velocity) +
                  vec_length(body->spin) * body->half.x;
    return speed < SLEEP_SPEED && !body->held && !motion->pressed_by_player && body->recess_count == 0;
}

static void join_islands(World *world) {
    Dynamics *dynamics = world->dynamics;
    for (const Contact *contact = dynamics->contacts; contact < dynamics->contacts + dynamics->contact_count;
         contact++) {
        if (contact->side_count == 1)
            continue;
        const Body *other = &world->bodies[contact->sides[1].body];
        if (body_is_driven(other))
            world->bodies[contact->sides[0].body].still_ticks = 0;
        if (other->kind == BODY_LOOSE) {
            BodyId a = root_of(dynamics->motions, contact->sides[0].body),
                   b = root_of(dynamics->motions, contact->sides[1].body);
            dynamics->motions[int_max(a, b)].root = int_min(a, b);
        }
    }
}

void sleep_update(World *world) {
    if (world->never_sleep)
        return;
    Motion *motions = world->dynamics->motions;
    for (BodyId id = 0; id < world->body_count; id++) {
        Body *body = &world->bodies[id];
        motions[id].root = id;
        motions[id].restless = false;
        if (body_is_awake(body))
            body->still_ticks =
                is_still(body, &motions[id]) ? int_min(body->still_ticks + 1, SLEEP_TICKS) : 0;
    }
    join_islands(world);
    for (BodyId id = 0; id < world->body_count; id++)
        motions[root_of(motions, id)].restless |= world->bodies[id].still_ticks < SLEEP_TICKS;
    for (BodyId id = 0; id < world->body_count; id++) {
        Body *body = &world->bodies[id];
        if (body_is_awake(body) && !motions[root_of(motions, id)].restless) {
            body->asleep = true;
            body->island = root_of(motions, id);
            body->velocity = body->spin = VEC_ZERO;
        }
    }
}

void world_wake(World *world, BodyId id) {
    world->bodies[id].still_ticks = 0;
    if (!world->bodies[id].asleep)
        return;
    BodyId island = world->bodies[id].island;
    for (Body *body = world->bodies; body < world->bodies + world->body_count; body++) {
        if (body->asleep && body->island == island) {
            body->asleep = false;
            body->still_ticks = 0;
        }
    }
}

void world_wake_near(World *world, Bounds box) {
    for (const Presence *presence = world->presences; presence < world->presences + world->presence_count;
         presence++)
        if (bounds_overlap(&presence->bounds, &box))
            world_wake(world, presence->body);
}
