/* Dynamic level of detail (LOD): chooses how much the ROM leaves out to keep its frame rate, from the time
 * that its frames take. It gives up decor first and the third view late, a step at a time, and with
 * hysteresis takes back as many steps as its recent frames had time to spare for. */
#pragma once

#include <stdint.h>

#include "scene/lod.h"

#define LOD_STEPS 6

typedef struct RomLod {
    Lod scene;    /* for the FrameRequest; the rest is for the renderer */
    bool is_bare; /* there are no wires beyond an opening, and the sky is cut up less */
} RomLod;

/* Step 0 has the most detail. */
extern const RomLod lod_steps[LOD_STEPS];

/* Starts as all zeros. */
typedef struct LodGovernor {
    int step;
    uint32_t calm_since; /* the game's tick */
    float peak_load;     /* since then */
    int frames_to_ignore;
    bool was_heavy; /* the last load */
} LodGovernor;

/* For a game that has just started. The next load includes loading the chamber, and the one after that a
 * first picture with nothing cached. Neither says what play will cost. */
#define LOD_GOVERNOR_AFTER_LOADING ((LodGovernor){.frames_to_ignore = 2})

/* Returns the level of detail for the next frame. `load` is the processor's time for this frame's ticks and
 * the last frame's picture, over the time that a frame should take. */
const RomLod *lod_governor_update(LodGovernor *governor, float load, uint32_t tick);
