#include "desktop/gl/pass.h"

static void set_enabled(GLenum capability, bool enabled) {
    if (enabled)
        glEnable(capability);
    else
        glDisable(capability);
}

static void set_blend(Blend blend) {
    static const GLenum factors[][2] = {[BLEND_OVER] = {GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA},
                                        [BLEND_MULTIPLY] = {GL_DST_COLOR, GL_ZERO},
                                        [BLEND_BRIGHTEN] = {GL_DST_COLOR, GL_ONE},
                                        [BLEND_SCREEN] = {GL_ONE, GL_ONE_MINUS_SRC_COLOR},
                                        [BLEND_EXPOSE] = {GL_ONE, GL_SRC_ALPHA}};
    set_enabled(GL_BLEND, blend != BLEND_NONE);

    /* The picture stays opaque, or a compositor might show the desktop through it. */
    if (blend != BLEND_NONE)
        glBlendFuncSeparate(factors[blend][0], factors[blend][1], GL_ZERO, GL_ONE);
}

void begin_pass(const Pass *pass, int depth) {
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_STENCIL_TEST);
    glStencilFunc(GL_EQUAL, depth, NESTING_BITS);
    glStencilOp(GL_KEEP, GL_KEEP, pass->stencil_bits ? pass->stencil_change : GL_KEEP);
    glStencilMask(pass->stencil_bits);
    glDepthFunc(pass->depth_test);
    glDepthMask(pass->writes_depth);
    glColorMask(pass->writes_color, pass->writes_color, pass->writes_color, pass->writes_color);
    set_blend(pass->blend);
    set_enabled(GL_POLYGON_OFFSET_FILL, pass->is_offset);

    /* The nearness along the whole path is that of the last opaque paint, and outlasts a view's depth. */
    if (pass->blend != BLEND_NONE)
        glColorMaski(1, GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
}

void begin_flat_pass(Blend blend) {
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_STENCIL_TEST);
    glDisable(GL_POLYGON_OFFSET_FILL);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    set_blend(blend);
}

void set_scissor(const Frame *frame, Scissor scissor) {
    glScissor(scissor.left, frame->height - scissor.bottom, scissor.right - scissor.left,
              scissor.bottom - scissor.top);
}
