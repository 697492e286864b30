#include "app/records.h"

#include "game/serialize/fingerprint.h"

/* A ghost is stored under its fingerprint. Format 1 stored it under the key of its chamber. Returns no poses
 * if there is no ghost. */
static StringView read_ghost(SaveStore *saves, Arena *arena, ChamberKey chamber, Fingerprint wanted) {
    const SaveName names[] = {{SAVE_GHOST, wanted.string}, {SAVE_GHOST, chamber.string}};
    for (int i = 0; i < COUNT_OF(names); i++) {
        StringView file = save_store_read(saves, arena, names[i]), poses = {0};
        Fingerprint found;
        if (file.bytes && save_store_accept(saves, names[i], ghost_file_read(file, &found, &poses)) &&
            fingerprints_match(fingerprint_upgrade(chamber.string, found), wanted))
            return poses;
    }
    return (StringView){0};
}

/* Stores the poses if they are fewer than the stored ghost's, or as many with `wins_ties`. Call during a
 * ProgressUpdate, which holds the lock. */
static void offer_ghost(SaveStore *saves, const Run *run, StringView poses, bool wins_ties) {
    Arena scratch = {0};
    StringView stored = read_ghost(saves, &scratch, chamber_key(run->host.name), run->fingerprint);
    if (stored.size == 0 || poses.size < stored.size || (poses.size == stored.size && wins_ties))
        save_store_write(saves, (SaveName){SAVE_GHOST, run->fingerprint.string},
                         ghost_file_write(&scratch, run->fingerprint, poses));
    arena_release(&scratch);
}

/* Until this version of the level is solved, the ghost is that of the last solved version, if that had as
 * many players. */
static void load_ghost(SaveStore *saves, Run *run) {
    Arena scratch = {0};
    StringView poses = read_ghost(saves, &scratch, chamber_key(run->host.name), run->fingerprint);
    const ChamberRecord *earlier = progress_find_earlier(&saves->progress, run->host.name, run->fingerprint);
    run->ghost_is_earlier = poses.size == 0 && earlier;
    if (run->ghost_is_earlier) {
        poses = read_ghost(saves, &scratch, earlier->chamber, earlier->fingerprint);
        if (poses.size != ghost_track_size_at(run->host.game, earlier->ticks))
            poses.size = 0;
    }
    ghost_track_load(&run->ghost, poses);
    arena_release(&scratch);
}

/* With the current fingerprint, the quick save outlasts changes of scenery and notices all other changes. */
static void migrate_quick_save(SaveStore *saves, const Run *run, Fingerprint format_1) {
    QuickSave save;
    if (quick_save_read(&save, saves->quick_save.file) != SAVE_STATUS_OK ||
        !fingerprints_match(save.fingerprint, format_1) || !run_owns_save(run, saves->quick_save.file))
        return;
    SaveBuffer migrated = {0};
    save.fingerprint = run->fingerprint;
    migrated.file = quick_save_rewrite(&migrated.arena, &save);
    save_store_replace_quick_save(saves, migrated);
}

/* The fingerprint of format 1 misses some edits, so another name's record is taken only by a level that has
 * none of its own, as after a rename. */
static const ChamberRecord *find_format_1_record(const Progress *progress, const char *name,
                                                 Fingerprint format_1) {
    const ChamberRecord *of_other_name = NULL;
    ChamberKey key = chamber_key(name);
    for (int i = 0; i < progress->records.count; i++) {
        const ChamberRecord *record = &progress->records.items[i];
        if (!fingerprints_match(record->fingerprint, format_1))
            continue;
        if (chamber_keys_match(record->chamber, key))
            return record;
        of_other_name = record;
    }
    return progress_find(progress, name) ? NULL : of_other_name;
}

static void migrate_record(SaveStore *saves, const Run *run, const ChamberRecord *old) {
    Arena scratch = {0};
    StringView poses = read_ghost(saves, &scratch, old->chamber, old->fingerprint);
    if (poses.size > 0)
        offer_ghost(saves, run, poses, false);
    arena_release(&scratch);
    ChamberRecord record = {chamber_key(run->host.name), old->ticks, old->portals, run->fingerprint};
    if (chamber_keys_match(old->chamber, record.chamber))
        progress_set_fingerprint(&saves->progress, old, run->fingerprint);
    else
        progress_add(&saves->progress, &record);
}

/* Copies a renamed level's record to its new name, by which the menu ticks it and a later edit finds its
 * history. Returns whether the progress changed. */
static bool adopt_record(Progress *progress, const Run *run) {
    ChamberRecord best = progress_best(progress, run->fingerprint);
    best.chamber = chamber_key(run->host.name);
    return run->chamber == NOT_IN_CAMPAIGN && best.ticks > 0 && progress_add(progress, &best);
}

void records_claim(SaveStore *saves, const Run *run) {
    Progress *progress = &saves->progress;
    Fingerprint format_1 = level_fingerprint_v1(run->host.chamber.level);
    migrate_quick_save(saves, run, format_1);
    if (!find_format_1_record(progress, run->host.name, format_1) && !adopt_record(progress, run))
        return;
    ProgressUpdate update = save_store_begin_progress(saves);
    const ChamberRecord *old = find_format_1_record(progress, run->host.name, format_1);
    if (old)
        migrate_record(saves, run, old);
    adopt_record(progress, run);
    save_store_commit_progress(saves, &update);
}

void records_on_enter(SaveStore *saves, Run *run) {
    run->has_quick_save = run_owns_save(run, saves->quick_save.file);
    if (!run->has_loaded_ghost) {
        records_claim(saves, run);
        load_ghost(saves, run);
        run->has_loaded_ghost = true;
        if (run->ghost_is_earlier && run->ghost.size > 0 && settings_is_on(&saves->settings, SETTING_GHOST))
            notices_show(saves->notices, "ghost_earlier");
    }
    if (run->chamber == NOT_IN_CAMPAIGN)
        return;
    bool is_coop = campaign_is_coop(run->campaign, run->chamber);
    if (progress_reached(&saves->progress, run->campaign, is_coop) == run->chamber)
        return;
    ProgressUpdate update = save_store_begin_progress(saves);
    saves->progress.reached[is_coop] = chamber_key(run->campaign->chambers[run->chamber].name);
    save_store_commit_progress(saves, &update);
}

/* After the last chamber, play continues in the first that is unsolved. */
static void reach_next_chamber(Progress *progress, const Campaign *campaign, int chamber) {
    bool is_coop = campaign_is_coop(campaign, chamber);
    int next = campaign_next(campaign, chamber, is_coop);
    if (next == NOT_IN_CAMPAIGN) {
        do
            next = campaign_next(campaign, next, is_coop);
        while (next != NOT_IN_CAMPAIGN && progress_find(progress, campaign->chambers[next].name));
    }
    progress->reached[is_coop] = chamber_key(next == NOT_IN_CAMPAIGN ? "" : campaign->chambers[next].name);
}

/* The record and the ghost change under one lock, so that two running copies keep the best of both. A run
 * that is not the best still becomes the ghost if the storage holds no better one. */
void records_on_win(SaveStore *saves, Run *run) {
    const Game *game = run->host.game;
    const GhostTrack *track = &run->stats.track;
    run->result =
        (ChamberRecord){chamber_key(run->host.name), game->tick, run->stats.portals, run->fingerprint};
    run->best_before = progress_best(&saves->progress, run->fingerprint);
    if (!run->stats.is_ranked)
        return;
    ProgressUpdate update = save_store_begin_progress(saves);
    run->best_before = progress_best(&saves->progress, run->fingerprint); /* with other copies' records */
    progress_add(&saves->progress, &run->result);
    if (run->chamber != NOT_IN_CAMPAIGN)
        reach_next_chamber(&saves->progress, run->campaign, run->chamber);
    if (ghost_track_is_complete(track, game)) {
        StringView poses = {(const char *)track->bytes, track->size};
        offer_ghost(saves, run, poses, game->tick < run->best_before.ticks);
        load_ghost(saves, run);

        /* If the write failed, the new ghost can still be raced until the level is left. */
        if (run->ghost.size == 0 || run->ghost_is_earlier || poses.size < run->ghost.size)
            ghost_track_load(&run->ghost, poses);
        run->ghost_is_earlier = false;
    }
    save_store_commit_progress(saves, &update);
}
