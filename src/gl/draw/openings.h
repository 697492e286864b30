/* Draws openings as polygons on the screen, which is how the portal passes mask views, and fills the deepest
 * with feedback from the last frame. */
#pragma once

#include "gl/device/context.h"

typedef struct GlOpenings GlOpenings;

GlOpenings *gl_openings_create(RenderContext *context);

/* Once a frame. */
void gl_openings_upload(const GlOpenings *openings);

/* Both draw the polygon of the opening that leads to `view`, at the depth that it has in the parent view,
 * whose camera must be current. */
void gl_openings_draw(const GlOpenings *openings, const View *view, Color color);
void gl_openings_draw_feedback(const GlOpenings *openings, const View *view);

/* Draws the view's scissor box, infinitely far away. Where the mask does the cutting, two triangles are
 * enough. */
void gl_openings_draw_far_box(const GlOpenings *openings, const View *view, Color color);

/* Keeps the part of the finished picture in `framebuffer` that the next frame's feedback needs. */
void gl_openings_keep_feedback(GlOpenings *openings, GLuint framebuffer);
