/* The visuals of props, and the frames of mirrors and crystals. What shows inside a frame is a view. */
#include "scene/entities/entity_visual.h"

#define COLOR_MIRROR_STONES ((Color){0.16f, 0.62f, 0.60f, 1})
#define COLOR_CRYSTAL_STONES ((Color){0.70f, 0.48f, 0.95f, 1})
#define MIN_CRESTED_WIDTH 0.8f
#define MIN_HALF_THICKNESS 0.001f
#define GLINT_LIFT 0.02f
#define GLINT_OPACITY 0.2f

static void add_prop(const EntityDrawContext *draw) {
    if (draw->visual->mesh != MESH_NONE)
        part_add_scaled(draw, draw->visual->mesh,
                        (Transform){basis_from_angles((Angles){.yaw = draw->def->yaw}), draw->def->at},
                        entity_signal_color(draw), draw->def->scale);
}

const EntityVisualClass prop_visual = {.add = add_prop, .height = 1};

/* Streaks in two corners tell glass from a hole. */
static void add_glint(const EntityDrawContext *draw, const Transform *pose, vec3s half, int corner) {
    Transform place = pose_joint(pose, VEC_ZERO, AXIS_FACING, 180.0f * (float)corner);
    place.origin = transform_apply(&place, vec(-half.x, half.y, GLINT_LIFT));
    part_add_translucent(draw, MESH_GLINT, place, COLOR_WHITE,
                         vec_splat(float_min(half.x, half.y) * (corner ? 0.55f : 1)), GLINT_OPACITY);
}

/* Low detail has no bosses at the corners, and lengthens the bars to meet there. */
static void add_frame(const EntityDrawContext *draw, const Transform *pose, Color stones) {
    const VisualContext *context = draw->context;
    vec3s half = vec(draw->def->width / 2, draw->def->height / 2, 0);
    for (int side = 0; side < 4; side++) {
        float out = half.raw[side % 2], along = half.raw[1 - side % 2];
        Transform turned = pose_joint(pose, VEC_ZERO, AXIS_FACING, 90.0f * (float)side);
        Transform edge = {turned.basis, transform_apply(&turned, vec(out, 0, 0))};
        RenderItem bar = part_item(draw, MESH_FRAME_BAR, edge, stones);
        bar.scale.y = 2 * along + (context->lod.is_coarse ? 0.25f : 0);
        bar.radius += along;
        render_list_add(context->list, &bar);
        edge.origin = transform_apply(&turned, vec(out, along, 0));
        if (!context->lod.is_coarse)
            part_add_colored(draw, MESH_FRAME_BOSS, edge, stones);
        if (side % 2 == 0 && !context->lod.is_plain)
            add_glint(draw, pose, half, side / 2);
    }
    if (draw->def->width >= MIN_CRESTED_WIDTH)
        part_add_colored(draw, MESH_FRAME_CREST,
                         (Transform){pose->basis, transform_apply(pose, vec(0, half.y, 0))}, stones);
}

/* `mesh` reaches 1 from its origin, and is scaled to the edges of the glass. */
static void add_fitted(const EntityDrawContext *draw, MeshId mesh, Transform pose, float half_depth) {
    part_add_scaled(draw, mesh, pose, COLOR_CRYSTAL_STONES,
                    vec(draw->def->width / 2, draw->def->height / 2, half_depth));
}

static void add_mirror(const EntityDrawContext *draw) {
    int first = draw->context->list->count;
    Transform pose = entity_pose(draw->def);
    add_frame(draw, &pose, COLOR_MIRROR_STONES);
    add_fitted(draw, MESH_MIRROR_BACK, pose, 1);
    render_list_mark_as_trim(draw->context->list, first);
}

const EntityVisualClass mirror_visual = {.add = add_mirror, .pictogram = PICTOGRAM_MIRROR};

static void add_crystal(const EntityDrawContext *draw) {
    int first = draw->context->list->count;
    Transform front = entity_pose(draw->def);
    Transform back = pose_joint(&front, vec(0, 0, -draw->def->thickness), AXIS_UP, 180);
    add_frame(draw, &front, COLOR_CRYSTAL_STONES);
    add_frame(draw, &back, COLOR_CRYSTAL_STONES);
    add_fitted(draw, MESH_CRYSTAL_LINING, (Transform){front.basis, vec_lerp(front.origin, back.origin, 0.5f)},
               float_max(draw->def->thickness / 2, MIN_HALF_THICKNESS));
    render_list_mark_as_trim(draw->context->list, first);
}

const EntityVisualClass crystal_visual = {.add = add_crystal, .pictogram = PICTOGRAM_CRYSTAL};
