#include "scene/lists/gather.h"

#include "scene/light/beam_meshes.h"
#include "scene/views/visibility.h"

#define ITEMS_PER_LIGHT 16 /* in the first sizes of the pools */

/* An entity whose middle is this far outside a view may still reach into it. */
#define ENTITY_RADIUS 3.0f

#define GUN_BELOW_EYE 0.2f

/* The chunk's polygon as a rectangle that encloses it, so that it sorts like any other flat item. */
static RenderItem chunk_item(const FramePlan *plan, int index) {
    const LevelPolygon *polygon =
        &plan->render_data->polygons[plan->render_data->chunks[index].polygons.first];
    Transform pose = {basis_facing(plan->game->level->faces[polygon->face].plane.normal, VEC_UP), VEC_ZERO};
    Aabb box = AABB_EMPTY;
    for (int i = 0; i < polygon->vertices.count; i++) {
        vec3s point = plan->render_data->vertices[polygon->vertices.first + i].position;
        box = aabb_include(box, basis_apply_inverse(&pose.basis, point));
    }
    pose.origin = basis_apply(&pose.basis, aabb_centre(box));
    return (RenderItem){.kind = ITEM_CHUNK,
                        .chunk = index,
                        .mesh = MESH_NONE,
                        .pose = pose,
                        .scale = aabb_half_extents(box),
                        .radius = vec_length(aabb_half_extents(box)),
                        .tint = COLOR_WHITE,
                        .translucent = true,
                        .body = BODY_NONE};
}

void gather_init(ItemGroups *groups, Arena *arena, FramePlan *plan) {
    const LevelRenderData *data = plan->render_data;
    int chunk_count = data ? data->chunk_count : 0;
    for (int i = 0; i < chunk_count; i++)
        groups->chunk_count += material_is_translucent(data->chunks[i].material);

    RenderList *list = &plan->frame.render_list;
    list->capacity = plan->budget.items + groups->chunk_count;
    list->items = ARENA_NEW(arena, RenderItem, list->capacity);
    list->light_capacity = plan->budget.effects ? plan->budget.items / ITEMS_PER_LIGHT : 0;
    list->lights = ARENA_NEW(arena, LightSource, list->light_capacity);
    list->arena = plan->pool_arena;
    for (int i = 0; i < chunk_count; i++)
        if (material_is_translucent(data->chunks[i].material))
            list->items[list->count++] = chunk_item(plan, i);
    instances_init(&groups->instances, arena, plan);
    groups->beam_meshes = plan->budget.effects ? NULL : beam_meshes_create(arena, plan->light);
}

static void add_viewmodel_and_hud(FramePlan *plan, int index) {
    Frame *frame = &plan->frame;
    const Viewer *viewer = &plan->request.viewers[index];
    if (viewer->is_free || plan->request.hides_hud)
        return;
    Viewport *viewport = &frame->viewports[index];
    const View *root = &frame->views[viewport->root];
    viewport->viewmodel.first = frame->render_list.count;
    visuals_add_viewmodel(plan->visuals, viewer->player, &root->camera);
    viewport->viewmodel.count = frame->render_list.count - viewport->viewmodel.first;
    portal_light_shade(plan->light, vec_along(root->camera.origin, VEC_DOWN, GUN_BELOW_EYE),
                       viewport->viewmodel);

    ScreenProjection projection = {root->camera, viewport_display_area(frame, viewport),
                                   viewport_display_projection(frame, viewport).focal};
    visuals_add_hud(plan->visuals, viewer->player, &projection, &frame->overlay);
}

static void add_portal(FramePlan *plan, OpeningId portal) {
    RenderList *list = &plan->frame.render_list;
    int first = list->count;
    visuals_add_portal(plan->visuals, portal, plan->portals[portal].size);
    for (int i = first; i < list->count; i++)
        list->items[i].fill *= 1 - plan->portals[portal].forced;
}

static bool is_visible(const void *plan, vec3s centre, float radius, float size, bool is_decor) {
    return views_may_show(plan, centre, radius, size, is_decor);
}

static bool has_line_of_sight(const void *context, vec3s point) {
    const FramePlan *plan = context;
    FOR_EACH_REAL_VIEW (&plan->frame, view)
        if (frustum_overlaps_sphere(&view->frustum, point, ENTITY_RADIUS) &&
            view_has_sightline(plan->game->level, view, point))
            return true;
    return false;
}

/* In a crowded frame the beams come first, since the puzzle needs them. */
static void add_entities_and_beams(ItemGroups *groups, FramePlan *plan) {
    RenderList *list = &plan->frame.render_list;
    bool is_crowded = plan->crowded_frames > 0;
    if (is_crowded)
        instances_add_beams(&groups->instances);
    groups->fixed.first = list->count;
    for (OpeningId portal = 0; portal < PORTAL_COUNT; portal++)
        if (plan->game->world.openings[portal].placed)
            add_portal(plan, portal);
    if (groups->beam_meshes)
        beam_meshes_add(groups->beam_meshes);
    const View *root = &plan->frame.views[plan->frame.viewports[0].root];
    VisibilityQuery query = {plan, is_visible, is_crowded ? has_line_of_sight : NULL, &root->camera,
                             plan->request.lod->min_decor_radius[0] /
                                 view_projection(&plan->frame, root)->focal};
    visuals_add_entities(plan->visuals, &query);
    groups->fixed.count = list->count - groups->fixed.first;
    if (!is_crowded)
        instances_add_beams(&groups->instances);
}

void gather_items(ItemGroups *groups, FramePlan *plan) {
    RenderList *list = &plan->frame.render_list;
    list->count = groups->chunk_count;
    groups->instances.count = 0;
    for (int i = 0; i < plan->frame.viewport_count; i++)
        add_viewmodel_and_hud(plan, i);
    instances_add_bodies(&groups->instances);
    for (int i = 0; i < groups->instances.count && groups->beam_meshes; i++)
        portal_light_shade(plan->light, groups->instances.items[i].centre, groups->instances.items[i].items);

    int item_count = list->count, instance_count = groups->instances.count;
    add_entities_and_beams(groups, plan);
    if (plan->pool_arena || list->count < list->capacity || plan->crowded_frames > 0)
        return;

    /* The list has just overflowed, so it is filled again in order of importance. */
    plan->crowded_frames = CROWDED_FRAMES;
    list->count = item_count;
    list->light_count = 0;
    groups->instances.count = instance_count;
    add_entities_and_beams(groups, plan);
}
