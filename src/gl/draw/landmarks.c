#include "gl/draw/landmarks.h"

#include "assets/landmarks.h"
#include "base/core/list.h"
#include "gl/depth_slices.h"

/* A corner nearer than this to the eye's plane is not projected. */
#define LEAST_DEPTH 1.0f

typedef struct LandmarkVertex {
    vec3s position;
    Rgba colors[2]; /* while the landmark is off, and on */
} LandmarkVertex;

static const VertexAttribute vertex_layout[] = {
    {3, GL_FLOAT, offsetof(LandmarkVertex, position)},
    {1, GL_UNSIGNED_INT, offsetof(LandmarkVertex, colors[0])},
    {1, GL_UNSIGNED_INT, offsetof(LandmarkVertex, colors[1])},
};

typedef struct LoadedLandmark {
    Span body, part; /* in the indices */
    Aabb bounds;     /* in the model's space, of all that is opaque */
} LoadedLandmark;

struct GlLandmarks {
    RenderContext *context;
    const GlLevel *level;
    const Mesh *meshes;
    GlGeometry geometry;
    LoadedLandmark loaded[MAX_LANDMARKS];
    bool has_inner_sky; /* so that one sky face may lie behind another */
};

typedef struct LandmarkBuffers {
    Arena arena;
    LIST(LandmarkVertex) vertices;
    LIST(uint32_t) indices;
} LandmarkBuffers;

static const PassState model_pass = {GL_LESS, .writes_depth = true, .writes_color = true};
static const PassState light_pass = {GL_LESS, .writes_color = true, .blend = BLEND_OVER};
static const PassState restore_pass = {GL_ALWAYS, .writes_depth = true};
static const PassState nearest_pass = {GL_LESS, .writes_depth = true};

GlLandmarks *gl_landmarks_create(RenderContext *context, const GlLevel *level, const Assets *assets) {
    GlLandmarks *landmarks = ARENA_NEW(&context->arena, GlLandmarks, 1);
    *landmarks =
        (GlLandmarks){context, level, assets->meshes,
                      geometry_create(vertex_layout, COUNT_OF(vertex_layout), sizeof(LandmarkVertex))};
    return landmarks;
}

static Span add_mesh(LandmarkBuffers *buffers, const Level *level, const Landmark *landmark,
                     const Mesh *mesh) {
    Daylight daylight = daylight_of((Sky)level->sky);
    Basis basis = landmark_transform(level, landmark, 0).basis;
    LIST_RESERVE(&buffers->arena, buffers->indices, 6 * mesh->quad_count);
    uint32_t *first = buffers->indices.items + buffers->indices.count;
    Span indices = {
        buffers->indices.count,
        (int)(geometry_triangulate(mesh->quads, mesh->quad_count, buffers->vertices.count, first) - first)};
    buffers->indices.count += indices.count;
    for (int i = 0; i < mesh->vertex_count; i++) {
        const MeshVertex *vertex = &mesh->vertices[i];
        LandmarkVertex lit = {vertex->position,
                              {landmark_shade(&daylight, landmark, &basis, vertex, false),
                               landmark_shade(&daylight, landmark, &basis, vertex, true)}};
        LIST_PUSH(&buffers->arena, buffers->vertices, lit);
    }
    return indices;
}

static LoadedLandmark load_landmark(const GlLandmarks *landmarks, LandmarkBuffers *buffers,
                                    const Landmark *landmark) {
    const Level *level = landmarks->context->level;
    LandmarkShape shape = landmark_shape(landmark);
    const Mesh *body = &landmarks->meshes[shape.body];
    LoadedLandmark loaded = {add_mesh(buffers, level, landmark, body), .bounds = AABB_EMPTY};
    for (int i = 0; i < body->vertex_count; i++)
        loaded.bounds = aabb_include(loaded.bounds, body->vertices[i].position);
    if (shape.part == MESH_NONE || (shape.part_is_light && level->sky == SKY_DAY))
        return loaded;
    const Mesh *part = &landmarks->meshes[shape.part];
    loaded.part = add_mesh(buffers, level, landmark, part);
    if (!shape.part_is_light)
        loaded.bounds = aabb_union(loaded.bounds, aabb_around(shape.pivot, vec_splat(part->radius)));
    return loaded;
}

void gl_landmarks_load(GlLandmarks *landmarks) {
    const Level *level = landmarks->context->level;
    if (level->look.landmark_count == 0)
        return;
    LandmarkBuffers buffers = {0};
    for (int i = 0; i < level->look.landmark_count; i++)
        landmarks->loaded[i] = load_landmark(landmarks, &buffers, &level->look.landmarks[i]);
    geometry_set_vertices(&landmarks->geometry, buffers.vertices.items,
                          (size_t)buffers.vertices.count * sizeof(LandmarkVertex), GL_STATIC_DRAW);
    geometry_set_indices(&landmarks->geometry, buffers.indices.items, buffers.indices.count);
    arena_release(&buffers.arena);

    landmarks->has_inner_sky = false;
    for (const Face *face = level->faces; face < level->faces + level->face_count; face++)
        landmarks->has_inner_sky |= face->surface == SURFACE_SKY && !face_is_outermost(level, face);
}

/* The landmarks that a view may show. */
typedef struct LandmarkSighting {
    uint32_t shown; /* a bit for each */
    Scissor box;    /* round them all */
    float nearest;  /* of their depths */
} LandmarkSighting;

static void sight_landmark(const Frame *frame, const View *view, const Transform *transform, Aabb bounds,
                           int index, LandmarkSighting *sighting) {
    vec3s corners[8];
    for (int i = 0; i < COUNT_OF(corners); i++)
        corners[i] = transform_apply(transform, aabb_corner(bounds, i));
    for (int side = 0; side < FRUSTUM_EXIT; side++) {
        bool is_outside = true;
        for (int i = 0; i < COUNT_OF(corners); i++)
            is_outside &= plane_distance(view->frustum.planes[side], corners[i]) < 0;
        if (is_outside)
            return;
    }
    sighting->shown |= 1U << index;
    const Projection *projection = view_projection(frame, view);
    Scissor all = view->scissor, *box = &sighting->box;
    for (int i = 0; i < COUNT_OF(corners); i++) {
        vec3s seen = transform_apply_inverse(&view->camera, corners[i]);
        sighting->nearest = float_min(sighting->nearest, float_max(-seen.z, LEAST_DEPTH));
        if (-seen.z < LEAST_DEPTH) {
            *box = all;
            continue;
        }
        int x = (int)(projection->centre_x - projection->focal * seen.x / seen.z),
            y = (int)(projection->centre_y + projection->focal * seen.y / seen.z);
        *box = (Scissor){int_clamp(x - 1, all.left, box->left), int_clamp(y - 1, all.top, box->top),
                         int_clamp(x + 2, box->right, all.right), int_clamp(y + 2, box->bottom, all.bottom)};
    }
}

static void draw_mesh(const GlLandmarks *landmarks, Span indices, const Transform *transform, bool is_on) {
    uniform_vector(landmarks->context, UNIFORM_ORIGIN, transform->origin);
    uniform_basis(landmarks->context, UNIFORM_BASIS, &transform->basis);
    uniform_float(landmarks->context, UNIFORM_GLOW, is_on ? 1 : 0);
    geometry_draw_indexed(&landmarks->geometry, indices.first, indices.count, 0);
}

/* Draws either what is opaque of those that are `shown`, or their lights. */
static void draw_models(const GlLandmarks *landmarks, uint32_t shown, bool draws_lights) {
    const Level *level = landmarks->context->level;
    const Frame *frame = landmarks->context->frame;
    for (int i = 0; i < level->look.landmark_count; i++) {
        if (!(shown >> i & 1))
            continue;
        const LoadedLandmark *loaded = &landmarks->loaded[i];
        LandmarkShape shape = landmark_shape(&level->look.landmarks[i]);
        Transform body = landmark_transform(level, &level->look.landmarks[i], frame->sea_level);
        bool is_on = frame->landmarks_on >> i & 1;
        if (!draws_lights)
            draw_mesh(landmarks, loaded->body, &body, is_on);
        if (loaded->part.count > 0 && shape.part_is_light == draws_lights) {
            Transform part = landmark_part_transform(&body, &shape, is_on ? frame->seconds : 0);
            draw_mesh(landmarks, loaded->part, &part, is_on);
        }
    }
}

static void restore_depth(const GlLandmarks *landmarks, const View *view, Scissor box) {
    const Frame *frame = landmarks->context->frame;
    pass_set_scissor(frame, box);
    bool is_by_wall = level_is_close(landmarks->context, view);
    for (int i = 0; i < (landmarks->has_inner_sky ? 2 : 1); i++) {
        pass_begin_on_sky(i == 0 ? &restore_pass : &nearest_pass, view->depth);
        FOR_EACH_SLICE (landmarks->context, is_by_wall)
            gl_level_draw(landmarks->level, view, MATERIAL_SKY, PROGRAM_LEVEL_POSITION);
    }
    pass_set_scissor(frame, frame->naive ? frame->views[frame->viewports[view->viewport].root].scissor
                                         : view->scissor);
}

void gl_landmarks_draw(const GlLandmarks *landmarks, const View *view) {
    RenderContext *context = landmarks->context;
    const Level *level = context->level;
    if (level->look.landmark_count == 0)
        return;
    Scissor all = view->scissor;
    LandmarkSighting sighting = {0, {all.right, all.bottom, all.left, all.top}, FLOAT_HUGE};
    for (int i = 0; i < level->look.landmark_count; i++) {
        Transform transform = landmark_transform(level, &level->look.landmarks[i], context->frame->sea_level);
        sight_landmark(context->frame, view, &transform, landmarks->loaded[i].bounds, i, &sighting);
    }

    render_context_use(context, PROGRAM_LANDMARK);
    uniform_clips(context, NULL, 0);
    uniform_float(context, UNIFORM_LIFT, sighting.shown ? sighting.nearest / 2 : LEAST_DEPTH);
    glDepthRange(0, VIEWMODEL_DEPTHS);
    glEnable(GL_DEPTH_CLAMP); /* a beam may sweep nearer than any landmark is */
    pass_begin_on_sky(&model_pass, view->depth);
    draw_models(landmarks, sighting.shown, false);
    pass_begin_on_sky(&light_pass, view->depth);
    draw_models(landmarks, context->frame->landmarks_on, true);
    glDisable(GL_DEPTH_CLAMP);
    depth_slices_begin_view(context, view);
    if (sighting.shown)
        restore_depth(landmarks, view, sighting.box);
}
