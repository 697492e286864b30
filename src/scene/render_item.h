/* The render list: all that there is to draw besides the level's opaque faces. Items stand in the world and
 * belong to no view. */
#pragma once

#include "assets/assets.h"
#include "base/core/list.h"
#include "physics/body.h"
#include "scene/color.h"

/* At a coarse level of detail no dynamic mesh has more vertices than this, and no picture more texels. */
#define DYNAMIC_MESH_SMALL_VERTICES 64
#define DYNAMIC_MESH_SMALL_TEXELS 4096

typedef struct DynamicVertex {
    vec3s position;
    Rgba color;
    float s, t; /* in texels from the picture's top left corner; its edges go on for ever */
} DynamicVertex;

/* A surface that the scene shapes and lights itself: cloth, grass, or a picture. It shows from both sides,
 * and takes no further light. Its colour is a vertex's times a blend from its item's tint, where the picture
 * is 0 or there is none, to its item's accent. */
typedef struct DynamicMesh {
    int vertex_count, quad_count;
    DynamicVertex *vertices;
    MeshQuad *quads;
    Bitmap picture;    /* of no texels if there is none; they and each row start at a multiple of 8 bytes */
    uint32_t revision; /* differs whenever the texels do, from level to level too */
    bool is_sharp;     /* its texels show as squares */
} DynamicMesh;

typedef struct BasinView BasinView;

typedef enum RenderItemKind {
    ITEM_MODEL,  /* `mesh`, with its `texture` */
    ITEM_CHUNK,  /* a translucent `chunk` of the level: glass or a grate */
    ITEM_PORTAL, /* the rim of a `portal`, whose radii are scale.x and scale.y */
    ITEM_SHEET,  /* a two-sided rectangle with a `pattern`, whose half sizes are scale.x and scale.y */
    ITEM_SPRITE, /* a sheet that turns to face each camera */
    ITEM_RAY,    /* a sheet that turns about its own y to face each camera, and is never under a pixel wide */
    ITEM_DYNAMIC_MESH, /* `dynamic_mesh`, posed and scaled as a model is */
    ITEM_NONE,         /* withdrawn after it was listed, and never drawn */
} RenderItemKind;

typedef enum ModelTexture {
    MODEL_TEXTURE_NONE,
    MODEL_TEXTURE_LIMESTONE, /* joints on a metre grid of its own, as for basalt */
    MODEL_TEXTURE_GRATE,
    MODEL_TEXTURE_BASALT,
    MODEL_TEXTURE_FLOW, /* a tractor beam's chevrons; never at a coarse level of detail */
} ModelTexture;

typedef enum Pattern {
    PATTERN_SHADOW, /* a soft disc */
    PATTERN_GLOW,   /* a disc that is brightest in the middle */
    PATTERN_SPARK,  /* a star of four points */
    PATTERN_RING,   /* spreads where something struck */
    PATTERN_WATER,
    PATTERN_FIZZLER,
    PATTERN_RAY, /* this and the next two are for an ITEM_RAY */
    PATTERN_DOTS,
    PATTERN_TRACER,
    PATTERN_BRIDGE,
    PATTERN_CUTOUT,  /* a sprite that every backend draws as its mesh, with its spin */
    PATTERN_BASIN,   /* the surface of the item's `basin`; never at a coarse level of detail */
    PATTERN_JET,     /* for an ITEM_DYNAMIC_MESH, whose colours are its normals unless it is coarse */
    PATTERN_CURRENT, /* flows inwards if `phase` is 1, and shows only below the height `fill` */
    PATTERN_FROTH,   /* this and the next two are for an ITEM_SPRITE */
    PATTERN_DROP,
    PATTERN_BUBBLE,
    PATTERN_LASER_FIELD,
    PATTERN_SEA,    /* water that is level with the sea, and is drawn as a part of it */
    PATTERN_OFFING, /* the same, but it fades from its top edge to nothing at its bottom */
} Pattern;

typedef struct RenderItem {
    /* What culling reads lies together, from the pose's origin on, to take few cache lines. */
    Transform pose;
    float radius; /* all of it lies this near to the pose's origin, scale included */
    RenderItemKind kind;
    bool translucent; /* blended, and writes no depth; only a model or dynamic mesh can be opaque */
    bool is_decor;    /* no part of the puzzle, and so culled sooner; marked only with Lod.culls_early */
    bool is_trim;     /* only adorns something else, so the position view leaves it out */
    union {
        ModelTexture texture;
        Pattern pattern;
        int chunk; /* in the LevelRenderData */
        OpeningId portal;
        int variant; /* whichever of those the kind has, for a shader */
    };

    /* Every kind but a chunk or dynamic mesh has a mesh. A backend without shaders draws it in place of a rim
     * or pattern: unlit, two-sided, and with its vertex colours and alphas times `tint`. Under a rim goes
     * MESH_SWIRL, with `fill` for its alpha. */
    MeshId mesh;
    float spin; /* degrees by which such a backend turns it about z, before scaling */
    const DynamicMesh *dynamic_mesh;
    const BasinView *basin;

    vec3s scale;
    Color tint;
    Color accent;        /* multiplies a model's lamps and dyed parts */
    vec3s light;         /* all that falls on a model, but for the sun */
    float sun;           /* how much of the sun reaches it, from 0 to 1 */
    float shaded_height; /* the sun misses whatever is less far than this up its own y axis; 0 for none */
    float glow;          /* how far a model has turned into its accent, from 0 to 1 */
    float fill;          /* how thickly a portal's swirl covers its oval, or gel a model, from 0 to 1 */
    Gel gel;             /* the kind that covers a model */
    float phase; /* how far along its beam a piece starts, so that a pattern runs on through openings */
    BodyId body; /* the body that it is part of, with which it goes through openings; or BODY_NONE */
} RenderItem;

typedef struct LightSource {
    vec3s at;
    float radius;
    Color color; /* its alpha is the strength */
    bool is_glare;
    int glare_id; /* tells a glare from the others between frames */
} LightSource;

typedef struct RenderList {
    int count, capacity;
    RenderItem *items;
    int light_count, light_capacity;
    LightSource *lights;
    Arena *arena; /* that it grows in; NULL if its size is fixed */
} RenderList;

/* A full list of a fixed size drops what is added. */
static inline void render_list_add(RenderList *list, const RenderItem *item) {
    if (POOL_RESERVE(list->arena, list->items, list->capacity, list->count + 1))
        list->items[list->count++] = *item;
}

static inline void render_list_mark_as_trim(RenderList *list, int first) {
    for (int i = first; i < list->count; i++)
        list->items[i].is_trim = true;
}

static inline void render_list_add_source(RenderList *list, LightSource source) {
    if (POOL_RESERVE(list->arena, list->lights, list->light_capacity, list->light_count + 1))
        list->lights[list->light_count++] = source;
}

/* Brightens whatever is within `radius`, in two flat rings. */
static inline void render_list_add_light(RenderList *list, vec3s at, float radius, Color color) {
    render_list_add_source(list, (LightSource){at, radius, color});
}

/* A lamp or flame that dazzles in each view that sees it, and from which bodies cast shadows. Its own model
 * lies within `radius`. */
static inline void render_list_add_glare(RenderList *list, int id, vec3s at, float radius, Color color) {
    render_list_add_source(list, (LightSource){at, radius, color, true, id});
}
