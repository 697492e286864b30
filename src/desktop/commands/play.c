#include <string.h>

#include "desktop/command.h"
#include "desktop/file_watch.h"
#include "desktop/levels.h"
#include "desktop/paths.h"
#include "desktop/recording.h"
#include "desktop/report.h"
#include "desktop/shell.h"

#define LARGEST_WINDOW 16384

enum { FLAG_RECORD, FLAG_SIZE };

typedef struct Play {
    Shell shell;
    const char *named; /* the LEVEL on the command line, or NULL; any other is built in or an absolute path */
    const char *level_path; /* of the level on stage */
    FileWatch watch;
    Recording recording;
} Play;

static Chamber load_chamber(void *context, Arena *arena, const char *name) {
    Play *play = context;
    bool is_named = play->named && strcmp(name, play->named) == 0;
    const char *path = level_locate(arena, is_named || name[0] == '/' ? "." : NULL, name);
    if (!path || !(is_named || path_is_plain_file(path)))
        return (Chamber){0};
    FileWatch watch = file_watch_start(path);
    Chamber chamber = chamber_load(arena, path, true);
    if (chamber.level) {
        play->level_path = path;
        play->watch = watch;
    }
    return chamber;
}

/* A built-in chamber goes by its name, so that the campaign knows it. */
static const char *locate_next(void *context, Arena *arena, const char *next) {
    const Play *play = context;
    const char *path = level_locate(arena, path_folder(arena, play->level_path), next);
    const char *built_in = level_find_built_in(arena, next);
    if (!path)
        return NULL;
    return built_in && paths_are_one_file(built_in, path) ? arena_copy_text(arena, next)
                                                          : path_resolve(arena, path);
}

static void reload_if_saved(Play *play) {
    Session *session = play->shell.session;
    if (!file_watch_poll(&play->watch, play->level_path, play->shell.elapsed_microseconds))
        return;
    bool reloaded = stage_reload(session_stage(session));
    session_notify(session, reloaded ? "reloaded" : "reload_failed");
    if (reloaded)
        recording_start_over(&play->recording, session_stage(session));
}

static bool play_until_closed(Play *play) {
    Session *session = play->shell.session;
    bool had_failed = false;
    while (shell_run_frame(&play->shell)) {
        recording_update(&play->recording, play->shell.elapsed_microseconds);
        if (play->recording.failed && !had_failed)
            session_notify(session, "record_failed");
        had_failed = play->recording.failed;
        reload_if_saved(play);
    }
    return recording_close(&play->recording) && !session_has_failed(session);
}

/* The recording comes last, so that a game which cannot start replaces no file. */
static bool start(Play *play, WindowSize size, const char *record_path) {
    if (!shell_open(&play->shell, (LevelSource){play, load_chamber, locate_next}))
        return false;
    Session *session = play->shell.session;
    if (!(play->named ? session_play(session, play->named) : session_show_title(session)))
        return false;
    if (record_path && paths_are_one_file(record_path, play->level_path)) {
        report("the recording would overwrite the level %s", record_path);
        return false;
    }
    return shell_open_window(&play->shell, size) &&
           (!record_path || recording_open(&play->recording, record_path, session, &play->level_path));
}

static ExitStatus play_level(const char *level, WindowSize size, const char *record_path) {
    Play play = {.named = level};
    bool succeeded = start(&play, size, record_path) && play_until_closed(&play);
    shell_close(&play.shell);
    return succeeded ? STATUS_OK : STATUS_FAILED;
}

ExitStatus command_run_bare(void) {
    return play_level(NULL, WINDOW_USUAL_SIZE, NULL);
}

static ExitStatus run(const Arguments *arguments) {
    float size[2] = {(float)WINDOW_USUAL_SIZE.width, (float)WINDOW_USUAL_SIZE.height};
    if (!flag_numbers(arguments, FLAG_SIZE, 2, 'x', (float)WINDOW_LEAST_SIZE.height, LARGEST_WINDOW, size))
        return STATUS_USAGE;
    return play_level(arguments->operands[0], (WindowSize){(int)size[0], (int)size[1]},
                      arguments->values[FLAG_RECORD]);
}

const Command play_command = {
    .name = "play",
    .operands = "LEVEL",
    .summary = "Play a level, and reload it whenever it is saved.",
    .flags = {[FLAG_RECORD] = {.name = "--record", .value = "FILE", .help = "write a replay as you play"},
              [FLAG_SIZE] = {.name = "--size",
                             .value = "WxH",
                             .help = "the window's size (default 1280x720)"}},
    .run = run,
};
