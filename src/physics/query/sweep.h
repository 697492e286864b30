/* Shape casts for the character controller: a box swept through the world with its portal images,
 * as a ray clipped against the Minkowski sum. A sweep also finds where the box crosses a portal, and where
 * it arrives. */
#pragma once

#include "physics/portal/collider.h"

typedef struct Sweep {
    float fraction; /* of the motion that is free */
    bool hit;
    OpeningId crossed; /* the opening that the centre reaches at that fraction, instead of a hit */
    vec3s arrival;     /* where the centre is once through it */
    vec3s normal;
    BodyId body;         /* what was hit, or BODY_NONE for the level */
    Basis link_rotation; /* takes directions at the player to directions at that body's real pose */

    /* These are set only in a world with carriers. */
    vec3s drift;     /* what turning and moving links add to that body's velocity, as the player feels it */
    bool is_beyond;  /* it was hit by an image of the player, */
    OpeningId entry; /* which this opening leads to */
} Sweep;

/* Sweeps the player's box from `from`. A box that starts inside something is stopped only from going
 * deeper. It passes through `ignored`. */
Sweep sweep_player(const World *world, BodyId player, vec3s from, vec3s motion, BodyId ignored);

#define OVERLAP_LEVEL (1U << 8)
#define OVERLAP_IMMOVABLE (OVERLAP_LEVEL | 1U << BODY_KINEMATIC | 1U << BODY_CHARACTER)

/* The deepest overlap of `shape`, standing in for body `id`, with what is in `with`: a set of
 * OVERLAP_LEVEL and (1 << BodyType). The separation is 0 if there is none. */
Distance sweep_overlap(const World *world, const Body *shape, BodyId id, unsigned with);

/* Moves `shape`, which stands in for a player, to the nearest place where it needs no eject volume and
 * meets nothing immovable, and makes it crouch if that is nearer. Its centre passes no face on the way.
 * Returns false, and changes nothing, if there is no such place within a few metres. */
bool sweep_find_room(const World *world, BodyId player, Body *shape);

/* The first time, as a fraction of `motion`, that a box meets `other`; 1 if it never does. */
float sweep_box_against(const Collider *box, vec3s motion, const Collider *other);
