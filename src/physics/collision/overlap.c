#include "physics/collision/overlap.h"

#include "physics/collision/static_faces.h"
#include "physics/tuning.h"

Distance collider_overlap_with_level(const World *world, const Body *body, const Collider *collider) {
    Distance deepest = {0, VEC_UP};
    StaticFaceQuery query;
    static_faces_begin(&query, world, body, collider, aabb_expand(collider->aabb, -collider->margin));
    for (const StaticFace *face; (face = static_faces_next(&query));) {
        if (plane_distance(face->plane, collider->pose.origin) < -OPENING_PLANE_TOLERANCE)
            continue;
        Distance overlap = collider_distance_to_face(collider, face, deepest.separation);
        if (overlap.separation < deepest.separation)
            deepest = overlap;
    }
    return deepest;
}

Distance body_overlap_with_level(const World *world, BodyId id) {
    const Body *body = &world->bodies[id];
    Collider colliders[MAX_BODY_COLLIDERS];
    colliders[0] = collider_of_body(world, body, id, VEC_ZERO, CONTACT_MARGIN);
    int count = 1 + collider_add_images(world, body, colliders, colliders + 1, MAX_BODY_COLLIDERS - 1);
    Distance deepest = {0, VEC_UP};
    for (int i = 0; i < count; i++) {
        Distance overlap = collider_overlap_with_level(world, body, &colliders[i]);
        float emerged = collider_emergence(world, &colliders[i]);
        if (overlap.separation < -emerged - GRAZE_DEPTH)
            overlap = (Distance){-emerged, vec_negate(opening_facing(&world->openings[colliders[i].exit]))};
        if (overlap.separation < deepest.separation)
            deepest = (Distance){overlap.separation,
                                 basis_apply_inverse(&colliders[i].link_rotation, overlap.normal)};
    }
    return deepest;
}

/* The overlap of two colliders if it is deeper than `min_depth` where both really are; otherwise a
 * separation of 0. */
static Distance real_overlap(const World *world, const Collider *first, const Collider *second,
                             float min_depth) {
    const Distance none = {0, VEC_UP};
    if (!aabb_overlaps(&first->aabb, &second->aabb) || first == second ||
        !bodies_collide(world, first->body, second->body) || colliders_are_walled_apart(world, first, second))
        return none;
    Distance distance = collider_distance(first, second, 0);
    vec3s centre;
    bool is_real = distance.separation < -min_depth &&
                   (!colliders_meet_behind_clip_plane(world, first, second) ||
                    colliders_overlap_by_ball(world, first, second, min_depth, &centre));
    return is_real ? distance : none;
}

Distance body_overlap_with_bodies(const World *world, BodyId id, unsigned types, float min_depth) {
    Distance deepest = {0, VEC_UP};
    const Collider *end = world->colliders + world->collider_count;
    for (int i = id; i < world->collider_count; i = int_max(i + 1, world->body_count)) {
        const Collider *own = &world->colliders[i];
        for (const Collider *other = world->colliders; own->body == id && other < end; other++) {
            if (!(types & 1U << world->bodies[other->body].type) || world->bodies[other->body].ground == id)
                continue;
            /* The depth of a partly hidden overlap may be far too large to push by. Contacts deal with those.
             */
            if (world->bodies[id].type != BODY_KINEMATIC &&
                world->bodies[other->body].type != BODY_KINEMATIC &&
                colliders_meet_behind_clip_plane(world, own, other))
                continue;
            Distance distance = real_overlap(world, own, other, min_depth);
            if (distance.separation < deepest.separation)
                deepest = (Distance){distance.separation,
                                     vec_flush(basis_apply_inverse(&own->link_rotation, distance.normal))};
        }
    }
    return deepest;
}

float body_depth_in_itself(const World *world, BodyId id, float min_depth) {
    float depth = 0;
    for (int i = id; i < world->collider_count; i = int_max(i + 1, world->body_count))
        for (int k = int_max(i + 1, world->body_count);
             world->colliders[i].body == id && k < world->collider_count; k++)
            if (world->colliders[k].body == id)
                depth = float_max(
                    depth,
                    -real_overlap(world, &world->colliders[i], &world->colliders[k], min_depth).separation);
    return depth;
}

static bool bodies_overlap(const World *world, BodyId first, BodyId second) {
    const Collider *end = world->colliders + world->collider_count;
    for (const Collider *own = world->colliders; own < end; own++)
        for (const Collider *other = world->colliders; own->body == first && other < end; other++)
            if (other->body == second && aabb_overlaps(&own->aabb, &other->aabb) &&
                collider_distance(own, other, 0).separation < 0)
                return true;
    return false;
}

static void stop_ignoring_separated(World *world, BodyId id) {
    Body *body = &world->bodies[id];
    for (int i = body->ignored_count - 1; i >= (int)body->held; i--)
        if (!bodies_overlap(world, id, body->ignored[i]))
            body->ignored[i] = body->ignored[--body->ignored_count];
}

/* A character's box is upright at both ends of a link, and a body that is being ejected reaches into the
 * wall, not through a link. So the hidden part of either can lie inside a body that never touched it.
 * Forcing the two apart when that part comes out would drive one into the rim. */
static void ignore_revealed_overlaps(World *world, const Collider *clipped) {
    const Body *body = &world->bodies[clipped->body];
    for (const Collider *other = world->colliders; other < world->colliders + world->collider_count;
         other++) {
        /* A body that is being ejected against a door or flap would otherwise stay in the wall for good. */
        bool can_be_revealed = world->bodies[other->body].type == BODY_KINEMATIC
                                   ? body->type == BODY_DYNAMIC
                                   : body->type == BODY_CHARACTER || other->touched_count > 0;
        if (can_be_revealed && real_overlap(world, clipped, other, REVEALED_DEPTH).separation < 0)
            body_ignore(&world->bodies[clipped->body], other->body);
    }
}

void overlaps_ignore_jammed(World *world, BodyId id, float min_depth) {
    const Collider *end = world->colliders + world->collider_count;
    for (const Collider *own = world->colliders; own < end; own++)
        for (const Collider *other = world->colliders; own->body == id && other < end; other++)
            if (other->body != id && world->bodies[other->body].type == BODY_DYNAMIC &&
                real_overlap(world, own, other, min_depth).separation < 0)
                body_ignore(&world->bodies[id], other->body);
}

void overlaps_ignore_arrival(World *world, BodyId player) {
    world_update_body_colliders(world, player);
    for (const Collider *own = world->colliders; own < world->colliders + world->collider_count; own++)
        if (own->body == player)
            ignore_revealed_overlaps(world, own);
}

void overlaps_update_ignored(World *world) {
    for (BodyId id = 0; id < world->body_count; id++)
        stop_ignoring_separated(world, id);
    for (const Collider *own = world->colliders; own < world->colliders + world->collider_count; own++) {
        const Body *body = &world->bodies[own->body];
        /* A rider has no contact with the top of its ground, whose image may come up through it. */
        bool rides_in_opening = body->ground != BODY_NONE && world->colliders[body->ground].touched_count > 0;
        if (body->eject_count > 0 ||
            (body->type == BODY_CHARACTER && (own->touched_count > 0 || rides_in_opening)))
            ignore_revealed_overlaps(world, own);
    }
}
