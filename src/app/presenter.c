#include "app/presenter.h"

#include "base/math/trig.h"
#include "game/player/player_view.h"

/* Behind a menu, the camera pans slowly from side to side. */
#define SWAY_DEGREES 7.0f
#define SWAY_TICKS (30 * TICKS_PER_SECOND)
#define BACKDROP_MAX_TURN 20.0f
#define BACKDROP_MIN_PITCH (-20.0f)
#define BACKDROP_MAX_PITCH 8.0f /* any higher, and walls at the side of the screen seem to topple */

/* Half a screen is narrow, so each half gets a wider field of view. */
#define SPLIT_SCREEN_DEGREES 10.0f

#define BLUR_SECONDS 0.2f
#define VEIL_SECONDS 0.15f

void presenter_number_signs(Presenter *presenter) {
    const Run *run = presenter->run;
    if (run->chamber != NOT_IN_CAMPAIGN)
        scene_set_number(presenter->scene, campaign_number(run->campaign, run->chamber));
    else if (run_pack(run).pack)
        scene_set_number(presenter->scene, run_pack(run).index + 1);
}

void presenter_start_scene(Presenter *presenter, Arena *arena) {
    const Run *run = presenter->run;
    presenter->scene = scene_start(arena, run->host.game, run->host.chamber.render_data, presenter->assets,
                                   &presenter->budget);
    presenter_number_signs(presenter);
}

static void on_started(void *context, GameHost *host, __attribute__((unused)) bool new_level) {
    Presenter *presenter = context;
    Arena *arena = &host->observer_arena;
    presenter_start_scene(presenter, arena);
    if (presenter->audio)
        audio_start(presenter->audio, arena, presenter->run->host.game);
}

static void on_ticked(void *context, __attribute__((unused)) GameHost *host) {
    Presenter *presenter = context;
    scene_tick(presenter->scene);
    if (presenter->audio)
        audio_tick(presenter->audio);
}

static void on_restored(void *context, __attribute__((unused)) GameHost *host) {
    Presenter *presenter = context;
    scene_resync(presenter->scene);
    if (presenter->audio)
        audio_cut(presenter->audio);
}

GameObserver presenter_observer(Presenter *presenter) {
    return (GameObserver){presenter, .is_cosmetic = true, .started = on_started, .ticked = on_ticked,
                          .restored = on_restored};
}

void presenter_point(Presenter *presenter, int player) {
    scene_place_marker(presenter->scene, player);
    if (presenter->audio)
        audio_play_menu_sound(presenter->audio, SOUND_MENU_CHOOSE);
}

/* A backdrop looks between the way that the player faces and the way to the exit. */
static Angles backdrop_angles(const Game *game, vec3s eye) {
    Angles angles = {.yaw = game->players[0].yaw, .pitch = game->players[0].pitch};
    FOR_EACH_ENTITY (game, id, ENTITY_EXIT) {
        Angles exit = angles_towards(vec_flush(vec_sub(aabb_centre(game->level->entities[id].box), eye)));
        float turn = trig_wrap(exit.yaw - angles.yaw);
        if (fabsf(turn) < 3 * BACKDROP_MAX_TURN)
            return (Angles){.yaw = angles.yaw + float_clamp(turn / 2, -BACKDROP_MAX_TURN, BACKDROP_MAX_TURN),
                            .pitch = float_clamp((angles.pitch + exit.pitch) / 2, BACKDROP_MIN_PITCH,
                                                 BACKDROP_MAX_PITCH)};
    }
    return angles;
}

/* The camera turns left, so that the backdrop is centred in the part of the screen beside the menu. */
static Viewer backdrop_viewer(const Game *game, const FrameRequest *request, float blend) {
    vec3s eye = player_eye(game, 0).origin;
    ScreenRect beside = menu_beside((ScreenRect){0, 0, (float)request->width, (float)request->height});
    float half_field = request->field_of_view / 2;
    float phase = ((float)(game->tick % SWAY_TICKS) + blend) / SWAY_TICKS;
    Angles angles = backdrop_angles(game, eye);
    if (game_count_of(game, ENTITY_VIEWPOINT) > 0) {
        const EntityDef *chosen = &game->level->entities[game->by_type[game->type_starts[ENTITY_VIEWPOINT]]];
        eye = chosen->at;
        angles = (Angles){chosen->yaw, chosen->pitch};
    }
    angles.yaw += SWAY_DEGREES * trig_sin(360 * phase) -
                  trig_atan2(beside.x * trig_sin(half_field), beside.height * trig_cos(half_field));
    return (Viewer){.is_free = true, .camera = {basis_from_angles(angles), eye}};
}

static Viewer player_viewer(const Presenter *presenter, int player) {
    const LocalPlayer *seat = local_player(presenter->players, player);
    Angles angles = accumulator_angles(&seat->accumulator, &presenter->run->host.game->players[player]);
    return (Viewer){.player = player,
                    .has_live_angles = !presenter->run->replay,
                    .yaw = angles.yaw,
                    .pitch = angles.pitch,
                    .zoom = seat->zoom,
                    .steadiness = 1 - (float)presenter->labels->settings->chosen[SETTING_VIEW_ROLL] / 2};
}

static void choose_viewers(const Presenter *presenter, FrameRequest *request) {
    const Run *run = presenter->run;
    request->viewer_count = run->is_backdrop || presenter->has_camera ? 1 : run->host.game->player_count;
    for (int player = 0; player < request->viewer_count; player++)
        request->viewers[player] = player_viewer(presenter, player);
    if (run->is_backdrop)
        request->viewers[0] = backdrop_viewer(run->host.game, request, tick_clock_blend(&run->clock));
    else if (presenter->has_camera)
        request->viewers[0] = (Viewer){.is_free = true, .camera = presenter->camera};
    if (request->viewer_count > 1)
        request->field_of_view += SPLIT_SCREEN_DEGREES;
}

static bool is_celebrating(const Run *run) {
    return run->host.game->won && !run->replay;
}

static void ease_blur_and_veil(Presenter *presenter, const Screen *menu) {
    bool blurs = is_celebrating(presenter->run), veils = menu && menu->hides_level;
    if (menu)
        blurs = menu->def->blurs == BLUR_ALWAYS ||
                (menu->def->blurs == BLUR_PAUSED_GAME && !presenter->run->is_backdrop);
    float seconds = presenter->seconds_since_frame;
    presenter->blur = float_flush(float_approach(presenter->blur, blurs ? 1 : 0, seconds / BLUR_SECONDS));
    presenter->veil = float_flush(float_approach(presenter->veil, veils ? 1 : 0, seconds / VEIL_SECONDS));
    if (run_awaits_light(presenter->run))
        presenter->veil = 1;
}

/* Subtitles must work with the sound off, so the voices are planned at full volume and turned down here. */
static void subtitle_sounds(Presenter *presenter, float volume) {
    subtitles_update(&presenter->subtitles, presenter->labels->strings, presenter->voices,
                     presenter->seconds_since_frame);
    for (int i = 0; i < presenter->voices.count; i++) {
        Voice *voice = &presenter->quiet_voices[i];
        *voice = presenter->voices.voices[i];
        if (voice->clip && !sound_is_music(voice->clip->sound))
            voice->gain = float_flush(voice->gain * volume);
    }
    presenter->voices.voices = presenter->quiet_voices;
}

/* A paused game is silent but for its menu, and for the music on a screen that sets its volume. */
static void plan_sounds(Presenter *presenter, const Screen *menu, const Frame *frame) {
    const Settings *settings = presenter->labels->settings;
    bool is_paused = menu && !presenter->run->is_backdrop;
    bool has_subtitles = settings_is_on(settings, SETTING_CAPTIONS);
    float volume = settings_volume(settings, SETTING_SOUND_VOLUME), planned = has_subtitles ? 1 : volume;
    AudioRequest request = {.seconds = presenter->seconds_since_frame,
                            .world_volume = is_paused ? 0 : planned,
                            .music_volume = is_paused && !menu->def->plays_music
                                                ? 0
                                                : settings_volume(settings, SETTING_MUSIC_VOLUME),
                            .menu_volume = planned,
                            .mutes_speech = menu != NULL,
                            .listener_count = frame->viewport_count};
    for (int i = 0; i < frame->viewport_count; i++)
        request.listeners[i] = frame->views[frame->viewports[i].root].camera;
    presenter->voices = audio_plan(presenter->audio, &request);
    if (has_subtitles)
        subtitle_sounds(presenter, volume);
    else
        presenter->subtitles.count = 0;
}

Frame *presenter_plan(Presenter *presenter, const Screen *menu, int width, int height) {
    const Settings *settings = presenter->labels->settings;
    const Run *run = presenter->run;
    bool has_stopped = run->replay && run->replay->status != REPLAY_RUNNING;
    Quality quality = (Quality)settings->chosen[SETTING_QUALITY];
    ease_blur_and_veil(presenter, menu);
    FrameRequest request = {
        .width = width,
        .height = height,
        .field_of_view = settings_number(settings, SETTING_FIELD_OF_VIEW),
        .blend = has_stopped ? 1 : tick_clock_blend(&run->clock),
        .palette = (Palette)settings->chosen[SETTING_PALETTE],
        .quality = quality == QUALITY_AUTOMATIC ? presenter->automatic_quality.quality : quality,
        .render_scale = quality == QUALITY_AUTOMATIC ? presenter->automatic_quality.render_scale : 1,
        .depth = (int)settings_number(settings, SETTING_PORTAL_DEPTH),
        .menu_blur = presenter->blur,
        .lod = presenter->lod,
        .hides_hud = menu || is_celebrating(run),
        .shows_collision = presenter->shows_collision && !run->is_backdrop,
    };
    choose_viewers(presenter, &request);
    if (settings_is_on(settings, SETTING_GHOST) && !run->is_backdrop)
        for (int player = 0; player < run->host.game->player_count; player++)
            request.ghosts[player] = ghost_track_pose(&run->ghost, run->host.game, request.blend, player);
    Frame *frame = scene_plan(presenter->scene, &request);
    if (presenter->audio)
        plan_sounds(presenter, menu, frame);
    presenter->seconds_since_frame = 0;
    if (presenter->veil > 0)
        overlay_rectangle(&frame->overlay, (ScreenRect){0, 0, (float)width, (float)height},
                          ui_fade(UI_BACKING, presenter->veil));
    return frame;
}
