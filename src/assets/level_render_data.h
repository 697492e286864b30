/* What the bake makes of a level, as plain data: polygons in chunks, a lightmap, light probes, silhouette
 * edges, and the trim and wires laid on the faces. The simulation never reads it. */
#pragma once

#include "assets/daylight.h"
#include "assets/face_parts.h"

/* Materials, in the order of drawing. */
typedef enum LevelMaterial {
    /* Opaque, and exactly the level's faces. */
    MATERIAL_LIMESTONE, /* white, in any finish */
    MATERIAL_BASALT,    /* dark, likewise */
    MATERIAL_SKY,

    /* Opaque, but stands out from the faces and is not solid. A backend may leave it out. */
    MATERIAL_CORNICE,

    /* Decals: in the plane of an opaque face, blended over it without writing depth, so that an opening cuts
     * them as it cuts the wall. */
    MATERIAL_TRIM,
    MATERIAL_IVY, /* mostly gaps: a backend that cannot draw its leaves leaves it out */
    MATERIAL_WIRE,

    /* Translucent, and exactly the level's faces. */
    MATERIAL_GLASS,
    MATERIAL_GRATE,

    MATERIAL_COUNT
} LevelMaterial;

static inline bool material_is_translucent(int material) {
    return material >= MATERIAL_GLASS;
}

/* The mouldings that trim can show. */
typedef enum TrimProfile {
    TRIM_SKIRTING, /* where a wall meets the floor */
    TRIM_FRIEZE,   /* where it meets the ceiling or the sky */
    TRIM_ARRIS,    /* along an outer corner */
    TRIM_INLAY,    /* where basalt meets limestone */
    TRIM_TIDE,     /* where a wall comes out of water that never drains */
} TrimProfile;

/* An ivy plant's size in u and v, whatever its size in metres. Its middle is at a multiple of the spacing. */
#define IVY_HALF_WIDTH 2.0f
#define IVY_LENGTH 2.5f
#define IVY_VARIETY_SPACING 8.0f

/* A wire has one dot in each such length. */
#define WIRE_DOT_SPACING 0.25f

typedef struct LevelVertex {
    vec3s position;

    /* On a face: metres, with joints at whole numbers; v runs uphill on walls.
     * On trim: metres along it, and twice its TrimProfile plus 0 to 1 away from the edge that it follows.
     * On a cornice: metres along it, and how far it stands out from its wall.
     * On a wire: dots along it, and 0 to 1 across. A mark on a wire is (0.5, 0.5) all over, and so solid. */
    float u, v;

    float light_u, light_v; /* in the lightmap, from 0 to 1 */
    Rgba color;             /* the material's own; alpha is the share of sunlight that this slope catches */
} LevelVertex;

/* A fan about its first vertex, anticlockwise seen from the front, with at most POLYGON_MAX_POINTS. All but a
 * cornice's ends are convex. */
typedef struct LevelPolygon {
    Span vertices;
    int32_t face; /* the face of the level that it shows or lies on */
} LevelPolygon;

/* Polygons that are culled and drawn together. A translucent chunk is one polygon, so it can be sorted. */
typedef struct LevelChunk {
    Aabb bounds;
    int32_t material; /* LevelMaterial */
    EntityId signal;  /* a wire is gold while this entity is on; ENTITY_NONE for what never changes colour */
    Span polygons;
    int32_t is_negated; /* the wire is gold while `signal` is off instead */
    FinishId finish;
} LevelChunk;

/* An outer corner of the level, or where stone meets sky. It is outlined when either side faces the eye. */
typedef struct LevelEdge {
    vec3s from, to;
    vec3s normals[2];
    bool is_on_cornice;
} LevelEdge;

/* Where a face lies in the lightmap. A point's place in texels is dot(point, axis) + offset, and the middle
 * of the first texel is at 0.5. */
typedef struct LightmapChart {
    vec3s axis[2];
    float offset[2];
    int32_t corner[2], size[2]; /* of its rectangle, in texels; of no size if the face takes no light */
} LightmapChart;

typedef struct LevelRenderData {
    int32_t vertex_count, polygon_count, chunk_count;
    const LevelVertex *vertices;  /* in the order of the polygons */
    const LevelPolygon *polygons; /* in the order of the chunks */
    const LevelChunk *chunks;     /* by material */

    /* Four bytes a texel, to be filtered bilinearly. Red, green and blue are all light but the sun's, over
     * LIGHT_RANGE. Alpha is the distance to the edge of the sun's shadow, above a half on the lit side, so
     * that the edge stays crisp from near by: a signed distance field. */
    int32_t lightmap_width, lightmap_height;
    const uint8_t *lightmap;
    const LightmapChart *charts; /* one for each face of the level */

    int32_t edge_node_count;
    const BvhNode *edge_nodes;
    const LevelEdge *edges; /* in the order of the BVH's leaves */

    LightGrid grid; /* all that `scene` needs to light what moves */

    bool is_draft; /* it only stands in for render data that is still being baked */
} LevelRenderData;

/* All the light, the sun's included, that falls on `point` of a drawn face. It multiplies the colour. */
vec3s lightmap_sample(const LevelRenderData *render_data, const Level *level, const Face *face, vec3s point);
