/* Rigid bodies, and the colliders through which they meet the world. A body has one pose and one velocity. It
 * has a collider at that pose, and another, its portal image, beyond each opening that it reaches into. */
#pragma once

#include "base/math/twist.h"
#include "physics/portal/opening.h"

typedef enum BodyType {
    BODY_DYNAMIC,   /* moved by the contact solver */
    BODY_KINEMATIC, /* a door, flap, bridge or platform: moved by its entity or its motor */
    BODY_CHARACTER, /* a player: a box that is moved by sweeps, and is upright off sticky gel */
} BodyType;

typedef enum Shape { SHAPE_BOX, SHAPE_SPHERE } Shape;

/* What a dynamic body is stuck to: the level or a kinematic body, or else another body that is stuck. */
typedef enum Anchor { ANCHOR_NONE, ANCHOR_SURFACE, ANCHOR_BODY } Anchor;

#define MAX_TOUCHED_OPENINGS 3
#define MAX_IGNORED_BODIES 6
#define MAX_IMAGE_LINKS 4

/* The hole that a closed portal leaves in the wall for a body that was in it. See portal/eject.h. */
typedef struct EjectVolume {
    Transform pose;
    float half_width, half_height, depth;
    BodyId carrier; /* that the portal rode on, or BODY_NONE */
} EjectVolume;

static inline Plane eject_volume_plane(const EjectVolume *eject) {
    return plane_through(eject->pose.origin, eject->pose.basis.axis[AXIS_FACING]);
}

typedef struct Body {
    BodyType type;
    Shape shape;
    vec3s half_extents; /* a sphere has its radius in all three */
    float mass;         /* in cubes; a kinematic body's resists only along its motor's rail */
    float inertia;      /* one moment for every axis, which is exact for a cube and a ball */
    Surface surface;    /* what rays take a kinematic body for */
    bool is_bridge;     /* a light bridge, which some rays pass */
    bool is_carrier;    /* a kinematic body that openings may ride on */
    EntityId entity;

    bool present;
    vec3s position; /* of the centre */
    Quat rotation;
    vec3s velocity;
    vec3s angular_velocity; /* radians a second */
    uint32_t crossings;
    vec3s impact_normal; /* of the hardest contact in the last move, or zero */
    float impact_speed;  /* the greatest closing speed of any contact in this tick */

    /* The pose a tick ago, carried through every opening crossed since, so that a renderer can interpolate.
     * An interpolated pose that lies behind the partner of `crossed` has not come through yet. */
    vec3s previous_position;
    Quat previous_rotation;
    OpeningId crossed; /* the last opening entered in this tick, or OPENING_NONE */

    int eject_count;
    EjectVolume ejects[MAX_TOUCHED_OPENINGS];

    vec3s motor_velocity; /* the velocity that a kinematic body's motor tries for */
    bool is_swung;        /* in this tick, a kinematic body follows its velocities whatever it meets */
    bool held;            /* carried by a player, and so without friction */
    bool weightless, slippery;
    float buoyancy; /* the share of its weight that water bears, which may be more than 1 */
    BodyId ground;  /* the body that a character stands on */

    /* The bodies that this one passes through until it is clear of them. A held body's first is its holder,
     * which it passes through for as long as it is held. */
    int ignored_count;
    BodyId ignored[MAX_IGNORED_BODIES];

    Anchor anchor;
    bool asleep;
    int still_ticks;
    BodyId island; /* bodies that fell asleep together share this id, and wake together */
} Body;

/* A body's shape at one place: its real pose, or a portal image. An image is not a second body. An impulse on
 * it acts on the body itself, rotated back by `link_rotation`. */
typedef struct Collider {
    BodyId body;
    Shape shape;
    vec3s half_extents;
    Transform pose;
    Basis link_rotation; /* takes directions at the real pose to directions here */
    OpeningId exit;      /* the opening that an image comes out of; OPENING_NONE at the real pose */

    /* The openings that lead from the real pose to here, in order. */
    int16_t link_count, entries[MAX_IMAGE_LINKS];

    /* The openings that the shape reaches into, `exit` among them. Their planes clip it: only the part in
     * front of all of them is really here. */
    int touched_count;
    OpeningId touched[MAX_TOUCHED_OPENINGS];

    vec3s motion; /* expected in the coming step */
    float margin; /* how much nearer than that motion something must be to get a speculative contact */
    Aabb aabb;    /* covers the motion and the margin */
} Collider;

static inline Transform body_pose(const Body *body) {
    return (Transform){quat_to_basis(body->rotation), body->position};
}

static inline Transform body_previous_pose(const Body *body) {
    return (Transform){quat_to_basis(body->previous_rotation), body->previous_position};
}

static inline bool body_has_turned(const Body *body) {
    const Quat *before = &body->previous_rotation, *now = &body->rotation;
    return before->x != now->x || before->y != now->y || before->z != now->z;
}

static inline Twist body_twist(const Body *body) {
    return (Twist){body->position, body->velocity, body->angular_velocity};
}

static inline bool body_has_velocity(const Body *body) {
    return vec_length_squared(body->velocity) + vec_length_squared(body->angular_velocity) > 0;
}

static inline bool body_ignores(const Body *body, BodyId other) {
    for (int i = 0; i < body->ignored_count; i++)
        if (body->ignored[i] == other)
            return true;
    return false;
}

static inline void body_ignore(Body *body, BodyId other) {
    if (!body_ignores(body, other) && body->ignored_count < MAX_IGNORED_BODIES)
        body->ignored[body->ignored_count++] = other;
}

static inline BodyId body_holder(const Body *body) {
    return body->held ? body->ignored[0] : BODY_NONE;
}

static inline bool body_is_driven(const Body *body) {
    return body->type == BODY_KINEMATIC && vec_length_squared(body->motor_velocity) > 0;
}

/* A stuck body that is asleep is immovable. Only a platform's motor wakes it by contact. */
static inline bool body_is_fixed(const Body *body) {
    return body->asleep && body->anchor != ANCHOR_NONE;
}

static inline bool body_is_turned(const Body *body) {
    return body->rotation.x != 0 || body->rotation.y != 0 || body->rotation.z != 0;
}

/* An upright character is upright beyond an opening too. One that is turned goes through as any body does. */
static inline bool body_stays_upright(const Body *body) {
    return body->type == BODY_CHARACTER && !body_is_turned(body);
}

/* Whether the coming step moves a kinematic body. */
static inline bool body_is_moved(const Body *body) {
    return body->is_swung || body_is_driven(body);
}

static inline bool body_is_awake(const Body *body) {
    return body->present && body->type == BODY_DYNAMIC && !body->asleep;
}

/* The downward acceleration of a body that nothing touches. */
static inline float body_gravity(const Body *body) {
    return body->weightless ? 0 : GRAVITY * (1 - body->buoyancy);
}

/* The kinetic energy that the body would have with these velocities. */
static inline float body_energy_at(const Body *body, vec3s velocity, vec3s angular_velocity) {
    return (body->mass * vec_length_squared(vec_flush(velocity)) +
            body->inertia * vec_length_squared(vec_flush(angular_velocity))) /
           2;
}

static inline float body_kinetic_energy(const Body *body) {
    return body_energy_at(body, body->velocity, body->angular_velocity);
}
