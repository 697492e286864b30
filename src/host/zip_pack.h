/* A pack in a zip, read in place with libzip. Nothing is unpacked to the disk, so no name in a zip can reach
 * a file outside it. A file in one has a path as if the zip were a folder, such as "mill.zip/weir.json",
 * which paths.h and files.h understand. The folder that holds pack.json stands for the zip's top. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/core/arena.h"

/* Of the zip, and of all its files together once unpacked. */
#define ZIP_PACK_MAX_BYTES ((uint64_t)256 * 1024 * 1024)
#define ZIP_PACK_MAX_FILES 4096

typedef struct ZipMember {
    const char *name, *folded; /* from the pack's top, with forward slashes */
    uint64_t index, size;
    bool is_link;
} ZipMember;

typedef struct ZipPack {
    Arena arena;
    struct zip *zip;
    const char *fault; /* why the zip is refused, as words to follow its name; or NULL */
    int member_count;
    ZipMember *members; /* by folded name */
} ZipPack;

/* Splits a path that leads into a zip. Returns the part within, and sets `zip`; or returns NULL. */
const char *zip_pack_split_path(Arena *arena, const char *path, const char **zip);

/* A path without its "." and ".." parts, or NULL if it is absolute or climbs above its start. */
char *zip_pack_normalize(Arena *arena, const char *path);

/* Reads the zip's directory, and nothing else. Close the pack even if it has a fault. */
ZipPack zip_pack_open(const char *path);
void zip_pack_close(ZipPack *pack);

/* Letter case and the storing of accents matter only among names that are otherwise equal. May return NULL.
 */
const ZipMember *zip_pack_find(ZipPack *pack, const char *name);

/* Returns the first `max_size` bytes with a NUL after them, and sets `size`; or returns NULL, and sets
 * `fault` to words that last as long as `arena`. */
char *zip_pack_read(ZipPack *pack, Arena *arena, const ZipMember *member, size_t max_size, size_t *size,
                    const char **fault);
