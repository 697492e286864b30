/* The visuals of lasers and their receivers, light bridges and tractor beams. */
#include "base/math/trig.h"
#include "scene/entities/entity_visual.h"
#include "scene/visuals/particles.h"

#define LASER_HALF_WIDTH 0.055f
#define SPOT_LIFT 0.06f
#define SPOT_RADIUS 0.26f
#define FLICKER_TICKS 7
#define SPARK_TICKS 4U
#define WISP_TICKS 20U

#define SHUT_PETALS 0.72f /* of their spread */
#define PETAL_TURN_TICKS 45
#define PETAL_COUNT 8
#define RELAY_TURN_TICKS 70

#define COLOR_BRIDGE ((Color){0.10f, 0.80f, 0.88f, 1})
#define BRIDGE_OPACITY 0.5f
#define RAIL_HALF_WIDTH 0.03f

#define FAN_TURN_TICKS 90
#define SLEEVE_OPACITY 0.32f
#define FLOW_SPACING 3.0f /* between arrows; with FLOW_TICKS, they keep pace with what is carried */
#define FLOW_TICKS 30
#define MAX_COLLARS 12 /* on one piece of a beam */

/* The angle of a part that turns while its device is on. */
static float spin_angle(const EntityDrawContext *draw, int period_ticks) {
    return draw->activation > 0 ? context_phase(draw->context, period_ticks) : 0;
}

static bool strikes(const Beam *beam) {
    return beam->count > 0 && beam->hit;
}

static vec3s beam_end(const Beam *beam) {
    return beam->pieces[beam->count - 1].to;
}

static void add_laser(const EntityDrawContext *draw) {
    const VisualContext *context = draw->context;
    const Beam *beam = draw->entity->beam;
    Color color = context->colors->laser;
    part_add_housing(draw, MESH_LASER, entity_lamp_color(draw, color), BACK_OPEN);
    if (!strikes(beam))
        return;
    float radius = SPOT_RADIUS * (1 + 0.2f * trig_sin(context_phase(context, FLICKER_TICKS)));
    if (!context->lod.is_coarse)
        context_add_sprite(context, PATTERN_GLOW, vec_along(beam_end(beam), beam->normal, 3 * SPOT_LIFT),
                           1.5f * radius, color_fade(color, 0.8f));
    context_add_sprite(context, PATTERN_SPARK, vec_along(beam_end(beam), beam->normal, 2 * SPOT_LIFT),
                       context->lod.is_coarse ? radius / 2 : radius, color_mix(color, COLOR_PELLET, 0.6f));
}

static void add_laser_beam(const EntityDrawContext *draw, const BeamSpan *span) {
    beam_add_strip(draw, span, ITEM_RAY, PATTERN_RAY, LASER_HALF_WIDTH, draw->context->colors->laser);
}

static void emit_laser_sparks(const VisualContext *context, const Entity *laser) {
    static const SparkBurst spark = {1, 0.1f, 1.0f, 1.0f, 6, 0.07f, 24};
    if (context->game->tick % SPARK_TICKS == 0 && strikes(laser->beam))
        particles_emit_sparks(context, &spark, beam_end(laser->beam), laser->beam->normal, COLOR_PELLET);
}

static void emit_laser_smoke(const VisualContext *context, void *shared) {
    static const PuffCloud wisp = {1, 0.08f, 0.25f, 0.8f, 0.14f, 64};
    (void)shared;
    if (context->lod.is_coarse || context->game->tick % WISP_TICKS != 0)
        return;
    FOR_EACH_ENTITY (context->game, id, ENTITY_LASER) {
        const Beam *beam = context->game->entities[id].beam;
        if (strikes(beam))
            particles_emit_puffs(context, &wisp, beam_end(beam), beam->normal, COLOR_SMOKE);
    }
}

const EntityVisualClass laser_visual = {.add = add_laser,
                                        .add_beam = add_laser_beam,
                                        .emit = emit_laser_sparks,
                                        .tick = emit_laser_smoke,
                                        .pictogram = PICTOGRAM_LASER,
                                        .beam_radius = LASER_HALF_WIDTH,
                                        .is_unbounded = true};

static void add_halo(const EntityDrawContext *draw, vec3s at, float radius) {
    if (draw->activation > 0 && !draw->context->lod.is_coarse)
        context_add_sprite(draw->context, PATTERN_GLOW, at, radius,
                           color_fade(COLOR_SIGNAL_ON, 0.7f * draw->activation));
}

static void add_catcher(const EntityDrawContext *draw) {
    Color color = entity_signal_color(draw);
    Transform pose = part_add_housing(draw, MESH_CATCHER, color, BACK_OPEN);
    float spread = float_lerp(SHUT_PETALS, 1, draw->activation);
    float angle = spin_angle(draw, PETAL_TURN_TICKS) / PETAL_COUNT;
    part_add_scaled(draw, MESH_PETALS, pose_joint(&pose, VEC_ZERO, AXIS_FACING, angle), color,
                    vec(spread, spread, 1));
    add_halo(draw, transform_apply(&pose, vec(0, 0, 0.35f)), 0.6f);
}

const EntityVisualClass catcher_visual = {.add = add_catcher, .is_on = entity_signal_is_on};

static void add_relay(const EntityDrawContext *draw) {
    Transform pose = part_add_housing(draw, MESH_RELAY, entity_signal_color(draw), BACK_CLOSED);
    part_add(draw, MESH_RELAY_RINGS,
             pose_joint(&pose, VEC_ZERO, AXIS_FACING, 45 + spin_angle(draw, RELAY_TURN_TICKS)));
    add_halo(draw, pose.origin, 0.8f);
}

const EntityVisualClass relay_visual = {.add = add_relay, .is_on = entity_signal_is_on};

static void add_bridge(const EntityDrawContext *draw) {
    Color color = entity_lamp_color(draw, color_mix(COLOR_BRIDGE, COLOR_WHITE, 0.5f));
    part_add_housing(draw, MESH_BRIDGE_HEAD, color, BACK_CLOSED);
}

/* The rails keep a bridge in sight from the side, where its deck is edge on. */
static void add_bridge_deck(const EntityDrawContext *draw, const BeamSpan *span) {
    beam_add_strip(draw, span, ITEM_SHEET, PATTERN_BRIDGE, BRIDGE_HALF_WIDTH,
                   color_fade(COLOR_BRIDGE, BRIDGE_OPACITY));
    int first = draw->context->list->count;
    for (int side = -1; side <= 1; side += 2) {
        BeamSpan rail = *span;
        rail.pose.origin =
            vec_along(span->pose.origin, span->pose.basis.axis[AXIS_RIGHT], (float)side * BRIDGE_HALF_WIDTH);
        beam_add_strip(draw, &rail, ITEM_RAY, PATTERN_RAY, RAIL_HALF_WIDTH, COLOR_BRIDGE);
    }
    render_list_mark_as_trim(draw->context->list, first);
}

/* The bodies that bear a bridge's weight are not drawn. */
const EntityVisualClass bridge_visual = {.add = add_bridge,
                                         .add_beam = add_bridge_deck,
                                         .pictogram = PICTOGRAM_BRIDGE,
                                         .beam_radius = BRIDGE_HALF_WIDTH + RAIL_HALF_WIDTH,
                                         .is_unbounded = true};

static Color tractor_color(const EntityDrawContext *draw) {
    return draw->entity->tractor.is_reversed ? draw->context->colors->pulling
                                             : draw->context->colors->pushing;
}

/* The models are made for the usual radius. Widens those of them that were added from `first` on. */
static void widen_tractor_parts(const EntityDrawContext *draw, int first) {
    RenderList *list = draw->context->list;
    float width = draw->def->radius / TRACTOR_RADIUS;
    for (RenderItem *item = list->items + first; item < list->items + list->count; item++)
        if (item->mesh != MESH_STRUT && item->mesh != MESH_STRUT_FOOT)
            item_scale(item, vec(width, width, 1));
}

static void add_tractor(const EntityDrawContext *draw) {
    Color color = entity_lamp_color(draw, tractor_color(draw));
    int first = draw->context->list->count;
    Transform pose = part_add_housing(draw, MESH_TRACTOR, color, BACK_OPEN);
    float angle = spin_angle(draw, FAN_TURN_TICKS) * (draw->entity->tractor.is_reversed ? -1.0f : 1.0f);
    part_add_colored(draw, MESH_TRACTOR_FAN, pose_joint(&pose, VEC_ZERO, AXIS_FACING, angle), color);
    widen_tractor_parts(draw, first);
}

static RenderItem glowing_model(const VisualContext *context, MeshId mesh, const Transform *pose,
                                Color color) {
    RenderItem item = item_model(context, mesh, pose, LIGHT_FULL_BRIGHT, color);
    item_make_translucent(&item, color.alpha);
    return item;
}

/* Rings of arrowheads show the flow on a backend without shaders. `phase` is that of the pose's end at -z. */
static void add_collars(const VisualContext *context, const Transform *pose, float half_length, float phase,
                        Color color) {
    float first = FLOW_SPACING * ceilf(phase / FLOW_SPACING) - phase;
    int count = (int)floorf((2 * half_length - first) / FLOW_SPACING) + 1;
    for (int i = 0; i < count; i += count / MAX_COLLARS + 1) {
        float along = first + FLOW_SPACING * (float)i - half_length;
        Transform place = {pose->basis, transform_apply(pose, vec(0, 0, along))};
        RenderItem collar = glowing_model(context, MESH_TRACTOR_ARROWS, &place, color_fade(color, 0.85f));
        collar.is_decor = true;
        render_list_add(context->list, &collar);
    }
}

/* The tube's z is the way that it carries, so a reversed tube is turned about. */
static void add_tractor_tube(const EntityDrawContext *draw, const BeamSpan *span) {
    const VisualContext *context = draw->context;
    bool is_reversed = draw->entity->tractor.is_reversed;
    Transform pose = is_reversed ? pose_joint(&span->pose, VEC_ZERO, AXIS_UP, 180) : span->pose;
    float upstream = is_reversed ? -span->start - 2 * span->half_length : span->start;
    Color color = tractor_color(draw);
    RenderItem tube = context->lod.is_coarse ? glowing_model(context, MESH_TRACTOR_SLEEVE, &pose,
                                                             color_fade(color, SLEEVE_OPACITY))
                                             : glowing_model(context, MESH_TRACTOR_TUBE, &pose, color);
    tube.texture = context->lod.is_coarse ? MODEL_TEXTURE_NONE : MODEL_TEXTURE_FLOW;
    tube.scale = vec(draw->def->radius, draw->def->radius, span->half_length);
    tube.radius = vec_length(tube.scale);
    tube.phase = upstream - FLOW_SPACING * context_phase(context, FLOW_TICKS) / 360;
    render_list_add(context->list, &tube);
    int first_collar = context->list->count;
    if (context->lod.is_coarse)
        add_collars(context, &pose, span->half_length, tube.phase, color);
    widen_tractor_parts(draw, first_collar);
}

const EntityVisualClass tractor_visual = {
    .add = add_tractor, .add_beam = add_tractor_tube, .pictogram = PICTOGRAM_TRACTOR, .is_unbounded = true};
