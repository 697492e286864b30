/* `postern play`: plays in a window, with the editor, hot reloading and recording. */
#include <string.h>

#include "base/core/list.h"
#include "cli/command.h"
#include "editor/editor.h"
#include "host/chamber_pack.h"
#include "host/level_files.h"
#include "host/overwrite.h"
#include "host/paths.h"
#include "host/recording.h"
#include "host/replay_file.h"
#include "host/report.h"

#define MAX_WINDOW_SIZE 16384

enum { FLAG_RECORD, FLAG_SIZE, FLAG_TICK };

/* The start of a replay, kept as input so that a live game can be brought to the same tick. */

#define TAKEOVER_AT_END (-1)

typedef struct Takeover {
    Arena arena;
    const char *folder;   /* of the replay */
    const char *level;    /* of the game at that tick, as it would be named on the command line */
    LIST(GameStep) steps; /* since that game began */
} Takeover;

static void note_start(void *context, GameHost *host, bool new_level) {
    Takeover *takeover = context;
    takeover->steps.count = 0;
    if (!new_level)
        return;
    const char *path = level_file_locate(&takeover->arena, takeover->folder, host->name);
    const char *from_here =
        path_is_file(host->name) ? host->name : level_file_find_built_in(&takeover->arena, host->name);
    bool needs_no_path = path && from_here && path_is_same_file(path, from_here);
    takeover->level = needs_no_path ? arena_copy_string(&takeover->arena, host->name) : path;
}

static void note_step(void *context, __attribute__((unused)) GameHost *host, const GameStep *step) {
    Takeover *takeover = context;
    LIST_PUSH(&takeover->arena, takeover->steps, *step);
}

/* Runs the replay unseen up to `tick`, counted over all its games. One that fails sooner is reported and
 * taken over there, unless a later tick was asked for. Release the arena whatever this returns. */
static bool takeover_read(Takeover *takeover, const char *path, long long tick) {
    *takeover = (Takeover){0};
    takeover->folder = path_folder(&takeover->arena, path);
    GameHost host = {0};
    game_host_observe(&host, (GameObserver){takeover, .started = note_start, .stepped = note_step});
    ReplayFile file;
    replay_file_open(&file, &host, path, false);
    while (file.replay.total_ticks != tick && replay_file_step(&file))
        continue;
    replay_file_close(&file);
    bool has_game = host.game && takeover->level, is_early = file.replay.total_ticks < tick;
    if (has_game && is_early)
        report("%s: there is no tick %lld, since the replay ends at tick %lu", path, tick,
               (unsigned long)file.replay.total_ticks);
    game_host_clear(&host);
    return has_game && !is_early;
}

/* `host` must be at tick 0 of the level. */
static void takeover_catch_up(const Takeover *takeover, GameHost *host) {
    host->was_assisted = true;
    for (int i = 0; i < takeover->steps.count; i++)
        game_host_step(host, &takeover->steps.items[i], TELL_ALL);
}

typedef struct PlayState {
    MainLoop loop;
    const char *named;      /* the LEVEL on the command line, or NULL */
    const char *alias;      /* the session's name for `named`; other levels are built in or absolute paths */
    const char *level_path; /* of the level in play */
    LevelWatch watch;
    Recording recording;
    Editor editor;
} PlayState;

static Chamber load_chamber(void *context, Arena *arena, const char *name) {
    PlayState *play = context;
    bool is_named = play->named && strcmp(name, play->alias) == 0;
    const char *path =
        level_file_locate(arena, is_named || name[0] == '/' ? "." : NULL, is_named ? play->named : name);
    if (!path || !(is_named || path_is_regular_file(path)))
        return (Chamber){0};
    LevelWatch watch = {0};
    Chamber chamber = {level_file_load_watched(arena, path, &watch)};

    /* A reload that fails may be mended by saving a file that the level had not included before. */
    bool replaces_watch = chamber.level || session_host(play->loop.session)->game;
    level_watch_close(replaces_watch ? &play->watch : &watch);
    if (replaces_watch)
        play->watch = watch;
    if (chamber.level) {
        chamber.render_data = light_baker_load(&play->loop.baker, arena, chamber.level);
        play->level_path = path;
        user_chambers_add_pack_of(&play->loop.user_chambers, name);
    }
    return chamber;
}

/* A chamber with errors is reported when it is loaded, and not here. */
static void prefetch_chamber(void *context, const char *name) {
    PlayState *play = context;
    Arena scratch = {0};
    const char *path =
        name[0] == '/' && path_is_regular_file(name) ? name : level_file_find_built_in(&scratch, name);
    FileData file = path ? level_file_read(&scratch, path) : (FileData){0};
    const Level *level =
        file.bytes ? level_file_compile(&scratch, path, file, NULL, &(Diagnostics){0}) : NULL;
    if (level)
        light_baker_prefetch(&play->loop.baker, level);
    arena_release(&scratch);
}

/* A built-in chamber goes by its name, so that the campaign knows it. */
static const char *locate_next(void *context, Arena *arena, const char *next) {
    const PlayState *play = context;
    const char *path = level_file_locate(arena, path_folder(arena, play->level_path), next);
    if (!path)
        return NULL;
    return level_file_is_built_in(next, path) ? arena_copy_string(arena, next) : path_resolve(arena, path);
}

static const char *locate_moved(void *context, Arena *arena, const char *name, Fingerprint fingerprint) {
    const PlayState *play = context;
    return user_chambers_find_moved(&play->loop.user_chambers, arena, name, fingerprint);
}

static bool play_until_closed(PlayState *play) {
    Session *session = play->loop.session;
    bool had_failed = false;
    while (main_loop_run_frame(&play->loop)) {
        recording_update(&play->recording, play->loop.elapsed_microseconds);
        if (play->recording.failed && !had_failed)
            session_notify(session, "record_failed");
        had_failed = play->recording.failed;
        if (level_watch_poll(&play->watch, play->loop.elapsed_microseconds))
            editor_reload(&play->editor, &play->recording);
    }
    return recording_close(&play->recording) && !session_has_failed(session);
}

/* The recording comes last, so that a game which cannot start replaces no file. */
static bool start(PlayState *play, WindowSize size, const char *record_path) {
    if (!main_loop_open(&play->loop,
                        (LevelSource){play, load_chamber, locate_next, .locate_moved = locate_moved,
                                      .locate_earlier = level_file_find_earlier,
                                      .prefetch = prefetch_chamber}))
        return false;
    Session *session = play->loop.session;

    if (play->named && chamber_pack_is_at(play->named) &&
        !(play->named = level_file_locate(&play->loop.arena, ".", play->named)))
        return false;

    /* By its absolute path a file keeps its records and quick save, wherever it is played from. */
    bool is_file = play->named && path_is_regular_file(play->named);
    play->alias = is_file ? path_resolve(&play->loop.arena, play->named) : play->named;
    if (!(play->named ? session_play(session, play->alias) : session_show_title(session)))
        return false;
    editor_open(&play->editor, &play->loop, &play->level_path, play->named != NULL);
    return main_loop_open_window(&play->loop, size) &&
           (!record_path || recording_open(&play->recording, record_path, session, &play->level_path));
}

static ExitStatus play_level(const char *level, WindowSize size, const char *record_path,
                             const Takeover *takeover) {
    PlayState play = {.named = level};
    bool succeeded = start(&play, size, record_path);
    if (succeeded && takeover)
        takeover_catch_up(takeover, session_host(play.loop.session));
    succeeded = succeeded && play_until_closed(&play);
    main_loop_close(&play.loop);
    editor_close(&play.editor);
    level_watch_close(&play.watch);
    return succeeded ? STATUS_OK : STATUS_FAILED;
}

static ExitStatus take_over(const char *replay, long long tick, WindowSize size, const char *record_path) {
    if (record_path && path_is_same_file(record_path, replay)) {
        report("the recording would overwrite the replay %s", replay);
        return STATUS_FAILED;
    }
    Takeover takeover;
    ExitStatus status = takeover_read(&takeover, replay, tick)
                            ? play_level(takeover.level, size, record_path, &takeover)
                            : STATUS_FAILED;
    arena_release(&takeover.arena);
    return status;
}

/* `postern` with no command comes here with no operand, and opens the title menu. */
static ExitStatus run(const CommandArguments *arguments) {
    if (arguments->operand_count == 0)
        return play_level(NULL, WINDOW_DEFAULT_SIZE, NULL, NULL);
    float size[2] = {(float)WINDOW_DEFAULT_SIZE.width, (float)WINDOW_DEFAULT_SIZE.height};
    if (!flag_numbers(arguments, FLAG_SIZE, 2, 'x', (float)WINDOW_MIN_SIZE.height, MAX_WINDOW_SIZE, size))
        return STATUS_USAGE;
    long long tick = TAKEOVER_AT_END;
    if (!flag_integer(arguments, FLAG_TICK, 0, REPLAY_MAX_TICKS, &tick))
        return STATUS_USAGE;
    const char *source = arguments->operands[0], *record_path = arguments->values[FLAG_RECORD];
    const char *victim = record_path ? overwrite_check_for_recording(record_path) : NULL;
    if (victim) {
        report("the recording would overwrite %s %s", victim, record_path);
        return STATUS_FAILED;
    }
    WindowSize window = {(int)size[0], (int)size[1]};
    if (replay_file_detect(source))
        return take_over(source, tick, window, record_path);
    if (arguments->values[FLAG_TICK])
        return command_usage_error(arguments->command,
                                   "--tick needs a replay to take over, and \"%s\" is not one", source);
    return play_level(source, window, record_path, NULL);
}

const Command play_command = {
    .name = "play",
    .operands = "LEVEL|REPLAY",
    .summary = "Play a level or a pack, and reload it whenever it is saved; or take over from a replay.",
    .flags = {[FLAG_RECORD] = {"--record", "FILE", "write a replay as you play"},
              [FLAG_SIZE] = {"--size", "WxH", "the window's size (default 1280x720)"},
              [FLAG_TICK] = {"--tick", "N", "where to take over from a replay (default: its end)"}},
    .run = run,
};
