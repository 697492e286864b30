#include "compiler/look/sketch.h"

#include <stdlib.h>

/* A chunk's polygons have their middles in one cube this large. */
#define CHUNK_METRES 12.0f
#define CHUNK_MAX_POLYGONS 256

enum { KEY_MATERIAL, KEY_SIGNAL, KEY_CELL, KEY_ORDER = KEY_CELL + 3, KEY_COUNT };

struct Stroke {
    Stroke *older;
    int32_t key[KEY_COUNT]; /* strokes that differ only in their order may share a chunk */
    int32_t face, vertex_count;
    LookVertex *vertices;
};

/* Trim and wires may hang over the edge of their face, but must not take the light of another. */
static float lightmap_place(const Atlas *atlas, int face, int axis, vec3s point) {
    const Patch *patch = &atlas->patches[face];
    const LookChart *chart = &atlas->charts[face];
    float first = (float)(axis ? patch->y : patch->x) + 0.5f;
    float last = first + (float)int_max((axis ? patch->height : patch->width) - 1, 0);
    return float_clamp(vec_dot(point, chart->axis[axis]) + chart->offset[axis], first, last) /
           (float)(axis ? atlas->height : atlas->width);
}

void sketch_add(Sketch *sketch, const Paint *paint, const Polygon *polygon) {
    if (polygon->count < 3)
        return;
    Stroke *stroke = ARENA_NEW(sketch->scratch, Stroke, 1);
    *stroke = (Stroke){.older = sketch->newest,
                       .key = {[KEY_MATERIAL] = (int32_t)paint->material,
                               [KEY_SIGNAL] = paint->signal,
                               [KEY_ORDER] = sketch->polygon_count++},
                       .face = (int32_t)(paint->face - sketch->level->faces),
                       .vertex_count = polygon->count,
                       .vertices = ARENA_NEW(sketch->scratch, LookVertex, polygon->count)};
    vec3s middle = points_mean(polygon->points, polygon->count);
    for (int axis = 0; axis < 3; axis++)
        stroke->key[KEY_CELL + axis] =
            (int32_t)floorf((middle.raw[axis] - sketch->level->bounds.min.raw[axis] + 1) / CHUNK_METRES);

    Rgba color = rgba_fade(paint->color, daylight_catch(&sketch->daylight, paint->face->plane.normal));
    for (int i = 0; i < polygon->count; i++) {
        vec3s point = polygon->points[i];
        stroke->vertices[i] = (LookVertex){point,
                                           vec_dot(point, paint->u.gradient) + paint->u.offset,
                                           vec_dot(point, paint->v.gradient) + paint->v.offset,
                                           lightmap_place(sketch->atlas, stroke->face, 0, point),
                                           lightmap_place(sketch->atlas, stroke->face, 1, point),
                                           color};
    }
    sketch->vertex_count += polygon->count;
    sketch->newest = stroke;
}

static int compare_keys(const Stroke *a, const Stroke *b, int count) {
    for (int i = 0; i < count; i++)
        if (a->key[i] != b->key[i])
            return a->key[i] < b->key[i] ? -1 : 1;
    return 0;
}

static int compare_strokes(const void *left, const void *right) {
    return compare_keys(left, right, KEY_COUNT);
}

static Stroke *sorted_strokes(const Sketch *sketch) {
    Stroke *strokes = ARENA_NEW(sketch->scratch, Stroke, sketch->polygon_count);
    int count = 0;
    for (const Stroke *stroke = sketch->newest; stroke; stroke = stroke->older)
        strokes[count++] = *stroke;
    qsort(strokes, (size_t)count, sizeof *strokes, compare_strokes);
    return strokes;
}

void sketch_finish(const Sketch *sketch, Arena *arena, LevelLook *look) {
    const Stroke *strokes = sorted_strokes(sketch);
    LookVertex *vertices = ARENA_NEW(arena, LookVertex, sketch->vertex_count);
    LookPolygon *polygons = ARENA_NEW(arena, LookPolygon, sketch->polygon_count);
    LookChunk *chunks = ARENA_NEW(sketch->scratch, LookChunk, sketch->polygon_count), *chunk = NULL;

    for (int i = 0; i < sketch->polygon_count; i++) {
        const Stroke *stroke = &strokes[i];
        if (!chunk || chunk->polygons.count == CHUNK_MAX_POLYGONS || look_is_translucent(chunk->material) ||
            compare_keys(stroke, stroke - 1, KEY_ORDER) != 0) {
            chunk = &chunks[look->chunk_count++];
            *chunk = (LookChunk){BOUNDS_EMPTY, stroke->key[KEY_MATERIAL], stroke->key[KEY_SIGNAL], {i, 0}};
        }
        chunk->polygons.count++;
        polygons[i] = (LookPolygon){{look->vertex_count, stroke->vertex_count}, stroke->face};
        for (int corner = 0; corner < stroke->vertex_count; corner++) {
            vertices[look->vertex_count++] = stroke->vertices[corner];
            chunk->bounds = bounds_include(chunk->bounds, stroke->vertices[corner].position);
        }
    }
    look->polygon_count = sketch->polygon_count;
    look->vertices = vertices;
    look->polygons = polygons;
    look->chunks = arena_copy(arena, chunks, (size_t)look->chunk_count, sizeof *chunks);
}
