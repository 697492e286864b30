/* The skybox and the landmarks, mapped onto the level's sky faces. */
#pragma once

#include "n64/draw/view_context.h"
#include "rom/format/rom_mesh.h"

/* A picture as the eye sees it. A point `at` shows the place dot(at, right or down) / dot(at, forward) of it,
 * from -1 to 1. */
typedef struct SkyboxAxes {
    vec3s forward, right, down;
} SkyboxAxes;

typedef struct ImpostorInView {
    SkyboxAxes axes;
    const Impostor *impostor;
    const uint8_t *texels;
} ImpostorInView;

/* The landmarks that a view may show, from the farthest. */
typedef struct SkyLandmarks {
    int count;
    ImpostorInView items[MAX_LANDMARKS];
} SkyLandmarks;

void sky_find_landmarks(const ViewContext *context, const Frame *frame, const View *view,
                        const RomMesh *rom_mesh, SkyLandmarks *landmarks);

/* As sky_draw, and then the landmarks over it. */
void sky_draw_with_landmarks(const ViewContext *context, const RomMesh *rom_mesh,
                             const SkyLandmarks *landmarks, ClipPolygon *polygon, TriangleFan *fan);

/* Draws what the context's cutouts leave of a polygon that context_clip has passed. `polygon` and `fan` are
 * overwritten. */
void sky_draw(const ViewContext *context, const RomMesh *rom_mesh, ClipPolygon *polygon, TriangleFan *fan);

/* Fills all of `scissor`, as if the sky were very far off. */
void sky_fill(const ViewContext *context, const RomMesh *rom_mesh, Scissor scissor);
