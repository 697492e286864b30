/* The fixed-function state of a pass: what it tests and writes, and how it blends. gl/stencil_passes.c
 * explains the passes. */
#pragma once

#include <glad/gl.h>

#include "scene/frame.h"

/* A view's depth of nesting is kept in the low six bits. The other two are marks, which are clear when a view
 * begins, and are then used by its lights and its sky. */
#define STENCIL_DEPTH_BITS 0x3fU
#define STENCIL_MARK_A 0x80U
#define STENCIL_MARK_B 0x40U

typedef enum BlendMode {
    BLEND_NONE,
    BLEND_OVER,
    BLEND_MULTIPLY,
    BLEND_ADD,
    BLEND_SCALE,    /* destination * 2 * source */
    BLEND_BRIGHTEN, /* destination * (1 + source) */
    BLEND_SCREEN,   /* source + destination * (1 - source) */
    BLEND_FILTER,   /* source + destination * a second source */
    BLEND_EXPOSE,   /* source + destination * source alpha */
} BlendMode;

/* What a pass tests and writes, within its view. */
typedef struct PassState {
    GLenum depth_test;
    GLenum stencil_op;   /* where both tests pass */
    GLuint stencil_mask; /* the bits that it changes; 0 for none */
    bool writes_depth, writes_color;
    bool is_offset; /* by the polygon offset, for what lies in a wall's plane */
    BlendMode blend;
} PassState;

/* Begins a pass that is confined to the pixels of the view nested `depth` deep. */
void pass_begin(const PassState *pass, int depth);

/* The same, but only where the view's sky faces have left their mark. */
void pass_begin_on_sky(const PassState *pass, int depth);

/* Begins a pass over a finished picture, which tests nothing. */
void pass_begin_2d(BlendMode blend);

void pass_set_scissor(const Frame *frame, Scissor scissor);
