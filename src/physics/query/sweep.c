#include "physics/query/sweep.h"

#include "physics/collision/overlap.h"
#include "physics/collision/sat.h"
#include "physics/collision/static_faces.h"
#include "physics/portal/carrier.h"
#include "physics/tuning.h"

#define SWEEP_MARGIN (4 * SWEEP_SKIN)

/* Rounding leaves a box that slides along a face this far inside it, and closing on it this much. */
#define INSIDE_TOLERANCE (SWEEP_SKIN / 2)
#define PARALLEL_TOLERANCE 1e-5f

/* The search for room tries the 26 neighbours on a grid that grows from 1 cm to 3 m. */
#define ROOM_FIRST_DISTANCE 0.01f
#define ROOM_GROWTH 1.5f
#define ROOM_RINGS 15

/* An exit has no headroom if something that faces it, to within 60 degrees, is this near. */
#define LEAST_HEADROOM 0.1f
#define BLOCKING_COSINE 0.5f

/* A loose body takes away no headroom from a player who goes in faster than this. */
#define BARGING_SPEED 1.5f

#define FIT_PUSHES 6
#define FIT_STEP 0.2f
#define FIT_STEPS 6

/* The axes are the planes of the Minkowski sum, so this clips a ray to a convex shape. Returns the axis that
 * stops the box sooner than `*fraction`, if any, and lowers the fraction. */
static const SeparatingAxis *first_stop(const SatQuery *sat, float *fraction) {
    const SeparatingAxis *stop = NULL;
    float enter = -FLOAT_HUGE, leave = 1;
    for (const SeparatingAxis *axis = sat->axes; axis < sat->axes + sat->count; axis++) {
        if (axis->far_separation > -INSIDE_TOLERANCE)
            return NULL;
        if (axis->separation > -INSIDE_TOLERANCE) {
            if (axis->separation + axis->rate >= SWEEP_SKIN / 2 || axis->rate > -PARALLEL_TOLERANCE)
                return NULL;
            float time = (axis->separation - SWEEP_SKIN) / -axis->rate;
            if (time > enter) {
                enter = time;
                stop = axis;
            }
        }
        if (fabsf(axis->rate) > PARALLEL_TOLERANCE)
            leave = float_min(leave, axis->rate > 0 ? -axis->separation / axis->rate
                                                    : axis->far_separation / axis->rate);
    }
    if (!stop) {
        stop = sat_best_axis(sat, 0);
        if (stop->rate > -PARALLEL_TOLERANCE)
            return NULL;
    }
    enter = float_max(enter, 0);
    if (enter > leave || enter >= *fraction)
        return NULL;
    *fraction = enter;
    return stop;
}

static const SeparatingAxis *stop_at_collider(SatQuery *sat, const Collider *box, vec3s motion,
                                              const Collider *other, float *fraction) {
    Transform pose = transform_relative(&box->pose, &other->pose);
    sat_begin(sat, box->half_extents, basis_apply_inverse(&box->pose.basis, motion), SWEEP_SKIN);
    bool near = other->shape == SHAPE_SPHERE ? sat_add_sphere(sat, pose.origin, other->half_extents.x)
                                             : sat_add_box(sat, &pose, other->half_extents);
    return near ? first_stop(sat, fraction) : NULL;
}

float sweep_box_against(const Collider *box, vec3s motion, const Collider *other) {
    SatQuery sat;
    float fraction = 1;
    stop_at_collider(&sat, box, motion, other, &fraction);
    return fraction;
}

/* The normal as it acts on the real box. A character's image follows the box by its own share along each
 * axis of the exit, and not at all where the rim holds it, so the normal's parts count by the same shares. */
static vec3s normal_at_real_pose(const World *world, const Collider *probe, vec3s motion, vec3s normal) {
    if (probe->exit == OPENING_NONE)
        return normal;
    const Basis *exit = &world->openings[probe->exit].pose.basis;
    vec3s rigid = basis_apply_inverse(exit, basis_apply(&probe->link_rotation, motion)),
          actual = basis_apply_inverse(exit, probe->motion);
    vec3s local = basis_apply_inverse(exit, normal);
    for (int i = 0; i < 3; i++)
        if (fabsf(actual.raw[i] - rigid.raw[i]) > PARALLEL_TOLERANCE &&
            fabsf(rigid.raw[i]) > PARALLEL_TOLERANCE)
            local.raw[i] *= actual.raw[i] / rigid.raw[i];
    return vec_normalize(basis_apply_inverse(&probe->link_rotation, basis_apply(exit, local)));
}

static void record_drift(const World *world, Sweep *sweep, const Collider *probe, const Collider *other) {
    Twist drift = twist_at_rest(collider_support(probe, vec_negate(sweep->normal)));
    const Twist own = collider_drift(world, probe);
    drift = twist_along(drift, &own, -1);
    if (other) {
        const Body *body = &world->bodies[other->body];
        const Twist added = body->type == BODY_KINEMATIC
                                ? (Twist){body->position, VEC_ZERO, body->angular_velocity}
                                : collider_drift(world, other);
        drift = twist_along(drift, &added, 1);
    }
    sweep->drift = vec_flush(basis_apply_inverse(&probe->link_rotation, drift.linear));
    sweep->is_beyond = probe->link_count > 0;
    sweep->entry = probe->entries[0];
}

/* `other` is NULL for the level. */
static void record_hit(const World *world, Sweep *sweep, const SeparatingAxis *stop, const Collider *probe,
                       const Collider *other) {
    sweep->hit = true;
    sweep->normal = vec_flush(basis_apply(&probe->pose.basis, stop->direction));
    sweep->body = other ? other->body : BODY_NONE;
    if (other) {
        Basis back = basis_inverse(&other->link_rotation);
        sweep->link_rotation = basis_compose(&back, &probe->link_rotation);
    }
    if (world->has_carriers)
        record_drift(world, sweep, probe, other);
}

/* What can stop a box: the space that it sweeps, with a margin only on the sides that lead. That leaves out
 * the floor that it walks on and the wall that it slides along. */
static Aabb stopping_bounds(const Collider *probe) {
    Aabb box = probe->aabb;
    for (int i = 0; i < 3; i++) {
        box.min.raw[i] += probe->motion.raw[i] < 0 ? 0 : probe->margin;
        box.max.raw[i] -= probe->motion.raw[i] > 0 ? 0 : probe->margin;
    }
    return box;
}

/* Whether the axes so far leave it possible that the box is stopped sooner than `fraction`. More axes can
 * only make the stop later. */
static bool may_stop(const SatQuery *sat, float fraction) {
    for (const SeparatingAxis *axis = sat->axes; axis < sat->axes + sat->count; axis++)
        if (axis->separation > -INSIDE_TOLERANCE &&
            (axis->rate > -PARALLEL_TOLERANCE || (axis->separation - SWEEP_SKIN) / -axis->rate >= fraction))
            return false;
    return true;
}

static void sweep_level(const World *world, const Body *shape, const Collider *probe, Sweep *sweep) {
    StaticFaceQuery query;
    static_faces_begin(&query, world, shape, probe, stopping_bounds(probe));
    for (const StaticFace *face; sweep->fraction > 0 && (face = static_faces_next(&query));) {
        float distance = -collider_depth_behind(probe, face->plane);
        if (distance > 0 && distance + vec_dot(face->plane.normal, probe->motion) >= SWEEP_SKIN / 2)
            continue;
        Polygon polygon;
        Plane plane = polygon_to_local(&probe->pose, face->points, face->count, face->plane.normal, &polygon);
        SatQuery sat;
        sat_begin(&sat, probe->half_extents,
                  vec_flush(basis_apply_inverse(&probe->pose.basis, probe->motion)), SWEEP_SKIN);
        if (!sat_add_polygon_faces(&sat, &polygon, plane) || !may_stop(&sat, sweep->fraction) ||
            !sat_add_polygon_edges(&sat, &polygon, plane))
            continue;
        const SeparatingAxis *stop = first_stop(&sat, &sweep->fraction);
        if (stop)
            record_hit(world, sweep, stop, probe,
                       face->carrier == BODY_NONE ? NULL : &world->colliders[face->carrier]);
    }
}

static bool can_meet(const World *world, const Collider *probe, const Collider *other) {
    return aabb_overlaps(&probe->aabb, &other->aabb) && other->body != probe->body &&
           bodies_collide(world, probe->body, other->body) &&
           !colliders_are_walled_apart(world, probe, other);
}

/* A carrier may slide into the wall across an exit. Only its part in the air is in an image's way, and that
 * is put in `part`. */
static const Collider *as_met_by(const World *world, const Collider *probe, const Collider *other,
                                 Collider *part) {
    if (probe->exit == OPENING_NONE || !world->bodies[other->body].is_carrier)
        return other;
    *part = collider_cut_off_at_exit(world, other, probe->exit);
    return part;
}

static void sweep_bodies(const World *world, const Collider *probe, BodyId ignored, Sweep *sweep) {
    for (const Collider *other = world->colliders; other < world->colliders + world->collider_count;
         other++) {
        if (other->body == ignored || !can_meet(world, probe, other))
            continue;
        SatQuery sat;
        Collider part;
        const SeparatingAxis *stop = stop_at_collider(
            &sat, probe, probe->motion, as_met_by(world, probe, other, &part), &sweep->fraction);
        if (stop)
            record_hit(world, sweep, stop, probe, other);
    }
}

static Distance overlap_at(const World *world, const Body *shape, const Collider *probe, unsigned with) {
    Distance deepest =
        with & OVERLAP_LEVEL ? collider_overlap_with_level(world, shape, probe) : (Distance){0, VEC_UP};
    for (const Collider *other = world->colliders; other < world->colliders + world->collider_count;
         other++) {
        if (!(with & 1U << world->bodies[other->body].type) || !can_meet(world, probe, other))
            continue;
        Collider part;
        Distance distance =
            collider_distance(probe, as_met_by(world, probe, other, &part), deepest.separation);
        if (distance.separation < deepest.separation)
            deepest = distance;
    }
    return deepest;
}

Distance sweep_overlap(const World *world, const Body *shape, BodyId id, unsigned with) {
    Collider probes[MAX_BODY_COLLIDERS];
    probes[0] = collider_of_body(world, shape, id, VEC_ZERO, SWEEP_MARGIN);
    int count = 1 + collider_add_images(world, shape, probes, probes + 1, MAX_BODY_COLLIDERS - 1);
    Distance deepest = {0, VEC_UP};
    for (int i = 0; i < count; i++) {
        Distance distance = overlap_at(world, shape, &probes[i], with);
        if (distance.separation < deepest.separation)
            deepest = (Distance){distance.separation,
                                 vec_flush(basis_apply_inverse(&probes[i].link_rotation, distance.normal))};
    }
    return deepest;
}

static bool has_room_at(const World *world, BodyId player, const Body *shape, vec3s from) {
    vec3s way = vec_sub(shape->position, from);
    return !level_raycast(world->level, from, way, SURFACES_STOP_BODIES).face &&
           world_first_crossing(world, from, way, 0).opening == OPENING_NONE &&
           sweep_overlap(world, shape, player, OVERLAP_IMMOVABLE).separation > -INSIDE_TOLERANCE;
}

bool sweep_find_room(const World *world, BodyId player, Body *shape) {
    /* The centre may lie in the plane of an eject volume, where a ray cannot tell the wall's two sides
     * apart. */
    vec3s from = shape->position;
    for (int i = 0; i < shape->eject_count; i++)
        from = vec_along(from, eject_volume_plane(&shape->ejects[i]).normal, SWEEP_MARGIN);
    Body trial = *shape;
    trial.eject_count = 0;
    float distance = ROOM_FIRST_DISTANCE;
    for (int ring = 0; ring < ROOM_RINGS; ring++) {
        for (int candidate = 0; candidate < 2 * 27; candidate++) {
            int x = candidate % 3 - 1, z = candidate / 3 % 3 - 1, y = candidate / 9 % 3 - 1;
            trial.half_extents.y = candidate < 27 ? shape->half_extents.y : PLAYER_CROUCHED_HEIGHT / 2;
            trial.position = vec_flush(vec_along(from, vec((float)x, (float)y, (float)z), distance));
            if (has_room_at(world, player, &trial, from)) {
                *shape = trial;
                return true;
            }
        }
        distance *= ROOM_GROWTH;
    }
    return false;
}

/* Pushes `shape` out of whatever cannot give way. Fails if that takes it behind the exit or through a face.
 */
static bool push_clear(const World *world, Body *shape, BodyId id, const Opening *exit, vec3s mouth) {
    vec3s ray_start = vec_along(mouth, opening_facing(exit), SWEEP_MARGIN);
    for (int push = 0; push < FIT_PUSHES; push++) {
        if (plane_distance(opening_plane(exit), shape->position) < -OPENING_PLANE_TOLERANCE / 2 ||
            level_raycast(world->level, ray_start, vec_sub(shape->position, mouth), SURFACES_STOP_BODIES)
                .face)
            return false;
        Collider probe = collider_of_body(world, shape, id, VEC_ZERO, SWEEP_MARGIN);
        Distance distance = overlap_at(world, shape, &probe, OVERLAP_IMMOVABLE);
        if (distance.separation > -INSIDE_TOLERANCE)
            return true;
        shape->position = vec_along(shape->position, distance.normal, SWEEP_SKIN - distance.separation);
    }
    return false;
}

/* The image that an arrival leaves at the entry is aligned anew, and may be in something. The player is
 * pushed out of that afterwards, but a carried opening may be so far covered that there is no room sideways.
 */
static bool leaves_room_for_image(const World *world, const Body *shape, BodyId id, const Opening *exit) {
    const Distance overlap = sweep_overlap(world, shape, id, OVERLAP_IMMOVABLE);
    if (!link_is_carried(world, exit))
        return overlap.separation > -REVEALED_DEPTH;
    const bool is_sideways = vec_dot(overlap.normal, opening_facing(exit)) < BLOCKING_COSINE;
    return overlap.separation > (is_sideways ? -SWEEP_MARGIN : -DEPENETRATION_DEPTH);
}

/* Where an upright box comes out when its centre goes into `entry` at about `point`: at the mapped centre, or
 * shifted as little as fits. */
static bool find_arrival(const World *world, BodyId id, const Opening *entry, vec3s point, vec3s *arrival) {
    const Opening *exit = &world->openings[entry->partner];
    Body shape = world->bodies[id];
    vec3s mapped = transform_apply(&entry->through, point);
    mapped = vec_along(mapped, opening_facing(exit), -plane_distance(opening_plane(exit), mapped));
    /* A turned box arrives just where its image is, and that has been swept. */
    if (!body_stays_upright(&shape)) {
        *arrival = vec_flush(mapped);
        return true;
    }
    const vec3s mouths[] = {opening_align_box(exit, mapped, shape.half_extents), exit->pose.origin};
    for (int step = 0; step < FIT_STEPS; step++) {
        for (int i = 0; i < COUNT_OF(mouths); i++) {
            shape.position = vec_along(mouths[i], opening_facing(exit), FIT_STEP * (float)step);
            if (!opening_is_capped_at(exit, mouths[i], SURFACES_STOP_BODIES) &&
                push_clear(world, &shape, id, exit, mouths[i]) &&
                leaves_room_for_image(world, &shape, id, exit)) {
                *arrival = vec_flush(shape.position);
                return true;
            }
        }
    }
    return false;
}

/* An opening with no room beyond it is solid to a player who is about to step in. */
static void close_blocked_openings(const World *world, Collider *probe) {
    for (int i = probe->touched_count - 1; i >= 0; i--) {
        const Opening *entry = &world->openings[probe->touched[i]];
        float depth = collider_depth_behind(probe, opening_plane(entry));
        bool enters = depth < INSIDE_TOLERANCE &&
                      depth - vec_dot(probe->motion, opening_facing(entry)) > -SWEEP_SKIN / 2;
        vec3s arrival;
        if (enters && !find_arrival(world, probe->body, entry, probe->pose.origin, &arrival))
            probe->touched[i] = probe->touched[--probe->touched_count];
    }
}

/* Where gravity pulls into both ends of a link, a player with no headroom at the exit would fall straight
 * back, and cross to and fro for ever. The player stands on the entry's plane instead. */
static bool would_fall_back(const World *world, BodyId id, const Opening *entry, vec3s arrival) {
    const Opening *exit = &world->openings[entry->partner];
    if (opening_facing(entry).y <= WALL_TILT || opening_facing(exit).y <= WALL_TILT)
        return false;
    Body shape = world->bodies[id];
    shape.position = arrival;
    if (!body_stays_upright(&shape))
        shape.rotation = quat_normalize(quat_compose(quat_from_basis(&entry->through.basis), shape.rotation));
    Collider probe =
        collider_of_body(world, &shape, id, vec_scale(opening_facing(exit), LEAST_HEADROOM), SWEEP_MARGIN);
    Sweep rise = {.fraction = 1, .body = BODY_NONE};
    sweep_level(world, &shape, &probe, &rise);
    sweep_bodies(world, &probe, BODY_NONE, &rise);
    bool gives_way = rise.body != BODY_NONE && world->bodies[rise.body].type == BODY_DYNAMIC &&
                     world->bodies[rise.body].anchor == ANCHOR_NONE &&
                     -vec_dot(shape.velocity, opening_facing(entry)) > BARGING_SPEED;
    return rise.hit && vec_dot(rise.normal, opening_facing(exit)) < -BLOCKING_COSINE && !gives_way;
}

static void stop_at_crossing(const World *world, const Collider *probe, Sweep *sweep) {
    for (int i = 0; i < probe->touched_count; i++) {
        const Opening *entry = &world->openings[probe->touched[i]];
        float fraction;
        if (!opening_is_crossed(entry, probe->pose.origin, probe->motion, &fraction) ||
            fraction > sweep->fraction)
            continue;
        *sweep = (Sweep){.fraction = fraction,
                         .crossed = OPENING_NONE,
                         .normal = opening_facing(entry),
                         .body = BODY_NONE};
        if (find_arrival(world, probe->body, entry, vec_along(probe->pose.origin, probe->motion, fraction),
                         &sweep->arrival) &&
            !would_fall_back(world, probe->body, entry, sweep->arrival))
            sweep->crossed = probe->touched[i];
        else
            sweep->hit = true;
    }
}

/* Each image is swept along the straight line between its two ends. */
static Sweep sweep_straight(const World *world, BodyId player, vec3s from, vec3s motion, BodyId ignored,
                            bool *has_images) {
    Body shape = world->bodies[player];
    shape.position = from;
    Collider probes[MAX_BODY_COLLIDERS];
    probes[0] = collider_of_body(world, &shape, player, vec_flush(motion), SWEEP_MARGIN);
    close_blocked_openings(world, probes);
    int count = 1 + collider_add_images(world, &shape, probes, probes + 1, MAX_BODY_COLLIDERS - 1);
    *has_images = count > 1;
    Sweep sweep = {.fraction = 1, .crossed = OPENING_NONE, .body = BODY_NONE};
    for (int i = 0; i < count; i++) {
        float before = sweep.fraction;
        sweep_level(world, &shape, &probes[i], &sweep);
        sweep_bodies(world, &probes[i], ignored, &sweep);
        if (sweep.fraction < before)
            sweep.normal = normal_at_real_pose(world, &probes[i], motion, sweep.normal);
    }
    stop_at_crossing(world, probes, &sweep);
    return sweep;
}

/* An image's path bends where the exit's rim starts to hold it, so at a stop part of the way it may be off
 * the straight line, and in a wall. Only the end of a sweep is exact, so the true stop is then found by
 * bisection. */
Sweep sweep_player(const World *world, BodyId player, vec3s from, vec3s motion, BodyId ignored) {
    bool has_images;
    Sweep sweep = sweep_straight(world, player, from, motion, ignored, &has_images);
    if (!has_images || !sweep.hit || sweep.fraction == 0)
        return sweep;
    const float length = vec_length(motion);
    float clear = 0, blocked = sweep.fraction;
    Sweep trial = sweep_straight(world, player, from, vec_scale(motion, blocked), ignored, &has_images);
    if (!trial.hit || (1 - trial.fraction) * blocked * length < SWEEP_SKIN)
        return sweep;
    sweep = trial;
    while ((blocked - clear) * length > SWEEP_SKIN / 2) {
        float middle = (clear + blocked) / 2;
        trial = sweep_straight(world, player, from, vec_scale(motion, middle), ignored, &has_images);
        if (trial.hit) {
            sweep = trial;
            blocked = middle;
        } else {
            clear = middle;
        }
    }
    sweep.fraction = clear;
    return sweep;
}
