#include "n64/console.h"

#include "n64/libdragon_shim.h"

/* A third framebuffer lets the next frame begin while one waits for the television. */
#define PICTURE_COUNT 3

#define WAKING_TICKS 10000

#define USUAL_SOUND_TICKS 16000

#define FRAME_COUNTER_TICKS ((float)CPU_FREQUENCY / 2 / 30)

/* As rspq_wait, but that wakes the RSP only once, and in an emulator it may be just then falling asleep. */
void console_finish_drawing(void) {
    rdpq_fence();
    rspq_syncpoint_t end = rspq_syncpoint_new();
    while (!rspq_syncpoint_check(end)) {
        rspq_flush();
        wait_ticks(WAKING_TICKS);
    }
}

static void reset_governor(void *context, __attribute__((unused)) GameHost *host) {
    ((Console *)context)->governor = LOD_GOVERNOR_AFTER_LOADING;
}

/* The RDP may still be reading the lightmaps of a chamber that is about to be freed. */
static void finish_game(void *context, GameHost *host) {
    console_finish_drawing();
    reset_governor(context, host);
}

static void start_hardware(void) {
    debug_init_isviewer();
    timer_init();
    joypad_init();
    dfs_init(DFS_DEFAULT_LOCATION);
    display_init((resolution_t){.width = DISPLAY_WIDTH, .height = DISPLAY_HEIGHT}, DEPTH_16_BPP,
                 PICTURE_COUNT, GAMMA_NONE, FILTERS_RESAMPLE_ANTIALIAS_DEDITHER);
    rdpq_init();
    rdpq_config_disable(RDPQ_CFG_AUTOSYNCPIPE | RDPQ_CFG_AUTOSYNCLOAD | RDPQ_CFG_AUTOSYNCTILE);
}

void console_start(Console *console) {
    start_hardware();

    /* This depth buffer is in another bank of memory than the pictures, which makes the RDP quicker. */
    *console = (Console){.depth = display_get_zbuf(),
                         .rom_fs.folder = "chambers",
                         .sram = sram_open(),
                         .governor = LOD_GOVERNOR_AFTER_LOADING};
    Arena *arena = &console->arena;
    console->renderer = rdp_renderer_open(arena, &assets_coarse, false);
    console->audio = audio_output_open(arena, AUDIO_BUDGET_SMALL.voices);
    console->session =
        session_open(arena, &(SessionConfig){.source = rom_fs_level_source(&console->rom_fs),
                                             .assets = &assets_coarse,
                                             .budget = budget_small(),
                                             .sounds = audio_output_bank(console->audio),
                                             .sound_budget = AUDIO_BUDGET_SMALL,
                                             .campaign = rom_fs_read(arena, "data", "campaign", "txt"),
                                             .text = rom_fs_read(arena, "data", "text", "txt"),
                                             .storage = save_memory_storage(&console->sram),
                                             .schemes = SCHEME_BIT(SCHEME_CONSOLE)});
    game_host_observe(
        session_host(console->session),
        (GameObserver){console, .is_cosmetic = true, .restored = reset_governor, .ending = finish_game});
    console->last_microseconds = get_ticks_us();
}

static bool has_controller(joypad_port_t port) {
    joypad_style_t style = joypad_get_style(port);
    return style == JOYPAD_STYLE_N64 || style == JOYPAD_STYLE_GCN;
}

/* Returns how many controllers there are. The first port always counts. */
static int read_controllers(Console *console, Controls controls[MAX_PLAYERS], uint32_t microseconds) {
    joypad_poll();
    session_block(console->session, has_controller(JOYPAD_PORT_1) ? NULL : "no_controller");
    int count = 1 + has_controller(JOYPAD_PORT_2);
    for (int port = 0; port < count; port++) {
        joypad_inputs_t inputs = joypad_get_inputs((joypad_port_t)port);
        controls[port] = pad_controls(&console->pads[port], session_settings(console->session),
                                      (PadReading){inputs.btn.raw, inputs.stick_x, inputs.stick_y},
                                      (float)microseconds / 1e6f);
    }
    return count;
}

/* Each change is a message to the controller, so only changes are sent. */
static void set_rumble(joypad_port_t port, bool is_on) {
    if (joypad_get_rumble_supported(port) && joypad_get_rumble_active(port) != is_on)
        joypad_set_rumble_active(port, is_on);
}

void console_draw(Console *console, surface_t *picture, const Frame *frame, const Level *level) {
    if (frame->viewport_count > 0)
        rom_fs_relight(&console->rom_fs, &frame->live_lamps, frame->views[0].camera.origin);
    rdpq_attach(picture, console->depth);
    rdp_renderer_draw(console->renderer, frame, &lod_steps[console->governor.step], level,
                      &console->rom_fs.rom_mesh);
}

/* Returns the counter ticks since `*mark`, and moves that to now. */
static uint32_t lap(uint32_t *mark) {
    uint32_t before = *mark;
    *mark = TICKS_READ();
    return *mark - before;
}

/* The ticks are done, and the rest of this frame will cost about what it did in the last. Ticks that are slow
 * only once, as at an impact, are no reason to give up detail. Nor is sound, which costs much only as it
 * starts. */
static void choose_lod(Console *console, uint32_t last_update) {
    const FrameTimes *times = &console->times;
    const Game *game = session_host(console->session)->game;
    const uint32_t update = times->update < last_update ? times->update : last_update;
    float load = (float)(update + times->plan + USUAL_SOUND_TICKS + times->draw) / FRAME_COUNTER_TICKS;
    session_set_lod(console->session,
                    &lod_governor_update(&console->governor, load, game ? game->tick : 0)->scene);
}

/* Time comes from the processor's counter and not from the television, so PAL and NTSC play alike. */
bool console_run_frame(Console *console) {
    surface_t *picture = display_get();
    uint32_t mark = TICKS_READ();
    uint64_t now = get_ticks_us();
    uint32_t elapsed = (uint32_t)(now - console->last_microseconds);
    console->last_microseconds = now;

    Controls controls[MAX_PLAYERS];
    int count = read_controllers(console, controls, elapsed);
    if (!session_update_devices(console->session, controls, count, elapsed))
        return false;
    set_rumble(JOYPAD_PORT_1, session_is_rumbling(console->session, 0));
    const uint32_t last_update = console->times.update;
    console->times.update = lap(&mark);

    choose_lod(console, last_update);
    audio_output_pump(console->audio);
    console->times.sound = lap(&mark);
    console->frame = session_plan(console->session, DISPLAY_WIDTH, DISPLAY_HEIGHT);
    console->times.plan = lap(&mark);
    audio_output_set_voices(console->audio, session_voices(console->session));
    audio_output_pump(console->audio);
    console->times.sound += lap(&mark);
    console_draw(console, picture, console->frame, session_host(console->session)->chamber.level);
    rdpq_detach_show();
    console->times.draw = lap(&mark);
    audio_output_pump(console->audio);
    console->times.sound += lap(&mark);

    /* The game does not catch up on the time that loading took, which would make the next frame late too. */
    if (console->governor.frames_to_ignore > 0)
        console->last_microseconds = get_ticks_us();
    return true;
}
