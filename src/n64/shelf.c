#include "n64/shelf.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "level/binary.h"
#include "n64/dragon.h"

#define MAX_PATH 256

/* The data cache's lines, none of which may be shared with what the cartridge writes to. */
#define CACHE_LINE 16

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

Text shelf_read(Arena *arena, const char *folder, const char *name, const char *extension) {
    char path[MAX_PATH];
    Text text = {0};
    if (snprintf(path, sizeof path, "%s/%s.%s", folder, name, extension) < MAX_PATH)
        text.bytes = read_file(arena, path, &text.size);
    return text;
}

static Chamber load(void *context, Arena *arena, const char *name) {
    Shelf *shelf = context;
    const char *slash = strrchr(name, '/');
    char *stem = arena_copy_text(arena, slash ? slash + 1 : name), *dot = strrchr(stem, '.');
    if (dot && strcasecmp(dot, ".json") == 0)
        *dot = '\0';

    Level *level = ARENA_NEW(arena, Level, 1);
    Text rules = shelf_read(arena, shelf->folder, stem, "level");
    Text scenery = shelf_read(arena, shelf->folder, stem, "scenery");
    if (!rules.bytes || !scenery.bytes || level_decode(level, (void *)rules.bytes, rules.size) ||
        !scenery_open(&shelf->scenery, scenery.bytes, scenery.size)) {
        debugf("postern: the chamber \"%s\" is missing or damaged\n", stem);
        return (Chamber){0};
    }
    return (Chamber){level, &shelf->scenery.look};
}

LevelSource shelf_source(Shelf *shelf) {
    return (LevelSource){shelf, load};
}
