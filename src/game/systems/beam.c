#include "game/systems/beam.h"

/* The two ends of a beam in a link match to within this distance. */
#define JOINT_TOLERANCE 0.005f

Beam *beam_create(Arena *arena, int capacity) {
    Beam *beam = ARENA_NEW(arena, Beam, 1);
    beam->capacity = capacity;
    beam->pieces = ARENA_NEW(arena, BeamPiece, capacity);
    beam->ray_caches = ARENA_NEW(arena, RayCache, capacity + RAY_MAX_SEGMENTS);
    return beam;
}

void beam_copy(Beam *to, const Beam *from) {
    to->count = from->count;
    to->hit = from->hit;
    to->normal = from->normal;
    memcpy(to->pieces, from->pieces, (size_t)from->count * sizeof *to->pieces);
}

static vec3s rotate_through(const World *world, OpeningId entry, vec3s up) {
    return vec_flush(basis_apply(&world->openings[entry].through.basis, up));
}

void beam_extend(const World *world, Beam *beam, const Ray *ray, vec3s up, RayPath *path) {
    Ray rest = *ray;
    int added;
    for (;;) {
        rest.cache = beam->ray_caches + beam->count;
        ray_cast(world, &rest, path);
        for (added = 0; added < path->count && beam->count < beam->capacity; added++) {
            const RaySegment *segment = &path->segments[added];
            if (segment->exited != OPENING_NONE)
                up = rotate_through(world, world->openings[segment->exited].partner, up);
            beam->pieces[beam->count++] = (BeamPiece){segment->from, segment->to, up};
        }
        if (beam->count == beam->capacity || !ray_resume(world, &rest, path))
            break;
        up = rotate_through(world, path->pending, up);
    }
    if (added < path->count) {
        path->hit = false;
        path->body = BODY_NONE;
    }
    beam->hit = path->hit;
    beam->normal = path->normal;
}

const Opening *beam_piece_entry(const World *world, const Beam *beam, int index) {
    const vec3s end = beam->pieces[index - 1].to;
    for (const Opening *entry = world->openings; entry < world->openings + world->opening_count; entry++) {
        const Aabb near = aabb_expand(entry->aabb, JOINT_TOLERANCE);
        if (opening_is_linked(entry) && aabb_contains(&near, end) &&
            vec_distance(transform_apply(&entry->through, end), beam->pieces[index].from) < JOINT_TOLERANCE)
            return entry;
    }
    return NULL;
}

void beam_trace_from_emitter(const World *world, Entity *entity, const EntityDef *def) {
    entity->beam->count = 0;
    if (!entity->active || entity->is_buried)
        return;
    Transform pose = entity_pose(def);
    Ray ray = ray_make(def->at, pose.basis.axis[AXIS_FACING], RAY_UNLIMITED, SURFACES_STOP_SHOTS,
                       RAY_PASSES_BRIDGES | RAY_MEETS_OVERLAPS);
    RayPath path;
    beam_extend(world, entity->beam, &ray, pose.basis.axis[AXIS_UP], &path);
}
