/* Support for the libFuzzer harnesses. Each harness in readers/ defines the first two functions, and may use
 * the rest. */
#pragma once

#include "compiler/diagnostics.h"
#include "game/game.h"

/* Reads any bytes at all, and aborts if the reader breaks a promise. Returns 0. */
// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

typedef void (*SampleTaker)(const void *bytes, size_t size);

/* Gives `take` each of the project's own files that the reader accepts. */
void list_samples(SampleTaker take);

#define REQUIRE(promise) ((promise) ? (void)0 : fuzzing_fail(#promise, __FILE__, __LINE__))
_Noreturn void fuzzing_fail(const char *promise, const char *file, int line);

/* Each diagnostic must have a place, and be one line of UTF-8. */
void require_printable(Arena *arena, const Diagnostics *diagnostics);

/* Gives `take` each file of the project that `pattern` matches, and returns how many there were. */
int take_files(const char *pattern, SampleTaker take);

/* Every level in the project, as JSON. */
void take_levels(SampleTaker take);

/* Compiled once and kept. NULL if there is no such chamber. */
const Level *built_in_level(const char *name);

/* Runs, jumps, uses and fires for a few ticks, since invalid data shows only in play. */
void play_briefly(Game *game, void (*tick)(Game *game, const Input *input));
