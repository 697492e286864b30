/* The level that is loaded and the attempt at it: its game, clock, statistics and ghost. A run can be saved
 * to memory and restored, which serves both quick saves and the suspension of a game under a menu. */
#pragma once

#include "app/saves/progress.h"
#include "app/saves/quick_save.h"
#include "app/tick_clock.h"
#include "replay/replay.h"

/* How long a game goes on after a win, and after a lone player's death. */
#define VICTORY_TICKS (3 * TICKS_PER_SECOND)
#define DEATH_TICKS TICKS_PER_SECOND

typedef struct Run {
    const Campaign *campaign;
    const Campaign *own_chambers; /* the user's; or NULL */
    GameHost host;
    TickClock clock;
    Replay *replay;   /* drives the game in place of the players, unless NULL */
    bool is_backdrop; /* the level is only the picture behind a menu */

    /* The level, over all attempts. */
    int chamber; /* or NOT_IN_CAMPAIGN */
    Fingerprint fingerprint;
    uint32_t level_ticks;
    int deaths;
    bool has_quick_save;
    GhostTrack ghost;
    bool has_loaded_ghost; /* true even if none was stored */
    bool ghost_is_earlier; /* the ghost was recorded before the level was edited */

    /* The current attempt. */
    RunStats stats;
    int closing_ticks;                 /* since the game was won or lost, or the replay ended */
    ChamberRecord result, best_before; /* set by a win; best_before has no ticks after a first win */

    SaveBuffer suspended;
    bool suspended_was_backdrop;
} Run;

/* `ghost_file_bytes` is the size of the largest ghost that can be stored. */
void run_open(Run *run, Arena *arena, LevelSource source, const Campaign *campaign, size_t ghost_file_bytes);
void run_close(Run *run);

/* Call from an observer of the run's host. */
void run_on_start(Run *run, bool new_level);
void run_on_tick(Run *run);

/* Starts the level afresh, and drops any suspended game. On failure no level is loaded. */
bool run_load(Run *run, const char *level);

/* The loaded level's place in its pack, which is among the user's chambers, or in a ROM is the campaign. */
typedef struct RunPack {
    const CampaignPack *pack; /* NULL if the level is in none */
    const char *name;
    const CampaignChamber *chambers; /* the pack's, in order */
    int index, count;
} RunPack;

RunPack run_pack(const Run *run);

/* Whether the level is to stay hidden and still until its light is baked, so that the light does not pop in.
 * An author who has just reloaded it would sooner see the draft. */
bool run_awaits_light(const Run *run);

/* Whether the game is won, or its only player is dead. */
bool run_is_decided(const Run *run);

/* Takes the attempt back to its last checkpoint, or returns false if it has none. */
bool run_return_to_checkpoint(Run *run);

/* After a death: returns to the last checkpoint or, failing that, starts again and returns false. Either way,
 * what has been said to its end is not said again. */
bool run_revive(Run *run);

/* Returns a quick save of the game. The caller releases it. */
SaveBuffer run_save(Run *run);

/* Whether a quick save belongs to the loaded level, by its name or its fingerprint. */
bool run_owns_save(const Run *run, StringView file);

typedef enum RestoreResult { RESTORE_DONE, RESTORE_LEVEL_CHANGED, RESTORE_DAMAGED } RestoreResult;

/* Restores a quick save, loading its level if need be. After a failure, run_resume brings back any game that
 * had to make way. */
RestoreResult run_restore(Run *run, StringView file);

/* Keeps the game in memory, so that another level can be loaded. A game that is already suspended stays. */
void run_suspend(Run *run);

/* Returns false if no game was suspended. A level that was edited meanwhile starts again, and one that no
 * longer loads leaves the host empty. */
bool run_resume(Run *run);
