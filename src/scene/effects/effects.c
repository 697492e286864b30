/* Runs the effects' steps, and matches each view with the same view in the last frame. Depths and parents
 * change when the player crosses, but the view out of a given exit keeps its camera, in the level's own
 * space, to within the frame's motion. */
#include <string.h>

#include "scene/effects/effect_planner.h"

/* Farther than any eye moves in a frame that is worth relating to the last. */
#define MAX_MOTION 4.0f

/* Of depth of field, in pixels of a picture 720 high. */
#define MAX_BLUR_RADIUS 1.4f

/* The sizes at which these pools start. */
#define FIRST_STROKES 24576
#define FIRST_SHADOW_VERTICES 6144

/* Whether the eye of `root` is in the space that `child` looks into, as it is just after walking in. */
static bool has_entered(const View *root, const View *child) {
    return root->kind == VIEW_EYE && child->depth == 1 && child->pane == ENTITY_NONE &&
           plane_distance(child->frustum.planes[FRUSTUM_EXIT], root->camera.origin) > 0;
}

static bool may_be_same(const View *now, const View *then) {
    if (then->kind == VIEW_END || then->viewport != now->viewport)
        return false;
    return (now->exit == then->exit && now->pane == then->pane) || has_entered(now, then) ||
           has_entered(then, now);
}

static ViewId previous_view_of(const ViewHistory *history, const View *view) {
    ViewId nearest = VIEW_NONE;
    float least = MAX_MOTION;
    for (ViewId id = 0; id < history->view_count && view->kind != VIEW_END; id++) {
        if (!may_be_same(view, &history->views[id]))
            continue;
        float distance = vec_distance(view->camera.origin, history->views[id].camera.origin);
        if (distance < least) {
            least = distance;
            nearest = id;
        }
    }
    return nearest;
}

static void history_match(EffectPlanner *planner) {
    const Frame *frame = &planner->plan->frame;
    const ViewHistory *history = &planner->history;
    for (ViewId id = 0; id < frame->view_count; id++)
        planner->previous_views[id] = previous_view_of(history, &frame->views[id]);
}

static void history_record(EffectPlanner *planner) {
    const FramePlan *plan = planner->plan;
    const Frame *frame = &plan->frame;
    ViewHistory *history = &planner->history;
    history->view_count = frame->view_count;
    memcpy(history->views, frame->views, (size_t)frame->view_count * sizeof *frame->views);
    memcpy(history->view_effects, frame->effects->views, (size_t)frame->view_count * sizeof(ViewEffects));
    for (int i = 0; i < frame->viewport_count; i++) {
        history->projections[i] = frame->viewports[i].projection;
        history->feedback_rects[i] = frame->effects->viewports[i].post_process.feedback_rect;
    }
    history->tick = plan->game->tick;
    history->blend = plan->request.blend;
}

static MeshShape *mesh_shapes_create(Arena *arena, const Assets *assets) {
    MeshShape *shapes = ARENA_NEW(arena, MeshShape, assets->mesh_count);
    for (int id = 0; id < assets->mesh_count; id++) {
        const Mesh *mesh = &assets->meshes[id];
        shapes[id].bounds = AABB_EMPTY;
        for (int i = 0; i < mesh->vertex_count; i++)
            shapes[id].bounds = aabb_include(shapes[id].bounds, mesh->vertices[i].position);
        if (mesh->edge_count > 0)
            shapes[id].planes = ARENA_NEW(arena, PlaneBlock, plane_blocks_of(mesh));
    }
    return shapes;
}

EffectPlanner *effects_create(Arena *arena, FramePlan *plan) {
    const Assets *assets = plan->assets;
    const Level *level = plan->game->level;
    const int view_capacity = plan->frame.view_capacity;
    int most_blocks = 0, most_edges = 0;
    for (int i = 0; i < assets->mesh_count; i++) {
        most_blocks = int_max(most_blocks, plane_blocks_of(&assets->meshes[i]));
        most_edges = int_max(most_edges, assets->meshes[i].edge_count);
    }
    /* One is spare, so that there is always an oldest to replace. */
    int blasts = 1 + game_count_of(plan->game, ENTITY_TURRET) + game_count_of(plan->game, ENTITY_PELLET_GUN);
    EffectPlanner *planner = ARENA_NEW(arena, EffectPlanner, 1);
    *planner = (EffectPlanner){
        .plan = plan,
        .daylight = daylight_of((Sky)level->sky),
        .history.views = ARENA_NEW(arena, View, view_capacity),
        .history.view_effects = ARENA_NEW(arena, ViewEffects, view_capacity),
        .blast_count = blasts,
        .blasts = ARENA_NEW(arena, Blast, blasts),
        .shadow_directions =
            ARENA_NEW(arena, ShadowDirection, SHADOW_DIRECTIONS_PER_BODY * plan->game->world.body_count),
        .mesh_shapes = mesh_shapes_create(arena, plan->assets),
        .faces_eye = ARENA_NEW(arena, int32_t, BLOCK_QUADS * most_blocks),
        .outline_edges = ARENA_NEW(arena, int32_t, most_edges),
        .previous_views = ARENA_NEW(arena, ViewId, view_capacity)};
    plan->frame.effects = ARENA_NEW(arena, Effects, 1);
    *plan->frame.effects = (Effects){.views = ARENA_NEW(arena, ViewEffects, view_capacity),
                                     .stroke_capacity = FIRST_STROKES,
                                     .shadow_vertex_capacity = FIRST_SHADOW_VERTICES,
                                     .strokes = ARENA_NEW(arena, SilhouetteStroke, FIRST_STROKES),
                                     .lights = ARENA_NEW(arena, DynamicLight, MAX_LIGHTS),
                                     .shadows = ARENA_NEW(arena, ProjectedShadow, MAX_SHADOWS),
                                     .shadow_vertices = ARENA_NEW(arena, ShadowVertex, FIRST_SHADOW_VERTICES),
                                     .queries = ARENA_NEW(arena, OcclusionQuery, MAX_GLARES),
                                     .flares = ARENA_NEW(arena, Flare, FLARES_PER_GLARE * MAX_GLARES),
                                     .from_backend = ARENA_NEW(arena, BackendFeedback, 1)};
    return planner;
}

void effects_forget(EffectPlanner *planner) {
    planner->history.view_count = 0;
}

void effects_resync(EffectPlanner *planner) {
    effects_forget(planner);
    memset(planner->blasts, 0, (size_t)planner->blast_count * sizeof *planner->blasts);
}

static void begin_frame(EffectPlanner *planner) {
    const FramePlan *plan = planner->plan;
    Frame *frame = &planner->plan->frame;
    Effects *effects = frame->effects;
    effects->stroke_count = effects->light_count = effects->shadow_count = effects->shadow_vertex_count = 0;
    effects->query_count = effects->flare_count = 0;
    memset(effects->views, 0, (size_t)frame->view_count * sizeof *effects->views);
    memset(effects->viewports, 0, sizeof effects->viewports);
    if (frame->quality == QUALITY_AUTOMATIC)
        frame->quality = effects->from_backend->suited_quality;
    planner->preset = quality_preset(frame->quality);
    planner->frame++;

    const ViewHistory *history = &planner->history;
    float ticks = (float)(plan->game->tick - history->tick) + plan->request.blend - history->blend;
    planner->elapsed = history->view_count > 0 ? float_flush(ticks * TICK_SECONDS) : 0;
}

void effects_plan_feedback(EffectPlanner *planner) {
    begin_frame(planner);
    history_match(planner);
    feedback_add(planner);
}

void effects_plan_shadows(EffectPlanner *planner, const ItemGroups *groups) {
    lights_add_sources(planner);
    shadows_add(planner, &groups->instances);
    beams_add(planner, groups);
}

void effects_finish(EffectPlanner *planner) {
    Frame *frame = &planner->plan->frame;
    silhouettes_add(planner);
    lights_add(planner);
    glares_add(planner);

    /* A zoom is for looking at what is far away, and so brings that into focus. */
    for (int i = 0; i < frame->viewport_count && planner->preset->has_depth_of_field; i++)
        frame->effects->viewports[i].post_process.blur_radius =
            MAX_BLUR_RADIUS * screen_scale(frame) * (1 - planner->plan->request.viewers[i].zoom);
    history_record(planner);
}
