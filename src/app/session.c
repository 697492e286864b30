#include "app/session_state.h"

static void start_scene(void *context, Stage *stage, bool new_level) {
    Session *session = context;
    session->scene = scene_start(&stage->game_arena, stage->game, stage->chamber.look, session->config.assets,
                                 &session->config.budget);
    if (session->soundscape)
        soundscape_start(session->soundscape, &stage->game_arena, stage->game);
    session->pilot = (Pilot){0};
    session->closing_ticks = 0;
    if (new_level)
        session->level_ticks = 0;

    /* A reload under a menu frees the name and hint that it shows. */
    if (new_level && session->screen > SCREEN_GAME)
        session_open_menu(session, session->parent);
}

static void tick_scene(void *context, __attribute__((unused)) Stage *stage,
                       __attribute__((unused)) const Input *input) {
    Session *session = context;
    scene_tick(session->scene);
    if (session->soundscape)
        soundscape_tick(session->soundscape);
    session->level_ticks++;
}

Session *session_open(Arena *arena, const SessionConfig *config) {
    Session *session = ARENA_NEW(arena, Session, 1);
    session->config = *config;
    session->text = glossary_read(arena, config->text);
    session->campaign = campaign_read(arena, config->campaign);
    session->settings = settings_default();
    if (config->sounds)
        session->soundscape = soundscape_open(arena, config->sounds, config->sound_budget);
    session->chamber = NOT_IN_CAMPAIGN;
    session->best_gun = -1;
    session->stage.source = config->source;
    stage_watch(&session->stage, (Watcher){.context = session, .started = start_scene, .ticked = tick_scene});
    return session;
}

void session_close(Session *session) {
    stage_clear(&session->stage);
    session->screen = SCREEN_OVER;
}

Stage *session_stage(Session *session) {
    return &session->stage;
}

bool session_show_title(Session *session) {
    session->is_backdrop = true;
    session->failed = session->campaign.chamber_count == 0 ||
                      !stage_load(&session->stage, session->campaign.chambers[0].name);
    if (session->failed)
        session->screen = SCREEN_OVER;
    else
        session_open_menu(session, SCREEN_TITLE);
    return !session->failed;
}

bool session_play(Session *session, const char *level) {
    session->is_backdrop = false;
    if (!stage_load(&session->stage, level)) {
        session->screen = SCREEN_OVER;
        return false;
    }
    session->chamber = campaign_find(&session->campaign, level);
    int gun = (int)session->stage.game->players[0].gun;
    session->teaches_controls = gun > session->best_gun;
    session->best_gun = int_max(session->best_gun, gun);
    session->screen = SCREEN_GAME;
    return true;
}

void session_show_replay(Session *session, Replay *replay) {
    session->replay = replay;
    session->screen = SCREEN_GAME;
}

void session_enter_chamber(Session *session, int chamber) {
    if (!session_play(session, session->campaign.chambers[chamber].name) && session_show_title(session))
        session_notify(session, "load_failed");
}

void session_restart(Session *session) {
    stage_restart(&session->stage);
    session->is_backdrop = false;
    session->screen = SCREEN_GAME;
}

/* The chamber is shown from its start, since the view from its exit is mostly a wall. */
static void show_ending(Session *session) {
    stage_restart(&session->stage);
    session->is_backdrop = true;
    session_open_menu(session, SCREEN_ENDING);
}

static void move_on(Session *session) {
    if (session->chamber != NOT_IN_CAMPAIGN && session->chamber + 1 < session->campaign.chamber_count)
        session_enter_chamber(session, session->chamber + 1);
    else
        show_ending(session);
}

static void tick_game(Session *session) {
    const Game *game = session->stage.game;
    Input input = {.players[0] = pilot_take_input(&session->pilot, &game->players[0])};
    if (game->won)
        input.players[0].forward = input.players[0].right = 0;
    stage_tick(&session->stage, &input);
    if (!game->won && (game->player_count > 1 || game->players[0].alive))
        return;
    session->closing_ticks++;
    if (game->won && session->closing_ticks >= VICTORY_TICKS)
        move_on(session);
    else if (!game->won && session->closing_ticks >= DEATH_TICKS)
        session_restart(session);
}

/* The last picture stays up for a moment. */
static void tick_replay(Session *session) {
    if (replay_step(session->replay) == REPLAY_RUNNING)
        return;
    if (!session->stage.game || ++session->closing_ticks >= DEATH_TICKS)
        session->screen = SCREEN_OVER;
}

static void run_ticks(Session *session, uint32_t microseconds) {
    Screen screen = session->screen;
    for (int due = clock_advance(&session->clock, microseconds); due > 0 && session->screen == screen;
         due--) {
        if (session->is_backdrop)
            stage_tick(&session->stage, &(Input){0});
        else if (session->replay)
            tick_replay(session);
        else
            tick_game(session);
    }
}

static void update_game(Session *session, uint32_t microseconds, float seconds) {
    const Controls *controls = &session->controls;
    if (controls->presses[ACTION_COLLISION_VIEW] % 2 == 1) {
        session->shows_collision = !session->shows_collision;
        session_notify(session, session->shows_collision ? "collision_on" : "collision_off");
    }
    if (!session->replay && controls->presses[ACTION_RESTART])
        session_restart(session);
    else if (!session->replay)
        pilot_read(&session->pilot, &session->stage.game->players[0], controls,
                   settings_look(&session->settings), seconds);
    run_ticks(session, microseconds);
    if (controls->presses[ACTION_PAUSE])
        session_pause(session);
}

bool session_update(Session *session, const Controls *controls, uint32_t elapsed_microseconds) {
    uint32_t microseconds =
        elapsed_microseconds < LONGEST_FRAME_MICROSECONDS ? elapsed_microseconds : LONGEST_FRAME_MICROSECONDS;
    float seconds = (float)microseconds / MICROSECONDS_PER_SECOND;
    session->controls = session->block ? (Controls){0} : *controls;
    session->unheard_seconds += seconds;
    session->notice_seconds = float_max(session->notice_seconds - seconds, 0);
    if (session->screen == SCREEN_GAME) {
        update_game(session, microseconds, seconds);
    } else if (session->screen != SCREEN_OVER) {
        if (session->is_backdrop)
            run_ticks(session, microseconds);
        session_work_menu(session, seconds);
    }
    return session->screen != SCREEN_OVER;
}

bool session_is_playing(const Session *session) {
    return session->screen == SCREEN_GAME && !session->replay;
}

bool session_has_failed(const Session *session) {
    return session->failed;
}

void session_set_controls_help(Session *session, const char *key) {
    session->config.controls_help = key;
}

void session_pause(Session *session) {
    if (session->screen == SCREEN_GAME)
        session_open_menu(session, SCREEN_PAUSE);
}

void session_block(Session *session, const char *key) {
    session->block = key ? session_text(session, key) : NULL;
    if (key)
        session_pause(session);
}

void session_notify(Session *session, const char *key) {
    session->notice = session_text(session, key);
    session->notice_seconds = NOTICE_SECONDS;
}
