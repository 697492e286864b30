#include "compiler/csg/csg.h"

#include <string.h>

#include "base/math/trig.h"

#define BUTTON_SIDES 8
#define CLIP_FACE_STEPS 30

static void add_boxes(BrushSet *set, const ParsedShapes *shapes) {
    for (int i = 0; i < shapes->count; i++)
        if (shape_has_surface(&shapes->items[i]))
            brush_add_box(set, &shapes->items[i]);
}

static bool add_solids(BrushSet *set, ParsedLevel *parsed) {
    bool is_valid = true;
    for (int i = 0; i < parsed->solids.count && !work_budget_is_spent(set->budget); i++) {
        const ParsedShape *solid = &parsed->solids.items[i];
        set->budget->subject = solid->json;
        if (solid->points.count == 0) {
            brush_add_box(set, solid);
        } else if (!brush_add_hull(set, solid, parsed->hull_points.items + solid->points.first,
                                   solid->points.count, VEC_ZERO, 0, ENTITY_NONE)) {
            const Json *points = json_member(parsed->source, solid->json, "points");
            is_valid = json_error(parsed->source, points, "%s lie in one plane, so the solid has no volume",
                                  json_quote(parsed->source, points).text);
        }
    }
    return is_valid;
}

static void add_piece(BrushSet *set, const ParsedLevel *parsed, EntityId entity, const vec3s *points,
                      int count) {
    ParsedShape *shape = ARENA_NEW(set->budget->arena, ParsedShape, 1);
    *shape = (ParsedShape){.json = parsed->origins[entity].json, .surface = SURFACE_DARK};
    Basis stance = entity_stance(&parsed->entities[entity]).basis;
    vec3s *turned = ARENA_NEW(set->budget->arena, vec3s, count);
    for (int i = 0; i < count; i++)
        turned[i] = vec_flush(basis_apply(&stance, points[i]));
    brush_add_hull(set, shape, turned, count, parsed->entities[entity].at, parsed->entities[entity].yaw,
                   entity);
}

static void add_box_piece(BrushSet *set, const ParsedLevel *parsed, EntityId entity, Aabb box) {
    vec3s corners[8];
    for (int i = 0; i < COUNT_OF(corners); i++)
        corners[i] = aabb_corner(box, i);
    add_piece(set, parsed, entity, corners, COUNT_OF(corners));
}

static void add_prop(BrushSet *set, const ParsedLevel *parsed, EntityId entity) {
    const EntityDef *def = &parsed->entities[entity];
    const PropModel *model = parsed->models.items;
    while (strcmp(model->name, parsed->text.items + def->model) != 0)
        model++;
    for (const ParsedShape *piece = model->pieces.items; piece < model->pieces.items + model->pieces.count;
         piece++) {
        vec3s points[LIMIT_HULL_POINTS];
        for (int i = 0; i < piece->points.count; i++)
            points[i] = vec_mul(parsed->hull_points.items[piece->points.first + i], def->scale);
        if (piece->points.count > 0)
            add_piece(set, parsed, entity, points, piece->points.count);
        else
            add_box_piece(set, parsed, entity,
                          (Aabb){vec_mul(piece->box.min, def->scale), vec_mul(piece->box.max, def->scale)});
    }
}

/* A button's sides slope gently enough for a cube to be pushed up them, and four face the compass points. */
static void add_button(BrushSet *set, const ParsedLevel *parsed, EntityId entity) {
    vec3s corners[2 * BUTTON_SIDES];
    for (int i = 0; i < BUTTON_SIDES; i++) {
        float angle = ((float)i + 0.5f) * 360 / BUTTON_SIDES;
        vec3s outward = vec(trig_sin(angle), 0, trig_cos(angle));
        corners[i] = vec_scale(outward, BUTTON_RADIUS);
        corners[BUTTON_SIDES + i] = vec_along(vec(0, BUTTON_HEIGHT, 0), outward, BUTTON_TOP_RADIUS);
    }
    add_piece(set, parsed, entity, corners, COUNT_OF(corners));
}

static void add_fixtures(BrushSet *set, const ParsedLevel *parsed) {
    const Aabb pedestal = {vec(-SWITCH_HALF_WIDTH, 0, -SWITCH_HALF_WIDTH),
                           vec(SWITCH_HALF_WIDTH, SWITCH_HEIGHT, SWITCH_HALF_WIDTH)};
    for (EntityId entity = 0; entity < parsed->entity_count; entity++) {
        if (!parsed->origins[entity].is_valid)
            continue;
        if (parsed->entities[entity].type == ENTITY_PROP)
            add_prop(set, parsed, entity);
        else if (parsed->entities[entity].type == ENTITY_FLOOR_BUTTON)
            add_button(set, parsed, entity);
        else if (parsed->entities[entity].type == ENTITY_SWITCH)
            add_box_piece(set, parsed, entity, pedestal);
    }
}

/* Marks the opaque solids that a see-through panel touches, since their insides may then be seen. */
static void mark_windowed(BrushSet *solids, const ParsedShapes *panels) {
    BrushSet windows = {.budget = solids->budget};
    for (int i = 0; i < panels->count; i++)
        if (shape_has_surface(&panels->items[i]) &&
            !surface_in(panels->items[i].surface, SURFACES_STOP_SIGHT))
            brush_add_box(&windows, &panels->items[i]);
    brush_set_finish(&windows);
    for (int i = 0; i < solids->brushes.count && !work_budget_is_spent(solids->budget); i++) {
        Brush *solid = &solids->brushes.items[i];
        BrushSearch search = {.set = &windows, .box = solid->bounds};
        if (surface_in(solid->contents, SURFACES_STOP_SIGHT) && brush_next(&search) != BRUSH_NONE)
            solid->contents += CONTENTS_WINDOWED;
    }
}

bool csg_build(CsgModel *csg, ParsedLevel *parsed, WorkBudget *budget) {
    const BrushSet empty = {.budget = budget};
    *csg = (CsgModel){budget, empty, empty, empty, empty};
    add_boxes(&csg->rooms, &parsed->rooms);
    add_boxes(&csg->panels, &parsed->panels);
    add_fixtures(&csg->fixtures, parsed);
    if (!add_solids(&csg->solids, parsed))
        return false;
    mark_windowed(&csg->solids, &parsed->panels);
    BrushSet *sets[] = {&csg->rooms, &csg->solids, &csg->panels, &csg->fixtures};
    for (int i = 0; i < COUNT_OF(sets); i++)
        brush_set_finish(sets[i]);
    return true;
}

bool csg_is_air(const CsgModel *csg, vec3s point) {
    return brush_set_contains(&csg->rooms, point) && !brush_set_contains(&csg->solids, point) &&
           !brush_set_contains(&csg->fixtures, point);
}

bool csg_clip_face(const CsgModel *csg, const Level *level, const Face *face, const Transform *pose,
                   vec3s half, Polygon *part) {
    csg->budget->steps += CLIP_FACE_STEPS;
    part->count = face->points.count;
    for (int i = 0; i < part->count; i++)
        part->points[i] = vec_flush(transform_apply_inverse(pose, level_face_points(level, face)[i]));
    return polygon_clip_to_aabb(part, (Aabb){vec_negate(half), half});
}
