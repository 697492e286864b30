#include "rom/format/stone_image.h"

const Mipmap stone_mipmaps[STONE_MIPMAPS] = {{0, 4, 0}, {1, 4, 2048}, {3, 8, 2560}, {3, 8, 2560}};

static int mean_of_block(const Bitmap *picture, int size, int x, int y) {
    int left = x * picture->width / size, right = int_max(left + 1, (x + 1) * picture->width / size);
    int top = y * picture->height / size, bottom = int_max(top + 1, (y + 1) * picture->height / size);
    int sum = 0;
    for (int row = top; row < bottom; row++)
        for (int column = left; column < right; column++)
            sum += picture->texels[row * picture->width + column];
    return sum / ((right - left) * (bottom - top));
}

/* Texture memory swaps the halves of each 8 bytes in odd rows. Rounding errors move along the row, so that 16
 * levels still keep each block's tone. */
void texture_shrink(const Bitmap *picture, int size, int bits, uint8_t *out) {
    int step = 255 / ((1 << bits) - 1), pitch = size * bits / 8, error = 0;
    for (int y = 0; y < size; y++)
        for (int x = 0; x < size; x++) {
            int wanted = int_clamp(mean_of_block(picture, size, x, y) + error, 0, 255);
            int level = (wanted + step / 2) / step;
            error = (wanted - level * step) / 2;
            out[y * pitch + (x * bits / 8 ^ (y & 1) * 4)] |=
                (uint8_t)(bits == 4 && x % 2 == 0 ? level << 4 : level);
        }
}

void stone_image_make(StoneImage *image, const Bitmap *picture) {
    for (const Mipmap *map = stone_mipmaps; map < stone_mipmaps + STONE_MIPMAPS; map++)
        texture_shrink(picture, STONE_SIZE >> map->shift, map->bits, image->bytes + map->address);
}
