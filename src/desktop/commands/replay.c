#include "app/trace.h"
#include "desktop/command.h"
#include "desktop/paths.h"
#include "desktop/replay_file.h"
#include "desktop/shell.h"

enum { FLAG_TRACE, FLAG_SHOW };

typedef struct Run {
    Stage *stage;
    Shell *shell; /* NULL unless the replays are shown */
    int passed, failed;
} Run;

/* Returns false if there is no window, or the user stops it. */
static bool show(Shell *shell, Replay *replay) {
    if (!shell->renderer && !shell_open_window(shell, WINDOW_USUAL_SIZE))
        return false;
    session_show_replay(shell->session, replay);
    while (shell_run_frame(shell))
        continue;
    return !shell->was_closed && replay->status != REPLAY_RUNNING;
}

/* Returns whether to go on to the next file. */
static bool run_file(Run *run, const char *path) {
    ReplayFile file;
    bool opened = replay_file_open(&file, run->stage, path, run->shell != NULL);
    bool goes_on = !opened || !run->shell || show(run->shell, &file.replay);
    while (!run->shell && replay_file_step(&file))
        continue;
    if (!replay_file_close(&file) || (run->shell && !run->shell->renderer)) {
        run->failed++;
    } else if (file.replay.status == REPLAY_PASSED) {
        run->passed++;
        (void)fprintf(stderr, "%s: passed, %u ticks%s\n", path, file.replay.total_ticks,
                      run->stage->game->won ? ", won" : "");
    } else {
        (void)fprintf(stderr, "%s: stopped at line %d\n", path, file.replay.statement.line);
    }
    stage_clear(run->stage);
    return goes_on;
}

static ExitStatus run_files(Run run, const Arguments *arguments, TextSink *trace) {
    if (trace)
        stage_watch(run.stage, trace_watcher(trace));
    for (int i = 0; i < arguments->operand_count && run_file(&run, arguments->operands[i]); i++)
        continue;
    if (arguments->operand_count > 1)
        (void)fprintf(stderr, "%d of %d replays passed\n", run.passed, arguments->operand_count);
    return run.failed == 0 ? STATUS_OK : STATUS_FAILED;
}

static ExitStatus run_all(const Arguments *arguments, TextSink *trace) {
    Stage unseen = {0};
    if (!arguments->values[FLAG_SHOW])
        return run_files((Run){.stage = &unseen}, arguments, trace);
    Shell shell;
    ExitStatus status = STATUS_FAILED;
    if (shell_open(&shell, (LevelSource){0}))
        status = run_files((Run){.stage = session_stage(shell.session), .shell = &shell}, arguments, trace);
    shell_close(&shell);
    return status;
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
