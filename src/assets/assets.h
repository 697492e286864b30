/* Models, fonts and textures as constant data. tools/assets makes them from data/ at build time, as C.
 * The lists of their ids, in asset_ids.h, are made from data/ too: see CMakeLists.txt in this folder. */
#pragma once

#include "assets/asset_ids.h"
#include "assets/color.h"
#include "assets/teapot.h"
#include "base/math/aabb.h"

/* An index into Assets.meshes. MESH_NAME is `model name` in data/models, and props follow those. */
typedef int32_t MeshId;

#define MESH_ENUMERATOR(id, name) MESH_##id,
enum { MESH_NONE = -1, MESH_LIST(MESH_ENUMERATOR) MESH_NAMED_COUNT };

#define MESH_NORMAL_UNIT 127

/* How a vertex takes light. */
typedef enum VertexFinish {
    FINISH_MATT,
    FINISH_METAL, /* has a highlight, where the backend can afford one */
    FINISH_LAMP,  /* takes no light: its colour is multiplied by the accent of whatever draws it */
    FINISH_DYED,  /* matt, and multiplied by the accent */
} VertexFinish;

typedef struct MeshVertex {
    vec3s position;
    int8_t normal[3]; /* times MESH_NORMAL_UNIT */
    uint8_t finish;   /* VertexFinish */
    Rgba color;
} MeshVertex;

/* Anticlockwise from the front. A triangle repeats its last corner. */
typedef struct MeshQuad {
    uint16_t corners[4];
} MeshQuad;

/* Where two quads meet. The edge is on the silhouette when only one of them faces the eye. */
typedef struct MeshEdge {
    uint16_t ends[2], quads[2];
} MeshEdge;

typedef struct Mesh {
    const char *name;
    float radius; /* about its origin */
    int32_t vertex_count, quad_count;
    const MeshVertex *vertices;
    const MeshQuad *quads;
    int32_t edge_count; /* a coarse mesh has none */
    const MeshEdge *edges;
} Mesh;

/* One byte a texel, top row first. */
typedef struct Bitmap {
    int32_t width, height;
    const uint8_t *texels;
} Bitmap;

/* In texels. The pen is on the baseline, and y grows downwards. */
typedef struct Glyph {
    uint32_t codepoint;
    int16_t x, y, width, height; /* in the font's atlas */
    int16_t left, top;           /* from the pen to its corner */
    float advance;
} Glyph;

/* ICON_NAME is `model icon_name`: a square glyph, centred on the pen, at a private-use codepoint. */
#define ICON_ENUMERATOR(id, name) ICON_##id,
enum { ICON_BEFORE_FIRST = 0xdfff, ICON_LIST(ICON_ENUMERATOR) ICON_END };

typedef struct Font {
    float size; /* from one line of text to the next */
    int32_t glyph_count;
    const Glyph *glyphs; /* by codepoint */
    Bitmap atlas;        /* coverage */
} Font;

#define FONT_EM_PER_LINE 0.84f

enum { FONT_SMALL, FONT_LARGE, FONT_COUNT };

/* Textures are grey, and tile. The stones and the grate are TEXTURE_METRES across, and 255 is the surface's
 * own colour. The grate and one dot of a wire are coverage. The clouds go once round the sky, from the
 * horizon in the bottom row to 66 degrees up, in Mercator's projection; a value over a half is cloud. */
typedef enum TextureId {
    TEXTURE_LIMESTONE,
    TEXTURE_BASALT,
    TEXTURE_GRATE,
    TEXTURE_NEAR_GRATE, /* a corner of the grate, NEAR_GRATE_ZOOM times as large */
    TEXTURE_CLOUDS,
    TEXTURE_WIRE,
    TEXTURE_BUBBLES, /* coverage: the marks on each gel, in the order of Gel */
    TEXTURE_ZIGZAGS,
    TEXTURE_JOINTS,
    TEXTURE_HONEYCOMB,
    TEXTURE_COUNT
} TextureId;

#define CLOUD_MERCATOR_HEIGHT 1.57f /* of the top row, in radians at the horizon */
#define CLOUD_DRIFT 0.0005f         /* turns a second, anticlockwise; as in shaders/sky/distant.vert */
#define TEXTURE_METRES 2.0f
#define NEAR_GRATE_ZOOM 3

/* PICTOGRAM_NAME is `model sign_name`. A sign shows its pictograms in this order. */
#define PICTOGRAM_ENUMERATOR(id, name) PICTOGRAM_##id,
typedef enum Pictogram { PICTOGRAM_NONE, PICTOGRAM_LIST(PICTOGRAM_ENUMERATOR) PICTOGRAM_COUNT } Pictogram;

/* See scene/typeset.h. */
typedef struct TextShaper TextShaper;

typedef struct Assets {
    int32_t mesh_count;
    const Mesh *meshes;
    Font fonts[FONT_COUNT];
    Bitmap textures[TEXTURE_COUNT];
    Bitmap pictograms; /* squares of coverage, from top to bottom in the order of PICTOGRAM_LIST */
    const Teapot *teapot;
    const TextShaper *shaper; /* NULL unless a backend has added one to a copy */
} Assets;

/* Each set is a library of its own: postern_assets_fine for the desktop, postern_assets_coarse for the N64. A
 * backend hands one to the layers above. */
extern const Assets assets_fine, assets_coarse;

/* Returns MESH_NONE if there is no such mesh. */
MeshId assets_find_mesh(const Assets *assets, const char *name);

bool font_has_glyph(const Font *font, uint32_t codepoint);

/* A character that the font lacks gives its question mark. */
const Glyph *font_glyph(const Font *font, uint32_t codepoint);
