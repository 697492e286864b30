/* Quick saves, and the game that waits while the menu of chambers has the stage. */
#include "app/session/state.h"

static const SaveName quick_name = {SAVE_QUICK};

typedef enum Outcome { OUTCOME_RESTORED, OUTCOME_LEVEL_CHANGED, OUTCOME_REFUSED } Outcome;

static void forget(Keepsake *keepsake) {
    arena_release(&keepsake->arena);
    keepsake->file = (Text){0};
}

static void keep(Keepsake *keepsake, Session *session) {
    forget(keepsake);
    stage_announce_save(&session->stage);
    session->run.is_ranked &= !session->stage.was_assisted;
    keepsake->file = moment_write(&keepsake->arena, session->stage.name, session->stage.game, &session->run);
}

static bool is_on_stage(const Session *session, const Moment *moment) {
    const Stage *stage = &session->stage;
    return stage->game && strlen(stage->name) == moment->level.size &&
           memcmp(stage->name, moment->level.bytes, moment->level.size) == 0;
}

static bool load_level(Session *session, const Moment *moment) {
    Arena scratch = {0};
    char *name =
        memcpy(ARENA_NEW(&scratch, char, moment->level.size + 1), moment->level.bytes, moment->level.size);
    bool is_loaded = stage_load(&session->stage, name);
    arena_release(&scratch);
    return is_loaded;
}

/* If the moment is of another level, a failure leaves that on stage at its start, or nothing. */
static Outcome restore(Session *session, Text file) {
    Moment moment;
    if (moment_read(&moment, file) != READING_GOOD)
        return OUTCOME_REFUSED;
    if (!(is_on_stage(session, &moment) || load_level(session, &moment)) ||
        moment.fingerprint != session->fingerprint)
        return OUTCOME_LEVEL_CHANGED;
    if (!stage_restore(&session->stage, moment.snapshot.bytes, moment.snapshot.size))
        return OUTCOME_REFUSED;
    const Game *game = session->stage.game;
    Run *run = &session->run;
    run->portals = moment.portals;
    run->is_ranked = moment.is_ranked && !game->won;
    track_load(&run->track, moment.poses);
    for (int player = 0; player < game->player_count; player++)
        run->track.crossings[player] = (uint32_t)player_body(game, player)->crossings;
    session->chamber_ticks = session->chamber_ticks > game->tick ? session->chamber_ticks : game->tick;
    return OUTCOME_RESTORED;
}

void moments_open(Session *session) {
    Keepsake *quick = &session->quick_save;
    Moment moment;
    quick->file = saves_fetch(session, &quick->arena, quick_name);
    if (quick->file.bytes && !saves_judge(session, quick_name, moment_read(&moment, quick->file)))
        forget(quick);
}

void moments_close(Session *session) {
    forget(&session->quick_save);
    forget(&session->parked);
}

bool moments_has_quick_save_here(const Session *session) {
    Moment moment;
    return moment_read(&moment, session->quick_save.file) == READING_GOOD && is_on_stage(session, &moment);
}

/* A save made while dying would replace a good one with one that can only die again. */
void moments_quick_save(Session *session) {
    const Game *game = session->stage.game;
    if (game->won || (game->player_count == 1 && !game->players[0].alive)) {
        session_notify(session, "quick_too_late");
        return;
    }
    keep(&session->quick_save, session);
    session->has_quick_save = true;
    if (saves_store(session, quick_name, session->quick_save.file))
        session_notify(session, "quick_saved");
}

void moments_quick_load(Session *session) {
    if (!session->quick_save.file.bytes) {
        session_notify(session, "quick_none");
        return;
    }
    if (!moments_has_quick_save_here(session))
        moments_park(session);
    Outcome outcome = restore(session, session->quick_save.file);
    if (outcome == OUTCOME_RESTORED) {
        moments_drop_parked(session);
        session_begin_chamber(session);
        session_notify(session, "quick_loaded");
        return;
    }
    if (outcome == OUTCOME_REFUSED) {
        saves_judge(session, quick_name, READING_DAMAGED);
        forget(&session->quick_save);
    } else {
        session_notify(session, "quick_stale");
    }
    moments_unpark(session);
}

/* A slip of the finger must not throw away the chamber in hand. */
void moments_press_quick_load(Session *session) {
    if (session->quick_save.file.bytes && !moments_has_quick_save_here(session) &&
        !session_withdraw(session, "quick_elsewhere"))
        session_notify(session, "quick_elsewhere");
    else
        moments_quick_load(session);
}

void moments_park(Session *session) {
    if (session->parked.file.bytes)
        return;
    keep(&session->parked, session);
    session->parked_backdrop = session->is_backdrop;
}

/* A level that was edited meanwhile starts again. */
void moments_unpark(Session *session) {
    if (!session->parked.file.bytes)
        return;
    restore(session, session->parked.file);
    forget(&session->parked);
    session->is_backdrop = session->parked_backdrop;
    if (!session->stage.game) {
        if (session_show_title(session))
            session_notify(session, "load_failed");
    } else if (!session->is_backdrop) {
        session->has_quick_save = moments_has_quick_save_here(session);
        saves_note_chamber(session);
    }
}

void moments_drop_parked(Session *session) {
    forget(&session->parked);
}
