#include "app/run.h"

#include "game/serialize/fingerprint.h"
#include "game/systems/speech.h"

static GhostTrack new_track(Arena *arena, size_t file_bytes) {
    size_t capacity = file_bytes > GHOST_FRAMING_BYTES ? file_bytes - GHOST_FRAMING_BYTES : 0;
    return (GhostTrack){.capacity = capacity, .bytes = ARENA_NEW(arena, uint8_t, capacity)};
}

void run_open(Run *run, Arena *arena, LevelSource source, const Campaign *campaign, size_t ghost_file_bytes) {
    *run = (Run){.campaign = campaign, .host.source = source, .chamber = NOT_IN_CAMPAIGN};
    run->stats.track = new_track(arena, ghost_file_bytes);
    run->ghost = new_track(arena, ghost_file_bytes);
}

void run_close(Run *run) {
    save_buffer_release(&run->suspended);
    checkpoints_clear(&run->stats.checkpoints);
    game_host_clear(&run->host);
}

static void reset_level_state(Run *run) {
    run->chamber = campaign_find(run->campaign, run->host.name);
    run->fingerprint = level_fingerprint(run->host.chamber.level);
    run->level_ticks = 0;
    run->deaths = 0;
    run->ghost.size = 0;
    run->has_loaded_ghost = false;
}

/* An attempt is unranked until the session says otherwise, since reloads and replays start games too. */
void run_on_start(Run *run, bool new_level) {
    if (new_level)
        reset_level_state(run);
    run->closing_ticks = 0;
    checkpoints_clear(&run->stats.checkpoints);
    run->stats =
        (RunStats){.track = {.capacity = run->stats.track.capacity, .bytes = run->stats.track.bytes}};
    ghost_track_sample(&run->stats.track, run->host.game);
}

static bool has_footing(const Player *player) {
    return player->alive && (player->grounded || player->in_tractor || player->swimming != SWIMMING_NOT);
}

void run_on_tick(Run *run) {
    const Game *game = run->host.game;
    run->level_ticks++;
    run->stats.is_ranked &= !run->host.was_assisted;
    if (run->closing_ticks == 0)
        ghost_track_sample(&run->stats.track, game);
    for (const Event *event = game->events; event < game->events + game->event_count; event++) {
        run->stats.portals += event->type == EVENT_PORTAL_OPENED && game->portals[event->subject].was_fired;
        run->deaths += event->type == EVENT_DIED;
    }
    if (game_is_at_checkpoint(game))
        checkpoints_add(&run->stats.checkpoints, game, run->stats.portals);
    run->stats.checkpoints.has_landed |= has_footing(&game->players[0]);
}

/* A level that is already loaded is only restarted, which saves baking its light again. */
bool run_load(Run *run, const char *level) {
    save_buffer_release(&run->suspended);
    if (!run->host.game || strcmp(run->host.name, level) != 0)
        return game_host_load(&run->host, level);
    reset_level_state(run);
    game_host_restart(&run->host);
    return true;
}

RunPack run_pack(const Run *run) {
    const Campaign *list = run->chamber != NOT_IN_CAMPAIGN ? run->campaign : run->own_chambers;
    int chamber = list == run->campaign ? run->chamber : NOT_IN_CAMPAIGN;
    for (int i = 0; list && chamber == NOT_IN_CAMPAIGN && run->host.name && i < list->chamber_count; i++)
        if (strcmp(list->chambers[i].name, run->host.name) == 0)
            chamber = i;
    const Chapter *chapter = list && chamber != NOT_IN_CAMPAIGN ? campaign_chapter(list, chamber) : NULL;
    if (!chapter || !chapter->pack)
        return (RunPack){0};
    Span span = chapter->pack->chambers;
    return (RunPack){chapter->pack, chapter->title, list->chambers + span.first, chamber - span.first,
                     span.count};
}

bool run_awaits_light(const Run *run) {
    const LevelRenderData *render_data = run->host.chamber.render_data;
    return render_data && render_data->is_draft && !run->host.was_assisted;
}

bool run_is_decided(const Run *run) {
    const Game *game = run->host.game;
    return game->won || (game->player_count == 1 && !game->players[0].alive);
}

SaveBuffer run_save(Run *run) {
    SaveBuffer buffer = {0};
    game_host_announce_save(&run->host);
    run->stats.is_ranked &= !run->host.was_assisted;
    buffer.file = quick_save_write(&buffer.arena, run->host.name, run->host.game, &run->stats);
    return buffer;
}

static bool has_name_of(const Run *run, const QuickSave *save) {
    return run->host.game && strlen(run->host.name) == save->level.size &&
           memcmp(run->host.name, save->level.bytes, save->level.size) == 0;
}

/* A save of format 1 holds the older fingerprint. */
static bool has_fingerprint_of(const Run *run, const QuickSave *save) {
    return run->host.game &&
           (fingerprints_match(save->fingerprint, run->fingerprint) ||
            fingerprints_match(save->fingerprint, level_fingerprint_v1(run->host.chamber.level)));
}

bool run_owns_save(const Run *run, StringView file) {
    QuickSave save;
    return quick_save_read(&save, file) == SAVE_STATUS_OK &&
           (has_name_of(run, &save) || (!run->is_backdrop && has_fingerprint_of(run, &save)));
}

/* Loads by name. If that gives another level and `may_search` is set, looks for the fingerprint elsewhere. */
static void load_level_of(Run *run, const QuickSave *save, bool may_search) {
    Arena scratch = {0};
    const LevelSource *source = &run->host.source;
    char *name = memcpy(ARENA_NEW(&scratch, char, save->level.size + 1), save->level.bytes, save->level.size);
    if (!has_name_of(run, save))
        game_host_load(&run->host, name);
    const char *moved = may_search && !has_fingerprint_of(run, save) && source->locate_moved
                            ? source->locate_moved(source->context, &scratch, name, save->fingerprint)
                            : NULL;
    if (moved)
        game_host_load(&run->host, moved);
    arena_release(&scratch);
}

/* The restore begins a new attempt, which is given the old one's poses up to that tick, and its checkpoints.
 * Those are kept aside meanwhile, since beginning an attempt clears them. */
bool run_return_to_checkpoint(Run *run) {
    RunStats stats = run->stats;
    const SavedCheckpoint *checkpoint = checkpoints_latest(&stats.checkpoints);
    if (!checkpoint)
        return false;
    stats.is_ranked &= !run->host.was_assisted;
    run->stats = (RunStats){0};
    bool is_restored = game_host_restore(&run->host, checkpoint->snapshot.bytes, checkpoint->snapshot.size);
    run->stats = stats;
    if (!is_restored)
        return false;
    const Game *game = run->host.game;
    size_t track_size = ghost_track_size_at(game, game->tick);
    run->stats.portals = checkpoint->portals;
    run->stats.checkpoints.return_tick = game->tick;
    run->stats.checkpoints.has_landed = false;
    run->stats.track.size = stats.track.size < track_size ? stats.track.size : track_size;
    run->stats.track.crossings[0] = (uint32_t)player_body(game, 0)->crossings;
    return true;
}

bool run_revive(Run *run) {
    Arena scratch = {0};
    const Game *dead = run->host.game;
    bool *was_said = ARENA_NEW(&scratch, bool, dead->level->entity_count);
    FOR_EACH_ENTITY (dead, id, ENTITY_SPEECH)
        was_said[id] = speech_is_over(dead, id);
    checkpoints_note_death(&run->stats.checkpoints);
    bool has_returned = run_return_to_checkpoint(run);
    if (!has_returned)
        game_host_restart(&run->host);
    FOR_EACH_ENTITY (run->host.game, id, ENTITY_SPEECH)
        if (was_said[id])
            speech_skip(run->host.game, id);
    arena_release(&scratch);
    return has_returned;
}

/* A release that changes how a built-in chamber plays keeps the old one too, so that saves in it still open.
 */
static void load_earlier_version(Run *run, const QuickSave *save) {
    Arena scratch = {0};
    const LevelSource *source = &run->host.source;
    const char *earlier = source->locate_earlier ? source->locate_earlier(&scratch, save->fingerprint) : NULL;
    if (earlier) {
        run_suspend(run);
        game_host_load(&run->host, earlier);
    }
    arena_release(&scratch);
}

static RestoreResult restore_in_loaded_level(Run *run, const QuickSave *save) {
    if (!has_fingerprint_of(run, save))
        return RESTORE_LEVEL_CHANGED;
    if (!game_host_restore(&run->host, save->snapshot.bytes, save->snapshot.size))
        return RESTORE_DAMAGED;
    const Game *game = run->host.game;
    run->stats.portals = save->portals;
    run->stats.is_ranked = save->is_ranked && !game->won;
    ghost_track_load(&run->stats.track, save->poses);
    checkpoints_add_saved(&run->stats.checkpoints, save->checkpoint);
    for (int player = 0; player < game->player_count; player++)
        run->stats.track.crossings[player] = (uint32_t)player_body(game, player)->crossings;
    run->level_ticks = run->level_ticks > game->tick ? run->level_ticks : game->tick;
    return RESTORE_DONE;
}

RestoreResult run_restore(Run *run, StringView file) {
    QuickSave save;
    if (quick_save_read(&save, file) != SAVE_STATUS_OK)
        return RESTORE_DAMAGED;
    if (!run_owns_save(run, file)) {
        run_suspend(run);
        load_level_of(run, &save, true);
    }
    if (!has_fingerprint_of(run, &save))
        load_earlier_version(run, &save);
    RestoreResult result = restore_in_loaded_level(run, &save);
    if (result == RESTORE_DONE)
        save_buffer_release(&run->suspended);
    return result;
}

void run_suspend(Run *run) {
    if (run->suspended.file.bytes)
        return;
    run->suspended = run_save(run);
    run->suspended_was_backdrop = run->is_backdrop;
}

bool run_resume(Run *run) {
    if (!run->suspended.file.bytes)
        return false;
    QuickSave save;
    if (quick_save_read(&save, run->suspended.file) == SAVE_STATUS_OK) {
        load_level_of(run, &save, false);
        restore_in_loaded_level(run, &save);
    }
    save_buffer_release(&run->suspended);
    run->is_backdrop = run->suspended_was_backdrop;
    return true;
}
