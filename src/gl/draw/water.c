#include "gl/draw/water.h"

#include "scene/water/basin_view.h"

/* A wall may lie this far outside its basin's box. */
#define WALL_MARGIN 0.02f

/* How far above the water its light dances on the walls, as in submerged.frag, and how far a line reaches. */
#define DANCE_HEIGHT 0.9f
#define LINE_REACH 0.24f

/* The waves at a wall reach this far below the level, and damp stone this far above `wet`. */
#define WATERLINE_DEPTH 0.05f
#define DAMP_REACH 0.12f

/* Shallower water than this fades away. */
#define FADING_DEPTH 0.15f

/* An opening's polygon is shaded this much nearer than it was drawn, to pass the depth test. */
#define OPENING_LIFT 1.002f

#define COLOR_TIDE_LINE ((Color){0.93f, 0.97f, 1, 1})

typedef struct StoneVertex {
    vec3s position, normal;
    float light_uv[2]; /* in texels, from the middle of the first */
    float albedo;
} StoneVertex;

static const VertexAttribute stone_layout[] = {
    {3, GL_FLOAT, offsetof(StoneVertex, position)},
    {3, GL_FLOAT, offsetof(StoneVertex, normal)},
    {2, GL_FLOAT, offsetof(StoneVertex, light_uv)},
    {1, GL_FLOAT, offsetof(StoneVertex, albedo)},
};

static const VertexAttribute foam_layout[] = {
    {4, GL_FLOAT, offsetof(FoamPatch, from)},
    {4, GL_FLOAT, offsetof(FoamPatch, radius)},
};

static const PassState line_pass = {GL_LEQUAL, .writes_color = true, .is_offset = true, .blend = BLEND_OVER};
static const PassState submerged_pass = {GL_LEQUAL, .writes_color = true, .is_offset = true,
                                         .blend = BLEND_FILTER};
static const PassState underside_pass = {GL_LEQUAL, .writes_color = true, .blend = BLEND_FILTER};
static const PassState surface_pass = {GL_LEQUAL, .writes_color = true, .blend = BLEND_OVER};

struct GlWater {
    RenderContext *context;
    const GlItems *items;
    GlGeometry stone, openings, foam;

    /* These last as long as the level, and are made by its first frame that has a basin. */
    Arena arena;
    Span *stone_spans; /* by basin, in the vertices */
    bool *has_glass;
    const BasinView **views; /* those of this frame */
    int view_count;
    bool has_second_buffer;
};

GlWater *gl_water_create(RenderContext *context, const GlItems *items) {
    GlWater *water = ARENA_NEW(&context->arena, GlWater, 1);
    *water =
        (GlWater){context, items, geometry_create(stone_layout, COUNT_OF(stone_layout), sizeof(StoneVertex)),
                  geometry_create_points(),
                  geometry_create_instanced(foam_layout, COUNT_OF(foam_layout), sizeof(FoamPatch))};
    return water;
}

void gl_water_unload(GlWater *water) {
    arena_release(&water->arena);
    water->stone_spans = NULL;
    water->view_count = 0;
}

typedef LIST(StoneVertex) StoneVertices;

static void add_face(const RenderContext *context, Arena *arena, StoneVertices *vertices, const Face *face,
                     Aabb box) {
    const LightmapChart *chart = &context->render_data->charts[face - context->level->faces];
    Polygon part = face_polygon(context->level, face);
    if (face->owner != ENTITY_NONE || (face->surface != SURFACE_WHITE && face->surface != SURFACE_DARK) ||
        !polygon_clip_to_aabb(&part, box))
        return;
    for (int i = 0; i < 3 * (part.count - 2); i++) {
        StoneVertex vertex = {part.points[i % 3 == 0 ? 0 : i / 3 + i % 3], face->plane.normal,
                              .albedo = face->surface == SURFACE_WHITE ? 1 : 0.65f};
        for (int axis = 0; axis < 2; axis++)
            vertex.light_uv[axis] = vec_dot(vertex.position, chart->axis[axis]) + chart->offset[axis] - 0.5f;
        LIST_PUSH(arena, *vertices, vertex);
    }
}

/* The top of a box is often level with the paving round it, and its walls go on above that. */
static void load_stone(GlWater *water) {
    const Level *level = water->context->level;
    water->stone_spans = ARENA_NEW(&water->arena, Span, level->entity_count);
    water->has_glass = ARENA_NEW(&water->arena, bool, level->entity_count);
    water->views = ARENA_NEW(&water->arena, const BasinView *, level->entity_count);
    Arena scratch = {0};
    StoneVertices vertices = {0};
    Span *span = water->stone_spans;
    for (const EntityDef *def = level->entities; def < level->entities + level->entity_count; def++) {
        if (def->type != ENTITY_BASIN)
            continue;
        span->first = vertices.count;
        Aabb box = aabb_expand(def->box, WALL_MARGIN);
        box.max.y += DANCE_HEIGHT;
        const Aabb inside = aabb_expand(box, -1.5f * WALL_MARGIN);
        FaceQuery query = level_query_faces(level, box);
        for (const Face *face; (face = face_query_next(&query));) {
            water->has_glass[span - water->stone_spans] |= face->surface == SURFACE_GLASS;
            if (fabsf(face->plane.normal.y) < HORIZONTAL_COSINE ||
                (face->bounds.min.x < inside.max.x && face->bounds.max.x > inside.min.x &&
                 face->bounds.min.z < inside.max.z && face->bounds.max.z > inside.min.z))
                add_face(water->context, &scratch, &vertices, face, box);
        }
        span->count = vertices.count - span->first;
        span++;
    }
    geometry_set_vertices(&water->stone, vertices.items, (size_t)vertices.count * sizeof(StoneVertex),
                          GL_STATIC_DRAW);
    arena_release(&scratch);
}

void gl_water_upload(GlWater *water) {
    const RenderList *list = &water->context->frame->render_list;
    water->view_count = 0;
    for (const RenderItem *item = list->items; item < list->items + list->count; item++) {
        if (!item->basin)
            continue;
        if (!water->stone_spans)
            load_stone(water);
        water->views[water->view_count++] = item->basin;
    }
    GLint second = GL_NONE;
    if (water->view_count > 0)
        glGetIntegerv(GL_DRAW_BUFFER1, &second);
    water->has_second_buffer = second != GL_NONE;
}

static Aabb water_of(const BasinView *basin) {
    return (Aabb){basin->box.min, vec(basin->box.max.x, basin->level, basin->box.max.z)};
}

static void use_for_basin(RenderContext *context, ProgramId program, const View *view,
                          const BasinView *basin) {
    const Plane exit =
        view->frustum.count > FRUSTUM_EXIT ? view->frustum.planes[FRUSTUM_EXIT] : (Plane){VEC_ZERO, -1};
    render_context_use(context, program);
    glUniform4f(uniform_location(context, UNIFORM_EXIT_PLANE), exit.normal.x, exit.normal.y, exit.normal.z,
                plane_distance(exit, view->camera.origin));
    uniform_vector(context, UNIFORM_BOX_MIN, water_of(basin).min);
    uniform_vector(context, UNIFORM_BOX_MAX, water_of(basin).max);
    uniform_vector(context, UNIFORM_LIGHT, basin->light);
    uniform_float(context, UNIFORM_SUN, basin->sun);
    uniform_float(context, UNIFORM_GLOW, basin->agitation);
    uniform_float(context, UNIFORM_FILL,
                  basin->is_dry ? 0 : float_min((basin->level - basin->box.min.y) / FADING_DEPTH, 1));
    uniform_float(context, UNIFORM_LIFT, 1);
}

/* Draws the basin's stone between two heights. */
static void draw_stone(const GlWater *water, const View *view, const BasinView *basin, float low,
                       float high) {
    const Plane clips[] = {{VEC_UP, low}, {VEC_DOWN, -high}, view->frustum.planes[FRUSTUM_EXIT]};
    const Span span = water->stone_spans[basin->index];
    uniform_clips(water->context, clips, 2 + view->frustum.count - FRUSTUM_EXIT);
    uniform_vector(water->context, UNIFORM_ORIGIN, VEC_ZERO);
    geometry_draw(&water->stone, GL_TRIANGLES, span.first, span.count);
}

static void draw_line(const GlWater *water, const View *view, const BasinView *basin, bool is_tide) {
    const float height = is_tide ? basin->tide : basin->mark;
    if (height == NO_LINE)
        return;
    pass_begin(&line_pass, view->depth);
    use_for_basin(water->context, PROGRAM_WATER_LINE, view, basin);
    uniform_int(water->context, UNIFORM_VARIANT, is_tide);
    uniform_float(water->context, UNIFORM_PHASE, height);
    uniform_color(water->context, UNIFORM_TINT,
                  is_tide ? color_lit(COLOR_TIDE_LINE, basin->light) : basin->mark_color);
    draw_stone(water, view, basin, height - LINE_REACH / 2, height + LINE_REACH);
}

/* On the fast preset, only a strip along the waterline gets the whole shader. */
static void draw_wet_stone(const GlWater *water, const View *view, const BasinView *basin) {
    RenderContext *context = water->context;
    const bool is_fine = context->preset->has_fine_shading;
    float low = basin->box.min.y - 1;
    if (!is_fine && basin->level - WATERLINE_DEPTH > basin->box.min.y) {
        use_for_basin(context, PROGRAM_DEEP_SUBMERGED, view, basin);
        draw_stone(water, view, basin, low, basin->level - WATERLINE_DEPTH);
        low = basin->level - WATERLINE_DEPTH;
    }
    use_for_basin(context, is_fine ? PROGRAM_FINE_SUBMERGED : PROGRAM_SUBMERGED, view, basin);
    uniform_float(context, UNIFORM_WET, basin->wet);
    const float dancing = basin->is_dry || !is_fine ? 0 : DANCE_HEIGHT;
    draw_stone(water, view, basin, low, float_max(basin->wet + DAMP_REACH, basin->level + dancing));
}

static void draw_models(const GlWater *water, const View *view, const BasinView *basin) {
    RenderContext *context = water->context;
    const Aabb box = water_of(basin);
    use_for_basin(context, PROGRAM_SUBMERGED_MODEL, view, basin);
    uniform_float(context, UNIFORM_WET, basin->level);
    for (int i = view->opaque.first; i < view->opaque.first + view->opaque.count; i++) {
        const DrawCall *draw = &context->frame->draws[i];
        const RenderItem *item = &context->frame->render_list.items[draw->item];
        if (item->kind != ITEM_MODEL ||
            vec_distance(aabb_closest_point(&box, item->pose.origin), item->pose.origin) > item->radius)
            continue;
        uniform_clips(context, draw->clips, draw->clip_count);
        uniform_float(context, UNIFORM_SUN, item->sun);
        gl_items_draw_shape(water->items, item, draw->is_coarse);
    }
}

/* An opening is by now a picture on its wall, and is dimmed by the water before it as the wall is. */
static void draw_openings(const GlWater *water, const View *view, const BasinView *basin) {
    RenderContext *context = water->context;
    const Frame *frame = context->frame;
    const Aabb box = aabb_expand(water_of(basin), WALL_MARGIN);
    for (ViewId id = view->first_child; id != VIEW_NONE; id = frame->views[id].next_sibling) {
        const Span polygon = frame->views[id].polygon;
        vec3s points[PORTAL_POLYGON_MAX_POINTS];
        Aabb bounds = AABB_EMPTY;
        for (int i = 0; i < polygon.count; i++) {
            const ScreenPoint *point = &frame->polygon_points[polygon.first + i];
            points[i] = vec_scale(pixel_ray(view_projection(frame, view), &view->camera, point->x, point->y),
                                  1 / float_max(point->inverse_depth, FLOAT_TINY));
            bounds = aabb_include(bounds, vec_add(view->camera.origin, points[i]));
        }
        if (!aabb_overlaps(&bounds, &box))
            continue;
        use_for_basin(context, PROGRAM_SUBMERGED_OPENING, view, basin);
        uniform_clips(context, NULL, 0);
        uniform_vector(context, UNIFORM_ORIGIN, view->camera.origin);
        uniform_float(context, UNIFORM_LIFT, OPENING_LIFT);
        geometry_set_vertices(&water->openings, points, (size_t)polygon.count * sizeof *points,
                              GL_STREAM_DRAW);
        geometry_draw(&water->openings, GL_TRIANGLE_FAN, 0, polygon.count);
    }
}

/* What is seen out through a tank's glass is dimmed at the far sides of the box. They are drawn a little
 * beyond it, so that stone hides them wherever there is any. */
static void draw_far_sides(const GlWater *water, const View *view, const BasinView *basin) {
    RenderContext *context = water->context;
    Aabb box = aabb_expand(water_of(basin), 2 * WALL_MARGIN);
    box.max.y = basin->level;
    use_for_basin(context, PROGRAM_SUBMERGED_OPENING, view, basin);
    uniform_exit_clip(context, view);
    uniform_vector(context, UNIFORM_ORIGIN, VEC_ZERO);
    for (int side = 0; side < 6; side++) {
        const int axis = side / 2, first = 1 << (axis + 1) % 3, second = 1 << (axis + 2) % 3,
                  base = side % 2 << axis;
        const vec3s corners[] = {aabb_corner(box, base), aabb_corner(box, base | first),
                                 aabb_corner(box, base | second), aabb_corner(box, base | first | second)};
        const bool is_top = axis == 1 && side % 2 == 1;
        if (is_top || (view->camera.origin.raw[axis] < corners[0].raw[axis]) != (side % 2 == 1))
            continue;
        geometry_set_vertices(&water->openings, corners, sizeof corners, GL_STREAM_DRAW);
        geometry_draw(&water->openings, GL_TRIANGLE_STRIP, 0, COUNT_OF(corners));
    }
}

/* Dual-source blending allows only one draw buffer, and depth of field has a second. */
static void use_second_buffer(const GlWater *water, bool is_used) {
    if (water->has_second_buffer)
        glDrawBuffers(is_used ? 2 : 1, (GLenum[]){GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1});
}

void gl_water_draw_submerged(const GlWater *water, const View *view) {
    RenderContext *context = water->context;
    for (int i = 0; i < water->view_count; i++) {
        const BasinView *basin = water->views[i];
        const Aabb reach = aabb_expand(basin->box, DANCE_HEIGHT);
        if (!context->frame->naive && !frustum_overlaps_aabb(&view->frustum, &reach))
            continue;
        draw_line(water, view, basin, true);
        draw_line(water, view, basin, false);
        if (basin->is_dry && basin->wet <= basin->box.min.y)
            continue;
        pass_begin(&submerged_pass, view->depth);
        use_second_buffer(water, false);
        draw_wet_stone(water, view, basin);
        if (!basin->is_dry) {
            draw_models(water, view, basin);
            draw_openings(water, view, basin);
            if (water->has_glass[basin->index])
                draw_far_sides(water, view, basin);
        }
        use_second_buffer(water, true);
    }
}

/* The shore has a program of its own, since it covers most and needs least. */
static void draw_foam(const GlWater *water, const View *view, const DrawCall *draw, const BasinView *basin,
                      bool is_shore) {
    Arena scratch = {0};
    FoamPatch *patches = ARENA_NEW(&scratch, FoamPatch, basin->foam_count);
    int count = 0;
    for (const FoamPatch *patch = basin->foam; patch < basin->foam + basin->foam_count; patch++)
        if ((patch->kind == FOAM_SHORE) == is_shore)
            patches[count++] = *patch;
    if (count > 0) {
        use_for_basin(water->context, is_shore ? PROGRAM_SHORE_FOAM : PROGRAM_FOAM, view, basin);
        uniform_clips(water->context, draw->clips, draw->clip_count);
        geometry_set_vertices(&water->foam, patches, (size_t)count * sizeof *patches, GL_STREAM_DRAW);
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count);
    }
    arena_release(&scratch);
}

void gl_water_draw_surface(const GlWater *water, const View *view, const DrawCall *draw) {
    RenderContext *context = water->context;
    const RenderItem *item = &context->frame->render_list.items[draw->item];
    const BasinView *basin = item->basin;
    if (basin->is_dry)
        return;
    const bool is_from_below = view->camera.origin.y < basin->level;
    if (is_from_below) {
        pass_begin(&underside_pass, view->depth);
        use_second_buffer(water, false);
    }
    use_for_basin(context,
                  is_from_below                       ? PROGRAM_UNDERSIDE
                  : context->preset->has_fine_shading ? PROGRAM_FINE_SURFACE
                                                      : PROGRAM_SURFACE,
                  view, basin);
    uniform_clips(context, draw->clips, draw->clip_count);
    uniform_vector(context, UNIFORM_ORIGIN, item->pose.origin);
    uniform_basis(context, UNIFORM_BASIS, &item->pose.basis);
    uniform_vector(context, UNIFORM_SCALE, item->scale);
    uniform_color(context, UNIFORM_TINT, item->tint);
    glUniform4fv(uniform_location(context, UNIFORM_SKYLINE_TOPS), 1, basin->skyline.tops);
    glUniformMatrix4x3fv(uniform_location(context, UNIFORM_SKYLINE_COLORS), 1, GL_FALSE,
                         (const GLfloat *)basin->skyline.colors);
    geometry_draw(&context->no_vertices, GL_TRIANGLE_STRIP, 0, 4);
    if (is_from_below) {
        use_second_buffer(water, true);
        pass_begin(&surface_pass, view->depth);
    }
    draw_foam(water, view, draw, basin, true);
    draw_foam(water, view, draw, basin, false);
}
