/* Paints the tiling textures. */
#pragma once

#include "models.h"

Picture texture_paint(Arena *arena, TextureId texture, Detail detail);
