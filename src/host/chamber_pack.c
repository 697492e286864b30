#include "host/chamber_pack.h"

#include <string.h>

#include "host/level_folder.h"
#include "host/paths.h"

static bool is_manifest(const char *path) {
    return strcmp(path_base(path), PACK_MANIFEST_NAME) == 0;
}

const char *chamber_pack_manifest_path(Arena *arena, const char *path) {
    return is_manifest(path) ? path : path_join(arena, path, PACK_MANIFEST_NAME);
}

bool chamber_pack_is_at(const char *path) {
    Arena scratch = {0};
    bool is_pack = (path_has_extension(path, ".zip") && os_file_info(path).kind == OS_FILE_REGULAR) ||
                   level_folder_is_manifest(chamber_pack_manifest_path(&scratch, path));
    arena_release(&scratch);
    return is_pack;
}

static Diagnostics unreadable(Arena *arena, const char *path, const char *noun, const char *fault) {
    Diagnostic error = {.path = "", .message = arena_format(arena, "this %s %s", noun, fault)};
    return (Diagnostics){arena_copy_string(arena, path), 1, arena_copy(arena, &error, 1, sizeof error)};
}

const PackManifest *chamber_pack_read(Arena *arena, const char *path, Diagnostics *diagnostics) {
    LevelFolder folder = {.level_path = chamber_pack_manifest_path(arena, path)};
    SideFile file =
        level_folder_read(&folder, &folder.arena, PACK_MANIFEST_NAME, PACK_MANIFEST_MAX_BYTES + 1);
    LevelInput input = level_folder_input(&folder, (FileData){(char *)file.bytes, file.size});
    const PackManifest *manifest = NULL;
    if (folder.zip.fault)
        *diagnostics = unreadable(arena, folder.folder, "zip", folder.zip.fault);
    else if (!file.bytes)
        *diagnostics = unreadable(arena, folder.level_path, "file", file.fault);
    else
        manifest = pack_manifest_read(arena, &input, diagnostics);
    level_folder_close(&folder);
    return manifest;
}

PackPlace chamber_pack_place_of(Arena *arena, const char *level_path) {
    LevelFolder folder = {.level_path = level_path};
    const char *path = level_folder_pack(&folder);
    PackPlace place = {path ? arena_copy_string(arena, path) : NULL};
    const PackManifest *manifest = path ? chamber_pack_read(arena, place.path, &(Diagnostics){0}) : NULL;
    const char *own =
        manifest ? level_folder_read(&folder, arena, path_base(level_path), SIDE_FILE_NO_BYTES).identity
                 : NULL;
    for (int i = 0; own && i < manifest->chamber_count; i++) {
        if (strcmp(manifest->identities[i], own) == 0) {
            place.manifest = manifest;
            place.index = i;
        }
    }
    level_folder_close(&folder);
    return place;
}
