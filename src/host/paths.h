/* Paths, and where the game's own files are. Results live in the arena, and "/" separates folders. A path
 * may lead into a pack's zip, as if that were a folder (see zip_pack.h). */
#pragma once

#include <stdbool.h>

#include "base/core/arena.h"

/* An absolute `name` stays as it is. */
char *path_join(Arena *arena, const char *folder, const char *name);

/* "." for a bare name. */
char *path_folder(Arena *arena, const char *path);

/* What follows the last slash. */
const char *path_base(const char *path);

/* The absolute path, free of links, if `path` exists; otherwise a copy of `path`. */
char *path_resolve(Arena *arena, const char *path);

/* The file that writing to `path` makes or replaces: absolute and free of links, whether or not it exists. */
char *path_to_write(Arena *arena, const char *path);

/* The relative path from `folder` to `path`. Both must exist. */
char *path_relative(Arena *arena, const char *folder, const char *path);

/* `path` with each part that does not exist replaced by one that differs only in letter case, if any. */
char *path_in_any_case(Arena *arena, const char *path);

/* Ignores letter case. `extension` includes the dot. */
bool path_has_extension(const char *path, const char *extension);

/* A copy of `path`, without `extension` if it has that. */
char *path_without_extension(Arena *arena, const char *path, const char *extension);

/* Whether something other than a folder is there. */
bool path_is_file(const char *path);

/* Whether a file is there that is no folder, pipe or device. */
bool path_is_regular_file(const char *path);

bool path_is_same_file(const char *a, const char *b);

char *path_of_program_folder(Arena *arena);

/* Where "data/campaign.txt" or "levels/gap.json" is: in share/postern, beside the program or beside
 * the folder that holds it. */
char *path_of_resource(Arena *arena, const char *name);
