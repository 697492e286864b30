/* The visuals of exits, fizzlers, laser fields, water and doorways, and of the types that have no model. */
#include "base/math/trig.h"
#include "scene/entities/entity_visual.h"

#define EXIT_MAX_RADIUS 1.1f
#define EXIT_STAR_HEIGHT 2.15f
#define EXIT_SPARKS 7
#define COLOR_INACTIVE ((Color){0.42f, 0.50f, 0.60f, 1})

#define FIZZLER_OPACITY 0.3f
#define LASER_FIELD_OPACITY 0.28f
#define DEEP_FIELD 0.3f /* half the depth from which a field shows both of its faces */
#define COARSE_FIELD_RAYS 4
#define FIELD_RAY_RADIUS 0.05f
#define WATER_OPACITY 0.9f
#define GLOOMY_WATER_GAIN 2.2f /* on the light of a model there, which faces every way */

/* The scene draws players, openings and paint by other means. */
const EntityVisualClass player_visual = {0};
const EntityVisualClass portal_visual = {.pictogram = PICTOGRAM_PORTAL};
const EntityVisualClass paint_visual = {0};

/* Triggers and helpers are invisible. */
const EntityVisualClass trigger_visual = {0};
const EntityVisualClass fling_helper_visual = {.pictogram = PICTOGRAM_FLING};
const EntityVisualClass placement_helper_visual = {0};

static void add_exit_sparks(const EntityDrawContext *draw, vec3s floor, float radius, float height,
                            Color color) {
    float phase = context_phase(draw->context, 360);
    for (int i = 0; i < EXIT_SPARKS; i++) {
        float rise = phase / 360 + (float)i / EXIT_SPARKS, angle = 154 * (float)i + phase;
        rise -= (float)(rise >= 1);
        vec3s at = vec_add(floor, vec(radius * trig_cos(angle), rise * height, radius * trig_sin(angle)));
        context_add_sprite(draw->context, PATTERN_SPARK, at, 0.02f + 0.08f * trig_sin(180 * rise),
                           color_fade(color_mix(color, COLOR_WHITE, 0.5f), draw->activation));
    }
}

/* An exit is all translucent, so that it hides nothing. */
static void add_exit(const EntityDrawContext *draw) {
    vec3s half = aabb_half_extents(draw->def->box);
    Transform base = pose_upright(vec_along(aabb_centre(draw->def->box), VEC_DOWN, draw->visual->clearance));
    float radius = float_clamp(0.85f * float_min(half.x, half.z), 0.3f, EXIT_MAX_RADIUS);
    float height = float_clamp(draw->visual->clearance + half.y - 0.5f, 0.5f, EXIT_STAR_HEIGHT);
    float phase = context_phase(draw->context, 360), open = draw->activation;
    Color color = color_mix(COLOR_INACTIVE, COLOR_SIGNAL_ON, open);
    Transform star =
        pose_joint(&base, vec(0, height + 0.05f * trig_sin(2 * phase), 0), AXIS_UP, phase * open);
    part_add_translucent(draw, MESH_EXIT_RING, base, color, vec(radius, 1, radius), 1);
    part_add_translucent(draw, MESH_EXIT_STAR, star, color_mix(color, COLOR_WHITE, 0.4f * open), vec_splat(1),
                         1);
    if (open <= 0 || draw->context->lod.is_coarse)
        return;
    Color faint = color_fade(color, 0.7f * open);
    part_add_translucent(draw, MESH_EXIT_BEAM, base, faint, vec(radius, 0.5f * height, radius), faint.alpha);
    context_add_sprite(draw->context, PATTERN_GLOW, star.origin, 1, color_fade(color, 0.6f * open));
    add_exit_sparks(draw, base.origin, 0.7f * radius, height, color);
}

const EntityVisualClass exit_visual = {.add = add_exit, .is_unbounded = true};

/* A doorway that can shut has a frame, so that a player knows the place while it is only a wall. */
static void add_doorway(const EntityDrawContext *draw) {
    const EntityDef *def = draw->def;
    if (!doorway_can_shut(draw->context->game->level->entities, def))
        return;
    Transform pose = entity_pose(def);
    for (int side = 0; side < 4; side++) {
        Transform turned = pose_joint(&pose, VEC_ZERO, AXIS_FACING, 90 * (float)side);
        float across = side % 2 ? def->height : def->width, along = side % 2 ? def->width : def->height;
        turned.origin = transform_apply(&turned, vec(across / 2, 0, 0));
        part_add_scaled(draw, MESH_DOORWAY_BAR, turned, entity_signal_color(draw), vec(1, along, 1));
        turned.origin = transform_apply(&turned, vec(0, along / 2, 0));
        part_add(draw, MESH_DOORWAY_CORNER, turned);
    }
}

const EntityVisualClass doorway_visual = {
    .add = add_doorway, .is_on = entity_signal_is_on, .pictogram = PICTOGRAM_DOORWAY, .is_unbounded = true};

/* A field hangs across its box's thinnest side. */
typedef struct Curtain {
    Transform pose;
    vec3s half;
} Curtain;

static Curtain curtain_of(Aabb box) {
    vec3s half = aabb_half_extents(box);
    int thinnest = half.x < half.z ? 0 : 2;
    thinnest = half.y < half.raw[thinnest] ? 1 : thinnest;
    Transform pose = {basis_facing(BASIS_IDENTITY.axis[thinnest], VEC_UP), aabb_centre(box)};
    return (Curtain){pose, vec_max(vec_abs(basis_apply_inverse(&pose.basis, half)), vec_splat(0.01f))};
}

static void add_posts(const EntityDrawContext *draw, const Curtain *curtain, MeshId mesh, Color lit) {
    for (int side = -1; side <= 1; side += 2) {
        Transform post = {curtain->pose.basis,
                          transform_apply(&curtain->pose, vec((float)side * curtain->half.x, 0, 0))};
        part_add_scaled(draw, mesh, post, color_mix(COLOR_INACTIVE, lit, draw->activation),
                        vec(1, 2 * curtain->half.y, 1));
    }
}

static void add_fizzler(const EntityDrawContext *draw) {
    Curtain curtain = curtain_of(draw->def->box);
    add_posts(draw, &curtain, MESH_FIZZLER_POST, COLOR_FIZZLER);
    if (draw->activation > 0)
        context_add_sheet(draw->context, PATTERN_FIZZLER, &curtain.pose, curtain.half.x, curtain.half.y,
                          color_fade(COLOR_FIZZLER, FIZZLER_OPACITY * draw->activation));
}

const EntityVisualClass fizzler_visual = {
    .add = add_fizzler, .pictogram = PICTOGRAM_FIZZLER, .is_unbounded = true};

/* With no shader a sheet is plain, so a few rays tell it from a fizzler by more than its colour. */
static void add_laser_curtain(const EntityDrawContext *draw, const Curtain *curtain) {
    const VisualContext *context = draw->context;
    Color color = context->colors->laser;
    add_posts(draw, curtain, MESH_LASER_FIELD_POST, color);
    if (draw->activation <= 0)
        return;
    context_add_sheet(context, PATTERN_LASER_FIELD, &curtain->pose, curtain->half.x, curtain->half.y,
                      color_fade(color, LASER_FIELD_OPACITY * draw->activation));
    for (int i = 0; i < COARSE_FIELD_RAYS && context->lod.is_coarse; i++) {
        float height = curtain->half.y * ((float)(2 * i + 1) / COARSE_FIELD_RAYS - 1);
        BeamSpan ray = {pose_joint(&curtain->pose, vec(0, height, 0), AXIS_UP, 90), curtain->half.x};
        beam_add_strip(draw, &ray, ITEM_RAY, PATTERN_RAY, FIELD_RAY_RADIUS,
                       color_fade(color, draw->activation));
    }
}

static void add_laser_field(const EntityDrawContext *draw) {
    const Curtain middle = curtain_of(draw->def->box);
    bool is_deep = middle.half.z > DEEP_FIELD;
    for (int side = -is_deep; side <= is_deep; side += 2) {
        Curtain face = middle;
        face.pose.origin =
            transform_apply(&middle.pose, vec(0, 0, (float)side * (middle.half.z - WATER_LIFT)));
        add_laser_curtain(draw, &face);
    }
}

const EntityVisualClass laser_field_visual = {
    .add = add_laser_field, .pictogram = PICTOGRAM_LASER_FIELD, .is_unbounded = true};

/* In low detail, still water is part of the level's own mesh. */
static void add_water(const EntityDrawContext *draw) {
    const VisualContext *context = draw->context;
    if (draw->activation <= 0 || (context->lod.is_coarse && entity_is_still_water(draw->def)))
        return;
    vec3s half = aabb_half_extents(draw->def->box);
    Transform pose = {basis_facing(VEC_UP, VEC_NORTH),
                      vec_along(aabb_centre(draw->def->box), VEC_UP, half.y + WATER_LIFT)};
    RenderItem sheet = item_sheet(
        PATTERN_WATER, &pose, half.x, half.z,
        color_fade(color_of(daylight_water_color(&context->daylight)), WATER_OPACITY * draw->activation));
    if (gloom_at(&context->glooms, pose.origin) > 0) {
        vec3s light =
            vec_splat(GLOOMY_WATER_GAIN * context_ambient_light(context, vec_add(pose.origin, VEC_UP)).y);
        sheet.tint = color_lit(sheet.tint, vec_min(light, vec_splat(1)));
        sheet.accent = color_lit(sheet.accent, light);
    } else if (horizon_joins(&context->game->level->look.horizon, draw->def)) {
        sheet.pattern = PATTERN_SEA;
    }
    render_list_add(context->list, &sheet);
}

const EntityVisualClass water_visual = {.add = add_water, .pictogram = PICTOGRAM_WATER, .is_unbounded = true};
