/* Keeps the light that changes in play up to date: the beams through openings, and the live lamps. It traces
 * only when an opening, a lamp or a panel in the way has changed. docs/light.md explains it. */
#pragma once

#include "assets/light/light_beams.h"
#include "scene/frame_plan.h"

struct PortalLight {
    FramePlan *plan;
    Glooms glooms;
    BeamWorld world;
    LightBeams beams;
    uint32_t revision; /* of the beams */

    int fixed_link_count; /* those come first in the world's */
    int live_capacity;
    Hash hash;          /* of all that the beams were traced from, but for the blockers */
    Hash blockers_hash; /* of those that mattered */
    uint32_t traced_tick;
};

/* Also allocates the frame's live lamps. */
PortalLight *portal_light_create(Arena *arena, FramePlan *plan);

/* Call once the portals are interpolated, and before any item is built. */
void portal_light_update(PortalLight *light);

/* Adds to the light of each model in `items` that of the beams, or of one, at `point`. This is the cheap way
 * to light a body: all of it or none. */
void portal_light_shade(const PortalLight *light, vec3s point, Span items);
void portal_light_shade_by(const PortalLight *light, const LightBeam *beam, vec3s point, Span items);
