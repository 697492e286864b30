#include "game/beam.h"

void beam_extend(const World *world, Beam *beam, int most, const Ray *ray, vec3s up, RayPath *path) {
    Ray remembering = *ray;
    remembering.memories = beam->memories + beam->count;
    ray_cast(world, &remembering, path);
    int added = 0;
    for (; added < path->count && beam->count < most; added++) {
        const RaySegment *segment = &path->segments[added];
        if (segment->exited != OPENING_NONE)
            up = vec_flush(
                basis_apply(&world->openings[world->openings[segment->exited].partner].through.basis, up));
        beam->pieces[beam->count++] = (BeamPiece){segment->from, segment->to, up};
    }
    if (added < path->count) {
        path->hit = false;
        path->body = BODY_NONE;
    }
    beam->hit = path->hit;
    beam->normal = path->normal;
}

void beam_shine(const World *world, Entity *entity, const EntityDef *def, int most) {
    entity->beam->count = 0;
    if (!entity->active)
        return;
    Transform pose = entity_pose(def);
    Ray ray = {
        def->at, pose.basis.axis[AXIS_FACING], BEAM_RANGE, SURFACES_STOP_SHOTS, RAY_PASSES_LIGHT, BODY_NONE,
        0};
    RayPath path;
    beam_extend(world, entity->beam, most, &ray, pose.basis.axis[AXIS_UP], &path);
}
