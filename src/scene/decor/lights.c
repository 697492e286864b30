/* The visuals of lamps, torches and fireflies. Their motion is a function of time, so they keep no state. */
#include "base/math/trig.h"
#include "game/signals.h"
#include "scene/entities/entity_visual.h"
#include "scene/visuals/particles.h"

#define LAMP_TOP 0.32f
#define LAMP_HUB 0.2f
#define LAMP_ROTOR_SIZE 0.3f
#define LAMP_HALO_RADIUS 0.9f
#define COLOR_DARK_GLASS ((Color){0.22f, 0.25f, 0.3f, 1})

#define SCONCE_REACH 0.26f
#define SCONCE_TILT 12.0f
#define FLAME_ABOVE_SCONCE 0.26f
#define FLAME_ABOVE_FLOOR 1.08f

#define FLAME_HEIGHT 0.46f
#define FLAME_LEAN 0.2f
#define CORE_SHARE 0.6f
#define COLOR_CORE ((Color){1, 0.96f, 0.28f, 1})
#define LICKS 3
#define LICK_TICKS 42
#define WISPS 2
#define WISP_TICKS 150
#define HALO_RADIUS 0.7f

#define BRIGHT_LIGHT 1.05f
#define DARK_LIGHT 0.62f
#define MIN_DARKNESS 0.15f

#define FIREFLIES_PER_METRE 2.5f /* of their box's diagonal */
#define MIN_FIREFLIES 3
#define MAX_FIREFLIES 18
#define COARSE_FIREFLIES 4
#define LIT_FIREFLIES 4
#define FIREFLY_SPEED 0.45f
#define FIREFLY_LIGHT_RADIUS 1.0f

static void add_lamp(const EntityDrawContext *draw) {
    Color color = color_of(draw->def->color);
    bool is_lit = signals_all(draw->context->game, draw->def->when);
    part_add_colored(draw, MESH_LAMP, pose_upright(draw->def->at),
                     is_lit ? color_mix(color, COLOR_WHITE, 0.45f)
                            : color_lit(COLOR_DARK_GLASS, draw->light->ambient));
    part_add_chain(draw, LAMP_TOP, 1);
    if (draw->visual->clearance <= 0)
        part_add_rotor(draw, vec_along(draw->def->at, VEC_UP, LAMP_HUB), LAMP_ROTOR_SIZE);
    if (is_lit && !draw->context->lod.is_coarse)
        context_add_sprite(draw->context, PATTERN_GLOW, draw->def->at, LAMP_HALO_RADIUS,
                           color_fade(color, 0.55f));
}

const EntityVisualClass light_visual = {.add = add_lamp};
const EntityVisualClass gloom_visual = {.pictogram = PICTOGRAM_SUNBEAM};

/* A sine wave whose phase depends on `seed`. */
static float wobble(const EntityDrawContext *draw, int period_ticks, int seed) {
    return trig_sin(context_phase(draw->context, period_ticks) + (float)(seed * 137 % 360));
}

/* The age, from 0 to 1, of one of `count` flames or puffs that follow each other in a cycle. */
static float staggered_age(const EntityDrawContext *draw, int period_ticks, int index, int count) {
    float age = context_phase(draw->context, period_ticks) / 360 + (float)index / (float)count +
                (float)(draw->id % 7) / 7;
    return float_flush(age - floorf(age));
}

/* From 0 in the sun to 1 at night: how much a small light shows on its surroundings. A torch's own baked
 * light must not count. */
static float darkness_at(const EntityDrawContext *draw) {
    float gloom = gloom_at(&draw->context->glooms, vec_along(draw->def->at, draw->def->facing, SCONCE_REACH));
    LightSample lampless = {vec_scale(draw->context->daylight.shade, 1 - gloom), draw->light->sun};
    float light = context_surface_light(draw->context, lampless, VEC_UP).y;
    return float_clamp((BRIGHT_LIGHT - light) / (BRIGHT_LIGHT - DARK_LIGHT), 0, 1);
}

/* A flame leans by shearing, so that its foot stays in the cup. */
static void add_flame(const EntityDrawContext *draw, vec3s foot, vec3s lean, vec3s size, Color color) {
    Transform pose = {BASIS_IDENTITY, foot};
    pose.basis.axis[AXIS_UP] = vec_flush(vec_add(VEC_UP, lean));
    RenderItem flame = part_item(draw, MESH_FLAME, pose, color);
    item_scale(&flame, size);
    flame.radius *= vec_length(pose.basis.axis[AXIS_UP]);
    flame.translucent = true;
    render_list_add(draw->context->list, &flame);
}

static void add_licks_and_smoke(const EntityDrawContext *draw, vec3s foot, vec3s lean, Color color) {
    for (int i = 0; i < LICKS; i++) {
        float age = staggered_age(draw, LICK_TICKS, i, LICKS), angle = (float)(120 * i + 50 * (draw->id % 7));
        vec3s aside = vec_scale(vec(trig_cos(angle), 0, trig_sin(angle)), 0.085f - 0.04f * age);
        float size = 0.5f * FLAME_HEIGHT * trig_sin(180 * sqrtf(age)) + 0.01f;
        add_flame(draw, vec_along(vec_add(foot, aside), vec_add(VEC_UP, lean), 1.35f * FLAME_HEIGHT * age),
                  vec_scale(lean, 2), vec(0.7f * size, size, 0.7f * size), color);
    }
    for (int i = 0; i < WISPS; i++) {
        float age = staggered_age(draw, WISP_TICKS, i, WISPS);
        vec3s drift =
            vec(0.1f * age * trig_sin(300 * age + (float)(170 * i)), FLAME_HEIGHT + 0.1f + 0.7f * age, 0);
        particles_add_puff(draw->context, draw->id + i, vec_add(foot, vec_flush(drift)), 0.11f, age,
                           color_lit(COLOR_SMOKE, draw->light->ambient));
    }
}

static void add_fire(const EntityDrawContext *draw, vec3s foot) {
    const EntityDef *def = draw->def;
    int seed = draw->id;
    float flicker = 0.6f * wobble(draw, 17, seed) + 0.4f * wobble(draw, 29, seed + 1);
    vec3s lean = vec_scale(vec(wobble(draw, 53, seed + 2) + 0.5f * wobble(draw, 23, seed), 0,
                               wobble(draw, 67, seed + 3) + 0.5f * wobble(draw, 19, seed)),
                           FLAME_LEAN / 1.5f);
    vec3s size = vec_scale(vec(1 - 0.06f * flicker, 1 + 0.14f * flicker, 1 - 0.06f * flicker), FLAME_HEIGHT);
    Color light = color_of(def->color), deep = color_lit(light, def->color);
    vec3s middle = vec_along(foot, VEC_UP, FLAME_HEIGHT / 3);
    if (!draw->context->lod.is_coarse) {
        context_add_sprite(draw->context, PATTERN_GLOW, middle, HALO_RADIUS * (1 + 0.05f * flicker),
                           color_fade(light, 0.45f));
        add_licks_and_smoke(draw, foot, lean, deep);
        if (darkness_at(draw) > MIN_DARKNESS)
            render_list_add_light(
                draw->context->list, middle, def->radius * (0.5f + 0.015f * flicker),
                color_fade(light, draw->activation * darkness_at(draw) * (0.55f + 0.06f * flicker)));
        render_list_add_glare(draw->context->list, draw->id, middle, FLAME_HEIGHT / 2,
                              color_fade(light, 0.55f));
    }
    /* Items that are equally far keep their order, so the core shows over the rest. */
    add_flame(draw, foot, lean, size, deep);
    add_flame(draw, foot, lean, vec_scale(size, CORE_SHARE), color_mix(light, COLOR_CORE, 0.75f));
}

/* A torch stands on a floor, hangs on a chain from a ceiling, and sits in a sconce on a wall. */
static void add_torch(const EntityDrawContext *draw) {
    const EntityDef *def = draw->def;
    Transform base = {BASIS_IDENTITY, def->at}, cup = base;
    if (def->facing.y > 0.7f) {
        part_add(draw, MESH_TORCH_STAND, base);
        cup.origin.y += FLAME_ABOVE_FLOOR;
    } else if (def->facing.y < -0.7f) {
        Transform chain = {BASIS_IDENTITY, vec_along(def->at, VEC_DOWN, 1)};
        part_add(draw, MESH_CHAIN, chain);
        cup.origin = chain.origin;
    } else {
        base.basis = basis_facing(vec_normalize(vec_horizontal(def->facing)), VEC_UP);
        part_add(draw, MESH_SCONCE, base);
        cup = pose_joint(&base, vec(0, 0, SCONCE_REACH), AXIS_RIGHT, SCONCE_TILT);
        cup.origin = transform_apply(&cup, vec(0, FLAME_ABOVE_SCONCE, 0));
    }
    LightSample firelit = {.ambient = vec_along(draw->light->ambient, def->color, 0.15f)};
    context_add_model(draw->context, MESH_TORCH, &cup, firelit, color_of(def->color));
    add_fire(draw, cup.origin);
}

const EntityVisualClass torch_visual = {.add = add_torch};

/* A firefly swings slowly across the box along each axis, and flutters more quickly about that course. */
static vec3s firefly_place(const EntityDrawContext *draw, int index) {
    vec3s half = aabb_half_extents(draw->def->box), place = aabb_centre(draw->def->box);
    for (int axis = 0; axis < 3; axis++) {
        int seed = 31 * draw->id + 7 * index + 3 * axis;
        float flutter = float_min(0.2f, half.raw[axis] / 2), swing = half.raw[axis] - flutter;
        int period = (int)(6 * swing * TICKS_PER_SECOND / FIREFLY_SPEED) + 240;
        place.raw[axis] += swing * wobble(draw, period + period / 16 * (seed % 11), seed * (index + 2)) +
                           flutter * wobble(draw, 130 + 13 * (seed % 9), seed);
    }
    return vec_flush(place);
}

static void add_fireflies(const EntityDrawContext *draw) {
    if (draw->context->lod.is_plain)
        return;
    bool is_coarse = draw->context->lod.is_coarse;
    int count = int_clamp((int)(FIREFLIES_PER_METRE * 2 * vec_length(aabb_half_extents(draw->def->box))),
                          MIN_FIREFLIES, is_coarse ? COARSE_FIREFLIES : MAX_FIREFLIES);
    Color color = color_of(draw->def->color);
    for (int i = 0; i < count; i++) {
        vec3s at = firefly_place(draw, i);
        float glow = 0.62f + 0.38f * wobble(draw, 150 + 17 * i, draw->id + i);
        if (!is_coarse)
            context_add_sprite(draw->context, PATTERN_GLOW, at, 0.1f + 0.1f * glow, color_fade(color, glow));
        context_add_sprite(draw->context, PATTERN_SPARK, at, 0.075f * glow,
                           color_mix(color, COLOR_WHITE, 0.3f));
        if (!is_coarse && i < LIT_FIREFLIES && darkness_at(draw) > MIN_DARKNESS)
            render_list_add_light(draw->context->list, at, FIREFLY_LIGHT_RADIUS,
                                  color_fade(color, 0.4f * glow * darkness_at(draw)));
    }
}

const EntityVisualClass fireflies_visual = {.add = add_fireflies, .is_unbounded = true};
