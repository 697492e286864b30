/* Manages TMEM, the RDP's 4 KiB of texture memory. Each `use` loads only what is not there already.
 *
 * A wall is stone times light, which takes both of the RDP's texture fetches and would leave none for
 * blending mipmaps. But at mipmap level n the RDP fetches tiles n and n + 1, and a product does not care
 * which comes first. So the even tiles hold ever smaller stone, and the odd ones all name one lightmap. */
#pragma once

#include "assets/assets.h"
#include "base/core/arena.h"
#include "rom/format/rom_mesh.h"
#include "scene/gel/gel_decals.h"

/* The width and height of a texture that textures_use_mask loads. */
#define MASK_SIZE 32

/* With `plain`, the stone of a platform has no pattern. Walls bring their own, in the RomMesh. */
void textures_prepare(Arena *arena, const Assets *assets, bool plain);

/* Call when a frame begins, and after loading anything by other means. */
void textures_reset(void);

void textures_use_stone(Surface surface);
void textures_use_patch(const RomMesh *rom_mesh, const WallPatch *patch);
void textures_use_sky(const SkyboxSide *side);
void textures_use_impostor(const Impostor *impostor, const uint8_t *texels);
void textures_use_mask(TextureId texture);

/* Keeps the lightmap of the last patch. (s, t) is the upper left corner of the decal's tile, in its cells. */
void textures_use_gel(const GelDecal *decal, Gel gel, int s, int t);

/* All of a dynamic mesh's picture, clamped at its edges. */
void textures_use_bitmap(const Bitmap *picture);

/* Part of a picture of 8 bits a texel, which must be aligned to 8 bytes, as must its rows. Its texels keep
 * their coordinates. Loads no more rows than fit, and returns how many. */
int textures_use_part(const Bitmap *picture, int left, int top, int width, int height);
