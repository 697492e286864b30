#include "game/mote.h"

/* A mote that has struck something stops this far short of it. */
#define STANDOFF 0.01f

void mote_advance(const World *world, Mote *mote, float radius, unsigned kinds, RayPath *path) {
    float distance = vec_length(mote->velocity) * TICK_SECONDS;
    Ray ray = {mote->position,
               vec_normalize(mote->velocity),
               distance + radius,
               SURFACES_STOP_SHOTS,
               kinds,
               BODY_NONE,
               0};
    ray_cast(world, &ray, path);
    float left = path->hit ? float_max(path->length - radius - STANDOFF, 0) : distance;
    mote->previous_position = mote->position;
    mote->crossed = OPENING_NONE;
    mote->age_ticks++;
    for (const RaySegment *segment = path->segments; segment < path->segments + path->count; segment++) {
        if (segment->exited != OPENING_NONE) {
            mote->crossed = world->openings[segment->exited].partner;
            const Transform *through = &world->openings[mote->crossed].through;
            mote->previous_position = transform_apply(through, mote->previous_position);
            mote->velocity = vec_flush(basis_apply(&through->basis, mote->velocity));
        }
        float length = vec_distance(segment->from, segment->to);
        /* What lies just beyond an opening is struck from that side. */
        bool ends_here = segment == path->segments + path->count - 1 || (left < length && !path->hit);
        mote->position =
            vec_flush(vec_along(segment->from, vec_normalize(mote->velocity), float_clamp(left, 0, length)));
        if (ends_here)
            return;
        left -= length;
    }
}
