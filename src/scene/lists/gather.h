/* Fills the frame's RenderList with all that is in the world but the opaque level. The visuals build the
 * items. This step decides their order, since a list of a fixed size drops the last. */
#pragma once

#include "scene/lists/instances.h"

/* Ordering items by importance costs rays, so it goes on only for so long after a pool was last full. */
#define CROWDED_FRAMES 60

/* The parts of the RenderList that views draw. The viewmodels are in it too. */
typedef struct ItemGroups {
    int chunk_count;         /* the level's translucent chunks come first, and never change */
    InstanceList instances;  /* what openings can cut */
    Span fixed;              /* rims, entities and particles */
    BeamMeshes *beam_meshes; /* NULL if the budget has effects, which draw that light better */
} ItemGroups;

void gather_init(ItemGroups *groups, Arena *arena, FramePlan *plan);

/* Also adds each player's HUD to the overlay. The views must be grown. */
void gather_items(ItemGroups *groups, FramePlan *plan);

/* Adds debug lines that show what a body in an opening collides with. */
void collision_view_add(Frame *frame, const World *world);
