#include "bake/mesh_builder.h"

#include <stdlib.h>

/* A chunk's polygons have their middles in one cube this large. */
#define CHUNK_METRES 12.0f
#define CHUNK_MAX_POLYGONS 256

enum { KEY_MATERIAL, KEY_FINISH, KEY_SIGNAL, KEY_NEGATED, KEY_CELL, KEY_ORDER = KEY_CELL + 3, KEY_COUNT };

struct PendingPolygon {
    int32_t key[KEY_COUNT]; /* polygons that differ only in KEY_ORDER may share a chunk */
    int32_t face, vertex_count;
    LevelVertex *vertices;
};

/* Clamped to the face's rectangle, since trim and wires may overhang their face but must not take another's
 * light. */
static float lightmap_coordinate(const LightmapAtlas *atlas, int face, int axis, vec3s point) {
    const AtlasRect *rect = &atlas->rects[face];
    const LightmapChart *chart = &atlas->charts[face];
    float first = (float)(axis ? rect->y : rect->x) + 0.5f;
    float last = first + (float)int_max((axis ? rect->height : rect->width) - 1, 0);
    return float_clamp(vec_dot(point, chart->axis[axis]) + chart->offset[axis], first, last) /
           (float)(axis ? atlas->height : atlas->width);
}

void mesh_builder_add(LevelMeshBuilder *builder, const PolygonStyle *style, const Polygon *polygon) {
    if (polygon->count < 3)
        return;
    PendingPolygon pending = {.key = {[KEY_MATERIAL] = (int32_t)style->material,
                                      [KEY_FINISH] = style->finish,
                                      [KEY_SIGNAL] = style->signal,
                                      [KEY_NEGATED] = style->is_negated,
                                      [KEY_ORDER] = builder->polygons.count},
                              .face = (int32_t)(style->face - builder->level->faces),
                              .vertex_count = polygon->count,
                              .vertices = ARENA_NEW(builder->scratch, LevelVertex, polygon->count)};
    vec3s middle = points_mean(polygon->points, polygon->count);
    for (int axis = 0; axis < 3; axis++)
        pending.key[KEY_CELL + axis] =
            (int32_t)floorf((middle.raw[axis] - builder->level->bounds.min.raw[axis] + 1) / CHUNK_METRES);

    Rgba color = rgba_fade(style->color, daylight_sun_factor(&builder->daylight, style->face->plane.normal));
    for (int i = 0; i < polygon->count; i++) {
        vec3s point = polygon->points[i];
        pending.vertices[i] = (LevelVertex){point,
                                            vec_dot(point, style->u.gradient) + style->u.offset,
                                            vec_dot(point, style->v.gradient) + style->v.offset,
                                            lightmap_coordinate(builder->atlas, pending.face, 0, point),
                                            lightmap_coordinate(builder->atlas, pending.face, 1, point),
                                            color};
    }
    builder->vertex_count += polygon->count;
    LIST_PUSH(builder->scratch, builder->polygons, pending);
}

static void finish_edges(const LevelMeshBuilder *builder, Arena *arena, LevelRenderData *render_data) {
    int count = builder->edges.count;
    if (count == 0)
        return;
    /* The BVH is built from the newest edge to the oldest, which fixes the order in which they are drawn. */
    const LevelEdge *newest = &builder->edges.items[count - 1];
    Aabb *boxes = ARENA_NEW(builder->scratch, Aabb, count);
    for (int i = 0; i < count; i++)
        boxes[i] = aabb_between(newest[-i].from, newest[-i].to);
    Bvh bvh = bvh_build(builder->scratch, boxes, count);
    LevelEdge *edges = ARENA_NEW(arena, LevelEdge, count);
    for (int i = 0; i < count; i++)
        edges[i] = newest[-bvh.order[i]];
    render_data->edges = edges;
    render_data->edge_node_count = bvh.node_count;
    render_data->edge_nodes = arena_copy(arena, bvh.nodes, (size_t)bvh.node_count, sizeof *bvh.nodes);
}

static int compare_keys(const PendingPolygon *a, const PendingPolygon *b, int count) {
    for (int i = 0; i < count; i++)
        if (a->key[i] != b->key[i])
            return a->key[i] < b->key[i] ? -1 : 1;
    return 0;
}

static int compare_polygons(const void *left, const void *right) {
    return compare_keys(left, right, KEY_COUNT);
}

void mesh_builder_finish(LevelMeshBuilder *builder, Arena *arena, LevelRenderData *render_data) {
    PendingPolygon *sorted = builder->polygons.items;
    if (builder->polygons.count > 0)
        qsort(sorted, (size_t)builder->polygons.count, sizeof *sorted, compare_polygons);
    LevelVertex *vertices = ARENA_NEW(arena, LevelVertex, builder->vertex_count);
    LevelPolygon *polygons = ARENA_NEW(arena, LevelPolygon, builder->polygons.count);
    LevelChunk *chunks = ARENA_NEW(builder->scratch, LevelChunk, builder->polygons.count), *chunk = NULL;

    for (int i = 0; i < builder->polygons.count; i++) {
        const PendingPolygon *pending = &sorted[i];
        if (!chunk || chunk->polygons.count == CHUNK_MAX_POLYGONS ||
            material_is_translucent(chunk->material) || compare_keys(pending, pending - 1, KEY_ORDER) != 0) {
            chunk = &chunks[render_data->chunk_count++];
            *chunk = (LevelChunk){AABB_EMPTY, pending->key[KEY_MATERIAL], pending->key[KEY_SIGNAL],
                                  {i, 0},     pending->key[KEY_NEGATED],  pending->key[KEY_FINISH]};
        }
        chunk->polygons.count++;
        polygons[i] = (LevelPolygon){{render_data->vertex_count, pending->vertex_count}, pending->face};
        for (int corner = 0; corner < pending->vertex_count; corner++) {
            vertices[render_data->vertex_count++] = pending->vertices[corner];
            chunk->bounds = aabb_include(chunk->bounds, pending->vertices[corner].position);
        }
    }
    render_data->polygon_count = builder->polygons.count;
    render_data->vertices = vertices;
    render_data->polygons = polygons;
    render_data->chunks = arena_copy(arena, chunks, (size_t)render_data->chunk_count, sizeof *chunks);
    finish_edges(builder, arena, render_data);
}
