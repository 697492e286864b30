#include "physics/world.h"

#include <string.h>

#include "level/level.h"
#include "physics/dynamics/step_context.h"
#include "physics/portal/carrier.h"
#include "physics/portal/carve.h"
#include "physics/portal/collider.h"
#include "physics/portal/eject.h"
#include "physics/tuning.h"

/* Few bodies are in openings at once, so the images of all bodies share one small pool. */
#define IMAGES_PER_BODY 2

#define CONTACTS_PER_BODY 16
#define SPARE_CONTACTS 16

static StepContext *step_context_create(Arena *arena, WorldSize size) {
    StepContext *step = ARENA_NEW(arena, StepContext, 1);
    step->bodies = ARENA_NEW(arena, SolverBody, size.bodies);
    step->solved = ARENA_NEW(arena, BodyId, size.bodies);
    step->next_dynamic = ARENA_NEW(arena, int, size.bodies);
    step->sweep_order = ARENA_NEW(arena, BodyId, size.bodies);
    for (BodyId id = 0; id < size.bodies; id++)
        step->sweep_order[id] = id;
    step->contact_capacity =
        size.dynamic_bodies > 0 ? size.dynamic_bodies * CONTACTS_PER_BODY + SPARE_CONTACTS : 0;
    step->contacts = ARENA_NEW(arena, Contact, step->contact_capacity);
    step->cache = ARENA_NEW(arena, CachedContact, step->contact_capacity);
    return step;
}

void world_create(World *world, Arena *arena, const Level *level, WorldSize size) {
    *world = (World){.level = level,
                     .opening_count = size.openings,
                     .collider_capacity = size.bodies * (1 + IMAGES_PER_BODY) + MAX_BODY_COLLIDERS};
    world->openings = ARENA_NEW(arena, Opening, size.openings);
    for (OpeningId id = 0; id < size.openings; id++)
        world->openings[id] = (Opening){.carrier = BODY_NONE, .partner = OPENING_NONE};
    world->bodies = ARENA_NEW(arena, Body, size.bodies);
    world->colliders = ARENA_NEW(arena, Collider, world->collider_capacity);
    world->near_faces = ARENA_NEW(arena, FaceCache, size.bodies);
    world->next_movable = ARENA_NEW(arena, BodyId, size.bodies);
    world->step = step_context_create(arena, size);
}

static void copy_opening(Opening *to, const Opening *from) {
    CarvedMesh mesh = to->mesh;
    for (mesh.face_count = 0; mesh.face_count < from->mesh.face_count; mesh.face_count++)
        mesh.faces[mesh.face_count] = from->mesh.faces[mesh.face_count];
    for (mesh.point_count = 0; mesh.point_count < from->mesh.point_count; mesh.point_count++)
        mesh.points[mesh.point_count] = from->mesh.points[mesh.point_count];
    *to = *from;
    to->mesh = mesh;
}

/* Of the step's working memory, only the contact cache outlives a step. */
void world_copy(World *to, const World *from) {
    for (OpeningId id = 0; id < from->opening_count; id++)
        copy_opening(&to->openings[id], &from->openings[id]);
    memcpy(to->bodies, from->bodies, (size_t)from->body_count * sizeof *to->bodies);
    to->collider_count = from->collider_count;
    memcpy(to->colliders, from->colliders, (size_t)from->collider_count * sizeof *to->colliders);
    to->step->cache_count = from->step->cache_count;
    memcpy(to->step->cache, from->step->cache, (size_t)from->step->cache_count * sizeof *to->step->cache);
}

/* Most doors and platforms stand still, and most spare bodies stay absent. */
static bool is_collider_current(const Body *body, const Collider *collider, vec3s motion, float margin) {
    if (!body->present)
        return collider->aabb.min.x == FLOAT_HUGE;
    if (body->type != BODY_KINEMATIC || collider->margin != margin ||
        !vec_is_same(collider->motion, motion) || !vec_is_same(collider->pose.origin, body->position) ||
        !vec_is_same(collider->half_extents, body->half_extents))
        return false;
    const Basis basis = quat_to_basis(body->rotation);
    for (int i = 0; i < 3; i++)
        if (!vec_is_same(collider->pose.basis.axis[i], basis.axis[i]))
            return false;
    return true;
}

static void update_real_collider(World *world, BodyId id, vec3s motion, float margin) {
    const Body *body = &world->bodies[id];
    if (is_collider_current(body, &world->colliders[id], motion, margin))
        return;
    /* A sleeping body has not moved, and any change to an opening near it would have woken it. */
    if (!body->present)
        world->colliders[id] = (Collider){.body = id, .exit = OPENING_NONE, .aabb = AABB_EMPTY};
    else if (!body->asleep)
        world->colliders[id] = collider_of_body(world, body, id, motion, margin);
    if (body->present && !body->asleep && body->type != BODY_KINEMATIC)
        face_cache_follow(&world->near_faces[id], world->level, &world->colliders[id].aabb);
}

static void update_images(World *world) {
    world->collider_count = world->body_count;
    FOR_EACH_MOVABLE_BODY (world, id) {
        if (world->colliders[id].touched_count == 0)
            continue;
        int room = int_min(world->collider_capacity - world->collider_count, MAX_BODY_COLLIDERS - 1);
        world->collider_count += collider_add_images(world, &world->bodies[id], &world->colliders[id],
                                                     world->colliders + world->collider_count, room);
    }
}

static void update_carrier(World *world, BodyId id) {
    const Transform before = world->colliders[id].pose;
    update_real_collider(world, id, VEC_ZERO, CONTACT_MARGIN);
    carrier_move_ejects(world, id, &before);
    carrier_place_openings(world, id);
}

void world_update_body_colliders(World *world, BodyId id) {
    if (world->bodies[id].is_carrier)
        update_carrier(world, id);
    else
        update_real_collider(world, id, VEC_ZERO, CONTACT_MARGIN);
    update_images(world);
}

void world_update_colliders(World *world) {
    for (BodyId id = 0; id < world->body_count; id++)
        update_real_collider(world, id, VEC_ZERO, CONTACT_MARGIN);
    update_images(world);
}

void world_update_swept_colliders(World *world) {
    for (BodyId id = 0; id < world->body_count; id++) {
        const Body *body = &world->bodies[id];
        if (body_is_awake(body) || body_is_moved(body)) {
            vec3s velocity = body_is_driven(body) ? body->motor_velocity : body->velocity;
            update_real_collider(world, id, vec_flush(vec_scale(velocity, TICK_SECONDS)),
                                 world->step->bodies[id].margin);
        }
    }
    update_images(world);
}

void world_reserve_opening(World *world, Arena *arena, OpeningId id, const Transform *fixed, float half_width,
                           float half_height) {
    Opening *opening = &world->openings[id];
    opening->half_width = half_width;
    opening->half_height = half_height;
    carve_reserve(arena, world->level, opening, fixed);
}

bool world_can_place_opening(const World *world, OpeningId id, const Transform *pose) {
    return carve_has_room(world->level, &world->openings[id], pose);
}

static void relink(World *world, const OpeningId *ends) {
    for (int i = 0; i < 2; i++)
        world_wake_near(world, aabb_expand(world->openings[ends[i]].aabb, 2 * OPENING_TOUCH_DEPTH));
    carve_around(world, &world->openings[ends[0]], &world->openings[ends[1]]);
    world_update_colliders(world);
}

void world_unlink(World *world, OpeningId id) {
    const OpeningId ends[] = {id, world->openings[id].partner};
    world_update_colliders(world);
    for (int i = 0; i < 2; i++)
        eject_begin(world, ends[i]);
    for (int i = 0; i < 2; i++)
        world->openings[ends[i]].partner = OPENING_NONE;
    /* A renderer cannot interpolate through a link that has gone, so a crossing earlier in this tick is
     * forgotten. */
    for (Body *body = world->bodies; body < world->bodies + world->body_count; body++) {
        if (body->crossed == ends[0] || body->crossed == ends[1]) {
            body->crossed = OPENING_NONE;
            body->previous_position = body->position;
        }
    }
    relink(world, ends);
}

void world_place_opening(World *world, OpeningId id, const Transform *pose) {
    Opening *opening = &world->openings[id];
    if (opening_is_linked(opening))
        world_unlink(world, id);
    opening->placed = pose != NULL;
    opening->cover = NULL;
    opening->carrier = BODY_NONE;
    if (pose) {
        opening->pose = *pose;
        opening->aabb = opening_bounds(opening);
    }
}

void world_make_carrier(World *world, Arena *arena, BodyId id) {
    if (!world->has_carriers)
        world->step->drifts = ARENA_NEW(arena, ContactDrift, world->step->contact_capacity);
    world->has_carriers = world->bodies[id].is_carrier = true;
}

void world_mount_opening(World *world, OpeningId id, BodyId carrier, const Transform *mount) {
    Opening *opening = &world->openings[id];
    opening->carrier = carrier;
    opening->mount = *mount;
    opening->cover = NULL;
    carrier_place_openings(world, carrier);
}

void world_find_cover(World *world, OpeningId id) {
    Opening *opening = &world->openings[id];
    opening->cover =
        opening->placed && !opening_is_carried(opening) ? level_cover_at(world->level, &opening->pose) : NULL;
}

void world_link(World *world, OpeningId first, OpeningId second) {
    const OpeningId ends[] = {first, second};
    for (int i = 0; i < 2; i++) {
        Opening *entry = &world->openings[ends[i]];
        entry->through = opening_link_transform(&entry->pose, &world->openings[ends[1 - i]].pose);
        entry->partner = ends[1 - i];
    }
    relink(world, ends);
}

void world_rebuild_colliders(World *world) {
    for (BodyId id = 0; id < world->body_count; id++) {
        if (world->bodies[id].is_carrier) {
            update_real_collider(world, id, VEC_ZERO, CONTACT_MARGIN);
            carrier_place_openings(world, id);
        }
    }
    for (BodyId id = 0; id < world->body_count; id++)
        if (world->bodies[id].present && world->bodies[id].asleep)
            world->colliders[id] = collider_of_body(world, &world->bodies[id], id, VEC_ZERO, CONTACT_MARGIN);
    world_update_colliders(world);
}

void world_rebuild(World *world) {
    Opening *end = world->openings + world->opening_count;
    for (Opening *opening = world->openings; opening < end; opening++) {
        opening->aabb = opening_bounds(opening);
        world_find_cover(world, (OpeningId)(opening - world->openings));
        if (opening_is_linked(opening))
            opening->through =
                opening_link_transform(&opening->pose, &world->openings[opening->partner].pose);
    }
    world_rebuild_colliders(world);
    for (const Opening *opening = world->openings; opening < end; opening++)
        if (opening_is_linked(opening))
            carve_around(world, opening, opening);
}

/* 2/5 m r^2 for a ball and 1/6 m s^2 for a cube. Another box gets the mean of its three moments. */
static float moment_of_inertia(const Body *body, float mass) {
    return mass *
           ((body->shape == SHAPE_SPHERE ? 0.4f : 2.0f / 3) * vec_length_squared(body->half_extents) / 3);
}

BodyId world_add_body(World *world, const Body *body) {
    static const float USUAL_MASSES[] = {
        [BODY_DYNAMIC] = CUBE_MASS, [BODY_KINEMATIC] = PLATFORM_MASS, [BODY_CHARACTER] = CHARACTER_MASS};
    const float mass = body->mass > 0 ? body->mass : USUAL_MASSES[body->type];
    BodyId id = world->body_count++;
    world->next_movable[id] = INT32_MAX;
    for (BodyId i = id; body->type != BODY_KINEMATIC && i >= 0 && world->next_movable[i] == INT32_MAX; i--)
        world->next_movable[i] = id;
    world->bodies[id] = (Body){.type = body->type,
                               .shape = body->shape,
                               .half_extents = body->half_extents,
                               .mass = mass,
                               .inertia = moment_of_inertia(body, mass),
                               .surface = body->surface,
                               .is_bridge = body->is_bridge,
                               .entity = body->entity,
                               .rotation = QUAT_IDENTITY,
                               .previous_rotation = QUAT_IDENTITY,
                               .crossed = OPENING_NONE,
                               .ground = BODY_NONE};
    world_update_body_colliders(world, id);
    return id;
}

void world_remove_body(World *world, BodyId id) {
    Body *body = &world->bodies[id];
    for (int i = id; i < world->collider_count; i = int_max(i + 1, world->body_count))
        if (world->colliders[i].body == id)
            world_wake_near(world, world->colliders[i].aabb);
    body->present = body->held = body->is_swung = false;
    body->anchor = ANCHOR_NONE;
    body->velocity = body->angular_velocity = body->impact_normal = VEC_ZERO;
    body->eject_count = 0;
    body->crossed = OPENING_NONE;
    body->ignored_count = 0;
    body->ground = BODY_NONE;
    world_update_body_colliders(world, id);
}

void world_put_body(World *world, BodyId id, vec3s position, Quat rotation) {
    Body *body = &world->bodies[id];
    if (body->present)
        world_remove_body(world, id);
    body->present = true;
    body->position = body->previous_position = vec_flush(position);
    body->rotation = body->previous_rotation = rotation;
    world_update_body_colliders(world, id);
}

void world_swing_body(World *world, BodyId id, vec3s velocity, vec3s angular_velocity) {
    Body *body = &world->bodies[id];
    body->velocity = vec_flush(velocity);
    body->angular_velocity = vec_flush(angular_velocity);
    body->is_swung = body_has_velocity(body);
}

void world_fix_body(World *world, BodyId id) {
    Body *body = &world->bodies[id];
    world_update_body_colliders(world, id);
    body->asleep = true;
    body->island = id;
    body->velocity = body->angular_velocity = VEC_ZERO;
}

void world_begin_tick(World *world) {
    for (Body *body = world->bodies; body < world->bodies + world->body_count; body++) {
        body->previous_position = body->position;
        body->previous_rotation = body->rotation;
        body->crossed = OPENING_NONE;
        body->impact_speed = 0;
        body->is_swung = false;
    }
}

Crossing world_first_crossing(const World *world, vec3s from, vec3s motion, OpeningId first) {
    Crossing crossing = {OPENING_NONE, 1};
    for (OpeningId id = first; id < world->opening_count; id++) {
        float fraction;
        if (opening_is_linked(&world->openings[id]) &&
            opening_is_crossed(&world->openings[id], from, motion, &fraction) && fraction < crossing.fraction)
            crossing = (Crossing){id, fraction};
    }
    return crossing;
}

void world_cross_portal(World *world, BodyId id, OpeningId entry) {
    Body *body = &world->bodies[id];
    const Transform *through = &world->openings[entry].through;
    const Transform earlier = link_previous_transform(world, &world->openings[entry]);
    const bool drifts = link_is_moving(world, &world->openings[entry]);
    const Twist twist =
        drifts ? link_carry_twist(world, &world->openings[entry], body_twist(body)) : (Twist){0};
    body->position = transform_apply(through, body->position);
    body->previous_position = transform_apply(&earlier, body->previous_position);
    body->velocity = drifts ? twist.linear : vec_flush(basis_apply(&through->basis, body->velocity));
    body->crossed = entry;
    body->crossings++;
    if (body_stays_upright(body))
        return;
    const bool spins = drifts && body->type != BODY_CHARACTER;
    body->angular_velocity = spins ? twist.angular : basis_apply(&through->basis, body->angular_velocity);
    body->rotation = quat_normalize(quat_compose(quat_from_basis(&through->basis), body->rotation));
    body->previous_rotation =
        quat_normalize(quat_compose(quat_from_basis(&earlier.basis), body->previous_rotation));
}
