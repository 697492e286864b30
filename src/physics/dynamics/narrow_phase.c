/* The narrow phase: makes a contact for each pair of colliders that really touch. The manifold comes from
 * the whole shapes, and is then clipped by the planes of the openings that they are in. */
#include "physics/collision/static_faces.h"
#include "physics/dynamics/step_context.h"
#include "physics/portal/carrier.h"
#include "physics/portal/collider.h"
#include "physics/tuning.h"

/* A player who presses on a body within 60 degrees of straight down may be standing on it. */
#define RIDING_COSINE 0.5f

static float depth_of(const Manifold *manifold) {
    float depth = 0;
    for (int i = 0; i < manifold->count; i++)
        depth = float_max(depth, -manifold->separations[i]);
    return depth;
}

static bool meets_face(const World *world, const Collider *collider, const StaticFace *face,
                       Manifold *manifold) {
    if (face->carrier == BODY_NONE)
        return manifold_with_face(collider, face, manifold);
    const Collider seen = collider_seen_from(world, collider, face->carrier);
    return manifold_with_face(&seen, face, manifold);
}

void narrow_phase_collide_with_level(World *world, const Collider *collider) {
    StaticFaceQuery query;
    static_faces_begin(&query, world, &world->bodies[collider->body], collider, collider->aabb);
    const float deepest = collider_emergence(world, collider) + GRAZE_DEPTH;
    Manifold manifold;
    for (const StaticFace *face; (face = static_faces_next(&query));)
        if (meets_face(world, collider, face, &manifold) && depth_of(&manifold) < deepest)
            contact_add(world, collider, NULL, face->carrier, &manifold);
}

/* Two bodies in one opening meet at both of its ends, in the same way. The end with the lower id takes the
 * whole contact, whichever side their centres are on, just as a real doorway would give one contact. In a
 * corner they may share a second link, and a lower end of that one keeps the contact here. */
static bool is_met_at_partner(const World *world, const Collider *first, const Collider *second) {
    bool in_higher_end = false;
    for (int i = 0; i < first->touched_count; i++) {
        OpeningId id = first->touched[i];
        if (!colliders_share_opening(world, first, second, id))
            continue;
        if (id < world->openings[id].partner)
            return false;
        in_higher_end = true;
    }
    return in_higher_end;
}

/* A manifold's points are where the second shape is now. This is how far that moves before the two meet. */
static vec3s drift_before_meeting(const Collider *first, const Collider *second, const Manifold *manifold) {
    float advance = vec_length(manifold->advance), speed = vec_distance(first->motion, second->motion);
    return advance > FLOAT_TINY && speed > FLOAT_TINY
               ? vec_scale(second->motion, float_min(advance / speed, 1))
               : VEC_ZERO;
}

/* Each point behind the plane slides towards a point before it until it is on the plane, by the way that
 * leaves it deepest. Dropping it would lose the overlap between the two. */
static void clip_manifold(Manifold *manifold, Plane plane, vec3s drift) {
    const Manifold whole = *manifold;
    float heights[MANIFOLD_MAX_POINTS];
    for (int i = 0; i < whole.count; i++)
        heights[i] = plane_distance(plane, vec_add(whole.points[i], drift)) + OPENING_CLIP_TOLERANCE;
    manifold->count = 0;
    for (int i = 0; i < whole.count; i++) {
        vec3s point = whole.points[i];
        float distance = heights[i] < 0 ? FLOAT_HUGE : whole.separations[i];
        for (int k = 0; k < whole.count && heights[i] < 0; k++) {
            if (heights[k] <= OPENING_CLIP_TOLERANCE)
                continue;
            float share = heights[i] / (heights[i] - heights[k]);
            float between = whole.separations[i] + (whole.separations[k] - whole.separations[i]) * share;
            if (between < distance) {
                distance = between;
                point = vec_lerp(whole.points[i], whole.points[k], share);
            }
        }
        manifold->points[manifold->count] = point;
        manifold->separations[manifold->count] = distance;
        manifold->count += distance < FLOAT_HUGE;
    }
}

static void clip_to_openings(const World *world, const Collider *collider, const Collider *other, vec3s drift,
                             Manifold *manifold) {
    Plane planes[MAX_TOUCHED_OPENINGS];
    for (int i = collider_clip_planes(world, collider, other, planes) - 1; i >= 0; i--)
        clip_manifold(manifold, planes[i], drift);
}

/* Whether an image seems to be deeper in something than it has come out of the wall, so that the depth
 * belongs to its hidden part. Where two bodies share the opening, their overlap beyond it is real. */
static bool is_too_deep(const World *world, const Collider *collider, const Collider *other, float depth) {
    return collider->exit != OPENING_NONE &&
           !colliders_share_opening(world, collider, other, collider->exit) &&
           depth >= collider_emergence(world, collider) + GRAZE_DEPTH;
}

/* Pushing `other` behind a clip plane of `collider` separates the two as well, and may be the shorter way. */
static void try_clip_normals(const World *world, const Collider *collider, const Collider *other, float side,
                             Distance *distance) {
    Plane planes[MAX_TOUCHED_OPENINGS];
    for (int i = collider_clip_planes(world, collider, other, planes) - 1; i >= 0; i--) {
        float width = -collider_depth_behind(other, plane_flip(planes[i]));
        if (width > distance->separation)
            *distance = (Distance){width, vec_scale(planes[i].normal, side)};
    }
}

/* Two shapes may overlap in front of an opening although every point of their manifold is behind it. They
 * then get one point of contact inside the real overlap. */
static bool contact_inside_overlap(const World *world, const Collider *first, const Collider *second,
                                   Manifold *manifold) {
    Distance distance = collider_distance(first, second, 0);
    if (distance.separation > -GRAZE_DEPTH ||
        !colliders_overlap_by_ball(world, first, second, GRAZE_DEPTH, manifold->points))
        return false;
    try_clip_normals(world, first, second, 1, &distance);
    try_clip_normals(world, second, first, -1, &distance);
    manifold->count = 1;
    manifold->normal = vec_flush(distance.normal);
    manifold->advance = VEC_ZERO;
    manifold->separations[0] = distance.separation;
    if (first->shape == SHAPE_SPHERE)
        manifold->points[0] = vec_along(first->pose.origin, distance.normal, -first->half_extents.x);
    else if (second->shape == SHAPE_SPHERE)
        manifold->points[0] = vec_along(second->pose.origin, distance.normal, second->half_extents.x);
    return true;
}

/* Keeps what is really there of a manifold, and returns whether anything is. */
static bool keep_real_points(const World *world, const Collider *first, const Collider *second,
                             Manifold *manifold) {
    const float whole_depth = depth_of(manifold);
    const vec3s drift = drift_before_meeting(first, second, manifold);
    clip_to_openings(world, first, second, drift, manifold);
    clip_to_openings(world, second, first, drift, manifold);
    const float depth = depth_of(manifold);
    bool is_real = manifold->count > 0 && !is_too_deep(world, first, second, depth) &&
                   !is_too_deep(world, second, first, depth);
    bool lost_overlap = whole_depth > (is_real ? depth : 0) + GRAZE_DEPTH;
    Manifold inner;
    if (!lost_overlap || (is_real && depth > GRAZE_DEPTH) ||
        !contact_inside_overlap(world, first, second, &inner))
        return is_real;
    *manifold = inner;
    return true;
}

static bool comes_after(const World *world, BodyId first, BodyId second) {
    const Body *a = &world->bodies[first], *b = &world->bodies[second];
    if (a->type != b->type)
        return a->type > b->type;
    return body_is_fixed(a) != body_is_fixed(b) ? body_is_fixed(a) : first > second;
}

bool narrow_phase_collide_pair(World *world, const Collider *first, const Collider *second) {
    const Body *a = &world->bodies[first->body], *b = &world->bodies[second->body];
    /* The same body comes first in every step, which warm starting needs, and it is a dynamic one. */
    if (comes_after(world, first->body, second->body))
        return narrow_phase_collide_pair(world, second, first);
    if (a->type != BODY_DYNAMIC || !(body_is_awake(a) || body_is_awake(b) || body_is_moved(b)))
        return false;
    if (!bodies_collide(world, first->body, second->body) || is_met_at_partner(world, first, second) ||
        colliders_are_walled_apart(world, first, second))
        return false;
    Collider part;
    if (b->type == BODY_KINEMATIC && first->exit != OPENING_NONE) {
        part = collider_cut_off_at_exit(world, second, first->exit);
        second = &part;
    }
    Manifold manifold;
    if (!manifold_between(first, second, &manifold) || !keep_real_points(world, first, second, &manifold))
        return false;
    /* A rider is carried along after the step, and must not hold its own ground down. Ground that has got
     * into its rider has failed to lift them, as under a ceiling, and is then stopped. */
    if (b->ground == first->body && manifold.normal.y < -RIDING_COSINE &&
        depth_of(&manifold) < DEPENETRATION_DEPTH)
        return false;
    /* A body that was woken earlier in this search has no inverse mass yet. */
    const bool wakes_second = b->asleep && !body_is_fixed(b);
    if (wakes_second || world->step->bodies[first->body].inverse_mass == 0) {
        world_wake(world, first->body);
        if (!body_is_fixed(b))
            world_wake(world, second->body);
        return true;
    }
    contact_add(world, first, second, BODY_NONE, &manifold);
    return false;
}
