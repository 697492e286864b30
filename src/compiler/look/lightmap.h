/* Bakes light into the lightmap, and into the grid of probes. */
#pragma once

#include "compiler/look/atlas.h"
#include "compiler/look/lighting.h"

/* The texels of LevelLook.lightmap. */
uint8_t *lightmap_bake(Arena *arena, const Lighting *lighting, const Atlas *atlas);

LightGrid light_grid_bake(Arena *arena, const Lighting *lighting);
