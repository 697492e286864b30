/* Wherever two kinds of matter meet, the later of the two brushes has a facet there. So each facet gives up
 * what later brushes touch, and for the rest compares its own matter with what is on the other side. */
#include "compiler/geometry/skin.h"

/* A face stands where the matter behind is denser than that in front. */
typedef enum Density {
    DENSITY_AIR,
    DENSITY_CLIP,
    DENSITY_GRATE,
    DENSITY_GLASS,
    DENSITY_WINDOWED, /* opaque, but a see-through panel may show its inside, so what it stands on must go on
                       */
    DENSITY_OPAQUE,
} Density;

typedef struct Cutter {
    const Matter *matter;
    Effort *effort;
    Density *densities; /* of the solids */
    Skin skin;

    Halfspace plane;  /* of the facet in hand, looking into the air */
    Fragments pieces; /* what is left of it */
    Fragments spare, pending;
} Cutter;

static Density density_of(const Cutter *cutter, int solid) {
    return solid == BRUSH_NONE ? DENSITY_AIR : cutter->densities[solid];
}

static void find_densities(Cutter *cutter) {
    static const Density by_surface[SURFACE_COUNT] = {DENSITY_OPAQUE, DENSITY_OPAQUE, DENSITY_OPAQUE,
                                                      DENSITY_GLASS,  DENSITY_GRATE,  DENSITY_CLIP};
    const BrushSet *solids = &cutter->matter->solids, *panels = &cutter->matter->panels;
    BrushSet windows = {.effort = cutter->effort};
    for (int i = 0; i < panels->brushes.count; i++)
        if (by_surface[panels->brushes.items[i].shape->surface] != DENSITY_OPAQUE)
            brush_add_box(&windows, panels->brushes.items[i].shape);
    brush_set_finish(&windows);

    cutter->densities = ARENA_NEW(cutter->effort->arena, Density, solids->brushes.count);
    for (int i = 0; i < solids->brushes.count; i++) {
        Density density = by_surface[solids->brushes.items[i].shape->surface];
        BrushSearch search = {.set = &windows, .box = solids->brushes.items[i].bounds};
        cutter->densities[i] =
            density == DENSITY_OPAQUE && brush_next(&search) != BRUSH_NONE ? DENSITY_WINDOWED : density;
    }
}

static BrushRange all_of(const BrushSet *set) {
    return (BrushRange){0, set->brushes.count - 1};
}

static BrushRange later_than(const BrushSet *set, int brush) {
    return (BrushRange){brush + 1, set->brushes.count - 1};
}

/* Replaces the pieces in hand with what a cover makes of them. */
static void cut(Cutter *cutter, const BrushSet *set, BrushRange range, int sides, CoverResult result) {
    Cover cover = {set, range, cutter->plane.normal, sides, result};
    Fragments pieces = cutter->pieces;
    fragments_clear(&cutter->spare);
    for (const Fragment *piece = pieces.pieces.items; piece < pieces.pieces.items + pieces.pieces.count;
         piece++)
        cover_cut(&cover, fragment_points(&pieces, piece), piece->points.count, piece->brush,
                  &cutter->pending, &cutter->spare);
    cutter->pieces = cutter->spare;
    cutter->spare = pieces;
}

static bool take_facet(Cutter *cutter, const BrushSet *set, int brush, int side) {
    Winding facet;
    if (effort_is_spent(cutter->effort) || !brush_facet(set, brush, side, &facet))
        return false;
    cutter->effort->subject = set->brushes.items[brush].shape->json;
    cutter->plane = brush_planes(set, brush)[side];
    if (set == &cutter->matter->rooms) {
        cutter->plane = halfspace_flip(cutter->plane);
        winding_reverse(&facet);
    }
    fragments_clear(&cutter->pieces);
    fragments_add(cutter->effort, &cutter->pieces, facet.points, facet.count, BRUSH_NONE);
    return true;
}

static void emit(Cutter *cutter, const Halfspace *plane, const Point *points, int count, int surface,
                 EntityId owner) {
    Skin *skin = &cutter->skin;
    Coat coat = {{point_to_vec(plane->normal), float_flush((float)plane->offset)}, surface, owner};
    fragments_add(cutter->effort, &skin->fragments, points, count, BRUSH_NONE);
    if (!effort_is_spent(cutter->effort))
        LIST_PUSH(cutter->effort->arena, skin->coats, coat);
}

/* Emits a piece with the surfaces that the panels give it. Rock has nothing to show behind a see-through
 * face, so there the sky is shown. */
static void paint(Cutter *cutter, const Halfspace *plane, const Point *points, int count, int surface,
                  bool is_rock) {
    const BrushSet *panels = &cutter->matter->panels;
    Fragments *painted = &cutter->spare;
    fragments_clear(painted);
    cover_cut(&(Cover){panels, all_of(panels), plane->normal, SIDE_BOTH, COVER_LATEST}, points, count,
              BRUSH_NONE, &cutter->pending, painted);
    for (int i = 0; i < painted->pieces.count; i++) {
        const Fragment *part = &painted->pieces.items[i];
        int shown = part->brush == BRUSH_NONE ? surface : panels->brushes.items[part->brush].shape->surface;
        emit(cutter, plane, fragment_points(painted, part), part->points.count, shown, ENTITY_NONE);
        if (is_rock && !surface_in(shown, SURFACES_STOP_SIGHT))
            emit(cutter, plane, fragment_points(painted, part), part->points.count, SURFACE_SKY, ENTITY_NONE);
    }
}

static void skin_room_facet(Cutter *cutter, int room) {
    const BrushSet *rooms = &cutter->matter->rooms, *solids = &cutter->matter->solids;
    cut(cutter, rooms, later_than(rooms, room), SIDE_BOTH, COVER_BARE);
    cut(cutter, rooms, all_of(rooms), SIDE_BACK, COVER_BARE);
    cut(cutter, solids, all_of(solids), SIDE_FRONT, COVER_LATEST);

    const Shape *shape = rooms->brushes.items[room].shape;
    double rise = cutter->plane.normal.raw[1];
    int level_surface = rise > 0 ? shape->floor : shape->ceiling;
    for (int i = 0; i < cutter->pieces.pieces.count; i++) {
        const Fragment *piece = &cutter->pieces.pieces.items[i];
        if (density_of(cutter, piece->brush) != DENSITY_OPAQUE)
            paint(cutter, &cutter->plane, fragment_points(&cutter->pieces, piece), piece->points.count,
                  rise == 0 ? shape->surface : level_surface, true);
    }
}

/* Leaves what no later brush touches and has a room on both sides: the rooms' own facets see to the rest. */
static void keep_own_part(Cutter *cutter, const BrushSet *set, int brush) {
    const BrushSet *rooms = &cutter->matter->rooms;
    cut(cutter, set, later_than(set, brush), SIDE_BOTH, COVER_BARE);
    cut(cutter, rooms, all_of(rooms), SIDE_FRONT, COVER_COVERED);
    cut(cutter, rooms, all_of(rooms), SIDE_BACK, COVER_COVERED);
}

static void skin_solid_facet(Cutter *cutter, int solid) {
    const BrushSet *solids = &cutter->matter->solids;
    keep_own_part(cutter, solids, solid);
    cut(cutter, solids, (BrushRange){0, solid - 1}, SIDE_FRONT, COVER_LATEST);

    for (int i = 0; i < cutter->pieces.pieces.count; i++) {
        const Fragment *piece = &cutter->pieces.pieces.items[i];
        int contrast = (int)density_of(cutter, solid) - (int)density_of(cutter, piece->brush);
        if (contrast == 0)
            continue;
        Winding face;
        winding_set(&face, fragment_points(&cutter->pieces, piece), piece->points.count);
        Halfspace plane = contrast > 0 ? cutter->plane : halfspace_flip(cutter->plane);
        if (contrast < 0)
            winding_reverse(&face);
        paint(cutter, &plane, face.points, face.count,
              solids->brushes.items[contrast > 0 ? solid : piece->brush].shape->surface, false);
    }
}

/* A fixture's model is drawn in place of its faces, so it hides nothing of the level, and panels pass it by.
 */
static void skin_fixture_facet(Cutter *cutter, int fixture) {
    const BrushSet *fixtures = &cutter->matter->fixtures, *solids = &cutter->matter->solids;
    keep_own_part(cutter, fixtures, fixture);
    cut(cutter, fixtures, (BrushRange){0, fixture - 1}, SIDE_FRONT, COVER_BARE);
    cut(cutter, solids, all_of(solids), SIDE_FRONT, COVER_LATEST);

    for (int i = 0; i < cutter->pieces.pieces.count; i++) {
        const Fragment *piece = &cutter->pieces.pieces.items[i];
        if (density_of(cutter, piece->brush) != DENSITY_OPAQUE)
            emit(cutter, &cutter->plane, fragment_points(&cutter->pieces, piece), piece->points.count,
                 SURFACE_DARK, fixtures->brushes.items[fixture].owner);
    }
}

static void skin_set(Cutter *cutter, const BrushSet *set, void (*skin_facet)(Cutter *, int)) {
    /* Neighbours in the tree follow one another, so each finds the nodes that it needs still in the cache. */
    for (int i = 0; i < set->brushes.count; i++) {
        int brush = set->tree.order[i];
        for (int side = 0; side < set->brushes.items[brush].planes.count; side++)
            if (take_facet(cutter, set, brush, side))
                skin_facet(cutter, brush);
    }
}

Skin skin_cut(const Matter *matter) {
    Cutter cutter = {.matter = matter, .effort = matter->effort};
    find_densities(&cutter);
    skin_set(&cutter, &matter->rooms, skin_room_facet);
    skin_set(&cutter, &matter->solids, skin_solid_facet);
    skin_set(&cutter, &matter->fixtures, skin_fixture_facet);
    return cutter.skin;
}
