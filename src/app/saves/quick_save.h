/* The quick save's format: a game in mid-play, with the attempt so far. After the header comes one line,
 *
 *     FINGERPRINT PORTALS IS_RANKED NAME_BYTES POSES_BYTES [CHECKPOINT_BYTES CHECKPOINT_PORTALS]
 *
 * and then, end to end, the level's name, the ghost track's poses, the snapshot of any checkpoint, and that
 * of the game. */
#pragma once

#include "app/saves/checkpoints.h"
#include "app/saves/ghost_track.h"

#define QUICK_SAVE_MAX_NAME_BYTES 4096

/* One attempt at a chamber. */
typedef struct RunStats {
    uint32_t portals; /* opened by the players' guns */
    bool is_ranked;   /* may set a record: played from the start, with no teleport, reload or replay */
    GhostTrack track;
    Checkpoints checkpoints;
} RunStats;

/* The views point into the file. */
typedef struct QuickSave {
    StringView level; /* the name that the level was loaded by, with no NUL */
    Fingerprint fingerprint;
    uint32_t portals;
    bool is_ranked;
    StringView poses, snapshot;
    SavedCheckpoint checkpoint;
} QuickSave;

/* A quick save's file, held in memory. Its `bytes` are NULL if there is none. */
typedef struct SaveBuffer {
    Arena arena;
    StringView file;
} SaveBuffer;

static inline void save_buffer_release(SaveBuffer *buffer) {
    arena_release(&buffer->arena);
    buffer->file = (StringView){0};
}

/* The snapshot is not checked here, since that takes its level. */
SaveStatus quick_save_read(QuickSave *save, StringView file);

StringView quick_save_write(Arena *arena, const char *level, const Game *game, const RunStats *stats);

/* Writes a save that was read, and perhaps changed. */
StringView quick_save_rewrite(Arena *arena, const QuickSave *save);
