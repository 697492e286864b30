/* The test ROM's game for hashes and pictures, and its log. */
#pragma once

#include "n64/console.h"
#include "n64/protocol.h"
#include "n64/stance.h"

typedef struct Bench {
    Console console;
    surface_t picture; /* never shown, so that nothing waits for the television */
    GameHost host;
    Scene *scene;
    SceneBudget budget;

    const char *job, *name; /* that lines of the log are filed under */
    bool logs_hashes;
    bool is_bare; /* the game has no scene */
    int peak_heap_bytes;
} Bench;

void bench_start(Bench *bench);

__attribute__((format(printf, 3, 4))) void bench_log(const Bench *bench, const char *kind, const char *format,
                                                     ...);

void bench_log_memory(const Bench *bench);

/* Takes the first line of a file of stances. */
Stance bench_take_stance(StringView *text);

/* Plans a frame at one of the governor's steps, at which it will also be drawn. */
Frame *bench_plan(Bench *bench, int lod_step);

/* Draws, and waits until the picture is done. With a `title` it is logged. */
void bench_draw(Bench *bench, const Frame *frame, const char *title);
