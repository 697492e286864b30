/* The visuals of checkpoints and pickups, and of the story's types that have no model. */
#include "base/math/trig.h"
#include "scene/entities/entity_visual.h"

#define CHECKPOINT_MIN_RADIUS 0.55f
#define CHECKPOINT_MAX_RADIUS 1.3f
#define CANDLES 4
#define CANDLE_HEIGHT 0.27f
#define CANDLE_FLAME_HEIGHT 0.17f
#define COLOR_CANDLE ((Color){1, 0.66f, 0.2f, 1})

#define GUN_SIZE 2.1f
#define GUN_TURN_TICKS 300
#define GUN_BOB 0.05f
#define GUN_TILT 18.0f
#define GUN_MIDDLE 0.1f /* how far along the barrel from the grip */
#define HALO_RADIUS 1.25f
#define COARSE_HALO_RADIUS 0.6f /* blended pixels cost the N64 most */
#define HOOP_RADIUS 0.85f
#define MOTES 6
#define MOTE_ORBIT 0.62f
#define FLOOR_REACH 2.0f
#define FLOOR_RING_RADIUS 0.6f

const EntityVisualClass speech_visual = {0};
const EntityVisualClass music_visual = {0};
const EntityVisualClass sound_visual = {0};
const EntityVisualClass viewpoint_visual = {0};

static void add_candle(const EntityDrawContext *draw, vec3s foot, int index) {
    part_add(draw, MESH_CANDLE, pose_upright(foot));
    if (draw->activation <= 0)
        return;
    float flicker = trig_sin(context_phase(draw->context, 19 + 4 * index) + 100 * (float)index);
    vec3s wick = vec_along(foot, VEC_UP, CANDLE_HEIGHT);
    float size = CANDLE_FLAME_HEIGHT * float_max(draw->activation, 0.1f);
    part_add_translucent(draw, MESH_FLAME, pose_upright(wick), COLOR_CANDLE,
                         vec_scale(vec(0.8f, 1 + 0.15f * flicker, 0.8f), size), 1);
    if (!draw->context->lod.is_coarse)
        context_add_sprite(draw->context, PATTERN_GLOW, vec_along(wick, VEC_UP, size / 3),
                           0.3f + 0.02f * flicker, color_fade(COLOR_CANDLE, 0.5f * draw->activation));
}

/* A diamond in the floor, with a candle at each corner that is lit when a player comes. */
static void add_checkpoint(const EntityDrawContext *draw) {
    vec3s half = aabb_half_extents(draw->def->box);
    float radius =
        float_clamp(0.85f * float_min(half.x, half.z), CHECKPOINT_MIN_RADIUS, CHECKPOINT_MAX_RADIUS);
    Transform base = pose_upright(vec_along(aabb_centre(draw->def->box), VEC_DOWN, draw->visual->clearance));
    part_add_translucent(draw, MESH_CHECKPOINT, base, entity_signal_color(draw), vec(radius, 1, radius), 1);
    for (int i = 0; i < CANDLES && !draw->context->lod.is_plain; i++)
        add_candle(draw, vec_along(base.origin, BASIS_IDENTITY.axis[2 * (i % 2)], i < 2 ? radius : -radius),
                   i);
}

const EntityVisualClass checkpoint_visual = {
    .add = add_checkpoint, .is_on = entity_signal_is_on, .is_unbounded = true};

/* The colours of its portals, which take turns if it has both. */
static Color pickup_color(const EntityDrawContext *draw, int turn) {
    bool is_orange = draw->def->gun == GUN_ORANGE || (draw->def->gun == GUN_BOTH && turn % 2);
    return draw->context->colors->portals[is_orange ? PORTAL_ORANGE : PORTAL_BLUE];
}

static void add_pickup_light(const EntityDrawContext *draw, vec3s centre, float phase) {
    float strength = draw->activation;
    context_add_sprite(
        draw->context, PATTERN_GLOW, centre, draw->context->lod.is_coarse ? COARSE_HALO_RADIUS : HALO_RADIUS,
        color_fade(color_mix(pickup_color(draw, 0), pickup_color(draw, 1), 0.5f + 0.5f * trig_sin(phase)),
                   0.7f * strength));

    /* With no ring on a floor to mark it, a gun in mid-air has one round itself. */
    if (((const float *)draw->shared)[draw->id] >= FLOOR_REACH)
        context_add_sprite(draw->context, PATTERN_RING, centre,
                           HOOP_RADIUS * (2 - strength + 0.04f * trig_sin(4 * phase)),
                           color_fade(color_mix(pickup_color(draw, 0), COLOR_WHITE, 0.35f), strength));
    for (int i = 0; i < MOTES && !draw->context->lod.is_coarse; i++) {
        float angle = 360.0f * (float)i / MOTES - 2 * phase, orbit = MOTE_ORBIT * (2 - strength);
        vec3s offset = vec(trig_cos(angle), 0.35f * trig_sin(angle + phase), trig_sin(angle));
        context_add_sprite(draw->context, PATTERN_SPARK, vec_along(centre, offset, orbit), 0.08f,
                           color_fade(color_mix(pickup_color(draw, i), COLOR_WHITE, 0.3f), strength));
    }
}

/* The gun turns in the air, over a ring on the floor that stays when it has gone. */
static void add_pickup(const EntityDrawContext *draw) {
    const VisualContext *context = draw->context;
    vec3s rest = draw->entity->pickup.centre;
    float floor_depth = ((const float *)draw->shared)[draw->id];
    if (floor_depth < FLOOR_REACH)
        part_add_translucent(draw, MESH_PICKUP_RING, pose_upright(vec_along(rest, VEC_DOWN, floor_depth)),
                             entity_lamp_color(draw, pickup_color(draw, 0)),
                             vec(FLOOR_RING_RADIUS, 1, FLOOR_RING_RADIUS), 1);
    if (draw->activation < 0.1f)
        return;
    float phase = context_phase(context, GUN_TURN_TICKS), size = GUN_SIZE * draw->activation;
    Transform pose = pose_upright(vec_along(rest, VEC_UP, GUN_BOB * trig_sin(2 * phase)));
    vec3s centre = pose.origin;
    pose = pose_joint(&pose, VEC_ZERO, AXIS_UP, phase);
    pose = pose_joint(&pose, VEC_ZERO, AXIS_RIGHT, GUN_TILT);
    pose.origin = transform_apply(&pose, vec(0, 0, GUN_MIDDLE * size));
    LightSample light = {vec_max(draw->light->ambient, vec_splat(0.8f)), draw->light->sun};
    const MeshId parts[] = {MESH_GUN, MESH_GUN_RING};
    for (int i = 0; i < COUNT_OF(parts); i++) {
        RenderItem item = item_model(context, parts[i], &pose, light, pickup_color(draw, i));
        item_scale(&item, vec_splat(size));
        render_list_add(context->list, &item);
    }
    add_pickup_light(draw, centre, phase);
}

/* Makes the depth of the floor under each pickup, by entity. */
static void *start_pickups(const VisualContext *context, const EntityVisual *by_entity, Arena *arena) {
    (void)by_entity;
    const Game *game = context->game;
    float *depths = ARENA_NEW(arena, float, game->level->entity_count);
    FOR_EACH_ENTITY (game, id, ENTITY_PICKUP)
        depths[id] = FLOOR_REACH * level_raycast(game->level, game->entities[id].pickup.centre,
                                                 vec(0, -FLOOR_REACH, 0), SURFACES_STOP_BODIES)
                                       .fraction;
    return depths;
}

static bool pickup_is_there(const Entity *entity) {
    return entity->active && !entity->on;
}

const EntityVisualClass pickup_visual = {.add = add_pickup,
                                         .is_on = pickup_is_there,
                                         .start = start_pickups,
                                         .pictogram = PICTOGRAM_PORTAL,
                                         .height = 1,
                                         .is_unbounded = true};
