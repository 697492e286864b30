/* The working memory of one physics step, and the stages that share it. step.c calls them in order. Only the
 * warm-start cache outlives the step. */
#pragma once

#include "physics/collision/manifold.h"
#include "physics/world.h"

/* A body as the solver sees it, in the space of its real pose. */
typedef struct SolverBody {
    vec3s velocity, angular_velocity;
    vec3s delta_position, delta_rotation; /* so far in this step */
    float inverse_mass, inverse_inertia;  /* 0 unless it is dynamic and awake */
    vec3s gravity;
    float margin;              /* of its speculative contacts */
    uint32_t unconverged_pass; /* the last pass in which one of its contacts changed much */
    bool in_contact;           /* and so moved by the solver */

    /* What its contacts did, once the step is solved. A pressed contact is one that pushed. */
    bool pressed, pressed_by_body, pressed_by_player, near_body;
    float deepest, deepest_in_body; /* penetration of the level, and of other bodies */
    bool was_stuck;                 /* the step left it where no small push could free it from the level */
    float impact_speed;
    vec3s impact_normal;
    Aabb firm_normals; /* the range of the normals along which anything but dynamic bodies pushed it */

    BodyId root;      /* of its island */
    int stack_height; /* 1, and one more for each body in the stack below it */
    int first_cached; /* its first entry in the warm-start cache, or -1 */

    /* Sums over an island, kept on its root. */
    bool restless;          /* some body in it cannot sleep yet */
    float kinetic, surplus; /* its kinetic energy, and the energy that the step added */
    float work;             /* that carriers did on it */
} SolverBody;

/* One body's half of a contact's Jacobian. The directions are those in which the body is pushed, rotated back
 * from the place of the contact to its real pose. That rotation is all that a portal changes. */
typedef struct ContactSide {
    BodyId body;
    float inverse_mass, inverse_inertia;
    vec3s normal, tangents[2];
    vec3s linear_response;    /* the change of velocity for a unit impulse along the normal */
    vec3s friction_levers[2]; /* arm x tangent */
} ContactSide;

typedef struct ContactPoint {
    vec3s levers[2]; /* arm x normal, for each side */
    vec3s anchor;    /* in the first body's own space, which no crossing changes */
    float separation, effective_mass, impulse;
    float approach_speed; /* before the step */
    float twist_radius;   /* from the centre of friction */
} ContactPoint;

#define MAX_DRIFT_MOTORS 3

/* A platform whose speed adds to a contact's drift. */
typedef struct DriftMotor {
    BodyId body;
    vec3s rail;
    vec3s gearing;  /* the drift for a unit of its speed */
    float response; /* the change of its speed for a unit impulse along the normal */
} DriftMotor;

/* The velocities that carriers add to the first side of a contact, rotated back to its real pose. See
 * contact_drift.c. */
typedef struct ContactDrift {
    vec3s velocity, angular_velocity; /* from the carriers that nothing holds back */
    int motor_count;
    DriftMotor motors[MAX_DRIFT_MOTORS];
    float inverse_mass;             /* what the motors add to that of the contact, along its normal */
    vec3s impulse, angular_impulse; /* on the first side, since `work` was last added up */
    float work;                     /* that the carriers have done through the contact in this step */
} ContactDrift;

/* Friction acts once, at the middle of the points: along two tangents, and against twisting. */
typedef struct Contact {
    int side_count; /* 1 against the level */
    ContactSide sides[2];
    int point_count;
    ContactPoint points[MANIFOLD_MAX_POINTS];
    float friction, restitution;
    float tangent_mass, tangent_impulses[2];
    float twist_mass, twist_impulse;
    bool pressed;
    ContactDrift *drift; /* NULL unless a moving carrier has a part in it */
} Contact;

/* A contact's impulses from the last step. The entry names no link and no face, and its vectors are in the
 * first body's own space, so it still matches after either body has crossed a portal. */
typedef struct CachedContact {
    BodyId body, other;
    vec3s normal, friction;
    float twist;
    int point_count;
    vec3s anchors[MANIFOLD_MAX_POINTS];
    float impulses[MANIFOLD_MAX_POINTS];
    int next; /* of the same body, or -1 */
    bool is_matched;
} CachedContact;

struct StepContext {
    SolverBody *bodies;

    /* The bodies that the solver moves: those in contact, and motors. */
    int solved_count;
    BodyId *solved;
    BodyId *sweep_order; /* the broad phase's: by least x */
    int *next_dynamic;   /* for each place in that order, the next that holds a dynamic body */
    int contact_count, contact_capacity;
    Contact *contacts;
    ContactDrift *drifts; /* one for each contact, in a world with carriers */
    uint32_t pass_count;
    float substep_rate; /* substeps a second */
    int cache_count;
    CachedContact *cache;
};

#define FOR_EACH_CONTACT(step, contact)                                                                      \
    for (Contact * (contact) = (step)->contacts; (contact) < (step)->contacts + (step)->contact_count;       \
         (contact)++)

/* The body of the last side, which against the level is the contact's only body. */
static inline const Body *contact_other_body(const World *world, const Contact *contact) {
    return &world->bodies[contact->sides[contact->side_count - 1].body];
}

/* A fixed body counts as part of the level. */
static inline bool contact_is_between_dynamic_bodies(const World *world, const Contact *contact) {
    const Body *other = contact_other_body(world, contact);
    return contact->side_count == 2 && other->type == BODY_DYNAMIC && !body_is_fixed(other);
}

/* The penetration of the deepest point, or 0. */
static inline float contact_depth(const Contact *contact) {
    float depth = 0;
    for (int i = 0; i < contact->point_count; i++)
        depth = float_max(depth, -contact->points[i].separation);
    return depth;
}

/* The farthest that a rotation, as an axis times radians, moves the body's surface. A ball's does not move.
 */
static inline float body_swing(const Body *body, vec3s rotation) {
    return body->shape == SHAPE_SPHERE ? 0 : vec_length(rotation) * vec_length(body->half_extents);
}

/* As world_update_colliders, but each collider covers its motion in the coming step. */
void world_update_swept_colliders(World *world);

/* Finds the contacts of the coming step. Returns false if that woke a body, and so must be done again. */
bool broad_phase_find_contacts(World *world);

void narrow_phase_collide_with_level(World *world, const Collider *collider);

/* Returns whether the pair woke a body instead of making a contact. */
bool narrow_phase_collide_pair(World *world, const Collider *first, const Collider *second);

/* Adds a contact between `first` and `second`, which is NULL for a face. `carrier` is what the face moves
 * with, or BODY_NONE. */
void contact_add(World *world, const Collider *first, const Collider *second, BodyId carrier,
                 const Manifold *manifold);

/* Sets the drift of a contact whose sides are filled in. `carrier` is what `first` touches, if that is a
 * carrier or is swung, and `origin` is the centre of `first` at the time of impact. */
void contact_find_drift(World *world, Contact *contact, const Collider *first, const Collider *second,
                        BodyId carrier, vec3s origin);

/* The linear part of a drift, at the motors' present speeds. */
vec3s contact_drift_velocity(const SolverBody *solver_bodies, const ContactDrift *drift);

/* Passes the impulse that changed the first side's velocities by so much on to the carriers. */
void contact_drift_react(SolverBody *solver_bodies, const Contact *contact, vec3s velocity_change,
                         vec3s angular_change);

/* Adds the work of the impulses since the last call, at the speeds that the carriers have now. */
void contacts_add_up_work(const World *world);

void warm_start_begin(World *world);
void warm_start_contact(World *world, Contact *contact);
void warm_start_store(World *world);

/* Runs the substeps. Changes only the solver bodies and the contacts. */
void solver_run(World *world);

/* The most bodies that rest one on another, up to `limit`. */
int islands_tallest_stack(World *world, int limit);

/* A solver that stops short of converging can add energy, as when it warm starts from a blow. This slows each
 * island until it has no more than it began the step with, unless a motor or a flap works on it. */
void islands_limit_energy(World *world);

/* Puts to sleep each island that has been still for long enough. */
void islands_update_sleep(World *world);

/* Gives each body the solver's velocities and moves it, through openings and out of the level. */
void integrate_bodies(World *world);

/* Separates the bodies that contacts have left deep in each other. */
void depenetrate_bodies(World *world);
