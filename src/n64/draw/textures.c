#include "n64/draw/textures.h"
#include "n64/libdragon_shim.h"

_Static_assert(STONE_SIZE == (int)TEXTURE_METRES * STONE_TEXELS_PER_METRE,
               "stone must repeat as it is drawn");

#define TILE_COUNT 8
#define LOADING_TILE TILE7
#define TEXTURE_MEMORY_BYTES 4096

#define LIGHTMAP_PITCH (LIGHTMAP_MAX_WIDTH * 2)
_Static_assert(STONE_BYTES + LIGHTMAP_PITCH * LIGHTMAP_MAX_HEIGHT <= TEXTURE_MEMORY_BYTES, "both must fit");

/* Gel takes the place of stone: first its marks, then a decal's mask, whose texel is 8 of stone's. */
#define GEL_ADDRESS (MASK_SIZE * MASK_SIZE)
#define GEL_PITCH (sizeof(GelMask) / GEL_DECAL_SAMPLES)
#define GEL_PERIOD 16
#define CELL_SHIFT 3

/* Each texture as it lies in texture memory, to be copied there in one piece. */
static uint8_t *images[TEXTURE_COUNT];

static const void *loaded, *last_stone;
static int light_shift; /* of the odd tiles; 0 when they describe no lightmap */

void textures_prepare(Arena *arena, const Assets *assets, bool plain) {
    static const uint8_t white = 255;
    for (int id = 0; id < TEXTURE_COUNT; id++) {
        const Bitmap *picture = &assets->textures[id];
        images[id] = ARENA_NEW(arena, uint8_t, STONE_BYTES);
        if (id == TEXTURE_LIMESTONE || id == TEXTURE_BASALT)
            stone_image_make((StoneImage *)images[id], plain ? &(Bitmap){1, 1, &white} : picture);
        else
            texture_shrink(picture, MASK_SIZE, 8, images[id]);
        data_cache_hit_writeback(images[id], STONE_BYTES);
    }
}

void textures_reset(void) {
    loaded = NULL;
    light_shift = 0;
}

/* Before the tiles, texture memory and the image to load from are changed. */
static inline void wait_for_drawing(void) {
    rdp_send(RDPQ_CMD_SYNC_TILE, 0, 0);
    rdp_send(RDPQ_CMD_SYNC_LOAD, 0, 0);
    rdp_send(RDPQ_CMD_SYNC_PIPE, 0, 0);
}

/* Waits for what is being drawn, and returns false if `image` is there already. */
static bool begin_loading(const void *image) {
    if (image == loaded)
        return false;
    loaded = image;
    wait_for_drawing();
    return true;
}

/* Coordinates are divided by 2 to the power `shift`, and wrap at `period` texels. A period of 0 clamps. */
static void describe(int tile, tex_format_t format, int address, int pitch, int period, int shift) {
    uint32_t axis = (uint32_t)(shift | (period ? __builtin_ctz((unsigned)period) << 4 : 1 << 9));
    rdp_send(RDPQ_CMD_SET_TILE, (uint32_t)(format << 19 | pitch / 8 << 9 | address / 8),
             (uint32_t)tile << 24 | axis << 10 | axis);
}

static uint32_t corner_word(int s, int t) {
    return (uint32_t)(s << 14 | t << 2);
}

/* A `pitch` of 0 copies the bytes as they are. */
static void load_block(const void *bytes, int size, int address, int pitch) {
    rdp_send(RDPQ_CMD_SET_TEXTURE_IMAGE, FMT_RGBA16 << 19, PhysicalAddr(bytes));
    describe(LOADING_TILE, FMT_RGBA16, address, 0, 0, 0);
    rdp_send(RDPQ_CMD_LOAD_BLOCK, 0,
             (uint32_t)(LOADING_TILE << 24 | (size / 2 - 1) << 12 | (pitch ? 2048 * 8 / pitch : 0)));
    rdp_send(RDPQ_CMD_SYNC_TILE, 0, 0);
    light_shift = 0;
}

/* The RDP puts a texel's middle at whole coordinates, so the picture is moved by half a texel. */
static void describe_tiling(int tile, int size, int bits, int address, int shift) {
    describe(tile, bits == 4 ? FMT_I4 : FMT_I8, address, size * bits / 8, size, shift);
    rdp_send(RDPQ_CMD_SET_TILE_SIZE, corner_word(1, 1) / 2, (uint32_t)tile << 24 | corner_word(size, size));
}

__attribute__((noinline)) static void use_stone_image(const void *image) {
    bool had_stone = loaded && loaded == last_stone;
    if (!begin_loading(image))
        return;
    last_stone = image;
    load_block(image, STONE_BYTES, 0, 0);
    for (int i = 0; !had_stone && i < STONE_MIPMAPS; i++)
        describe_tiling(2 * i, STONE_SIZE >> stone_mipmaps[i].shift, stone_mipmaps[i].bits,
                        stone_mipmaps[i].address, stone_mipmaps[i].shift);
}

void textures_use_stone(Surface surface) {
    use_stone_image(images[surface == SURFACE_DARK ? TEXTURE_BASALT : TEXTURE_LIMESTONE]);
}

void textures_use_patch(const RomMesh *rom_mesh, const WallPatch *patch) {
    if (loaded != rom_mesh->texels + patch->pattern)
        use_stone_image(rom_mesh->texels + patch->pattern);
    wait_for_drawing();
    if (light_shift != patch->light_shift) {
        light_shift = patch->light_shift;
        for (int tile = 1; tile < TILE_COUNT; tile += 2)
            describe(tile, FMT_RGBA16, STONE_BYTES, LIGHTMAP_PITCH, 0, light_shift);
    }
    uint32_t last = corner_word(patch->light_size[0] - 1, patch->light_size[1] - 1);
    uint32_t corner = corner_word(patch->light_corner[0], patch->light_corner[1]);
    rdp_send(RDPQ_CMD_SET_TEXTURE_IMAGE, FMT_RGBA16 << 19 | (uint32_t)(patch->light_size[0] - 1),
             PhysicalAddr(rom_mesh->texels + patch->lightmap));
    rdp_send(RDPQ_CMD_LOAD_TILE, 0, LOADING_TILE << 24 | last);
    rdp_send(RDPQ_CMD_SYNC_TILE, 0, 0);
    for (uint32_t tile = 1; tile < TILE_COUNT; tile += 2)
        rdp_send(RDPQ_CMD_SET_TILE_SIZE, corner, tile << 24 | (corner + last));
}

void textures_use_sky(const SkyboxSide *side) {
    if (!begin_loading(side))
        return;
    load_block(side->colors, sizeof side->colors, 0, SKY_COLOR_SIZE * 2);
    load_block(side->clouds, sizeof side->clouds, sizeof side->colors, SKY_CLOUD_SIZE / 2);
    describe(TILE0, FMT_RGBA16, 0, SKY_COLOR_SIZE * 2, 0, 1);
    rdp_send(RDPQ_CMD_SET_TILE_SIZE, 0, TILE0 << 24 | corner_word(SKY_COLOR_SIZE - 1, SKY_COLOR_SIZE - 1));
    describe(TILE1, FMT_I4, sizeof side->colors, SKY_CLOUD_SIZE / 2, 0, 0);
    rdp_send(RDPQ_CMD_SET_TILE_SIZE, 0, TILE1 << 24 | corner_word(SKY_CLOUD_SIZE - 1, SKY_CLOUD_SIZE - 1));
}

void textures_use_impostor(const Impostor *impostor, const uint8_t *texels) {
    if (!begin_loading(texels))
        return;
    load_block(texels, IMPOSTOR_BYTES, 0, impostor->size[0] * 2);
    describe(TILE0, FMT_RGBA16, 0, impostor->size[0] * 2, 0, 0);
    rdp_send(RDPQ_CMD_SET_TILE_SIZE, 0,
             TILE0 << 24 | corner_word(impostor->size[0] - 1, impostor->size[1] - 1));
}

void textures_use_mask(TextureId texture) {
    if (!begin_loading(images[texture]))
        return;
    load_block(loaded, MASK_SIZE * MASK_SIZE, 0, 0);
    describe_tiling(TILE0, MASK_SIZE, 8, 0, 0);
}

/* The mask wraps, so that its corner can lie before the start of the patch. */
static void describe_gel_mask(int tile, int s, int t) {
    const int last = GEL_PERIOD - 1;
    uint32_t corner =
        corner_word((s - GEL_DECAL_MARGIN) & last, (t - GEL_DECAL_MARGIN) & last) + corner_word(1, 1) / 2;
    describe(tile, FMT_I4, GEL_ADDRESS, GEL_PITCH, GEL_PERIOD, CELL_SHIFT);
    rdp_send(RDPQ_CMD_SET_TILE_SIZE, corner, (uint32_t)tile << 24 | (corner + corner_word(last, last)));
}

/* Tiles 0 and 1 are the mask and the light, and 4 and 5 the mask and the gel's marks. */
void textures_use_gel(const GelDecal *decal, Gel gel, int s, int t) {
    if (begin_loading(images[TEXTURE_BUBBLES + gel - GEL_BOUNCE])) {
        load_block(loaded, MASK_SIZE * MASK_SIZE, 0, 0);
        describe_tiling(TILE5, MASK_SIZE, 8, 0, 1);
    }
    const GelMask *picture = gel_decal_mask(decal, gel);
    data_cache_hit_writeback(picture, sizeof *picture);
    wait_for_drawing();
    load_block(picture, sizeof *picture, GEL_ADDRESS, GEL_PITCH);
    describe_gel_mask(TILE0, s, t);
    describe_gel_mask(TILE4, s, t);
}

void textures_use_bitmap(const Bitmap *picture) {
    if (!begin_loading(picture->texels))
        return;
    data_cache_hit_writeback(picture->texels, (unsigned long)picture->width * (unsigned long)picture->height);
    rdp_send(RDPQ_CMD_SET_TEXTURE_IMAGE, FMT_I8 << 19 | (uint32_t)(picture->width - 1),
             PhysicalAddr(picture->texels));
    describe(TILE0, FMT_I8, 0, picture->width, 0, 0);
    rdp_send(RDPQ_CMD_LOAD_TILE, 0, TILE0 << 24 | corner_word(picture->width - 1, picture->height - 1));
    light_shift = 0;
}

int textures_use_part(const Bitmap *picture, int left, int top, int width, int height) {
    int pitch = (width + 7) / 8 * 8, rows = int_min(height, TEXTURE_MEMORY_BYTES / pitch);
    rdp_send(RDPQ_CMD_SYNC_TILE, 0, 0);
    rdp_send(RDPQ_CMD_SYNC_LOAD, 0, 0);
    if (begin_loading(picture))
        rdpq_set_texture_image_raw(0, PhysicalAddr(picture->texels), FMT_I8, (uint16_t)picture->width,
                                   (uint16_t)picture->height);
    describe(TILE0, FMT_I8, 0, pitch, 0, 0);
    rdp_send(RDPQ_CMD_LOAD_TILE, corner_word(left, top),
             TILE0 << 24 | corner_word(left + width - 1, top + rows - 1));
    return rows;
}
