/* Collects polygons in any order, and batches them into chunks by material and by cell of a coarse grid, for
 * culling and drawing. */
#pragma once

#include "bake/atlas.h"
#include "bake/bake.h"
#include "base/core/list.h"

typedef struct PendingPolygon PendingPolygon;

typedef struct LevelMeshBuilder {
    const Level *level;
    const LightmapAtlas *atlas;
    Daylight daylight;
    Arena *scratch;
    LIST(PendingPolygon) polygons;
    LIST(LevelEdge) edges;
    int vertex_count;
    int neighbour_count; /* the faces that trim has tested beside edges, to bound its work */
} LevelMeshBuilder;

/* A texture coordinate that is linear in space, like OpenGL's texgen: dot(point, gradient) + offset. */
typedef struct TexGen {
    vec3s gradient;
    float offset;
} TexGen;

/* The coordinate that has `value` at `point`. */
static inline TexGen texgen_through(vec3s point, float value, vec3s gradient) {
    return (TexGen){gradient, value - vec_dot(point, gradient)};
}

typedef struct PolygonStyle {
    LevelMaterial material;
    EntityId signal;
    const Face *face; /* the face whose light the polygon takes */
    Rgba color;
    TexGen u, v;
    bool is_negated; /* as in LevelChunk */
    FinishId finish;
} PolygonStyle;

/* A style that no signal changes, which is that of everything but wires. */
static inline PolygonStyle plain_style(LevelMaterial material, const Face *face, Rgba color, TexGen u,
                                       TexGen v) {
    return (PolygonStyle){material, ENTITY_NONE, face, color, u, v};
}

/* An empty polygon adds nothing. */
void mesh_builder_add(LevelMeshBuilder *builder, const PolygonStyle *style, const Polygon *polygon);

/* Fills in the vertices, polygons, chunks and edges of `render_data`. */
void mesh_builder_finish(LevelMeshBuilder *builder, Arena *arena, LevelRenderData *render_data);

/* The procedural decoration, in decor/. trim_add returns how many faces its budget left bare. */
int trim_add(LevelMeshBuilder *builder);
WireOmissions wires_add(LevelMeshBuilder *builder);
