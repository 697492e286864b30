/* Boundary evaluation: finds the polygons where dense contents meet less dense ones (opaque, glass, grate,
 * clip, air, in that order). It generates and tests, as in Requicha and Voelcker, "Boolean Operations in
 * Solid Modeling: Boundary Evaluation and Merging Algorithms", 1985.
 *
 * Wherever two kinds of contents meet, the later of the two brushes has a side there. So each side gives up
 * what later brushes touch, and for the rest compares its own contents with those on its other side. */
#pragma once

#include "compiler/csg/clip.h"
#include "compiler/csg/csg.h"

/* Fragments with equal attributes may be merged into one face. */
typedef struct FaceAttributes {
    Plane plane;
    int32_t surface;
    EntityId owner;
    const ParsedShape *shape; /* the room or solid that it is a side of, which merging ignores */
} FaceAttributes;

typedef struct CsgBoundary {
    ClipFragments fragments;
    LIST(FaceAttributes) attributes; /* one for each fragment */
} CsgBoundary;

/* The whole boundary, in whatever fragments the clipping left. */
CsgBoundary boundary_evaluate(const CsgModel *csg);

/* Gives `level` its faces and their BVH, all in `arena`. */
void merge_faces(const CsgBoundary *boundary, WorkBudget *budget, Arena *arena, Level *level);
