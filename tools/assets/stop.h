/* Files for the programs that run during the build, which give up at the first thing that goes wrong. */
#pragma once

#include <stdio.h>

#include "base/arena.h"

/* Prints "SUBJECT: error: REASON". */
_Noreturn void stop(const char *subject, const char *reason);

/* With a NUL after it. */
void *read_or_stop(Arena *arena, const char *path);

FILE *create_or_stop(const char *path);

/* Closes the file, and removes it if any write failed. */
void finish_or_stop(FILE *file, const char *path);
