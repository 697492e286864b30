/* Finding and compiling the level that a user names. Every failure is reported. */
#pragma once

#include "app/stage.h"
#include "desktop/files.h"

/* The file that `name` means: a path from `folder` if one is there, else a built-in chamber. NULL if neither.
 */
char *level_locate(Arena *arena, const char *folder, const char *name);

/* Reads no more than the compiler needs in order to refuse a file that is too big. */
FileData level_read(Arena *arena, const char *path);

/* Compiles a LEVEL from the command line, or returns NULL. */
const Level *level_load(Arena *arena, const char *name);

typedef struct LevelFiles {
    const char *folder; /* that relative paths start from */
    bool bakes;         /* whether levels get their look */
} LevelFiles;

/* `files` must outlive the source. */
LevelSource level_files_source(LevelFiles *files);
