#include "desktop/levels.h"

#include <ctype.h>
#include <limits.h>
#include <string.h>

#include "compiler/blame.h"
#include "compiler/look/bake.h"
#include "desktop/paths.h"
#include "desktop/report.h"

char *level_find_built_in(Arena *arena, const char *name) {
    if (strchr(name, '/'))
        return NULL;
    const char *file = path_has_extension(name, ".json") ? name : path_with_suffix(arena, name, ".json");
    char *resource = path_join(arena, "levels", file);
    for (char *letter = resource; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    char *path = path_of_resource(arena, resource);
    return path_is_file(path) ? path : NULL;
}

char *level_locate(Arena *arena, const char *folder, const char *name) {
    char *path = folder ? path_in_any_case(arena, path_join(arena, folder, name)) : NULL;
    if (path && path_is_file(path))
        return path;
    char *built_in = level_find_built_in(arena, name);
    if (!built_in && path)
        report("no level \"%s\": there is no file %s and no built-in chamber of that name", name, path);
    else if (!built_in)
        report("the chamber \"%s\" is missing from %s", name, path_of_resource(arena, "levels"));
    return built_in;
}

FileData level_read(Arena *arena, const char *path) {
    return file_read_start(arena, path, LEVEL_MAX_FILE_BYTES + 1);
}

const Level *level_check_file(Arena *arena, const char *path, FileData file, Diagnostics *diagnostics) {
    const Level *level = level_check(arena, path, file.bytes, file.size, diagnostics);
    const char *next = level ? level_text(level, level->next) : "";
    if (*next && (strlen(next) >= PATH_MAX ||
                  (!path_is_file(path_in_any_case(arena, path_join(arena, path_folder(arena, path), next))) &&
                   !level_find_built_in(arena, next))))
        level_warn_at_key(arena, diagnostics, file.bytes, file.size, "next",
                          "winning leads nowhere: this is no file beside the level, such as \"mill.json\", "
                          "and no built-in chamber");
    return level;
}

Chamber chamber_load(Arena *arena, const char *path, bool bakes) {
    Arena scratch = {0};
    Chamber chamber = {0};
    FileData file = level_read(&scratch, path);
    if (file.bytes) {
        Diagnostics diagnostics = {0};
        chamber.level = level_compile(arena, path, file.bytes, file.size, &diagnostics);
        diagnostics_print(&diagnostics, stderr);
    }
    arena_release(&scratch);
    if (chamber.level && bakes)
        chamber.look = look_bake(arena, chamber.level);
    return chamber;
}

static Chamber load_by_name(void *context, Arena *arena, const char *name) {
    const LevelFiles *files = context;
    const char *path = level_locate(arena, files->folder, name);
    if (path && files->refuses_streams && !path_is_plain_file(path)) {
        report("%s is a pipe or a device, not a level", path);
        return (Chamber){0};
    }
    return path ? chamber_load(arena, path, files->bakes) : (Chamber){0};
}

const Level *level_load(Arena *arena, const char *name) {
    return load_by_name(&(LevelFiles){.folder = "."}, arena, name).level;
}

LevelSource level_files_source(LevelFiles *files) {
    return (LevelSource){files, load_by_name};
}
