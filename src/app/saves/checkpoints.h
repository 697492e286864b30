/* The games that were saved at the last checkpoints of an attempt, for a player who dies to return to. */
#pragma once

#include "base/text/string_view.h"
#include "game/game.h"

typedef struct SavedCheckpoint {
    StringView snapshot; /* NULL `bytes` if there is none */
    uint32_t portals;    /* that had been opened by then */
} SavedCheckpoint;

/* A zeroed one is empty. */
typedef struct Checkpoints {
    SavedCheckpoint latest, earlier;
    Arena latest_arena, earlier_arena;
    uint32_t return_tick; /* that the game last went back to, which the picture fades in from; or 0 */
    bool has_landed;      /* the player has had a footing since the latest, and so a choice */
    int fatal_falls;      /* in a row, from the latest */
} Checkpoints;

/* NULL if there is none. */
static inline const SavedCheckpoint *checkpoints_latest(const Checkpoints *checkpoints) {
    return checkpoints->latest.snapshot.bytes ? &checkpoints->latest : NULL;
}

void checkpoints_add(Checkpoints *checkpoints, const Game *game, uint32_t portals);

/* Adds a copy of one that a quick save held, if it has a snapshot. */
void checkpoints_add_saved(Checkpoints *checkpoints, SavedCheckpoint saved);

/* A checkpoint may be entered in the middle of a fatal fall. After a few deaths with no footing since
 * it, it gives way to the one before. */
void checkpoints_note_death(Checkpoints *checkpoints);

void checkpoints_clear(Checkpoints *checkpoints);
