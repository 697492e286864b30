#include "desktop/takeover.h"

#include "desktop/paths.h"
#include "desktop/report.h"

static void note_start(void *context, Stage *stage, bool new_level) {
    Takeover *takeover = context;
    takeover->steps.count = 0;
    if (!new_level)
        return;
    const char *path = level_locate(&takeover->arena, takeover->folder, stage->name);
    const char *from_here =
        path_is_file(stage->name) ? stage->name : level_find_built_in(&takeover->arena, stage->name);
    bool needs_no_path = path && from_here && paths_are_one_file(path, from_here);
    takeover->level = needs_no_path ? arena_copy_text(&takeover->arena, stage->name) : path;
}

static void note_tick(void *context, __attribute__((unused)) Stage *stage, const Input *input) {
    Takeover *takeover = context;
    LIST_PUSH(&takeover->arena, takeover->steps, ((Step){.input = *input, .teleported = -1}));
}

static void note_teleport(void *context, __attribute__((unused)) Stage *stage, int player, const Spot *spot) {
    Takeover *takeover = context;
    LIST_PUSH(&takeover->arena, takeover->steps, ((Step){.teleported = player, .spot = *spot}));
}

bool takeover_read(Takeover *takeover, const char *path, long long tick) {
    *takeover = (Takeover){0};
    takeover->folder = path_folder(&takeover->arena, path);
    Stage stage = {0};
    stage_watch(&stage, (Watcher){takeover, note_start, note_tick, .teleported = note_teleport});
    ReplayFile file;
    replay_file_open(&file, &stage, path, false);
    while (file.replay.total_ticks != tick && replay_file_step(&file))
        continue;
    replay_file_close(&file);
    bool has_game = stage.game && takeover->level, is_early = file.replay.total_ticks < tick;
    if (has_game && is_early)
        report("%s: there is no tick %lld, since the replay ends at tick %lu", path, tick,
               (unsigned long)file.replay.total_ticks);
    stage_clear(&stage);
    return has_game && !is_early;
}

void takeover_catch_up(const Takeover *takeover, Stage *stage) {
    stage->was_assisted = true;
    for (int i = 0; i < takeover->steps.count; i++) {
        const Step *step = &takeover->steps.items[i];
        if (step->teleported < 0)
            stage_tick(stage, &step->input);
        else
            stage_teleport(stage, step->teleported, &step->spot);
    }
}
