/* Cuts polygons along the outlines of the brushes that cover them. Each piece looks for one brush in the
 * set's tree, is cut by it, and leaves the rest to its own pieces, so the work follows the size of the result
 * and not the number of brushes that overlap. */
#pragma once

#include "compiler/geometry/brush.h"

typedef struct Fragment {
    Span points;
    int stuff; /* of the latest brush that covers it, or one that has the same verdict */
    int next;  /* while it is being cut: the first brush that can still change that */
} Fragment;

/* Convex pieces of one plane. */
typedef struct Fragments {
    LIST(Fragment) pieces;
    LIST(Point) points;
} Fragments;

void fragments_add(Effort *effort, Fragments *fragments, const Point *points, int count, int stuff, int next);

static inline void fragments_clear(Fragments *fragments) {
    fragments->pieces.count = 0;
    fragments->points.count = 0;
}
static inline const Point *fragment_points(const Fragments *fragments, const Fragment *fragment) {
    return fragments->points.items + fragment->points.first;
}

#define VERDICT_DROP 0

typedef struct Cover {
    const BrushSet *set;
    BrushRange range; /* the brushes that count */
    Point normal;     /* of the polygon */
    int sides;        /* a brush covers where it fills the space next to the plane, on one of these */

    /* What becomes of a part, by the stuff of the latest brush that covers it: VERDICT_DROP, or any number
     * that the caller likes. Parts with one verdict are not cut apart. */
    const uint8_t *verdicts;
} Cover;

/* Adds the parts of one polygon that are not dropped to `results`. `pending` is scratch. */
void cover_cut(const Cover *cover, const Point *points, int count, Fragments *pending, Fragments *results);
