/* Draws basins: what their water does to all that is in it, their lines, their surface and its foam. */
#pragma once

#include "gl/draw/items.h"

typedef struct GlWater GlWater;

GlWater *gl_water_create(RenderContext *context, const GlItems *items);

/* Call when the context's level has changed. */
void gl_water_unload(GlWater *water);

/* Once a frame, with the target of its views bound. */
void gl_water_upload(GlWater *water);

/* Shades again whatever of a view is in a basin: stone, models and the views through its openings. Those must
 * have been drawn. It begins passes of its own. */
void gl_water_draw_submerged(const GlWater *water, const View *view);

/* Draws an item of PATTERN_BASIN, within the view's pass for translucent items. */
void gl_water_draw_surface(const GlWater *water, const View *view, const DrawCall *draw);
