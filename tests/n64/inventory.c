#include "n64/inventory.h"

#include <glob.h>
#include <stdarg.h>
#include <string.h>

#include "app/campaign.h"
#include "desktop/levels.h"
#include "desktop/paths.h"

Names inventory_replays(Arena *arena) {
    glob_t found = {0};
    glob(POSTERN_SOURCE_DIR "/tests/replays/*.replay", 0, NULL, &found);
    Names names = {(int)found.gl_pathc, ARENA_NEW(arena, const char *, found.gl_pathc)};
    for (int i = 0; i < names.count; i++)
        names.items[i] = arena_copy_text(arena, found.gl_pathv[i]);
    globfree(&found);
    return names;
}

Names inventory_chambers(Arena *arena) {
    FileData file = file_read(arena, POSTERN_SOURCE_DIR "/data/campaign.txt", SIZE_MAX / 4);
    Campaign campaign = campaign_read(arena, (Text){file.bytes, file.size});
    Names names = {campaign.chamber_count, ARENA_NEW(arena, const char *, campaign.chamber_count)};
    for (int i = 0; i < names.count; i++)
        names.items[i] = campaign.chambers[i].name;
    return names;
}

const Level *inventory_pose_level(Arena *arena, const char *name) {
    return level_load(arena, inventory_print(arena, POSTERN_SOURCE_DIR "/tests/n64/levels/%s.json", name));
}

char *inventory_stem(Arena *arena, const char *path) {
    char *stem = arena_copy_text(arena, path_base(path)), *dot = strrchr(stem, '.');
    if (dot)
        *dot = '\0';
    return stem;
}

char *inventory_print(Arena *arena, const char *format, ...) {
    char text[4096];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(text, sizeof text, format, values);
    va_end(values);
    return arena_copy_text(arena, text);
}
