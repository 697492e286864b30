#include "gl/device/pass_state.h"

static void set_enabled(GLenum capability, bool enabled) {
    if (enabled)
        glEnable(capability);
    else
        glDisable(capability);
}

static void set_blend(BlendMode blend) {
    static const GLenum factors[][2] = {[BLEND_OVER] = {GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA},
                                        [BLEND_MULTIPLY] = {GL_DST_COLOR, GL_ZERO},
                                        [BLEND_ADD] = {GL_ONE, GL_ONE},
                                        [BLEND_SCALE] = {GL_DST_COLOR, GL_SRC_COLOR},
                                        [BLEND_BRIGHTEN] = {GL_DST_COLOR, GL_ONE},
                                        [BLEND_SCREEN] = {GL_ONE, GL_ONE_MINUS_SRC_COLOR},
                                        [BLEND_FILTER] = {GL_ONE, GL_SRC1_COLOR},
                                        [BLEND_EXPOSE] = {GL_ONE, GL_SRC_ALPHA}};
    set_enabled(GL_BLEND, blend != BLEND_NONE);

    /* The picture stays opaque, or a compositor might show the desktop through it. */
    if (blend != BLEND_NONE)
        glBlendFuncSeparate(factors[blend][0], factors[blend][1], GL_ZERO, GL_ONE);
}

void pass_begin(const PassState *pass, int depth) {
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_STENCIL_TEST);
    glStencilFunc(GL_EQUAL, depth, STENCIL_DEPTH_BITS);
    glStencilOp(GL_KEEP, GL_KEEP, pass->stencil_mask ? pass->stencil_op : GL_KEEP);
    glStencilMask(pass->stencil_mask);
    glDepthFunc(pass->depth_test);
    glDepthMask(pass->writes_depth);
    glColorMask(pass->writes_color, pass->writes_color, pass->writes_color, pass->writes_color);
    set_blend(pass->blend);
    set_enabled(GL_POLYGON_OFFSET_FILL, pass->is_offset);

    /* Depth of field needs the inverse depth of the last opaque surface along the whole path through portals,
     * so a blended pass leaves that buffer alone. */
    if (pass->blend != BLEND_NONE)
        glColorMaski(1, GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
}

void pass_begin_on_sky(const PassState *pass, int depth) {
    pass_begin(pass, depth);
    glStencilFunc(GL_EQUAL, depth | (int)STENCIL_MARK_A, STENCIL_DEPTH_BITS | STENCIL_MARK_A);
}

void pass_begin_2d(BlendMode blend) {
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_STENCIL_TEST);
    glDisable(GL_POLYGON_OFFSET_FILL);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    set_blend(blend);
}

void pass_set_scissor(const Frame *frame, Scissor scissor) {
    glScissor(scissor.left, frame->height - scissor.bottom, scissor.right - scissor.left,
              scissor.bottom - scissor.top);
}
