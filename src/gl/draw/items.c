#include "gl/draw/items.h"

#include <string.h>

#include "base/math/trig.h"

/* A rim must show over its wall and over its opening, which is lifted off that wall by less than this. */
#define RIM_LIFT 0.004f
#define RIM_LIFT_PER_METRE 0.001f
#define MAX_RIM_LIFT 0.6f /* as a share of the way to the eye */

#define RIM_SIDES 24
#define COARSE_RIM_SIDES 8

#define BATCH_QUADS 256
#define PICTURE_SLOTS 160 /* enough for every sign that a level may have */

/* All the meshes of one level of detail, in one buffer. */
typedef struct MeshSet {
    GlGeometry geometry;
    int *starts; /* in the indices, by MeshId, with one more for the end */
} MeshSet;

/* A cached texture for a dynamic mesh's picture. */
typedef struct PictureSlot {
    const uint8_t *texels;
    uint32_t revision;
    GLuint texture;
} PictureSlot;

struct GlItems {
    RenderContext *context;
    const GlLevel *level;
    MeshSet fine, coarse;
    GlGeometry dynamic;
    int newest_slot;
    PictureSlot slots[PICTURE_SLOTS];
};

static const VertexAttribute mesh_layout[] = {
    {3, GL_FLOAT, offsetof(MeshVertex, position)},
    {3, GL_BYTE, offsetof(MeshVertex, normal)},
    {1, GL_UNSIGNED_BYTE, offsetof(MeshVertex, finish)},
    {1, GL_UNSIGNED_INT, offsetof(MeshVertex, color)},
};

static const VertexAttribute dynamic_layout[] = {
    {3, GL_FLOAT, offsetof(DynamicVertex, position)},
    {1, GL_FLOAT, offsetof(DynamicVertex, s)},
    {1, GL_FLOAT, offsetof(DynamicVertex, t)},
    {1, GL_UNSIGNED_INT, offsetof(DynamicVertex, color)},
};

static void load_meshes(MeshSet *set, Arena *arena, const Assets *assets) {
    set->starts = ARENA_NEW(arena, int, assets->mesh_count + 1);
    int vertex_count = 0, quad_count = 0;
    for (int i = 0; i < assets->mesh_count; i++) {
        vertex_count += assets->meshes[i].vertex_count;
        quad_count += assets->meshes[i].quad_count;
    }
    Arena scratch = {0};
    MeshVertex *vertices = ARENA_NEW(&scratch, MeshVertex, vertex_count);
    uint32_t *indices = ARENA_NEW(&scratch, uint32_t, 6 * quad_count);
    for (int i = 0, first_vertex = 0; i < assets->mesh_count; i++) {
        const Mesh *mesh = &assets->meshes[i];
        if (mesh->vertex_count > 0)
            memcpy(vertices + first_vertex, mesh->vertices, (size_t)mesh->vertex_count * sizeof *vertices);
        set->starts[i + 1] = (int)(geometry_triangulate(mesh->quads, mesh->quad_count, first_vertex,
                                                        indices + set->starts[i]) -
                                   indices);
        first_vertex += mesh->vertex_count;
    }
    set->geometry = geometry_create(mesh_layout, COUNT_OF(mesh_layout), sizeof *vertices);
    geometry_set_vertices(&set->geometry, vertices, (size_t)vertex_count * sizeof *vertices, GL_STATIC_DRAW);
    geometry_set_indices(&set->geometry, indices, set->starts[assets->mesh_count]);
    arena_release(&scratch);
}

GlItems *gl_items_create(RenderContext *context, const GlLevel *level, const Assets *assets) {
    GlItems *items = ARENA_NEW(&context->arena, GlItems, 1);
    *items = (GlItems){context, level};
    load_meshes(&items->fine, &context->arena, assets);
    load_meshes(&items->coarse, &context->arena, &assets_coarse);
    items->dynamic = geometry_create(dynamic_layout, COUNT_OF(dynamic_layout), sizeof(DynamicVertex));
    return items;
}

static void draw_mesh(const GlItems *items, MeshId mesh, bool is_coarse) {
    const MeshSet *set = is_coarse ? &items->coarse : &items->fine;
    geometry_draw_indexed(&set->geometry, set->starts[mesh], set->starts[mesh + 1] - set->starts[mesh], 0);
}

static void set_pose(const RenderContext *context, const RenderItem *item, const Basis *basis) {
    uniform_vector(context, UNIFORM_ORIGIN, item->pose.origin);
    uniform_basis(context, UNIFORM_BASIS, basis);
    uniform_vector(context, UNIFORM_SCALE, item->scale);
}

void gl_items_draw_shape(const GlItems *items, const RenderItem *item, bool is_coarse) {
    set_pose(items->context, item, &item->pose.basis);
    draw_mesh(items, item->mesh, is_coarse);
}

static void use_for_item(RenderContext *context, ProgramId program, const RenderItem *item,
                         const DrawCall *draw, Basis basis) {
    render_context_use(context, program);
    uniform_clips(context, draw->clips, draw->clip_count);
    set_pose(context, item, &basis);
    uniform_int(context, UNIFORM_VARIANT, item->variant - (program == PROGRAM_SPRAY ? PATTERN_FROTH : 0));
    uniform_color(context, UNIFORM_TINT, item->tint);
    uniform_color(context, UNIFORM_ACCENT, item->accent);
    uniform_vector(context, UNIFORM_LIGHT, item->light);
    uniform_float(context, UNIFORM_SUN, item->sun);
    uniform_float(context, UNIFORM_SHADED_HEIGHT, item->shaded_height);
    uniform_float(context, UNIFORM_GLOW, item->glow);
    uniform_float(context, UNIFORM_FILL, item->fill);
    uniform_float(context, UNIFORM_PHASE, item->phase);
    uniform_int(context, UNIFORM_GEL, (int)item->gel);
}

static ProgramId program_for(const RenderItem *item) {
    if (item->kind == ITEM_PORTAL && item->portal % 2 == PORTAL_BLUE)
        return item->fill > 0 ? PROGRAM_BLUE_SWIRL : PROGRAM_BLUE_RIM;
    if (item->kind == ITEM_PORTAL)
        return item->fill > 0 ? PROGRAM_ORANGE_SWIRL : PROGRAM_ORANGE_RIM;
    if (item->kind == ITEM_RAY)
        return PROGRAM_RAY;
    if (item->kind == ITEM_MODEL && item->texture == MODEL_TEXTURE_FLOW)
        return PROGRAM_TRACTOR;
    if (item->kind == ITEM_MODEL && item->fill > 0)
        return PROGRAM_GEL_ON_MODEL;
    if (item->kind == ITEM_MODEL)
        return item->texture == MODEL_TEXTURE_NONE ? PROGRAM_MODEL : PROGRAM_PLATFORM;
    if (item->pattern == PATTERN_CURRENT)
        return PROGRAM_CURRENT;
    if (item->pattern == PATTERN_FROTH || item->pattern == PATTERN_DROP || item->pattern == PATTERN_BUBBLE)
        return PROGRAM_SPRAY;
    if (item->pattern == PATTERN_BRIDGE)
        return PROGRAM_BRIDGE;
    if (item->pattern == PATTERN_LASER_FIELD)
        return PROGRAM_LASER_FIELD;
    if (item->pattern == PATTERN_GLOW)
        return PROGRAM_GLOW;
    if (item->pattern == PATTERN_WATER)
        return PROGRAM_WATER;
    return item->pattern == PATTERN_FIZZLER ? PROGRAM_FIZZLER : PROGRAM_SHEET;
}

/* The depth bias of a rim: the factor on its inverse depth. */
static float rim_lift(const RenderContext *context, const RenderItem *rim) {
    vec3s to_eye = vec_sub(context->camera.pose.origin, rim->pose.origin);
    float height = float_max(vec_dot(rim->pose.basis.axis[AXIS_FACING], to_eye), FLOAT_TINY);
    return 1 / (1 - float_min((RIM_LIFT + RIM_LIFT_PER_METRE * vec_length(to_eye)) / height, MAX_RIM_LIFT));
}

/* The sea's own shaders see it only from above. */
static ProgramId sheet_program(const RenderContext *context, const RenderItem *item) {
    if (item->kind != ITEM_SHEET || (item->pattern != PATTERN_SEA && item->pattern != PATTERN_OFFING))
        return program_for(item);
    if (context->camera.pose.origin.y <= item->pose.origin.y)
        return PROGRAM_WATER;
    return context->preset->has_fine_shading ? PROGRAM_INSHORE_WAVES : PROGRAM_INSHORE_SEA;
}

static void draw_sheet(RenderContext *context, const RenderItem *item, const DrawCall *draw) {
    bool is_rim = item->kind == ITEM_PORTAL;
    bool is_offing = item->kind == ITEM_SHEET && item->pattern == PATTERN_OFFING;
    if (is_offing && context->camera.pose.origin.y <= context->frame->sea_level + 2 * WATER_LIFT)
        return;
    use_for_item(context, sheet_program(context, item), item, draw,
                 item->kind == ITEM_SPRITE ? context->camera.pose.basis : item->pose.basis);
    if (is_offing)
        uniform_float(context, UNIFORM_FILL, 1);
    uniform_float(context, UNIFORM_LIFT, is_rim ? rim_lift(context, item) : 1);
    int sides = draw->is_coarse ? COARSE_RIM_SIDES : RIM_SIDES;
    uniform_int(context, UNIFORM_SIDES, sides);
    geometry_draw(&context->no_vertices, GL_TRIANGLE_STRIP, 0, is_rim ? 2 * (sides + 1) : 4);
}

/* A new picture takes the slot that was filled longest ago. */
static PictureSlot *slot_for(GlItems *items, const uint8_t *texels) {
    for (int i = 0; i < PICTURE_SLOTS; i++)
        if (items->slots[i].texels == texels)
            return &items->slots[i];
    items->newest_slot = (items->newest_slot + 1) % PICTURE_SLOTS;
    return &items->slots[items->newest_slot];
}

static void bind_picture(GlItems *items, const DynamicMesh *mesh) {
    PictureSlot *slot = slot_for(items, mesh->picture.texels);
    if (slot->texels != mesh->picture.texels || slot->revision != mesh->revision) {
        glDeleteTextures(1, &slot->texture);
        *slot = (PictureSlot){mesh->picture.texels, mesh->revision,
                              texture_from_bitmap(UNIT_PICTURE, &mesh->picture)};
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    }
    texture_bind(UNIT_PICTURE, slot->texture);
}

static Basis scaled(Basis basis, vec3s scale) {
    for (int axis = 0; axis < 3; axis++)
        basis.axis[axis] = vec_scale(basis.axis[axis], scale.raw[axis]);
    return basis;
}

static void draw_dynamic_mesh(GlItems *items, const RenderItem *item, const DrawCall *draw) {
    const DynamicMesh *mesh = item->dynamic_mesh;
    const Bitmap *picture = &mesh->picture;
    const ProgramId plain = item->pattern == PATTERN_JET ? PROGRAM_JET : PROGRAM_DYNAMIC_MESH;
    use_for_item(items->context, picture->texels ? PROGRAM_PICTURE : plain, item, draw,
                 scaled(item->pose.basis, item->scale));
    if (picture->texels) {
        bind_picture(items, mesh);
        uniform_vector(items->context, UNIFORM_SCALE,
                       vec(1 / (float)picture->width, 1 / (float)picture->height, mesh->is_sharp ? 1 : 0));
    }
    geometry_set_vertices(&items->dynamic, mesh->vertices, (size_t)mesh->vertex_count * sizeof(DynamicVertex),
                          GL_STREAM_DRAW);
    for (int first = 0; first < mesh->quad_count; first += BATCH_QUADS) {
        uint32_t indices[6 * BATCH_QUADS];
        int quads = int_min(mesh->quad_count - first, BATCH_QUADS);
        int count = (int)(geometry_triangulate(mesh->quads + first, quads, 0, indices) - indices);
        geometry_set_indices(&items->dynamic, indices, count);
        geometry_draw_indexed(&items->dynamic, 0, count, 0);
    }
}

/* A cutout is an unlit mesh that faces the camera as a billboard does. */
static void draw_cutout(const GlItems *items, const RenderItem *item, const DrawCall *draw) {
    float cosine = trig_cos(item->spin), sine = trig_sin(item->spin);
    Basis facing = scaled(items->context->camera.pose.basis, item->scale);
    Basis spin = {{vec(cosine, sine, 0), vec(-sine, cosine, 0), vec(0, 0, 1)}};
    use_for_item(items->context, PROGRAM_DYNAMIC_MESH, item, draw, basis_compose(&facing, &spin));
    draw_mesh(items, item->mesh, false);
}

void gl_items_draw(GlItems *items, const DrawCall *draw) {
    RenderContext *context = items->context;
    const RenderItem *item = &context->frame->render_list.items[draw->item];
    if (!context->is_final && (item->is_trim || item->kind == ITEM_DYNAMIC_MESH))
        return;
    if (item->kind == ITEM_MODEL && draw->is_coarse && assets_coarse.meshes[item->mesh].quad_count == 0)
        return;
    if (item->kind == ITEM_MODEL) {
        use_for_item(context, context->is_final ? program_for(item) : PROGRAM_MODEL_POSITION, item, draw,
                     item->pose.basis);
        draw_mesh(items, item->mesh, draw->is_coarse);
    } else if (item->kind == ITEM_CHUNK) {
        gl_level_draw_translucent(items->level, item->chunk, draw);
    } else if (item->kind == ITEM_DYNAMIC_MESH) {
        draw_dynamic_mesh(items, item, draw);
    } else if (item->kind == ITEM_SPRITE && item->pattern == PATTERN_CUTOUT) {
        draw_cutout(items, item, draw);
    } else {
        draw_sheet(context, item, draw);
    }
}
