/* The physics world: a level, the openings in it and the rigid bodies that move through them. The
 * simulation is deterministic: the same calls give the same bits on every target. docs/portal-physics.md
 * explains the design. */
#pragma once

#include "base/core/arena.h"
#include "physics/body.h"

typedef struct StepContext StepContext;

typedef struct World {
    const Level *level;
    bool never_sleep;
    bool has_carriers; /* see portal/carrier.h */
    bool is_sweeping;  /* a step is finding contacts, so colliders cover the motion to come */

    int opening_count;
    Opening *openings;

    int body_count;
    Body *bodies;

    /* The first `body_count` colliders are the real poses, indexed by BodyId. Portal images follow. */
    int collider_count, collider_capacity;
    Collider *colliders;

    FaceCache *near_faces; /* for each body, round its real pose */

    BodyId *next_movable; /* for each body, the first from it on that is not kinematic */

    StepContext *step; /* the solver's working memory and its warm-start cache */
} World;

/* The broad phase has two layers. Kinematic bodies never meet each other and no sensor feels them, so most
 * queries visit only the movable layer: dynamic bodies, characters and their portal images, in the order of
 * their ids. A level's cost then grows with its doors and platforms, and not with their square. */
static inline int world_next_movable(const World *world, int index) {
    return index < world->body_count ? int_min(world->next_movable[index], world->body_count) : index;
}

#define FOR_EACH_MOVABLE_BODY(world, id)                                                                     \
    for (BodyId(id) = world_next_movable(world, 0); (id) < (world)->body_count;                              \
         (id) = world_next_movable(world, (id) + 1))

#define FOR_EACH_MOVABLE_COLLIDER(world, collider)                                                           \
    for (const Collider *(collider) = (world)->colliders + world_next_movable(world, 0);                     \
         (collider) < (world)->colliders + (world)->collider_count;                                          \
         (collider) =                                                                                        \
             (world)->colliders + world_next_movable(world, (int)((collider) - (world)->colliders) + 1))

typedef struct WorldSize {
    int openings, bodies, dynamic_bodies;
} WorldSize;

void world_create(World *world, Arena *arena, const Level *level, WorldSize size);

/* Makes `to` the same as `from`. Both must have been created for one level and size. */
void world_copy(World *to, const World *from);

/* Allocates an opening's carved mesh. `fixed` is its pose, or NULL if it can be placed anywhere. */
void world_reserve_opening(World *world, Arena *arena, OpeningId id, const Transform *fixed, float half_width,
                           float half_height);

/* Whether the opening's carved mesh has room for the faces round `pose`. */
bool world_can_place_opening(const World *world, OpeningId id, const Transform *pose);

/* Moves an opening, or removes it if `pose` is NULL. Either way its link is broken first, and each body in
 * either end is ejected. */
void world_place_opening(World *world, OpeningId id, const Transform *pose);

/* Lets openings ride on a kinematic body. They then follow it whenever its colliders are updated. */
void world_make_carrier(World *world, Arena *arena, BodyId id);

/* Fixes a placed opening to a carrier until it is next placed. `mount` is its pose in the carrier's space. */
void world_mount_opening(World *world, OpeningId id, BodyId carrier, const Transform *mount);

/* Records any face that lies flush over a fixed opening. Call it before linking. */
void world_find_cover(World *world, OpeningId id);

/* The cover of either end of a link, if its surface is in `stops`; otherwise NULL. */
static inline const Face *world_link_cover(const World *world, const Opening *entry, SurfaceMask stops) {
    const Face *own = entry->cover, *far = world->openings[entry->partner].cover;
    if (own && surface_in(own->surface, stops))
        return own;
    return far && surface_in(far->surface, stops) ? far : NULL;
}

/* Whether bodies can go through an opening. A link with a covered end is a wall to them. */
static inline bool world_is_passable(const World *world, const Opening *opening) {
    return opening_is_linked(opening) && !world_link_cover(world, opening, SURFACES_STOP_BODIES);
}

/* Links two placed openings of one size. */
void world_link(World *world, OpeningId first, OpeningId second);

/* Breaks the link of a linked opening, and ejects each body in either end. Both ends stay where they are. */
void world_unlink(World *world, OpeningId id);

/* Rebuilds links, carved meshes and colliders, after a snapshot has set the poses and partners. */
void world_rebuild(World *world);

/* Rebuilds only what follows from the bodies: their colliders, and the openings that they carry. */
void world_rebuild_colliders(World *world);

/* Takes the type, shape, size, mass, surface and entity of `body`. A mass of 0 means the usual one for the
 * type. The new body is absent until world_put_body. */
BodyId world_add_body(World *world, const Body *body);

/* Puts a body at rest at a pose, from wherever it was. */
void world_put_body(World *world, BodyId id, vec3s position, Quat rotation);
void world_remove_body(World *world, BodyId id);

/* Puts a body that has an anchor to sleep at once, as an island of its own. */
void world_fix_body(World *world, BodyId id);

/* Has the coming step move a kinematic body by these velocities of its centre. Nothing can hold it back. */
void world_swing_body(World *world, BodyId id, vec3s velocity, vec3s angular_velocity);

void world_wake(World *world, BodyId id);
void world_wake_near(World *world, Aabb box);

/* Copies each pose to the previous pose. */
void world_begin_tick(World *world);

/* Advances dynamic bodies and motors by one tick. */
void world_step(World *world);

/* Queries see bodies through their colliders. Call one of these after moving a body by hand. */
void world_update_colliders(World *world);
void world_update_body_colliders(World *world, BodyId id);

typedef struct Crossing {
    OpeningId opening; /* OPENING_NONE if there is none, and then the fraction is 1 */
    float fraction;
} Crossing;

/* The first linked opening, from id `first` on, that a moving point enters. Walls do not stop the point. */
Crossing world_first_crossing(const World *world, vec3s from, vec3s motion, OpeningId first);

/* Portal crossing: takes a body whose centre has reached `entry` to the partner, with its velocities and
 * its previous pose. An upright character's box stays so. */
void world_cross_portal(World *world, BodyId id, OpeningId entry);
