/* Silhouette edges of models and the outer corners of the level, as strokes on the screen. They are found in
 * the geometry, since finding edges in the finished picture would cost a software rasteriser more than
 * drawing it did. */
#include "scene/effects/effect_planner.h"
#include "scene/lists/cull.h"

/* A stroke's width, in pixels of a picture 720 high. */
#define WIDEST 2.2f
#define THINNEST 1.1f

/* A stroke is at its widest this near, and has faded to its faintest this far. */
#define NEAR_DEPTH 2.0f
#define FAR_DEPTH 40.0f
#define FAINTEST 0.35f

#define MODEL_OPACITY 0.85f
#define LEVEL_OPACITY 0.6f

/* A stroke tests as nearer by this many of its widths, to win against the surface that it borders. */
#define LIFT_WIDTHS 2.5f

/* A silhouette fades in from the radius at which its model turns fine to this multiple of that. */
#define FULL_OPACITY_FACTOR 1.4f

/* A cornice draws back into its wall this near to a portal's middle. */
#define CORNICE_CLEARING 2.6f

#define CUTTING_MARGIN 0.01f

typedef struct StrokeWriter {
    Effects *effects;
    Arena *pool_arena;
    const Transform *camera;
    const Projection *projection;
    float scale, shortest;
    int plane_count;
    Plane planes[FRUSTUM_MAX_PLANES + DRAW_MAX_CLIPS]; /* in the camera's space */
} StrokeWriter;

/* How a stroke is drawn at some distance from the eye. */
typedef struct Pen {
    float width, opacity, lift;
} Pen;

static Plane plane_in_frame(const Transform *frame, Plane plane) {
    return (Plane){vec_flush(basis_apply_inverse(&frame->basis, plane.normal)),
                   -plane_distance(plane, frame->origin)};
}

static StrokeWriter writer_for(Frame *frame, const Transform *camera, const Projection *projection,
                               const Frustum *frustum) {
    float scale = screen_scale(frame), shortest = quality_preset(frame->quality)->min_stroke_length * scale;
    StrokeWriter writer = {frame->effects, frame->render_list.arena, camera, projection, scale, shortest,
                           frustum->count};
    for (int i = 0; i < frustum->count; i++)
        writer.planes[i] = plane_in_frame(camera, frustum->planes[i]);
    return writer;
}

static bool clip_segment(const StrokeWriter *writer, vec3s *from, vec3s *to) {
    for (int i = 0; i < writer->plane_count; i++) {
        float start = float_flush(plane_distance(writer->planes[i], *from));
        float end = float_flush(plane_distance(writer->planes[i], *to));
        if (start <= 0 && end <= 0)
            return false;
        if (start < 0 || end < 0)
            *(start < 0 ? from : to) = vec_lerp(*from, *to, start / (start - end));
    }
    return true;
}

/* The width goes by true distance, so that turning the head changes nothing. */
static Pen pen_at(const StrokeWriter *writer, float distance, float opacity) {
    float width = float_lerp(THINNEST, WIDEST, NEAR_DEPTH / float_max(distance, NEAR_DEPTH)) * writer->scale;
    float drawn = float_max(width, 1);
    return (Pen){drawn, opacity * width / drawn * float_lerp(1, FAINTEST, float_min(distance / FAR_DEPTH, 1)),
                 1 + LIFT_WIDTHS * drawn / writer->projection->focal};
}

static bool reserve_strokes(const StrokeWriter *writer, int count) {
    Effects *effects = writer->effects;
    return POOL_RESERVE(writer->pool_arena, effects->strokes, effects->stroke_capacity,
                        effects->stroke_count + count);
}

/* The ends are in the camera's space, and clipped already. */
static inline void add_stroke(const StrokeWriter *writer, vec3s from, vec3s to, Pen pen) {
    SilhouetteStroke stroke = {project_point(writer->projection, from), project_point(writer->projection, to),
                               pen.width, pen.opacity};
    if (fabsf(stroke.to.x - stroke.from.x) + fabsf(stroke.to.y - stroke.from.y) < writer->shortest)
        return;
    stroke.from.inverse_depth *= pen.lift;
    stroke.to.inverse_depth *= pen.lift;
    writer->effects->strokes[writer->effects->stroke_count++] = stroke;
}

static const PlaneBlock *quad_planes(MeshShape *shape, const Mesh *mesh) {
    for (int i = 0; !shape->has_planes && i < mesh->quad_count; i++) {
        const uint16_t *corners = mesh->quads[i].corners;
        vec3s a = mesh->vertices[corners[0]].position, b = mesh->vertices[corners[1]].position;
        vec3s c = mesh->vertices[corners[2]].position, d = mesh->vertices[corners[3]].position;
        vec3s normal = vec_flush(vec_normalize(vec_cross(vec_sub(c, a), vec_sub(d, b))));
        PlaneBlock *block = &shape->planes[i / BLOCK_QUADS];
        block->x[i % BLOCK_QUADS] = normal.x;
        block->y[i % BLOCK_QUADS] = normal.y;
        block->z[i % BLOCK_QUADS] = normal.z;
        block->offset[i % BLOCK_QUADS] = vec_dot(normal, a);
    }
    shape->has_planes = true;
    return shape->planes;
}

/* Lists the edges at which only one quad faces `eye`, and returns their number. Neither loop branches, since
 * no processor could predict which edges those are. */
static int find_outline(const EffectPlanner *planner, MeshId id, vec3s eye) {
    const Mesh *mesh = &planner->plan->assets->meshes[id];
    const PlaneBlock *block = quad_planes(&planner->mesh_shapes[id], mesh),
                     *end = block + plane_blocks_of(mesh);
    for (int32_t *faces_eye = planner->faces_eye; block < end; block++, faces_eye += BLOCK_QUADS)
        for (int i = 0; i < BLOCK_QUADS; i++)
            faces_eye[i] = block->x[i] * eye.x + block->y[i] * eye.y + block->z[i] * eye.z > block->offset[i];
    const int32_t *faces_eye = planner->faces_eye;
    int32_t *listed = planner->outline_edges;
    const MeshEdge *edges = mesh->edges;
    for (int i = 0, count = mesh->edge_count; i < count; i++) {
        *listed = i;
        listed += faces_eye[edges[i].quads[0]] ^ faces_eye[edges[i].quads[1]];
    }
    return (int)(listed - planner->outline_edges);
}

/* Most models lie wholly inside most planes, and their strokes need no test against those. */
static void add_cutting_planes(const EffectPlanner *planner, StrokeWriter *writer, const RenderItem *item,
                               const Plane *planes, int count) {
    Aabb box = planner->mesh_shapes[item->mesh].bounds;
    vec3s centre = vec_mul(aabb_centre(box), item->scale),
          half = vec_mul(aabb_half_extents(box), item->scale);
    for (int i = 0; i < count; i++) {
        Plane own = plane_in_frame(&item->pose, planes[i]);
        if (box_max_distance(plane_flip(own), centre, half) > -CUTTING_MARGIN)
            writer->planes[writer->plane_count++] = plane_in_frame(writer->camera, planes[i]);
    }
}

static bool has_outline(const EffectPlanner *planner, const RenderItem *item) {
    return item->kind == ITEM_MODEL && !item->translucent &&
           planner->plan->assets->meshes[item->mesh].edge_count > 0 &&
           float_min(item->scale.x, float_min(item->scale.y, item->scale.z)) >= FLOAT_TINY;
}

static void trace_model(const EffectPlanner *planner, const StrokeWriter *writer, const RenderItem *item,
                        float opacity) {
    const Mesh *mesh = &planner->plan->assets->meshes[item->mesh];
    vec3s eye = transform_apply_inverse(&item->pose, writer->camera->origin);
    eye = vec(eye.x / item->scale.x, eye.y / item->scale.y, eye.z / item->scale.z);
    int count = find_outline(planner, item->mesh, eye);
    Transform to_camera = transform_relative(writer->camera, &item->pose);
    for (int axis = 0; axis < 3; axis++)
        to_camera.basis.axis[axis] = vec_scale(to_camera.basis.axis[axis], item->scale.raw[axis]);

    /* One pen serves a whole model, as if all of it were as near as the nearest of its box. */
    vec3s nearest = aabb_closest_point(&planner->mesh_shapes[item->mesh].bounds, eye);
    Pen pen = pen_at(writer, vec_length(vec_flush(transform_apply(&to_camera, nearest))),
                     opacity * (1 - item->glow));
    for (int i = reserve_strokes(writer, count) ? 0 : count; i < count; i++) {
        const MeshEdge *edge = &mesh->edges[planner->outline_edges[i]];
        vec3s from = transform_apply(&to_camera, mesh->vertices[edge->ends[0]].position);
        vec3s to = transform_apply(&to_camera, mesh->vertices[edge->ends[1]].position);
        if (writer->plane_count == 0 || clip_segment(writer, &from, &to))
            add_stroke(writer, from, to, pen);
    }
}

static void trace_draws(const EffectPlanner *planner, const View *view) {
    Frame *frame = &planner->plan->frame;
    const Projection *projection = view_projection(frame, view);
    StrokeWriter writer = writer_for(frame, &view->camera, projection, &view->frustum);
    for (const DrawCall *draw = frame->draws + view->opaque.first;
         draw < frame->draws + view->opaque.first + view->opaque.count; draw++) {
        const RenderItem *item = &frame->render_list.items[draw->item];
        if (draw->is_coarse || !has_outline(planner, item) ||
            !view_may_show_item(view, item, draw->clips, draw->clip_count))
            continue;
        writer.plane_count = 0;
        add_cutting_planes(planner, &writer, item, view->frustum.planes, FRUSTUM_EXIT);
        add_cutting_planes(planner, &writer, item, draw->clips, draw->clip_count);
        float depth = float_max(camera_depth(&view->camera, item->pose.origin), 1e-3f);
        float least = cull_coarse_radius(planner->plan, item);
        float radius = projection->focal * item->radius / depth;
        trace_model(planner, &writer, item,
                    MODEL_OPACITY * float_smoothstep(least, FULL_OPACITY_FACTOR * least + 1, radius));
    }
}

static bool is_near_portal(const World *world, vec3s point) {
    for (OpeningId id = 0; id < PORTAL_COUNT; id++)
        if (world->openings[id].placed &&
            vec_distance(world->openings[id].pose.origin, point) < CORNICE_CLEARING)
            return true;
    return false;
}

static void trace_edge(const FramePlan *plan, const StrokeWriter *writer, const LevelEdge *edge) {
    vec3s to_eye = vec_sub(writer->camera->origin, edge->from);
    if ((vec_dot(edge->normals[0], to_eye) <= 0 && vec_dot(edge->normals[1], to_eye) <= 0) ||
        (edge->is_on_cornice && is_near_portal(&plan->game->world, vec_lerp(edge->from, edge->to, 0.5f))))
        return;
    vec3s from = transform_apply_inverse(writer->camera, edge->from),
          to = transform_apply_inverse(writer->camera, edge->to);
    if (clip_segment(writer, &from, &to) && reserve_strokes(writer, 1))
        add_stroke(writer, from, to,
                   pen_at(writer, vec_length(segment_closest_point(from, to, VEC_ZERO)), LEVEL_OPACITY));
}

static void trace_level(FramePlan *plan, const View *view) {
    const LevelRenderData *render_data = plan->render_data;
    StrokeWriter writer =
        writer_for(&plan->frame, &view->camera, view_projection(&plan->frame, view), &view->frustum);
    for (int i = 0; render_data && i < render_data->edge_node_count;) {
        const BvhNode *node = &render_data->edge_nodes[i];
        bool is_seen = frustum_overlaps_aabb(&view->frustum, &node->bounds);
        for (int edge = 0; is_seen && edge < node->count; edge++)
            trace_edge(plan, &writer, &render_data->edges[node->first + edge]);
        i = is_seen ? i + 1 : node->skip;
    }
}

static void trace_viewmodel(const EffectPlanner *planner, Viewport *viewport) {
    Frame *frame = &planner->plan->frame;
    const View *root = &frame->views[viewport->root];
    Frustum frustum = frustum_from_scissor(&root->camera, &viewport->viewmodel_projection, root->scissor);
    StrokeWriter writer = writer_for(frame, &root->camera, &viewport->viewmodel_projection, &frustum);
    Span *strokes = &frame->effects->viewports[root->viewport].viewmodel_strokes;
    strokes->first = frame->effects->stroke_count;
    for (int i = 0; i < viewport->viewmodel.count; i++) {
        const RenderItem *item = &frame->render_list.items[viewport->viewmodel.first + i];
        if (!has_outline(planner, item))
            continue;
        writer.plane_count = 0;
        add_cutting_planes(planner, &writer, item, frustum.planes, frustum.count);
        trace_model(planner, &writer, item, MODEL_OPACITY);
    }
    strokes->count = frame->effects->stroke_count - strokes->first;
}

void silhouettes_add(EffectPlanner *planner) {
    Frame *frame = &planner->plan->frame;
    for (int i = 0; i < frame->viewport_count; i++)
        trace_viewmodel(planner, &frame->viewports[i]);
    FOR_EACH_REAL_VIEW (frame, view) {
        if (view_screen_share(frame, view) < planner->preset->min_silhouette_share)
            continue;
        Span *strokes = &effects_of(frame, view)->strokes;
        strokes->first = frame->effects->stroke_count;
        trace_level(planner->plan, view);
        trace_draws(planner, view);
        strokes->count = frame->effects->stroke_count - strokes->first;
    }
}
