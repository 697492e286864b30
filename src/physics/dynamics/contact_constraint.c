/* Turns a manifold into a contact constraint: Jacobian rows and effective masses for the solver.
 *
 * This is where a contact goes through a portal. The manifold lies wherever two colliders met, and either
 * may be a portal image. Each body's half of the Jacobian is rotated back through its links, so the solver
 * pushes the one real body and never learns of the portal:
 *
 *     J = [ R1' n,  R1' (r1 x n),  -R2' n,  -R2' (r2 x n) ]
 *
 * n is the normal, r is the arm from a collider's centre to the point, and R' undoes its link_rotation. */
#include "physics/dynamics/step_context.h"
#include "physics/tuning.h"

/* A point whose separation is this much greater than the nearest has no say in where friction acts. */
#define FRICTION_GAP_RANGE 0.01f

static vec3s centre_of_friction(const Manifold *manifold) {
    float nearest = FLOAT_HUGE, total = 0;
    for (int i = 0; i < manifold->count; i++)
        nearest = float_min(nearest, manifold->separations[i]);
    vec3s sum = VEC_ZERO;
    for (int i = 0; i < manifold->count; i++) {
        float weight = float_max(1 - (manifold->separations[i] - nearest) / FRICTION_GAP_RANGE, 0);
        sum = vec_along(sum, vec_sub(manifold->points[i], manifold->points[0]), weight);
        total += weight;
    }
    return vec_along(manifold->points[0], sum, 1 / total);
}

/* Rotates a direction from the place of the contact back to the body's real pose. */
static inline vec3s rotate_back(const Collider *collider, vec3s direction) {
    return vec_flush(collider->exit == OPENING_NONE
                         ? direction
                         : basis_apply_inverse(&collider->link_rotation, direction));
}

/* `axes` are the normal and tangents as they push this side, and `origin` is the collider's centre at the
 * time of impact. */
static void fill_side(const World *world, Contact *contact, const Collider *collider,
                      const Manifold *manifold, const vec3s *axes, vec3s origin, vec3s centre) {
    const Body *body = &world->bodies[collider->body];
    const SolverBody *solver_body = &world->step->bodies[collider->body];
    int index = contact->side_count++;
    ContactSide *side = &contact->sides[index];
    side->body = collider->body;
    side->inverse_mass = solver_body->inverse_mass;
    side->inverse_inertia = solver_body->inverse_inertia;
    side->normal = rotate_back(collider, axes[0]);
    side->linear_response = vec_scale(side->normal, side->inverse_mass);
    if (body_is_driven(body)) {
        vec3s rail = vec_normalize(body->motor_velocity);
        side->linear_response = vec_flush(vec_scale(rail, vec_dot(rail, side->normal) / body->mass));
    }
    for (int i = 0; i < 2; i++) {
        side->tangents[i] = rotate_back(collider, axes[1 + i]);
        side->friction_levers[i] = rotate_back(collider, vec_cross(vec_sub(centre, origin), axes[1 + i]));
    }
    for (int i = 0; i < manifold->count; i++)
        contact->points[i].levers[index] =
            rotate_back(collider, vec_cross(vec_sub(manifold->points[i], origin), axes[0]));
}

static void fill_effective_masses(Contact *contact) {
    /* A body that touches its own image is pushed from both sides at once, and may yield twice as much. */
    float share = contact->side_count == 2 && contact->sides[0].body == contact->sides[1].body ? 0.5f : 1;
    float linear = contact->drift ? contact->drift->inverse_mass : 0, twist = 0, tangents[2] = {0, 0},
          points[MANIFOLD_MAX_POINTS] = {0};
    for (int s = 0; s < contact->side_count; s++) {
        const ContactSide *side = &contact->sides[s];
        linear += vec_dot(side->linear_response, side->normal);
        twist += side->inverse_inertia;
        for (int i = 0; i < 2; i++)
            tangents[i] +=
                side->inverse_mass + side->inverse_inertia * vec_length_squared(side->friction_levers[i]);
        for (int i = 0; i < contact->point_count; i++)
            points[i] += side->inverse_inertia * vec_length_squared(contact->points[i].levers[s]);
    }
    contact->twist_mass = share / twist;
    /* One mass for both tangents, so that sliding friction points straight against the slide. */
    contact->tangent_mass = share / float_max(tangents[0], tangents[1]);
    for (int i = 0; i < contact->point_count; i++)
        contact->points[i].effective_mass = share / (linear + points[i]);
}

void contact_add(World *world, const Collider *first, const Collider *second, BodyId carrier,
                 const Manifold *manifold) {
    StepContext *step = world->step;
    if (step->contact_count == step->contact_capacity)
        return;
    Contact *contact = &step->contacts[step->contact_count++];
    contact->side_count = 0;
    contact->point_count = manifold->count;
    contact->pressed = false;
    contact->drift = NULL;

    vec3s centre = centre_of_friction(manifold);
    vec3s origin = vec_add(first->pose.origin, manifold->advance);
    for (int i = 0; i < manifold->count; i++) {
        ContactPoint *point = &contact->points[i];
        point->anchor =
            vec_flush(basis_apply_inverse(&first->pose.basis, vec_sub(manifold->points[i], origin)));
        point->separation = float_flush(manifold->separations[i]);
        point->twist_radius = vec_distance(manifold->points[i], centre);
    }
    vec3s tangent = vec_perpendicular(manifold->normal);
    vec3s axes[] = {manifold->normal, tangent, vec_cross(manifold->normal, tangent)};
    fill_side(world, contact, first, manifold, axes, origin, centre);
    /* A carrier's motion is all in the drift, so its own side has no axes. */
    if (second && (world->bodies[second->body].is_carrier || world->bodies[second->body].is_swung)) {
        carrier = second->body;
        fill_side(world, contact, second, manifold, (vec3s[3]){0}, second->pose.origin, centre);
    } else if (second) {
        for (int i = 0; i < COUNT_OF(axes); i++)
            axes[i] = vec_negate(axes[i]);
        fill_side(world, contact, second, manifold, axes, second->pose.origin, centre);
    }
    if (world->has_carriers)
        contact_find_drift(world, contact, first, second, carrier, origin);
    fill_effective_masses(contact);

    const Body *a = &world->bodies[first->body], *b = second ? &world->bodies[second->body] : a;
    contact->friction = a->held || b->held ? 0 : a->slippery || b->slippery ? SLIPPERY_FRICTION : FRICTION;
    contact->restitution =
        (a->shape == SHAPE_SPHERE || b->shape == SHAPE_SPHERE) && !a->held && !b->held ? BALL_RESTITUTION : 0;
    warm_start_contact(world, contact);
}
