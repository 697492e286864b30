#include "compiler/csg/boundary.h"

/* There is a face wherever the contents behind are denser than those in front. */
typedef enum ContentsDensity {
    DENSITY_AIR,
    DENSITY_CLIP,
    DENSITY_GRATE,
    DENSITY_GLASS,
    /* Opaque, but a see-through panel may show its inside, so the faces that it stands on go on under it. */
    DENSITY_WINDOWED,
    DENSITY_OPAQUE,
} ContentsDensity;

typedef struct BoundaryEvaluator {
    const CsgModel *csg;
    WorkBudget *budget;
    CsgBoundary boundary;

    /* Verdict tables that keep what no brush covers, what some brush does, and what no opaque brush does. */
    uint8_t keep_outside[CONTENTS_COUNT], keep_inside[CONTENTS_COUNT], keep_visible[CONTENTS_COUNT];

    Halfspace plane;          /* of the current side, facing the air */
    const ParsedShape *shape; /* that the faces being emitted belong to */
    ClipFragments pieces;     /* what is left of that side */
    ClipFragments spare, pending;
} BoundaryEvaluator;

static ContentsDensity density_of(int contents) {
    static const ContentsDensity by_surface[SURFACE_COUNT] = {DENSITY_OPAQUE, DENSITY_OPAQUE, DENSITY_OPAQUE,
                                                              DENSITY_GLASS,  DENSITY_GRATE,  DENSITY_CLIP};
    if (contents < SURFACE_COUNT)
        return by_surface[contents];
    return contents == CONTENTS_NONE ? DENSITY_AIR : DENSITY_WINDOWED;
}

static BrushRange all_of(const BrushSet *set) {
    return (BrushRange){0, set->brushes.count - 1};
}

static BrushRange later_than(const BrushSet *set, int brush) {
    return (BrushRange){brush + 1, set->brushes.count - 1};
}

/* Clips the current pieces against a range of brushes, and keeps the result. */
static void cut(BoundaryEvaluator *evaluator, const BrushSet *set, BrushRange range, int sides,
                const uint8_t *verdicts) {
    BrushClip clip = {set, range, evaluator->plane.normal, sides, verdicts};
    ClipFragments pieces = evaluator->pieces;
    fragments_clear(&evaluator->spare);
    for (int i = 0; i < pieces.pieces.count; i++)
        clip_to_brushes(&clip, fragment_points(&pieces, &pieces.pieces.items[i]),
                        pieces.pieces.items[i].points.count, &evaluator->pending, &evaluator->spare);
    evaluator->pieces = evaluator->spare;
    evaluator->spare = pieces;
}

static bool begin_side(BoundaryEvaluator *evaluator, const BrushSet *set, int brush, int side) {
    Winding winding;
    if (work_budget_is_spent(evaluator->budget) || !brush_side_winding(set, brush, side, &winding))
        return false;
    evaluator->shape = set->brushes.items[brush].shape;
    evaluator->budget->subject = evaluator->shape->json;
    evaluator->plane = brush_planes(set, brush)[side];
    if (set == &evaluator->csg->rooms) {
        evaluator->plane = halfspace_flip(evaluator->plane);
        winding_reverse(&winding);
    }
    fragments_clear(&evaluator->pieces);
    fragments_add(evaluator->budget, &evaluator->pieces, winding.points, winding.count, CONTENTS_NONE, 0);
    return true;
}

static void emit(BoundaryEvaluator *evaluator, const Halfspace *plane, const DVec3 *points, int count,
                 int surface, EntityId owner) {
    CsgBoundary *boundary = &evaluator->boundary;
    FaceAttributes attributes = {
        {dvec_to_vec(plane->normal), float_flush((float)plane->offset)}, surface, owner, evaluator->shape};
    fragments_add(evaluator->budget, &boundary->fragments, points, count, surface, 0);
    if (!work_budget_is_spent(evaluator->budget))
        LIST_PUSH(evaluator->budget->arena, boundary->attributes, attributes);
}

/* Emits a piece with the surfaces that the panels give it. Rock has nothing to show behind a see-through
 * face, so there the sky is shown. */
static void apply_panels(BoundaryEvaluator *evaluator, const Halfspace *plane, const DVec3 *points, int count,
                         int surface, bool is_rock) {
    const BrushSet *panels = &evaluator->csg->panels;
    uint8_t verdicts[CONTENTS_COUNT];
    for (int contents = 0; contents < CONTENTS_COUNT; contents++)
        verdicts[contents] = (uint8_t)(1 + (contents == CONTENTS_NONE ? surface : contents));
    ClipFragments *parts = &evaluator->spare;
    fragments_clear(parts);
    clip_to_brushes(&(BrushClip){panels, all_of(panels), plane->normal, SIDE_BOTH, verdicts}, points, count,
                    &evaluator->pending, parts);
    for (int i = 0; i < parts->pieces.count; i++) {
        const ClipFragment *part = &parts->pieces.items[i];
        int shown = part->contents == CONTENTS_NONE ? surface : part->contents;
        emit(evaluator, plane, fragment_points(parts, part), part->points.count, shown, ENTITY_NONE);
        if (is_rock && !surface_in(shown, SURFACES_STOP_SIGHT))
            emit(evaluator, plane, fragment_points(parts, part), part->points.count, SURFACE_SKY,
                 ENTITY_NONE);
    }
}

static void evaluate_room_side(BoundaryEvaluator *evaluator, int room) {
    const BrushSet *rooms = &evaluator->csg->rooms, *solids = &evaluator->csg->solids;
    cut(evaluator, rooms, later_than(rooms, room), SIDE_BOTH, evaluator->keep_outside);
    cut(evaluator, rooms, all_of(rooms), SIDE_BACK, evaluator->keep_outside);
    cut(evaluator, solids, all_of(solids), SIDE_FRONT, evaluator->keep_visible);

    const ParsedShape *shape = rooms->brushes.items[room].shape;
    double rise = evaluator->plane.normal.raw[1];
    int horizontal_surface = rise > 0 ? shape->floor : shape->ceiling;
    for (int i = 0; i < evaluator->pieces.pieces.count; i++) {
        const ClipFragment *piece = &evaluator->pieces.pieces.items[i];
        apply_panels(evaluator, &evaluator->plane, fragment_points(&evaluator->pieces, piece),
                     piece->points.count, rise == 0 ? shape->surface : horizontal_surface, true);
    }
}

/* Keeps what no later brush touches and has a room on both sides. The rooms' sides make the other faces. */
static void keep_own_part(BoundaryEvaluator *evaluator, const BrushSet *set, int brush) {
    const BrushSet *rooms = &evaluator->csg->rooms;
    cut(evaluator, rooms, all_of(rooms), SIDE_FRONT, evaluator->keep_inside);
    cut(evaluator, set, later_than(set, brush), SIDE_BOTH, evaluator->keep_outside);
    cut(evaluator, rooms, all_of(rooms), SIDE_BACK, evaluator->keep_inside);
}

static void evaluate_solid_side(BoundaryEvaluator *evaluator, int solid) {
    const BrushSet *solids = &evaluator->csg->solids;
    keep_own_part(evaluator, solids, solid);
    if (evaluator->pieces.pieces.count == 0)
        return;

    /* Whichever is denser shows its surface, and equals show nothing. */
    int own = solids->brushes.items[solid].contents;
    uint8_t verdicts[CONTENTS_COUNT];
    for (int other = 0; other < CONTENTS_COUNT; other++) {
        int denser = density_of(own) > density_of(other) ? own : other;
        verdicts[other] = density_of(own) == density_of(other) ? VERDICT_DROP : (uint8_t)(1 + denser);
    }
    cut(evaluator, solids, (BrushRange){0, solid - 1}, SIDE_FRONT, verdicts);

    for (int i = 0; i < evaluator->pieces.pieces.count; i++) {
        const ClipFragment *piece = &evaluator->pieces.pieces.items[i];
        bool is_own = density_of(own) > density_of(piece->contents);
        Winding face;
        winding_set(&face, fragment_points(&evaluator->pieces, piece), piece->points.count);
        Halfspace plane = is_own ? evaluator->plane : halfspace_flip(evaluator->plane);
        if (!is_own)
            winding_reverse(&face);
        evaluator->shape = solids->brushes.items[is_own ? solid : piece->next - 1].shape;
        apply_panels(evaluator, &plane, face.points, face.count,
                     (is_own ? own : piece->contents) % SURFACE_COUNT, false);
    }
}

/* A fixture's model is drawn in place of its faces, so it hides no face of the level and ignores panels. */
static void evaluate_fixture_side(BoundaryEvaluator *evaluator, int fixture) {
    const BrushSet *fixtures = &evaluator->csg->fixtures, *solids = &evaluator->csg->solids;
    keep_own_part(evaluator, fixtures, fixture);
    cut(evaluator, fixtures, (BrushRange){0, fixture - 1}, SIDE_FRONT, evaluator->keep_outside);
    cut(evaluator, solids, all_of(solids), SIDE_FRONT, evaluator->keep_visible);

    for (int i = 0; i < evaluator->pieces.pieces.count; i++) {
        const ClipFragment *piece = &evaluator->pieces.pieces.items[i];
        emit(evaluator, &evaluator->plane, fragment_points(&evaluator->pieces, piece), piece->points.count,
             SURFACE_DARK, fixtures->brushes.items[fixture].owner);
    }
}

static void evaluate_set(BoundaryEvaluator *evaluator, const BrushSet *set,
                         void (*evaluate_side)(BoundaryEvaluator *, int)) {
    /* In BVH order, each brush finds the nodes that it needs still in the cache. */
    for (int i = 0; i < set->brushes.count; i++) {
        int brush = set->bvh.order[i];
        for (int side = 0; side < set->brushes.items[brush].planes.count; side++)
            if (begin_side(evaluator, set, brush, side))
                evaluate_side(evaluator, brush);
    }
}

CsgBoundary boundary_evaluate(const CsgModel *csg) {
    BoundaryEvaluator evaluator = {.csg = csg, .budget = csg->budget};
    for (int contents = 0; contents < CONTENTS_COUNT; contents++) {
        evaluator.keep_outside[contents] = contents == CONTENTS_NONE;
        evaluator.keep_inside[contents] = contents != CONTENTS_NONE;
        evaluator.keep_visible[contents] = density_of(contents) != DENSITY_OPAQUE;
    }
    evaluate_set(&evaluator, &csg->rooms, evaluate_room_side);
    evaluate_set(&evaluator, &csg->solids, evaluate_solid_side);
    evaluate_set(&evaluator, &csg->fixtures, evaluate_fixture_side);
    return evaluator.boundary;
}
