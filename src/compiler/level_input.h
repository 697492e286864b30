/* What the compiler is given: the bytes of a level, and a way to read the files that it names. The compiler
 * itself opens nothing, so the host decides what a level may reach. */
#pragma once

#include <stdbool.h>

#include "base/core/arena.h"

/* A file that a level names, such as one that it includes. It lies beside the level, or in the level's pack.
 */
typedef struct SideFile {
    const char *name;     /* the path from the level's folder that it was asked for by */
    const char *path;     /* for messages */
    const char *identity; /* the same for every path that leads to this file */
    const char *bytes;    /* with a NUL after the end; NULL on failure */
    size_t size;
    const char *fault; /* after a failure, words to follow the file's name, such as "leads out of the pack" */
    bool is_outside;   /* of the pack */
} SideFile;

/* As the `max_size` of a read, asks only whether the file is there. */
#define SIDE_FILE_NO_BYTES 0

typedef struct LevelInput {
    const char *path; /* only a name for messages */
    const void *bytes;
    size_t size;

    /* Reads at most `max_size` bytes of the file `name`, a path from the level's folder, into `arena`. If
     * this is NULL, the level may name no file. */
    SideFile (*read)(void *context, Arena *arena, const char *name, size_t max_size);
    void *context;
} LevelInput;
