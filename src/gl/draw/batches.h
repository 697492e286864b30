/* Dynamic batching. A coarse model has so few vertices that the draw call costs more than they do, and a
 * player is a dozen of them in every view. So each frame they are put into the level's space once, with their
 * colours and light, and a view draws a whole run of them with one call. */
#pragma once

#include "gl/device/context.h"

typedef struct GlBatches GlBatches;

GlBatches *gl_batches_create(RenderContext *context);

/* Once a frame, before the views. */
void gl_batches_upload(GlBatches *batches);

/* Draws as many of the first of `draws` as make one batch, and returns how many that was. It may be none. */
int gl_batches_draw(const GlBatches *batches, const DrawCall *draws, int count);
