/* Moving openings. An opening may be mounted on a carrier, which is a kinematic body. Its link then changes
 * with time, and whatever goes through keeps its velocity relative to the two ends:
 *
 *     v' = R (v - entry's velocity) + exit's velocity
 *
 * What that adds to R v is the link's drift. docs/portal-physics.md derives it. */
#pragma once

#include "physics/world.h"

/* An opening's velocities are its carrier's. */
static inline Twist opening_twist(const World *world, const Opening *opening) {
    return opening_is_carried(opening) ? body_twist(&world->bodies[opening->carrier])
                                       : twist_at_rest(opening->pose.origin);
}

static inline vec3s opening_velocity_at(const World *world, const Opening *opening, vec3s point) {
    if (!opening_is_carried(opening))
        return VEC_ZERO;
    Twist twist = opening_twist(world, opening);
    return twist_velocity_at(&twist, point);
}

static inline bool opening_is_moving(const World *world, const Opening *opening) {
    return opening_is_carried(opening) && body_has_velocity(&world->bodies[opening->carrier]);
}

static inline bool link_is_carried(const World *world, const Opening *entry) {
    return opening_is_carried(entry) || opening_is_carried(&world->openings[entry->partner]);
}

static inline bool link_is_moving(const World *world, const Opening *entry) {
    return opening_is_moving(world, entry) || opening_is_moving(world, &world->openings[entry->partner]);
}

/* The twist beyond a link of something that has `twist` on this side. */
Twist link_carry_twist(const World *world, const Opening *entry, Twist twist);

/* The twist that a collider has while its body is at rest. It is zero unless it is an image beyond a moving
 * link. */
Twist collider_drift(const World *world, const Collider *collider);

/* Before a step: the twist that a kinematic body is to have in it, and collider_drift for those twists. */
Twist body_intended_twist(const Body *body);
Twist collider_intended_drift(const World *world, const Collider *collider);

/* An opening's pose and link as they were when the tick began. */
Transform opening_previous_pose(const World *world, const Opening *opening);
Transform link_previous_transform(const World *world, const Opening *entry);

/* How far a body has taken a point that is fixed to it since the tick began, when the point was at `point`.
 */
vec3s body_displacement_of(const Body *body, vec3s point);

static inline vec3s opening_displacement_of(const World *world, const Opening *opening, vec3s point) {
    return opening_is_carried(opening) ? body_displacement_of(&world->bodies[opening->carrier], point)
                                       : VEC_ZERO;
}

/* world_first_crossing for a point that has moved while the openings did, since the tick began. Each opening
 * is tested against the point's path relative to it. If one is crossed, `from` and `motion` become that path,
 * which has the same end. */
Crossing carriers_first_crossing(const World *world, vec3s *from, vec3s *motion);

/* While contacts are being found, how far a carrier will take a point in the coming step; otherwise zero. */
vec3s carrier_motion_at(const World *world, BodyId carrier, vec3s point);

/* Likewise how far its turning moves the surface of a collider about that collider's centre. */
float carrier_swing(const World *world, BodyId carrier, const Collider *collider);

/* A collider with its motion, margin and AABB as a carrier sees them. */
Collider collider_seen_from(const World *world, const Collider *collider, BodyId carrier);

/* The carrier with a face on which a flat thing at `pose` lies, or BODY_NONE. */
BodyId carrier_at(const World *world, const Transform *pose);

/* Brings the openings on a carrier to where its collider now is, with their links and meshes. */
void carrier_place_openings(World *world, BodyId carrier);

/* Takes along the eject volumes on a carrier that has moved from the pose `before`. */
void carrier_move_ejects(World *world, BodyId carrier, const Transform *before);
