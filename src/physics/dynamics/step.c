/* One physics step. world_step, at the end of this file, lists its stages. */
#include "physics/collision/overlap.h"
#include "physics/dynamics/step_context.h"
#include "physics/portal/carrier.h"
#include "physics/portal/eject.h"
#include "physics/tuning.h"

/* A step is solved again, with wider margins, when a blow sent a body beyond its speculative contacts. */
#define MAX_ATTEMPTS 4

/* A body that falls this far short of its expected motion may be run into from behind. */
#define MAX_SHORTFALL 0.1f

static void begin_solver_body(const Body *body, SolverBody *solver_body) {
    *solver_body = (SolverBody){.margin = solver_body->margin};
    if (body_is_driven(body))
        solver_body->velocity = body->velocity;
    if (!body_is_awake(body))
        return;
    solver_body->velocity = body->velocity;
    solver_body->angular_velocity = body->angular_velocity;
    solver_body->inverse_mass = 1 / body->mass;
    solver_body->inverse_inertia = 1 / body->inertia;
}

/* Gravity may point into an opening from both of its sides. A body that friction holds there would be pulled
 * to and fro across the plane for ever, so near the plane the two are blended, and it comes to rest. */
static vec3s gravity_in_contact(const World *world, BodyId id) {
    const Body *body = &world->bodies[id];
    const Collider *collider = &world->colliders[id];
    if (body_is_fixed(body))
        return VEC_ZERO;
    vec3s down = body->weightless ? VEC_ZERO : VEC_DOWN;
    for (int i = 0; i < collider->touched_count && body->type == BODY_DYNAMIC && !body->weightless; i++) {
        const Opening *entry = &world->openings[collider->touched[i]];
        float height = plane_distance(opening_plane(entry), body->position);
        if (height < GRAVITY_BLEND_DISTANCE &&
            vec_distance(body->velocity, opening_velocity_at(world, entry, body->position)) <
                GRAVITY_BLEND_SPEED)
            down = vec_flush(vec_lerp(down, basis_apply_inverse(&entry->through.basis, VEC_DOWN),
                                      (1 - height / GRAVITY_BLEND_DISTANCE) / 2));
    }
    return vec_scale(down, body_gravity(body));
}

/* With nothing near, a body follows its parabola exactly, so flights neither gain nor lose height. */
static void integrate_ballistic(const Body *body, SolverBody *solver_body) {
    vec3s start = solver_body->velocity;
    solver_body->velocity =
        vec_clamp_length(vec_along(start, VEC_DOWN, body_gravity(body) * TICK_SECONDS), SPEED_LIMIT);
    solver_body->delta_position = vec_scale(vec_add(start, solver_body->velocity), TICK_SECONDS / 2);
    solver_body->delta_rotation = vec_scale(solver_body->angular_velocity, TICK_SECONDS);
}

static void read_contact(const World *world, const Contact *contact, int side) {
    SolverBody *solver_body = &world->step->bodies[contact->sides[side].body];
    const bool is_with_body = contact->side_count == 2;
    solver_body->near_body |= is_with_body;
    if (!contact->pressed)
        return;
    float impact = solver_body->impact_speed,
          *deepest = is_with_body ? &solver_body->deepest_in_body : &solver_body->deepest;
    if (!contact_is_between_dynamic_bodies(world, contact)) {
        solver_body->firm_normals.min = vec_min(solver_body->firm_normals.min, contact->sides[side].normal);
        solver_body->firm_normals.max = vec_max(solver_body->firm_normals.max, contact->sides[side].normal);
    }
    solver_body->pressed_by_body |= is_with_body;
    solver_body->pressed_by_player |=
        is_with_body && world->bodies[contact->sides[1].body].type == BODY_CHARACTER;
    for (const ContactPoint *point = contact->points; point < contact->points + contact->point_count;
         point++) {
        solver_body->impact_speed =
            float_max(solver_body->impact_speed, point->separation < GRAZE_DEPTH ? point->approach_speed : 0);
        *deepest = float_max(*deepest, -point->separation);
    }
    if (!solver_body->pressed || solver_body->impact_speed > impact)
        solver_body->impact_normal = contact->sides[side].normal;
    solver_body->pressed = true;
}

static bool has_fast_neighbour(const World *world, BodyId id) {
    FOR_EACH_MOVABLE_COLLIDER (world, other)
        if (other->body != id && vec_length(other->motion) > MAX_SHORTFALL &&
            aabb_overlaps(&other->aabb, &world->colliders[id].aabb))
            return true;
    return false;
}

/* Returns whether every body stayed within the margin of its speculative contacts, and widens the margin
 * of any that did not. */
static bool find_and_solve_contacts(World *world) {
    SolverBody *solver_bodies = world->step->bodies;
    world->is_sweeping = world->has_carriers;
    do {
        for (BodyId id = 0; id < world->body_count; id++)
            begin_solver_body(&world->bodies[id], &solver_bodies[id]);
        world_update_swept_colliders(world);
    } while (!broad_phase_find_contacts(world));
    world->is_sweeping = false;
    FOR_EACH_MOVABLE_BODY (world, id)
        solver_bodies[id].gravity = gravity_in_contact(world, id);
    solver_run(world);
    FOR_EACH_CONTACT (world->step, contact)
        for (int side = 0; side < contact->side_count; side++)
            read_contact(world, contact, side);

    bool is_within_margins = true;
    for (BodyId id = 0; id < world->body_count; id++) {
        const Body *body = &world->bodies[id];
        SolverBody *solver_body = &solver_bodies[id];
        if (!body_is_awake(body))
            continue;
        if (!solver_body->pressed) {
            begin_solver_body(body, solver_body);
            integrate_ballistic(body, solver_body);
            continue;
        }
        vec3s nearest =
            segment_closest_point(VEC_ZERO, world->colliders[id].motion, solver_body->delta_position);
        float stray = vec_distance(solver_body->delta_position, nearest) +
                      body_swing(body, solver_body->delta_rotation);
        /* Contacts between bodies are found from their relative motion, so stopping short misleads a
         * follower. */
        float shortfall = vec_distance(nearest, world->colliders[id].motion);
        if (shortfall > stray + MAX_SHORTFALL && has_fast_neighbour(world, id))
            stray += shortfall;
        if (stray > solver_body->margin + DEPENETRATION_DEPTH) {
            solver_body->margin = stray + CONTACT_MARGIN;
            is_within_margins = false;
        }
    }
    return is_within_margins;
}

/* Wakes whatever a moving opening may come to touch. That takes in the images of bodies at its other end. */
static void wake_near_moving_openings(World *world) {
    for (const Opening *opening = world->openings; opening < world->openings + world->opening_count;
         opening++) {
        if (!opening_is_linked(opening) || !opening_is_carried(opening) ||
            !body_is_moved(&world->bodies[opening->carrier]))
            continue;
        const Body *carrier = &world->bodies[opening->carrier];
        const float speed = float_max(vec_length(carrier->velocity), vec_length(carrier->motor_velocity)) +
                            vec_length(carrier->angular_velocity) * vec_length(carrier->half_extents);
        const Aabb reach = aabb_expand(opening->aabb, 2 * OPENING_TOUCH_DEPTH + speed * TICK_SECONDS);
        FOR_EACH_MOVABLE_COLLIDER (world, collider)
            if (aabb_overlaps(&collider->aabb, &reach) && !body_is_fixed(&world->bodies[collider->body]))
                world_wake(world, collider->body);
    }
}

/* Sets the margins, and returns whether anything will move. */
static bool prepare(World *world) {
    bool anything_moves = false;
    if (world->has_carriers)
        wake_near_moving_openings(world);
    for (BodyId id = 0; id < world->body_count; id++) {
        Body *body = &world->bodies[id];
        if (body->type == BODY_DYNAMIC)
            eject_push_body(world, id);
        if (body->type == BODY_KINEMATIC && !body_is_moved(body))
            body->velocity = body->angular_velocity = VEC_ZERO;
        world->step->bodies[id].margin =
            CONTACT_MARGIN + body_swing(body, vec_scale(body->angular_velocity, TICK_SECONDS));
        /* A carried body is often dragged along a wall, and would otherwise be solved twice at every step. */
        if (body->held)
            world->step->bodies[id].margin += vec_length(body->velocity) * TICK_SECONDS;
        anything_moves |= body_is_awake(body) || body_is_moved(body);
    }
    return anything_moves;
}

void world_step(World *world) {
    if (!prepare(world))
        return;
    for (int attempt = 1; !find_and_solve_contacts(world) && attempt < MAX_ATTEMPTS; attempt++)
        continue;
    islands_limit_energy(world);
    warm_start_store(world);
    integrate_bodies(world);
    world_update_colliders(world);
    overlaps_update_ignored(world);
    depenetrate_bodies(world);
    islands_update_sleep(world);
}
