/* Adds the tests to a cartridge's files: n64_prepare FOLDER. The campaign's chambers are there already. */
#include <string.h>
#include <sys/stat.h>

#include "desktop/chamber_files.h"
#include "desktop/paths.h"
#include "desktop/replay_file.h"
#include "n64/inventory.h"
#include "n64/poses.h"

typedef struct Shelf {
    Arena arena;
    const char *folder;
    bool failed;
} Shelf;

static const char *place_for(Shelf *shelf, const char *part, const char *name) {
    char *folder = path_join(&shelf->arena, shelf->folder, part);
    (void)mkdir(folder, 0777);
    return path_join(&shelf->arena, folder, name);
}

/* A replay may name levels from outside the campaign. */
static void pack_level(void *context, Stage *stage, bool new_level) {
    Shelf *shelf = context;
    const char *stem = place_for(shelf, "chambers", inventory_stem(&shelf->arena, stage->name));
    if (new_level && !path_is_file(inventory_print(&shelf->arena, "%s.level", stem)))
        shelf->failed |= !chamber_files_write(stage->chamber.level, stage->name, stem, false);
}

static void add_replay(Shelf *shelf, FILE *plan, const char *path) {
    Stage stage = {0};
    stage_watch(&stage, (Watcher){.context = shelf, .started = pack_level});
    ReplayFile file;
    replay_file_open(&file, &stage, path, false);
    while (replay_file_step(&file))
        continue;
    shelf->failed |= !replay_file_close(&file);
    stage_clear(&stage);

    FileData text = file_read(&shelf->arena, path, SCRIPT_MAX_BYTES);
    shelf->failed |=
        !text.bytes || !file_write(place_for(shelf, "replays", path_base(path)), text.bytes, text.size);
    (void)fprintf(plan, "replay %s %u\n", inventory_stem(&shelf->arena, path), file.replay.total_ticks);
}

static void add_poses(Shelf *shelf, FILE *plan) {
    for (int i = 0; i < pose_count(); i++) {
        const char *name = pose_at(i).level;
        const Level *level = inventory_pose_level(&shelf->arena, name);
        shelf->failed |=
            !level || !chamber_files_write(level, name, place_for(shelf, "positions", name), true);
    }
    (void)fputs("views all\n", plan);
}

int main(int count, char **words) {
    Shelf shelf = {.folder = words[count - 1]};
    OutputFile plan;
    if (count != 2 || !output_open(&plan, place_for(&shelf, "data", "plan.txt")))
        return 1;
    (void)fputs("clock all\n", plan.stream);
    Names replays = inventory_replays(&shelf.arena), chambers = inventory_chambers(&shelf.arena);
    for (int i = 0; i < replays.count; i++)
        add_replay(&shelf, plan.stream, replays.items[i]);
    for (int i = 0; i < chambers.count; i++)
        (void)fprintf(plan.stream, "prowl %s\n", chambers.items[i]);
    add_poses(&shelf, plan.stream);
    bool finished = output_finish(&plan);
    arena_release(&shelf.arena);
    return finished && !shelf.failed ? 0 : 1;
}
