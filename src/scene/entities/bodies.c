/* The visuals of cubes, balls and prisms, and of the kinematic bodies: doors, platforms and flaps. */
#include "scene/entities/carriers.h"
#include "scene/entities/entity_visual.h"
#include "scene/water/floats.h"

#define SPAWN_GLOW_PER_TICK 0.04f

#define PRISM_PANE_OPACITY 0.2f
#define COLOR_UNLIT_PRISM ((Color){0.72f, 0.96f, 1.00f, 1})

#define FLAP_RIM 0.1f
#define COLOR_FLAP_RIM ((Color){0.72f, 0.48f, 0.17f, 1})

static bool holds_button_down(const Game *game, const Body *body) {
    FOR_EACH_ENTITY (game, id, ENTITY_FLOOR_BUTTON)
        if (game->entities[id].on &&
            vec_distance(game->level->entities[id].at, body->position) < BUTTON_RADIUS + BODY_HALF_SIZE)
            return true;
    return false;
}

/* The emblem turns gold while the body is held or holds a button down. */
static void add_weight(const EntityDrawContext *draw, const Transform *pose) {
    const Body *body = draw->body;
    bool is_in_use = body->held || holds_button_down(draw->context->game, body);
    RenderItem item = part_item(draw, body->shape == SHAPE_SPHERE ? MESH_BALL : MESH_CUBE, *pose,
                                is_in_use ? COLOR_SIGNAL_ON : COLOR_SIGNAL_OFF);
    item.glow = SPAWN_GLOW_PER_TICK * (float)draw->body_visual->spawn_glow_ticks;
    render_list_add(draw->context->list, &item);
}

const EntityVisualClass cube_visual = {
    .add_body = add_weight, .body_mesh = MESH_CUBE, .pictogram = PICTOGRAM_CUBE};
const EntityVisualClass ball_visual = {
    .add_body = add_weight, .body_mesh = MESH_BALL, .pictogram = PICTOGRAM_BALL};

static bool redirects_laser(const Game *game, const Body *prism) {
    FOR_EACH_ENTITY (game, id, ENTITY_LASER) {
        const Beam *beam = game->entities[id].beam;
        for (int i = 1; i < beam->count; i++)
            if (vec_distance(beam->pieces[i].from, prism->position) < BODY_HALF_SIZE / 2)
                return true;
    }
    return false;
}

static void add_prism(const EntityDrawContext *draw, const Transform *pose) {
    const VisualContext *context = draw->context;
    Color lit = color_mix(context->colors->laser, COLOR_WHITE, 0.3f);
    RenderItem item = part_item(draw, MESH_PRISM, *pose,
                                redirects_laser(context->game, draw->body) ? lit : COLOR_UNLIT_PRISM);
    item.glow = SPAWN_GLOW_PER_TICK * (float)draw->body_visual->spawn_glow_ticks;
    render_list_add(context->list, &item);
    if (context->lod.is_coarse)
        return;
    item.mesh = MESH_PRISM_PANES;
    item_make_translucent(&item, PRISM_PANE_OPACITY);
    render_list_add(context->list, &item);
}

const EntityVisualClass prism_visual = {
    .add_body = add_prism, .body_mesh = MESH_PRISM, .pictogram = PICTOGRAM_PRISM};

static void add_door_frame(const EntityDrawContext *draw) {
    part_add(draw, MESH_DOOR_FRAME, entity_pose(draw->def));
}

/* Both leaves are one model, the second turned about. The body is only the part of a leaf that is still in
 * the frame, so the whole leaf moves twice as far as the body's centre. */
static void add_door_leaf(const EntityDrawContext *draw, const Transform *pose) {
    Transform frame = entity_pose(draw->def);
    float middle = transform_apply_inverse(&frame, pose->origin).x, side = float_sign(middle);
    vec3s offset = vec(2 * middle - side * DOOR_HALF_WIDTH / 2, 0, 0);
    part_add(draw, MESH_DOOR_LEAF, pose_joint(&frame, offset, AXIS_UP, side < 0 ? 0 : 180));
}

const EntityVisualClass door_visual = {.add = add_door_frame,
                                       .add_body = add_door_leaf,
                                       .pictogram = PICTOGRAM_DOOR,
                                       .height = DOOR_HEIGHT,
                                       .is_in_wall = true};

static void add_panel(const EntityDrawContext *draw, const Transform *pose) {
    const Body *body = draw->body;
    static const float opacities[SURFACE_COUNT] = {[SURFACE_WHITE] = 1,
                                                   [SURFACE_DARK] = 1,
                                                   [SURFACE_SKY] = 1,
                                                   [SURFACE_GLASS] = 0.3f,
                                                   [SURFACE_GRATE] = 0.6f};
    if (opacities[body->surface] <= 0)
        return;
    RenderItem item = part_item(draw, MESH_BLOCK, *pose, entity_signal_color(draw));
    item.texture = body->surface == SURFACE_GRATE   ? MODEL_TEXTURE_GRATE
                   : body->surface == SURFACE_WHITE ? MODEL_TEXTURE_LIMESTONE
                                                    : MODEL_TEXTURE_BASALT;
    item.scale = body->half_extents;
    item.radius = vec_length(body->half_extents);
    item.tint = color_fade(color_of(rgba_color(surface_color(body->surface))), opacities[body->surface]);
    item.translucent = item.tint.alpha < 1;
    render_list_add(draw->context->list, &item);
    if (draw->def->keeps_portals)
        carriers_add_setting(draw, pose);
}

static void add_platform(const EntityDrawContext *draw, const Transform *pose) {
    add_panel(draw, pose);
    if (entity_is_float(draw->def) && draw->body->surface != SURFACE_CLIP)
        float_add_buoys(draw, pose);
}

const EntityVisualClass platform_visual = {.add_body = add_platform, .pictogram = PICTOGRAM_PLATFORM};

static void add_hinge(const EntityDrawContext *draw) {
    const vec3s *ends = draw->def->hinge;
    Transform pose = {basis_facing(vec_normalize(vec_sub(ends[1], ends[0])), VEC_UP),
                      vec_lerp(ends[0], ends[1], 0.5f)};
    part_add_scaled(draw, MESH_HINGE, pose, entity_signal_color(draw),
                    vec(1, 1, vec_distance(ends[0], ends[1])));
}

/* Low detail has no shader to frame a panel, and a white flap would be lost against the wall behind it. So a
 * wider, thinner brass slab shows round the edges. */
static void add_flap(const EntityDrawContext *draw, const Transform *pose) {
    const Body *body = draw->body;
    add_panel(draw, pose);
    if (!draw->context->lod.is_coarse || draw->def->keeps_portals ||
        !surface_in(body->surface, SURFACES_STOP_SIGHT))
        return;
    vec3s half = body->half_extents;
    int thinnest = vec_largest_axis(vec_sub(vec_splat(vec_length(half)), half));
    RenderItem rim = part_item(draw, MESH_BLOCK, *pose, COLOR_WHITE);
    rim.scale = vec_add(half, vec_splat(FLAP_RIM));
    rim.scale.raw[thinnest] = half.raw[thinnest] / 2;
    rim.radius = vec_length(rim.scale);
    rim.tint = COLOR_FLAP_RIM;
    render_list_add(draw->context->list, &rim);
}

const EntityVisualClass flap_visual = {
    .add = add_hinge, .add_body = add_flap, .pictogram = PICTOGRAM_FLAP, .is_unbounded = true};
