/* A game with a scene, and ways to play it and look into its frames. */
#pragma once

#include "base/random.h"
#include "look/baked.h"
#include "scene/gestures.h"

typedef struct Show {
    Baked baked;
    Game *game;
    Scene *scene;
    FrameRequest request;
    const Frame *frame;
} Show;

static inline void plan(Show *show, float blend) {
    show->request.blend = blend;
    show->frame = scene_plan(show->scene, &show->request);
}

static inline void start(Show *show, const char *keys, bool low_detail) {
    show->baked = bake(keys);
    Budget budget = budget_default();
    budget.low_detail = low_detail;
    show->game = game_start(&show->baked.arena, show->baked.level);
    show->scene = scene_start(&show->baked.arena, show->game, show->baked.look,
                              low_detail ? &assets_coarse : &assets_fine, &budget);
    show->request = (FrameRequest){.width = 640, .height = 360, .field_of_view = 70, .viewer_count = 1};
    plan(show, 1);
}

/* Gives `input` once, and then nothing for the rest of the ticks. */
static inline void play(Show *show, PlayerInput input, int ticks) {
    for (int i = 0; i < ticks; i++) {
        game_tick(show->game, &(Input){{i == 0 ? input : (PlayerInput){0}}});
        scene_tick(show->scene);
        plan(show, 1);
    }
}

static inline PlayerInput facing(int yaw) {
    return (PlayerInput){.looks = true, .yaw = yaw * INPUT_STEPS_PER_DEGREE};
}

static inline PlayerInput firing(int yaw, PortalColor color) {
    PlayerInput input = facing(yaw);
    input.fire[color] = true;
    return input;
}

static inline const Thing *find(const Show *show, MeshId mesh) {
    for (int i = 0; i < show->frame->things.count; i++)
        if (show->frame->things.items[i].mesh == mesh)
            return &show->frame->things.items[i];
    return NULL;
}

static inline const Thing *expect_thing(const Show *show, MeshId mesh) {
    static const Thing missing = {0};
    const Thing *thing = find(show, mesh);
    assert_non_null(thing);
    return thing ? thing : &missing;
}

static inline bool shows_icon(const Show *show, uint32_t icon) {
    for (int i = 0; i < show->frame->overlay.count; i++)
        if (show->frame->overlay.items[i].glyph && show->frame->overlay.items[i].glyph->codepoint == icon)
            return true;
    return false;
}

static inline PlayerInput restless_input(Random *random, PlayerInput input) {
    input.looks = random_chance(random, 0.05f);
    input.yaw = random_below(random, 360 * INPUT_STEPS_PER_DEGREE);
    input.pitch = (random_below(random, 19) - 9) * 10 * INPUT_STEPS_PER_DEGREE;
    input.forward = random_chance(random, 0.03f) ? INPUT_FULL_MOVE - input.forward : input.forward;
    input.crouch ^= random_chance(random, 0.01f);
    input.jump = random_chance(random, 0.02f);
    input.use = random_chance(random, 0.05f);
    input.fire[PORTAL_BLUE] = random_chance(random, 0.02f);
    input.fire[PORTAL_ORANGE] = random_chance(random, 0.02f);
    return input;
}

/* Gives `input` on every tick. */
static inline void hold(Show *show, PlayerInput input, int ticks) {
    for (int i = 0; i < ticks; i++)
        play(show, input, 1);
}

static inline vec3s thing_point(const Thing *thing, vec3s own) {
    return transform_apply(&thing->pose, vec_mul(own, thing->scale));
}

/* In the world. A model is taken in its fine form. */
static inline Bounds thing_bounds(const Thing *thing) {
    Bounds bounds = BOUNDS_EMPTY;
    for (int i = 0; thing->fabric && i < thing->fabric->point_count; i++)
        bounds = bounds_include(bounds, thing_point(thing, thing->fabric->points[i].position));
    for (int i = 0; thing->kind == THING_MODEL && i < assets_fine.meshes[thing->mesh].vertex_count; i++)
        bounds =
            bounds_include(bounds, thing_point(thing, assets_fine.meshes[thing->mesh].vertices[i].position));
    return bounds;
}

#define FOR_EACH_THING(thing, show)                                                                          \
    for (const Thing *(thing) = (show)->frame->things.items;                                                 \
         (thing) < (show)->frame->things.items + (show)->frame->things.count; (thing)++)
