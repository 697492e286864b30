/* When settings, progress and ghosts are read and written, and what becomes of a bad save. */
#include "app/saves/settings_file.h"
#include "app/session/state.h"

/* A run of changes to the options is saved once. */
#define SETTINGS_DELAY_SECONDS 0.5f

static const SaveName settings_name = {SAVE_SETTINGS}, progress_name = {SAVE_PROGRESS};

static void tell(Session *session, SaveKind kind, const char *key) {
    const char *subject = glossary_joined(&session->text, "your", save_kind_name(kind));
    session_announce(session, subject ? subject : "", session_text(session, key));
}

Text saves_fetch(const Session *session, Arena *arena, SaveName name) {
    const Storage *storage = &session->config.storage;
    return storage->room[name.kind] > 0 ? storage->read(storage->context, arena, name) : (Text){0};
}

bool saves_judge(Session *session, SaveName name, Reading reading) {
    const Storage *storage = &session->config.storage;
    if (reading == READING_GOOD || session->is_locked[name.kind] || storage->room[name.kind] == 0)
        return reading == READING_GOOD;
    session->is_locked[name.kind] = !storage->set_aside(storage->context, name);
    if (session->is_locked[name.kind])
        tell(session, name.kind, "save_locked");
    else
        tell(session, name.kind, reading == READING_NEWER ? "save_newer" : "save_damaged");
    return false;
}

/* What is there is judged again, since another copy of the game may have written it. */
bool saves_store(Session *session, SaveName name, Text file) {
    const Storage *storage = &session->config.storage;
    if (storage->room[name.kind] == 0)
        return true;
    Arena scratch = {0};
    Text old = saves_fetch(session, &scratch, name), contents;
    if (old.bytes)
        saves_judge(session, name, envelope_open(name.kind, old, &contents));
    arena_release(&scratch);
    if (session->is_locked[name.kind])
        return false;
    bool is_written =
        file.bytes && file.size <= storage->room[name.kind] && storage->write(storage->context, name, file);
    if (!is_written)
        tell(session, name.kind, "save_failed");
    return is_written;
}

void saves_open(Session *session) {
    Arena scratch = {0};
    session->settings = settings_default();
    Text file = saves_fetch(session, &scratch, settings_name);
    if (file.bytes)
        saves_judge(session, settings_name, settings_read(&session->settings, file));
    session->saved_settings = session->settings;

    file = saves_fetch(session, &scratch, progress_name);
    if (file.bytes)
        saves_judge(session, progress_name, progress_read(&session->progress, file));
    session->seats[0].tutor.learnt = session->progress.learnt;
    arena_release(&scratch);
}

static bool settings_have_changed(const Session *session) {
    return memcmp(&session->settings, &session->saved_settings, sizeof(Settings)) != 0;
}

static void save_settings(Session *session) {
    Arena scratch = {0};
    saves_store(session, settings_name,
                settings_write(&scratch, &session->settings, session->config.schemes));
    session->saved_settings = session->settings;
    session->unsaved_seconds = 0;
    arena_release(&scratch);
}

/* Two copies of the game that run at once keep each other's records. */
static void take_stored_records(Session *session, Arena *scratch) {
    Text file = saves_fetch(session, scratch, progress_name);
    Progress *stored = ARENA_NEW(scratch, Progress, 1);
    if (!file.bytes || !saves_judge(session, progress_name, progress_read(stored, file)))
        return;
    for (const Record *record = stored->records; record < stored->records + stored->record_count; record++) {
        const Record *own = progress_find_key(&session->progress, record->chamber);
        if (own ? own->fingerprint == record->fingerprint
                : session->progress.record_count < PROGRESS_MAX_RECORDS)
            progress_add(&session->progress, record);
    }
}

static void save_progress(Session *session) {
    Arena scratch = {0};
    session->progress.learnt = session->seats[0].tutor.learnt;
    take_stored_records(session, &scratch);
    saves_store(session, progress_name, progress_write(&scratch, &session->progress));
    arena_release(&scratch);
}

static void save_lessons(Session *session) {
    if (session->progress.learnt != session->seats[0].tutor.learnt)
        save_progress(session);
}

/* Lessons wait for a menu, since a write can take as long as a few frames. */
void saves_update(Session *session, float seconds) {
    if (settings_have_changed(session))
        session->unsaved_seconds += seconds;
    if (session->unsaved_seconds >= SETTINGS_DELAY_SECONDS)
        save_settings(session);
    if (session->screen != SCREEN_GAME)
        save_lessons(session);
}

void saves_close(Session *session) {
    if (settings_have_changed(session))
        save_settings(session);
    save_lessons(session);
}

int saves_reached(const Session *session, bool is_coop) {
    const Campaign *campaign = &session->campaign;
    for (int chamber = 0; chamber < campaign->chamber_count; chamber++)
        if (campaign_is_coop(campaign, chamber) == is_coop &&
            strcmp(chamber_key(campaign->chambers[chamber].name).string,
                   session->progress.reached[is_coop].string) == 0)
            return chamber;
    return NOT_IN_CAMPAIGN;
}

static void reach(Session *session, bool is_coop, int chamber) {
    session->progress.reached[is_coop] =
        chamber_key(chamber == NOT_IN_CAMPAIGN ? "" : session->campaign.chambers[chamber].name);
}

static void load_ghost(Session *session) {
    Arena scratch = {0};
    ChamberKey key = chamber_key(session->stage.name);
    SaveName name = {SAVE_GHOST, key.string};
    Text file = saves_fetch(session, &scratch, name), poses = {0};
    uint32_t fingerprint = 0;
    if (file.bytes && saves_judge(session, name, ghost_read(file, &fingerprint, &poses)) &&
        fingerprint == session->fingerprint)
        track_load(&session->ghost, poses);
    arena_release(&scratch);
}

void saves_note_chamber(Session *session) {
    if (session->ghost.size == 0)
        load_ghost(session);
    if (session->chamber == NOT_IN_CAMPAIGN)
        return;
    bool is_coop = campaign_is_coop(&session->campaign, session->chamber);
    if (saves_reached(session, is_coop) == session->chamber)
        return;
    reach(session, is_coop, session->chamber);
    save_progress(session);
}

/* After the last chamber, play continues in the first that was passed over. */
static void reach_next(Session *session) {
    const Campaign *campaign = &session->campaign;
    bool is_coop = campaign_is_coop(campaign, session->chamber);
    int next = campaign_next(campaign, session->chamber, is_coop);
    if (next == NOT_IN_CAMPAIGN) {
        do
            next = campaign_next(campaign, next, is_coop);
        while (next != NOT_IN_CAMPAIGN && progress_find(&session->progress, campaign->chambers[next].name));
    }
    reach(session, is_coop, next);
}

static void save_ghost(Session *session) {
    Arena scratch = {0};
    const Track *track = &session->run.track;
    track_load(&session->ghost, (Text){(const char *)track->bytes, track->size});
    saves_store(session, (SaveName){SAVE_GHOST, session->result.chamber.string},
                ghost_write(&scratch, session->fingerprint, track));
    arena_release(&scratch);
}

/* A run that is not the best still becomes the ghost where the storage has kept no better one. */
void saves_note_win(Session *session) {
    const Game *game = session->stage.game;
    session->result =
        (Record){chamber_key(session->stage.name), game->tick, session->run.portals, session->fingerprint};
    const Record *best = progress_find_key(&session->progress, session->result.chamber);
    session->best_before = best && best->fingerprint == session->fingerprint ? *best : (Record){0};
    if (!session->run.is_ranked)
        return;
    progress_add(&session->progress, &session->result);
    if (session->chamber != NOT_IN_CAMPAIGN)
        reach_next(session);
    save_progress(session);
    bool beats_ghost = session->ghost.size == 0 || session->run.track.size < session->ghost.size ||
                       game->tick < session->best_before.ticks;
    if (beats_ghost && track_is_whole(&session->run.track, game))
        save_ghost(session);
}
