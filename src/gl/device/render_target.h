/* Render targets: off-screen framebuffers, which are remade when their size or format changes. */
#pragma once

#include <glad/gl.h>
#include <stdbool.h>

typedef struct RenderTargetDesc {
    int width, height;
    int samples; /* above 1, the buffers can only be blitted from; otherwise the colour is a texture */

    /* Of the colour. GL_BGRA is GL_RGBA8 in a window's order, which llvmpipe copies fastest.
     * GL_DEPTH_COMPONENT16 makes a shadow map, with no colour. */
    GLenum format;
    bool has_depth, has_inverse_depth;
} RenderTargetDesc;

/* A zeroed target is empty. */
typedef struct RenderTarget {
    RenderTargetDesc desc;
    bool is_complete;
    GLuint framebuffer, texture;
    GLuint color, inverse_depth, depth_stencil; /* renderbuffers */
} RenderTarget;

/* Remakes the target if `desc` is new to it, and binds it with a viewport of its size. Returns false if the
 * driver cannot make such a target. */
bool render_target_bind(RenderTarget *target, RenderTargetDesc desc);
void render_target_delete(RenderTarget *target);
