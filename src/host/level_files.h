/* Finding and compiling the level that a user names. Every failure is reported. */
#pragma once

#include "compiler/compiler.h"
#include "host/level_folder.h"
#include "replay/game_host.h"

/* The file of a built-in chamber, or NULL, which is not reported. */
char *level_file_find_built_in(Arena *arena, const char *name);

/* The file of a built-in chamber as a release had it that played otherwise, or NULL, which is not reported.
 */
const char *level_file_find_earlier(Arena *arena, Fingerprint fingerprint);

/* Whether `path` leads to the built-in chamber called `name`. */
bool level_file_is_built_in(const char *name, const char *path);

/* The file NAME.json in `folder`; NULL if there is none, or if it is the built-in chamber of that name. */
const char *level_file_find_with_extension(Arena *arena, const char *folder, const char *name);

/* The file that `name` means: a path from `folder` if one is there, else a built-in chamber; or NULL. With no
 * folder it can only be a built-in chamber. A pack means its first chamber. */
char *level_file_locate(Arena *arena, const char *folder, const char *name);

/* Reads no more than the compiler needs in order to refuse a file that is too big. */
FileData level_file_read(Arena *arena, const char *path);

/* Compiles `file`, which is what `path` holds, with the files that it includes. Nothing is printed. `watch`
 * may be NULL. */
const Level *level_file_compile(Arena *arena, const char *path, FileData file, LevelWatch *watch,
                                Diagnostics *diagnostics);

/* Reads and compiles a file, and prints its errors. `watch`, unless NULL, is given every file that is read.
 */
const Level *level_file_load_watched(Arena *arena, const char *path, LevelWatch *watch);

/* Compiles a file, and with `bakes` also bakes its render data. */
Chamber level_file_load(Arena *arena, const char *path, bool bakes);

/* Compiles a LEVEL from the command line, or returns NULL. */
const Level *level_file_load_named(Arena *arena, const char *name);

typedef struct LevelFiles {
    const char *folder;   /* that relative paths start from */
    bool bakes;           /* whether levels get their render data */
    bool refuses_streams; /* a pipe or device may never end, so a replay may not name one */
} LevelFiles;

/* `files` must outlive the source. */
LevelSource level_files_source(LevelFiles *files);
