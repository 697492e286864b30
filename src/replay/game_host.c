#include "replay/game_host.h"

#include <assert.h>

#include "base/core/float_traps.h"
#include "game/player/player.h"
#include "game/serialize/snapshot.h"

#define FOR_EACH_OBSERVER(host, observer)                                                                    \
    for (const GameObserver *(observer) = (host)->observers;                                                 \
         (observer) < (host)->observers + (host)->observer_count; (observer)++)

static bool is_in(const GameObserver *observer, Audience audience) {
    return audience & (observer->is_cosmetic ? TELL_COSMETIC : TELL_RECORDING);
}

void game_host_observe(GameHost *host, GameObserver observer) {
    assert(host->observer_count < GAME_HOST_MAX_OBSERVERS);
    host->observers[host->observer_count++] = observer;
    if (host->game && observer.started)
        observer.started(observer.context, host, true);
}

static void start_game(GameHost *host, bool new_level) {
    host->game = game_start(&host->game_arena, host->chamber.level);
    host->was_assisted = false;
    FOR_EACH_OBSERVER (host, observer)
        if (observer->started)
            observer->started(observer->context, host, new_level);
}

static void end_game(GameHost *host) {
    FOR_EACH_OBSERVER (host, observer)
        if (host->game && observer->ending)
            observer->ending(observer->context, host);
    arena_release(&host->observer_arena);
    arena_release(&host->game_arena);
    host->game = NULL;
}

static bool replace_level(GameHost *host, const char *name) {
    Arena arena = {0};
    const char *kept_name = arena_copy_string(&arena, name);
    Chamber chamber = host->source.load(host->source.context, &arena, kept_name);
    if (!chamber.level) {
        arena_release(&arena);
        return false;
    }
    game_host_clear(host);
    host->name = kept_name;
    host->chamber = chamber;
    host->level_arena = arena;
    start_game(host, true);
    return true;
}

bool game_host_load(GameHost *host, const char *name) {
    game_host_clear(host);
    return replace_level(host, name);
}

bool game_host_reload(GameHost *host) {
    return replace_level(host, host->name);
}

void game_host_restart(GameHost *host) {
    end_game(host);
    start_game(host, false);
}

void game_host_clear(GameHost *host) {
    end_game(host);
    arena_release(&host->level_arena);
    host->name = NULL;
    host->chamber = (Chamber){0};
}

bool game_host_step(GameHost *host, const GameStep *step, Audience audience) {
    if (step->kind == STEP_TICK)
        (host->tick ? host->tick : game_tick_trapped_in_debug)(host->game, &step->input);
    else if (player_teleport(host->game, step->player, &step->target))
        host->was_assisted = true;
    else
        return false;
    FOR_EACH_OBSERVER (host, observer) {
        if (is_in(observer, audience) && observer->stepped)
            observer->stepped(observer->context, host, step);
        if (is_in(observer, audience) && observer->ticked && step->kind == STEP_TICK)
            observer->ticked(observer->context, host);
    }
    if (step->kind == STEP_TICK && audience & TELL_RECORDING && game_is_at_checkpoint(host->game))
        game_host_announce_save(host);
    return true;
}

void game_host_tick(GameHost *host, const Input *input) {
    game_host_step(host, &(GameStep){STEP_TICK, *input}, TELL_ALL);
}

bool game_host_teleport(GameHost *host, int player, const TeleportTarget *target) {
    return game_host_step(host, &(GameStep){STEP_TELEPORT, .player = player, .target = *target}, TELL_ALL);
}

void game_host_announce_save(GameHost *host) {
    FOR_EACH_OBSERVER (host, observer)
        if (observer->saved)
            observer->saved(observer->context, host);
}

bool game_host_restore(GameHost *host, const void *snapshot, size_t size) {
    if (snapshot_restore(host->game, snapshot, size) != NULL)
        return false;
    host->was_assisted = false;
    game_host_announce_restore(host, TELL_ALL);
    return true;
}

void game_host_announce_restore(GameHost *host, Audience audience) {
    FOR_EACH_OBSERVER (host, observer)
        if (is_in(observer, audience) && observer->restored)
            observer->restored(observer->context, host);
}

void game_tick_trapped_in_debug(Game *game, const Input *input) {
#ifdef NDEBUG
    game_tick(game, input);
#else
    FloatMode before = float_traps_enable();
    game_tick(game, input);
    float_traps_restore(before);
#endif
}
