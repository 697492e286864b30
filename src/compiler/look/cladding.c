#include "compiler/look/cladding.h"

/* Well under the thinnest shape, and over the rounding of a float at the largest coordinate. */
#define TOLERANCE 2e-4f
#define COPLANAR_COSINE 0.99999f
#define CLIP_STEPS 60

/* A finish and whether it has trim, as one number. Merging keeps fragments of different owners apart, so in
 * the overlay a face's `owner` is its style. */
typedef int32_t Style;
#define STYLE_OF(finish, has_trim) (2 * (finish) + (has_trim))
#define PLAIN_STYLE STYLE_OF(FINISH_STONE, true)

typedef struct OverlayBuilder {
    const ParsedLevel *parsed;
    WorkBudget *budget;
    BrushSet finish_panels, trim_panels;
    ClipFragments finished, trimmed, pending;
    CsgBoundary overlay;
} OverlayBuilder;

static bool is_masonry(int32_t surface, EntityId owner) {
    return surface <= SURFACE_DARK && owner == ENTITY_NONE;
}

static int32_t given_or(int32_t value, int32_t fallback) {
    return value == SHAPE_UNSET ? fallback : value;
}

static bool has_any_look(const ParsedLevel *parsed) {
    const ParsedShapes *const lists[] = {&parsed->rooms, &parsed->solids, &parsed->panels};
    for (int list = 0; list < COUNT_OF(lists); list++)
        for (int i = 0; i < lists[list]->count; i++)
            if (shape_has_look(&lists[list]->items[i]))
                return true;
    for (int i = 0; i < parsed->files.count; i++)
        if (STYLE_OF(parsed->files.items[i].header.finish, parsed->files.items[i].header.has_trim) !=
            PLAIN_STYLE)
            return true;
    return false;
}

static const LevelHeader *defaults_for(const OverlayBuilder *builder, const ParsedShape *shape) {
    return &parsed_file_of(builder->parsed, shape->json)->header;
}

/* Cuts a polygon wherever the latest of `panels` changes. */
static void split_by_panels(OverlayBuilder *builder, const BrushSet *panels, vec3s normal,
                            const ClipFragments *from, const ClipFragment *piece, ClipFragments *parts) {
    BrushClip clip = {panels, {0, panels->brushes.count - 1}, dvec_from_vec(normal), SIDE_BOTH, NULL};
    fragments_clear(parts);
    clip_to_brushes(&clip, fragment_points(from, piece), piece->points.count, &builder->pending, parts);
}

static const ParsedShape *panel_over(const BrushSet *panels, const ClipFragment *part) {
    return part->next > 0 ? panels->brushes.items[part->next - 1].shape : NULL;
}

static void add_finished_part(OverlayBuilder *builder, const FaceAttributes *attributes,
                              const ClipFragment *part, FinishId finish) {
    split_by_panels(builder, &builder->trim_panels, attributes->plane.normal, &builder->finished, part,
                    &builder->trimmed);
    for (int i = 0; i < builder->trimmed.pieces.count; i++) {
        const ClipFragment *piece = &builder->trimmed.pieces.items[i];
        const ParsedShape *panel = panel_over(&builder->trim_panels, piece);
        bool has_trim = given_or((panel ? panel : attributes->shape)->has_trim,
                                 defaults_for(builder, attributes->shape)->has_trim);
        fragments_add(builder->budget, &builder->overlay.fragments, fragment_points(&builder->trimmed, piece),
                      piece->points.count, attributes->surface, 0);
        if (!work_budget_is_spent(builder->budget))
            LIST_PUSH(builder->budget->arena, builder->overlay.attributes,
                      ((FaceAttributes){attributes->plane, attributes->surface, STYLE_OF(finish, has_trim)}));
    }
}

static void add_fragment(OverlayBuilder *builder, const CsgBoundary *boundary, int index) {
    const FaceAttributes *attributes = &boundary->attributes.items[index];
    const ParsedShape *shape = attributes->shape;
    float rise = attributes->plane.normal.y;
    FinishId own = given_or(rise > 0   ? shape->floor_finish
                            : rise < 0 ? shape->ceiling_finish
                                       : SHAPE_UNSET,
                            given_or(shape->finish, defaults_for(builder, shape)->finish));
    builder->budget->subject = shape->json;
    split_by_panels(builder, &builder->finish_panels, attributes->plane.normal, &boundary->fragments,
                    &boundary->fragments.pieces.items[index], &builder->finished);
    for (int i = 0; i < builder->finished.pieces.count; i++) {
        const ClipFragment *part = &builder->finished.pieces.items[i];
        const ParsedShape *panel = panel_over(&builder->finish_panels, part);
        add_finished_part(builder, attributes, part, panel ? panel->finish : own);
    }
}

/* The overlay has only faces and their BVH. */
static Level build_overlay(const ParsedLevel *parsed, const CsgBoundary *boundary, WorkBudget *budget) {
    OverlayBuilder builder = {parsed, budget, {budget}, {budget}};
    for (int i = 0; i < parsed->panels.count; i++) {
        const ParsedShape *panel = &parsed->panels.items[i];
        if (panel->finish != SHAPE_UNSET)
            brush_add_box(&builder.finish_panels, panel);
        if (panel->has_trim != SHAPE_UNSET)
            brush_add_box(&builder.trim_panels, panel);
    }
    brush_set_finish(&builder.finish_panels);
    brush_set_finish(&builder.trim_panels);
    for (int i = 0; i < boundary->attributes.count && !work_budget_is_spent(budget); i++)
        if (is_masonry(boundary->attributes.items[i].surface, boundary->attributes.items[i].owner))
            add_fragment(&builder, boundary, i);
    Level overlay = {0};
    if (!work_budget_is_spent(budget) && builder.overlay.attributes.count > 0)
        merge_faces(&builder.overlay, budget, budget->arena, &overlay);
    return overlay;
}

typedef struct Cladder {
    const Level *level, *overlay;
    WorkBudget *budget;
    LIST(Cladding) claddings;
    LIST(vec3s) points;
} Cladder;

static void add_cladding(Cladder *cladder, const Face *face, Style style, const Polygon *polygon) {
    Cladding cladding = {(int32_t)(face - cladder->level->faces),
                         style / 2,
                         style % 2,
                         {cladder->points.count, polygon->count}};
    LIST_PUSH(cladder->budget->arena, cladder->claddings, cladding);
    for (int i = 0; i < polygon->count; i++)
        LIST_PUSH(cladder->budget->arena, cladder->points, vec_flush(polygon->points[i]));
    cladder->budget->too_many_faces |= cladder->claddings.count > LIMIT_FACE_PIECES;
}

static bool clip_to_outline(Polygon *polygon, const Polygon *outline, vec3s normal) {
    for (int i = 0, previous = outline->count - 1; i < outline->count; previous = i++) {
        vec3s inward =
            vec_normalize(vec_cross(normal, vec_sub(outline->points[i], outline->points[previous])));
        if (!polygon_clip(polygon, plane_through(outline->points[i], inward), TOLERANCE))
            return false;
    }
    return true;
}

/* A face of one style throughout keeps its own outline, and needs no cladding if that style is plain. */
static void clad_face(Cladder *cladder, const Face *face) {
    int first = cladder->claddings.count, first_point = cladder->points.count;
    Polygon outline = face_polygon(cladder->level, face);
    Style style = PLAIN_STYLE;
    bool is_mixed = false;
    FaceQuery query = level_query_faces(cladder->overlay, aabb_expand(face->bounds, TOLERANCE));
    for (const Face *tile; (tile = face_query_next(&query));) {
        cladder->budget->steps += CLIP_STEPS;
        Polygon part = face_polygon(cladder->overlay, tile);
        if (tile->surface != face->surface ||
            vec_dot(tile->plane.normal, face->plane.normal) < COPLANAR_COSINE ||
            fabsf(plane_distance(face->plane, part.points[0])) > TOLERANCE ||
            !clip_to_outline(&part, &outline, face->plane.normal))
            continue;
        is_mixed |= cladder->claddings.count > first && tile->owner != style;
        style = tile->owner;
        add_cladding(cladder, face, style, &part);
    }
    if (is_mixed)
        return;
    cladder->claddings.count = first;
    cladder->points.count = first_point;
    if (style != PLAIN_STYLE)
        add_cladding(cladder, face, style, &outline);
}

void cladding_build(const ParsedLevel *parsed, const CsgBoundary *boundary, WorkBudget *budget, Arena *arena,
                    Level *level) {
    if (work_budget_is_spent(budget) || !has_any_look(parsed))
        return;
    budget->steps = 0; /* so that a level near the limit can still be dressed */
    Level overlay = build_overlay(parsed, boundary, budget);
    Cladder cladder = {level, &overlay, budget};
    for (int i = 0; i < level->face_count && !work_budget_is_spent(budget); i++)
        if (is_masonry(level->faces[i].surface, level->faces[i].owner))
            clad_face(&cladder, &level->faces[i]);
    Look *look = &level->look;
    look->cladding_count = cladder.claddings.count;
    look->claddings =
        arena_copy(arena, cladder.claddings.items, (size_t)look->cladding_count, sizeof(Cladding));
    look->point_count = cladder.points.count;
    look->points = arena_copy(arena, cladder.points.items, (size_t)look->point_count, sizeof(vec3s));
}
