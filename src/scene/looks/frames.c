/* The frames of mirrors and crystals. What shows inside them is a view. */
#include "scene/looks/dressing.h"

#define COLOR_MIRROR_STONES ((Color){0.16f, 0.62f, 0.60f, 1})
#define COLOR_CRYSTAL_STONES ((Color){0.70f, 0.48f, 0.95f, 1})
#define LEAST_CRESTED_WIDTH 0.8f
#define LEAST_HALF_THICKNESS 0.001f
#define GLINT_LIFT 0.02f
#define GLINT_OPACITY 0.2f

/* Streaks in two corners tell glass from a hole. */
static void add_glint(const Site *site, const Transform *pose, vec3s half, int corner) {
    Transform turned = pose_joint(pose, VEC_ZERO, AXIS_FACING, 180.0f * (float)corner);
    Transform place = {turned.basis, transform_apply(&turned, vec(-half.x, half.y, GLINT_LIFT))};
    Thing glint = model_thing(site->looks, MESH_GLINT, &place, site->fixture->shine, COLOR_WHITE);
    thing_scale(&glint, vec_splat(float_min(half.x, half.y) * (corner ? 0.55f : 1)));
    glint.tint.alpha = GLINT_OPACITY;
    glint.translucent = true;
    things_add(site->things, &glint);
}

static void add_frame(const Site *site, const Transform *pose, Color stones) {
    const Looks *looks = site->looks;
    vec3s half = vec(site->def->width / 2, site->def->height / 2, 0);
    for (int side = 0; side < 4; side++) {
        float out = half.raw[side % 2], along = half.raw[1 - side % 2];
        Transform turned = pose_joint(pose, VEC_ZERO, AXIS_FACING, 90.0f * (float)side);
        Transform edge = {turned.basis, transform_apply(&turned, vec(out, 0, 0))};
        Thing bar = model_thing(looks, MESH_FRAME_BAR, &edge, site->fixture->shine, stones);
        bar.scale.y = 2 * along + (looks->low_detail ? 0.25f : 0);
        bar.radius += along;
        things_add(site->things, &bar);
        edge.origin = transform_apply(&turned, vec(out, along, 0));
        if (!looks->low_detail)
            add_model(looks, site->things, MESH_FRAME_BOSS, &edge, site->fixture->shine, stones);
        if (side % 2 == 0 && !looks->is_plain)
            add_glint(site, pose, half, side / 2);
    }
    Transform top = {pose->basis, transform_apply(pose, vec(0, half.y, 0))};
    if (site->def->width >= LEAST_CRESTED_WIDTH)
        add_model(looks, site->things, MESH_FRAME_CREST, &top, site->fixture->shine, stones);
}

/* A model that reaches 1 to each edge of the glass. */
static void add_fitted(const Site *site, MeshId mesh, const Transform *pose, float depth) {
    Thing thing = model_thing(site->looks, mesh, pose, site->fixture->shine, COLOR_CRYSTAL_STONES);
    thing_scale(&thing, vec(site->def->width / 2, site->def->height / 2, depth));
    things_add(site->things, &thing);
}

void mirror_add(const Site *site) {
    int first = site->things->count;
    Transform pose = entity_pose(site->def);
    add_frame(site, &pose, COLOR_MIRROR_STONES);
    add_fitted(site, MESH_MIRROR_BACK, &pose, 1);
    things_mark_as_trim(site->things, first);
}

void crystal_add(const Site *site) {
    int first = site->things->count;
    Transform front = entity_pose(site->def);
    Transform back = pose_joint(&front, vec(0, 0, -site->def->thickness), AXIS_UP, 180);
    add_frame(site, &front, COLOR_CRYSTAL_STONES);
    add_frame(site, &back, COLOR_CRYSTAL_STONES);
    Transform middle = {front.basis, vec_lerp(front.origin, back.origin, 0.5f)};
    add_fitted(site, MESH_CRYSTAL_LINING, &middle, float_max(site->def->thickness / 2, LEAST_HALF_THICKNESS));
    things_mark_as_trim(site->things, first);
}
