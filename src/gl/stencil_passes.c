/* Recursive portal rendering with the stencil buffer.
 *
 * The scene has already planned a tree of views, with a camera, a scissor and an opening's polygon for each.
 * A view's pixels are those where the stencil equals its depth in the tree. No view goes through a texture,
 * so every one has the full resolution. draw_view does this:
 *
 *  1. Reserve: write the depth of each large opening, so that the wall behind it is never shaded.
 *  2. Draw the view's opaque geometry, decals, lights and sky.
 *  3. For each opening in it:
 *     - Enter: increment the stencil where the opening's polygon passes the depth test. Then reset the depth
 *       there to infinity.
 *     - Draw the child view in the same way. Its geometry is clipped at the exit portal's plane by a user
 * clip plane; an oblique near plane would cost depth precision.
 *     - Leave: decrement the stencil again, and write the polygon's own depth, so that the opening is now
 * like a picture on its wall. An opening past the budget is only filled: with a colour, or with feedback from
 * the last frame.
 *  4. Draw the view's translucent geometry, which may lie in front of its openings.
 *
 * This file decides which pixels each pass may touch. The modules in draw/ choose programs and geometry. */
#include "gl/stencil_passes.h"

#include "gl/depth_slices.h"

/* The viewmodel is drawn first. Its pixels take a stencil value that no view has, and the nearest share of
 * the depth range, so that it covers the world without a second clear. */
#define VIEWMODEL_STENCIL VIEW_MAX_DEPTH
#define VIEWMODEL_NEAR 0.01f

/* The wall behind an opening of fewer pixels costs less to shade than a pass to spare it. */
#define RESERVED_PIXELS 4000

#define HIDDEN_LINE_OPACITY 0.35f
#define DIM_BEHIND_LINES ((Color){0, 0, 0, 0.55f})

/* Shows only in a crack between polygons, or to a camera inside rock. */
#define FINAL_BACKGROUND ((Color){0.45f, 0.46f, 0.5f, 1})
#define BLACK ((Color){0, 0, 0, 1})

static const PassState opaque_pass = {GL_LESS, .writes_depth = true, .writes_color = true};
static const PassState decal_pass = {GL_LEQUAL, .writes_color = true, .is_offset = true, .blend = BLEND_OVER};
static const PassState shadow_pass = {GL_LEQUAL, .writes_color = true, .is_offset = true,
                                      .blend = BLEND_MULTIPLY};
static const PassState cutout_pass = {GL_LESS, .writes_depth = true, .writes_color = true, .is_offset = true};
static const PassState query_pass = {GL_LEQUAL};
static const PassState ink_pass = {GL_LEQUAL, .writes_color = true, .blend = BLEND_MULTIPLY};
static const PassState translucent_pass = {GL_LEQUAL, .writes_color = true, .blend = BLEND_OVER};
static const PassState unsorted_pass = {GL_ALWAYS, .writes_color = true, .blend = BLEND_OVER};

/* An opening's polygon is drawn in each of these passes. */
static const PassState reserve_pass = {GL_LESS, .writes_depth = true, .is_offset = true};
static const PassState enter_pass = {GL_LEQUAL, GL_INCR, STENCIL_DEPTH_BITS, .is_offset = true};
static const PassState clear_pass = {GL_ALWAYS, GL_ZERO, STENCIL_MARK_A | STENCIL_MARK_B,
                                     .writes_depth = true};
static const PassState leave_pass = {
    GL_ALWAYS, GL_DECR, STENCIL_DEPTH_BITS, .writes_depth = true, .is_offset = true, .blend = BLEND_OVER};
static const PassState end_pass = {GL_LEQUAL, .writes_depth = true, .writes_color = true, .is_offset = true};

StencilPasses *stencil_passes_create(RenderContext *context, const Assets *assets) {
    StencilPasses *passes = ARENA_NEW(&context->arena, StencilPasses, 1);
    passes->context = context;
    passes->level = gl_level_create(context);
    passes->items = gl_items_create(context, passes->level, assets);
    passes->batches = gl_batches_create(context);
    passes->sky = gl_sky_create(context, passes->level, &assets->textures[TEXTURE_CLOUDS]);
    passes->landmarks = gl_landmarks_create(context, passes->level, assets);
    passes->gel = gl_gel_create(context);
    passes->water = gl_water_create(context, passes->items);
    passes->openings = gl_openings_create(context);
    passes->overlay = gl_overlay_create(context, assets);
    passes->silhouettes = gl_silhouettes_create(context);
    passes->shadows = gl_shadows_create(context, passes->items);
    passes->beams = gl_beams_create(context, passes->items);
    passes->glare = gl_glare_create(context);
    passes->post_process = gl_post_process_create(context, passes->glare);
    passes->light_volumes = gl_lights_create_volumes();
    return passes;
}

static void set_view(const StencilPasses *passes, const View *view) {
    const Frame *frame = passes->frame;
    const Viewport *viewport = &frame->viewports[view->viewport];
    pass_set_scissor(frame, frame->naive ? frame->views[viewport->root].scissor : view->scissor);
    depth_slices_begin_view(passes->context, view);
}

static Color background(const StencilPasses *passes) {
    const Frame *frame = passes->frame;
    if (frame->viewport_count > 0 && frame->views[frame->viewports[0].root].color.alpha > 0)
        return frame->views[frame->viewports[0].root].color;
    return passes->context->is_final ? FINAL_BACKGROUND : BLACK;
}

static const View *view_at(const StencilPasses *passes, ViewId id) {
    return id == VIEW_NONE ? NULL : &passes->frame->views[id];
}

static void draw_item(const StencilPasses *passes, const View *view, const DrawCall *draw) {
    if (passes->frame->render_list.items[draw->item].basin)
        gl_water_draw_surface(passes->water, view, draw);
    else
        gl_items_draw(passes->items, draw);
}

/* A coarse model is never close, so only the usual slice has batches. */
static void draw_items(const StencilPasses *passes, const View *view, Span draws) {
    const DrawCall *first = passes->frame->draws + draws.first, *end = first + draws.count;
    FOR_EACH_SLICE (passes->context, items_are_close(passes->context, view, draws)) {
        for (const DrawCall *draw = first; draw < end;) {
            int batched = slice == 0 ? gl_batches_draw(passes->batches, draw, (int)(end - draw)) : 0;
            if (batched == 0 && (slice == 0 || item_is_close(passes->context, view, draw)))
                draw_item(passes, view, draw);
            draw += int_max(batched, 1);
        }
    }
}

static void draw_polygon(const StencilPasses *passes, const View *child, Color color) {
    FOR_EACH_SLICE (passes->context, opening_is_close(child))
        gl_openings_draw(passes->openings, child, color);
}

static bool is_reserved(const StencilPasses *passes, const View *view) {
    return !passes->frame->naive && scissor_area(view->scissor) > RESERVED_PIXELS;
}

/* Wall that an opening will cover then fails the depth test, and is never shaded. */
static void reserve_openings(const StencilPasses *passes, const View *view) {
    pass_begin(&reserve_pass, view->depth);
    for (const View *child = view_at(passes, view->first_child); child;
         child = view_at(passes, child->next_sibling))
        if (is_reserved(passes, child))
            draw_polygon(passes, child, BLACK);
}

static void draw_decals(const StencilPasses *passes, const View *view) {
    pass_begin(&decal_pass, view->depth);
    gl_level_draw(passes->level, view, MATERIAL_TRIM, PROGRAM_TRIM);
    gl_level_draw(passes->level, view, MATERIAL_IVY, PROGRAM_IVY);
    gl_gel_draw(passes->gel, view, false);
    gl_level_draw(passes->level, view, MATERIAL_WIRE, PROGRAM_WIRE);
}

static void draw_beams_and_shadows(const StencilPasses *passes, const View *view) {
    gl_beams_light_surfaces(passes->beams, view);
    if (view_effects(passes->frame, view)->shadows) {
        pass_begin(&shadow_pass, view->depth);
        gl_shadows_draw(passes->shadows, view);
    }
}

static void draw_decals_and_lights(const StencilPasses *passes, const View *view, bool is_by_wall) {
    RenderContext *context = passes->context;
    FOR_EACH_SLICE (context, is_by_wall)
        draw_decals(passes, view);
    FOR_EACH_SLICE (context, is_by_wall || items_are_close(context, view, view->opaque))
        draw_beams_and_shadows(passes, view);
    gl_lights_draw(context, &passes->light_volumes, view);
    pass_begin(&cutout_pass, view->depth);
    FOR_EACH_SLICE (context, is_by_wall)
        gl_gel_draw(passes->gel, view, true);
}

/* The sky comes after the lights, which must not fall on it. */
static void draw_opaque(const StencilPasses *passes, const View *view) {
    bool is_by_wall = level_is_close(passes->context, view);
    pass_begin(&opaque_pass, view->depth);
    draw_items(passes, view, view->opaque);
    FOR_EACH_SLICE (passes->context, is_by_wall)
        gl_level_draw_stone(passes->level, view);
    if (passes->context->is_final)
        draw_decals_and_lights(passes, view, is_by_wall);
    FOR_EACH_SLICE (passes->context, is_by_wall)
        gl_sky_draw_faces(passes->sky, view);
    gl_sky_draw_distance(passes->sky, view);
    if (passes->context->is_final && view->backdrop.has_sky)
        gl_landmarks_draw(passes->landmarks, view);
    if (passes->frame->line_count > 0) {
        pass_begin(&unsorted_pass, view->depth);
        gl_overlay_fill(passes->overlay, DIM_BEHIND_LINES);
    }
}

/* Silhouettes come after the openings, so that a stroke may overhang one. */
static void draw_translucent(const StencilPasses *passes, const View *view) {
    FOR_EACH_SLICE (passes->context, level_is_close(passes->context, view) ||
                                         items_are_close(passes->context, view, view->opaque))
        gl_water_draw_submerged(passes->water, view);
    if (view_effects(passes->frame, view)->queries.count > 0) {
        pass_begin(&query_pass, view->depth);
        gl_glare_query(passes->glare, view);
    }
    pass_begin(&ink_pass, view->depth);
    FOR_EACH_SLICE (passes->context, strokes_are_close(passes->context, view))
        gl_silhouettes_draw(passes->silhouettes, view_effects(passes->frame, view)->strokes);
    pass_begin(&translucent_pass, view->depth);
    draw_items(passes, view, view->translucent);
    gl_beams_draw_shafts(passes->beams, view);
    if (passes->frame->line_count > 0) {
        pass_begin(&translucent_pass, view->depth);
        gl_overlay_draw_lines(passes->overlay, view, 1);
        pass_begin(&unsorted_pass, view->depth);
        gl_overlay_draw_lines(passes->overlay, view, HIDDEN_LINE_OPACITY);
    }
}

static void fill_opening(const StencilPasses *passes, const View *child) {
    if (!passes->context->is_final || view_effects(passes->frame, child)->feedback.opacity == 0) {
        draw_polygon(passes, child, passes->context->is_final ? child->color : BLACK);
        return;
    }
    FOR_EACH_SLICE (passes->context, opening_is_close(child))
        gl_openings_draw_feedback(passes->openings, child);
}

/* The wall behind a reserved opening was never drawn, so the opening mostly needs no new background. */
static void enter_opening(const StencilPasses *passes, const View *parent, const View *child) {
    pass_begin(&enter_pass, parent->depth);
    draw_polygon(passes, child, BLACK);
    PassState clear = clear_pass;
    clear.writes_color = !is_reserved(passes, child) || passes->frame->line_count > 0;
    pass_begin(&clear, child->depth);
    gl_openings_draw_far_box(passes->openings, child, background(passes));
}

/* Afterwards the opening's pixels have its own depth, and the parent's stencil value. */
static void leave_opening(const StencilPasses *passes, const View *parent, const View *child) {
    set_view(passes, parent);
    PassState leave = leave_pass;
    if (parent->depth == 0) { /* the marks go too, since the parent may yet be drawn */
        leave.stencil_op = GL_ZERO;
        leave.stencil_mask = 0xff;
    }
    leave.writes_color = passes->context->is_final &&
                         (child->color.alpha > 0 || view_effects(passes->frame, child)->feedback.opacity > 0);
    pass_begin(&leave, child->depth);
    fill_opening(passes, child);
}

static void draw_view(const StencilPasses *passes, const View *view) {
    set_view(passes, view);
    reserve_openings(passes, view);
    draw_opaque(passes, view);
    quirks_end_opaque(&passes->context->quirks, view);
    for (const View *child = view_at(passes, view->first_child); child;
         child = view_at(passes, child->next_sibling)) {
        if (child->kind == VIEW_END) {
            pass_begin(&end_pass, view->depth);
            fill_opening(passes, child);
        } else {
            enter_opening(passes, view, child);
            draw_view(passes, child);
            leave_opening(passes, view, child);
        }
    }
    if (passes->context->is_final)
        draw_translucent(passes, view);
}

/* An opening that fills the viewport need not be entered: the stencil is cleared to its depth. What little
 * lies in front of it is drawn afterwards, against the depth that it leaves. */
static void draw_from_within(const StencilPasses *passes, const View *root) {
    const View *child = view_at(passes, root->first_child);
    draw_view(passes, child);
    leave_opening(passes, root, child);
    draw_opaque(passes, root);
    if (passes->context->is_final)
        draw_translucent(passes, root);
}

/* The viewmodel covers every view, and its opaque parts claim their pixels. */
static void begin_viewmodel_pass(PassState pass) {
    pass.stencil_op = GL_REPLACE;
    pass.stencil_mask = pass.writes_depth ? STENCIL_DEPTH_BITS : 0;
    pass_begin(&pass, VIEWMODEL_STENCIL);
    glStencilFunc(GL_ALWAYS, VIEWMODEL_STENCIL, STENCIL_DEPTH_BITS);
}

static void draw_viewmodel(const StencilPasses *passes, const Viewport *viewport, bool translucent) {
    if (!passes->context->is_final)
        return;
    const View *root = view_at(passes, viewport->root);
    pass_set_scissor(passes->frame, root->scissor);
    render_context_set_camera(passes->context,
                              (RenderCamera){root->camera, viewport->viewmodel_projection, VIEWMODEL_NEAR});
    glDepthRange(0, VIEWMODEL_DEPTHS);
    if (translucent) {
        begin_viewmodel_pass(ink_pass);
        gl_silhouettes_draw(passes->silhouettes,
                            viewport_effects(passes->frame, viewport)->viewmodel_strokes);
    }
    begin_viewmodel_pass(translucent ? translucent_pass : opaque_pass);
    for (int i = viewport->viewmodel.first; i < viewport->viewmodel.first + viewport->viewmodel.count; i++)
        if (passes->frame->render_list.items[i].translucent == translucent)
            gl_items_draw(passes->items, &(DrawCall){.item = i});
}

static void clear_buffers(const StencilPasses *passes, bool clears_color) {
    const Frame *frame = passes->frame;
    Color color = frame->viewport_count > 0 ? background(passes) : BLACK;
    glDisable(GL_SCISSOR_TEST);
    pass_begin(&opaque_pass, 0);
    glStencilMask(0xff);
    glClearStencil(frame->viewport_count > 0 && frame->viewports[0].is_filled);
    glClearColor(color.red, color.green, color.blue, color.alpha);
    glClear((clears_color || frame->may_show_void ? GL_COLOR_BUFFER_BIT : 0) | GL_DEPTH_BUFFER_BIT |
            GL_STENCIL_BUFFER_BIT);
    glEnable(GL_SCISSOR_TEST);
    for (int i = 1; i < frame->viewport_count; i++) {
        if (frame->viewports[i].is_filled == frame->viewports[0].is_filled)
            continue;
        pass_set_scissor(frame, view_at(passes, frame->viewports[i].root)->scissor);
        glClearStencil(frame->viewports[i].is_filled);
        glClear(GL_STENCIL_BUFFER_BIT);
    }
}

static void set_fixed_state(void) {
    glEnable(GL_SCISSOR_TEST);
    for (GLenum i = 0; i < DRAW_MAX_CLIPS; i++)
        glEnable(GL_CLIP_DISTANCE0 + i);
    glDisable(GL_DITHER);
}

void stencil_passes_draw(StencilPasses *passes, GLuint output, bool clears_color) {
    const Frame *frame = passes->frame = passes->context->frame;
    gl_batches_upload(passes->batches);
    gl_openings_upload(passes->openings);
    gl_overlay_upload_lines(passes->overlay);
    gl_gel_upload(passes->gel);
    gl_silhouettes_upload(passes->silhouettes);
    gl_glare_upload(passes->glare);
    set_fixed_state();
    if (passes->context->is_final) {
        gl_level_update(passes->level);
        gl_shadows_update(passes->shadows);
        gl_beams_update(passes->beams);
    }
    gl_post_process_begin(passes->post_process, output);
    gl_water_upload(passes->water);
    clear_buffers(passes, clears_color);
    for (int i = 0; i < frame->viewport_count; i++) {
        const Viewport *viewport = &frame->viewports[i];
        draw_viewmodel(passes, viewport, false);
        (viewport->is_filled ? draw_from_within : draw_view)(passes, view_at(passes, viewport->root));
        draw_viewmodel(passes, viewport, true);
    }
    if (!passes->context->is_final)
        return;
    gl_openings_keep_feedback(passes->openings, gl_post_process_resolve(passes->post_process));
    gl_post_process_finish(passes->post_process);
    pass_begin_2d(BLEND_OVER);
    gl_overlay_draw(passes->overlay);
}
