/* The test ROM: does the jobs in data/plan.txt, and logs what it sees. It judges nothing. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "n64/poses.h"
#include "n64/rom/cost.h"
#include "n64/rom/saves.h"

#define REPLAY_FRAME_TICKS 20
#define REPLAY_PICTURES 2

/* A prowl is there to find a number that traps, in the picture's arithmetic too. */
#define PROWL_FRAME_TICKS 12

static void run_clock(Bench *bench) {
    Console *console = &bench->console;
    session_show_title(console->session);
    console_run_frame(console);
    const Game *game = session_host(console->session)->game;
    uint32_t first_tick = game->tick;
    uint64_t began = console->last_microseconds;
    while (console->last_microseconds - began < CLOCK_SECONDS * UINT64_C(1000000))
        console_run_frame(console);
    bench_log(bench, "clock", "%s %u %u", get_tv_type() == TV_PAL ? "PAL" : "NTSC",
              (unsigned)(game->tick - first_tick), (unsigned)(console->last_microseconds - began));
    game_host_clear(session_host(console->session));
}

/* Frames that are not timed take the steps in turn, so that every level of detail is drawn. */
static void draw_nth_frame(Bench *bench, uint32_t number) {
    bench_draw(bench, bench_plan(bench, (int)(number % LOD_STEPS)), NULL);
}

/* Only the campaign's chambers have stances. */
static void draw_first_stance(Bench *bench) {
    StringView text = rom_fs_read(&bench->host.level_arena, "stances", bench->name, "txt");
    if (text.size == 0)
        return;
    Stance stance = bench_take_stance(&text);
    stance_equip(&bench->host);
    stance_begin(&bench->host, &stance);
    for (int tick = 1; tick <= STANCE_OPENING_TICKS + 1; tick++)
        game_host_tick(&bench->host, &(Input){{stance_input(&stance, tick)}});
    bench_draw(bench, bench_plan(bench, LOD_STEPS / 2), "carrying");
}

static void draw_replay_tick(Bench *bench, uint32_t tick, uint32_t length) {
    if (bench->host.game->player_count > 1)
        return; /* the ROM has no co-op to draw */
    if (tick % REPLAY_FRAME_TICKS == 0)
        draw_nth_frame(bench, tick / REPLAY_FRAME_TICKS);
    uint32_t spacing = length / (REPLAY_PICTURES + 1) + 1;
    if (tick % spacing == 0) {
        char title[16];
        (void)snprintf(title, sizeof title, "tick-%u", (unsigned)tick);
        bench_draw(bench, bench_plan(bench, tick == spacing ? 0 : LOD_STEPS - 1), title);
    }
}

/* Logs the hash of every tick. Frames are drawn along the first `drawn_ticks`. */
static void play_replay(Bench *bench, uint32_t drawn_ticks) {
    static Replay replay;
    Arena arena = {0};
    StringView text = rom_fs_read(&arena, "replays", bench->name, "replay");
    bench->logs_hashes = true;
    replay_open(&replay, &bench->host, text.bytes, text.size);
    for (uint32_t tick = 1; replay.status == REPLAY_RUNNING && replay_step(&replay) == REPLAY_RUNNING; tick++)
        if (tick <= drawn_ticks)
            draw_replay_tick(bench, tick, drawn_ticks);
    bench->logs_hashes = false;
    bench_log(bench, "result", "%s", replay.status == REPLAY_PASSED ? "passed" : replay.error.text);
    arena_release(&arena);
}

static void run_replay(Bench *bench, uint32_t length) {
    play_replay(bench, length);
    bench->job = "stance";
    if (bench->host.game)
        draw_first_stance(bench);
}

static void run_prowl(Bench *bench) {
    Bot bot = bot_start(PROWL_SEED);
    bench->logs_hashes = game_host_load(&bench->host, bench->name);
    for (int tick = 0; bench->logs_hashes && tick < PROWL_TICKS; tick++) {
        prowl_tick(&bench->host, &bot);
        if (tick % PROWL_FRAME_TICKS == 0)
            draw_nth_frame(bench, (uint32_t)(tick / PROWL_FRAME_TICKS));
    }
    bench->logs_hashes = false;
}

/* No view is too small here, so that only the depth decides where the picture turns black. */
static void run_views(Bench *bench) {
    Console *console = &bench->console;
    console->renderer = rdp_renderer_open(&console->arena, &assets_coarse, true);
    console->rom_fs.folder = "positions";
    console->governor.step = 0;
    bench->budget.min_view_area = 0;
    bench->budget.views = 7;
    bench->budget.depth = POSE_DEPTH;
    for (int i = 0; i < pose_count(); i++) {
        Pose pose = pose_at(i);
        if (!game_host_load(&bench->host, pose.level))
            continue;
        FrameRequest request = {
            DISPLAY_WIDTH,
            DISPLAY_HEIGHT,
            DEFAULT_FIELD_OF_VIEW,
            .blend = 1,
            .viewer_count = 1,
            .viewers = {{.is_free = true, .camera = {basis_from_angles(pose.angles), pose.eye}}}};
        bench_draw(bench, scene_plan(bench->scene, &request), pose.name);
    }
}

static const char *take_word(Arena *arena, StringView *line) {
    StringView word = string_take_word(line);
    return memcpy(ARENA_NEW(arena, char, word.size + 1), word.bytes, word.size);
}

static void run_job(Bench *bench, StringView line) {
    Arena *arena = &bench->console.arena;
    const char *job = bench->job = take_word(arena, &line);
    bench->name = take_word(arena, &line);
    heap_stats_t heap;
    sys_get_heap_stats(&heap);
    bench->peak_heap_bytes = heap.used;
    bench->is_bare = string_is(string_trim(line), "bare");

    if (strcmp(job, "clock") == 0)
        run_clock(bench);
    else if (strcmp(job, "saves") == 0)
        saves_run(bench);
    else if (strcmp(job, "replay") == 0)
        run_replay(bench, strtoul(take_word(arena, &line), NULL, 10));
    else if (strcmp(job, "undrawn") == 0)
        play_replay(bench, 0);
    else if (strcmp(job, "winning") == 0)
        cost_measure_replay(bench);
    else if (strcmp(job, "stances") == 0)
        cost_measure_stances(bench);
    else if (strcmp(job, "prowl") == 0)
        run_prowl(bench);
    else if (strcmp(job, "views") == 0)
        run_views(bench);

    game_host_clear(&bench->host);
    bench->job = job;
    bench_log_memory(bench);
}

/* Only the clock depends on the television, so that is all that PAL runs. */
int main(void) {
    static Bench bench;
    bench_start(&bench);
    StringView plan = rom_fs_read(&bench.console.arena, "data", "plan", "txt");
    do
        run_job(&bench, string_take_line(&plan));
    while (plan.size > 0 && get_tv_type() != TV_PAL);
    bench_log(&bench, "done", "%s", "");
    for (;;)
        wait_ms(1000);
}
