/* Integration: moves each body by what the solver found. Here a dynamic body crosses a portal, when its
 * centre passes the plane. Contacts are linear guesses made before the step, so depenetration then corrects
 * the positions where one was wrong. */
#include "base/math/trig.h"
#include "physics/collision/overlap.h"
#include "physics/dynamics/step_context.h"
#include "physics/portal/carrier.h"
#include "physics/portal/eject.h"
#include "physics/tuning.h"

#define DEPENETRATION_PUSHES 8
#define MAX_CROSSINGS 4

#define TREMBLE_DISTANCE 0.003f
#define TREMBLE_SPEED 0.01f

#define JAMMED_DEPTH 0.05f
#define MAX_UNPAID_LIFT 0.01f

/* Two unit normals that differ by this much along an axis are nearly opposite. */
#define SQUEEZE_RANGE 1.8f

/* The step ran under the entry's gravity throughout, but the part after the crossing belongs to the
 * exit's. Corrects the velocity and returns the correction to the position, so that floor portals pump no
 * energy. */
static vec3s correct_gravity(Body *body, const Opening *entry, float seconds) {
    vec3s change = vec_scale(vec_sub(VEC_DOWN, basis_apply(&entry->through.basis, VEC_DOWN)),
                             body_gravity(body) * seconds);
    body->velocity = vec_add(body->velocity, change);
    return vec_scale(change, seconds / 2);
}

/* Takes the potential energy of a lift out of the body's kinetic energy, as far as it has any. */
static void remove_lift_energy(Body *body, float height) {
    float energy = body_kinetic_energy(body);
    if (height <= 0 || energy < FLOAT_TINY)
        return;
    float share = sqrtf(float_max(1 - body->mass * GRAVITY * height / energy, 0));
    body->velocity = vec_scale(body->velocity, share);
    body->angular_velocity = vec_scale(body->angular_velocity, share);
}

/* Hysteresis for a body that contacts hold in the plane of `entry`, where it trembles. The body may end a
 * little behind the plane, and a small move that it was not already making is cut short there. */
static bool stays_on_its_side(const World *world, BodyId id, const Opening *entry, vec3s *offset) {
    const Body *body = &world->bodies[id];
    const vec3s facing = opening_facing(entry);
    float excess =
        -plane_distance(opening_plane(entry), vec_add(body->position, *offset)) - OPENING_PLANE_TOLERANCE / 2;
    if (excess < 0)
        return vec_length(*offset) < body->half_extents.x / 2;
    const vec3s expected =
        vec_sub(world->colliders[id].motion, opening_displacement_of(world, entry, body->position));
    /* Water lets a body sink gently between two floors, where it may lodge on a rim and rock. */
    const bool has_lodged = body->buoyancy > 0 && opening_faces_up(entry) &&
                            opening_faces_up(&world->openings[entry->partner]) &&
                            vec_length(*offset) < GRAVITY_BLEND_DISTANCE;
    if (!has_lodged &&
        (vec_length(*offset) > TREMBLE_DISTANCE || -vec_dot(expected, facing) > TREMBLE_SPEED * TICK_SECONDS))
        return false;
    *offset = vec_along(*offset, facing, excess);
    return true;
}

/* Carriers have moved already, so a move that takes the step's time is judged relative to them. What is left
 * of it after a crossing is relative to the exit. */
static Crossing next_crossing(const World *world, Body *body, vec3s *offset, bool takes_the_step) {
    if (!body_passes_openings(world, body))
        return (Crossing){OPENING_NONE, 1};
    return takes_the_step && world->has_carriers ? carriers_first_crossing(world, &body->position, offset)
                                                 : world_first_crossing(world, body->position, *offset, 0);
}

/* Moves the centre, through any opening but never through a face. `solved` is NULL if no time passes. */
static void move_through_openings(World *world, BodyId id, vec3s offset, const SolverBody *solved) {
    Body *body = &world->bodies[id];
    float seconds = TICK_SECONDS;
    for (int count = 0;; count++) {
        Crossing crossing = next_crossing(world, body, &offset, solved && count == 0);
        if (crossing.opening == OPENING_NONE || !world_is_passable(world, &world->openings[crossing.opening]))
            break;
        const Opening *entry = &world->openings[crossing.opening], *exit = &world->openings[entry->partner];
        if (solved && solved->pressed && stays_on_its_side(world, id, entry, &offset))
            break;
        if (count == MAX_CROSSINGS) {
            offset = VEC_ZERO;
            break;
        }
        body->position = vec_along(body->position, offset, crossing.fraction);
        world_cross_portal(world, id, crossing.opening);
        offset = basis_apply(&entry->through.basis, vec_scale(offset, 1 - crossing.fraction));
        seconds *= 1 - crossing.fraction;
        /* The corrections below are all to the velocity relative to the exit. */
        const vec3s exit_velocity = opening_velocity_at(world, exit, body->position);
        body->velocity = vec_sub(body->velocity, exit_velocity);
        if (solved && !solved->pressed && !body->weightless)
            offset = vec_add(offset, correct_gravity(body, entry, seconds));
        /* A body that something holds up must not be jolted by the exit's gravity, so it only pays for the
         * height that the solver took for a fall or did not see. */
        else if (solved && !body->weightless)
            remove_lift_energy(body, offset.y - basis_apply_inverse(&entry->through.basis, offset).y);
        /* A body that barely came through would fall back, and go to and fro within the step. */
        offset =
            vec_along(offset, opening_facing(exit), float_max(-vec_dot(offset, opening_facing(exit)), 0));
        /* A body in a stack or a queue is not thrown out of it. */
        if (solved && !solved->pressed_by_body && !body->weightless)
            body->velocity =
                opening_exit_velocity(exit, body->velocity, body->half_extents, BODY_MIN_EXIT_SPEED);
        body->velocity = vec_add(body->velocity, exit_velocity);
    }
    if (vec_length_squared(offset) > body->half_extents.x * body->half_extents.x / 4) {
        FaceHit hit = level_raycast(world->level, body->position, offset, SURFACES_STOP_BODIES);
        offset = vec_scale(offset, hit.face ? hit.fraction / 2 : 1);
    }
    body->position = vec_flush(vec_add(body->position, offset));
}

/* Moves a body out of an overlap until `depth` of it is left, and stops it from going back in. */
static void push_out(World *world, BodyId id, Distance distance, float depth) {
    Body *body = &world->bodies[id];
    body->velocity =
        vec_along(body->velocity, distance.normal, float_max(-vec_dot(body->velocity, distance.normal), 0));
    vec3s lift = vec_scale(distance.normal, -distance.separation - depth);
    remove_lift_energy(body, lift.y);
    move_through_openings(world, id, lift, NULL);
}

/* Pushes the body out of the level. If that fails it stays where it was before. So does one that is deeper
 * than `max_depth`, the most that its move explains, as when it passes from one opening's carved mesh to
 * another's. */
static void depenetrate_from_level(World *world, BodyId id, const Body *before, float max_depth) {
    Body *body = &world->bodies[id];
    bool is_explained = true;
    for (int push = 0; push < DEPENETRATION_PUSHES; push++) {
        Distance distance = body_overlap_with_level(world, id);
        if (distance.separation > -DEPENETRATION_DEPTH) {
            if (is_explained)
                return;
            break;
        }
        is_explained &= distance.separation > -max_depth;
        push_out(world, id, distance, DEPENETRATION_DEPTH / 2);
    }
    world->step->bodies[id].was_stuck = true;
    /* If it was stuck before the step too, going back would keep it stuck for good. */
    Body pushed = *body;
    *body = *before;
    if (body_overlap_with_level(world, id).separation < -2 * DEPENETRATION_DEPTH)
        *body = pushed;
    body->velocity = body->angular_velocity = VEC_ZERO;
}

/* A body that is squeezed from opposite sides has struck nothing. Bounce gel would otherwise rattle it in the
 * gap, faster and faster. */
static bool is_squeezed(const SolverBody *solved) {
    vec3s range = vec_sub(solved->firm_normals.max, solved->firm_normals.min);
    return range.raw[vec_largest_axis(range)] > SQUEEZE_RANGE;
}

static void integrate_dynamic(World *world, BodyId id) {
    Body *body = &world->bodies[id];
    const SolverBody *solved = &world->step->bodies[id];
    Body before = *body;
    body->velocity = solved->velocity;
    body->angular_velocity = solved->angular_velocity;
    if (body->shape == SHAPE_SPHERE && solved->pressed)
        body->angular_velocity = vec_clamp_length(
            body->angular_velocity,
            float_max(vec_length(body->angular_velocity) - BALL_ROLLING_DRAG * TICK_SECONDS, 0));
    body->impact_speed = is_squeezed(solved) ? 0 : solved->impact_speed;
    body->impact_normal = is_squeezed(solved) ? VEC_ZERO : solved->impact_normal;
    body->rotation = quat_integrate(body->rotation, vec_flush(solved->delta_rotation));
    move_through_openings(world, id, solved->delta_position, solved);
    eject_update(world, id);
    const float reach = vec_length(solved->delta_position) + body_swing(body, solved->delta_rotation);
    bool calm = solved->deepest < DEPENETRATION_DEPTH / 2 && reach < DEPENETRATION_DEPTH / 4;
    if (!calm || world->colliders[id].touched_count > 0)
        depenetrate_from_level(world, id, &before, reach + 4 * DEPENETRATION_DEPTH);
    body->velocity = vec_flush(vec_clamp_length(body->velocity, SPEED_LIMIT));
    body->angular_velocity = vec_flush(body->angular_velocity);
}

static void integrate_kinematic(World *world, BodyId id) {
    Body *body = &world->bodies[id];
    if (body->is_swung) {
        const float degrees = vec_length(body->angular_velocity) * TICK_SECONDS / TRIG_RADIANS_PER_DEGREE;
        body->position = vec_flush(vec_along(body->position, body->velocity, TICK_SECONDS));
        if (degrees > 0)
            body->rotation = quat_normalize(quat_compose(
                quat_from_axis_angle(vec_normalize(body->angular_velocity), degrees), body->rotation));
    } else {
        body->velocity = world->step->bodies[id].velocity;
        body->position = vec_flush(vec_add(body->position, world->step->bodies[id].delta_position));
    }
    if (body->is_carrier)
        world_update_body_colliders(world, id);
}

void integrate_bodies(World *world) {
    for (BodyId id = 0; id < world->body_count; id++)
        if (body_is_moved(&world->bodies[id]))
            integrate_kinematic(world, id);
    FOR_EACH_MOVABLE_BODY (world, id)
        if (body_is_awake(&world->bodies[id]))
            integrate_dynamic(world, id);
}

static Distance deep_overlap(const World *world, BodyId id) {
    unsigned types =
        1U << BODY_DYNAMIC |
        (world->bodies[id].type == BODY_DYNAMIC ? 1U << BODY_KINEMATIC | 1U << BODY_CHARACTER : 0);
    return body_overlap_with_bodies(world, id, types, BODY_DEPENETRATION_DEPTH);
}

/* A body that is being wedged between another and the level stays where it was a tick ago, if that is better.
 * A platform that the solver wrongly expected to push a body out of its way recoils a little as well. */
static void back_out_of_wedge(World *world, BodyId id) {
    Body *body = &world->bodies[id];
    const float separation = deep_overlap(world, id).separation;
    if (separation == 0 || body->crossed != OPENING_NONE)
        return;
    const Body wedged = *body;
    body->position = vec_flush(vec_along(body->previous_position, vec_normalize(body->motor_velocity),
                                         -MOTOR_RECOIL_SPEED * TICK_SECONDS));
    body->rotation = body->previous_rotation;
    body->velocity = body->angular_velocity = VEC_ZERO;
    world_update_body_colliders(world, id);
    if (deep_overlap(world, id).separation > separation &&
        (body->type == BODY_KINEMATIC ||
         body_overlap_with_level(world, id).separation > -DEPENETRATION_DEPTH))
        return;
    *body = wedged;
    world_update_body_colliders(world, id);
}

/* A spinning box can turn its side into another body, which one point of contact does not stop. The level has
 * the last word, so a body that is pinched stays in the other. */
static void depenetrate_from_bodies(World *world, BodyId id) {
    Body *body = &world->bodies[id];
    Distance distance = deep_overlap(world, id);
    if (distance.separation == 0)
        return;
    const Body before = *body;
    /* No blow made an overlap that no contact knew of, so nothing pays for a lift out of it. */
    bool is_unpaid =
        world->step->bodies[id].deepest_in_body < GRAZE_DEPTH / 4 && distance.normal.y > WALL_TILT;
    float left = is_unpaid ? -distance.separation - MAX_UNPAID_LIFT / distance.normal.y : 0;
    push_out(world, id, distance, float_max(left, BODY_DEPENETRATION_DEPTH / 2));
    eject_update(world, id);
    depenetrate_from_level(world, id, &before, FLOAT_HUGE);
    body->velocity = vec_flush(body->velocity);
    body->angular_velocity = vec_flush(body->angular_velocity);
    world_update_body_colliders(world, id);
    back_out_of_wedge(world, id);
}

/* A contact's separation is wrong by no more than the body's swing. */
static bool may_be_deep_in_a_body(const World *world, BodyId id) {
    const SolverBody *solved = &world->step->bodies[id];
    return body_is_awake(&world->bodies[id]) && solved->near_body &&
           solved->deepest_in_body + body_swing(&world->bodies[id], solved->delta_rotation) >
               BODY_DEPENETRATION_DEPTH / 4;
}

void depenetrate_bodies(World *world) {
    bool any_may_be_deep = false;
    for (BodyId id = 0; id < world->body_count; id++) {
        if (may_be_deep_in_a_body(world, id)) {
            depenetrate_from_bodies(world, id);
            any_may_be_deep = true;
        }
    }
    for (BodyId id = 0; id < world->body_count && any_may_be_deep; id++) {
        if (body_is_driven(&world->bodies[id]) && !world->bodies[id].is_carrier)
            back_out_of_wedge(world, id);
        /* Two bodies that are still deep in each other are jammed, and neither has room to move. */
        else if (may_be_deep_in_a_body(world, id))
            overlaps_ignore_jammed(world, id, JAMMED_DEPTH);
    }
}
