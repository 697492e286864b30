/* Cuts polygons along the outlines of the brushes that cover them. Each piece looks for one brush in the
 * set's tree, is cut by it, and leaves the rest to its own pieces, so the work follows the size of the result
 * and not the number of brushes that overlap. */
#pragma once

#include "compiler/geometry/brush.h"

typedef struct Fragment {
    Span points;
    int brush; /* what covers it, or BRUSH_NONE */
} Fragment;

/* Convex pieces of one plane. */
typedef struct Fragments {
    LIST(Fragment) pieces;
    LIST(Point) points;
} Fragments;

void fragments_add(Effort *effort, Fragments *fragments, const Point *points, int count, int brush);

static inline void fragments_clear(Fragments *fragments) {
    fragments->pieces.count = 0;
    fragments->points.count = 0;
}
static inline const Point *fragment_points(const Fragments *fragments, const Fragment *fragment) {
    return fragments->points.items + fragment->points.first;
}

typedef enum CoverResult {
    COVER_BARE,    /* the pieces that no brush covers */
    COVER_COVERED, /* the pieces that some brush covers, each still marked as it was */
    COVER_LATEST,  /* all pieces, each marked with the latest brush that covers it */
} CoverResult;

typedef struct Cover {
    const BrushSet *set;
    BrushRange range; /* the brushes that count */
    Point normal;     /* of the fragments */
    int sides;        /* a brush covers where it fills the space next to the plane, on one of these */
    CoverResult result;
} Cover;

/* Adds to `results` what `cover` makes of one polygon, which is marked with `brush`. `pending` is scratch. */
void cover_cut(const Cover *cover, const Point *points, int count, int brush, Fragments *pending,
               Fragments *results);
