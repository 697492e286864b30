/* The visuals of cubes, balls and prisms, and of the kinematic bodies: doors, platforms, stairs and flaps. */
#include "game/systems/panel_gel.h"
#include "level/stairs.h"
#include "scene/entities/carriers.h"
#include "scene/entities/entity_visual.h"
#include "scene/water/floats.h"

#define SPAWN_GLOW_PER_TICK 0.04f

#define PRISM_PANE_OPACITY 0.2f
#define COLOR_UNLIT_PRISM ((Color){0.72f, 0.96f, 1.00f, 1})

#define COAT_DEPTH 0.01f
#define COARSE_COAT_DEPTH 0.04f /* for a coarse depth buffer */
#define COAT_MARGIN 0.08f       /* leaves the brass frame bare */
#define COAT_FILL 0.99f         /* covers all, and still shows the gel's pattern */

#define DOOR_LINTEL_OVERHANG 0.3f
#define TREAD_LIFT 0.012f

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

/* The usual frame is one model. Any other is put together, so that its bars keep their thickness. */
static void add_door_frame(const EntityDrawContext *draw) {
    const EntityDef *def = draw->def;
    Transform pose = entity_pose(def);
    if (def->width == 2 * DOOR_HALF_WIDTH && def->height == DOOR_HEIGHT) {
        part_add(draw, MESH_DOOR_FRAME, pose);
        return;
    }
    for (int side = -1; side <= 1; side += 2)
        part_add_scaled(
            draw, MESH_DOOR_JAMB,
            pose_joint(&pose, vec((float)side * def->width / 2, 0, 0), AXIS_UP, side < 0 ? 180 : 0),
            entity_signal_color(draw), vec(1, def->height / DOOR_HEIGHT, 1));
    pose.origin = vec_along(pose.origin, VEC_UP, def->height);
    part_add_scaled(draw, MESH_DOOR_LINTEL, pose, entity_signal_color(draw),
                    vec(def->width / 2 + DOOR_LINTEL_OVERHANG, 1, 1));
    part_add(draw, MESH_DOOR_CREST, pose);
}

/* Both leaves are one model, the second turned about. The body is only the part of a leaf that is still in
 * the frame, so the whole leaf moves twice as far as the body's centre. */
static void add_door_leaf(const EntityDrawContext *draw, const Transform *pose) {
    Transform frame = entity_pose(draw->def);
    float middle = transform_apply_inverse(&frame, pose->origin).x, side = float_sign(middle);
    vec3s offset = vec(2 * middle - side * draw->def->width / 4, 0, 0);
    part_add_scaled(draw, MESH_DOOR_LEAF, pose_joint(&frame, offset, AXIS_UP, side < 0 ? 0 : 180),
                    entity_signal_color(draw),
                    vec(draw->def->width / (2 * DOOR_HALF_WIDTH), draw->def->height / DOOR_HEIGHT, 1));
}

const EntityVisualClass door_visual = {.add = add_door_frame,
                                       .add_body = add_door_leaf,
                                       .pictogram = PICTOGRAM_DOOR,
                                       .height = DOOR_HEIGHT,
                                       .is_in_wall = true};

/* A block of a kinematic body, as a box in the body's own space. */
static RenderItem block_item(const EntityDrawContext *draw, const Transform *pose, Aabb box) {
    Transform centre = {pose->basis, transform_apply(pose, aabb_centre(box))};
    RenderItem item = part_item(draw, MESH_BLOCK, centre, entity_signal_color(draw));
    item.scale = aabb_half_extents(box);
    item.radius = vec_length(item.scale);
    return item;
}

static void add_stone(const EntityDrawContext *draw, const Transform *pose, Aabb box, Surface surface) {
    static const float opacities[SURFACE_COUNT] = {[SURFACE_WHITE] = 1,
                                                   [SURFACE_DARK] = 1,
                                                   [SURFACE_SKY] = 1,
                                                   [SURFACE_GLASS] = 0.3f,
                                                   [SURFACE_GRATE] = 0.6f};
    if (opacities[surface] <= 0)
        return;
    RenderItem item = block_item(draw, pose, box);
    item.texture = surface == SURFACE_GRATE   ? MODEL_TEXTURE_GRATE
                   : surface == SURFACE_WHITE ? MODEL_TEXTURE_LIMESTONE
                                              : MODEL_TEXTURE_BASALT;
    item.tint = color_fade(color_of(rgba_color(surface_color(surface))), opacities[surface]);
    item.translucent = item.tint.alpha < 1;
    render_list_add(draw->context->list, &item);
}

/* The coordinate of a box at which one of its sides lies. */
static float *side_of(Aabb *box, int side) {
    return side % 2 ? &box->min.raw[side / 2] : &box->max.raw[side / 2];
}

/* Gel fills a side out to its true plane, where a portal lies, and the stone draws back under it. Returns the
 * box that is left for the stone. */
static Aabb add_coats(const EntityDrawContext *draw, const Transform *pose) {
    vec3s half = draw->body->half_extents;
    Aabb stone = aabb_around(VEC_ZERO, half);
    for (int side = 0; side < BOX_SIDES && draw->entity->side_gels; side++) {
        Gel gel = panel_side_gel(draw->entity, side);
        if (gel == GEL_NONE)
            continue;
        float outward = side % 2 ? -1 : 1, reach = half.raw[side / 2];
        float depth = float_min(draw->context->lod.is_coarse ? COARSE_COAT_DEPTH : COAT_DEPTH, reach / 2);
        Aabb coat =
            aabb_around(VEC_ZERO, vec_max(vec_sub(half, vec_splat(COAT_MARGIN)), vec_scale(half, 0.5f)));
        *side_of(&coat, side) = outward * reach;
        *side_of(&coat, side ^ 1) = *side_of(&stone, side) = outward * (reach - depth);
        RenderItem item = block_item(draw, pose, coat);
        item.gel = gel;
        item.fill = COAT_FILL;
        render_list_add(draw->context->list, &item);
    }
    return stone;
}

/* A flap with two faces is two slabs, back to back. */
static void add_panel(const EntityDrawContext *draw, const Transform *pose) {
    const EntityDef *def = draw->def;
    Aabb front = add_coats(draw, pose), back = front;
    if (def->back != def->surface) {
        int side = box_side_towards(def->facing);
        *side_of(&front, side ^ 1) = *side_of(&back, side) = 0;
        add_stone(draw, pose, back, (Surface)def->back);
    }
    add_stone(draw, pose, front, (Surface)def->surface);
    if (def->keeps_portals && def->surface != SURFACE_CLIP)
        carriers_add_setting(draw, pose);
}

/* The shaft is drawn up to the platform's blended pose, and so stays joined to it between ticks. */
static void add_shaft(const EntityDrawContext *draw) {
    const EntityDef *def = draw->def;
    const World *world = &draw->context->game->world;
    const Body *head = &world->bodies[draw->entity->body];
    int axis = vec_largest_axis(vec_abs(def->shaft));
    vec3s top = vec_lerp(head->previous_position, head->position, draw->context->blend);
    float length = vec_dot(vec_sub(def->target, top), def->shaft) - head->half_extents.raw[axis] / 2;
    const vec3s half = draw->body->half_extents;
    float width = float_min(half.raw[(axis + 1) % 3], half.raw[(axis + 2) % 3]) / SHAFT_HALF_WIDTH;
    Transform foot = {basis_facing(vec_negate(def->shaft), VEC_UP), def->target};
    part_add_scaled(draw, MESH_SHAFT, foot, entity_signal_color(draw),
                    vec(width, width, float_max(length, 0.01f)));
    part_add_scaled(draw, MESH_SHAFT_COLLAR, foot, entity_signal_color(draw),
                    vec(width, width, float_clamp(length, 0.01f, 1)));
}

static void add_platform(const EntityDrawContext *draw, const Transform *pose) {
    if (draw->body != &draw->context->game->world.bodies[draw->entity->body]) {
        add_shaft(draw);
        return;
    }
    add_panel(draw, pose);
    if (entity_is_float(draw->def) && draw->body->surface != SURFACE_CLIP)
        float_add_buoys(draw, pose);
}

const EntityVisualClass platform_visual = {.add_body = add_platform, .pictogram = PICTOGRAM_PLATFORM};

/* The treads of sunken steps lie in the floor. Low detail draws one plate for them all. */
static void add_sunken_treads(const EntityDrawContext *draw) {
    bool is_coarse = draw->context->lod.is_coarse;
    for (int step = 0; step < (is_coarse ? 1 : stairs_step_count(draw->def)); step++) {
        if (!is_coarse && draw->context->game->world.bodies[draw->entity->body + step].present)
            continue;
        Aabb tread = is_coarse ? draw->def->box : stairs_step_box(draw->def, step);
        tread.max.y = tread.min.y + (is_coarse ? COARSE_COAT_DEPTH : TREAD_LIFT);
        if (!is_coarse || !draw->entity->on)
            add_stone(draw, &TRANSFORM_IDENTITY, tread, SURFACE_DARK);
    }
}

static void add_step(const EntityDrawContext *draw, const Transform *pose) {
    add_stone(draw, pose, aabb_around(VEC_ZERO, draw->body->half_extents), SURFACE_DARK);
}

const EntityVisualClass stairs_visual = {
    .add = add_sunken_treads, .add_body = add_step, .pictogram = PICTOGRAM_STAIRS, .is_unbounded = true};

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
