#include "desktop/main_loop.h"

#include "app/tick_clock.h"
#include "assets/assets.h"
#include "fonts/shaper.h"
#include "host/files.h"
#include "host/paths.h"
#include "host/report.h"
#include "host/user_folder.h"

#define SOUNDS_FILE "sounds.bank"
#define SCAN_MICROSECONDS 1000000

/* The game can be played without sound, so a failure is only reported. */
static const char *read_sounds(Arena *arena, SoundBank *bank) {
    FileData file = file_read_resource(arena, SOUNDS_FILE);
    if (!file.bytes || sound_bank_read(bank, file.bytes, file.size))
        return file.bytes;
    report("%s is damaged or from another version, so there will be no sound",
           path_of_resource(arena, SOUNDS_FILE));
    return NULL;
}

static bool open_session(MainLoop *loop, LevelSource source, bool uses_saves) {
    *loop = (MainLoop){0};
    FileData campaign = file_read_text_resource(&loop->arena, "data/campaign.txt");
    FileData text = file_read_text_resource(&loop->arena, "data/text.txt");
    if (!campaign.bytes || !text.bytes)
        return false;
    loop->samples = read_sounds(&loop->arena, &loop->sounds);
    char *folder = uses_saves ? user_folder_locate(&loop->arena) : NULL;
    if (folder)
        loop->user_chambers.folder = path_join(&loop->arena, folder, USER_CHAMBERS_FOLDER);
    else if (uses_saves)
        report("neither HOME nor XDG_DATA_HOME is set, so nothing will be saved");
    SessionConfig config = {
        .source = source,
        .assets = shaper_assets(),
        .budget = budget_default(),
        .sounds = loop->samples ? &loop->sounds : NULL,
        .sound_budget = AUDIO_BUDGET_DEFAULT,
        .campaign = {campaign.bytes, campaign.size},
        .text = {text.bytes, text.size},
        .storage = user_folder_storage(folder),
        .schemes = SCHEME_BIT(SCHEME_KEYBOARD) | SCHEME_BIT(SCHEME_GAMEPAD),
        .has_window = true,
        .key_legend = input_devices_key_legend,
    };
    config.budget.depth = MAX_PORTAL_DEPTH_SETTING;
    loop->session = session_open(&loop->arena, &config);
    loop->devices.bindings = &session_settings(loop->session)->bindings;
    loop->microseconds_since_scan = SCAN_MICROSECONDS;
    return true;
}

bool main_loop_open(MainLoop *loop, LevelSource source) {
    return open_session(loop, source, true);
}

bool main_loop_open_with_defaults(MainLoop *loop, LevelSource source) {
    return open_session(loop, source, false);
}

static void show_level(void *context, GameHost *host, bool new_level) {
    MainLoop *loop = context;
    if (!new_level)
        return;
    renderer_set_level(loop->renderer, host->chamber.level, host->chamber.render_data);
    auto_quality_forget(&loop->quality);
}

static void replace_draft(MainLoop *loop) {
    GameHost *host = session_host(loop->session);
    const LevelRenderData *draft = host->chamber.render_data;
    const LevelRenderData *baked = draft && draft->is_draft ? light_baker_poll(&loop->baker) : NULL;
    if (!baked)
        return;
    session_set_render_data(loop->session, baked);
    show_level(loop, host, true);
}

/* The first level's light is baked while the window opens. There is no picture to hold yet, so it is awaited.
 */
bool main_loop_open_window(MainLoop *loop, WindowSize size) {
    if (!window_open(&loop->window, size))
        return false;
    loop->renderer = renderer_open(SDL_GL_GetProcAddress, shaper_assets());
    if (!loop->renderer)
        return false;
    loop->quality = auto_quality_start(renderer_suited_quality(loop->renderer));
    if (loop->samples)
        loop->audio = audio_device_open(&loop->arena, loop->samples);
    input_devices_start_gamepads();
    game_host_observe(session_host(loop->session),
                      (GameObserver){loop, .is_cosmetic = true, .started = show_level});
    light_baker_wait(&loop->baker);
    replace_draft(loop);
    return true;
}

void main_loop_close(MainLoop *loop) {
    if (loop->audio)
        audio_device_close(loop->audio);
    renderer_close(loop->renderer);
    if (loop->session)
        session_close(loop->session);
    light_baker_close(&loop->baker);
    user_chambers_close(&loop->user_chambers);
    window_close(&loop->window);
    arena_release(&loop->arena);
}

static bool asks_for_full_screen(const SDL_Event *event) {
    const SDL_Keysym *key = &event->key.keysym;
    return event->type == SDL_KEYDOWN && (key->scancode == SDL_SCANCODE_F11 ||
                                          (key->scancode == SDL_SCANCODE_RETURN && key->mod & KMOD_ALT));
}

static void scan_user_chambers(MainLoop *loop) {
    loop->microseconds_since_scan = 0;
    if (user_chambers_refresh(&loop->user_chambers))
        session_set_own_chambers(loop->session, loop->user_chambers.list);
}

static void handle_dropped_file(MainLoop *loop, char *path) {
    const char *name = user_chambers_add_dropped(&loop->user_chambers, path);
    SDL_free(path);
    scan_user_chambers(loop);
    if (name)
        session_show_chamber(loop->session, name);
    else
        session_notify(loop->session, "not_a_chamber");
}

static void handle_event(MainLoop *loop, const SDL_Event *event) {
    bool loses_focus = event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_FOCUS_LOST;
    window_handle_event(&loop->window, event);
    if (event->type == SDL_QUIT)
        loop->was_closed = true;
    else if (event->type == SDL_DROPFILE)
        handle_dropped_file(loop, event->drop.file);
    else if (loses_focus && session_is_playing(loop->session))
        session_pause(loop->session);
    else if (!asks_for_full_screen(event))
        input_devices_handle(&loop->devices, event);
    else if (!event->key.repeat)
        settings_step(session_settings(loop->session), SETTING_FULL_SCREEN, 1, true);
}

/* A press may lead to another menu, so later events wait for the next frame, however slow frames are. */
static void read_events(MainLoop *loop) {
    const MainLoopHooks *hooks = &loop->hooks;
    Action last = session_is_playing(loop->session) ? ACTION_PAUSE : ACTION_COUNT;
    for (SDL_Event event; !input_devices_have_press(&loop->devices, last) && SDL_PollEvent(&event);)
        if (!hooks->event || !hooks->event(hooks->context, &event))
            handle_event(loop, &event);
}

static float elapsed_seconds(const MainLoop *loop) {
    return (float)loop->elapsed_microseconds / MICROSECONDS_PER_SECOND;
}

/* Reading the folder of the user's chambers could cost a frame, so during play that is done only for a pack
 * that has just been entered. */
static bool update(MainLoop *loop) {
    const MainLoopHooks *hooks = &loop->hooks;
    read_events(loop);
    const bool is_due = loop->microseconds_since_scan >= SCAN_MICROSECONDS;
    if (loop->user_chambers.is_stale || (is_due && !session_is_playing(loop->session)))
        scan_user_chambers(loop);
    else if (!is_due)
        loop->microseconds_since_scan += SDL_min(loop->elapsed_microseconds, SCAN_MICROSECONDS);

    Controls controls[INPUT_DEVICES_MAX];
    int count = input_devices_take_controls(&loop->devices, controls);
    float density = window_pixel_density(&loop->window);
    controls[0].pointer_x *= density;
    controls[0].pointer_y *= density;
    if (hooks->controls)
        hooks->controls(hooks->context, &controls[0], elapsed_seconds(loop));
    return session_update_devices(loop->session, controls, count, loop->elapsed_microseconds) &&
           !loop->was_closed;
}

static void adapt_quality(MainLoop *loop) {
    const GameWindow *window = &loop->window;
    float seconds = elapsed_seconds(loop),
          slept = (float)window->slept_microseconds / MICROSECONDS_PER_SECOND;
    if (loop->was_typical)
        auto_quality_add(&loop->quality,
                         (FrameSample){seconds, seconds - slept,
                                       (float)window->target_frame_microseconds / MICROSECONDS_PER_SECOND,
                                       window_size(window).height});
    session_set_automatic_quality(loop->session, auto_quality_step(&loop->quality));
}

/* A menu's blur and a bake take time that play will not, and a hidden window may be slowed on purpose. */
static bool is_typical(const MainLoop *loop, const Frame *frame) {
    return session_settings(loop->session)->chosen[SETTING_QUALITY] == QUALITY_AUTOMATIC &&
           frame->menu_blur == 0 && !light_baker_is_busy(&loop->baker) && window_is_visible(&loop->window);
}

bool main_loop_run_frame(MainLoop *loop) {
    Session *session = loop->session;
    const Settings *settings = session_settings(session);
    window_set_mode(&loop->window, settings_is_on(settings, SETTING_FULL_SCREEN),
                    settings_is_on(settings, SETTING_VSYNC));
    input_devices_hold_mouse(&loop->devices, session_is_playing(session));
    loop->elapsed_microseconds = window_begin_frame(&loop->window);
    adapt_quality(loop);
    replace_draft(loop);
    if (!update(loop))
        return false;

    WindowSize size = window_size(&loop->window);
    Frame *frame = session_plan(session, size.width, size.height);
    if (loop->hooks.frame)
        loop->hooks.frame(loop->hooks.context, frame);
    if (loop->audio)
        audio_device_play(loop->audio, session_voices(loop->session), elapsed_seconds(loop));
    loop->was_typical = is_typical(loop, frame);
    renderer_draw(loop->renderer, frame);
    window_end_frame(&loop->window);
    return true;
}
