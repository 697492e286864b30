#include <stdio.h>

#include "app/caption.h"
#include "app/lettering.h"
#include "app/session_state.h"
#include "base/trig.h"

#define FADE_SECONDS 0.35f
#define NAME_SECONDS 7.0f
#define CONTROLS_SECONDS 14.0f

/* Behind the title and the ending, the camera looks slowly from side to side. */
#define SWAY_DEGREES 14.0f
#define SWAY_TICKS (40 * TICKS_PER_SECOND)
#define BACKDROP_PITCH 8.0f
#define BACKDROP_YAW (-18.0f) /* brings what the player faces out from behind the menu */

static Viewer backdrop_viewer(const Session *session) {
    const Game *game = session->stage.game;
    float phase = ((float)(game->tick % SWAY_TICKS) + clock_blend(&session->clock)) / SWAY_TICKS;
    Angles angles = {.yaw = game->players[0].yaw + BACKDROP_YAW + SWAY_DEGREES * trig_sin(360 * phase),
                     .pitch = BACKDROP_PITCH};
    return (Viewer){.is_free = true, .camera = {basis_from_angles(angles), player_eye(game, 0).origin}};
}

static void choose_viewers(const Session *session, FrameRequest *request) {
    const Game *game = session->stage.game;
    request->viewer_count = session->replay ? game->player_count : 1;
    for (int player = 0; player < request->viewer_count; player++)
        request->viewers[player].player = player;
    if (session->is_backdrop) {
        request->viewers[0] = backdrop_viewer(session);
    } else if (!session->replay) {
        Angles angles = pilot_angles(&session->pilot, &game->players[0]);
        request->viewers[0] = (Viewer){.has_live_angles = true, .yaw = angles.yaw, .pitch = angles.pitch};
    }
}

/* 0 when no time is left, rising to 1 with a fade's length or more. */
static float fading(float seconds_left) {
    return float_clamp(seconds_left / FADE_SECONDS, 0, 1);
}

static float seconds_of(const Session *session, uint32_t ticks) {
    return ((float)ticks + clock_blend(&session->clock)) * TICK_SECONDS;
}

static void draw_introduction(const Session *session, Overlay *overlay, Area screen) {
    const Level *level = session->stage.chamber.level;
    float seconds = seconds_of(session, session->level_ticks);
    if (seconds < NAME_SECONDS) {
        char label[64] = "";
        if (session->chamber != NOT_IN_CAMPAIGN)
            (void)snprintf(label, sizeof label, "%s %d / %d", session_text(session, "chamber"),
                           session->chamber + 1, session->campaign.chamber_count);
        caption_chamber(overlay, screen, label, level_text(level, level->name),
                        level_text(level, level->hint), fading(NAME_SECONDS - seconds));
    }
    if (session->teaches_controls && seconds < CONTROLS_SECONDS) {
        ControlsHelp help = session_controls_help(session, session->stage.game->players[0].gun);
        if (*help.list)
            caption_controls(overlay, screen, help.list, fading(CONTROLS_SECONDS - seconds));
    }
}

/* The picture dims as one game closes, and clears as the next opens. */
static float dimness(const Session *session) {
    const Game *game = session->stage.game;
    float light = fading(seconds_of(session, game->tick));
    if (session->closing_ticks > 0 && !session->replay) {
        float length = (float)(game->won ? VICTORY_TICKS : DEATH_TICKS) * TICK_SECONDS;
        light = fading(length - seconds_of(session, (uint32_t)session->closing_ticks));
    }
    return 1 - light;
}

static void draw_over_game(const Session *session, Overlay *overlay, Area screen) {
    if (session->stage.game->won)
        caption_banner(overlay, screen, session_text(session, "won"),
                       session->replay ? 1 : fading(seconds_of(session, (uint32_t)session->closing_ticks)));
    else
        draw_introduction(session, overlay, screen);
    if (dimness(session) > 0)
        overlay_rectangle(overlay, screen, ink_thinned(INK_SLATE, dimness(session)));
}

/* A pause is silent but for its menu, and for the music while its volume can be set. */
static void add_sounds(Session *session, Frame *frame) {
    bool is_paused = session->screen != SCREEN_GAME && !session->is_backdrop;
    float volume = settings_volume(&session->settings, SETTING_SOUND_VOLUME);
    SoundRequest request = {.seconds = session->unheard_seconds,
                            .world_volume = is_paused ? 0 : volume,
                            .music_volume = is_paused && session->screen != SCREEN_OPTIONS
                                                ? 0
                                                : settings_volume(&session->settings, SETTING_MUSIC_VOLUME),
                            .menu_volume = volume};
    if (session->soundscape)
        soundscape_plan(session->soundscape, &request, frame);
    session->unheard_seconds = 0;
}

Frame *session_plan(Session *session, int width, int height) {
    bool is_still = session->replay && session->replay->status != REPLAY_RUNNING;
    FrameRequest request = {
        .width = width,
        .height = height,
        .field_of_view = settings_field_of_view(&session->settings),
        .blend = is_still ? 1 : clock_blend(&session->clock),
        .hides_hud = session->screen != SCREEN_GAME,
        .shows_collision = session->shows_collision && !session->is_backdrop,
    };
    choose_viewers(session, &request);
    Frame *frame = scene_plan(session->scene, &request);
    add_sounds(session, frame);

    Area screen = {0, 0, (float)width, (float)height};
    if (session->block)
        caption_banner(&frame->overlay, screen, session->block, 1);
    else if (session->screen == SCREEN_GAME)
        draw_over_game(session, &frame->overlay, screen);
    else
        menu_draw(&session->menu, &frame->overlay, screen);
    if (session->notice_seconds > 0)
        caption_notice(&frame->overlay, screen, session->notice, fading(session->notice_seconds));
    return frame;
}
