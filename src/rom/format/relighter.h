/* Adds the live lamps to the lightmaps of a RomMesh, in place. It works only when they change, and on a few
 * patches in each frame, the nearest to the eye first. */
#pragma once

#include "assets/light/live_lamps.h"
#include "rom/format/rom_mesh.h"

/* What a relighter needs for each patch, besides a copy of its lightmap. */
typedef struct RelitPatch {
    WallPatch *patch;
    Hash shown, wanted; /* of the lamps that reach it */
} RelitPatch;

typedef struct Relighter {
    const Level *level;
    const RomMesh *rom_mesh;
    uint8_t *texels;      /* the mesh's own */
    const uint8_t *baked; /* NULL in a level that never has a live lamp */
    int patch_count;
    RelitPatch *patches;
    Hash hash;
    int stale_count;
} Relighter;

/* The mesh's bytes must be writable. */
Relighter relighter_start(Arena *arena, const Level *level, const RomMesh *rom_mesh);

/* Lights the next patch that needs it, and returns that; or NULL if none does. */
const WallPatch *relighter_step(Relighter *relighter, const LiveLamps *live, vec3s eye);
