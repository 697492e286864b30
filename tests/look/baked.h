/* Levels that are compiled and baked for one test, and ways to ask what they look like. */
#pragma once

#include "compiler/compiler.h"
#include "compiler/look/bake.h"
#include "support/testing.h"

#include <stdio.h>
#include <string.h>

typedef struct Baked {
    Arena arena;
    const Level *level;
    const LevelLook *look;
    Daylight daylight;
} Baked;

/* `keys` is a level's JSON without its braces, format and name, and with ' for ". */
static inline Baked bake(const char *keys) {
    Baked baked = {0};
    size_t size = strlen(keys) + 64;
    char *json = ARENA_NEW(&baked.arena, char, size);
    snprintf(json, size, "{'format': 1, 'name': 'Test', %s}", keys);
    for (char *quote = json; (quote = strchr(quote, '\''));)
        *quote = '"';
    baked.level = level_compile_text(&baked.arena, json);
    assert_non_null(baked.level);
    baked.look = look_bake(&baked.arena, baked.level);
    baked.daylight = daylight_of((Sky)baked.level->sky);
    return baked;
}

/* The light at `point` of the masonry that looks along `normal` there. */
static inline vec3s light_on(const Baked *baked, vec3s point, vec3s normal) {
    FaceHit hit = level_cast(baked->level, vec_along(point, normal, 0.01f), vec_scale(normal, -0.02f),
                             SURFACES_STOP_SIGHT);
    assert_non_null(hit.face);
    return look_light_at(baked->look, baked->level, hit.face, point);
}

static inline Polygon look_polygon(const LevelLook *look, int index) {
    Span vertices = look->polygons[index].vertices;
    Polygon polygon = {.count = vertices.count};
    for (int i = 0; i < vertices.count; i++)
        polygon.points[i] = look->vertices[vertices.first + i].position;
    return polygon;
}

/* Steps through the polygons of one material: for (Visit v = {look, material}; visit_next(&v);) */
typedef struct Visit {
    const LevelLook *look;
    int material;
    int next;
    const LookChunk *chunk;
    const LookVertex *vertices;
    int face;
    Polygon polygon;
} Visit;

static inline bool visit_next(Visit *visit) {
    for (; visit->next < visit->look->polygon_count; visit->next++) {
        visit->chunk = visit->chunk ? visit->chunk : visit->look->chunks;
        visit->chunk += visit->next == visit->chunk->polygons.first + visit->chunk->polygons.count;
        if (visit->chunk->material == visit->material) {
            visit->vertices = visit->look->vertices + visit->look->polygons[visit->next].vertices.first;
            visit->face = visit->look->polygons[visit->next].face;
            visit->polygon = look_polygon(visit->look, visit->next++);
            return true;
        }
    }
    return false;
}

#define FOR_EACH_POLYGON(visit, baked, wanted)                                                               \
    for (Visit visit = {.look = (baked)->look, .material = (wanted)}; visit_next(&(visit));)

static inline float area_of(const Baked *baked, LookMaterial material) {
    float area = 0;
    FOR_EACH_POLYGON(visit, baked, material) {
        area += polygon_area(visit.polygon.points, visit.polygon.count);
    }
    return area;
}
