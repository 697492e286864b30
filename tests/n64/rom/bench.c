#include "n64/rom/bench.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void bench_log(const Bench *bench, const char *kind, const char *format, ...) {
    static char values[4 * PICTURE_WIDTH + 1], line[sizeof values + 128];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(values, sizeof values, format, arguments);
    va_end(arguments);
    int length = snprintf(line, sizeof line, "@%s %s %s %s\n", kind, bench->job, bench->name, values);
    (void)fwrite(line, 1, (size_t)length, stderr);
}

void bench_log_memory(const Bench *bench) {
    heap_stats_t heap;
    sys_get_heap_stats(&heap);
    bench_log(bench, "memory", "%d %d %d %d", get_memory_size(), heap.total, heap.used,
              bench->peak_heap_bytes);
}

Stance bench_take_stance(StringView *text) {
    char *next = (char *)string_take_line(text).bytes;
    int numbers[STANCE_NUMBERS];
    for (int i = 0; i < STANCE_NUMBERS; i++)
        numbers[i] = (int)strtol(next, &next, 10);
    Stance stance;
    memcpy(&stance, numbers, sizeof stance);
    return stance;
}

static void start_scene(void *context, GameHost *host, __attribute__((unused)) bool new_level) {
    Bench *bench = context;
    if (bench->is_bare)
        return;
    bench->scene = scene_start(&host->observer_arena, host->game, host->chamber.render_data, &assets_coarse,
                               &bench->budget);
    heap_stats_t heap;
    sys_get_heap_stats(&heap);
    bench->peak_heap_bytes = int_max(bench->peak_heap_bytes, heap.used);
}

static void end_tick(void *context, GameHost *host) {
    Bench *bench = context;
    if (!bench->is_bare)
        scene_tick(bench->scene);
    if (bench->logs_hashes)
        bench_log(bench, "hash", "%llx", (unsigned long long)game_hash(host->game));
}

void bench_start(Bench *bench) {
    console_start(&bench->console);

    /* The tests draw over one of the television's own pictures, so that they have the game's memory free. */
    surface_t *shown = display_get();
    bench->picture = *shown;
    display_show(shown);
    bench->budget = budget_small();
    bench->host = (GameHost){.source = rom_fs_level_source(&bench->console.rom_fs)};
    game_host_observe(&bench->host,
                      (GameObserver){.context = bench, .started = start_scene, .ticked = end_tick});
}

Frame *bench_plan(Bench *bench, int lod_step) {
    FrameRequest request = protocol_request();
    bench->console.governor.step = lod_step;
    request.lod = &lod_steps[lod_step].scene;
    return scene_plan(bench->scene, &request);
}

static void log_picture(const Bench *bench) {
    static const char digits[] = "0123456789abcdef";
    static char row[4 * PICTURE_WIDTH + 1];
    const uint16_t *pixel = bench->picture.buffer;
    for (int y = 0; y < PICTURE_HEIGHT; y++) {
        for (int x = 0; x < PICTURE_WIDTH; x++, pixel++)
            for (int digit = 0; digit < 4; digit++)
                row[4 * x + digit] = digits[*pixel >> (12 - 4 * digit) & 15];
        bench_log(bench, "row", "%s", row);
    }
}

/* The ROM never clears, so a picture starts as a colour and a depth that would give away any pixel it missed.
 */
static void soil(surface_t *picture, surface_t *depth) {
    for (int i = 0; i < DISPLAY_WIDTH * DISPLAY_HEIGHT; i++) {
        ((uint16_t *)picture->buffer)[i] = 0xf83f;
        ((uint16_t *)depth->buffer)[i] = 0;
    }
}

void bench_draw(Bench *bench, const Frame *frame, const char *title) {
    if (title) {
        bench_log(bench, "picture", "%s", title);
        soil(&bench->picture, bench->console.depth);
    }
    console_draw(&bench->console, &bench->picture, frame, bench->host.chamber.level);
    rdpq_detach();
    console_finish_drawing();
    if (title)
        log_picture(bench);
}
