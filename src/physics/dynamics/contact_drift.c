/* What carriers add to a contact. An image beyond a moving link drifts even while its body is at rest, and
 * the wall and frame of a moving opening move too. So the speed at which a contact opens has a term for each
 * carrier on the way:
 *
 *     dC/dt = J V + n . (sum of +-R u)
 *
 * u is the carrier's velocity at the contact. It counts for an exit, and against an entry or whatever is
 * touched. The sum is a twist, which the solver adds to the first body's own while it solves the contact.
 *
 * A platform's speed is one of the solver's unknowns, so its term is one more column of the Jacobian, and the
 * impulse acts back on its motor. A press therefore stalls when what it swallows meets a wall beyond the far
 * portal. */
#include "physics/dynamics/step_context.h"

/* A place on the way back from a contact through the links of one of its colliders. */
typedef struct DriftPlace {
    vec3s point;   /* where the first collider's centre seems to be from here */
    Basis to_real; /* takes directions here to directions at the first body's real pose */
} DriftPlace;

static DriftMotor *find_motor(ContactDrift *drift, BodyId id, const Body *body) {
    for (DriftMotor *motor = drift->motors; motor < drift->motors + drift->motor_count; motor++)
        if (motor->body == id)
            return motor;
    if (drift->motor_count == MAX_DRIFT_MOTORS)
        return NULL;
    drift->motors[drift->motor_count] = (DriftMotor){id, vec_normalize(body->motor_velocity)};
    return &drift->motors[drift->motor_count++];
}

/* Returns whether the carrier moves. */
static bool add_carrier(const World *world, ContactDrift *drift, BodyId id, const DriftPlace *place,
                        float sign) {
    const Body *body = id == BODY_NONE ? NULL : &world->bodies[id];
    if (!body || !body_is_moved(body))
        return false;
    DriftMotor *motor = body_is_driven(body) ? find_motor(drift, id, body) : NULL;
    if (motor) {
        motor->gearing =
            vec_flush(vec_along(motor->gearing, basis_apply(&place->to_real, motor->rail), sign));
        return true;
    }
    const Twist twist = body_twist(body);
    drift->velocity = vec_flush(vec_along(
        drift->velocity, basis_apply(&place->to_real, twist_velocity_at(&twist, place->point)), sign));
    drift->angular_velocity =
        vec_flush(vec_along(drift->angular_velocity, basis_apply(&place->to_real, twist.angular), sign));
    return true;
}

/* Returns whether any of the collider's links moves. */
static bool add_links(const World *world, ContactDrift *drift, const Collider *collider, DriftPlace place,
                      float sign) {
    bool moves = false;
    for (int i = collider->link_count - 1; i >= 0; i--) {
        const Opening *entry = &world->openings[collider->entries[i]],
                      *exit = &world->openings[entry->partner];
        moves |= add_carrier(world, drift, exit->carrier, &place, sign);
        place = (DriftPlace){transform_apply(&exit->through, place.point),
                             basis_compose(&place.to_real, &entry->through.basis)};
        moves |= add_carrier(world, drift, entry->carrier, &place, -sign);
    }
    return moves;
}

void contact_find_drift(World *world, Contact *contact, const Collider *first, const Collider *second,
                        BodyId carrier, vec3s origin) {
    ContactDrift *drift = &world->step->drifts[contact - world->step->contacts];
    *drift = (ContactDrift){0};
    const DriftPlace place = {origin, basis_inverse(&first->link_rotation)};
    bool moves = add_links(world, drift, first, place, 1);
    moves |= add_carrier(world, drift, carrier, &place, -1);
    /* A player is moved outside the step, and to the solver stands still on both sides of a link. */
    if (second && world->bodies[second->body].type == BODY_DYNAMIC)
        moves |= add_links(world, drift, second, place, -1);
    contact->drift = moves ? drift : NULL;
    for (DriftMotor *motor = drift->motors; motor < drift->motors + drift->motor_count; motor++) {
        const float share = float_flush(vec_dot(motor->gearing, contact->sides[0].normal));
        motor->response = share / world->bodies[motor->body].mass;
        drift->inverse_mass += share * motor->response;
    }
}

vec3s contact_drift_velocity(const SolverBody *solver_bodies, const ContactDrift *drift) {
    vec3s velocity = drift->velocity;
    for (const DriftMotor *motor = drift->motors; motor < drift->motors + drift->motor_count; motor++)
        velocity = vec_along(velocity, motor->gearing,
                             float_flush(vec_dot(solver_bodies[motor->body].velocity, motor->rail)));
    return velocity;
}

void contact_drift_react(SolverBody *solver_bodies, const Contact *contact, vec3s velocity_change,
                         vec3s angular_change) {
    const ContactSide *side = &contact->sides[0];
    ContactDrift *drift = contact->drift;
    const vec3s impulse = vec_flush(vec_scale(velocity_change, 1 / side->inverse_mass));
    drift->impulse = vec_add(drift->impulse, impulse);
    drift->angular_impulse = vec_along(drift->angular_impulse, angular_change, 1 / side->inverse_inertia);
    const float push = float_flush(vec_dot(impulse, side->normal));
    for (const DriftMotor *motor = drift->motors; motor < drift->motors + drift->motor_count; motor++) {
        vec3s *velocity = &solver_bodies[motor->body].velocity;
        *velocity = vec_flush(vec_along(*velocity, motor->rail, push * motor->response));
    }
}

void contacts_add_up_work(const World *world) {
    if (!world->has_carriers)
        return;
    FOR_EACH_CONTACT (world->step, contact) {
        ContactDrift *drift = contact->drift;
        if (!drift)
            continue;
        drift->work -=
            vec_dot(vec_flush(drift->impulse), contact_drift_velocity(world->step->bodies, drift)) +
            vec_dot(vec_flush(drift->angular_impulse), drift->angular_velocity);
        drift->impulse = drift->angular_impulse = VEC_ZERO;
    }
}
