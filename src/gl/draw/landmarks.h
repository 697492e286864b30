/* Draws the level's landmarks, as models beyond its sky faces.
 *
 * A landmark needs the depth buffer to hide its own far side, but where it shows, the buffer holds the nearer
 * sky face. So it is drawn in the viewmodel's depths, in front of the whole world, confined by the sky's
 * mark. The sky faces then write their depth again, within the box round the landmarks. */
#pragma once

#include "gl/draw/level.h"

typedef struct GlLandmarks GlLandmarks;

GlLandmarks *gl_landmarks_create(RenderContext *context, const GlLevel *level, const Assets *assets);

/* Lights the models for the context's level. */
void gl_landmarks_load(GlLandmarks *landmarks);

/* The view's sky must have its mark. Begins passes of its own. */
void gl_landmarks_draw(const GlLandmarks *landmarks, const View *view);
