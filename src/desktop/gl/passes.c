/* Draws a frame's trees of views with the stencil buffer. A view's pixels are those where the stencil equals
 * its depth. No view goes through a texture, so every one has the full resolution. */
#include "desktop/gl/painter.h"

/* Nesting counts in these bits, and leaves the top two alone. */
#define NESTING_BITS 0x3fU

/* The nearest share of the depth range is the hand's, so that it covers the world without a second clear. */
#define HAND_DEPTHS (1.0 / 64)
#define HAND_NEAR 0.01f

/* Outlines and decals lie in a wall's plane, and must beat its rounding errors. */
#define SLOPE_OFFSET (-0.0625f)
#define DEPTH_OFFSET (-8.0f)

#define HIDDEN_LINE_OPACITY 0.35f
#define LINE_WIDTH 2
#define VEIL_BEHIND_LINES ((Color){0, 0, 0, 0.55f})

/* Shows only in a crack between polygons, or to a camera inside rock. */
#define FINAL_BACKGROUND ((Color){0.45f, 0.46f, 0.5f, 1})
#define BLACK ((Color){0, 0, 0, 1})

/* What a pass tests and writes, within its view. */
typedef struct Pass {
    GLenum depth_test;
    GLenum stencil_change; /* where both tests pass; 0 keeps the value */
    bool writes_depth, writes_color, blends, is_offset;
} Pass;

static const Pass opaque_pass = {GL_LESS, .writes_depth = true, .writes_color = true};
static const Pass decal_pass = {GL_LEQUAL, .writes_color = true, .blends = true, .is_offset = true};
static const Pass cutout_pass = {GL_LESS, .writes_depth = true, .writes_color = true, .is_offset = true};
static const Pass translucent_pass = {GL_LEQUAL, .writes_color = true, .blends = true};
static const Pass unsorted_pass = {GL_ALWAYS, .writes_color = true, .blends = true};

/* An opening's outline is drawn in each of these. */
static const Pass reserve_pass = {GL_LESS, .writes_depth = true, .is_offset = true};
static const Pass enter_pass = {GL_LEQUAL, GL_INCR, .is_offset = true};
static const Pass clear_pass = {GL_ALWAYS, .writes_depth = true, .writes_color = true};
static const Pass leave_pass = {GL_ALWAYS, GL_DECR, .writes_depth = true, .is_offset = true};
static const Pass end_pass = {GL_LEQUAL, .writes_depth = true, .writes_color = true, .is_offset = true};

static void set_enabled(GLenum capability, bool enabled) {
    if (enabled)
        glEnable(capability);
    else
        glDisable(capability);
}

static void begin_pass(const Pass *pass, int depth) {
    glStencilFunc(GL_EQUAL, depth, NESTING_BITS);
    glStencilOp(GL_KEEP, GL_KEEP, pass->stencil_change ? pass->stencil_change : GL_KEEP);
    glStencilMask(pass->stencil_change ? NESTING_BITS : 0);
    glDepthFunc(pass->depth_test);
    glDepthMask(pass->writes_depth);
    glColorMask(pass->writes_color, pass->writes_color, pass->writes_color, pass->writes_color);
    set_enabled(GL_BLEND, pass->blends);
    set_enabled(GL_POLYGON_OFFSET_FILL, pass->is_offset);
}

static void set_scissor(const Frame *frame, Scissor scissor) {
    glScissor(scissor.left, frame->height - scissor.bottom, scissor.right - scissor.left,
              scissor.bottom - scissor.top);
}

static void look_through(Renderer *renderer, const View *view) {
    const Frame *frame = renderer->frame;
    const Viewport *viewport = &frame->viewports[view->viewport];
    set_scissor(frame, frame->naive ? frame->views[viewport->root].scissor : view->scissor);
    set_sight(renderer, (Sight){view->camera, viewport->lens, view->near});
}

static Color background(const Renderer *renderer) {
    return renderer->shading == SHADING_FINAL ? FINAL_BACKGROUND : BLACK;
}

static const View *view_at(const Renderer *renderer, ViewId id) {
    return id == VIEW_NONE ? NULL : &renderer->frame->views[id];
}

static void paint_draws(Renderer *renderer, Span draws) {
    for (int i = draws.first; i < draws.first + draws.count; i++)
        paint_thing(renderer, &renderer->frame->draws[i]);
}

/* Wall that an opening will cover then fails the depth test, and is never shaded. */
static void reserve_openings(Renderer *renderer, const View *view) {
    begin_pass(&reserve_pass, view->depth);
    for (const View *child = view_at(renderer, view->first_child); child;
         child = view_at(renderer, child->next_sibling))
        paint_outline(renderer, child, view->near, BLACK);
}

static void draw_opaque(Renderer *renderer, const View *view) {
    if (!renderer->frame->naive)
        reserve_openings(renderer, view);
    begin_pass(&opaque_pass, view->depth);
    paint_draws(renderer, view->opaque);
    paint_chunks(renderer, view, LAYER_OPAQUE);
    if (renderer->shading == SHADING_FINAL) {
        begin_pass(&decal_pass, view->depth);
        paint_chunks(renderer, view, LAYER_TRIM);
        paint_stains(renderer, view, false);
        paint_chunks(renderer, view, LAYER_WIRES);
        begin_pass(&cutout_pass, view->depth);
        paint_stains(renderer, view, true);
    }
    if (renderer->frame->line_count > 0) {
        begin_pass(&unsorted_pass, view->depth);
        paint_veil(renderer, VEIL_BEHIND_LINES);
    }
}

static void draw_translucent(Renderer *renderer, const View *view) {
    begin_pass(&translucent_pass, view->depth);
    paint_draws(renderer, view->translucent);
    if (renderer->frame->line_count > 0) {
        paint_lines(renderer, view, 1);
        begin_pass(&unsorted_pass, view->depth);
        paint_lines(renderer, view, HIDDEN_LINE_OPACITY);
    }
}

static void draw_view(Renderer *renderer, const View *view);

/* Afterwards the opening is like a picture on its wall: the depth is its own, and the stencil the parent's.
 */
static void draw_opening(Renderer *renderer, const View *parent, const View *child) {
    if (child->kind == VIEW_END) {
        begin_pass(&end_pass, parent->depth);
        paint_outline(renderer, child, parent->near,
                      renderer->shading == SHADING_FINAL ? child->color : BLACK);
        return;
    }
    begin_pass(&enter_pass, parent->depth);
    paint_outline(renderer, child, parent->near, BLACK);
    begin_pass(&clear_pass, child->depth);
    paint_outline(renderer, child, 0, background(renderer));

    draw_view(renderer, child);

    look_through(renderer, parent);
    Pass leave = leave_pass;
    leave.writes_color = leave.blends = renderer->shading == SHADING_FINAL && child->color.alpha > 0;
    begin_pass(&leave, child->depth);
    paint_outline(renderer, child, parent->near, child->color);
}

static void draw_view(Renderer *renderer, const View *view) {
    look_through(renderer, view);
    draw_opaque(renderer, view);
    for (const View *child = view_at(renderer, view->first_child); child;
         child = view_at(renderer, child->next_sibling))
        draw_opening(renderer, view, child);
    if (renderer->shading == SHADING_FINAL)
        draw_translucent(renderer, view);
}

static void draw_hand(Renderer *renderer, const Viewport *viewport, bool translucent) {
    if (renderer->shading != SHADING_FINAL)
        return;
    const View *root = view_at(renderer, viewport->root);
    set_scissor(renderer->frame, root->scissor);
    set_sight(renderer, (Sight){root->camera, viewport->hand_lens, HAND_NEAR});
    glDepthRange(0, HAND_DEPTHS);
    begin_pass(translucent ? &translucent_pass : &opaque_pass, 0);
    for (int i = viewport->hand.first; i < viewport->hand.first + viewport->hand.count; i++)
        if (renderer->frame->things.items[i].translucent == translucent)
            paint_thing(renderer, &(Draw){.thing = i});
}

static void clear(const Renderer *renderer) {
    Color color = renderer->frame->viewport_count > 0 ? background(renderer) : BLACK;
    glViewport(0, 0, renderer->frame->width, renderer->frame->height);
    glDisable(GL_SCISSOR_TEST);
    begin_pass(&clear_pass, 0);
    glStencilMask(0xff);
    glClearColor(color.red, color.green, color.blue, color.alpha);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
}

/* Depth is clamped, not clipped, so there is no near plane to cut a hole in a wall that the eye is against.
 */
static void set_fixed_state(void) {
    const GLenum enabled[] = {GL_SCISSOR_TEST, GL_DEPTH_TEST, GL_STENCIL_TEST, GL_CULL_FACE, GL_DEPTH_CLAMP};
    for (int i = 0; i < COUNT_OF(enabled); i++)
        glEnable(enabled[i]);
    for (GLenum i = 0; i < DRAW_MAX_CLIPS; i++)
        glEnable(GL_CLIP_DISTANCE0 + i);
    glDisable(GL_DITHER);
    glLineWidth(LINE_WIDTH);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glPolygonOffset(SLOPE_OFFSET, DEPTH_OFFSET);
}

void passes_draw(Renderer *renderer) {
    const Frame *frame = renderer->frame;
    clear(renderer);
    set_fixed_state();
    for (const Viewport *viewport = frame->viewports; viewport < frame->viewports + frame->viewport_count;
         viewport++) {
        draw_hand(renderer, viewport, false);
        glDepthRange(HAND_DEPTHS, 1);
        draw_view(renderer, view_at(renderer, viewport->root));
        draw_hand(renderer, viewport, true);
    }
    if (renderer->shading == SHADING_FINAL) {
        set_scissor(frame, (Scissor){0, 0, frame->width, frame->height});
        begin_pass(&unsorted_pass, 0);
        paint_overlay(renderer);
    }
}
