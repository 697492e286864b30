#include "app/trace.h"
#include "desktop/command.h"
#include "desktop/paths.h"
#include "desktop/replay_file.h"

enum { FLAG_TRACE, FLAG_SHOW };

static bool run_unseen(const char *path, TextSink *trace) {
    Stage stage = {0};
    if (trace)
        stage_watch(&stage, trace_watcher(trace));
    ReplayFile file;
    replay_file_open(&file, &stage, path, false);
    while (replay_file_step(&file))
        continue;
    bool passed = replay_file_close(&file);
    if (passed)
        (void)fprintf(stderr, "%s: passed, %u ticks%s\n", path, file.replay.total_ticks,
                      stage.game->won ? ", won" : "");
    stage_clear(&stage);
    return passed;
}

static ExitStatus run_all_unseen(const Arguments *arguments, TextSink *trace) {
    int failures = 0;
    for (int i = 0; i < arguments->operand_count; i++)
        failures += !run_unseen(arguments->operands[i], trace);
    if (arguments->operand_count > 1)
        (void)fprintf(stderr, "%d of %d replays passed\n", arguments->operand_count - failures,
                      arguments->operand_count);
    return failures == 0 ? STATUS_OK : STATUS_FAILED;
}

static ExitStatus run_all(const Arguments *arguments, TextSink *trace) {
    return run_all_unseen(arguments, trace);
}

/* The trace of a replay that fails is kept, since that is when it is wanted. */
static ExitStatus run(const Arguments *arguments) {
    const char *trace_path = arguments->values[FLAG_TRACE];
    if (!trace_path)
        return run_all(arguments, NULL);
    for (int i = 0; i < arguments->operand_count; i++)
        if (paths_are_one_file(trace_path, arguments->operands[i]))
            return usage_error(arguments->command, "the trace would overwrite the replay %s", trace_path);
    OutputFile file;
    if (!output_open(&file, trace_path))
        return STATUS_FAILED;
    TextSink sink = output_sink(&file);
    ExitStatus status = run_all(arguments, &sink);
    if (ftell(file.stream) == 0 && status != STATUS_OK) {
        output_abandon(&file);
        return status;
    }
    return output_finish(&file) ? status : STATUS_FAILED;
}

const Command replay_command = {
    .name = "replay",
    .operands = "FILE...",
    .summary = "Play replays, and check their expectations and hashes.",
    .flags = {[FLAG_TRACE] = {.name = "--trace",
                              .value = "FILE",
                              .help = "write each tick's state as a line of JSON; - is standard output"},
              [FLAG_SHOW] = {.name = "--show", .help = "watch in a window, at the game's own speed"}},
    .run = run,
};
