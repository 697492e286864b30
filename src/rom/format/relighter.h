/* Adds the live lamps to the lightmaps of a RomMesh, in place. It works only when they change, and on a few
 * patches in each frame, the nearest to the eye first. */
#pragma once

#include "assets/light/live_lamps.h"
#include "rom/format/rom_mesh.h"

typedef struct RelitPatch {
    WallPatch *patch;
    Hash shown, wanted; /* of the lamps that reach it */
} RelitPatch;

typedef struct Relighter {
    const Level *level;
    const RomMesh *rom_mesh;
    int patch_count; /* 0 in a level that never has a live lamp */
    RelitPatch *patches;
    Hash hash;
    int stale_count;
} Relighter;

/* The mesh's bytes must be writable. */
Relighter relighter_start(Arena *arena, const Level *level, const RomMesh *rom_mesh);

/* The nearest patch whose light is out of date, or NULL. */
RelitPatch *relighter_next(Relighter *relighter, const LiveLamps *live, vec3s eye);

/* Brings that patch up to date. `baked` is its lightmap as the file has it, since no copy is kept. */
void relighter_relight(Relighter *relighter, const LiveLamps *live, RelitPatch *relit, const uint8_t *baked);
