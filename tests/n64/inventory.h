/* What there is to test, found on the host. Results live in the arena. */
#pragma once

#include "level/level.h"

typedef struct Names {
    int count;
    const char **items;
} Names;

bool names_include(Names names, const char *name);

/* What one run covers. */
typedef struct Selection {
    Names replays;  /* paths */
    Names chambers; /* those of the solo campaign whose replays are among them */
    Names undrawn;  /* paths of the other replays that are played, only for their hashes */
    bool has_session, has_views, has_prowl;
} Selection;

/* Each of `wanted` is a replay's stem, "replays" (all the others, undrawn), "session", "views" or "prowl" (in
 * the chambers named), and none at all means everything. Returns false, having said so, if one is unknown. */
bool inventory_select(Selection *selection, Arena *arena, Names wanted);

/* Whether the name of a level, or the stem of a replay, is the sandbox's. That is no chamber of the ROM, and
 * its game fits in memory only without a scene, so its replays are always undrawn. */
bool inventory_is_sandbox(const char *name);

/* The names of the solo campaign's. */
Names inventory_chambers(Arena *arena);

/* The level that a Pose names, or NULL. */
const Level *inventory_pose_level(Arena *arena, const char *name);

/* A file's name without its folder and extension. */
char *inventory_stem(Arena *arena, const char *path);

__attribute__((format(printf, 2, 3))) char *inventory_print(Arena *arena, const char *format, ...);
