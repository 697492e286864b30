#include "app/stage.h"

#include <assert.h>

#include "game/snapshot.h"

void stage_watch(Stage *stage, Watcher watcher) {
    assert(stage->watcher_count < STAGE_MAX_WATCHERS);
    stage->watchers[stage->watcher_count++] = watcher;
    if (stage->game && watcher.started)
        watcher.started(watcher.context, stage, true);
}

static void announce_game(Stage *stage, bool new_level) {
    stage->was_assisted = false;
    for (int i = 0; i < stage->watcher_count; i++)
        if (stage->watchers[i].started)
            stage->watchers[i].started(stage->watchers[i].context, stage, new_level);
}

static void start_game(Stage *stage, bool new_level) {
    stage->game = game_start(&stage->game_arena, stage->chamber.level);
    announce_game(stage, new_level);
}

static void end_game(Stage *stage) {
    for (int i = 0; stage->game && i < stage->watcher_count; i++)
        if (stage->watchers[i].ending)
            stage->watchers[i].ending(stage->watchers[i].context, stage);
    arena_release(&stage->game_arena);
    stage->game = NULL;
}

static bool replace_level(Stage *stage, const char *name) {
    Arena arena = {0};
    const char *kept_name = arena_copy_text(&arena, name);
    Chamber chamber = stage->source.load(stage->source.context, &arena, kept_name);
    if (!chamber.level) {
        arena_release(&arena);
        return false;
    }
    stage_clear(stage);
    stage->name = kept_name;
    stage->chamber = chamber;
    stage->level_arena = arena;
    start_game(stage, true);
    return true;
}

bool stage_load(Stage *stage, const char *name) {
    stage_clear(stage);
    return replace_level(stage, name);
}

bool stage_reload(Stage *stage) {
    return replace_level(stage, stage->name);
}

void stage_restart(Stage *stage) {
    end_game(stage);
    start_game(stage, false);
}

void stage_announce_save(Stage *stage) {
    for (int i = 0; i < stage->watcher_count; i++)
        if (stage->watchers[i].saved)
            stage->watchers[i].saved(stage->watchers[i].context, stage);
}

bool stage_restore(Stage *stage, const void *snapshot, size_t size) {
    Arena arena = {0};
    const char *why = NULL;
    Game *game = snapshot_read(&arena, stage->chamber.level, snapshot, size, &why);
    if (!game) {
        arena_release(&arena);
        return false;
    }
    end_game(stage);
    stage->game_arena = arena;
    stage->game = game;
    announce_game(stage, false);
    return true;
}

void stage_tick(Stage *stage, const Input *input) {
    (stage->tick ? stage->tick : game_tick)(stage->game, input);
    for (int i = 0; i < stage->watcher_count; i++)
        if (stage->watchers[i].ticked)
            stage->watchers[i].ticked(stage->watchers[i].context, stage, input);
}

bool stage_teleport(Stage *stage, int player, const Spot *spot) {
    if (!game_teleport(stage->game, player, spot))
        return false;
    stage->was_assisted = true;
    for (int i = 0; i < stage->watcher_count; i++)
        if (stage->watchers[i].teleported)
            stage->watchers[i].teleported(stage->watchers[i].context, stage, player, spot);
    return true;
}

void stage_clear(Stage *stage) {
    end_game(stage);
    arena_release(&stage->level_arena);
    stage->name = NULL;
    stage->chamber = (Chamber){0};
}
