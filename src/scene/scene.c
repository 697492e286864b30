#include "scene/scene.h"

#include "scene/effects/effects.h"
#include "scene/gel/gel_decals.h"
#include "scene/horizon.h"
#include "scene/light/portal_light.h"
#include "scene/lists/cull.h"
#include "scene/views/blended_game.h"
#include "scene/views/occluder.h"
#include "scene/views/view_tree.h"

struct Scene {
    FramePlan plan;
    BlendedGame *blended; /* NULL if no opening can move */
    GelDecals gel_decals;
    HeldCubeOccluders occluders[MAX_PLAYERS];
    ViewTree *view_tree;
    ItemGroups groups;
    Culler *culler;
    EffectPlanner *effects; /* NULL if the budget has none */
};

Scene *scene_start(Arena *arena, const Game *game, const LevelRenderData *render_data, const Assets *assets,
                   const SceneBudget *budget) {
    Scene *scene = ARENA_NEW(arena, Scene, 1);
    FramePlan *plan = &scene->plan;
    plan->game = game;
    plan->assets = assets;
    plan->render_data = render_data;
    plan->visuals = visuals_start(arena, game, render_data, assets, budget);
    plan->budget = *budget;
    plan->pool_arena = budget->pools_grow ? arena : NULL;
    plan->frame = (Frame){.line_capacity = budget->lines,
                          .lines = ARENA_NEW(arena, DebugLine, budget->lines),
                          .signals = ARENA_NEW(arena, bool, game->level->entity_count),
                          .gel_decals = &scene->gel_decals,
                          .overlay = {.assets = assets,
                                      .capacity = budget->overlay_items,
                                      .items = ARENA_NEW(arena, OverlayItem, budget->overlay_items),
                                      .arena = plan->pool_arena,
                                      .overscan = budget->overscan}};
    gel_decals_init(&scene->gel_decals, arena, &game->paint, budget->gel_decals);
    plan->light = portal_light_create(arena, plan);
    scene->blended = blended_game_create(arena, game);
    scene->view_tree = view_tree_create(arena, plan);
    gather_init(&scene->groups, arena, plan);
    scene->culler = culler_create(arena, plan, &scene->groups);
    scene->effects = budget->effects ? effects_create(arena, plan) : NULL;
    return scene;
}

void scene_tick(Scene *scene) {
    visuals_tick(scene->plan.visuals);
    if (scene->effects)
        effects_tick(scene->effects);
}

void scene_resync(Scene *scene) {
    visuals_resync(scene->plan.visuals);
    gel_decals_clear(&scene->gel_decals);
    if (scene->effects)
        effects_resync(scene->effects);
}

void scene_cut(Scene *scene) {
    if (scene->effects)
        effects_forget(scene->effects);
}

static void accept_request(FramePlan *plan, const FrameRequest *request) {
    int depth = int_min(plan->budget.depth, VIEW_MAX_DEPTH - 1);
    plan->request = *request;
    plan->request.blend = float_flush(float_clamp(request->blend, 0, 1));
    plan->request.depth = request->depth > 0 ? int_min(depth, request->depth) : depth;
    plan->request.lod = request->lod ? request->lod : &plan->budget.lod;
    plan->crowded_frames -= plan->crowded_frames > 0;
}

static int scale_pixels(int pixels, float scale) {
    return scale > 0 ? int_max(float_round((float)pixels * scale), 1) : pixels;
}

static void begin_frame(FramePlan *plan) {
    const FrameRequest *request = &plan->request;
    Frame *frame = &plan->frame;
    frame->display_width = request->width;
    frame->display_height = request->height;
    frame->width = scale_pixels(request->width, request->render_scale);
    frame->height = scale_pixels(request->height, request->render_scale);
    frame->naive = request->naive;
    frame->may_show_void =
        request->viewer_count == 0 || request->viewers[0].is_free || request->viewers[1].is_free;
    frame->quality = request->quality;
    frame->menu_blur = float_clamp(request->menu_blur, 0, 1);
    frame->colors = palette_colors(request->palette);
    frame->seconds = ((float)plan->game->tick + request->blend) * TICK_SECONDS;
    frame->viewport_count = request->viewer_count;
    frame->view_count = frame->chunk_count = frame->draw_count = frame->line_count = 0;
    frame->render_list.count = frame->render_list.light_count = 0;
    overlay_begin_frame(&frame->overlay);
    for (EntityId id = 0; id < plan->game->level->entity_count; id++)
        frame->signals[id] = plan->game->entities[id].on;
    horizon_plan(frame, plan->game, request->blend);
    visuals_begin_frame(plan->visuals, request->lod, frame->colors, plan->request.blend, &frame->render_list);
}

static void interpolate_players_and_portals(FramePlan *plan) {
    const FrameRequest *request = &plan->request;
    for (int player = 0; player < plan->game->player_count; player++) {
        Viewer viewer = {.player = player};
        for (int i = 0; i < request->viewer_count; i++)
            if (request->viewers[i].player == player)
                viewer = request->viewers[i];
        plan->players[player] = player_pose_at(plan->game, &viewer, request->blend);
    }
    for (OpeningId portal = 0; portal < PORTAL_COUNT; portal++)
        if (plan->game->world.openings[portal].placed)
            plan->portals[portal] = portal_aperture_at(plan->game, portal, plan->players, request->blend);
}

static void show_game(FramePlan *plan, const Game *game) {
    plan->game = game;
    visuals_show_game(plan->visuals, game);
}

Frame *scene_plan(Scene *scene, const FrameRequest *request) {
    FramePlan *plan = &scene->plan;
    accept_request(plan, request);
    begin_frame(plan);
    if (request->viewer_count == 0)
        return &plan->frame;

    /* 1. The state of the game, between its last two ticks. */
    const Game *game = plan->game;
    show_game(plan, blended_game_at(scene->blended, game, plan->request.blend));
    gel_decals_update(&scene->gel_decals, player_body(plan->game, 0)->position);
    interpolate_players_and_portals(plan);
    portal_light_update(plan->light);

    /* 2. The views: one for each viewer, and then the largest of those through openings. */
    view_tree_add_roots(scene->view_tree);
    if (plan->request.lod->uses_occluder)
        occluders_find(scene->occluders, plan);
    view_tree_grow(scene->view_tree);
    if (scene->effects)
        effects_plan_feedback(scene->effects);
    view_tree_add_haze(scene->view_tree);

    /* 3. The items in the world, which belong to no view. */
    gather_items(&scene->groups, plan);
    if (scene->effects)
        effects_plan_shadows(scene->effects, &scene->groups);

    /* 4. What each view draws of them, in order. */
    cull_views(scene->culler);

    /* 5. What is drawn over that. */
    if (scene->effects)
        effects_finish(scene->effects);
    if (request->shows_collision)
        collision_view_add(&plan->frame, &plan->game->world);
    view_tree_find_filled(&plan->frame);
    show_game(plan, game);
    return &plan->frame;
}

void scene_set_number(Scene *scene, int number) {
    visuals_number_signs(scene->plan.visuals, number);
}

TeapotScreen *scene_teapot_screen(const Scene *scene) {
    return visuals_teapot_screen(scene->plan.visuals);
}

void scene_place_marker(Scene *scene, int player) {
    visuals_place_marker(scene->plan.visuals, player);
}
