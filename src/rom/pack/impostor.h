/* Impostors: the N64 shows each landmark as a small picture of its model, drawn here by a software rasteriser
 * as it looks from the middle of the level. */
#pragma once

#include "rom/format/rom_mesh.h"

/* Writes the picture of the landmark while it is off and then while it is on, each of IMPOSTOR_BYTES. Leaves
 * the result's `texels` and `landmark` for the caller. */
Impostor impostor_bake(const Level *level, const Landmark *landmark, uint8_t *texels);
