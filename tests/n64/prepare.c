/* Adds the tests to a cartridge's files: n64_prepare FOLDER [NAME...]. */
#include <string.h>
#include <sys/stat.h>

#include "desktop/chamber_files.h"
#include "desktop/paths.h"
#include "desktop/replay_file.h"
#include "n64/inventory.h"
#include "n64/poses.h"
#include "n64/scout.h"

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

static void add_stances(Shelf *shelf, Stage *stage, const Stations *stations, const char *name) {
    OutputFile file;
    bool is_open =
        output_open(&file, place_for(shelf, "stances", inventory_print(&shelf->arena, "%s.txt", name)));
    if (is_open)
        scout_stances(stage, stations, file.stream);
    shelf->failed |= !is_open || !output_finish(&file);
}

static void add_replay(Shelf *shelf, FILE *plan, const char *path) {
    Stage stage = {0};
    stage_watch(&stage, (Watcher){.context = shelf, .started = pack_level});
    ReplayFile file;
    replay_file_open(&file, &stage, path, false);
    Stations stations = {0};
    while (replay_file_step(&file))
        stations_note(&stations, stage.game);
    shelf->failed |= !replay_file_close(&file);
    if (stage.game && stage.game->player_count == 1)
        add_stances(shelf, &stage, &stations, inventory_stem(&shelf->arena, path));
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

/* The title and the menus may load any chamber of the campaign. */
static void add_session(Shelf *shelf, FILE *plan) {
    LevelFiles files = {.folder = POSTERN_SOURCE_DIR "/levels"};
    Stage stage = {.source = level_files_source(&files)};
    stage_watch(&stage, (Watcher){.context = shelf, .started = pack_level});
    Names chambers = inventory_chambers(&shelf->arena);
    for (int i = 0; i < chambers.count; i++)
        shelf->failed |= !stage_load(&stage, inventory_print(&shelf->arena, "%s.json", chambers.items[i]));
    stage_clear(&stage);
    (void)fputs("clock all\nsaves all\n", plan);
}

int main(int count, char **words) {
    if (count < 2)
        return 2;
    Shelf shelf = {.folder = words[1]};
    Selection chosen;
    OutputFile plan;
    if (!inventory_select(&chosen, &shelf.arena, (Names){count - 2, (const char **)words + 2}) ||
        !output_open(&plan, place_for(&shelf, "data", "plan.txt")))
        return 1;
    if (chosen.has_session)
        add_session(&shelf, plan.stream);
    for (int i = 0; i < chosen.replays.count; i++)
        add_replay(&shelf, plan.stream, chosen.replays.items[i]);
    for (int i = 0; chosen.has_prowl && i < chosen.chambers.count; i++)
        (void)fprintf(plan.stream, "prowl %s\n", chosen.chambers.items[i]);
    if (chosen.has_views)
        add_poses(&shelf, plan.stream);
    bool finished = output_finish(&plan);
    arena_release(&shelf.arena);
    return finished && !shelf.failed ? 0 : 1;
}
