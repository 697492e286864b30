/* The contact solver: sequential impulses in soft substeps with relaxation, the "Soft Step" of Erin Catto,
 * "Solver2D" (2024), on his "Soft Constraints" (GDC 2011). Each substep pushes overlaps apart like a
 * damped spring, moves the bodies, and then solves again without the spring, which takes back the speed
 * that the push added. Nothing here knows of portals: one that moves is only a drift, which is added to a
 * body's velocities. */
#include "physics/dynamics/step_context.h"
#include "physics/tuning.h"

/* An implicit spring of angular frequency w and damping ratio z, over a step h, acts as a rigid constraint
 * with a target speed, a softened mass and some decay of the impulse so far. Here w h is a constant. */
#define SPRING_PHASE (6.2831853f * CONTACT_CYCLES_PER_SUBSTEP)
#define SPRING_DAMPING (2 * CONTACT_DAMPING_RATIO + SPRING_PHASE)
#define SPRING_STIFFNESS (SPRING_PHASE * SPRING_DAMPING)
#define PUSH_SHARE (SPRING_PHASE / SPRING_DAMPING)
#define IMPULSE_DECAY (1 / (1 + SPRING_STIFFNESS))

/* In the relax pass a point this far open may let go but not push, because the next move may belong to
 * another step, with other contacts. */
#define OPEN_SEPARATION 1e-4f

/* The velocities of a contact's sides while it is being solved. */
typedef struct VelocityPair {
    vec3s velocities[2], angular_velocities[2];
} VelocityPair;

/* The functions below take the number of sides as a constant, so that the level's contacts do half the work.
 */
#define SIDES_INLINE static inline __attribute__((always_inline))

SIDES_INLINE VelocityPair load_pair(const SolverBody *solver_bodies, const Contact *contact, int sides) {
    VelocityPair pair;
    for (int s = 0; s < sides; s++) {
        pair.velocities[s] = solver_bodies[contact->sides[s].body].velocity;
        pair.angular_velocities[s] = solver_bodies[contact->sides[s].body].angular_velocity;
    }
    if (contact->drift) {
        pair.velocities[0] =
            vec_add(pair.velocities[0], contact_drift_velocity(solver_bodies, contact->drift));
        pair.angular_velocities[0] = vec_add(pair.angular_velocities[0], contact->drift->angular_velocity);
    }
    return pair;
}

SIDES_INLINE void store_pair(SolverBody *solver_bodies, const Contact *contact, int sides,
                             VelocityPair *pair) {
    SolverBody *first = &solver_bodies[contact->sides[0].body];
    vec3s change = VEC_ZERO, angular_change = VEC_ZERO;
    if (contact->drift) {
        pair->velocities[0] =
            vec_sub(pair->velocities[0], contact_drift_velocity(solver_bodies, contact->drift));
        pair->angular_velocities[0] = vec_sub(pair->angular_velocities[0], contact->drift->angular_velocity);
        change = vec_sub(pair->velocities[0], first->velocity);
        angular_change = vec_sub(pair->angular_velocities[0], first->angular_velocity);
    }
    if (sides == 2 && contact->sides[0].body == contact->sides[1].body) {
        /* A body and its own image: both changes belong to the one body. */
        pair->velocities[1] = vec_add(pair->velocities[0], vec_sub(pair->velocities[1], first->velocity));
        pair->angular_velocities[1] = vec_add(pair->angular_velocities[0],
                                              vec_sub(pair->angular_velocities[1], first->angular_velocity));
    }
    for (int s = 0; s < sides; s++) {
        solver_bodies[contact->sides[s].body].velocity = pair->velocities[s];
        solver_bodies[contact->sides[s].body].angular_velocity = pair->angular_velocities[s];
    }
    if (contact->drift)
        contact_drift_react(solver_bodies, contact, change, angular_change);
}

SIDES_INLINE float normal_velocity(const Contact *contact, int sides, const ContactPoint *point,
                                   const VelocityPair *pair) {
    float speed = 0;
    for (int s = 0; s < sides; s++)
        speed += vec_dot(contact->sides[s].normal, pair->velocities[s]) +
                 vec_dot(point->levers[s], pair->angular_velocities[s]);
    return speed;
}

SIDES_INLINE void apply_normal_impulse(const Contact *contact, int sides, const ContactPoint *point,
                                       VelocityPair *pair, float impulse) {
    for (int s = 0; s < sides; s++) {
        pair->velocities[s] = vec_along(pair->velocities[s], contact->sides[s].linear_response, impulse);
        pair->angular_velocities[s] = vec_along(pair->angular_velocities[s], point->levers[s],
                                                impulse * contact->sides[s].inverse_inertia);
    }
}

SIDES_INLINE void apply_friction_impulse(const Contact *contact, int sides, VelocityPair *pair,
                                         float along_first, float along_second, float twist) {
    for (int s = 0; s < sides; s++) {
        const ContactSide *side = &contact->sides[s];
        vec3s force = vec_along(vec_scale(side->tangents[0], along_first), side->tangents[1], along_second);
        vec3s torque = vec_along(vec_scale(side->friction_levers[0], along_first), side->friction_levers[1],
                                 along_second);
        pair->velocities[s] = vec_along(pair->velocities[s], force, side->inverse_mass);
        pair->angular_velocities[s] = vec_along(
            pair->angular_velocities[s], vec_along(torque, side->normal, twist), side->inverse_inertia);
    }
}

SIDES_INLINE void warm_start(SolverBody *solver_bodies, const Contact *contact, int sides) {
    VelocityPair pair = load_pair(solver_bodies, contact, sides);
    for (int i = 0; i < contact->point_count; i++)
        apply_normal_impulse(contact, sides, &contact->points[i], &pair, contact->points[i].impulse);
    apply_friction_impulse(contact, sides, &pair, contact->tangent_impulses[0], contact->tangent_impulses[1],
                           contact->twist_impulse);
    store_pair(solver_bodies, contact, sides, &pair);
}

SIDES_INLINE void solve_friction(Contact *contact, int sides, VelocityPair *pair, float load,
                                 float twist_load) {
    float speeds[2] = {0, 0}, twisting = 0;
    for (int s = 0; s < sides; s++) {
        const ContactSide *side = &contact->sides[s];
        for (int i = 0; i < 2; i++)
            speeds[i] += vec_dot(side->tangents[i], pair->velocities[s]) +
                         vec_dot(side->friction_levers[i], pair->angular_velocities[s]);
        twisting += vec_dot(side->normal, pair->angular_velocities[s]);
    }
    float first = float_flush(contact->tangent_impulses[0] - contact->tangent_mass * speeds[0]);
    float second = float_flush(contact->tangent_impulses[1] - contact->tangent_mass * speeds[1]);
    float limit = contact->friction * load, squared = first * first + second * second;
    if (squared > limit * limit) {
        float scale = limit / sqrtf(squared);
        first *= scale;
        second *= scale;
    }
    float twist_limit = contact->friction * twist_load;
    float twist = float_clamp(float_flush(contact->twist_impulse - contact->twist_mass * twisting),
                              -twist_limit, twist_limit);
    apply_friction_impulse(contact, sides, pair, first - contact->tangent_impulses[0],
                           second - contact->tangent_impulses[1], twist - contact->twist_impulse);
    contact->tangent_impulses[0] = first;
    contact->tangent_impulses[1] = second;
    contact->twist_impulse = twist;
}

/* Returns by how much the impulses changed. */
SIDES_INLINE float solve_contact(SolverBody *solver_bodies, Contact *contact, int sides, bool is_soft,
                                 float rate) {
    VelocityPair pair = load_pair(solver_bodies, contact, sides);
    float load = 0, twist_load = 0, changed = 0;
    for (ContactPoint *point = contact->points; point < contact->points + contact->point_count; point++) {
        float speed = normal_velocity(contact, sides, point, &pair), change;
        if (point->separation > OPEN_SEPARATION && !is_soft)
            change = float_min(-point->effective_mass * (speed + point->separation * rate), 0);
        else if (point->separation > 0)
            change = -point->effective_mass * (speed + point->separation * rate);
        else if (is_soft)
            change =
                -point->effective_mass * (1 - IMPULSE_DECAY) *
                    (speed + float_max(point->separation * (PUSH_SHARE * rate), -CONTACT_MAX_PUSH_SPEED)) -
                IMPULSE_DECAY * point->impulse;
        else
            change = -point->effective_mass * speed;
        float impulse = point->impulse + change < FLOAT_TINY ? 0 : point->impulse + change;
        apply_normal_impulse(contact, sides, point, &pair, impulse - point->impulse);
        changed += fabsf(impulse - point->impulse);
        point->impulse = impulse;
        load += impulse;
        twist_load += impulse * point->twist_radius;
    }
    contact->pressed |= load > 0;
    solve_friction(contact, sides, &pair, load, twist_load);
    store_pair(solver_bodies, contact, sides, &pair);
    return changed;
}

SIDES_INLINE void advance_separations(const SolverBody *solver_bodies, Contact *contact, int sides,
                                      float seconds) {
    VelocityPair pair = load_pair(solver_bodies, contact, sides);
    for (ContactPoint *point = contact->points; point < contact->points + contact->point_count; point++)
        point->separation += normal_velocity(contact, sides, point, &pair) * seconds;
}

/* A motor cannot be pushed beyond its speed, and backwards only slowly: enough to let go of what it has
 * pinched. */
static void limit_speeds(const World *world) {
    for (int i = 0; i < world->step->solved_count; i++) {
        const BodyId id = world->step->solved[i];
        const Body *body = &world->bodies[id];
        SolverBody *solver_body = &world->step->bodies[id];
        if (body_is_driven(body)) {
            vec3s rail = vec_normalize(body->motor_velocity);
            float speed = float_clamp(vec_dot(solver_body->velocity, rail), -MOTOR_RECOIL_SPEED,
                                      vec_length(body->motor_velocity));
            solver_body->velocity = vec_flush(vec_scale(rail, speed));
        } else {
            solver_body->velocity = vec_flush(vec_clamp_length(solver_body->velocity, SPEED_LIMIT));
            solver_body->angular_velocity = vec_flush(vec_clamp_length(
                solver_body->angular_velocity,
                body->shape == SHAPE_SPHERE ? BALL_MAX_ANGULAR_SPEED : BOX_MAX_ANGULAR_SPEED));
        }
    }
}

static void integrate_velocities(const World *world, float seconds) {
    for (int i = 0; i < world->step->solved_count; i++) {
        const BodyId id = world->step->solved[i];
        const Body *body = &world->bodies[id];
        SolverBody *solver_body = &world->step->bodies[id];
        if (body_is_driven(body))
            solver_body->velocity = vec_along(solver_body->velocity, vec_normalize(body->motor_velocity),
                                              MOTOR_ACCELERATION * seconds);
        else
            solver_body->velocity = vec_along(solver_body->velocity, solver_body->gravity, seconds);
    }
}

static void integrate_positions(const World *world, float seconds) {
    StepContext *step = world->step;
    contacts_add_up_work(world);
    for (int i = 0; i < step->solved_count; i++) {
        SolverBody *solver_body = &step->bodies[step->solved[i]];
        solver_body->delta_position = vec_along(solver_body->delta_position, solver_body->velocity, seconds);
        solver_body->delta_rotation =
            vec_along(solver_body->delta_rotation, solver_body->angular_velocity, seconds);
    }
    FOR_EACH_CONTACT (step, contact) {
        if (contact->side_count == 1)
            advance_separations(step->bodies, contact, 1, seconds);
        else
            advance_separations(step->bodies, contact, 2, seconds);
    }
}

static void warm_start_all(StepContext *step) {
    FOR_EACH_CONTACT (step, contact) {
        if (contact->side_count == 1)
            warm_start(step->bodies, contact, 1);
        else
            warm_start(step->bodies, contact, 2);
    }
}

/* One pass is enough for a contact that rests. After a blow, the contacts of the bodies that it shook get
 * more, or a cube that lands flat would be sent spinning by the order of its corners. */
static void solve_all(StepContext *step, bool is_soft) {
    SolverBody *solver_bodies = step->bodies;
    bool is_unconverged = true;
    for (int pass = 0; pass < MAX_PASSES && is_unconverged; pass++) {
        uint32_t now = ++step->pass_count;
        is_unconverged = false;
        FOR_EACH_CONTACT (step, contact) {
            SolverBody *first = &solver_bodies[contact->sides[0].body],
                       *last = &solver_bodies[contact->sides[contact->side_count - 1].body];
            if (pass > 0 && first->unconverged_pass + 1 < now && last->unconverged_pass + 1 < now)
                continue;
            float changed = contact->side_count == 1
                                ? solve_contact(solver_bodies, contact, 1, is_soft, step->substep_rate)
                                : solve_contact(solver_bodies, contact, 2, is_soft, step->substep_rate);
            if (changed > CONVERGED_IMPULSE) {
                first->unconverged_pass = last->unconverged_pass = now;
                is_unconverged = true;
            }
        }
    }
}

static void measure_approach(const World *world, Contact *contact) {
    SolverBody *solver_bodies = world->step->bodies;
    int sides = contact->side_count == 1 ? 1 : 2;
    VelocityPair pair = load_pair(solver_bodies, contact, sides);
    for (ContactPoint *point = contact->points; point < contact->points + contact->point_count; point++)
        point->approach_speed = -normal_velocity(contact, sides, point, &pair);
    for (int s = 0; s < sides; s++)
        solver_bodies[contact->sides[s].body].in_contact =
            world->bodies[contact->sides[s].body].type == BODY_DYNAMIC;
}

/* Only balls have restitution, so there is one point. */
static void apply_restitution(SolverBody *solver_bodies, Contact *contact) {
    const ContactPoint *point = contact->points;
    if (contact->restitution == 0 || !contact->pressed || point->approach_speed < RESTITUTION_MIN_SPEED)
        return;
    int sides = contact->side_count == 1 ? 1 : 2;
    VelocityPair pair = load_pair(solver_bodies, contact, sides);
    float missing =
        contact->restitution * point->approach_speed - normal_velocity(contact, sides, point, &pair);
    apply_normal_impulse(contact, sides, point, &pair, float_max(missing, 0) * point->effective_mass);
    store_pair(solver_bodies, contact, sides, &pair);
}

/* A stack on springs is an elastic column, and buckles under its own weight once the cube of its height
 * passes a multiple of its stiffness (Greenhill's formula). Stiffness goes with the square of the substep
 * rate, so the rate must go with the height to the power 3/2. */
static int choose_substeps(World *world) {
    if (world->step->contact_count < STABLE_STACK_HEIGHT)
        return SUBSTEPS;
    float ratio = (float)islands_tallest_stack(world, world->body_count) / STABLE_STACK_HEIGHT;
    return int_max(float_round(SUBSTEPS * ratio * sqrtf(ratio)), SUBSTEPS);
}

/* Cached impulses are scaled to the usual number of substeps, which the next step may have. */
static void scale_impulses(StepContext *step, float factor) {
    FOR_EACH_CONTACT (step, contact) {
        for (int i = 0; i < contact->point_count; i++)
            contact->points[i].impulse = float_flush(contact->points[i].impulse * factor);
        for (int i = 0; i < 2; i++)
            contact->tangent_impulses[i] = float_flush(contact->tangent_impulses[i] * factor);
        contact->twist_impulse = float_flush(contact->twist_impulse * factor);
    }
}

void solver_run(World *world) {
    StepContext *step = world->step;
    const int substeps = choose_substeps(world);
    const float seconds = TICK_SECONDS / (float)substeps;
    step->substep_rate = (float)(substeps * TICKS_PER_SECOND);
    step->pass_count = 0;
    if (substeps != SUBSTEPS)
        scale_impulses(step, (float)SUBSTEPS / (float)substeps);
    FOR_EACH_CONTACT (step, contact)
        measure_approach(world, contact);
    step->solved_count = 0;
    for (BodyId id = 0; id < world->body_count; id++)
        if (step->bodies[id].in_contact || body_is_driven(&world->bodies[id]))
            step->solved[step->solved_count++] = id;
    for (int substep = 0; substep < substeps; substep++) {
        integrate_velocities(world, seconds);
        warm_start_all(step);
        limit_speeds(world);
        solve_all(step, true);
        limit_speeds(world);
        integrate_positions(world, seconds);
        solve_all(step, false);
    }
    FOR_EACH_CONTACT (step, contact)
        apply_restitution(step->bodies, contact);
    limit_speeds(world);
    contacts_add_up_work(world);
    if (substeps != SUBSTEPS)
        scale_impulses(step, (float)substeps / (float)SUBSTEPS);
}
