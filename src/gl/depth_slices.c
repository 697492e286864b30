#include "gl/depth_slices.h"

/* Openings and decals lie in a wall's plane, and must beat its rounding errors. */
#define SLOPE_OFFSET (-0.0625f)

/* A rim tests as up to this many times nearer than it is. */
#define MAX_LIFT 2.5f

#define RIM_REACH 1.3f     /* of the oval's radii */
#define CORNICE_REACH 0.5f /* from its wall */

typedef struct DepthSlice {
    float near, far;
    double first_depth, last_depth;
    float depth_offset;
} DepthSlice;

/* Clipping a large polygon leaves an error in depth that grows as the near plane shrinks. So each slice
 * reaches a little into the next, and the near ones have a larger offset. */
static const DepthSlice slices[] = {
    {VIEW_MIN_NEAR, 0, 4 * VIEWMODEL_DEPTHS, 1, -8},
    {1e-3f, 1.003f * VIEW_MIN_NEAR, 2 * VIEWMODEL_DEPTHS, 4 * VIEWMODEL_DEPTHS, -200},
    {2e-5f, 1.1e-3f, VIEWMODEL_DEPTHS, 2 * VIEWMODEL_DEPTHS, -200},
};

static void set_slice(RenderContext *context, RenderCamera camera, const DepthSlice *slice) {
    render_context_set_camera(context, camera);
    glDepthRange(slice->first_depth, slice->last_depth);
    glPolygonOffset(SLOPE_OFFSET, slice->depth_offset);
}

void depth_slices_begin_view(RenderContext *context, const View *view) {
    set_slice(context, (RenderCamera){view->camera, *view_projection(context->frame, view), view->near},
              slices);
}

/* Only a view whose near distance is the least has anything close. */
bool depth_slice_next(RenderContext *context, int slice, bool is_close) {
    if (slice == 0 || !is_close)
        return slice == 0;
    const DepthSlice *next = &slices[slice % COUNT_OF(slices)];
    set_slice(context,
              (RenderCamera){context->camera.pose, context->camera.projection, next->near, next->far}, next);
    return slice < COUNT_OF(slices);
}

/* How far from the eye the near slices reach, in the corners of the viewport; 0 if the view has none. */
static float close_distance(const Frame *frame, const View *view) {
    if (view->near > VIEW_MIN_NEAR)
        return 0;
    Scissor all = frame->views[frame->viewports[view->viewport].root].scissor;
    return MAX_LIFT * VIEW_MIN_NEAR *
           vec_length(
               pixel_ray(view_projection(frame, view), &view->camera, (float)all.left, (float)all.top));
}

static bool cornice_may_be_close(const RenderContext *context, const View *view, const Aabb *near) {
    for (int i = view->chunks.first; i < view->chunks.first + view->chunks.count; i++) {
        const LevelChunk *chunk = &context->render_data->chunks[context->frame->chunks[i]];
        if (chunk->material == MATERIAL_CORNICE && aabb_overlaps(&chunk->bounds, near))
            return true;
    }
    return false;
}

bool level_is_close(const RenderContext *context, const View *view) {
    float distance = close_distance(context->frame, view);
    if (distance == 0)
        return false;
    Aabb near = aabb_around(view->camera.origin, vec_splat(distance));
    distance += cornice_may_be_close(context, view, &near) ? CORNICE_REACH : 0;
    FaceQuery search =
        level_query_faces(context->level, aabb_around(view->camera.origin, vec_splat(distance)));
    for (const Face *face; (face = face_query_next(&search));)
        if (fabsf(plane_distance(face->plane, view->camera.origin)) < distance)
            return true;
    return false;
}

/* Sheets and blocks are often large, so they are tested by their own shape. */
static vec3s half_extents_of(const RenderItem *item) {
    if (item->kind == ITEM_SHEET || item->kind == ITEM_CHUNK || item->kind == ITEM_PORTAL)
        return vec_scale(vec(item->scale.x, item->scale.y, 0), RIM_REACH);
    if (item->kind == ITEM_RAY)
        return vec(item->scale.x, item->scale.y, item->scale.x);
    return item->kind == ITEM_MODEL && item->mesh == MESH_BLOCK ? item->scale : vec_splat(item->radius);
}

static bool is_within(const RenderItem *item, vec3s eye, float distance) {
    if (vec_distance(eye, item->pose.origin) > item->radius + distance)
        return false;
    vec3s gap = vec_sub(vec_abs(transform_apply_inverse(&item->pose, eye)), half_extents_of(item));
    return float_max(gap.x, float_max(gap.y, gap.z)) < distance;
}

bool item_is_close(const RenderContext *context, const View *view, const DrawCall *draw) {
    return items_are_close(context, view, (Span){(int)(draw - context->frame->draws), 1});
}

bool items_are_close(const RenderContext *context, const View *view, Span draws) {
    const Frame *frame = context->frame;
    float distance = close_distance(frame, view);
    for (int i = draws.first; i < draws.first + draws.count && distance > 0; i++)
        if (is_within(&frame->render_list.items[frame->draws[i].item], view->camera.origin, distance))
            return true;
    return false;
}

bool strokes_are_close(const RenderContext *context, const View *view) {
    Span strokes = view_effects(context->frame, view)->strokes;
    for (int i = strokes.first; i < strokes.first + strokes.count && view->near <= VIEW_MIN_NEAR; i++) {
        const SilhouetteStroke *stroke = &context->effects->strokes[i];
        if (float_max(stroke->from.inverse_depth, stroke->to.inverse_depth) * VIEW_MIN_NEAR > 1)
            return true;
    }
    return false;
}
