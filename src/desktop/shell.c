#include "desktop/shell.h"

#include "desktop/files.h"
#include "desktop/float_traps.h"
#include "desktop/paths.h"
#include "desktop/report.h"
#include "level/look_assets.h"

#define SOUNDS_FILE "sounds.bank"

/* The game can be played without them, so a failure is reported and no more. */
static const char *read_sounds(Arena *arena, SoundBank *bank) {
    FileData file = file_read_resource(arena, SOUNDS_FILE);
    if (!file.bytes || sound_bank_read(bank, file.bytes, file.size))
        return file.bytes;
    report("%s is damaged or from another version, so there will be no sound",
           path_of_resource(arena, SOUNDS_FILE));
    return NULL;
}

bool shell_open(Shell *shell, LevelSource source) {
    *shell = (Shell){0};
    FileData campaign = file_read_resource(&shell->arena, "data/campaign.txt");
    FileData text = file_read_resource(&shell->arena, "data/text.txt");
    if (!campaign.bytes || !text.bytes)
        return false;
    shell->samples = read_sounds(&shell->arena, &shell->sounds);
    SessionConfig config = {
        .source = source,
        .assets = &assets_fine,
        .budget = budget_default(),
        .sounds = shell->samples ? &shell->sounds : NULL,
        .sound_budget = SOUND_BUDGET_DEFAULT,
        .campaign = {campaign.bytes, campaign.size},
        .text = {text.bytes, text.size},
        .can_quit = true,
    };
    shell->session = session_open(&shell->arena, &config);
    session_stage(shell->session)->tick = game_tick_trapped_in_debug;
    return true;
}

static void show_level(void *context, Stage *stage, bool new_level) {
    const Shell *shell = context;
    if (new_level)
        renderer_set_level(shell->renderer, stage->chamber.level, stage->chamber.look);
}

bool shell_open_window(Shell *shell, WindowSize size) {
    if (!window_open(&shell->window, size))
        return false;
    shell->renderer = renderer_open(SDL_GL_GetProcAddress, &assets_fine);
    if (!shell->renderer)
        return false;
    if (shell->samples)
        shell->speaker = speaker_open(&shell->arena, &shell->sounds, shell->samples);
    devices_start_gamepads();
    stage_watch(session_stage(shell->session), (Watcher){.context = shell, .started = show_level});
    return true;
}

void shell_close(Shell *shell) {
    if (shell->speaker)
        speaker_close(shell->speaker);
    if (shell->renderer)
        renderer_close(shell->renderer);
    if (shell->session)
        session_close(shell->session);
    window_close(&shell->window);
    arena_release(&shell->arena);
}

static bool asks_for_full_screen(const SDL_Event *event) {
    const SDL_Keysym *key = &event->key.keysym;
    return event->type == SDL_KEYDOWN && (key->scancode == SDL_SCANCODE_F11 ||
                                          (key->scancode == SDL_SCANCODE_RETURN && key->mod & KMOD_ALT));
}

static void read_events(Shell *shell) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        bool loses_focus = event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_FOCUS_LOST;
        if (event.type == SDL_QUIT)
            shell->was_closed = true;
        else if (loses_focus && session_is_playing(shell->session))
            session_pause(shell->session);
        else if (!asks_for_full_screen(&event))
            devices_handle(&shell->devices, &event);
        else if (!event.key.repeat)
            window_toggle_full_screen(&shell->window);
    }
}

bool shell_run_frame(Shell *shell) {
    Session *session = shell->session;
    devices_hold_mouse(&shell->devices, session_is_playing(session));
    shell->elapsed_microseconds = window_begin_frame(&shell->window);
    read_events(shell);

    Controls controls = devices_take_controls(&shell->devices);
    session_set_controls_help(session, shell->devices.uses_gamepad ? "gamepad_help" : "keyboard_help");
    if (!session_update(session, &controls, shell->elapsed_microseconds) || shell->was_closed)
        return false;

    WindowSize size = window_size(&shell->window);
    const Frame *frame = session_plan(session, size.width, size.height);
    if (shell->speaker)
        speaker_play(shell->speaker, frame->sounds);
    renderer_draw(shell->renderer, frame, SHADING_FINAL);
    window_end_frame(&shell->window);
    return true;
}
