#include "host/paths.h"

#include <string.h>

#include "base/text/utf8.h"
#include "host/os.h"
#include "host/zip_pack.h"

#define MAX_LINKS 40
#define RESOURCE_FOLDER "share/postern"

/* An installed program is one folder below the root of its tree, and a test is two below the build's. */
#define RESOURCE_SEARCH_DEPTH 2

char *path_join(Arena *arena, const char *folder, const char *name) {
    if (name[0] == '/' || !folder[0] || strcmp(folder, ".") == 0)
        return arena_copy_string(arena, name);
    return arena_format(arena, "%s%s%s", folder, *path_base(folder) ? "/" : "", name);
}

char *path_folder(Arena *arena, const char *path) {
    size_t length = (size_t)(path_base(path) - path);
    char *folder = arena_copy_string(arena, length > 0 ? path : ".");
    folder[length > 1 ? length - 1 : 1] = 0;
    return folder;
}

const char *path_base(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *path_resolve(Arena *arena, const char *path) {
    const char *zip = NULL, *within = zip_pack_split_path(arena, path, &zip);
    char *real = os_real_path(arena, within ? zip : path);
    if (!real || !within)
        return real ? real : arena_copy_string(arena, path);
    ZipPack pack = zip_pack_open(zip);
    const ZipMember *member = zip_pack_find(&pack, within);
    real = arena_format(arena, "%s/%s", real, member ? member->name : within);
    zip_pack_close(&pack);
    return real;
}

/* A file in a zip is known by the zip and its place there. */
static OsFileInfo path_info(const char *path) {
    Arena scratch = {0};
    const char *zip = NULL, *within = zip_pack_split_path(&scratch, path, &zip);
    OsFileInfo info = os_file_info(within ? zip : path);
    if (within) {
        ZipPack pack = zip_pack_open(zip);
        const ZipMember *member = zip_pack_find(&pack, within);
        info.kind = member ? OS_FILE_REGULAR : OS_FILE_NONE;
        info.inode = member ? hash_bytes(info.inode, &member->index, sizeof member->index) : 0;
        zip_pack_close(&pack);
    }
    arena_release(&scratch);
    return info;
}

char *path_to_write(Arena *arena, const char *path) {
    const char *target;
    for (int links = 0; links < MAX_LINKS && (target = os_read_link(arena, path)); links++)
        path = path_join(arena, path_folder(arena, path), target);
    return path_join(arena, path_resolve(arena, path_folder(arena, path)), path_base(path));
}

char *path_relative(Arena *arena, const char *folder, const char *path) {
    const char *from = path_join(arena, path_resolve(arena, folder), "");
    const char *to = path_join(arena, path_resolve(arena, path_folder(arena, path)), path_base(path));
    size_t shared = 0;
    for (size_t i = 0; from[i] && from[i] == to[i]; i++)
        if (from[i] == '/')
            shared = i + 1;
    char *relative = arena_copy_string(arena, to + shared);
    for (const char *slash = strchr(from + shared, '/'); slash; slash = strchr(slash + 1, '/'))
        relative = path_join(arena, "..", relative);
    return relative;
}

/* `name` is the last part of `path`, and is respelt in place. */
static void match_case(const char *folder, const char *path, char *name) {
    if (os_file_info(path).kind != OS_FILE_NONE)
        return;
    Arena scratch = {0};
    OsListing listing = os_list_folder(&scratch, folder);
    for (int i = 0; i < listing.count; i++)
        if (ascii_compare_folded(listing.names[i], name) == 0)
            memcpy(name, listing.names[i], strlen(name) + 1);
    arena_release(&scratch);
}

char *path_in_any_case(Arena *arena, const char *path) {
    char *result = arena_copy_string(arena, path);
    for (char *name = result; *name;) {
        char *end = name + strcspn(name, "/");
        char after = *end;
        *end = 0;
        match_case(path_folder(arena, result), result, name);
        *end = after;
        name = end + (after != 0);
    }
    return result;
}

bool path_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path_base(path), '.');
    return dot && ascii_compare_folded(dot, extension) == 0;
}

char *path_without_extension(Arena *arena, const char *path, const char *extension) {
    char *stem = arena_copy_string(arena, path);
    if (path_has_extension(stem, extension))
        *strrchr(stem, '.') = 0;
    return stem;
}

bool path_is_file(const char *path) {
    OsFileKind kind = path_info(path).kind;
    return kind == OS_FILE_REGULAR || kind == OS_FILE_STREAM;
}

bool path_is_regular_file(const char *path) {
    return path_info(path).kind == OS_FILE_REGULAR;
}

bool path_is_same_file(const char *a, const char *b) {
    OsFileInfo first = path_info(a), second = path_info(b);
    return first.kind != OS_FILE_NONE && first.device == second.device && first.inode == second.inode;
}

char *path_of_program_folder(Arena *arena) {
    const char *program = os_program_path(arena);
    return path_resolve(arena, program ? path_folder(arena, program) : ".");
}

char *path_of_resource(Arena *arena, const char *name) {
    const char *beside = path_of_program_folder(arena), *folder = beside;
    for (int depth = 0; depth <= RESOURCE_SEARCH_DEPTH; depth++, folder = path_folder(arena, folder)) {
        const char *root = path_join(arena, folder, RESOURCE_FOLDER);
        if (os_file_info(root).kind != OS_FILE_NONE)
            return path_join(arena, root, name);
    }
    return path_join(arena, path_join(arena, beside, RESOURCE_FOLDER), name);
}
