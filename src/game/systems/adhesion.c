#include "game/systems/adhesion.h"

#include "physics/collision/manifold.h"
#include "physics/collision/overlap.h"
#include "physics/collision/static_faces.h"
#include "physics/portal/carrier.h"
#include "physics/tuning.h"

/* A body touches what is this near. */
#define TOUCH_DISTANCE (0.9f * CONTACT_MARGIN)

/* A body that is deeper in another than this is left awake, for the solver to push out. */
#define RESTING_DEPTH 0.02f

/* Paint changes without waking anything, so a sleeping body looks at it this often. */
#define RECHECK_TICKS 8

/* Paint is read this far in from a face's edge, by a ray of twice this length. */
#define SAMPLE_INSET 0.01f

static bool is_painted_at(const Game *game, const StaticFace *face, vec3s point) {
    const vec3s normal = face->plane.normal;
    point = polygon_closest_point(face->points, face->count, normal, point);
    point = vec_add(point,
                    vec_clamp_length(vec_sub(points_mean(face->points, face->count), point), SAMPLE_INSET));
    FaceHit hit = level_raycast(game->level, vec_along(point, normal, SAMPLE_INSET),
                                vec_scale(normal, -2 * SAMPLE_INSET), SURFACES_STOP_BODIES);
    return hit.face && paint_at(&game->paint, hit.face, point) == GEL_STICKY;
}

/* The paint is read at each point of contact, and in the middle of them. */
static bool sticks_to_face(const Game *game, const Collider *collider, const StaticFace *face,
                           bool is_coated) {
    Manifold manifold;
    if (plane_distance(face->plane, collider->pose.origin) < 0 ||
        !manifold_with_face(collider, face, &manifold))
        return false;
    vec3s points[MANIFOLD_MAX_POINTS];
    int count = 0;
    for (int i = 0; i < manifold.count; i++) {
        if (manifold.separations[i] > TOUCH_DISTANCE)
            continue;
        if (is_coated || is_painted_at(game, face, manifold.points[i]))
            return true;
        points[count++] = manifold.points[i];
    }
    return count > 1 && is_painted_at(game, face, points_mean(points, count));
}

/* How a platform or flap takes a point along in this tick. A flap that is no carrier has already turned, and
 * the rest are yet to be moved by the step. */
typedef struct Carriage {
    vec3s velocity, angular_velocity;
} Carriage;

static bool has_moved(const Body *body) {
    const Quat *now = &body->rotation, *before = &body->previous_rotation;
    return now->x != before->x || now->y != before->y || now->z != before->z ||
           vec_distance(body->position, body->previous_position) > 0;
}

static Carriage carriage_at(const Body *carrier, vec3s point) {
    if (carrier->is_swung) {
        const Twist twist = body_twist(carrier);
        return (Carriage){twist_chord_velocity_at(&twist, point, TICK_SECONDS), twist.angular};
    }
    if (!has_moved(carrier))
        return (Carriage){carrier->motor_velocity, VEC_ZERO};
    Quat turn = quat_compose(carrier->rotation, quat_inverse(carrier->previous_rotation));
    Basis rotation = quat_to_basis(turn);
    vec3s moved =
        vec_add(carrier->position, basis_apply(&rotation, vec_sub(point, carrier->previous_position)));
    return (Carriage){
        vec_flush(vec_scale(vec_sub(moved, point), TICKS_PER_SECOND)),
        vec_flush(vec_scale(vec(turn.x, turn.y, turn.z), 2 * TICKS_PER_SECOND * float_sign(turn.w)))};
}

/* What a body touches. */
typedef struct Surroundings {
    Anchor anchor;
    bool is_on_level;
    bool is_disturbed; /* by a platform, a flap or an opening in motion */
    Carriage carriage; /* of the anchor, as it acts on the body's real pose */
} Surroundings;

/* The real pose must make up for the drift of the links between it and the collider that is stuck. */
static void anchor_to_surface(const World *world, const Collider *own, Carriage carriage,
                              Surroundings *found) {
    const Twist drift = collider_intended_drift(world, own);
    found->anchor = ANCHOR_SURFACE;
    found->carriage = (Carriage){
        basis_apply_inverse(&own->link_rotation, vec_sub(carriage.velocity, drift.linear)),
        basis_apply_inverse(&own->link_rotation, vec_sub(carriage.angular_velocity, drift.angular))};
}

/* The faces are those that the body can meet, so there is nothing to stick to where a portal has opened. They
 * include the wall round an opening on a carrier, which takes no paint. */
static void survey_faces(const Game *game, const Collider *own, bool is_coated, Surroundings *found) {
    const World *world = &game->world;
    StaticFaceQuery query;
    if (collider_emergence(world, own) < GRAZE_DEPTH)
        return;
    static_faces_begin(&query, world, &world->bodies[own->body], own, own->aabb);
    for (const StaticFace *face; !found->is_on_level && (face = static_faces_next(&query));) {
        const bool is_level = face->carrier == BODY_NONE;
        if ((is_level || is_coated) && sticks_to_face(game, own, face, is_coated)) {
            anchor_to_surface(world, own,
                              is_level ? (Carriage){0}
                                       : carriage_at(&world->bodies[face->carrier], own->pose.origin),
                              found);
            found->is_on_level = is_level;
        }
    }
}

static bool is_in_a_moving_opening(const World *world, const Collider *own) {
    for (int i = 0; i < own->touched_count; i++) {
        const Opening *opening = &world->openings[own->touched[i]];
        if (opening_is_carried(opening) && body_is_moved(&world->bodies[opening->carrier]))
            return true;
    }
    return false;
}

static void survey_body(const World *world, const Collider *own, const Collider *other, bool is_coated,
                        Surroundings *found) {
    const Body *body = &world->bodies[other->body];
    if (!body->present || (body->type != BODY_KINEMATIC && !(is_coated && body_is_fixed(body))) ||
        other->body == own->body)
        return;
    const Carriage carriage =
        body->type == BODY_KINEMATIC ? carriage_at(body, own->pose.origin) : (Carriage){0};
    const float step = TICK_SECONDS * (vec_length(carriage.velocity) +
                                       vec_length(carriage.angular_velocity) * vec_length(own->half_extents));
    const float reach = TOUCH_DISTANCE + step;
    const Aabb near = aabb_expand(own->aabb, step);
    if (!aabb_overlaps(&near, &other->aabb) || !bodies_collide(world, own->body, other->body) ||
        colliders_are_walled_apart(world, own, other))
        return;
    const float gap = collider_distance(own, other, reach).separation;
    if (gap > reach)
        return;
    found->is_disturbed |= step > 0;
    /* A platform that is only about to arrive is no anchor. */
    if (!is_coated || (body_is_moved(body) && gap > TOUCH_DISTANCE))
        return;
    if (found->anchor == ANCHOR_NONE && body->type == BODY_DYNAMIC)
        found->anchor = ANCHOR_BODY;
    else if (found->anchor != ANCHOR_SURFACE && body->type == BODY_KINEMATIC)
        anchor_to_surface(world, own, carriage, found);
}

/* The level comes first, so a body that a platform brings to a wall stays on the wall. */
static Surroundings survey(const Game *game, BodyId id, bool wants_anchor) {
    const World *world = &game->world;
    const Body *body = &world->bodies[id];
    const bool is_coated = wants_anchor && game->entities[body->entity].gel == GEL_STICKY;
    Collider own[MAX_BODY_COLLIDERS];
    own[0] = collider_of_body(world, body, id, VEC_ZERO, CONTACT_MARGIN);
    const int count = 1 + collider_add_images(world, body, own, own + 1, MAX_BODY_COLLIDERS - 1);
    Surroundings found = {ANCHOR_NONE};
    for (int i = 0; i < count; i++) {
        found.is_disturbed |= is_in_a_moving_opening(world, &own[i]);
        if (wants_anchor && !found.is_on_level)
            survey_faces(game, &own[i], is_coated, &found);
    }
    for (int i = 0; i < count && (is_coated || !wants_anchor || found.anchor != ANCHOR_NONE); i++)
        for (int k = 0; k < world->collider_count; k++)
            survey_body(world, &own[i], &world->colliders[k], is_coated, &found);
    return found;
}

/* Wakes a sleeping body if it should no longer be as it is. One that hangs on another is woken with that one.
 */
static void recheck(Game *game, BodyId id, bool may_be_disturbed) {
    const Body *body = &game->world.bodies[id];
    const bool is_due = (game->tick + (uint32_t)id) % RECHECK_TICKS == 0 && body->anchor != ANCHOR_BODY;
    if (!is_due && (body->anchor == ANCHOR_NONE || !may_be_disturbed))
        return;
    const Surroundings found = survey(game, id, is_due);
    if ((is_due && found.anchor != body->anchor) || (found.is_disturbed && body->anchor != ANCHOR_NONE))
        world_wake(&game->world, id);
}

static bool is_overlapped(const World *world, BodyId id) {
    const unsigned all = 1U << BODY_DYNAMIC | 1U << BODY_KINEMATIC | 1U << BODY_CHARACTER;
    return body_overlap_with_bodies(world, id, all, RESTING_DEPTH).separation < 0;
}

static void set_anchor(Game *game, BodyId id, Anchor anchor) {
    Body *body = &game->world.bodies[id];
    if ((anchor == ANCHOR_NONE) != (body->anchor == ANCHOR_NONE))
        game_emit_at_body(game, anchor == ANCHOR_NONE ? EVENT_UNSTUCK : EVENT_STUCK, id, 0);
    body->anchor = anchor;
}

/* A launcher's throw and a closing portal's ejection are stronger than the gel. */
static bool stick(Game *game, BodyId id) {
    Body *body = &game->world.bodies[id];
    if (body->held || body->eject_count > 0 || game->entities[body->entity].guided)
        return false;
    const Surroundings found = survey(game, id, true);
    if (found.anchor == ANCHOR_NONE)
        return false;
    set_anchor(game, id, found.anchor);
    body->velocity = vec_flush(vec_clamp_length(found.carriage.velocity, SPEED_LIMIT));
    body->angular_velocity =
        vec_flush(vec_clamp_length(found.carriage.angular_velocity, BOX_MAX_ANGULAR_SPEED));
    body->weightless = found.is_disturbed || is_overlapped(&game->world, id);
    if (!body->weightless)
        world_fix_body(&game->world, id);
    return true;
}

static bool is_any_panel_moving(const World *world) {
    for (const Body *body = world->bodies; body < world->bodies + world->body_count; body++)
        if (body->type == BODY_KINEMATIC && (body_is_moved(body) || has_moved(body)))
            return true;
    return false;
}

void adhesion_update(Game *game) {
    World *world = &game->world;
    if (!game->paint.has_sticky)
        return;
    const bool may_be_disturbed = is_any_panel_moving(world);
    FOR_EACH_MOVABLE_BODY (world, id)
        if (world->bodies[id].present && world->bodies[id].asleep)
            recheck(game, id, may_be_disturbed);
    /* Each round fixes the bodies that hang on those of the round before, so no ring can hold itself up. */
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        FOR_EACH_MOVABLE_BODY (world, id)
            has_grown |= body_is_awake(&world->bodies[id]) && stick(game, id) && world->bodies[id].asleep;
    }
    FOR_EACH_MOVABLE_BODY (world, id)
        if (body_is_awake(&world->bodies[id]) && world->bodies[id].anchor != ANCHOR_NONE && !stick(game, id))
            set_anchor(game, id, ANCHOR_NONE);
}
