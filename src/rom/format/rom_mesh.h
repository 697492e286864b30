/* The .scenery file: a level's render data in the form that the N64 draws. Walls are sorted into a BSP tree,
 * and cut into patches whose lightmaps fit in 4 KiB of texture memory. src/rom/pack makes it.
 *
 * A file is a RomMeshHeader and then each array in the order of its count, as big-endian 32-bit words, but
 * for the two arrays of bytes at the end. Each starts at a multiple of ROM_MESH_ALIGNMENT. */
#pragma once

#include "assets/level_render_data.h"
#include "rom/format/stone_image.h"

#define ROM_MESH_MAGIC 0x50534331 /* "PSC1" */
#define ROM_MESH_ALIGNMENT 8

/* One pair of texture coordinates serves both the stone and the light, so their scales differ by a shift. */
#define STONE_TEXELS_PER_METRE 32

/* The most that a patch's lightmap may measure, in texels of 5 bits each for red, green and blue. */
#define LIGHTMAP_MAX_WIDTH 28
#define LIGHTMAP_MAX_HEIGHT 26

/* Each side of the skybox has a colour texture and a finer one, of 4 bits, for its clouds. */
#define SKY_SIDES 6
#define SKY_COLOR_SIZE 32
#define SKY_CLOUD_SIZE 64

/* From the middle of a side to its edge, in texels of cloud. The edges fall on the middles of the outermost
 * texels of colour, so that neighbours meet without a seam. */
#define SKY_HALF_SPAN (SKY_COLOR_SIZE - 1.0f)

/* A further Surface. Still water is a wall here, so that nothing under it is drawn. */
#define ROM_SURFACE_WATER SURFACE_COUNT

#define BSP_NO_NODE (-1)
#define BSP_PLANE_OPEN (-1)

typedef struct RomVertex {
    vec3s position;
    float s, t; /* in texels of stone; a wire's are its own */
} RomVertex;

/* All that is in front of the plane is under `children[0]`, and all behind it under `children[1]`. */
typedef struct BspNode {
    Plane plane;
    vec3s centre, half; /* of a box round the node and all below it */
    int32_t children[2];
    Span patches[2]; /* in the plane: those that look to its front, and to its back */

    /* Rectangles, each of four vertices, that cover all the air in the plane, anywhere in the level. Where
     * the plane hides too little for that to matter, their count is BSP_PLANE_OPEN. */
    Span gaps;
} BspNode;

/* A convex piece of an opaque face. Sky and water have no lightmap and no decals. */
typedef struct WallPatch {
    int32_t is_outer_sky; /* with nothing of the level beyond it */
    vec3s centre, half;
    Span vertices, decals;
    int32_t face;            /* in the level; not for water */
    int32_t surface;         /* Surface */
    int32_t lightmap;        /* where it starts in RomMesh.texels */
    int32_t pattern;         /* where its StoneImage does */
    int32_t light_shift;     /* a texel of light is 2 to this power of stone's */
    int32_t light_corner[2]; /* the lightmap's first texel, counted from s and t of zero */
    int32_t light_size[2];
    vec3s brightest; /* the most of each channel in its lightmap, or the colour of water */
    Rgba color;      /* of its finish, which is part of its lightmap */
} WallPatch;

/* The part of a piece of trim, or of a wire, that lies on one patch. */
typedef struct WallDecal {
    vec3s centre, half;
    float draw_distance; /* from farther off than this it is too thin to draw */
    Span vertices;
    int32_t material; /* LevelMaterial */
    EntityId signal;  /* with `is_negated`, as in LevelChunk */
    int32_t is_negated;
    Rgba color; /* a wire's while it is off; what trim multiplies its patch by, where 128 is 1 */
} WallDecal;

typedef struct SkyboxSide {
    uint8_t colors[SKY_COLOR_SIZE * SKY_COLOR_SIZE * 2];
    uint8_t clouds[SKY_CLOUD_SIZE * SKY_CLOUD_SIZE / 2];
} SkyboxSide;

/* Of 16 bits each, which fill the texture memory. */
#define IMPOSTOR_TEXELS 2048
#define IMPOSTOR_BYTES (2 * IMPOSTOR_TEXELS)

/* An upright picture that stands in for a landmark. */
typedef struct Impostor {
    vec3s centre; /* with its height taken from the sea */
    vec3s right;  /* a unit vector */
    float half[2];
    int32_t size[2];  /* in texels */
    int32_t texels;   /* where it starts in RomMesh.texels, as it is while off; then as it is while on */
    int32_t landmark; /* in the level */
} Impostor;

typedef struct RomMeshHeader {
    uint32_t magic;
    Rgba cloud_color;
    int32_t has_outer_sky;
    vec3s probe_origin;
    float probe_spacing;
    int32_t probe_size[3];
    int32_t node_count, patch_count, decal_count, vertex_count;
    int32_t pane_count, pane_vertex_count; /* a pane of glass or grate is a LevelChunk and a LevelPolygon */
    int32_t probe_count, impostor_count, sky_side_count, texel_bytes;
} RomMeshHeader;

typedef struct RomMesh {
    int32_t node_count; /* the first is the root */
    const BspNode *nodes;
    int32_t patch_count;
    const WallPatch *patches;
    const WallDecal *decals;
    const RomVertex *vertices;
    int32_t impostor_count;
    const Impostor *impostors; /* from the farthest */
    const SkyboxSide *sky;
    Rgba cloud_color;
    bool has_outer_sky;
    const uint8_t *texels;
    LevelRenderData render_data; /* only the panes and the light grid, which is all that `scene` reads */
} RomMesh;

static inline bool surface_is_stone(int32_t surface) {
    return surface == SURFACE_WHITE || surface == SURFACE_DARK;
}

static inline size_t patch_lightmap_bytes(const WallPatch *patch) {
    return (size_t)patch->light_size[0] * (size_t)patch->light_size[1] * 2;
}

/* The room that an array takes in a file. */
static inline size_t rom_mesh_padded_size(int32_t count, size_t item_size) {
    return ((size_t)count * item_size + ROM_MESH_ALIGNMENT - 1) / ROM_MESH_ALIGNMENT * ROM_MESH_ALIGNMENT;
}

/* Makes `rom_mesh` point into `bytes`, which must be aligned, outlive it, and have their words in this
 * processor's order. Returns false if they are not a whole file. */
bool rom_mesh_open(RomMesh *rom_mesh, const void *bytes, size_t size);

/* For each side of the skybox: the axis that it lies along, and those that go right and down in its textures.
 * 1, 2 and 3 are x, y and z, and their negatives the other way. */
extern const int8_t skybox_axes[SKY_SIDES][3];
