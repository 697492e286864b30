/* Draws the level's static geometry: one vertex buffer and one lightmap, with a run of indices for each
 * chunk. */
#pragma once

#include "gl/device/context.h"

typedef struct GlLevel GlLevel;

GlLevel *gl_level_create(RenderContext *context);

/* Replaces the buffers with those of the context's level. */
void gl_level_load(GlLevel *level);
void gl_level_unload(GlLevel *level);

/* Once a frame: brings the lightmap up to date with the live lamps. */
void gl_level_update(GlLevel *level);

/* Draws the view's chunks of one material. */
void gl_level_draw(const GlLevel *level, const View *view, LevelMaterial material, ProgramId program);

/* Draws all the view's opaque stone. */
void gl_level_draw_stone(const GlLevel *level, const View *view);

/* Draws one chunk of glass or grate. */
void gl_level_draw_translucent(const GlLevel *level, int chunk, const DrawCall *draw);
