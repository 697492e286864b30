#include "editor/diagram.h"

#include <stdlib.h>

#include "app/ui/text_layout.h"
#include "base/text/short_string.h"
#include "replay/inspect.h"

#define MAX_LINES 100000
#define DASH_LENGTH 0.3f
#define MAX_DASHES 40
#define ARROW_LENGTH 0.4f
#define ARC_LINES 24
#define LOGIC_LIFT 1.5f
#define NEAR_DISTANCE 0.4f
#define MAX_LABELS 300 /* more than a screen has room for */
#define LABEL_RINGS 5
#define BACKING_ALPHA 0.82f

void diagram_line(Diagram *diagram, vec3s from, vec3s to, Color color) {
    if (diagram->lines.count < MAX_LINES)
        LIST_PUSH(diagram->arena, diagram->lines, ((DebugLine){from, to, color}));
}

static void add_dashed_line(Diagram *diagram, vec3s from, vec3s to, Color color) {
    int parts = 2 * int_min((int)(vec_distance(from, to) / (2 * DASH_LENGTH)), MAX_DASHES) + 1;
    for (int i = 0; i < parts; i += 2)
        diagram_line(diagram, vec_lerp(from, to, (float)i / (float)parts),
                     vec_lerp(from, to, (float)(i + 1) / (float)parts), color);
}

void diagram_label(Diagram *diagram, vec3s at, Color color, const char *text) {
    LIST_PUSH(diagram->arena, diagram->labels,
              ((DiagramLabel){at, arena_copy_string(diagram->arena, text), color}));
}

static void add_arrowhead(Diagram *diagram, vec3s from, vec3s tip, Color color) {
    Basis basis = basis_facing(vec_normalize(vec_sub(from, tip)), VEC_UP);
    for (int i = 0; i < 4 && vec_distance(from, tip) > 0; i++) {
        vec3s barb = vec_along(basis.axis[AXIS_FACING], basis.axis[i / 2], i % 2 ? 0.4f : -0.4f);
        diagram_line(diagram, tip, vec_along(tip, barb, ARROW_LENGTH), color);
    }
}

static void add_box(Diagram *diagram, Aabb box, Color color) {
    for (int edge = 0; edge < 12; edge++) {
        int along = edge / 4, first = (along + 1) % 3, second = (along + 2) % 3;
        vec3s from = box.min;
        from.raw[first] = (edge & 1 ? box.max : box.min).raw[first];
        from.raw[second] = (edge & 2 ? box.max : box.min).raw[second];
        vec3s to = from;
        to.raw[along] = box.max.raw[along];
        diagram_line(diagram, from, to, color);
    }
}

/* Number `index` of an entity's `when` and then its second input, or NULL after the last. */
static const Condition *term_of(const Level *level, const EntityDef *def, int index) {
    if (index < def->when.count)
        return &level->conditions[def->when.first + index];
    index -= def->when.count;
    return index < def->second_input.count ? &level->conditions[def->second_input.first + index] : NULL;
}

static vec3s own_place(const Game *game, EntityId entity) {
    const EntityDef *def = &game->level->entities[entity];
    const Body *body = inspect_body(game, entity);
    if (body && !body->present && def->dropper != ENTITY_NONE)
        return game->level->entities[def->dropper].at;
    if (def->type == ENTITY_DOOR || def->type == ENTITY_SWITCH)
        return vec_along(def->at, def->mount, def->type == ENTITY_DOOR ? def->height / 2 : SWITCH_HEIGHT);
    return body ? body->position : inspect_position(game, entity);
}

/* Logic with no place hangs above the middle of all that it is wired to. A few rounds settle chains. */
static vec3s *find_places(Arena *arena, const Game *game) {
    const Level *level = game->level;
    vec3s *places = ARENA_NEW(arena, vec3s, level->entity_count);
    for (EntityId entity = 0; entity < level->entity_count; entity++)
        places[entity] = !entity_has_place(&level->entities[entity]) ? aabb_centre(level->bounds)
                                                                     : own_place(game, entity);
    for (int round = 0; round < 6; round++) {
        vec3s *sums = ARENA_NEW(arena, vec3s, level->entity_count);
        float *counts = ARENA_NEW(arena, float, level->entity_count);
        for (EntityId entity = 0; entity < level->entity_count; entity++) {
            const Condition *term;
            for (int i = 0; (term = term_of(level, &level->entities[entity], i)); i++) {
                sums[entity] = vec_add(sums[entity], places[term->source]);
                sums[term->source] = vec_add(sums[term->source], places[entity]);
                counts[entity]++;
                counts[term->source]++;
            }
        }
        for (EntityId entity = 0; entity < level->entity_count; entity++)
            if (!entity_has_place(&level->entities[entity]) && counts[entity] > 0)
                places[entity] = vec_along(vec_scale(sums[entity], 1 / counts[entity]), VEC_UP, LOGIC_LIFT);
    }
    return places;
}

static void add_wires(Diagram *diagram, const Game *game, const vec3s *places, EntityId entity) {
    const EntityDef *def = &game->level->entities[entity];
    const Condition *term;
    for (int i = 0; (term = term_of(game->level, def, i)) && diagram->lines.count < MAX_LINES; i++) {
        vec3s from = places[term->source], to = places[entity];
        Color color = game->entities[term->source].on ? DIAGRAM_ON : DIAGRAM_OFF;
        (term->negated ? add_dashed_line : diagram_line)(diagram, from, to, color);
        add_arrowhead(diagram, from, vec_lerp(from, to, 0.6f), color);
        if (i >= def->when.count || term->negated) {
            ShortString words = {""};
            const char *verb = def->type == ENTITY_TRACTOR ? "reverses" : "resets";
            string_append(&words, "%s%s%s", i >= def->when.count ? verb : "",
                          i >= def->when.count && term->negated ? " if " : "", term->negated ? "not" : "");
            diagram_label(diagram, vec_lerp(from, to, 0.6f), color, words.text);
        }
    }
}

static void add_motion(Diagram *diagram, const Level *level, EntityId entity) {
    const EntityDef *def = &level->entities[entity];
    vec3s centre = aabb_centre(def->box);
    if (entity_traits[def->type].has_arc) {
        for (int i = 0; i < ARC_LINES; i++)
            diagram_line(diagram, launcher_arc_point(def, (float)i / ARC_LINES),
                         launcher_arc_point(def, (float)(i + 1) / ARC_LINES), DIAGRAM_FLIGHT);
        add_arrowhead(diagram, launcher_arc_point(def, 1 - 1.0f / ARC_LINES), def->target, DIAGRAM_FLIGHT);
    } else if (def->type == ENTITY_FLING_HELPER) {
        add_dashed_line(diagram, centre, def->target, DIAGRAM_FLIGHT);
        add_arrowhead(diagram, centre, def->target, DIAGRAM_FLIGHT);
    } else if (def->type == ENTITY_DOORWAY && def->to > entity) {
        add_dashed_line(diagram, def->at, level->entities[def->to].at, DIAGRAM_FLIGHT);
    }
    for (int i = def->path.first + 1; i < def->path.first + def->path.count; i++) {
        vec3s from = vec_add(centre, level->path_points[i - 1]), to = vec_add(centre, level->path_points[i]);
        diagram_line(diagram, from, to, DIAGRAM_FLIGHT);
        add_arrowhead(diagram, from, to, DIAGRAM_FLIGHT);
    }
}

static void add_name(Diagram *diagram, const Game *game, EntityId entity, vec3s place) {
    const EntityDef *def = &game->level->entities[entity];
    const char *id = level_text(game->level, def->id), *type = entity_traits[def->type].name;
    if (!*id && entity_traits[def->type].is_ornament && def->when.count == 0)
        return;
    ShortString name = string_one_line(string_view(id));
    if (!strstr(id, type))
        string_append(&name, *id ? " (%s)" : "%s", type);
    Color color = *id ? UI_TEXT : UI_DIM;
    if (entity_gives_signal(def->type))
        color = game->entities[entity].on ? DIAGRAM_ON : DIAGRAM_OFF;
    diagram_label(diagram, place, color, name.text);
}

void diagram_add_game(Diagram *diagram, const Game *game) {
    const Level *level = game->level;
    const vec3s *places = find_places(diagram->arena, game);
    for (EntityId entity = 0; entity < level->entity_count; entity++) {
        add_name(diagram, game, entity, places[entity]);
        add_motion(diagram, level, entity);
        if (entity_traits[level->entities[entity].type].is_invisible_box)
            add_box(diagram, level->entities[entity].box, DIAGRAM_BOX);
    }
    for (EntityId entity = 0; entity < level->entity_count; entity++)
        add_wires(diagram, game, places, entity);
}

/* Projects a point to pixels, with z = 0. Returns false if the point is behind the camera. */
static bool project(const Frame *frame, vec3s point, vec3s *pixel) {
    const Viewport *viewport = &frame->viewports[0];
    vec3s seen = transform_apply_inverse(&frame->views[viewport->root].camera, point);
    if (seen.z > -NEAR_DISTANCE)
        return false;
    Projection projection = viewport_display_projection(frame, viewport);
    float scale = projection.focal / -seen.z;
    *pixel = vec(projection.centre_x + scale * seen.x, projection.centre_y - scale * seen.y, 0);
    return true;
}

static Aabb viewport_bounds(const Frame *frame) {
    ScreenRect area = viewport_display_area(frame, &frame->viewports[0]);
    return (Aabb){vec(area.x, area.y, 0), vec(area.x + area.width, area.y + area.height, 0)};
}

static void draw_square(Overlay *overlay, vec3s centre, float width, Color color) {
    overlay_rectangle(overlay, (ScreenRect){centre.x - width / 2, centre.y - width / 2, width, width}, color);
}

static void draw_stroke(Frame *frame, vec3s from, vec3s to, float width, Color color) {
    Aabb screen = viewport_bounds(frame);
    float enter = aabb_ray_entry(&screen, from, vec_sub(to, from)),
          leave = aabb_ray_entry(&screen, to, vec_sub(from, to));
    if (enter > 1 || leave > 1)
        return;
    overlay_line(&frame->overlay, vec_lerp(from, to, enter), vec_lerp(to, from, leave), width, color);
}

/* A dark edge keeps a line clear on any ground. */
void diagram_draw_lines(const Diagram *diagram, Frame *frame, float width) {
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < diagram->lines.count; i++) {
            const DebugLine *line = &diagram->lines.items[i];
            vec3s from, to;
            if (project(frame, line->from, &from) && project(frame, line->to, &to))
                draw_stroke(frame, from, to, pass == 0 ? 1.8f * width : width,
                            pass == 0 ? UI_BACKING : line->color);
        }
    }
}

typedef struct LabelLayout {
    Aabb screen;
    int count;
    Aabb taken[2 * MAX_LABELS]; /* the marks, then the labels */
} LabelLayout;

static bool is_free(const LabelLayout *layout, Aabb box) {
    for (int i = 0; i < layout->count; i++)
        if (aabb_overlaps(&layout->taken[i], &box))
            return false;
    return aabb_contains(&layout->screen, box.min) && aabb_contains(&layout->screen, box.max);
}

/* Tries above the mark first, then all round it, further and further out. */
static bool place_label(LabelLayout *layout, vec3s mark, vec3s half, Aabb *box) {
    static const vec3s DIRECTIONS[] = {{{0, -1}}, {{1, -1}}, {{-1, -1}}, {{1, 0}},
                                       {{-1, 0}}, {{0, 1}},  {{1, 1}},   {{-1, 1}}};
    for (int i = 0; i < LABEL_RINGS * COUNT_OF(DIRECTIONS); i++) {
        int ring = i / COUNT_OF(DIRECTIONS);
        vec3s reach = vec_add(half, vec_splat(half.y * (1.8f + 2.2f * (float)ring)));
        *box = aabb_around(vec_add(mark, vec_mul(DIRECTIONS[i % COUNT_OF(DIRECTIONS)], reach)), half);
        if (is_free(layout, *box))
            return true;
    }
    return false;
}

typedef struct LabelMark {
    const DiagramLabel *label;
    vec3s pixel;
    float distance;
} LabelMark;

static int compare_distances(const void *left, const void *right) {
    const LabelMark *a = left, *b = right;
    return a->distance != b->distance ? (a->distance < b->distance ? -1 : 1)
                                      : (a->label > b->label) - (a->label < b->label);
}

/* Chooses the labels that are on the screen, or the nearest of them if there are too many. */
static void choose_labels(const Diagram *diagram, const Frame *frame, float size, LabelLayout *layout,
                          const DiagramLabel **shown) {
    LabelMark *marks = ARENA_NEW(diagram->arena, LabelMark, diagram->labels.count);
    vec3s eye = frame->views[frame->viewports[0].root].camera.origin, pixel;
    int count = 0;
    for (const DiagramLabel *label = diagram->labels.items;
         label < diagram->labels.items + diagram->labels.count; label++)
        if (project(frame, label->at, &pixel) && aabb_contains(&layout->screen, pixel))
            marks[count++] = (LabelMark){label, pixel, vec_distance(eye, label->at)};
    if (count > MAX_LABELS)
        qsort(marks, (size_t)count, sizeof *marks, compare_distances);
    for (layout->count = 0; layout->count < int_min(count, MAX_LABELS); layout->count++) {
        shown[layout->count] = marks[layout->count].label;
        layout->taken[layout->count] = aabb_around(marks[layout->count].pixel, vec(size / 2, size / 2, 0));
    }
}

void diagram_draw_labels(const Diagram *diagram, Frame *frame, float size) {
    Overlay *overlay = &frame->overlay;
    LabelLayout layout = {.screen = viewport_bounds(frame)};
    const DiagramLabel *shown[MAX_LABELS];
    choose_labels(diagram, frame, size, &layout, shown);

    int count = layout.count;
    float thin = float_max(floorf(size / 14), 1);
    for (int i = 0; i < count; i++) {
        vec3s mark = aabb_centre(layout.taken[i]);
        vec3s half = vec((overlay_text_width(overlay, size, shown[i]->text) + size / 2) / 2, size / 2, 0);
        Aabb box = AABB_EMPTY;
        if (place_label(&layout, mark, half, &box))
            draw_stroke(frame, mark, aabb_closest_point(&box, mark), thin, shown[i]->color);
        else
            box = AABB_EMPTY;
        layout.taken[layout.count++] = box;
        draw_square(overlay, mark, 5 * thin, UI_BACKING);
        draw_square(overlay, mark, 3 * thin, shown[i]->color);
    }
    for (int i = 0; i < count; i++) {
        Aabb box = layout.taken[count + i];
        if (box.min.x > box.max.x)
            continue;
        overlay_rectangle(overlay, (ScreenRect){box.min.x, box.min.y, box.max.x - box.min.x, size},
                          ui_fade(UI_BACKING, BACKING_ALPHA));
        overlay_text(overlay, aabb_centre(box).x, box.min.y, (TextStyle){size, ALIGN_CENTRE, shown[i]->color},
                     shown[i]->text);
    }
}
