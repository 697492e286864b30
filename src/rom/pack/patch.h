/* Makes a WallPatch of a polygon of the BSP tree: its texture coordinates, its lightmap, and the trim and
 * wires that lie on it, clipped to it as decals. */
#pragma once

#include "rom/pack/bsp.h"

/* Where a patch's texture coordinates start, and which way they run. */
typedef struct PatchChart {
    vec3s origin; /* on the face, at a corner of the stone's pattern */
    vec3s right, down;
} PatchChart;

/* Fills in all of `patch` but its spans, its finish and where its lightmap is. */
PatchChart patch_plan(WallPatch *patch, const BspPolygon *piece);

RomVertex patch_vertex(const PatchChart *chart, vec3s point);

/* Writes the patch's colour under the light of `render_data`. If that is NULL, a texel's colour says where in
 * the level it is. */
void patch_bake_lightmap(const WallPatch *patch, const BspPolygon *piece, const PatchChart *chart,
                         const Level *level, const LevelRenderData *render_data, uint8_t *texels);

/* Writes the RDP's 16-bit colour, dithered by the texel's place. */
void texel_put(uint8_t *texel, vec3s color, int x, int y);

/* The most of each channel in a baked lightmap. */
vec3s patch_brightest(const WallPatch *patch, const uint8_t *texels);

/* Beyond these a chamber loses trim, so that its memory is known before it is baked. */
#define MAX_DECALS 768
#define MAX_DECAL_VERTICES (5 * MAX_DECALS)

typedef struct WallDecalList {
    int count, vertex_count;
    WallDecal decals[MAX_DECALS];
    RomVertex vertices[MAX_DECAL_VERTICES];
} WallDecalList;

typedef struct DecalSpace {
    int decals, vertices;
} DecalSpace;

/* Adds the parts of `material` that lie on `piece`, while the list stays within `room`. Returns what the
 * others would have taken. */
DecalSpace decals_add(WallDecalList *list, DecalSpace room, const Level *level,
                      const LevelRenderData *render_data, LevelMaterial material, const BspPolygon *piece,
                      const PatchChart *chart);
