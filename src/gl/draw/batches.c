#include "gl/draw/batches.h"

typedef struct BatchVertex {
    MeshVertex mesh; /* with the item's pose, tint and accent applied */
    vec3s light;
    float sun;
} BatchVertex;

struct GlBatches {
    RenderContext *context;
    GlGeometry geometry;
    LIST(BatchVertex) vertices;
    LIST(uint32_t) indices;
    LIST(Span) spans; /* in the indices, by render item */
};

static const VertexAttribute layout[] = {
    {3, GL_FLOAT, offsetof(BatchVertex, mesh.position)},
    {3, GL_BYTE, offsetof(BatchVertex, mesh.normal)},
    {1, GL_UNSIGNED_BYTE, offsetof(BatchVertex, mesh.finish)},
    {1, GL_UNSIGNED_INT, offsetof(BatchVertex, mesh.color)},
    {3, GL_FLOAT, offsetof(BatchVertex, light)},
    {1, GL_FLOAT, offsetof(BatchVertex, sun)},
};

GlBatches *gl_batches_create(RenderContext *context) {
    GlBatches batches = {context, geometry_create(layout, COUNT_OF(layout), sizeof(BatchVertex))};
    return arena_copy(&context->arena, &batches, 1, sizeof batches);
}

/* An item that needs any uniform besides its pose, colours and light is drawn by itself. So is all but
 * bodies, which are what many views show. A scarf is always batched, so that it does not split its player's
 * run. */
static bool is_batched(const RenderContext *context, const DrawCall *draw) {
    const RenderItem *item = &context->frame->render_list.items[draw->item];
    if (!context->is_final || item->body == BODY_NONE || item->translucent || item->variant != 0)
        return false;
    if (item->kind == ITEM_DYNAMIC_MESH)
        return !item->dynamic_mesh->picture.texels;
    return draw->is_coarse && item->kind == ITEM_MODEL && item->fill == 0 && item->glow == 0 &&
           item->shaded_height == 0;
}

static BatchVertex place_vertex(const RenderItem *item, const Basis *for_normals, MeshVertex vertex) {
    vertex.position = transform_apply(&item->pose, vec_mul(vertex.position, item->scale));
    vec3s normal =
        vec_normalize(basis_apply(for_normals, vec(vertex.normal[0], vertex.normal[1], vertex.normal[2])));
    for (int axis = 0; axis < 3; axis++)
        vertex.normal[axis] = (int8_t)(INT8_MAX * normal.raw[axis]);
    vec3s color = vec_mul(rgba_color(vertex.color), color_channels(item->tint));
    if (vertex.finish == FINISH_LAMP || vertex.finish == FINISH_DYED)
        color = vec_mul(color, color_channels(item->accent));
    vertex.color = rgba_pack(color, 1);
    return (BatchVertex){vertex, item->light, item->sun};
}

/* For vertices that are about to be added. */
static void add_quads(GlBatches *batches, const MeshQuad *quads, int count) {
    LIST_RESERVE(&batches->context->arena, batches->indices, 6 * count);
    uint32_t *first = batches->indices.items + batches->indices.count;
    batches->indices.count +=
        (int)(geometry_triangulate(quads, count, batches->vertices.count, first) - first);
}

/* A dynamic mesh is lit already, as a lamp is, and shows from both sides. */
static void add_dynamic_mesh(GlBatches *batches, const RenderItem *item) {
    Arena *arena = &batches->context->arena;
    const DynamicMesh *mesh = item->dynamic_mesh;
    int first = batches->indices.count;
    add_quads(batches, mesh->quads, mesh->quad_count);
    for (int i = batches->indices.count - 1; i >= first; i--) {
        uint32_t index = batches->indices.items[i];
        LIST_PUSH(arena, batches->indices, index);
    }
    for (const DynamicVertex *point = mesh->vertices; point < mesh->vertices + mesh->vertex_count; point++) {
        BatchVertex vertex = {
            {.position = transform_apply(&item->pose, vec_mul(point->position, item->scale)),
             .finish = FINISH_LAMP,
             .color = rgba_pack(vec_mul(rgba_color(point->color), color_channels(item->tint)), 1)}};
        LIST_PUSH(arena, batches->vertices, vertex);
    }
}

static void add_model(GlBatches *batches, const RenderItem *item) {
    const Mesh *mesh = &assets_coarse.meshes[item->mesh];
    add_quads(batches, mesh->quads, mesh->quad_count);
    Basis for_normals = item->pose.basis;
    for (int axis = 0; axis < 3; axis++)
        for_normals.axis[axis] =
            vec_scale(for_normals.axis[axis], float_sign(item->scale.raw[axis]) /
                                                  float_max(fabsf(item->scale.raw[axis]), FLOAT_TINY));
    LIST_RESERVE(&batches->context->arena, batches->vertices, mesh->vertex_count);
    for (int i = 0; i < mesh->vertex_count; i++)
        batches->vertices.items[batches->vertices.count++] =
            place_vertex(item, &for_normals, mesh->vertices[i]);
}

/* Items keep the order of the list, as draws do, so the draws of a run are mostly neighbours in the buffer.
 */
void gl_batches_upload(GlBatches *batches) {
    const Frame *frame = batches->context->frame;
    batches->vertices.count = batches->indices.count = batches->spans.count = 0;
    for (int i = 0; i < frame->render_list.count; i++)
        LIST_PUSH(&batches->context->arena, batches->spans, (Span){0});
    for (const DrawCall *draw = frame->draws; draw < frame->draws + frame->draw_count; draw++)
        batches->spans.items[draw->item].count |= is_batched(batches->context, draw);
    for (int i = 0; i < frame->render_list.count; i++) {
        int first = batches->indices.count;
        const RenderItem *item = &frame->render_list.items[i];
        if (batches->spans.items[i].count > 0)
            (item->kind == ITEM_MODEL ? add_model : add_dynamic_mesh)(batches, item);
        batches->spans.items[i] = (Span){first, batches->indices.count - first};
    }
    if (batches->indices.count == 0)
        return;
    geometry_set_vertices(&batches->geometry, batches->vertices.items,
                          (size_t)batches->vertices.count * sizeof(BatchVertex), GL_STREAM_DRAW);
    geometry_set_indices(&batches->geometry, batches->indices.items, batches->indices.count);
}

static bool have_same_clips(const DrawCall *a, const DrawCall *b) {
    bool are_same = a->clip_count == b->clip_count;
    for (int i = 0; i < a->clip_count && are_same; i++)
        are_same = a->clips[i].offset == b->clips[i].offset &&
                   vec_distance(a->clips[i].normal, b->clips[i].normal) == 0;
    return are_same;
}

/* The other uniforms of a model stay at zero. */
int gl_batches_draw(const GlBatches *batches, const DrawCall *draws, int count) {
    RenderContext *context = batches->context;
    int taken = 0;
    Span run = {0};
    for (; taken < count && is_batched(context, &draws[taken]) && have_same_clips(draws, &draws[taken]);
         taken++) {
        Span span = batches->spans.items[draws[taken].item];
        if (run.count > 0 && span.first != run.first + run.count)
            break;
        run = (Span){run.count > 0 ? run.first : span.first, run.count + span.count};
    }
    if (run.count > 0) {
        render_context_use(context, PROGRAM_MODEL_BATCH);
        uniform_basis(context, UNIFORM_BASIS, &BASIS_IDENTITY);
        uniform_vector(context, UNIFORM_SCALE, vec_splat(1));
        uniform_color(context, UNIFORM_TINT, COLOR_WHITE);
        uniform_color(context, UNIFORM_ACCENT, COLOR_WHITE);
        uniform_clips(context, draws->clips, draws->clip_count);
        geometry_draw_indexed(&batches->geometry, run.first, run.count, 0);
    }
    return taken;
}
