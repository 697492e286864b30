/* What there is to test, found on the host. Results live in the arena. */
#pragma once

#include "level/level.h"

typedef struct Names {
    int count;
    const char **items;
} Names;

/* The paths of all that are in tests/replays. */
Names inventory_replays(Arena *arena);

/* The names of the campaign's. */
Names inventory_chambers(Arena *arena);

/* The level that a Pose names, or NULL. */
const Level *inventory_pose_level(Arena *arena, const char *name);

/* A file's name without its folder and extension. */
char *inventory_stem(Arena *arena, const char *path);

__attribute__((format(printf, 2, 3))) char *inventory_print(Arena *arena, const char *format, ...);
