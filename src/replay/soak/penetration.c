#include "replay/soak/penetration.h"

#include "physics/collision/overlap.h"

/* An overlap no deeper than this is not worth measuring closely. */
#define LEAST_DEPTH 0.01f

/* Rays meet only the fronts of faces. From air, a ray meets one, and the way back from there meets none. */
static bool ray_finds_air(const Level *level, vec3s point, vec3s direction) {
    vec3s way = vec_scale(direction, 2 * aabb_half_extents(level->bounds).y + 1);
    FaceHit out = level_raycast(level, point, way, SURFACES_STOP_BODIES);
    way = vec_scale(way, out.fraction);
    return out.face && !level_raycast(level, vec_add(point, way), vec_negate(way), SURFACES_STOP_BODIES).face;
}

/* The centre of a body in an opening may be on the wall's plane, so the test is made a little in front of
 * it. */
static bool is_lost(const World *world, BodyId id) {
    Plane planes[MAX_TOUCHED_OPENINGS];
    vec3s point = world->bodies[id].position;
    for (int i = collider_clip_planes(world, &world->colliders[id], NULL, planes) - 1; i >= 0; i--)
        if (plane_distance(planes[i], point) < INVARIANT_ROCK_DEPTH)
            point = vec_along(point, planes[i].normal, INVARIANT_ROCK_DEPTH);
    /* One ray may graze an edge. */
    return !ray_finds_air(world->level, point, vec(0.31f, 1, 0.17f)) &&
           !ray_finds_air(world->level, point, vec(-0.23f, -1, 0.41f));
}

static bool is_in_eject_volume(const Body *body, vec3s point) {
    for (int i = 0; i < body->eject_count; i++) {
        const EjectVolume *eject = &body->ejects[i];
        Aabb hole = aabb_around(VEC_ZERO, vec(eject->half_width, eject->half_height, INVARIANT_ROCK_DEPTH));
        hole.min.z -= eject->depth; /* a ray from its mouth may miss a thin flap, and meet the floor below */
        if (aabb_contains(&hole, transform_apply_inverse(&eject->pose, point)))
            return true;
    }
    return false;
}

/* A ray along an opening's plane may meet the wall that rounding has left a hair before it. */
static bool grazes_opening(const World *world, BodyId id, const Ray *ray, const RayPath *path) {
    float closing = -vec_dot(basis_apply(&path->rotation, ray->direction), path->normal);
    return world->colliders[id].touched_count > 0 &&
           (ray->length - path->length) * closing < OPENING_PLANE_TOLERANCE / 2;
}

/* Casts rays from the centre towards the corners. Rays know nothing of carved meshes and images, and so
 * catch a body that those wrongly let into a wall. */
static float depth_by_rays(const World *world, BodyId id) {
    const Body *body = &world->bodies[id];
    Basis basis = quat_to_basis(body->rotation);
    vec3s reach = vec_sub(body->half_extents, vec_splat(INVARIANT_ROCK_DEPTH));
    reach = body->shape == SHAPE_SPHERE ? vec_clamp_length(reach, reach.x) : reach;
    for (int corner = 0; corner < 8; corner++) {
        vec3s way = basis_apply(
            &basis, vec_mul(reach, vec(corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1)));
        Ray ray = ray_make(body->position, vec_normalize(way), vec_length(way), SURFACES_STOP_BODIES, 0);
        ray.first_opening = body_passes_openings(world, body) ? 0 : world->opening_count;
        RayPath path;
        ray_cast(world, &ray, &path);
        /* A character's image is upright, not the continuation of its real box. */
        if (path.face && !(body->type == BODY_CHARACTER && path.count > 1) &&
            !is_in_eject_volume(body, ray_path_end(&path)) && !grazes_opening(world, id, &ray, &path))
            return INVARIANT_ROCK_DEPTH + ray.length - path.length;
    }
    return 0;
}

static Fault check_in_level(const World *world, BodyId id, InvariantCoverage *coverage) {
    const Body *body = &world->bodies[id];
    if (!body->present || body->asleep || body->type == BODY_KINEMATIC)
        return NO_FAULT;
    coverage_count(coverage, INVARIANT_ROCK, true);
    if (is_lost(world, id))
        return (Fault){FAULT_LOST, body->entity, 0};
    const Collider *real = &world->colliders[id];
    float depth =
        float_max(-collider_overlap_with_level(world, body, real).separation, depth_by_rays(world, id));
    if (depth > INVARIANT_ROCK_DEPTH)
        return (Fault){FAULT_IN_ROCK, body->entity, depth};
    if (real->touched_count == 0)
        return NO_FAULT;
    coverage_count(coverage, INVARIANT_PORTAL_IMAGE, true);
    depth = -body_overlap_with_level(world, id).separation;
    return depth > INVARIANT_ROCK_DEPTH ? (Fault){FAULT_IMAGE_IN_ROCK, body->entity, depth} : NO_FAULT;
}

/* The part of a collider behind an opening's plane is not there, so an overlap counts only for as much of
 * it as lies in front of those planes. */
static float visible_depth(const World *world, const Collider *first, const Collider *second, float depth) {
    vec3s centre;
    while (depth > LEAST_DEPTH && !colliders_overlap_by_ball(world, first, second, depth, &centre))
        depth *= 0.7f;
    return depth;
}

static void measure_pair(const World *world, const Collider *first, const Collider *second,
                         OverlapRecord *records, InvariantCoverage *coverage) {
    const Body *a = &world->bodies[first->body], *b = &world->bodies[second->body];
    bool is_holder = body_holder(a) == second->body || body_holder(b) == first->body;
    if (is_holder || (a->type == BODY_KINEMATIC && b->type == BODY_KINEMATIC) ||
        (a == b && a->type == BODY_CHARACTER) || (a->asleep && b->asleep))
        return;
    if (!coverage_count(coverage, INVARIANT_OVERLAP, bodies_collide(world, first->body, second->body)))
        return;
    float depth = -collider_distance(first, second, 0).separation;
    if (depth <= 0 || ((a->is_carrier || b->is_carrier) && colliders_are_walled_apart(world, first, second)))
        return;
    if (colliders_meet_behind_clip_plane(world, first, second))
        depth = visible_depth(world, first, second, depth);
    records[first->body].depth = float_max(records[first->body].depth, depth);
    records[second->body].depth = float_max(records[second->body].depth, depth);
}

static void measure_overlaps(OverlapRecord *records, const World *world, InvariantCoverage *coverage) {
    for (BodyId id = 0; id < world->body_count; id++)
        records[id].depth = 0;
    for (const Collider *a = world->colliders; a < world->colliders + world->collider_count; a++)
        for (const Collider *b = world->colliders; b < a; b++)
            if (aabb_overlaps(&a->aabb, &b->aabb))
                measure_pair(world, a, b, records, coverage);
}

static Fault check_overlaps(OverlapRecord *records, const World *world, InvariantCoverage *coverage) {
    measure_overlaps(records, world, coverage);
    Fault fault = NO_FAULT;
    for (BodyId id = 0; id < world->body_count; id++) {
        OverlapRecord *record = &records[id];
        record->ticks = record->depth > INVARIANT_OVERLAP_DEPTH ? record->ticks + 1 : 0;
        record->is_from_start &= record->ticks > 0;
        bool is_too_deep = record->depth > INVARIANT_DEEP_OVERLAP && !record->is_from_start;
        if (world->bodies[id].type != BODY_KINEMATIC &&
            (is_too_deep || record->ticks > INVARIANT_OVERLAP_TICKS))
            fault = (Fault){FAULT_OVERLAP, world->bodies[id].entity, record->depth};
    }
    return fault;
}

OverlapRecord *penetration_start(Arena *arena, const Game *game) {
    OverlapRecord *records = ARENA_NEW(arena, OverlapRecord, game->world.body_count);
    measure_overlaps(records, &game->world, &(InvariantCoverage){0});
    for (BodyId id = 0; id < game->world.body_count; id++)
        records[id].is_from_start = records[id].depth > INVARIANT_OVERLAP_DEPTH;
    return records;
}

Fault penetration_check(OverlapRecord *records, const Game *game, InvariantCoverage *coverage) {
    for (BodyId id = 0; id < game->world.body_count; id++) {
        Fault fault = check_in_level(&game->world, id, coverage);
        if (fault.kind != FAULT_NONE)
            return fault;
    }
    return check_overlaps(records, &game->world, coverage);
}
