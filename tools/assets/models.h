/* Reads the text of data/models, which docs/art.md describes. */
#pragma once

#include "shapes.h"

#define MAX_MODELS 512
#define MAX_PAINTS 128

typedef enum Detail { DETAIL_FINE, DETAIL_COARSE } Detail;

typedef struct Model {
    const char *name;
    Facets facets;
} Model;

typedef struct NamedPaint {
    const char *name;
    Rgba color;
    Finish finish;
} NamedPaint;

/* Start with the arena and detail set, and the rest zero. */
typedef struct Library {
    Arena *arena;
    Detail detail;
    int model_count, paint_count;
    Model models[MAX_MODELS];
    NamedPaint paints[MAX_PAINTS];
} Library;

/* Adds a file's paints and models. Returns NULL, or "FILE:LINE: error: MESSAGE" for its first fault. */
const char *library_read(Library *library, const char *file, const char *text);

/* Returns NULL if there is no such model. */
const Model *library_find(const Library *library, const char *name);

/* Joins the corners that are alike. */
Mesh model_mesh(Arena *arena, const Model *model);

/* Lists the edges that get an outline. */
void mesh_find_edges(Arena *arena, Mesh *mesh);
