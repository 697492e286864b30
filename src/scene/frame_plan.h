/* What every step of scene_plan reads, and the frame that the steps fill in. Each step keeps its own state in
 * its own struct. */
#pragma once

#include "scene/views/camera.h"
#include "scene/visuals/visuals.h"

typedef struct PortalLight PortalLight;
typedef struct BeamMeshes BeamMeshes;

typedef struct FramePlan {
    const Game *game;
    const Assets *assets;
    const LevelRenderData *render_data; /* may be NULL */
    Visuals *visuals;
    PortalLight *light;
    SceneBudget budget;
    Arena *pool_arena; /* that full pools grow in; NULL if their sizes are fixed */

    Frame frame;
    FrameRequest request; /* its `lod` is never NULL, and its `depth` is within the budget */
    PlayerPose players[MAX_PLAYERS];
    PortalAperture portals[PORTAL_COUNT];
    int crowded_frames; /* for so many more frames, pools of a fixed size are filled in order of importance */
} FramePlan;
