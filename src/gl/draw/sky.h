/* Draws the backdrop. The level's sky faces take the clear sky and the flat sea themselves. Waves, stars,
 * sun, clouds and the coast lie beyond the level, where depth cannot confine them to those faces, so the
 * faces leave a mark bit for them. The mark stays until a child view needs the bit.
 *
 * Each part has a program of its own, and geometry that covers little more than it does, so that no pixel
 * pays for parts that it does not show. */
#pragma once

#include "gl/draw/level.h"

typedef struct GlSky GlSky;

GlSky *gl_sky_create(RenderContext *context, const GlLevel *level, const Bitmap *clouds);

/* Both begin passes of their own. The first marks the sky faces, and the second draws where the marks are. */
void gl_sky_draw_faces(const GlSky *sky, const View *view);
void gl_sky_draw_distance(const GlSky *sky, const View *view);
