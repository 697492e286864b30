/* The finishes as the N64 shows them: a grey picture of TEXTURE_METRES square, which multiplies a lightmap
 * that has the finish's colour in it. Only those that a level uses are packed with it. */
#pragma once

#include "rom/format/rom_mesh.h"

/* Draws one form of a finish into `image`, which must be zeroed. Returns the colour for its lightmaps. */
Rgba pattern_bake(const Look *look, FinishId id, Surface surface, StoneImage *image);
