#include "n64/draw/renderer.h"

#include <assert.h>

#include "n64/draw/hud.h"
#include "n64/draw/job.h"
#include "n64/draw/modes.h"
#include "n64/draw/textures.h"
#include "n64/draw/things.h"
#include "n64/draw/walls.h"

/* No fewer than the views, real or not, that the scene plans within budget_small. */
#define MAX_WINDOWS 32

#define UNTINTED_PIXELS 16000

/* What reaches less far than this behind a wall, such as a rim, is on it. */
#define LURKING_DEPTH 0.05f

/* All the views of a tree share one scale of depth, since a view through an opening goes on where its parent
 * stops. The nearest quarter is the hand's, which so has a depth buffer of its own without a clear. */
static const DepthRange world_range = {DEPTH_FARTHEST, 0.12f * DEPTH_FARTHEST, 0.25f * DEPTH_FARTHEST};
static const DepthRange hand_range = {0.25f * DEPTH_FARTHEST - 16, 0.025f * DEPTH_FARTHEST, 0};

/* Rims and shadows lie on walls, so all that is blended is drawn as if it were a little nearer. */
static const DepthRange veil_range = {DEPTH_FARTHEST - 8, 0.123f * DEPTH_FARTHEST,
                                      0.25f * DEPTH_FARTHEST - 8};

struct Renderer {
    const Model *models;
    const Hud *hud;
    Window *windows;
    bool shows_position;
};

/* What stays the same through one viewport. */
typedef struct Pass {
    const Frame *frame;
    const Scenery *scenery;
    Wardrobe wardrobe;
    Lens lens;
} Pass;

Renderer *renderer_open(Arena *arena, const Assets *assets, bool shows_position) {
    textures_prepare(arena, assets, shows_position);
    Renderer *renderer = ARENA_NEW(arena, Renderer, 1);
    *renderer = (Renderer){models_prepare(arena, assets), hud_prepare(arena, assets),
                           ARENA_NEW(arena, Window, MAX_WINDOWS), shows_position};
    return renderer;
}

static void fill_outline(const Pass *pass, const Canvas *canvas, const View *view, Mode mode, Rgba color) {
    Shard shard;
    shard.count = int_min(view->outline.count, SHARD_MAX_CORNERS);
    for (int i = 0; i < shard.count; i++)
        shard.corners[i] = (Corner){
            canvas_unproject(canvas, pass->frame->outline_points[view->outline.first + i]), 0, 0, color};
    mode_set(mode);
    canvas_fill(canvas, &shard);
}

/* Whether a thing could show through the window from behind its wall. */
static bool lurks_behind(const Canvas *canvas, const View *child, const Window *window, const Thing *thing,
                         const Draw *draw) {
    if (thing_is_cut_by_windows(thing))
        return false;
    vec3s centre = transform_apply(&canvas->from_world, thing->pose.origin);
    float behind = plane_distance(window->wall, centre);
    bool is_flat = thing->kind != THING_MODEL && thing->kind != THING_SPRITE && thing->kind != THING_FABRIC;
    float reach = thing->radius;
    if (is_flat)
        reach = vec_dot(vec_abs(basis_unapply(&thing->pose.basis, child->wall.normal)),
                        vec(thing->scale.x, thing->scale.y, 0));
    if (behind + reach < LURKING_DEPTH)
        return false;
    for (int i = 0; i < draw->clip_count; i++)
        if (draw->clips[i].offset == child->wall.offset &&
            vec_distance(draw->clips[i].normal, child->wall.normal) == 0)
            return false;
    for (int i = 0; i < window->edge_count; i++)
        if (plane_distance(window->edges[i], centre) < -thing->radius)
            return false;
    return true;
}

/* The pixels of `within` that a thing may cover. */
static Scissor box_round(const Pass *pass, const Canvas *canvas, const Thing *thing, Scissor within) {
    vec3s centre = transform_apply(&canvas->from_world, thing->pose.origin);
    float depth = -centre.z - thing->radius;
    if (depth < thing->radius)
        return within;
    float x = centre.x / -centre.z, y = centre.y / centre.z;
    float reach = thing->radius * (1 + float_max(fabsf(x), fabsf(y))) / depth * pass->lens.focal + 1;
    x = pass->lens.centre_x + x * pass->lens.focal;
    y = pass->lens.centre_y + y * pass->lens.focal;
    return (Scissor){int_max((int)(x - reach), within.left), int_max((int)(y - reach), within.top),
                     int_min((int)(x + reach) + 1, within.right),
                     int_min((int)(y + reach) + 1, within.bottom)};
}

/* Walls are cut round a window, but most things only test depth, and the child's lies beyond the opening. So
 * where a thing is behind the wall, the opening is given its own depth. */
static void seal(const Pass *pass, const Canvas *canvas, const View *view, const View *child,
                 const Window *window) {
    Scissor all = {INT16_MAX, INT16_MAX, 0, 0};
    const Span lists[] = {view->opaque, view->translucent};
    for (const Span *list = lists; list < lists + COUNT_OF(lists); list++)
        for (int i = 0; i < list->count; i++) {
            const Draw *draw = &pass->frame->draws[list->first + i];
            const Thing *thing = &pass->frame->things.items[draw->thing];
            if (!lurks_behind(canvas, child, window, thing, draw))
                continue;
            Scissor own = box_round(pass, canvas, thing, child->scissor);
            all = (Scissor){int_min(all.left, own.left), int_min(all.top, own.top),
                            int_max(all.right, own.right), int_max(all.bottom, own.bottom)};
        }
    if (all.left >= all.right || all.top >= all.bottom)
        return;
    mode_set_scissor(all);
    fill_outline(pass, canvas, child, MODE_SEAL, 0);
}

static void draw_things(const Pass *pass, const Canvas *canvas, const Barriers *barriers, Span draws) {
    for (int i = 0; i < draws.count; i++) {
        const Draw *draw = &pass->frame->draws[draws.first + i];
        const Thing *thing = &pass->frame->things.items[draw->thing];
        if (!barriers_hide(barriers, thing->pose.origin, thing->radius))
            thing_draw(canvas, &pass->wardrobe, thing, draw->clips, draw->clip_count);
    }
}

/* The tint of a mirror or crystal fades away as it grows too large to paint twice. */
static void tint(const Pass *pass, const Canvas *canvas, const View *child) {
    Color color = child->color;
    color.alpha *= float_min(2 - 2 * (float)scissor_area(child->scissor) / UNTINTED_PIXELS, 1);
    if (color.alpha > 0)
        fill_outline(pass, canvas, child, MODE_TINT, rgba_of(color));
}

static void draw_view(const Pass *pass, const View *view, const Confines *confines, Window *windows);

static void draw_child(const Pass *pass, const Canvas *canvas, const View *view, const View *child,
                       Window *window) {
    canvas_find_window(canvas, pass->frame, child, window);
    if (child->kind == VIEW_END) {
        Color color = pass->wardrobe.position_bounds ? (Color){0} : child->color;
        mode_set_scissor(child->scissor);
        fill_outline(pass, canvas, child, MODE_FLAT, rgba_of(color) | 255);
        return;
    }
    Confines confines;
    canvas_find_confines(canvas, window, &confines);
    draw_view(pass, child, &confines, window + 1);
    if (child->pane != ENTITY_NONE && !pass->wardrobe.position_bounds)
        tint(pass, canvas, child);
    seal(pass, canvas, view, child, window);
}

/* `windows` is room for those of all its descendants. A root has no `confines`. */
static void draw_view(const Pass *pass, const View *view, const Confines *confines, Window *windows) {
    Canvas canvas;
    canvas_open(&canvas, &view->camera, pass->lens, view->scissor, world_range);
    canvas.hues = pass->frame->hues;
    canvas.thrift = pass->frame->thrift;
    canvas.confines = confines ? confines : canvas.confines;
    canvas.windows = windows;
    if (view->kind == VIEW_EYE)
        canvas.screening = pass->frame->viewports[view->viewport].screening;
    for (ViewId id = view->first_child; id != VIEW_NONE; id = pass->frame->views[id].next_sibling) {
        draw_child(pass, &canvas, view, &pass->frame->views[id], &windows[canvas.window_count]);
        canvas.window_count++;
    }

    Barriers barriers;
    walls_draw(&canvas, pass->frame, view, pass->scenery, !pass->wardrobe.position_bounds, &barriers);
    draw_things(pass, &canvas, &barriers, view->opaque);
    if (pass->wardrobe.position_bounds)
        return;
    canvas.range = veil_range;
    const BlindSpot *close_up = &pass->frame->viewports[view->viewport].close_up;
    if (view->kind == VIEW_EYE && close_up->count > 0)
        canvas_find_blind_window(&canvas, close_up, &windows[canvas.window_count++]);
    draw_things(pass, &canvas, &barriers, view->translucent);
}

static void draw_hand(const Pass *pass, const Viewport *viewport) {
    const View *root = &pass->frame->views[viewport->root];
    Canvas canvas;
    canvas_open(&canvas, &root->camera, viewport->hand_lens, root->scissor, hand_range);
    canvas.hues = pass->frame->hues;
    canvas.thrift = pass->frame->thrift;
    for (int i = 0; i < viewport->hand.count; i++)
        thing_draw(&canvas, &pass->wardrobe, &pass->frame->things.items[viewport->hand.first + i], NULL, 0);
}

void renderer_draw(const Renderer *renderer, const Frame *frame, const Level *level, const Scenery *scenery) {
    assert(frame->view_count <= MAX_WINDOWS);
    modes_forget(!renderer->shows_position);
    textures_forget();
    for (const Viewport *viewport = frame->viewports; viewport < frame->viewports + frame->viewport_count;
         viewport++) {
        Pass pass = {frame, scenery,
                     .wardrobe = {renderer->models, &scenery->look, daylight_of((Sky)level->sky),
                                  renderer->shows_position ? &level->bounds : NULL},
                     .lens = viewport->lens};
        draw_view(&pass, &frame->views[viewport->root], NULL, renderer->windows);
        if (!renderer->shows_position)
            draw_hand(&pass, viewport);
    }
    if (!renderer->shows_position)
        hud_draw(renderer->hud, frame);
}
