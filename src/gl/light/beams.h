/* Light through openings. A beam's patches, and the models in it, are drawn again to multiply what is there
 * by the ratio of the new light to the old, so every material and decal is lit without knowing of it. A pass
 * can at most double a colour. Gloom takes two, and a last one adds what remains in the stone's plain colour.
 */
#pragma once

#include "gl/draw/items.h"

typedef struct GlBeams GlBeams;

GlBeams *gl_beams_create(RenderContext *context, const GlItems *items);

/* Draws the shadow maps that have changed. Once a frame, before the views, since it binds their framebuffer.
 */
void gl_beams_update(GlBeams *beams);

/* Both begin passes of their own: the first after a view's decals, and the second after its translucent
 * items. */
void gl_beams_light_surfaces(const GlBeams *beams, const View *view);
void gl_beams_draw_shafts(const GlBeams *beams, const View *view);
