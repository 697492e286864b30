#include "n64/inventory.h"

#include <glob.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "app/campaign.h"
#include "host/level_files.h"
#include "host/paths.h"

static Names all_replays(Arena *arena) {
    glob_t found = {0};
    glob(POSTERN_SOURCE_DIR "/tests/replays/*.replay", 0, NULL, &found);
    Names names = {(int)found.gl_pathc, ARENA_NEW(arena, const char *, found.gl_pathc)};
    for (int i = 0; i < names.count; i++)
        names.items[i] = arena_copy_string(arena, found.gl_pathv[i]);
    globfree(&found);
    return names;
}

Names inventory_chambers(Arena *arena) {
    FileData file = file_read(arena, POSTERN_SOURCE_DIR "/data/campaign.txt", SIZE_MAX / 4);
    Campaign campaign = campaign_read(arena, (StringView){file.bytes, file.size});
    Names names = {0, ARENA_NEW(arena, const char *, campaign.chamber_count)};
    for (int i = 0; i < campaign.chamber_count; i++)
        if (!campaign_is_coop(&campaign, i))
            names.items[names.count++] = campaign.chambers[i].name;
    return names;
}

bool names_include(Names names, const char *name) {
    for (int i = 0; i < names.count; i++)
        if (strcmp(names.items[i], name) == 0)
            return true;
    return false;
}

static Names keep_wanted(Arena *arena, Names names, Names wanted) {
    Names kept = {0, names.items};
    for (int i = 0; i < names.count; i++)
        if (wanted.count == 0 || names_include(wanted, inventory_stem(arena, names.items[i])))
            kept.items[kept.count++] = names.items[i];
    return kept;
}

static Names drop_wanted(Arena *arena, Names names, Names wanted) {
    Names kept = {0, names.items};
    for (int i = 0; i < names.count; i++)
        if (!names_include(wanted, inventory_stem(arena, names.items[i])))
            kept.items[kept.count++] = names.items[i];
    return kept;
}

bool inventory_is_sandbox(const char *name) {
    return strncmp(name, "sandbox", strlen("sandbox")) == 0;
}

static void leave_sandbox_undrawn(Selection *selection, Arena *arena) {
    Names *drawn = &selection->replays, undrawn = selection->undrawn;
    selection->undrawn.items = ARENA_NEW(arena, const char *, undrawn.count + drawn->count);
    for (int i = 0; i < undrawn.count; i++)
        selection->undrawn.items[i] = undrawn.items[i];
    const int count = drawn->count;
    drawn->count = 0;
    for (int i = 0; i < count; i++) {
        Names *names = inventory_is_sandbox(path_base(drawn->items[i])) ? &selection->undrawn : drawn;
        names->items[names->count++] = drawn->items[i];
    }
}

bool inventory_select(Selection *selection, Arena *arena, Names wanted) {
    *selection = (Selection){.replays = keep_wanted(arena, all_replays(arena), wanted),
                             .chambers = keep_wanted(arena, inventory_chambers(arena), wanted),
                             .has_session = wanted.count == 0 || names_include(wanted, "session"),
                             .has_views = wanted.count == 0 || names_include(wanted, "views"),
                             .has_prowl = wanted.count == 0 || names_include(wanted, "prowl")};
    bool has_undrawn = names_include(wanted, "replays");
    if (has_undrawn)
        selection->undrawn = drop_wanted(arena, all_replays(arena), wanted);
    int groups = has_undrawn + selection->has_session + selection->has_views + selection->has_prowl;
    const bool are_all_known = selection->replays.count + groups >= wanted.count;
    leave_sandbox_undrawn(selection, arena);
    if (are_all_known)
        return true;
    (void)fputs("Name each test once: \"replays\", \"session\", \"views\", \"prowl\", or NAME for "
                "tests/replays/NAME.replay.\n",
                stderr);
    return false;
}

const Level *inventory_pose_level(Arena *arena, const char *name) {
    return level_file_load_named(
        arena, inventory_print(arena, POSTERN_SOURCE_DIR "/tests/n64/levels/%s.json", name));
}

char *inventory_stem(Arena *arena, const char *path) {
    char *stem = arena_copy_string(arena, path_base(path)), *dot = strrchr(stem, '.');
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
    return arena_copy_string(arena, text);
}
