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

typedef struct TimedFrame {
    int measure_count;
    uint32_t measures[MEASURE_COUNT];
} TimedFrame;

/* One stretch of play: a stance, or else the winning replay. */
typedef struct Take {
    const Stance *stance;
    const PlayerInput *inputs; /* of the replay */
    int length, tick;
    int frame_count;
    TimedFrame *frames;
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
                                           : playing->inputs[playing->tick - 1];
    game_tick(game, &input);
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

static void look_at_rsp(__attribute__((unused)) int lateness) {
    rsp_busy_samples += !(*SP_STATUS & SP_STATUS_HALTED);
}

/* The repeat finds a thirtieth of a second of sound due, as any frame does. It takes longer than that, so the
 * next frame has somewhat more to mix than it would in play. */
static void instrument_last_frame(Bench *bench, TimedFrame *frame) {
    Console *console = &bench->console;
    RdpStats counts = {0};
    timer_link_t timer = {0};
    wait_for_frame_after(console->last_microseconds);
    const uint64_t began = get_ticks_us();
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
    console->last_microseconds += get_ticks_us() - began;
}

static void time_take(Bench *bench, Take *take) {
    Console *console = &bench->console;
    const GameHost *host = begin_take(bench, take);
    console->last_microseconds = get_ticks_us() - FRAME_MICROSECONDS;
    while (take->tick < take->length && !host->game->won) {
        wait_for_frame_after(console->last_microseconds);
        console_run_frame(console);
        if (take->stance && (take->tick <= STANCE_OPENING_TICKS || take->tick > take->length))
            continue;
        TimedFrame *frame = &take->frames[take->frame_count];
        *frame = last_frame(console);
        if (take->frame_count++ % INSTRUMENTED_PERIOD == 0)
            instrument_last_frame(bench, frame);
    }
}

static void log_take(const Bench *bench, const Take *take) {
    for (const TimedFrame *frame = take->frames; frame < take->frames + take->frame_count; frame++) {
        char text[MEASURE_COUNT * 12] = "";
        for (int i = 0, length = 0; i < frame->measure_count; i++)
            length +=
                snprintf(text + length, sizeof text - (size_t)length, " %u", (unsigned)frame->measures[i]);
        bench_log(bench, "sample", "%s", text + 1);
    }
}

static void measure_takes(Bench *bench, Arena *arena, Take *takes, int count) {
    for (int i = 0; i < count; i++)
        takes[i].frames = ARENA_NEW(arena, TimedFrame, takes[i].length / 2 + 1);
    bench_log(bench, "timing", "%d", count);
    for (int i = 0; i < count; i++)
        time_take(bench, &takes[i]);
    bench_log_memory(bench);
    bench_log(bench, "outcome", "%s", session_host(bench->console.session)->game->won ? "won" : "not won");
    for (int i = 0; i < count; i++)
        log_take(bench, &takes[i]);
    session_host(bench->console.session)->tick = NULL;
    playing = NULL;
    game_host_clear(session_host(bench->console.session));
}

void cost_measure_replay(Bench *bench) {
    Arena arena = {0};
    StringView file = rom_fs_read(&arena, "inputs", bench->name, "bin");
    Take take = {.inputs = (const void *)file.bytes, .length = (int)(file.size / sizeof(PlayerInput))};
    measure_takes(bench, &arena, &take, 1);
    arena_release(&arena);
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
    measure_takes(bench, &arena, takes, count);
    arena_release(&arena);
}
