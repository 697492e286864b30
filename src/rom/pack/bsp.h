/* Builds the BSP tree (binary space partition) of a level's opaque faces, cuts them into patches, and finds
 * the gaps in those planes that are mostly wall: through the gaps alone can anything beyond be seen. None of
 * this needs baked light. */
#pragma once

#include "rom/format/rom_mesh.h"

/* The longest side of a patch with the finest light, which must fit in LIGHTMAP_MAX_HEIGHT texels wherever it
 * starts. */
#define PATCH_METRES 6.0f

/* A patch before it has its light and its decals. */
typedef struct BspPolygon {
    const Face *face;
    Polygon polygon;
    FinishId finish;
} BspPolygon;

typedef struct Bsp {
    int node_count, piece_count;
    BspNode *nodes; /* their `patches` index `pieces` */
    BspPolygon *pieces;
} Bsp;

bool face_is_wall(const Face *face);

/* How many patches `face` needs at the least. This is quick whatever its size. */
int face_count_patches(const Level *level, const Face *face);

/* Takes time and memory in proportion to the patches, so count those first. For the position view, which
 * `lights_sky`, all faces are cut for the finest light. Otherwise a sky face is left whole, and so is the top
 * of each still water. */
Bsp bsp_build(Arena *arena, const Level *level, bool lights_sky);

#define MAX_GAPS 4

/* Writes four corners for each gap in the plane of `node`, and returns how many gaps there are, or
 * BSP_PLANE_OPEN if the plane is too open for them to help. They cover all the air, and maybe more. */
int bsp_find_gaps(const Bsp *bsp, const BspNode *node, vec3s corners[4 * MAX_GAPS]);
