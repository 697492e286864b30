#include "host/level_files.h"

#include <string.h>

#include "bake/bake.h"
#include "host/chamber_pack.h"
#include "host/paths.h"
#include "host/report.h"

char *level_file_find_built_in(Arena *arena, const char *name) {
    if (strchr(name, '/'))
        return NULL;
    char *resource =
        arena_format(arena, "levels/%s%s", name, path_has_extension(name, ".json") ? "" : ".json");
    for (char *letter = resource; *letter; letter++)
        *letter = (char)ascii_lower(*letter);
    char *path = path_of_resource(arena, resource);
    return path_is_file(path) ? path : NULL;
}

const char *level_file_find_earlier(Arena *arena, Fingerprint fingerprint) {
    const char *path =
        path_of_resource(arena, arena_format(arena, "levels/earlier/%s.json", fingerprint.string));
    return path_is_file(path) ? path : NULL;
}

bool level_file_is_built_in(const char *name, const char *path) {
    Arena arena = {0};
    const char *built_in = level_file_find_built_in(&arena, name);
    bool is_same = built_in && path_is_same_file(built_in, path);
    arena_release(&arena);
    return is_same;
}

const char *level_file_find_with_extension(Arena *arena, const char *folder, const char *name) {
    const char *path =
        path_in_any_case(arena, path_join(arena, folder, arena_format(arena, "%s.json", name)));
    return path_is_file(path) && !level_file_is_built_in(name, path) ? path : NULL;
}

static char *find_first_chamber(Arena *arena, const char *pack) {
    Diagnostics errors;
    const PackManifest *manifest = chamber_pack_read(arena, pack, &errors);
    diagnostics_print(&errors, stderr);
    return manifest ? arena_copy_string(arena, manifest->chambers[0]) : NULL;
}

/* Returns whether `path` leads into a zip that is refused as a whole. */
static bool report_refused_zip(Arena *arena, const char *path) {
    const char *zip = NULL;
    if (!zip_pack_split_path(arena, path, &zip))
        return false;
    ZipPack pack = zip_pack_open(zip);
    bool is_refused = pack.fault != NULL;
    if (is_refused)
        report("%s %s", zip, pack.fault);
    zip_pack_close(&pack);
    return is_refused;
}

char *level_file_locate(Arena *arena, const char *folder, const char *name) {
    char *path = folder ? path_in_any_case(arena, path_join(arena, folder, name)) : NULL;
    if (path && chamber_pack_is_at(path))
        return find_first_chamber(arena, path);
    if (path && path_is_file(path))
        return path;
    if (path && report_refused_zip(arena, path))
        return NULL;
    char *built_in = level_file_find_built_in(arena, name);
    const char *beside = folder ? level_file_find_with_extension(arena, folder, name) : NULL;
    if (beside && built_in)
        report("\"%s\" is the built-in chamber; write \"%s.json\" for the file %s", name, name, beside);
    else if (beside)
        report("no level \"%s\" (did you mean \"%s.json\"?)", name, name);
    else if (!built_in && path && os_file_info(path).kind == OS_FILE_FOLDER)
        report("no level \"%s\": that folder is not a pack, since it has no %s", name, PACK_MANIFEST_NAME);
    else if (!built_in && path)
        report("no level \"%s\": there is no file %s and no built-in chamber of that name", name, path);
    else if (!built_in)
        report("the chamber \"%s\" is missing from %s", name, path_of_resource(arena, "levels"));
    return built_in;
}

FileData level_file_read(Arena *arena, const char *path) {
    return file_read_start(arena, path, LEVEL_MAX_FILE_BYTES + 1);
}

const Level *level_file_compile(Arena *arena, const char *path, FileData file, LevelWatch *watch,
                                Diagnostics *diagnostics) {
    LevelFolder folder = {path, watch};
    LevelInput input = level_folder_input(&folder, file);
    const Level *level = level_compile_input(arena, &input, false, diagnostics);
    level_folder_close(&folder);
    return level;
}

const Level *level_file_load_watched(Arena *arena, const char *path, LevelWatch *watch) {
    Arena scratch = {0};
    Diagnostics diagnostics = {0};
    if (watch)
        level_watch_add(watch, path);
    FileData file = level_file_read(&scratch, path);
    const Level *level = file.bytes ? level_file_compile(arena, path, file, watch, &diagnostics) : NULL;
    diagnostics_print(&diagnostics, stderr);
    arena_release(&scratch);
    return level;
}

Chamber level_file_load(Arena *arena, const char *path, bool bakes) {
    Chamber chamber = {level_file_load_watched(arena, path, NULL)};
    if (chamber.level && bakes)
        chamber.render_data = bake_level(arena, chamber.level);
    return chamber;
}

static Chamber load_by_name(void *context, Arena *arena, const char *name) {
    const LevelFiles *files = context;
    const char *path = level_file_locate(arena, files->folder, name);
    if (path && files->refuses_streams && !path_is_regular_file(path)) {
        report("%s is a pipe or a device, not a level", path);
        return (Chamber){0};
    }
    return path ? level_file_load(arena, path, files->bakes) : (Chamber){0};
}

const Level *level_file_load_named(Arena *arena, const char *name) {
    return load_by_name(&(LevelFiles){.folder = "."}, arena, name).level;
}

LevelSource level_files_source(LevelFiles *files) {
    return (LevelSource){files, load_by_name, .find_entity = level_find_any_spelling};
}
