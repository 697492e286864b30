#include "host/level_folder.h"

#include <string.h>

#include "compiler/json/json.h"
#include "compiler/level_limits.h"
#include "compiler/pack_manifest.h"
#include "host/paths.h"

void level_watch_add(LevelWatch *watch, const char *path) {
    for (int i = 0; i < watch->files.count; i++)
        if (strcmp(watch->files.items[i].path, path) == 0)
            return;
    WatchedFile file = {arena_copy_string(&watch->arena, path), file_watch_start(path)};
    LIST_PUSH(&watch->arena, watch->files, file);
}

bool level_watch_poll(LevelWatch *watch, uint32_t elapsed_microseconds) {
    bool was_saved = false;
    for (int i = 0; i < watch->files.count; i++)
        was_saved |=
            file_watch_poll(&watch->files.items[i].watch, watch->files.items[i].path, elapsed_microseconds);
    return was_saved;
}

void level_watch_close(LevelWatch *watch) {
    arena_release(&watch->arena);
    *watch = (LevelWatch){0};
}

void level_folder_close(LevelFolder *folder) {
    zip_pack_close(&folder->zip);
    arena_release(&folder->arena);
}

/* What follows `folder` in `path`, or NULL if the path is not that folder or under it. Both are real paths.
 */
static const char *path_under(const char *folder, const char *path) {
    size_t length = strlen(folder) - (*path_base(folder) ? 0 : 1);
    if (strncmp(folder, path, length) != 0 || (path[length] != '/' && path[length] != 0))
        return NULL;
    return path + length + (path[length] == '/');
}

/* A link is not followed, since it may lead out of the pack. */
bool level_folder_is_manifest(const char *path) {
    Arena scratch = {0};
    const char *fault = NULL;
    bool can_be_level = os_file_info(path).kind == OS_FILE_REGULAR && !os_read_link(&scratch, path);
    FileData file =
        can_be_level ? file_try_read(&scratch, path, LEVEL_MAX_FILE_BYTES, &fault) : (FileData){0};
    SourceFile source;
    const Json *root = file.bytes ? json_parse(&source, &scratch, file.bytes, file.size) : NULL;
    bool is_level = root && json_member(&source, root, "entities") && !json_member(&source, root, "chambers");
    arena_release(&scratch);
    return !is_level && path_is_file(path);
}

static const char *nearest_folder_with_manifest(Arena *arena, const char *folder) {
    for (;;) {
        if (level_folder_is_manifest(path_join(arena, folder, PACK_MANIFEST_NAME)))
            return folder;
        const char *parent = path_folder(arena, folder);
        if (strcmp(parent, folder) == 0)
            return NULL;
        folder = parent;
    }
}

const char *level_folder_pack(LevelFolder *folder) {
    if (folder->folder)
        return folder->pack;
    Arena *arena = &folder->arena;
    const char *zip = NULL, *member = zip_pack_split_path(arena, folder->level_path, &zip);
    folder->folder = path_folder(arena, folder->level_path);
    folder->is_zip = member != NULL;
    if (member) {
        folder->zip = zip_pack_open(zip);
        folder->pack = path_resolve(arena, zip);
        folder->within = path_folder(arena, member);
    } else {
        const char *real = os_real_path(arena, folder->folder);
        folder->pack = real ? nearest_folder_with_manifest(arena, real) : NULL;
        folder->within = folder->pack ? path_under(folder->pack, real) : NULL;
    }
    return folder->pack;
}

static SideFile refuse_as_outside(SideFile file, const char *fault) {
    file.fault = fault;
    file.is_outside = true;
    return file;
}

static SideFile read_from_zip(LevelFolder *folder, Arena *arena, SideFile file, size_t max_size) {
    const ZipMember *member = zip_pack_find(&folder->zip, path_join(arena, folder->within, file.name));
    if (!member) {
        file.fault = "is not in the pack";
        return file;
    }
    file.identity = arena_format(arena, "%s/%s", folder->pack, member->name);
    file.bytes = zip_pack_read(&folder->zip, arena, member, max_size, &file.size, &file.fault);
    return file;
}

/* The folder must be in the pack as well as the file, since a level's pack is found from its folder. */
static bool is_linked_out(const LevelFolder *folder, Arena *arena, const SideFile *file) {
    return folder->pack && (!path_under(folder->pack, file->identity) ||
                            !path_under(folder->pack, path_resolve(arena, path_folder(arena, file->path))));
}

static SideFile read_from_disk(const LevelFolder *folder, Arena *arena, SideFile file, size_t max_size) {
    file.identity = os_real_path(arena, file.path);
    if (file.identity && is_linked_out(folder, arena, &file))
        return refuse_as_outside(file, "is a link that leads outside the pack");
    OsFileKind kind = os_file_info(file.path).kind;
    if (!file.identity || kind != OS_FILE_REGULAR) {
        file.fault = !file.identity ? arena_format(arena, "is missing: there is no file %s", file.path)
                     : kind == OS_FILE_FOLDER ? "is a folder, not a file"
                                              : "is a pipe or a device, not a file";
        return file;
    }
    const char *reason = NULL;
    FileData data = file_try_read(arena, file.path, max_size, &reason);
    file.bytes = data.bytes;
    file.size = data.size;
    file.fault = data.bytes ? NULL : arena_format(arena, "cannot be read: %s", reason);
    return file;
}

/* A path that climbs out of the pack is refused by its spelling, even if it comes back, so that a folder
 * behaves as its zip will. A drive letter makes a path absolute on Windows. */
static bool is_spelt_outside(const LevelFolder *folder, Arena *arena, const char *name) {
    char *path = path_join(arena, folder->within, name);
    for (char *letter = path; (letter = strchr(letter, '\\'));)
        *letter = '/';
    return name[0] == '\\' || (name[0] && name[1] == ':') || !zip_pack_normalize(arena, path);
}

SideFile level_folder_read(LevelFolder *folder, Arena *arena, const char *name, size_t max_size) {
    SideFile file = {.name = arena_copy_string(arena, name), .path = ""};
    if (level_folder_pack(folder) && is_spelt_outside(folder, arena, name))
        return refuse_as_outside(file, "is outside the pack, and a pack may use only its own files");
    file.path = path_join(arena, folder->folder, name);
    if (!folder->is_zip)
        file.path = path_in_any_case(arena, file.path);
    if (folder->watch && max_size != SIDE_FILE_NO_BYTES)
        level_watch_add(folder->watch, file.path);
    return folder->is_zip ? read_from_zip(folder, arena, file, max_size)
                          : read_from_disk(folder, arena, file, max_size);
}

static SideFile read_for_compiler(void *folder, Arena *arena, const char *name, size_t max_size) {
    return level_folder_read(folder, arena, name, max_size);
}

LevelInput level_folder_input(LevelFolder *folder, FileData file) {
    return (LevelInput){folder->level_path, file.bytes, file.size, read_for_compiler, folder};
}
