#include "compiler/csg/clip.h"

/* A piece with more corners is halved, so that cutting it can never overflow a Winding. */
#define PIECE_MAX_POINTS 32

/* Less than half a step of the grid: enough to tell touching from overlapping, and no more. */
#define NUDGE 4e-5

/* With more cuts than this, choosing their order costs more than it saves. */
#define ORDERED_CUTS 8

/* The cost, in steps, of testing a node and of storing a piece. */
#define NODE_STEPS 3
#define PIECE_STEPS 24

/* The search goes on only for a brush that covers this many times as much as the best so far. */
#define MUCH_MORE 1.25f

typedef struct ClipSearch {
    const BrushClip *clip;
    const Winding *piece;
    Aabb box;
    BrushRange range;
    unsigned contents_mask; /* the contents that would change the piece's verdict */
    int found;
    float area_to_beat;
} ClipSearch;

void fragments_add(WorkBudget *budget, ClipFragments *fragments, const DVec3 *points, int count, int contents,
                   int next) {
    budget->steps += PIECE_STEPS;
    budget->too_many_faces |=
        fragments->pieces.count >= LIMIT_FACE_PIECES || fragments->points.count >= 5 * LIMIT_FACE_PIECES;
    if (budget->too_many_faces)
        return;
    LIST_PUSH(budget->arena, fragments->pieces,
              ((ClipFragment){{fragments->points.count, count}, contents, next}));
    LIST_APPEND(budget->arena, fragments->points, points, count);
}

/* The part of `piece` that `brush` covers. */
static bool overlap(const BrushClip *clip, int brush, const Winding *piece, Winding *part) {
    const Brush *own = &clip->set->brushes.items[brush];
    DVec3 facing = dvec_from_vec(own->shape->facing);
    if (dvec_dot(facing, facing) > 0 && dvec_dot(facing, clip->normal) < PANEL_FACING_COSINE)
        return false;
    const Halfspace *planes = brush_planes(clip->set, brush);
    winding_set(part, piece->points, piece->count);
    for (int i = 0; i < own->planes.count; i++) {
        clip->set->budget->steps += 2L * part->count;
        int sides = points_classify(part->points, part->count, &planes[i]);
        if (sides == 0 &&
            !(clip->sides & (dvec_dot(planes[i].normal, clip->normal) > 0 ? SIDE_BACK : SIDE_FRONT)))
            return false;
        if ((sides & SIDE_FRONT) && !winding_clip(part, &planes[i]))
            return false;
    }
    return true;
}

/* The bounds of the piece, inset from its edges and moved to the side that counts, so that the BVH skips the
 * many brushes that only touch it. */
static Aabb search_box(const BrushClip *clip, const Winding *piece) {
    Aabb box;
    for (int axis = 0; axis < 3; axis++) {
        double low = piece->points[0].raw[axis], high = low;
        for (int i = 1; i < piece->count; i++) {
            low = piece->points[i].raw[axis] < low ? piece->points[i].raw[axis] : low;
            high = piece->points[i].raw[axis] > high ? piece->points[i].raw[axis] : high;
        }
        double inset = high - low > 2 * NUDGE ? NUDGE : 0, shift = 0;
        if (clip->sides != SIDE_BOTH && fabs(clip->normal.raw[axis]) == 1)
            shift = clip->normal.raw[axis] * (clip->sides == SIDE_FRONT ? NUDGE : -NUDGE);
        box.min.raw[axis] = (float)(low + inset + shift);
        box.max.raw[axis] = (float)(high - inset + shift);
    }
    return box;
}

/* About how much of the piece a brush within `bounds`, and no larger than `largest`, can cover; negative if
 * none. */
static float shared_area(const ClipSearch *search, const Aabb *bounds, vec3s largest) {
    if (!aabb_overlaps(bounds, &search->box))
        return -1;
    vec3s size = vec_min(
        vec_sub(vec_min(bounds->max, search->box.max), vec_max(bounds->min, search->box.min)), largest);
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

static float node_priority(const ClipSearch *search, int node) {
    const BrushSet *set = search->clip->set;
    const BrushNodeSummary *summary = &set->summaries[node];
    set->budget->steps += NODE_STEPS;
    if (summary->range.last < search->range.first || summary->range.first > search->range.last ||
        !(summary->contents_mask & search->contents_mask))
        return -1;
    return shared_area(search, &set->bvh.nodes[node].bounds, summary->largest);
}

static void search_leaf(ClipSearch *search, const BvhNode *node) {
    const BrushSet *set = search->clip->set;
    for (int i = 0; i < node->count; i++) {
        int index = set->bvh.order[node->first + i];
        const Brush *brush = &set->brushes.items[index];
        if (index < search->range.first || index > search->range.last ||
            !(search->contents_mask & 1U << brush->contents))
            continue;
        float area = shared_area(search, &brush->bounds, vec_splat(FLOAT_HUGE));
        Winding part;
        if (area > search->area_to_beat && overlap(search->clip, index, search->piece, &part)) {
            search->found = index;
            search->area_to_beat = area * MUCH_MORE;
        }
    }
}

/* Best-first search. Any brush that changes the verdict would do, but a large one, and then a late one,
 * leaves the least work. Strictly latest first would split a stack of solids once for every layer. */
static void search_node(ClipSearch *search, int index, float priority) {
    const BrushSet *set = search->clip->set;
    if (priority <= search->area_to_beat || work_budget_is_spent(set->budget))
        return;
    if (set->bvh.nodes[index].count > 0) {
        search_leaf(search, &set->bvh.nodes[index]);
        return;
    }
    const int children[] = {index + 1, set->bvh.nodes[index + 1].skip};
    const float priorities[] = {node_priority(search, children[0]), node_priority(search, children[1])};
    int first = priorities[0] == priorities[1]
                    ? set->summaries[children[1]].range.last > set->summaries[children[0]].range.last
                    : priorities[1] > priorities[0];
    search_node(search, children[first], priorities[first]);
    search_node(search, children[!first], priorities[!first]);
}

static int find_brush(const BrushClip *clip, const Winding *piece, const ClipFragment *state) {
    if (state->next > clip->range.last)
        return BRUSH_NONE;
    unsigned contents_mask = clip->verdicts ? 0 : ~0U;
    for (int contents = 0; contents < CONTENTS_NONE && clip->verdicts; contents++)
        contents_mask |= (unsigned)(clip->verdicts[contents] != clip->verdicts[state->contents]) << contents;
    if (!(contents_mask & clip->set->summaries[0].contents_mask))
        return BRUSH_NONE;
    ClipSearch search = {
        clip, piece, search_box(clip, piece), {state->next, clip->range.last}, contents_mask, BRUSH_NONE, -1};
    search_node(&search, 0, node_priority(&search, 0));
    return search.found;
}

static int count_on_plane(const Winding *winding, const Halfspace *plane) {
    int count = 0;
    for (int i = 0; i < winding->count; i++)
        count += fabs(halfspace_distance(plane, winding->points[i])) <= ON_PLANE_EPSILON;
    return count;
}

/* The square of the length of the cut that `plane` would make. */
static double chord_squared(const Winding *piece, const Halfspace *plane) {
    DVec3 ends[2] = {{{0}}};
    for (int i = 0, previous = piece->count - 1; i < piece->count; previous = i++) {
        DVec3 from = piece->points[previous], to = piece->points[i];
        double start = halfspace_distance(plane, from), end = halfspace_distance(plane, to);
        if ((start > 0) != (end > 0))
            ends[start > 0] = dvec_add(from, dvec_scale(dvec_sub(to, from), start / (start - end)));
    }
    DVec3 chord = dvec_sub(ends[0], ends[1]);
    return dvec_dot(chord, chord);
}

/* The shortest cut comes first, to keep the pieces compact. A long strip would be cut again by every brush
 * along it. */
static int best_cut(const Winding *piece, const Halfspace *const *cuts, int count) {
    int best = 0;
    double shortest = (double)FLOAT_HUGE;
    for (int i = 0; i < count && count > 1 && count <= ORDERED_CUTS; i++) {
        double length = chord_squared(piece, cuts[i]);
        best = length < shortest ? i : best;
        shortest = fmin(shortest, length);
    }
    return best;
}

/* Leaves in `piece` what `brush` covers, and adds the rest to `pending` with the piece's old state. */
static void split_by_brush(const BrushClip *clip, int brush, Winding *piece, const ClipFragment *state,
                           ClipFragments *pending) {
    WorkBudget *budget = clip->set->budget;
    Winding part;
    overlap(clip, brush, piece, &part);
    const Halfspace *planes = brush_planes(clip->set, brush), *cuts[WINDING_MAX_POINTS];
    int count = 0;
    for (int i = 0; i < clip->set->brushes.items[brush].planes.count; i++)
        if (count_on_plane(&part, &planes[i]) >= 2)
            cuts[count++] = &planes[i];
    for (; count > 0; count--) {
        int best = best_cut(piece, cuts, count);
        const Halfspace *cut = cuts[best];
        cuts[best] = cuts[count - 1];
        budget->steps += 4L * piece->count;
        if (points_classify(piece->points, piece->count, cut) != SIDE_BOTH)
            continue;
        Halfspace outside = halfspace_flip(*cut);
        winding_set(&part, piece->points, piece->count);
        winding_clip(&part, &outside);
        fragments_add(budget, pending, part.points, part.count, state->contents, state->next);
        winding_clip(piece, cut);
    }
}

static void classify_piece(const BrushClip *clip, Winding *piece, ClipFragment state, ClipFragments *pending,
                           ClipFragments *results) {
    WorkBudget *budget = clip->set->budget;
    for (;;) {
        while (piece->count > PIECE_MAX_POINTS) {
            Winding rest;
            winding_halve(piece, &rest);
            fragments_add(budget, pending, rest.points, rest.count, state.contents, state.next);
        }
        int brush = find_brush(clip, piece, &state);
        if (brush == BRUSH_NONE)
            break;
        split_by_brush(clip, brush, piece, &state, pending);
        state.contents = clip->set->brushes.items[brush].contents;
        state.next = brush + 1;
    }
    if (!clip->verdicts || clip->verdicts[state.contents] != VERDICT_DROP)
        fragments_add(budget, results, piece->points, piece->count, state.contents, state.next);
}

void clip_to_brushes(const BrushClip *clip, const DVec3 *points, int count, ClipFragments *pending,
                     ClipFragments *results) {
    Winding piece;
    winding_set(&piece, points, count);
    fragments_clear(pending);
    classify_piece(clip, &piece, (ClipFragment){.contents = CONTENTS_NONE, .next = clip->range.first},
                   pending, results);
    while (pending->pieces.count > 0 && !work_budget_is_spent(clip->set->budget)) {
        ClipFragment last = pending->pieces.items[--pending->pieces.count];
        winding_set(&piece, fragment_points(pending, &last), last.points.count);
        pending->points.count = last.points.first;
        classify_piece(clip, &piece, last, pending, results);
    }
}
