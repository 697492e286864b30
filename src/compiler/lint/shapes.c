/* Lint passes on rooms, solids and panels: those that change nothing, and white patches too small for a
 * portal. */
#include "compiler/format/relocate.h"
#include "compiler/lint/lint.h"

#include "base/core/union_find.h"

/* How far to look for the face that a panel was meant for. */
#define HINT_DISTANCE 1.0f

/* Less than a step of the grid that coordinates are rounded to. */
#define ROUNDING 5e-5f

#define BRUSH_STEPS 6

static int next_brush(Linter *linter, BrushSearch *search) {
    return linter_spend(linter, BRUSH_STEPS) ? brush_next(search) : BRUSH_NONE;
}

static bool encloses(const Aabb *outer, const Aabb *inner) {
    return aabb_contains(outer, inner->min) && aabb_contains(outer, inner->max);
}

/* The latest box of `set` that encloses `box`, from number `first` on; or BRUSH_NONE. */
static int find_enclosing(Linter *linter, const BrushSet *set, const Aabb *box, int first) {
    BrushSearch search = {.set = set, .box = {aabb_centre(*box), aabb_centre(*box)}};
    int latest = BRUSH_NONE;
    for (int brush; (brush = next_brush(linter, &search)) != BRUSH_NONE;)
        if (brush >= first && brush > latest && set->brushes.items[brush].shape->points.count == 0 &&
            encloses(&set->brushes.items[brush].bounds, box))
            latest = brush;
    return latest;
}

/* For each room, whether it or a room that it is joined to holds an entity. */
static const bool *find_inhabited_rooms(Linter *linter) {
    const BrushSet *rooms = &linter->csg->rooms;
    const Level *level = linter->level;
    int *parents = union_find_create(linter->arena, rooms->brushes.count);
    bool *is_inhabited = ARENA_NEW(linter->arena, bool, rooms->brushes.count);

    for (int room = 0; room < rooms->brushes.count; room++) {
        BrushSearch search = {.set = rooms, .box = rooms->brushes.items[room].bounds};
        for (int other; (other = next_brush(linter, &search)) != BRUSH_NONE;)
            parents[union_find_root(parents, other)] = union_find_root(parents, room);
    }
    for (const EntityDef *def = level->entities; def < level->entities + level->entity_count; def++) {
        if (!def->has_at && vec_length(aabb_half_extents(def->box)) == 0)
            continue;
        BrushSearch search = {.set = rooms,
                              .box = def->has_at ? aabb_around(def->at, vec_splat(0.01f)) : def->box};
        for (int room; (room = next_brush(linter, &search)) != BRUSH_NONE;)
            is_inhabited[union_find_root(parents, room)] = true;
    }
    for (int room = 0; room < rooms->brushes.count; room++)
        is_inhabited[room] = is_inhabited[union_find_root(parents, room)];
    return is_inhabited;
}

static void lint_room(Linter *linter, int index) {
    const Brush *room = &linter->csg->rooms.brushes.items[index];
    Aabb grown = aabb_expand(room->bounds, ROUNDING), shrunk = aabb_expand(room->bounds, -0.01f);
    int outer = find_enclosing(linter, &linter->csg->rooms, &room->bounds, index + 1);
    if (outer == BRUSH_NONE)
        outer = find_enclosing(linter, &linter->csg->rooms, &grown, 0);
    if (outer != BRUSH_NONE && outer != index)
        linter_warn(
            linter, room->shape->json, NULL,
            "this room does nothing: it lies within %s%s; a room is air, and walls are solids",
            json_cite(linter->parsed->source, linter->parsed->rooms.items[outer].json, room->shape->json)
                .text,
            outer > index ? ", which comes later" : "");
    else if (!linter_box_is_open(linter, shrunk, SURFACES_STOP_SIGHT))
        linter_warn(linter, room->shape->json, NULL, "this room has no air: all of it is %s",
                    linter_describe_solid(linter, aabb_centre(room->bounds)).text);
}

void lint_rooms(Linter *linter) {
    const bool *is_inhabited = find_inhabited_rooms(linter);
    for (int room = 0; room < linter->parsed->rooms.count && linter_spend(linter, 1); room++) {
        if (is_inhabited[room])
            lint_room(linter, room);
        else
            linter_warn(
                linter, linter->parsed->rooms.items[room].json, NULL,
                "nothing can enter or see this room: it holds no entity, and touches no room that does");
    }
}

/* Whether one of the brush's planes separates it from the box. */
static bool is_outside_brush(const BrushSet *set, int brush, Aabb box) {
    const Halfspace *planes = brush_planes(set, brush);
    for (int i = 0; i < set->brushes.items[brush].planes.count; i++) {
        set->budget->steps++;
        float reach = vec_dot(vec_abs(dvec_to_vec(planes[i].normal)), aabb_half_extents(box));
        if (halfspace_distance(&planes[i], dvec_from_vec(aabb_centre(box))) > (double)(reach - ROUNDING))
            return true;
    }
    return false;
}

static bool reaches_a_room(Linter *linter, int solid) {
    const BrushSet *solids = &linter->csg->solids, *rooms = &linter->csg->rooms;
    BrushSearch search = {.set = rooms, .box = solids->brushes.items[solid].bounds};
    for (int room; (room = next_brush(linter, &search)) != BRUSH_NONE;)
        if (!is_outside_brush(solids, solid, rooms->brushes.items[room].bounds))
            return true;
    return false;
}

static void lint_solid(Linter *linter, int index) {
    const BrushSet *solids = &linter->csg->solids;
    const ParsedShape *shape = &linter->parsed->solids.items[index];
    if (!reaches_a_room(linter, index)) {
        linter_warn(linter, shape->json, NULL,
                    "this solid does nothing: all of it is in the rock, outside every room");
        return;
    }
    Aabb box = aabb_expand(parsed_shape_bounds(linter->parsed, shape), -ROUNDING);
    int later = find_enclosing(linter, solids, &box, index + 1);
    if (later != BRUSH_NONE)
        linter_warn(
            linter, shape->json, NULL, "this solid does nothing: %s comes later, and replaces all of it",
            json_cite(linter->parsed->source, linter->parsed->solids.items[later].json, shape->json).text);
    else if (solids->brushes.items[index].contents < CONTENTS_WINDOWED &&
             surface_in(shape->surface, SURFACES_STOP_SIGHT)) {
        Aabb grown = aabb_expand(box, 3 * ROUNDING);
        int outer = find_enclosing(linter, solids, &grown, 0);
        if (outer != BRUSH_NONE && !linter_box_is_open(linter, aabb_expand(box, 0.01f), SURFACES_STOP_SIGHT))
            linter_warn(
                linter, shape->json, NULL, "this solid does nothing: it is buried in %s",
                json_cite(linter->parsed->source, linter->parsed->solids.items[outer].json, shape->json)
                    .text);
    }
}

void lint_solids(Linter *linter) {
    for (int solid = 0; solid < linter->parsed->solids.count && linter_spend(linter, 1); solid++)
        lint_solid(linter, solid);
}

/* How far a box is from the plane of a face. */
static float gap_between(Aabb box, const Face *face) {
    return fabsf(plane_distance(face->plane, aabb_centre(box))) -
           vec_dot(vec_abs(face->plane.normal), aabb_half_extents(box));
}

/* Names the nearest face that the panel would cover if it were moved square to that face. */
static ShortString hint_at_face(Linter *linter, const ParsedShape *panel) {
    ShortString hint = {""};
    float least = HINT_DISTANCE;
    vec3s half = aabb_half_extents(panel->box);
    float thinnest = float_min(half.x, float_min(half.y, half.z));
    FaceQuery query = level_query_faces(linter->level, aabb_expand(panel->box, HINT_DISTANCE));
    for (const Face *face; (face = linter_next_face(linter, &query));) {
        float gap = gap_between(panel->box, face);
        int axis = dvec_largest_axis(dvec_from_vec(face->plane.normal));
        if (gap <= 0 || gap >= least || half.raw[axis] > thinnest ||
            !dvec_is_axial(dvec_from_vec(face->plane.normal)))
            continue;
        least = gap;
        hint = string_format("; the nearest is %.3g m away, at %c = %g", (double)gap, "xyz"[axis],
                             (double)face -> bounds.min.raw[axis]);
    }
    return hint;
}

/* Whether every room, solid and earlier panel at the panel has the panel's surface already. */
static bool repeats_the_surface(Linter *linter, int index) {
    const CsgModel *csg = linter->csg;
    const Brush *panel = &csg->panels.brushes.items[index];
    const BrushSet *sets[] = {&csg->rooms, &csg->solids, &csg->panels};
    for (int i = 0; i < COUNT_OF(sets); i++) {
        BrushSearch search = {.set = sets[i], .box = panel->bounds};
        for (int brush; (brush = next_brush(linter, &search)) != BRUSH_NONE;) {
            const Brush *other = &sets[i]->brushes.items[brush];
            bool covers_horizontal_faces =
                panel->bounds.min.x < panel->bounds.max.x && panel->bounds.min.z < panel->bounds.max.z;
            if (sets[i] == &csg->panels && brush >= index)
                continue;
            if (other->shape->surface != panel->contents ||
                (covers_horizontal_faces && panel->bounds.min.y <= other->bounds.min.y &&
                 other->shape->floor != panel->contents) ||
                (covers_horizontal_faces && panel->bounds.max.y >= other->bounds.max.y &&
                 other->shape->ceiling != panel->contents))
                return false;
        }
    }
    return true;
}

/* `brush` is the panel's place among those that give a surface. */
static void lint_panel(Linter *linter, const ParsedShape *panel, int brush) {
    const Face *passed_over = NULL, *picked = NULL;
    Aabb box = {dvec_to_vec(dvec_snap_to_grid(panel->box.min)),
                dvec_to_vec(dvec_snap_to_grid(panel->box.max))};
    FaceQuery query = level_query_faces(linter->level, aabb_expand(box, ROUNDING));
    for (const Face *face; (face = linter_next_face(linter, &query));) {
        *(panel_picks(panel, face->plane.normal) ? &picked : &passed_over) = face;
        if (picked &&
            (shape_has_surface(panel) ? picked->surface == panel->surface : picked->surface <= SURFACE_DARK))
            break;
    }
    if (!picked && passed_over)
        linter_warn(
            linter, panel->json, "facing",
            "this panel does nothing: no face that it touches looks this way; one looks %s",
            linter_describe_direction(relocate_direction_back(parsed_file_of(linter->parsed, panel->json),
                                                              passed_over->plane.normal))
                .text);
    else if (!picked)
        linter_warn(linter, panel->json, NULL, "this panel does nothing: it covers no face%s",
                    hint_at_face(linter, panel).text);
    else if (!shape_has_surface(panel) && picked->surface > SURFACE_DARK)
        linter_warn(linter, panel->json, NULL, "this panel does nothing: it covers no white or dark face");
    else if (shape_has_look(panel))
        return;
    else if (picked->surface != panel->surface)
        linter_warn(linter, panel->json, NULL, "this panel does nothing: later panels cover all of it");
    else if (repeats_the_surface(linter, brush))
        linter_warn(linter, panel->json, "surface",
                    "this panel does nothing: the faces that it covers are %s already",
                    surface_words[panel->surface]);
}

void lint_panels(Linter *linter) {
    const ParsedShapes *panels = &linter->parsed->panels;
    for (int i = 0, brush = 0; i < panels->count && linter_spend(linter, 1); i++) {
        lint_panel(linter, &panels->items[i], brush);
        brush += shape_has_surface(&panels->items[i]);
    }
}

#define PATCH_MAX_FACES 32
#define SLACK 0.001f
#define SAME_PLANE_COSINE 0.9999f
#define PATCH_FACING_COSINE 0.98f
#define PATCH_HORIZONTAL_COSINE 0.98f

/* Nobody shoots at a speck, or at trim: a strip or frame that is thin, and long for its thickness. */
#define SPECK_SIZE 0.45f
#define TRIM_THICKNESS 1.3f
#define TRIM_LEAST_LENGTH 3.5f /* in thicknesses */

/* Nobody shoots at a band along a wall either: one lower than a portal on its side, and much wider than it is
 * high. */
#define BAND_HEIGHT 1.55f
#define BAND_LEAST_WIDTH 1.9f /* in heights */

typedef enum PatchVerdict { PATCH_IS_ORNAMENT, PATCH_IS_TOO_SMALL, PATCH_FITS } PatchVerdict;

/* Coplanar white faces that touch. Each counts as its bounding rectangle, which errs towards a portal
 * fitting. */
typedef struct WhitePatch {
    Plane plane;
    Basis axes;
    int count;
    const Face *faces[PATCH_MAX_FACES];
    Aabb rectangles[PATCH_MAX_FACES], whole; /* in `axes`, and flat */
} WhitePatch;

/* The size of two boxes' intersection, which is negative along an axis on which they are apart. */
static vec3s overlap_of(Aabb a, Aabb b) {
    return vec_sub(vec_min(a.max, b.max), vec_max(a.min, b.min));
}

static bool is_new_neighbour(const WhitePatch *patch, const Face *face) {
    for (int i = 0; i < patch->count; i++)
        if (patch->faces[i] == face)
            return false;
    return face->surface == SURFACE_WHITE &&
           vec_dot(face->plane.normal, patch->plane.normal) > SAME_PLANE_COSINE &&
           fabsf(face->plane.offset - patch->plane.offset) < 3 * SLACK;
}

static void add_face(const Level *level, WhitePatch *patch, const Face *face) {
    patch->faces[patch->count] = face;
    Aabb rectangle = aabb_along_axes(patch->axes, level_face_points(level, face), face->points.count);
    rectangle.min.z = rectangle.max.z = 0;
    patch->rectangles[patch->count] = rectangle;
    patch->whole = aabb_union(patch->whole, patch->rectangles[patch->count++]);
}

/* Flood-fills the patch from its first face. Returns false if it has too many faces to judge. */
static bool gather(Linter *linter, WhitePatch *patch) {
    for (int next = 0; next < patch->count; next++) {
        FaceQuery query = level_query_faces(linter->level, aabb_expand(patch->faces[next]->bounds, SLACK));
        for (const Face *face; (face = face_query_next(&query));) {
            if (!linter_spend(linter, PATCH_MAX_FACES))
                return false;
            if (!is_new_neighbour(patch, face))
                continue;
            if (patch->count == PATCH_MAX_FACES)
                return false;
            add_face(linter->level, patch, face);
        }
    }
    return true;
}

/* Whether a rectangle fits in the patch. One that fits can be slid left and down until it rests on the sides
 * of two faces, so only those places are tried. */
static bool holds(const WhitePatch *patch, float width, float height) {
    vec3s size = vec(width - SLACK, height - SLACK, 0);
    for (int i = 0; i < patch->count * patch->count; i++) {
        vec3s corner =
            vec(patch->rectangles[i / patch->count].min.x, patch->rectangles[i % patch->count].min.y, 0);
        float covered = 0;
        for (int k = 0; k < patch->count; k++) {
            vec3s shared = overlap_of(patch->rectangles[k], (Aabb){corner, vec_add(corner, size)});
            covered += float_max(shared.x, 0) * float_max(shared.y, 0);
        }
        if (covered > size.x * size.y - SLACK)
            return true;
    }
    return false;
}

static bool holds_portal(const WhitePatch *patch) {
    return holds(patch, 2 * PORTAL_HALF_WIDTH, 2 * PORTAL_HALF_HEIGHT) ||
           (fabsf(patch->plane.normal.y) > PATCH_HORIZONTAL_COSINE &&
            holds(patch, 2 * PORTAL_HALF_HEIGHT, 2 * PORTAL_HALF_WIDTH));
}

static PatchVerdict classify_patch(Linter *linter, const Face *face, WhitePatch *patch) {
    *patch = (WhitePatch){
        .plane = face->plane, .axes = basis_facing(face->plane.normal, VEC_UP), .whole = AABB_EMPTY};
    add_face(linter->level, patch, face);
    if (holds_portal(patch) || !gather(linter, patch) ||
        !linter_spend(linter, 2L * patch->count * patch->count * patch->count) || holds_portal(patch))
        return PATCH_FITS;
    float thickness = 0, length = float_max(aabb_size(patch->whole).x, aabb_size(patch->whole).y);
    for (int i = 0; i < patch->count; i++) {
        vec3s size = aabb_size(patch->rectangles[i]);
        thickness = float_max(thickness, float_min(size.x, size.y));
    }
    bool is_trim = !holds(patch, TRIM_THICKNESS, TRIM_THICKNESS) && length > TRIM_LEAST_LENGTH * thickness;
    return is_trim || thickness < SPECK_SIZE ? PATCH_IS_ORNAMENT : PATCH_IS_TOO_SMALL;
}

/* Whether some area of the face, and not only an edge, comes from the shape. */
static bool is_face_of(const ParsedShape *shape, const Face *face) {
    vec3s shared = overlap_of(shape->box, face->bounds);
    int wide_axes = (shared.x > SLACK) + (shared.y > SLACK) + (shared.z > SLACK);
    return face->surface == SURFACE_WHITE && wide_axes >= 2 &&
           (vec_length(shape->facing) == 0 ||
            vec_dot(shape->facing, face->plane.normal) > PATCH_FACING_COSINE);
}

static bool is_band(const ParsedShape *shape, const WhitePatch *patch) {
    Transform inverse = {basis_inverse(&patch->axes),
                         basis_apply_inverse(&patch->axes, aabb_centre(shape->box))};
    vec3s own = overlap_of(aabb_of_box(&inverse, aabb_half_extents(shape->box)), patch->whole);
    return fabsf(patch->plane.normal.y) < PATCH_HORIZONTAL_COSINE && own.y < BAND_HEIGHT &&
           own.x > BAND_LEAST_WIDTH * own.y;
}

static void lint_white_shape(Linter *linter, const ParsedShape *shape) {
    vec3s largest = VEC_ZERO;
    FaceQuery query = level_query_faces(linter->level, aabb_expand(shape->box, SLACK));
    for (const Face *face; (face = face_query_next(&query));) {
        if (!linter_spend(linter, PATCH_MAX_FACES))
            return;
        WhitePatch patch;
        PatchVerdict verdict =
            is_face_of(shape, face) ? classify_patch(linter, face, &patch) : PATCH_IS_ORNAMENT;
        if (verdict == PATCH_FITS)
            return;
        if (verdict == PATCH_IS_TOO_SMALL && !is_band(shape, &patch) &&
            vec_length(aabb_size(patch.whole)) > vec_length(largest))
            largest = aabb_size(patch.whole);
    }
    if (largest.x > 0)
        linter_warn(
            linter, shape->json, NULL,
            "this white patch is too small for a portal: it spans %.3g x %.3g m, and a portal needs an "
            "unbroken %g x %g",
            (double)largest.x, (double)largest.y, (double)(2 * PORTAL_HALF_WIDTH),
            (double)(2 * PORTAL_HALF_HEIGHT));
}

/* A solid is white by default, so only one that says so, or that is given a finish, is judged. */
void lint_patches(Linter *linter) {
    const ParsedLevel *parsed = linter->parsed;
    const ParsedShapes *const lists[] = {&parsed->panels, &parsed->solids};
    for (int i = 0; i < COUNT_OF(lists) && linter->has_gun; i++)
        for (int k = 0; k < lists[i]->count && linter->steps_left > 0; k++) {
            const ParsedShape *shape = &lists[i]->items[k];
            if (shape->surface == SURFACE_WHITE && shape->points.count == 0 &&
                (json_member(parsed->source, shape->json, "surface") || shape->finish != SHAPE_UNSET))
                lint_white_shape(linter, shape);
        }
}
