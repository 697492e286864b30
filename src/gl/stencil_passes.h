/* Draws a frame's trees of views through the stencil buffer. The top of stencil_passes.c explains how. */
#pragma once

#include "gl/draw/batches.h"
#include "gl/draw/gel.h"
#include "gl/draw/landmarks.h"
#include "gl/draw/lights.h"
#include "gl/draw/openings.h"
#include "gl/draw/overlay.h"
#include "gl/draw/post_process.h"
#include "gl/draw/shadows.h"
#include "gl/draw/silhouettes.h"
#include "gl/draw/sky.h"
#include "gl/draw/water.h"
#include "gl/light/beams.h"

typedef struct StencilPasses {
    RenderContext *context;
    GlLevel *level;
    GlItems *items;
    GlBatches *batches;
    GlSky *sky;
    GlLandmarks *landmarks;
    GlGel *gel;
    GlWater *water;
    GlOpenings *openings;
    GlOverlay *overlay;
    GlSilhouettes *silhouettes;
    GlShadows *shadows;
    GlBeams *beams;
    GlGlare *glare;
    GlPostProcess *post_process;
    GlGeometry light_volumes;
    const Frame *frame; /* the context's */
} StencilPasses;

/* Creates every draw module, in the context's arena. */
StencilPasses *stencil_passes_create(RenderContext *context, const Assets *assets);

/* Draws the context's frame into the framebuffer `output`. Without `clears_color`, a crack between polygons
 * may show what was there before. */
void stencil_passes_draw(StencilPasses *passes, GLuint output, bool clears_color);
