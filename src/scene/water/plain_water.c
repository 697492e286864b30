#include "scene/water/plain_water.h"

#include "base/math/trig.h"
#include "game/water/basins.h"
#include "scene/water/shoreline.h"

#define COLOR_SHALLOW ((Color){0.25f, 0.98f, 0.98f, 0.36f})
#define COLOR_DEEP ((Color){0.08f, 0.86f, 0.92f, 0.58f})
#define COLOR_SEA_LINE ((Color){0.1f, 0.3f, 0.9f, 1})
#define COLOR_PALE_LINE ((Color){0.92f, 0.97f, 1, 1})
#define DEEP 2.5f

#define MAX_LINE_EDGES (DYNAMIC_MESH_SMALL_VERTICES / 4)
#define LINE_LIFT 0.03f
#define MARK_HALF_WIDTH 0.06f
#define TIDE_HALF_WIDTH 0.035f
#define SHORE_HALF_WIDTH 0.025f
#define SHORE_STEP 0.08f

#define FILM_POINTS 10
#define FILM_LIFT 0.03f

static DynamicMesh reserve_line(Arena *arena) {
    return (DynamicMesh){.vertices = ARENA_NEW(arena, DynamicVertex, 4 * MAX_LINE_EDGES),
                         .quads = ARENA_NEW(arena, MeshQuad, MAX_LINE_EDGES)};
}

/* The mesh lies about the middle of the box's plan. A line at the very top or floor is cut a little within.
 */
static void cut_line(DynamicMesh *mesh, const Level *level, Aabb box, float height, float half_width) {
    ShoreEdge edges[MAX_LINE_EDGES];
    const float within = float_min(float_max(height, box.min.y + half_width), box.max.y - half_width);
    mesh->quad_count = shoreline_of_walls(level, NULL, box, within, edges, MAX_LINE_EDGES);
    mesh->vertex_count = 4 * mesh->quad_count;
    for (int i = 0; i < mesh->vertex_count; i++) {
        const ShoreEdge *edge = &edges[i / 4];
        const vec3s out = vec_normalize(vec_cross(VEC_UP, vec_sub(edge->to, edge->from)));
        vec3s at = vec_sub(vec_along(i % 4 == 0 || i % 4 == 3 ? edge->from : edge->to, out, LINE_LIFT),
                           aabb_centre(box));
        at.y = i % 4 < 2 ? -half_width : half_width;
        mesh->vertices[i] = (DynamicVertex){vec_flush(at), RGBA_WHITE};
        mesh->quads[i / 4].corners[i % 4] = (uint16_t)i;
    }
}

static DynamicMesh make_line(const Level *level, Aabb box, float height, float half_width, Arena *arena) {
    if (height == NO_LINE)
        return (DynamicMesh){0};
    DynamicMesh mesh = reserve_line(arena);
    cut_line(&mesh, level, box, height, half_width);
    return mesh;
}

PlainLines plain_lines_start(const Level *level, const BasinView *view, Arena *arena) {
    return (PlainLines){make_line(level, view->box, view->mark, MARK_HALF_WIDTH, arena),
                        make_line(level, view->box, view->tide, TIDE_HALF_WIDTH, arena), reserve_line(arena),
                        NO_LINE};
}

static void add_line(const VisualContext *context, const BasinView *view, const DynamicMesh *mesh,
                     float height, Color color) {
    const vec3s centre = aabb_centre(view->box);
    if (mesh->quad_count > 0)
        context_add_dynamic_mesh(context, mesh, &(Transform){BASIS_IDENTITY, vec(centre.x, height, centre.z)},
                                 vec_length(vec_horizontal(aabb_half_extents(view->box))) + MARK_HALF_WIDTH,
                                 color, color);
}

void plain_water_add(const VisualContext *context, const BasinView *view, PlainLines *lines) {
    const Color pale = color_lit(COLOR_PALE_LINE, vec_scale(view->light, 1.2f));
    add_line(context, view, &lines->mark, view->mark, view->mark_color);
    add_line(context, view, &lines->tide, view->tide, color_mix(pale, COLOR_SEA_LINE, 0.5f));
    if (view->is_dry)
        return;
    if (fabsf(view->level - lines->shore_height) > SHORE_STEP) {
        lines->shore_height = view->level;
        cut_line(&lines->shore, context->game->level, view->box, view->level, SHORE_HALF_WIDTH);
    }
    if (!context->lod.is_plain)
        add_line(context, view, &lines->shore, view->level + SHORE_HALF_WIDTH, pale);
    const vec3s half = aabb_half_extents(view->box), centre = aabb_centre(view->box);
    const Color color =
        color_mix(COLOR_SHALLOW, COLOR_DEEP, float_min((view->level - view->box.min.y) / DEEP, 1));
    context_add_sheet(context, PATTERN_WATER,
                      &(Transform){basis_facing(VEC_UP, VEC_NORTH), vec(centre.x, view->level, centre.z)},
                      half.x, half.z, color_lit(color, view->light));
}

DynamicMesh *plain_films_start(const Game *game, Arena *arena) {
    DynamicMesh *films = ARENA_NEW(arena, DynamicMesh, game->world.opening_count);
    for (DynamicMesh *film = films; film < films + game->world.opening_count; film++) {
        film->vertices = ARENA_NEW(arena, DynamicVertex, FILM_POINTS + 1);
        film->quads = ARENA_NEW(arena, MeshQuad, FILM_POINTS / 2);
    }
    return films;
}

/* An opening's outline in its own space. */
static Polygon outline_of(const Opening *opening, bool is_oval) {
    Polygon outline = {FILM_POINTS};
    for (int i = 0; i < FILM_POINTS; i++) {
        const float angle = 360 * (float)i / FILM_POINTS;
        outline.points[i] =
            vec_flush(vec(opening->half_width * trig_sin(angle), opening->half_height * trig_cos(angle), 0));
    }
    if (!is_oval)
        polygon_set_rectangle(&outline, &TRANSFORM_IDENTITY, opening->half_width, opening->half_height);
    return outline;
}

/* The film covers the part of an opening whose far end is under water. A link mirrors right and left. */
static void add_film(const VisualContext *context, OpeningId id, DynamicMesh *film) {
    const Game *game = context->game;
    const Opening *entry = &game->world.openings[id], *exit = &game->world.openings[entry->partner];
    const LinkEnd end = water_link_end(game, exit);
    if (end.head == 0)
        return;
    Polygon part = outline_of(exit, id < PORTAL_COUNT);
    const Plane surface = {basis_apply_inverse(&exit->pose.basis, VEC_DOWN),
                           exit->pose.origin.y - basin_level(&game->water.basins[end.basin])};
    if (!polygon_clip(&part, surface, 0))
        return;
    *film = (DynamicMesh){part.count, 0, film->vertices, film->quads};
    for (int i = 0; i < part.count; i++)
        film->vertices[i] =
            (DynamicVertex){vec_flush(vec(-part.points[i].x, part.points[i].y, FILM_LIFT)), RGBA_WHITE};
    for (int i = 1; i + 1 < part.count; i += 2)
        film->quads[film->quad_count++] =
            (MeshQuad){{0, (uint16_t)i, (uint16_t)(i + 1), (uint16_t)int_min(i + 2, part.count - 1)}};
    render_list_add(context->list, &(RenderItem){.kind = ITEM_DYNAMIC_MESH,
                                                 .mesh = MESH_NONE,
                                                 .dynamic_mesh = film,
                                                 .pose = entry->pose,
                                                 .scale = vec_splat(1),
                                                 .radius = entry->half_width + entry->half_height,
                                                 .tint = color_lit(COLOR_DEEP, context->daylight.shade),
                                                 .translucent = true,
                                                 .body = BODY_NONE});
}

void plain_films_add(const VisualContext *context, DynamicMesh *films) {
    for (OpeningId id = 0; id < context->game->world.opening_count; id++)
        if (opening_is_linked(&context->game->world.openings[id]))
            add_film(context, id, &films[id]);
}

void plain_water_add_tint(const VisualContext *context, const ScreenProjection *projection,
                          Overlay *overlay) {
    if (context->lod.is_coarse && water_immersion(context->game, projection->camera.origin, 0) > 0)
        overlay_rectangle(overlay, projection->viewport, color_lit(COLOR_DEEP, context->daylight.shade));
}
