#include "gl/draw/openings.h"

#include <string.h>

#include "gl/device/render_target.h"

struct GlOpenings {
    RenderContext *context;
    GlGeometry polygons, boxes;
    RenderTarget last_frame;
    Scissor kept; /* the part of the last frame that is in the lower left corner of `last_frame` */
};

/* Where the triangles for a polygon of `count` points start. Each count before it has (count - 2) of them. */
static int first_polygon_index(int count) {
    return 3 * (count - 3) * (count - 2) / 2;
}

/* Cuts off every other corner, again and again. That leaves a few large triangles in the middle, where a fan
 * would have only slivers, and a rasteriser fills whole tiles much faster than edges. */
static void triangulate_polygons(const GlGeometry *polygons) {
    Arena scratch = {0};
    int total = first_polygon_index(PORTAL_POLYGON_MAX_POINTS + 1);
    uint32_t *indices = ARENA_NEW(&scratch, uint32_t, total), *next = indices;
    for (uint32_t count = 3; count <= PORTAL_POLYGON_MAX_POINTS; count++) {
        for (uint32_t step = 1; 2 * step < count; step *= 2) {
            for (uint32_t first = 0; first + step < count; first += 2 * step) {
                *next++ = first + 2 * step < count ? first + 2 * step : 0;
                *next++ = first + step;
                *next++ = first;
            }
        }
    }
    geometry_set_indices(polygons, indices, total);
    arena_release(&scratch);
}

GlOpenings *gl_openings_create(RenderContext *context) {
    GlOpenings *openings = ARENA_NEW(&context->arena, GlOpenings, 1);
    *openings = (GlOpenings){context, geometry_create_points(), geometry_create_points()};
    triangulate_polygons(&openings->polygons);
    return openings;
}

void gl_openings_upload(const GlOpenings *openings) {
    const Frame *frame = openings->context->frame;
    Arena scratch = {0};
    ScreenPoint *corners = ARENA_NEW(&scratch, ScreenPoint, 4 * frame->view_count);
    for (int i = 0; i < 4 * frame->view_count; i++) {
        Scissor box = frame->views[i / 4].scissor;
        corners[i] =
            (ScreenPoint){(float)(i % 2 ? box.right : box.left), (float)(i / 2 % 2 ? box.bottom : box.top)};
    }
    geometry_set_vertices(&openings->boxes, corners, 4 * (size_t)frame->view_count * sizeof *corners,
                          GL_STREAM_DRAW);
    arena_release(&scratch);

    int point_count = 0;
    for (const View *view = frame->views; view < frame->views + frame->view_count; view++)
        point_count = int_max(point_count, view->polygon.first + view->polygon.count);
    geometry_set_vertices(&openings->polygons, frame->polygon_points,
                          (size_t)point_count * sizeof(ScreenPoint), GL_STREAM_DRAW);
}

static void draw_polygon(const GlOpenings *openings, const View *view, Color color) {
    uniform_float(openings->context, UNIFORM_LIFT, openings->context->camera.near);
    uniform_color(openings->context, UNIFORM_TINT, color);
    geometry_draw_indexed(&openings->polygons, first_polygon_index(view->polygon.count),
                          3 * (view->polygon.count - 2), view->polygon.first);
}

void gl_openings_draw(const GlOpenings *openings, const View *view, Color color) {
    render_context_use(openings->context, PROGRAM_OPENING);
    draw_polygon(openings, view, color);
}

void gl_openings_draw_far_box(const GlOpenings *openings, const View *view, Color color) {
    RenderContext *context = openings->context;
    render_context_use(context, PROGRAM_OPENING);
    uniform_float(context, UNIFORM_LIFT, 0);
    uniform_color(context, UNIFORM_TINT, color);
    geometry_draw(&openings->boxes, GL_TRIANGLE_STRIP, 4 * (int)(view - context->frame->views), 4);
}

void gl_openings_draw_feedback(const GlOpenings *openings, const View *view) {
    RenderContext *context = openings->context;
    const FeedbackView *feedback = &view_effects(context->frame, view)->feedback;
    GLfloat pieces[FEEDBACK_PIECES][4];
    for (int i = 0; i < FEEDBACK_PIECES; i++) {
        Scissor piece = feedback->pieces[i];
        memcpy(pieces[i],
               (GLfloat[]){(float)piece.left, (float)piece.top, (float)piece.right, (float)piece.bottom},
               sizeof pieces[i]);
    }
    render_context_use(context, PROGRAM_FEEDBACK);
    glUniformMatrix3fv(uniform_location(context, UNIFORM_TO_LAST), FEEDBACK_PIECES, GL_FALSE,
                       (const GLfloat *)feedback->to_last);
    glUniform4fv(uniform_location(context, UNIFORM_PIECES), FEEDBACK_PIECES, (const GLfloat *)pieces);
    glUniform4f(uniform_location(context, UNIFORM_FEEDBACK_RECT), (float)openings->kept.left,
                (float)openings->kept.bottom, (float)openings->last_frame.desc.width,
                (float)openings->last_frame.desc.height);
    uniform_float(context, UNIFORM_FILL, feedback->opacity);
    draw_polygon(openings, view, view->color);
}

/* The far end of a corridor is mostly small, so the texture starts small and only grows. */
void gl_openings_keep_feedback(GlOpenings *openings, GLuint framebuffer) {
    const Frame *frame = openings->context->frame;
    Scissor kept = {0};
    for (int i = 0; i < frame->viewport_count; i++)
        kept = scissor_union(kept, viewport_effects(frame, &frame->viewports[i])->post_process.feedback_rect);
    if (scissor_area(kept) == 0)
        return;
    int width = kept.right - kept.left, height = kept.bottom - kept.top, low = frame->height - kept.bottom;
    RenderTargetDesc desc = openings->last_frame.desc;
    if (width > desc.width || height > desc.height)
        desc =
            (RenderTargetDesc){int_max(desc.width, int_min(2 * width, frame->width)),
                               int_max(desc.height, int_min(2 * height, frame->height)), .format = GL_RGBA8};
    render_target_bind(&openings->last_frame, desc);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    glBlitFramebuffer(kept.left, low, kept.right, low + height, 0, 0, width, height, GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
    texture_bind(UNIT_LAST_FRAME, openings->last_frame.texture);
    openings->kept = kept;
}
