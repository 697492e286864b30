/* A wall is stone times light, which takes both of the RDP's texture fetches and would leave none for
 * choosing a mipmap. But at level of detail n the RDP fetches tiles n and n + 1, and a product does not care
 * which comes first. So the even tiles hold ever smaller stone, and the odd ones all name the same lightmap.
 */
#include "n64/draw/textures.h"
#include "n64/dragon.h"

_Static_assert(STONE_SIZE == (int)TEXTURE_METRES * STONE_TEXELS_PER_METRE,
               "stone must repeat as it is drawn");

#define TILE_COUNT 8
#define LOADING_TILE TILE7
#define TEXTURE_MEMORY_BYTES 4096

typedef struct Mipmap {
    int shift, bits, address;
} Mipmap;

static const Mipmap mipmaps[TILE_COUNT / 2] = {{0, 4, 0}, {1, 4, 2048}, {3, 8, 2560}, {3, 8, 2560}};

#define STONE_BYTES 2624
#define LIGHTMAP_PITCH (LIGHTMAP_MAX_WIDTH * 2)
_Static_assert(STONE_BYTES + LIGHTMAP_PITCH * LIGHTMAP_MAX_HEIGHT <= TEXTURE_MEMORY_BYTES, "both must fit");

/* Each as it lies in texture memory, to be copied there in one piece. */
static uint8_t *images[TEXTURE_COUNT];

static const void *loaded;
static int light_shift; /* of the odd tiles; 0 when they describe no lightmap */

static int mean_of_block(const Picture *picture, int size, int x, int y) {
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
static void shrink(const Picture *picture, int size, int bits, uint8_t *out) {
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

void textures_prepare(Arena *arena, const Assets *assets, bool plain) {
    static const uint8_t white = 255;
    for (int id = 0; id < TEXTURE_COUNT; id++) {
        const Picture *picture = &assets->textures[id];
        images[id] = ARENA_NEW(arena, uint8_t, STONE_BYTES);
        if (id == TEXTURE_LIMESTONE || id == TEXTURE_BASALT) {
            for (const Mipmap *map = mipmaps; map < mipmaps + COUNT_OF(mipmaps); map++)
                shrink(plain ? &(Picture){1, 1, &white} : picture, STONE_SIZE >> map->shift, map->bits,
                       images[id] + map->address);
        } else {
            shrink(picture, CUTOUT_SIZE, 8, images[id]);
        }
        data_cache_hit_writeback(images[id], STONE_BYTES);
    }
}

void textures_forget(void) {
    loaded = NULL;
    light_shift = 0;
}

/* Waits for what is being drawn, and returns false if `image` is there already. */
static bool begin_loading(const void *image) {
    if (image == loaded)
        return false;
    loaded = image;
    rdpq_sync_tile();
    rdpq_sync_load();
    rdpq_sync_pipe();
    return true;
}

/* A `pitch` of 0 copies the bytes as they are. */
static void load_block(const void *bytes, int size, int address, int pitch) {
    rdpq_set_texture_image_raw(0, PhysicalAddr(bytes), FMT_RGBA16, (uint16_t)(size / 8), 4);
    rdpq_set_tile(LOADING_TILE, FMT_RGBA16, address, 0, NULL);
    rdpq_load_block_fx(LOADING_TILE, 0, 0, (uint16_t)(size / 2), (uint16_t)(pitch ? 2048 * 8 / pitch : 0));
    rdpq_sync_tile();
    light_shift = 0;
}

/* The RDP puts a texel's middle at whole coordinates, so the picture is moved by half a texel. */
static void describe_tiling(rdpq_tile_t tile, int size, int bits, int address, int shift) {
    rdpq_tileparms_t wrap = {.s = {.mask = (uint8_t)__builtin_ctz((unsigned)size), .shift = (int8_t)shift}};
    wrap.t = wrap.s;
    rdpq_set_tile(tile, bits == 4 ? FMT_I4 : FMT_I8, address, (uint16_t)(size * bits / 8), &wrap);
    rdpq_set_tile_size_fx(tile, 2, 2, (uint16_t)(size * 4 + 2), (uint16_t)(size * 4 + 2));
}

void textures_use_stone(Surface surface) {
    bool had_stone = loaded == images[TEXTURE_LIMESTONE] || loaded == images[TEXTURE_BASALT];
    if (!begin_loading(images[surface == SURFACE_DARK ? TEXTURE_BASALT : TEXTURE_LIMESTONE]))
        return;
    load_block(loaded, STONE_BYTES, 0, 0);
    for (int i = 0; !had_stone && i < COUNT_OF(mipmaps); i++)
        describe_tiling((rdpq_tile_t)(2 * i), STONE_SIZE >> mipmaps[i].shift, mipmaps[i].bits,
                        mipmaps[i].address, mipmaps[i].shift);
}

void textures_use_patch(const Scenery *scenery, const Patch *patch) {
    textures_use_stone((Surface)patch->surface);
    rdpq_sync_tile();
    rdpq_sync_load();
    if (light_shift != patch->light_shift) {
        light_shift = patch->light_shift;
        rdpq_tileparms_t clamp = {.s.shift = (int8_t)light_shift, .t.shift = (int8_t)light_shift};
        for (int tile = 1; tile < TILE_COUNT; tile += 2)
            rdpq_set_tile((rdpq_tile_t)tile, FMT_RGBA16, STONE_BYTES, LIGHTMAP_PITCH, &clamp);
    }
    int width = patch->light_size[0], height = patch->light_size[1];
    int left = patch->light_corner[0], top = patch->light_corner[1];
    rdpq_set_texture_image_raw(0, PhysicalAddr(scenery->texels + patch->lightmap), FMT_RGBA16,
                               (uint16_t)width, (uint16_t)height);
    rdpq_load_tile(LOADING_TILE, 0, 0, width, height);
    rdpq_sync_tile();
    for (int tile = 1; tile < TILE_COUNT; tile += 2)
        rdpq_set_tile_size((rdpq_tile_t)tile, left, top, left + width, top + height);
}

void textures_use_sky(const SkySide *side) {
    if (!begin_loading(side))
        return;
    load_block(side->colors, sizeof side->colors, 0, SKY_COLOR_SIZE * 2);
    load_block(side->clouds, sizeof side->clouds, sizeof side->colors, SKY_CLOUD_SIZE / 2);
    rdpq_set_tile(TILE0, FMT_RGBA16, 0, SKY_COLOR_SIZE * 2, &(rdpq_tileparms_t){.s.shift = 1, .t.shift = 1});
    rdpq_set_tile_size(TILE0, 0, 0, SKY_COLOR_SIZE, SKY_COLOR_SIZE);
    rdpq_set_tile(TILE1, FMT_I4, sizeof side->colors, SKY_CLOUD_SIZE / 2, NULL);
    rdpq_set_tile_size(TILE1, 0, 0, SKY_CLOUD_SIZE, SKY_CLOUD_SIZE);
}

void textures_use_cutout(TextureId texture) {
    if (!begin_loading(images[texture]))
        return;
    load_block(loaded, CUTOUT_SIZE * CUTOUT_SIZE, 0, 0);
    describe_tiling(TILE0, CUTOUT_SIZE, 8, 0, 0);
}

int textures_use_part(const Picture *picture, int left, int top, int width, int height) {
    int pitch = (width + 7) / 8 * 8, rows = int_min(height, TEXTURE_MEMORY_BYTES / pitch);
    rdpq_sync_tile();
    rdpq_sync_load();
    if (begin_loading(picture))
        rdpq_set_texture_image_raw(0, PhysicalAddr(picture->texels), FMT_I8, (uint16_t)picture->width,
                                   (uint16_t)picture->height);
    rdpq_set_tile(TILE0, FMT_I8, 0, (uint16_t)pitch, NULL);
    rdpq_load_tile(TILE0, left, top, left + width, top + rows);
    return rows;
}
