/* Islands: the groups of dynamic bodies that contacts join, found by union-find. An island shares a budget
 * of energy, and sleeps and wakes as one. */
#include "physics/dynamics/step_context.h"
#include "physics/tuning.h"

static BodyId island_root(SolverBody *solver_bodies, BodyId id) {
    while (solver_bodies[id].root != id)
        id = solver_bodies[id].root = solver_bodies[solver_bodies[id].root].root;
    return id;
}

/* Sets the `root` of every solver body. */
static void islands_find(World *world, bool by_pressed_contacts) {
    StepContext *step = world->step;
    SolverBody *solver_bodies = step->bodies;
    for (BodyId id = 0; id < world->body_count; id++)
        solver_bodies[id].root = id;
    FOR_EACH_CONTACT (step, contact) {
        if (!contact_is_between_dynamic_bodies(world, contact) || (by_pressed_contacts && !contact->pressed))
            continue;
        BodyId a = island_root(solver_bodies, contact->sides[0].body),
               b = island_root(solver_bodies, contact->sides[1].body);
        solver_bodies[int_max(a, b)].root = int_min(a, b);
    }
}

int islands_tallest_stack(World *world, int limit) {
    StepContext *step = world->step;
    for (BodyId id = 0; id < world->body_count; id++)
        step->bodies[id].stack_height = 1;
    /* A column through two portals can stand on itself, and then only the limit ends the search. */
    int tallest = 1;
    for (bool has_grown = true; has_grown && tallest < limit;) {
        has_grown = false;
        FOR_EACH_CONTACT (step, contact) {
            float lift = contact->sides[0].normal.y;
            if (fabsf(lift) < HORIZONTAL_COSINE || !contact_is_between_dynamic_bodies(world, contact) ||
                lift * contact->sides[1].normal.y > 0)
                continue;
            SolverBody *upper = &step->bodies[contact->sides[lift > 0 ? 0 : 1].body];
            const SolverBody *lower = &step->bodies[contact->sides[lift > 0 ? 1 : 0].body];
            if (upper != lower && upper->stack_height <= lower->stack_height) {
                upper->stack_height = lower->stack_height + 1;
                tallest = int_max(tallest, upper->stack_height);
                has_grown = true;
            }
        }
    }
    return int_min(tallest, limit);
}

/* A platform has a motor. A flap turns between steps, and leaves the contact to push the body out of it.
 * Neither's work is known, unlike a carrier's. */
static bool does_work(const World *world, const Contact *contact) {
    const Body *other = contact_other_body(world, contact);
    return other->type == BODY_KINEMATIC && !other->is_carrier && !other->is_swung &&
           (body_is_driven(other) || contact_depth(contact) > CRUSHED_DEPTH);
}

void islands_limit_energy(World *world) {
    StepContext *step = world->step;
    SolverBody *solver_bodies = step->bodies;
    islands_find(world, true);
    for (BodyId id = 0; id < world->body_count; id++) {
        const Body *body = &world->bodies[id];
        if (!solver_bodies[id].pressed || body->type != BODY_DYNAMIC)
            continue;
        SolverBody *island = &solver_bodies[island_root(solver_bodies, id)];
        float kinetic = body_energy_at(body, solver_bodies[id].velocity, solver_bodies[id].angular_velocity);
        island->kinetic += kinetic;
        island->surplus +=
            kinetic - body_kinetic_energy(body) -
            body->mass * vec_dot(solver_bodies[id].gravity, vec_flush(solver_bodies[id].delta_position));
    }
    FOR_EACH_CONTACT (step, contact)
        if (contact->drift)
            solver_bodies[island_root(solver_bodies, contact->sides[0].body)].work += contact->drift->work;
    FOR_EACH_CONTACT (step, contact)
        if (contact->pressed && does_work(world, contact))
            solver_bodies[island_root(solver_bodies, contact->sides[0].body)].surplus = 0;
    for (BodyId id = 0; id < world->body_count; id++) {
        const SolverBody *island = &solver_bodies[island_root(solver_bodies, id)];
        /* Contacts that spring back do work on a carrier, which the bodies need not pay for. */
        const float surplus = island->surplus - float_max(island->work, 0);
        if (surplus < FLOAT_TINY || island->kinetic < FLOAT_TINY)
            continue;
        float share = sqrtf(float_max(1 - surplus / island->kinetic, 0));
        solver_bodies[id].velocity = vec_flush(vec_scale(solver_bodies[id].velocity, share));
        solver_bodies[id].angular_velocity = vec_flush(vec_scale(solver_bodies[id].angular_velocity, share));
    }
}

static bool is_still(const Body *body, const SolverBody *solver_body) {
    float speed = vec_length(solver_body->delta_position) / TICK_SECONDS + vec_length(body->velocity) +
                  vec_length(body->angular_velocity) * body->half_extents.x;
    return speed < SLEEP_SPEED && !body->held && body->anchor == ANCHOR_NONE &&
           !solver_body->pressed_by_player && body->eject_count == 0;
}

void islands_update_sleep(World *world) {
    if (world->never_sleep)
        return;
    SolverBody *solver_bodies = world->step->bodies;
    for (BodyId id = 0; id < world->body_count; id++) {
        Body *body = &world->bodies[id];
        solver_bodies[id].restless = false;
        if (body_is_awake(body))
            body->still_ticks =
                is_still(body, &solver_bodies[id]) ? int_min(body->still_ticks + 1, SLEEP_TICKS) : 0;
    }
    FOR_EACH_CONTACT (world->step, contact)
        if (contact->drift || body_is_driven(contact_other_body(world, contact)))
            world->bodies[contact->sides[0].body].still_ticks = 0;
    islands_find(world, false);
    for (BodyId id = 0; id < world->body_count; id++)
        solver_bodies[island_root(solver_bodies, id)].restless |= world->bodies[id].still_ticks < SLEEP_TICKS;
    for (BodyId id = 0; id < world->body_count; id++) {
        Body *body = &world->bodies[id];
        if (body_is_awake(body) && !solver_bodies[island_root(solver_bodies, id)].restless) {
            body->asleep = true;
            body->island = island_root(solver_bodies, id);
            body->velocity = body->angular_velocity = VEC_ZERO;
        }
    }
}

/* A fixed body is in no island with what lies on it, so those are found by their places. */
static void wake_fixed(World *world, BodyId id) {
    world->bodies[id].asleep = false;
    FOR_EACH_MOVABLE_COLLIDER (world, collider)
        if (collider->body == id)
            world_wake_near(world, collider->aabb);
}

void world_wake(World *world, BodyId id) {
    world->bodies[id].still_ticks = 0;
    if (body_is_fixed(&world->bodies[id]))
        wake_fixed(world, id);
    if (!world->bodies[id].asleep)
        return;
    BodyId island = world->bodies[id].island;
    for (Body *body = world->bodies; body < world->bodies + world->body_count; body++) {
        if (body->asleep && body->island == island && body->anchor == ANCHOR_NONE) {
            body->asleep = false;
            body->still_ticks = 0;
        }
    }
}

void world_wake_near(World *world, Aabb box) {
    FOR_EACH_MOVABLE_COLLIDER (world, collider)
        if (aabb_overlaps(&collider->aabb, &box))
            world_wake(world, collider->body);
}
