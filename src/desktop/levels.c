#include "desktop/levels.h"

#include <ctype.h>
#include <string.h>

#include "compiler/compiler.h"
#include "compiler/look/bake.h"
#include "desktop/paths.h"
#include "desktop/report.h"

static char *locate_built_in(Arena *arena, const char *name) {
    if (strchr(name, '/'))
        return NULL;
    size_t size = strlen(name) + sizeof "levels/.json";
    char *resource = arena_allocate(arena, size, 1);
    (void)snprintf(resource, size, "levels/%s%s", name, path_has_extension(name, ".json") ? "" : ".json");
    for (char *letter = resource; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    char *path = path_of_resource(arena, resource);
    return path_is_file(path) ? path : NULL;
}

char *level_locate(Arena *arena, const char *folder, const char *name) {
    char *path = path_in_any_case(arena, path_join(arena, folder, name));
    if (path_is_file(path))
        return path;
    char *built_in = locate_built_in(arena, name);
    if (!built_in)
        report("no level \"%s\": there is no file %s and no built-in chamber of that name", name, path);
    return built_in;
}

FileData level_read(Arena *arena, const char *path) {
    return file_read_start(arena, path, LEVEL_MAX_FILE_BYTES + 1);
}

static const Level *load_from(Arena *arena, const char *folder, const char *name) {
    Arena scratch = {0};
    const Level *level = NULL;
    const char *path = level_locate(&scratch, folder, name);
    FileData file = path ? level_read(&scratch, path) : (FileData){0};
    if (file.bytes) {
        Diagnostics diagnostics = {0};
        level = level_compile(arena, path, file.bytes, file.size, &diagnostics);
        diagnostics_print(&diagnostics, stderr);
    }
    arena_release(&scratch);
    return level;
}

const Level *level_load(Arena *arena, const char *name) {
    return load_from(arena, ".", name);
}

static Chamber load_chamber(void *context, Arena *arena, const char *name) {
    const LevelFiles *files = context;
    const Level *level = load_from(arena, files->folder, name);
    return (Chamber){level, level && files->bakes ? look_bake(arena, level) : NULL};
}

LevelSource level_files_source(LevelFiles *files) {
    return (LevelSource){files, load_chamber};
}
