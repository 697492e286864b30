/* Grey textures as they lie in the RDP's texture memory, to be copied there in one piece. */
#pragma once

#include "assets/assets.h"

/* The width and height of a wall's pattern. */
#define STONE_SIZE 64

#define STONE_BYTES 2624
#define STONE_MIPMAPS 4

typedef struct Mipmap {
    int shift, bits, address;
} Mipmap;

extern const Mipmap stone_mipmaps[STONE_MIPMAPS];

/* A wall's pattern with all its mipmaps. */
typedef struct StoneImage {
    uint8_t bytes[STONE_BYTES];
} StoneImage;

/* Both add their bits to a result that must start as zero. */
void stone_image_make(StoneImage *image, const Bitmap *picture);
void texture_shrink(const Bitmap *picture, int size, int bits, uint8_t *out);
