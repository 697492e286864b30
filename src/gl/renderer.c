#include "gl/renderer.h"

#include <stdio.h>
#include <string.h>

#include "gl/device/render_target.h"
#include "gl/stencil_passes.h"

struct Renderer {
    RenderContext context; /* its arena holds the renderer too */
    StencilPasses *passes;
    RenderTarget capture;
};

/* ISO C has no cast between an object's address and a function's. */
static GLADapiproc find_procedure(void *finder, const char *name) {
    void *address = (*(GlProcLoader *)finder)(name);
    GLADapiproc procedure = NULL;
    memcpy(&procedure, &address, sizeof procedure);
    return procedure;
}

Renderer *renderer_open(GlProcLoader find, const Assets *assets) {
    if (gladLoadGLUserPtr(find_procedure, &find) < GLAD_MAKE_VERSION(3, 3)) {
        fputs("postern: the graphics driver does not offer OpenGL 3.3\n", stderr);
        return NULL;
    }
    Arena arena = {0};
    Renderer *renderer = ARENA_NEW(&arena, Renderer, 1);
    renderer->context.arena = arena;
    if (!render_context_open(&renderer->context)) {
        renderer_close(renderer);
        return NULL;
    }
    renderer->passes = stencil_passes_create(&renderer->context, assets);
    return renderer;
}

void renderer_close(Renderer *renderer) {
    if (!renderer)
        return;
    if (renderer->passes) {
        gl_level_unload(renderer->passes->level);
        gl_water_unload(renderer->passes->water);
    }
    Arena arena = renderer->context.arena;
    arena_release(&arena);
}

void renderer_set_level(Renderer *renderer, const Level *level, const LevelRenderData *render_data) {
    render_context_set_level(&renderer->context, level, render_data);
    gl_level_load(renderer->passes->level);
    gl_water_unload(renderer->passes->water);
    gl_landmarks_load(renderer->passes->landmarks);
}

Quality renderer_suited_quality(const Renderer *renderer) {
    return renderer->context.quirks.default_quality;
}

static void report_to_scene(const Renderer *renderer, const Frame *frame) {
    BackendFeedback *feedback = frame_effects(frame)->from_backend;
    if (!feedback)
        return;
    feedback->suited_quality = renderer->context.quirks.default_quality;
    gl_glare_collect(renderer->passes->glare, feedback);
}

static void draw(Renderer *renderer, const Frame *frame, Shading shading, GLuint output, bool is_read_back) {
    report_to_scene(renderer, frame);
    render_context_begin_frame(&renderer->context, frame, shading == SHADING_FINAL);
    stencil_passes_draw(renderer->passes, output,
                        is_read_back || !renderer->context.quirks.skips_color_clear);
}

void renderer_draw(Renderer *renderer, const Frame *frame) {
    draw(renderer, frame, SHADING_FINAL, 0, false);
}

/* OpenGL gives the bottom row first. */
static void read_pixels(int width, int height, uint8_t *pixels) {
    size_t row_bytes = 3 * (size_t)width;
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, width, height, GL_RGB, GL_UNSIGNED_BYTE, pixels);
    for (int row = 0; row < height / 2; row++) {
        uint8_t *upper = pixels + (size_t)row * row_bytes,
                *lower = pixels + (size_t)(height - 1 - row) * row_bytes;
        for (size_t i = 0; i < row_bytes; i++) {
            uint8_t kept = upper[i];
            upper[i] = lower[i];
            lower[i] = kept;
        }
    }
}

bool renderer_capture(Renderer *renderer, const Frame *frame, Shading shading, uint8_t *pixels) {
    if (!render_target_bind(&renderer->capture,
                            (RenderTargetDesc){frame->display_width, frame->display_height,
                                               .format = GL_RGBA8, .has_depth = true}))
        return false;
    draw(renderer, frame, shading, renderer->capture.framebuffer, pixels != NULL);
    if (pixels)
        read_pixels(frame->display_width, frame->display_height, pixels);
    else
        glFinish();
    report_to_scene(renderer, frame);
    return true;
}
