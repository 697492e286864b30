/* The session plays as it would for a player, and only the input of each tick is replaced. The instruments
 * for the RSP and the RDP slow the processor, so they measure a repeat of a frame's sound and picture, for
 * which the game's clock stands still. */
#include "n64/rom/cost.h"

#include <stdio.h>

#include "n64/draw/rdp_stats.h"

/* The main loop would run faster where it can. It is held to this, so that every frame has two ticks or more
 * and a thirtieth of a second of sound. */
#define FRAME_MICROSECONDS 33334

/* How often the RSP is seen to be running or not. Odd, so that it falls in step with nothing. */
#define RSP_SAMPLE_TICKS 2999

/* More ticks than pass between two instrumented frames, however late. */
#define INPUTS_AHEAD 128

typedef struct TimedFrame {
    int measure_count;
    uint32_t measures[MEASURE_COUNT];
} TimedFrame;

/* One stretch of play: a stance, or else the winning replay. */
typedef struct Take {
    const Stance *stance;
    int length, tick;

    /* The replay's file of inputs, and the few that are in memory. */
    int file, first_input;
    PlayerInput *inputs;
} Take;

static Take *playing;
static volatile int rsp_busy_samples;

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming) */
void __real___rdpq_set_scissor(uint32_t top_left, uint32_t bottom_right);
void __wrap___rdpq_set_scissor(uint32_t top_left, uint32_t bottom_right);

/* The linker sends rdpq_set_scissor here. An emulator spends most of its time filling pixels, which it does
 * not time, so a take's frames are scissored to the first. The CPU and the RSP do all the same work. */
void __wrap___rdpq_set_scissor(uint32_t top_left, uint32_t bottom_right) {
    __real___rdpq_set_scissor(playing ? 0 : top_left, playing ? SUBPIXELS << 12 | SUBPIXELS : bottom_right);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming) */

static void tick_from_take(Game *game, __attribute__((unused)) const Input *controller) {
    Input input = {0};
    if (++playing->tick <= playing->length)
        input.players[0] = playing->stance ? stance_input(playing->stance, playing->tick)
                                           : playing->inputs[playing->tick - 1 - playing->first_input];
    game_tick(game, &input);
}

static void read_inputs(Take *take) {
    if (take->stance || take->tick >= take->length)
        return;
    take->first_input = take->tick;
    dfs_seek(take->file, take->tick * (int)sizeof(PlayerInput), SEEK_SET);
    dfs_read(take->inputs, sizeof(PlayerInput), INPUTS_AHEAD, take->file);
}

static GameHost *begin_take(Bench *bench, Take *take) {
    GameHost *host = session_host(bench->console.session);
    host->tick = NULL;
    if (take->stance)
        stance_begin(host, take->stance);
    else
        session_play(bench->console.session, bench->name);
    host->tick = tick_from_take;
    playing = take;
    take->tick = 0;
    read_inputs(take);
    return host;
}

/* An emulator gets through the time far sooner in a few slow instructions than in many quick ones. */
static void wait_for_frame_after(uint64_t microseconds) {
    while (get_ticks_us() - microseconds < FRAME_MICROSECONDS)
        __asm__ volatile(".rept 16\n ddivu $0, %0, %0\n .endr" : : "r"(1) : "hi", "lo");
}

static TimedFrame last_frame(const Console *console) {
    FrameTimes times = console->times;
    return (TimedFrame){MEASURE_RSP,
                        {[MEASURE_CPU] = times.update + times.plan + times.sound + times.draw,
                         [MEASURE_UPDATE] = times.update,
                         [MEASURE_PLAN] = times.plan,
                         [MEASURE_SOUND] = times.sound,
                         [MEASURE_DRAW] = times.draw,
                         [MEASURE_LOD_STEP] = (uint32_t)console->governor.step,
                         [MEASURE_PORTALS] = (uint32_t)portals_in_view(console->frame)}};
}

static void log_frames(const Bench *bench, const TimedFrame *frames, int count) {
    for (const TimedFrame *frame = frames; frame < frames + count; frame++) {
        char text[MEASURE_COUNT * 12] = "";
        for (int i = 0, length = 0; i < frame->measure_count; i++)
            length +=
                snprintf(text + length, sizeof text - (size_t)length, " %u", (unsigned)frame->measures[i]);
        bench_log(bench, "sample", "%s", text + 1);
    }
}

static void look_at_rsp(__attribute__((unused)) int lateness) {
    rsp_busy_samples += !(*SP_STATUS & SP_STATUS_HALTED);
}

/* The repeat finds a thirtieth of a second of sound due, as any frame does. It takes longer than that, so the
 * next frame has somewhat more to mix than it would in play. */
static void instrument_last_frame(Bench *bench, TimedFrame *frame) {
    Console *console = &bench->console;
    RdpStats counts = {0};
    timer_link_t timer = {0};
    console_finish_drawing();
    rdp_stats = &counts;
    rsp_busy_samples = 0;
    start_timer(&timer, RSP_SAMPLE_TICKS, TF_CONTINUOUS, look_at_rsp);
    audio_output_pump(console->audio);
    console_draw(console, &bench->picture, console->frame, session_host(console->session)->chamber.level);
    rdpq_detach();
    console_finish_drawing();
    stop_timer(&timer);
    rdp_stats = NULL;
    frame->measures[MEASURE_RSP] = (uint32_t)rsp_busy_samples * RSP_SAMPLE_TICKS;
    frame->measures[MEASURE_TRIANGLES] = (uint32_t)counts.triangles;
    frame->measures[MEASURE_PIXELS] = (uint32_t)counts.pixels;
    frame->measure_count = MEASURE_COUNT;
}

/* Frames are logged and inputs read a few at a time, so that the game has all the memory that it has in play.
 */
static void time_take(Bench *bench, Take *take) {
    TimedFrame frames[INSTRUMENTED_PERIOD];
    int frame_count = 0, unlogged = 0;
    Console *console = &bench->console;
    const GameHost *host = begin_take(bench, take);
    console->last_microseconds = get_ticks_us() - FRAME_MICROSECONDS;
    while (take->tick < take->length && !host->game->won) {
        wait_for_frame_after(console->last_microseconds);
        console_run_frame(console);
        if (take->stance && (take->tick <= STANCE_OPENING_TICKS || take->tick > take->length))
            continue;
        frames[unlogged++] = last_frame(console);
        if (frame_count++ % INSTRUMENTED_PERIOD != 0)
            continue;
        wait_for_frame_after(console->last_microseconds);
        const uint64_t began = get_ticks_us();
        instrument_last_frame(bench, &frames[unlogged - 1]);
        log_frames(bench, frames, unlogged);
        unlogged = 0;
        read_inputs(take);
        console->last_microseconds += get_ticks_us() - began;
    }
    log_frames(bench, frames, unlogged);
}

static void measure_takes(Bench *bench, Take *takes, int count) {
    bench_log(bench, "timing", "%d", count);
    for (int i = 0; i < count; i++)
        time_take(bench, &takes[i]);
    bench_log_memory(bench);
    bench_log(bench, "outcome", "%s", session_host(bench->console.session)->game->won ? "won" : "not won");
    session_host(bench->console.session)->tick = NULL;
    playing = NULL;
    game_host_clear(session_host(bench->console.session));
}

void cost_measure_replay(Bench *bench) {
    static PlayerInput inputs[INPUTS_AHEAD];
    char path[64];
    (void)snprintf(path, sizeof path, "inputs/%s.bin", bench->name);
    Take take = {.file = dfs_open(path), .inputs = inputs};
    take.length = dfs_size(take.file) / (int)sizeof(PlayerInput);
    measure_takes(bench, &take, 1);
    dfs_close(take.file);
}

void cost_measure_stances(Bench *bench) {
    Arena arena = {0};
    StringView text = rom_fs_read(&arena, "stances", bench->name, "txt");
    int count = 0;
    for (StringView rest = text; rest.size > 0; count++)
        string_take_line(&rest);
    Take *takes = ARENA_NEW(&arena, Take, count);
    Stance *stances = ARENA_NEW(&arena, Stance, count);
    for (int i = 0; i < count; i++) {
        stances[i] = bench_take_stance(&text);
        takes[i] = (Take){.stance = &stances[i], .length = stances[i].ticks};
    }
    session_play(bench->console.session, bench->name);
    stance_equip(session_host(bench->console.session));
    measure_takes(bench, takes, count);
    arena_release(&arena);
}
