/* Clips polygons against a set of brushes, and classifies each fragment by the latest brush that covers it. A
 * piece finds one covering brush in the set's BVH, is split by it, and leaves the other brushes to its own
 * parts. The work therefore follows the size of the result, and not the number of brushes that overlap. */
#pragma once

#include "compiler/csg/brush.h"

typedef struct ClipFragment {
    Span points;
    int contents; /* of the latest brush that covers it, or one that has the same verdict */
    int next;     /* the brush after that one, or the first of the range if none covers it */
} ClipFragment;

/* Convex pieces of one plane. */
typedef struct ClipFragments {
    LIST(ClipFragment) pieces;
    LIST(DVec3) points;
} ClipFragments;

void fragments_add(WorkBudget *budget, ClipFragments *fragments, const DVec3 *points, int count, int contents,
                   int next);

static inline void fragments_clear(ClipFragments *fragments) {
    fragments->pieces.count = 0;
    fragments->points.count = 0;
}
static inline const DVec3 *fragment_points(const ClipFragments *fragments, const ClipFragment *fragment) {
    return fragments->points.items + fragment->points.first;
}

#define VERDICT_DROP 0

typedef struct BrushClip {
    const BrushSet *set;
    BrushRange range; /* the brushes that count */
    DVec3 normal;     /* of the polygon */
    int sides;        /* a brush covers where it fills the space next to the polygon, on these sides */

    /* For each kind of contents, the fate of a fragment whose latest covering brush has it: VERDICT_DROP, or
     * any class that the caller likes. The polygon is never split between parts with the same verdict.
     * Without a table, every brush is a class of its own, and nothing is dropped. */
    const uint8_t *verdicts;
} BrushClip;

/* Adds the parts of one polygon that are not dropped to `results`. `pending` is scratch. */
void clip_to_brushes(const BrushClip *clip, const DVec3 *points, int count, ClipFragments *pending,
                     ClipFragments *results);
