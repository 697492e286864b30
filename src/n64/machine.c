#include "n64/machine.h"

#include "n64/dragon.h"

/* A third lets the next frame begin while one waits for the television. */
#define PICTURE_COUNT 3

#define WAKING_TICKS 10000

#define FRAME_MICROSECONDS (1e6f / 30)

/* As rspq_wait, but that wakes the RSP only once, and in an emulator it may be just then falling asleep. */
void machine_finish_drawing(void) {
    rdpq_fence();
    rspq_syncpoint_t end = rspq_syncpoint_new();
    while (!rspq_syncpoint_check(end)) {
        rspq_flush();
        wait_ticks(WAKING_TICKS);
    }
}

/* The RDP may still be reading the lightmaps of a chamber that is about to be freed. */
static void finish_drawing(__attribute__((unused)) void *context, __attribute__((unused)) Stage *stage) {
    machine_finish_drawing();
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

void machine_start(Machine *machine) {
    start_hardware();
    *machine = (Machine){.depth = surface_alloc(FMT_RGBA16, DISPLAY_WIDTH, DISPLAY_HEIGHT),
                         .shelf.folder = "chambers",
                         .battery = battery_open()};
    Arena *arena = &machine->arena;
    machine->renderer = renderer_open(arena, &assets_coarse, false);
    machine->speaker = speaker_open(arena, SOUND_BUDGET_SMALL.voices);
    machine->session =
        session_open(arena, &(SessionConfig){.source = shelf_source(&machine->shelf),
                                             .assets = &assets_coarse,
                                             .budget = budget_small(),
                                             .sounds = speaker_bank(machine->speaker),
                                             .sound_budget = SOUND_BUDGET_SMALL,
                                             .campaign = shelf_read(arena, "data", "campaign", "txt"),
                                             .text = shelf_read(arena, "data", "text", "txt"),
                                             .storage = save_memory_storage(&machine->battery),
                                             .schemes = SCHEME_BIT(SCHEME_CONSOLE)});
    stage_watch(session_stage(machine->session), (Watcher){.ending = finish_drawing});
    machine->last_microseconds = get_ticks_us();
}

static bool has_controller(joypad_port_t port) {
    joypad_style_t style = joypad_get_style(port);
    return style == JOYPAD_STYLE_N64 || style == JOYPAD_STYLE_GCN;
}

/* Returns how many there are. The first port always counts. */
static int read_controllers(Machine *machine, Controls controls[MAX_PLAYERS], uint32_t microseconds) {
    joypad_poll();
    session_block(machine->session, has_controller(JOYPAD_PORT_1) ? NULL : "no_controller");
    int count = 1 + has_controller(JOYPAD_PORT_2);
    for (int port = 0; port < count; port++) {
        joypad_inputs_t inputs = joypad_get_inputs((joypad_port_t)port);
        controls[port] = pad_controls(&machine->pads[port], session_settings(machine->session),
                                      (PadReading){inputs.btn.raw, inputs.stick_x, inputs.stick_y},
                                      (float)microseconds / 1e6f);
    }
    return count;
}

void machine_draw(Machine *machine, surface_t *picture, const Frame *frame, const Level *level) {
    rdpq_attach(picture, &machine->depth);
    renderer_draw(machine->renderer, frame, level, &machine->shelf.scenery);
}

/* Time comes from the processor's counter and not from the television, so PAL and NTSC play alike. */
bool machine_run_frame(Machine *machine) {
    surface_t *picture = display_get();
    uint64_t now = get_ticks_us();
    uint32_t elapsed = (uint32_t)(now - machine->last_microseconds);
    machine->last_microseconds = now;

    Controls controls[MAX_PLAYERS];
    int count = read_controllers(machine, controls, elapsed);
    if (!session_update_devices(machine->session, controls, count, elapsed))
        return false;

    /* The ticks are done, and the picture will cost about what the last did. */
    uint64_t ticked = get_ticks_us();
    session_set_load(machine->session,
                     (float)((uint32_t)(ticked - now) + machine->picture_microseconds) / FRAME_MICROSECONDS);
    const Frame *frame = session_plan(machine->session, DISPLAY_WIDTH, DISPLAY_HEIGHT);
    speaker_play(machine->speaker, frame->sounds);
    machine_draw(machine, picture, frame, session_stage(machine->session)->chamber.level);
    rdpq_detach_show();
    machine->picture_microseconds = (uint32_t)(get_ticks_us() - ticked);
    return true;
}
