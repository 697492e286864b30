/* Where paint may fall, and how it meets what is there. */
#pragma once

#include <glad/gl.h>

#include "scene/frame.h"

/* Nesting counts in these bits of the stencil. The other two are marks: clear when a view begins, then used
 * by its lights and its sky. */
#define NESTING_BITS 0x3fU
#define FIRST_MARK 0x80U
#define SECOND_MARK 0x40U

typedef enum Blend {
    BLEND_NONE,
    BLEND_OVER,
    BLEND_MULTIPLY,
    BLEND_BRIGHTEN, /* multiplies by one more than the paint */
    BLEND_SCREEN,   /* adds the paint's share of what is left to white */
    BLEND_EXPOSE,   /* multiplies by the alpha, and adds the paint */
} Blend;

/* What a pass tests and writes, within its view. */
typedef struct Pass {
    GLenum depth_test;
    GLenum stencil_change; /* where both tests pass */
    GLuint stencil_bits;   /* that it changes; 0 for none */
    bool writes_depth, writes_color, is_offset;
    Blend blend;
} Pass;

void begin_pass(const Pass *pass, int depth);

/* A pass over a finished picture, which tests nothing. */
void begin_flat_pass(Blend blend);

void set_scissor(const Frame *frame, Scissor scissor);
