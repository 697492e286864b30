#include "compiler/geometry/cover.h"

#include <string.h>

/* A piece with more corners is halved, so that cutting it can never overflow a Winding. */
#define PIECE_MAX_POINTS 32

/* Less than half a step of the grid: enough to tell touching from overlapping, and no more. */
#define NUDGE 4e-5

/* With more cuts than this, choosing their order costs more than it saves. */
#define ORDERED_CUTS 8

/* A panel's `facing` picks the faces within 10 degrees of it. */
#define FACING_COSINE 0.9848

/* What storing a piece costs, in steps. */
#define PIECE_STEPS 24

typedef struct Search {
    const Cover *cover;
    const Winding *piece;
    Bounds box;
    BrushRange range; /* narrows as later brushes are found */
    int found;
} Search;

void fragments_add(Effort *effort, Fragments *fragments, const Point *points, int count, int brush) {
    effort->steps += PIECE_STEPS;
    effort->too_many_faces |=
        fragments->pieces.count >= LIMIT_FACE_PIECES || fragments->points.count >= 5 * LIMIT_FACE_PIECES;
    if (effort->too_many_faces)
        return;
    LIST_PUSH(effort->arena, fragments->pieces, ((Fragment){{fragments->points.count, count}, brush}));
    LIST_RESERVE(effort->arena, fragments->points, count);
    memcpy(fragments->points.items + fragments->points.count, points, (size_t)count * sizeof *points);
    fragments->points.count += count;
}

/* The part of `piece` that `brush` covers. */
static bool overlap(const Cover *cover, int brush, const Winding *piece, Winding *part) {
    const Brush *own = &cover->set->brushes.items[brush];
    Point facing = point_from_vec(own->shape->facing);
    if (point_dot(facing, facing) > 0 && point_dot(facing, cover->normal) < FACING_COSINE)
        return false;
    const Halfspace *planes = brush_planes(cover->set, brush);
    winding_set(part, piece->points, piece->count);
    for (int i = 0; i < own->planes.count; i++) {
        cover->set->effort->steps += 2L * part->count;
        int sides = points_sides(part->points, part->count, &planes[i]);
        if (sides == 0 &&
            !(cover->sides & (point_dot(planes[i].normal, cover->normal) > 0 ? SIDE_BACK : SIDE_FRONT)))
            return false;
        if ((sides & SIDE_FRONT) && !winding_clip(part, &planes[i]))
            return false;
    }
    return true;
}

/* The bounds of the piece, drawn in from its edges and moved to the side that matters, so that the many
 * brushes which only touch it are passed over in the tree. */
static Bounds search_box(const Cover *cover, const Winding *piece) {
    Bounds box;
    for (int axis = 0; axis < 3; axis++) {
        double low = piece->points[0].raw[axis], high = low;
        for (int i = 1; i < piece->count; i++) {
            low = piece->points[i].raw[axis] < low ? piece->points[i].raw[axis] : low;
            high = piece->points[i].raw[axis] > high ? piece->points[i].raw[axis] : high;
        }
        double inset = high - low > 2 * NUDGE ? NUDGE : 0, shift = 0;
        if (cover->sides != SIDE_BOTH && fabs(cover->normal.raw[axis]) == 1)
            shift = cover->normal.raw[axis] * (cover->sides == SIDE_FRONT ? NUDGE : -NUDGE);
        box.min.raw[axis] = (float)(low + inset + shift);
        box.max.raw[axis] = (float)(high - inset + shift);
    }
    return box;
}

static float shared_area(const Bounds *a, const Bounds *b) {
    vec3s size = vec_max(vec_sub(vec_min(a->max, b->max), vec_max(a->min, b->min)), VEC_ZERO);
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

static void search_leaf(Search *search, const TreeNode *node) {
    const BrushSet *set = search->cover->set;
    for (int i = 0; i < node->count; i++) {
        int brush = set->tree.order[node->first + i];
        Winding part;
        if (brush < search->range.first || brush > search->range.last ||
            !bounds_overlap(&set->brushes.items[brush].bounds, &search->box) ||
            !overlap(search->cover, brush, search->piece, &part))
            continue;
        search->found = brush;
        search->range.first = search->cover->result == COVER_LATEST ? brush + 1 : set->brushes.count;
    }
}

/* Where any brush will do, one that covers much is tried first. */
static void search_node(Search *search, int index) {
    const BrushSet *set = search->cover->set;
    const TreeNode *nodes = set->tree.nodes;
    set->effort->steps += 3;
    if (set->ranges[index].last < search->range.first || set->ranges[index].first > search->range.last ||
        !bounds_overlap(&nodes[index].bounds, &search->box) || effort_is_spent(set->effort))
        return;
    if (nodes[index].count > 0) {
        search_leaf(search, &nodes[index]);
        return;
    }
    int left = index + 1, right = nodes[left].skip;
    bool right_first = search->cover->result == COVER_LATEST
                           ? set->ranges[right].last > set->ranges[left].last
                           : shared_area(&nodes[right].bounds, &search->box) >
                                 shared_area(&nodes[left].bounds, &search->box);
    search_node(search, right_first ? right : left);
    search_node(search, right_first ? left : right);
}

static int find_brush(const Cover *cover, const Winding *piece) {
    if (cover->set->tree.node_count == 0 || cover->range.first > cover->range.last)
        return BRUSH_NONE;
    Search search = {cover, piece, search_box(cover, piece), cover->range, BRUSH_NONE};
    search_node(&search, 0);
    return search.found;
}

static int count_on_plane(const Winding *winding, const Halfspace *plane) {
    int count = 0;
    for (int i = 0; i < winding->count; i++)
        count += fabs(halfspace_height(plane, winding->points[i])) <= ON_PLANE;
    return count;
}

/* The square of the length of the cut that `plane` would make. */
static double chord_squared(const Winding *piece, const Halfspace *plane) {
    Point ends[2] = {{{0}}};
    for (int i = 0, previous = piece->count - 1; i < piece->count; previous = i++) {
        Point from = piece->points[previous], to = piece->points[i];
        double start = halfspace_height(plane, from), end = halfspace_height(plane, to);
        if ((start > 0) != (end > 0))
            ends[start > 0] = point_add(from, point_scale(point_sub(to, from), start / (start - end)));
    }
    Point chord = point_sub(ends[0], ends[1]);
    return point_dot(chord, chord);
}

/* Short cuts first keep the pieces fat: long strips would each be cut again by every brush along them. */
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

/* Leaves in `piece` what `brush` covers, and adds the rest to `pending`. */
static void trim_to_brush(const Cover *cover, int brush, Winding *piece, Fragments *pending) {
    Effort *effort = cover->set->effort;
    Winding part;
    overlap(cover, brush, piece, &part);
    const Halfspace *planes = brush_planes(cover->set, brush), *cuts[WINDING_MAX_POINTS];
    int count = 0;
    for (int i = 0; i < cover->set->brushes.items[brush].planes.count; i++)
        if (count_on_plane(&part, &planes[i]) >= 2)
            cuts[count++] = &planes[i];
    for (; count > 0; count--) {
        int best = best_cut(piece, cuts, count);
        const Halfspace *cut = cuts[best];
        cuts[best] = cuts[count - 1];
        effort->steps += 4L * piece->count;
        if (points_sides(piece->points, piece->count, cut) != SIDE_BOTH)
            continue;
        Halfspace outside = halfspace_flip(*cut);
        winding_set(&part, piece->points, piece->count);
        winding_clip(&part, &outside);
        fragments_add(effort, pending, part.points, part.count, BRUSH_NONE);
        winding_clip(piece, cut);
    }
}

static void take_last(Effort *effort, Fragments *pending, Winding *piece) {
    const Fragment *last = &pending->pieces.items[--pending->pieces.count];
    winding_set(piece, fragment_points(pending, last), last->points.count);
    pending->points.count = last->points.first;
    while (piece->count > PIECE_MAX_POINTS) {
        Winding rest;
        winding_halve(piece, &rest);
        fragments_add(effort, pending, rest.points, rest.count, BRUSH_NONE);
    }
}

void cover_cut(const Cover *cover, const Point *points, int count, int brush, Fragments *pending,
               Fragments *results) {
    Effort *effort = cover->set->effort;
    fragments_clear(pending);
    fragments_add(effort, pending, points, count, BRUSH_NONE);
    while (pending->pieces.count > 0 && !effort_is_spent(effort)) {
        Winding piece;
        take_last(effort, pending, &piece);
        int found = find_brush(cover, &piece);
        if (found != BRUSH_NONE)
            trim_to_brush(cover, found, &piece, pending);
        if (cover->result == COVER_LATEST)
            fragments_add(effort, results, piece.points, piece.count, found);
        else if ((found == BRUSH_NONE) == (cover->result == COVER_BARE))
            fragments_add(effort, results, piece.points, piece.count, brush);
    }
}
