/* The session owns the parts of the application and leads from one level or menu to the next. Only this file
 * knows all of the parts, and none of them calls back into it. */
#include "app/records.h"
#include "app/session_internal.h"

static ScreenId current_screen(const Session *session) {
    return session->screens.top.id;
}

static void on_game_started(void *context, GameHost *host, bool new_level) {
    Session *session = context;
    run_on_start(&session->run, new_level);
    local_players_reset(&session->players, host->game);
    session->rumble = (Rumble){0};
    if (new_level) {
        hud_reset_hints(&session->hud);

        /* An open menu may point to the text of the level that has just been freed. */
        screen_stack_refill(&session->screens);
    }
}

static void on_game_ticked(void *context, GameHost *host) {
    Session *session = context;
    run_on_tick(&session->run);
    rumble_tick(&session->rumble, host->game);
}

/* A restored game is a new attempt, until run_restore brings back the statistics of its save. */
static void on_game_restored(void *context, GameHost *host) {
    on_game_started(context, host, false);
}

Session *session_open(Arena *arena, const SessionConfig *config) {
    Session *session = ARENA_NEW(arena, Session, 1);
    SaveStore *saves = &session->saves;
    const Labels *labels = &session->labels;
    LocalPlayers *players = &session->players;
    Run *run = &session->run;
    AudioScene *audio = config->sounds ? audio_open(arena, config->sounds, config->sound_budget) : NULL;

    session->strings = string_table_parse(arena, config->text);
    session->campaign = campaign_read(arena, config->campaign);
    session->labels = (Labels){&session->strings, &saves->settings, config->key_legend};
    session->notices.strings = &session->strings;
    save_store_open(saves, &config->storage, config->schemes, &session->notices,
                    &players->seats[0].tutorial.learnt);
    run_open(run, arena, config->source, &session->campaign, config->storage.capacity[SAVE_GHOST]);
    run->own_chambers = &session->screens.top.own_chambers;
    session->screens.audio = audio;
    session->screens.top = (Screen){.labels = labels,
                                    .controls = &players->controls,
                                    .saves = saves,
                                    .hud = &session->hud,
                                    .run = run,
                                    .platform = {config->schemes, config->has_window, config->budget.depth}};
    session->hud = (Hud){labels, run, players, &saves->progress};
    session->presenter = (Presenter){labels, run, players, config->assets, config->budget, audio};
    game_host_observe(&run->host, (GameObserver){session, .started = on_game_started,
                                                 .ticked = on_game_ticked, .restored = on_game_restored});
    game_host_observe(&run->host, presenter_observer(&session->presenter));
    return session;
}

void session_close(Session *session) {
    save_store_close(&session->saves);
    run_close(&session->run);
    screen_stack_reset(&session->screens, SCREEN_NONE, 0);
}

/* The session is over unless the caller then opens a screen. */
static bool load_level(Session *session, const char *level) {
    screen_stack_reset(&session->screens, SCREEN_NONE, 0);
    hud_reset_hints(&session->hud);
    return run_load(&session->run, level);
}

/* The title's backdrop is the chamber that Continue leads to. */
bool session_show_title(Session *session) {
    const Campaign *campaign = &session->campaign;
    int chamber = int_max(progress_reached(&session->saves.progress, campaign, false), 0);
    bool is_loaded =
        campaign->chamber_count > 0 && (load_level(session, campaign->chambers[chamber].name) ||
                                        (chamber > 0 && load_level(session, campaign->chambers[0].name)));
    session->run.is_backdrop = true;
    session->has_failed = !is_loaded;
    screen_stack_reset(&session->screens, is_loaded ? SCREEN_TITLE : SCREEN_NONE, 0);
    return is_loaded;
}

static void fall_back_to_title(Session *session) {
    if (session_show_title(session))
        session_notify(session, "load_failed");
}

/* Closes the menus and hands the loaded game to the players. */
static void begin_play(Session *session) {
    session->run.is_backdrop = false;
    screen_stack_reset(&session->screens, SCREEN_GAME, 0);
    records_on_enter(&session->saves, &session->run);
}

/* The chamber that follows in the campaign or in the level's pack, or NULL. */
static const char *listed_next(const Run *run) {
    if (run->chamber == NOT_IN_CAMPAIGN) {
        RunPack pack = run_pack(run);
        return pack.index + 1 < pack.count ? pack.chambers[pack.index + 1].name : NULL;
    }
    int next = campaign_next(run->campaign, run->chamber, campaign_is_coop(run->campaign, run->chamber));
    return next == NOT_IN_CAMPAIGN ? NULL : run->campaign->chambers[next].name;
}

static void prefetch_next_chamber(const Run *run) {
    const LevelSource *source = &run->host.source;
    if (source->prefetch && listed_next(run))
        source->prefetch(source->context, listed_next(run));
}

bool session_play(Session *session, const char *level) {
    if (!load_level(session, level))
        return false;
    begin_play(session);
    session->run.stats.is_ranked = true;
    prefetch_next_chamber(&session->run);
    return true;
}

void session_show_replay(Session *session, Replay *replay) {
    session->run.replay = replay;
    screen_stack_reset(&session->screens, SCREEN_GAME, 0);
}

static void restart(Session *session) {
    game_host_restart(&session->run.host);
    begin_play(session);
    session->run.stats.is_ranked = true;
}

static void revive(Session *session) {
    if (!run_revive(&session->run))
        session->run.stats.is_ranked = true;
    begin_play(session);
}

/* The campaign ends where it began, by daylight. Any other level is shown from its start, since the view from
 * its exit is mostly a wall. */
static void show_ending(Session *session) {
    int last = session->run.chamber;
    session->run.is_backdrop = true;
    if (last == NOT_IN_CAMPAIGN)
        game_host_restart(&session->run.host);
    else
        session->has_failed = !load_level(session, session->campaign.chambers[0].name);
    if (!session->has_failed)
        screen_stack_reset(&session->screens, SCREEN_ENDING, last);
}

/* Returns a name that outlives the current level, or NULL if no level follows. */
static const char *find_next_level(Session *session, Arena *arena) {
    const Run *run = &session->run;
    if (run->chamber != NOT_IN_CAMPAIGN || run_pack(run).pack)
        return listed_next(run);
    const LevelSource *source = &run->host.source;
    const char *next = level_text(run->host.chamber.level, run->host.chamber.level->next);
    if (!*next || !source->locate_next)
        return NULL;
    const char *name = source->locate_next(source->context, arena, next);
    if (!name)
        session_notify(session, "next_missing");
    return name;
}

static void advance_to_next_level(Session *session) {
    Arena arena = {0};
    const char *next = find_next_level(session, &arena);
    if (!next)
        show_ending(session);
    else if (!session_play(session, next))
        fall_back_to_title(session);
    arena_release(&arena);
}

static void resume_suspended_game(Session *session) {
    Run *run = &session->run;
    if (!run_resume(run))
        return;
    if (!run->host.game)
        fall_back_to_title(session);
    else if (!run->is_backdrop)
        records_on_enter(&session->saves, run);
}

/* A save made while dying would replace a good one with one that can only die again. */
static void quick_save(Session *session) {
    if (run_is_decided(&session->run)) {
        session_notify(session, "quick_too_late");
        return;
    }
    session->run.has_quick_save = true;
    if (save_store_replace_quick_save(&session->saves, run_save(&session->run)))
        session_notify(session, "quick_saved");
}

static void quick_load(Session *session) {
    StringView file = session->saves.quick_save.file;
    if (!file.bytes) {
        session_notify(session, "quick_none");
        return;
    }
    RestoreResult result = run_restore(&session->run, file);
    if (result == RESTORE_DONE) {
        begin_play(session);
        session_notify(session, "quick_loaded");
        return;
    }
    if (result == RESTORE_DAMAGED)
        save_store_reject_quick_save(&session->saves);
    else
        session_notify(session, "quick_stale");
    resume_suspended_game(session);
}

/* A save of another level takes a second press, so that a slip of the finger loses nothing. */
static void press_quick_load(Session *session) {
    StringView file = session->saves.quick_save.file;
    if (file.bytes && !run_owns_save(&session->run, file) &&
        !notices_withdraw(&session->notices, "quick_elsewhere"))
        session_notify(session, "quick_elsewhere");
    else
        quick_load(session);
}

static void pop_screen(Session *session) {
    if (screen_stack_pop(&session->screens))
        resume_suspended_game(session);
}

static void execute(Session *session, ScreenCommand command) {
    switch (command.kind) {
    case COMMAND_NONE:
        break;
    case COMMAND_PUSH:
        screen_stack_push(&session->screens, command.screen, command.subject);
        break;
    case COMMAND_POP:
        pop_screen(session);
        break;
    case COMMAND_QUIT:
        session->has_failed = !session->run.host.game;
        screen_stack_reset(&session->screens, SCREEN_NONE, 0);
        break;
    case COMMAND_TITLE:
        session_show_title(session);
        break;
    case COMMAND_PLAY:
        if (!session_play(session, command.level))
            fall_back_to_title(session);
        break;
    case COMMAND_RESTART:
        restart(session);
        break;
    case COMMAND_TO_CHECKPOINT:
        if (run_return_to_checkpoint(&session->run))
            begin_play(session);
        break;
    case COMMAND_RACE_GHOST:
        settings_step(&session->saves.settings, SETTING_GHOST, 1, false);
        restart(session);
        break;
    case COMMAND_SHOW_HINT:
        hud_open_next_hint(&session->hud);
        session->players.seats[0].tutorial.learnt |= PROMPT_BIT(PROMPT_HINT);
        pop_screen(session);
        break;
    case COMMAND_QUICK_SAVE:
        quick_save(session);
        pop_screen(session);
        break;
    case COMMAND_QUICK_LOAD:
        quick_load(session);
        break;
    case COMMAND_RESET_TUTORIAL:
        for (int seat = 0; seat < MAX_PLAYERS; seat++)
            session->players.seats[seat].tutorial = (Tutorial){0};
        break;
    }
}

static void tick_game(Session *session) {
    Run *run = &session->run;
    const Game *game = run->host.game;
    Input input = local_players_take_input(&session->players, game, session->presenter.scene);
    game_host_tick(&run->host, &input);
    if (game_is_at_checkpoint(game))
        session_notify(session, "checkpoint");
    if (!run_is_decided(run))
        return;
    if (game->won && run->closing_ticks == 0) {
        hud_reset_hints(&session->hud);
        records_on_win(&session->saves, run);
    }
    run->closing_ticks++;
    if (game->won && run->closing_ticks >= VICTORY_TICKS)
        advance_to_next_level(session);
    else if (!game->won && run->closing_ticks >= DEATH_TICKS)
        revive(session);
}

/* A replay's last picture stays up for a moment. */
static void tick_replay(Session *session) {
    Run *run = &session->run;
    if (replay_step(run->replay) != REPLAY_RUNNING &&
        (!run->host.game || ++run->closing_ticks >= DEATH_TICKS))
        screen_stack_reset(&session->screens, SCREEN_NONE, 0);
}

static void run_due_ticks(Session *session, uint32_t microseconds) {
    Run *run = &session->run;
    ScreenId screen = current_screen(session);
    int due = tick_clock_advance(&run->clock, microseconds);
    for (; due > 0 && current_screen(session) == screen && !run_awaits_light(run); due--) {
        if (run->is_backdrop)
            game_host_tick(&run->host, &(Input){0});
        else if (run->replay)
            tick_replay(session);
        else
            tick_game(session);
    }
}

static void read_players(Session *session, float seconds) {
    const Run *run = &session->run;
    const Game *game = run->host.game;
    const Controls *controls = &session->players.controls;
    PromptContext context = {game, 0, run->level_ticks, run->deaths, run->has_quick_save};
    local_players_update(&session->players, &session->saves.settings, context, seconds);
    for (int player = 0; player < game->player_count; player++)
        if (local_player(&session->players, player)->controls.presses[ACTION_POINT] &&
            game->player_count > 1 && game->players[player].alive)
            presenter_point(&session->presenter, player);
    if (controls_toggled(controls, ACTION_HINT))
        hud_press_hint(&session->hud);
    if (controls->presses[ACTION_QUICK_SAVE])
        quick_save(session);
    if (controls->presses[ACTION_QUICK_LOAD])
        press_quick_load(session);
    else if (controls->presses[ACTION_RESTART])
        restart(session);
}

static void update_game(Session *session, uint32_t microseconds, float seconds) {
    const Controls *controls = &session->players.controls;
    hud_update(&session->hud, seconds);
    if (controls_toggled(controls, ACTION_COLLISION_VIEW)) {
        session->presenter.shows_collision = !session->presenter.shows_collision;
        session_notify(session, session->presenter.shows_collision ? "collision_on" : "collision_off");
    }
    if (!session->run.replay)
        read_players(session, seconds);
    if (current_screen(session) == SCREEN_GAME)
        run_due_ticks(session, microseconds);
    if (controls->presses[ACTION_PAUSE])
        session_pause(session);
}

static void update_menu(Session *session, uint32_t microseconds, float seconds) {
    if (session->run.is_backdrop)
        run_due_ticks(session, microseconds);
    execute(session, screen_stack_update(&session->screens, seconds));
    screen_stack_refill(&session->screens);
}

bool session_update_devices(Session *session, const Controls *devices, int device_count,
                            uint32_t elapsed_microseconds) {
    if (current_screen(session) == SCREEN_NONE)
        return false;
    uint32_t microseconds =
        elapsed_microseconds < MAX_FRAME_MICROSECONDS ? elapsed_microseconds : MAX_FRAME_MICROSECONDS;
    float seconds = (float)microseconds / MICROSECONDS_PER_SECOND;
    local_players_assign(&session->players, session->run.host.game, devices,
                         session->blocking_message ? 0 : device_count);
    session->presenter.seconds_since_frame += seconds;
    notices_update(&session->notices, seconds);
    if (current_screen(session) == SCREEN_GAME)
        update_game(session, microseconds, seconds);
    else
        update_menu(session, microseconds, seconds);
    save_store_update(&session->saves, seconds, current_screen(session) == SCREEN_GAME);
    return current_screen(session) != SCREEN_NONE;
}

VoiceList session_voices(const Session *session) {
    return session->presenter.voices;
}

Frame *session_plan(Session *session, int width, int height) {
    Presenter *presenter = &session->presenter;
    Screen *screen = &session->screens.top;
    bool is_in_game = screen->id == SCREEN_GAME;
    Frame *frame = presenter_plan(presenter, is_in_game ? NULL : screen, width, height);
    ScreenRect display = {0, 0, (float)width, (float)height};
    if (session->blocking_message)
        widget_banner(&frame->overlay, display, session->blocking_message);
    else if (is_in_game)
        hud_draw(&session->hud, frame, presenter->has_camera ? NULL : presenter->scene,
                 &presenter->subtitles);
    else if (screen->def->draw)
        screen->def->draw(screen, &frame->overlay, display);
    else
        menu_draw(&screen->menu, &frame->overlay, display);
    notices_draw(&session->notices, &frame->overlay, display, !is_in_game && !screen->def->draw,
                 is_in_game ? session->hud.speech_height : 0);
    return frame;
}

GameHost *session_host(Session *session) {
    return &session->run.host;
}

Settings *session_settings(Session *session) {
    return &session->saves.settings;
}

void session_set_render_data(Session *session, const LevelRenderData *render_data) {
    GameHost *host = &session->run.host;
    host->chamber.render_data = render_data;
    presenter_start_scene(&session->presenter, &host->observer_arena);
}

void session_set_lod(Session *session, const Lod *lod) {
    session->presenter.lod = lod;
}

void session_set_automatic_quality(Session *session, QualityStep step) {
    session->presenter.automatic_quality = step;
}

bool session_is_playing(const Session *session) {
    return current_screen(session) == SCREEN_GAME && !session->run.replay;
}

bool session_is_rumbling(const Session *session, int player) {
    return session_is_playing(session) && settings_is_on(&session->saves.settings, SETTING_RUMBLE) &&
           session->rumble.ticks_left[player] > 0;
}

bool session_has_failed(const Session *session) {
    return session->has_failed;
}

void session_set_own_chambers(Session *session, Campaign own) {
    session->screens.top.own_chambers = own;
    session->screens.top.preview = (ChamberPreview){0};
    if (session->run.host.game)
        presenter_number_signs(&session->presenter);
    screen_stack_refill(&session->screens);
}

void session_show_chamber(Session *session, const char *name) {
    ScreenStack *screens = &session->screens;
    int chamber = campaign_find(&screens->top.own_chambers, name);
    if (chamber == NOT_IN_CAMPAIGN || session->run.replay || current_screen(session) == SCREEN_NONE)
        return;
    session_pause(session);
    if (current_screen(session) != SCREEN_CHAMBERS) {
        while (screens->depth > 0 && current_screen(session) != SCREEN_PAUSE)
            pop_screen(session);
        screen_stack_push(screens, SCREEN_CHAMBERS, NOT_IN_CAMPAIGN);
    }
    chamber_select_focus(&screens->top, &screens->top.own_chambers, chamber);
    screen_stack_refill(screens);
}

void session_set_camera(Session *session, const Transform *camera) {
    session->presenter.has_camera = camera != NULL;
    if (camera)
        session->presenter.camera = *camera;
}

void session_pause(Session *session) {
    if (current_screen(session) == SCREEN_GAME)
        screen_stack_push(&session->screens, SCREEN_PAUSE, 0);
}

void session_resume(Session *session) {
    if (current_screen(session) == SCREEN_PAUSE && !session->blocking_message)
        pop_screen(session);
}

void session_block(Session *session, const char *key) {
    session->blocking_message = key ? label_text(&session->labels, key) : NULL;
    if (key)
        session_pause(session);
}

void session_notify(Session *session, const char *key) {
    notices_show(&session->notices, key);
}
