/* Workarounds for software rasterisers, above all Mesa's llvmpipe. They make the game playable with no
 * graphics card, and none is needed to understand the rest of the renderer. docs/rendering.md has the costs
 * behind them. */
#pragma once

#include <glad/gl.h>

#include "scene/frame.h"

typedef struct DriverQuirks {
    /* llvmpipe loads a uniform again for every eight pixels, at ten times the cost of a multiplication, but
     * keeps an input in a register. See quirks_relay_uniforms. */
    bool relays_uniforms;

    /* The driver keeps a megabyte for each program, and compiles it again at its first draw in any case. So a
     * program is linked when it is first used, and deleted once a few levels have not used it. */
    bool links_lazily;

    /* The driver bins a whole frame on this thread before its own threads fill any pixel, and keeps a
     * megabyte or two for each view until they have. Flushing the views in batches lets both work at once,
     * and bounds that memory. */
    bool flushes_in_batches;

    /* A clear is a pass over every pixel. Without one, a crack between polygons shows the last frame. */
    bool skips_color_clear;

    Quality default_quality;

    int batch_draw_count;
    GLsync batch_fences[2]; /* of the last two batches, the older first */
} DriverQuirks;

/* Goes by the name of the current context's driver. A graphics card has no quirks. */
DriverQuirks quirks_detect(void);

/* Call both for every driver: at the start of a frame, and once each view's opaque geometry is drawn. */
void quirks_begin_frame(DriverQuirks *quirks);
void quirks_end_opaque(DriverQuirks *quirks, const View *view);

/* GLSL with no #version line. */
typedef struct ShaderSources {
    const char *vertex, *fragment;
    const char *second_vertex; /* another shader of the vertex stage, or NULL */
} ShaderSources;

/* Rewrites a program so that its fragment shader gets its plain uniforms as flat inputs from the vertex
 * stage. */
ShaderSources quirks_relay_uniforms(Arena *arena, ShaderSources sources);

/* Makes a texture for shaders/software/bilinear.glsl, left bound to `unit`, from texels of 2 or 4 bytes. It
 * wraps round horizontally. Graphics cards use it too, so that every driver filters alike. */
GLuint quirks_bilinear_texture(int unit, int channels, int width, int height, const uint8_t *texels);

/* Replaces a part of such a texture of 4 bytes. `texels` are those of all of it. */
void quirks_update_bilinear_texture(int unit, int width, int height, const uint8_t *texels, Scissor part);
