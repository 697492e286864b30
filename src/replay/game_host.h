/* Owns the loaded level and the game that runs in it. Replays and the session drive a GameHost, and all that
 * follows a game, such as the scene, the recorder and the trace, observes it.
 *
 * The host also serves rollback and rewinding (see docs/session.md): a game is restored in place, and steps
 * can be simulated again without telling the observers that have heard them. */
#pragma once

#include "assets/level_render_data.h"
#include "game/game.h"
#include "game/serialize/fingerprint.h"

typedef struct Chamber {
    const Level *level;
    const LevelRenderData *render_data; /* NULL where nothing is drawn */
} Chamber;

/* Where levels come from. `load` builds one in `arena`, or tells the user why not and gives no level. */
typedef struct LevelSource {
    void *context;
    Chamber (*load)(void *context, Arena *arena, const char *name);

    /* Optional: the name to load for the `next` key of the level that was loaded last, or NULL if there is
     * none such. */
    const char *(*locate_next)(void *context, Arena *arena, const char *next);

    /* Optional: stands in for level_find_entity where Unicode's tables can find other spellings of an id. */
    EntityId (*find_entity)(const Level *level, const char *id);

    /* Optional: the name to load for a level that used to go by `name`, or NULL if none is found. */
    const char *(*locate_moved)(void *context, Arena *arena, const char *name, Fingerprint fingerprint);

    /* Optional: the name to load for a built-in chamber as an earlier release had it, or NULL. */
    const char *(*locate_earlier)(Arena *arena, Fingerprint fingerprint);

    /* Optional: a hint that this level is likely to be loaded next. */
    void (*prefetch)(void *context, const char *name);
} LevelSource;

typedef enum GameStepKind { STEP_TICK, STEP_TELEPORT } GameStepKind;

/* One change that is made to a game from outside. The same steps from the same state give the same game. */
typedef struct GameStep {
    GameStepKind kind;
    Input input; /* of a tick */
    int player;  /* of a teleport */
    TeleportTarget target;
} GameStep;

typedef struct GameHost GameHost;

/* Any of the functions may be NULL. */
typedef struct GameObserver {
    void *context;

    /* A cosmetic observer, such as the scene or the audio, only presents the game. Any other is a recording
     * observer, such as the recorder, the trace or a run's statistics, which must hear each step that counts
     * exactly once. */
    bool is_cosmetic;

    void (*started)(void *context, GameHost *host, bool new_level); /* a new Game, at tick 0 */
    void (*ticked)(void *context, GameHost *host);
    void (*stepped)(void *context, GameHost *host, const GameStep *step); /* to log what drives the game */
    void (*saved)(void *context, GameHost *host);    /* the game as it is now may be restored later */
    void (*restored)(void *context, GameHost *host); /* the same Game has jumped to another state */
    void (*ending)(void *context, GameHost *host);   /* before the Game, and perhaps its level, is freed */
} GameObserver;

/* Which observers hear of a step or a restore. */
typedef enum Audience {
    TELL_NOBODY = 0,
    TELL_RECORDING = 1,
    TELL_COSMETIC = 2,
    TELL_ALL = TELL_RECORDING | TELL_COSMETIC
} Audience;

#define GAME_HOST_MAX_OBSERVERS 8

/* Set `source` and leave the rest zero. */
struct GameHost {
    LevelSource source;
    void (*tick)(Game *game, const Input *input); /* replaces game_tick_trapped_in_debug, unless NULL */

    const char *name; /* that the level was loaded by */
    Chamber chamber;
    Game *game;        /* NULL while no level is loaded */
    bool was_assisted; /* by a teleport, reload or replay: this game is no fair run */
    Arena level_arena, game_arena;

    /* For the scene, the audio and whatever else observers build in `started`. It is freed after `ending`,
     * and so outlasts every restore. */
    Arena observer_arena;

    int observer_count;
    GameObserver observers[GAME_HOST_MAX_OBSERVERS];
};

/* Observers are told in the order in which they were added. One that is added while a level is loaded is told
 * at once that the game has started. */
void game_host_observe(GameHost *host, GameObserver observer);

/* Frees the old level first, so that two are never in memory. On failure the host is left empty. */
bool game_host_load(GameHost *host, const char *name);

/* Loads the same level anew. On failure the old game goes on. */
bool game_host_reload(GameHost *host);

void game_host_restart(GameHost *host);

/* Frees the level and the game. The observers stay. */
void game_host_clear(GameHost *host);

/* Returns false, and tells nobody, for a teleport that finds no room. */
bool game_host_step(GameHost *host, const GameStep *step, Audience audience);

/* These two are steps that all observers hear of. */
void game_host_tick(GameHost *host, const Input *input);
bool game_host_teleport(GameHost *host, int player, const TeleportTarget *target);

/* Call on taking a snapshot. */
void game_host_announce_save(GameHost *host);

/* Puts the game in the state that snapshot_write saved, and tells all observers. Nothing is allocated, and
 * `host->game` stays the same. On failure the game is untouched. */
bool game_host_restore(GameHost *host, const void *snapshot, size_t size);

/* For a caller that has changed the game itself, with game_copy or snapshot_restore and perhaps with steps
 * that nobody was told of. */
void game_host_announce_restore(GameHost *host, Audience audience);

/* game_tick, with float traps on in debug builds. A release build would sooner play on. */
void game_tick_trapped_in_debug(Game *game, const Input *input);
