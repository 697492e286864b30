#include "n64/rom_fs.h"

#include <stdio.h>
#include <string.h>

#include "base/text/utf8.h"
#include "level/binary.h"
#include "n64/libdragon_shim.h"

#define MAX_PATH 256

/* The data cache's lines, none of which may be shared with what the cartridge writes to. */
#define CACHE_LINE 16

/* While a change of light spreads over the walls, each frame relights patches until it has done so many
 * bytes. */
#define RELIT_BYTES 900

static void *read_file(Arena *arena, const char *path, size_t *size) {
    int file = dfs_open(path);
    if (file < 0)
        return NULL;
    *size = (size_t)dfs_size((uint32_t)file);
    char *room = ARENA_NEW(arena, char, *size + 2 * CACHE_LINE);
    char *bytes = room + CACHE_LINE - (uintptr_t)room % CACHE_LINE;
    int got = dfs_read(bytes, 1, (int)*size, (uint32_t)file);
    dfs_close((uint32_t)file);
    data_cache_hit_writeback(bytes, *size);
    return got == (int)*size ? bytes : NULL;
}

StringView rom_fs_read(Arena *arena, const char *folder, const char *name, const char *extension) {
    char path[MAX_PATH];
    StringView text = {0};
    if (snprintf(path, sizeof path, "%s/%s.%s", folder, name, extension) < MAX_PATH)
        text.bytes = read_file(arena, path, &text.size);
    return text;
}

static Chamber load(void *context, Arena *arena, const char *name) {
    RomFs *rom_fs = context;
    const char *slash = strrchr(name, '/');
    char *stem = arena_copy_string(arena, slash ? slash + 1 : name), *dot = strrchr(stem, '.');
    if (dot && ascii_compare_folded(dot, ".json") == 0)
        *dot = '\0';

    Level *level = ARENA_NEW(arena, Level, 1);
    StringView rules = rom_fs_read(arena, rom_fs->folder, stem, "level");
    StringView rom_mesh = rom_fs_read(arena, rom_fs->folder, stem, "scenery");
    if (!rules.bytes || !rom_mesh.bytes || level_decode(level, (void *)rules.bytes, rules.size) ||
        !rom_mesh_open(&rom_fs->rom_mesh, rom_mesh.bytes, rom_mesh.size)) {
        debugf("postern: the chamber \"%s\" is missing or damaged\n", stem);
        return (Chamber){0};
    }
    rom_fs->relighter = relighter_start(arena, level, &rom_fs->rom_mesh);
    rom_fs->texels_address = dfs_rom_addr(arena_format(arena, "%s/%s.scenery", rom_fs->folder, stem)) +
                             (uint32_t)((const char *)rom_fs->rom_mesh.texels - rom_mesh.bytes);
    return (Chamber){level, &rom_fs->rom_mesh.render_data};
}

LevelSource rom_fs_level_source(RomFs *rom_fs) {
    return (LevelSource){rom_fs, load};
}

void rom_fs_relight(RomFs *rom_fs, const LiveLamps *live, vec3s eye) {
    _Alignas(CACHE_LINE) uint8_t baked[2 * LIGHTMAP_MAX_WIDTH * LIGHTMAP_MAX_HEIGHT];
    for (size_t done = 0; done < RELIT_BYTES;) {
        RelitPatch *relit = relighter_next(&rom_fs->relighter, live, eye);
        if (!relit)
            return;
        const WallPatch *patch = relit->patch;
        data_cache_hit_writeback_invalidate(baked, sizeof baked);
        dma_read(baked, rom_fs->texels_address + (uint32_t)patch->lightmap, patch_lightmap_bytes(patch));
        relighter_relight(&rom_fs->relighter, live, relit, baked);
        data_cache_hit_writeback(rom_fs->rom_mesh.texels + patch->lightmap, patch_lightmap_bytes(patch));
        done += patch_lightmap_bytes(patch);
    }
}
