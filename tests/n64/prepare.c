/* Adds the tests to a cartridge's files: n64_prepare FOLDER [NAME...]. */
#include <string.h>
#include <sys/stat.h>

#include "base/core/bytes.h"
#include "base/core/list.h"
#include "cli/rom_files.h"
#include "host/paths.h"
#include "host/replay_file.h"
#include "n64/inventory.h"
#include "n64/poses.h"
#include "n64/scout.h"

typedef struct RomFolder {
    Arena arena;
    const char *folder;
    bool failed;
} RomFolder;

static const char *place_for(RomFolder *rom, const char *part, const char *name) {
    char *folder = path_join(&rom->arena, rom->folder, part);
    (void)mkdir(folder, 0777);
    return path_join(&rom->arena, folder, name);
}

/* A replay may name levels from outside the campaign. */
static void pack_level(void *context, GameHost *host, bool new_level) {
    RomFolder *rom = context;
    const char *name = inventory_stem(&rom->arena, host->name), *stem = place_for(rom, "chambers", name);
    if (!new_level || path_is_file(inventory_print(&rom->arena, "%s.level", stem)))
        return;
    rom->failed |= inventory_is_sandbox(name)
                       ? !rom_files_write_unmeasured(host->chamber.level, stem, false)
                       : !rom_files_write(host->chamber.level, host->name, stem, false);
}

static void add_stances(RomFolder *rom, GameHost *host, const Stations *stations, const char *name) {
    OutputFile file;
    bool is_open =
        output_file_open(&file, place_for(rom, "stances", inventory_print(&rom->arena, "%s.txt", name)));
    rom->failed |= is_open && !scout_stances(host, stations, name, file.stream);
    rom->failed |= !is_open || !output_file_finish(&file);
}

typedef struct InputFile {
    Arena *arena;
    LIST(PlayerInput) ticks;
} InputFile;

/* The struct has the same layout on the N64, but for the order of its numbers' bytes. */
static void record_input(void *context, __attribute__((unused)) GameHost *host, const GameStep *step) {
    InputFile *file = context;
    if (step->kind != STEP_TICK)
        return;
    PlayerInput input = step->input.players[0];
    int32_t *const numbers[] = {&input.yaw, &input.pitch, &input.forward, &input.right};
    for (int i = 0; i < COUNT_OF(numbers); i++)
        be32_write((uint8_t *)numbers[i], (uint32_t)*numbers[i]);
    LIST_PUSH(file->arena, file->ticks, input);
}

static void add_replay(RomFolder *rom, FILE *plan, const char *path, bool is_drawn) {
    const char *name = inventory_stem(&rom->arena, path);
    bool is_measured = is_drawn && names_include(inventory_chambers(&rom->arena), name);
    GameHost host = {0};
    game_host_observe(&host, (GameObserver){.context = rom, .started = pack_level});
    InputFile inputs = {&rom->arena};
    game_host_observe(&host, (GameObserver){.context = &inputs, .stepped = record_input});
    ReplayFile file;
    replay_file_open(&file, &host, path, false);
    Stations stations = {0};
    while (replay_file_step(&file))
        stations_note(&stations, host.game);
    rom->failed |= !replay_file_close(&file);
    host.observer_count--;
    if (is_measured && host.game) {
        rom->failed |= !file_write(place_for(rom, "inputs", inventory_print(&rom->arena, "%s.bin", name)),
                                   inputs.ticks.items, (size_t)inputs.ticks.count * sizeof(PlayerInput));
        add_stances(rom, &host, &stations, name);
    }
    game_host_clear(&host);

    FileData text = file_read(&rom->arena, path, REPLAY_MAX_BYTES);
    rom->failed |=
        !text.bytes || !file_write(place_for(rom, "replays", path_base(path)), text.bytes, text.size);
    if (is_drawn)
        (void)fprintf(plan, "replay %s %u\n", name, file.replay.total_ticks);
    else
        (void)fprintf(plan, "undrawn %s %s\n", name, inventory_is_sandbox(name) ? "bare" : "");
    if (is_measured)
        (void)fprintf(plan, "winning %s\nstances %s\n", name, name);
}

static void add_poses(RomFolder *rom, FILE *plan) {
    for (int i = 0; i < pose_count(); i++) {
        const char *name = pose_at(i).level;
        const Level *level = inventory_pose_level(&rom->arena, name);
        rom->failed |= !level || !rom_files_write(level, name, place_for(rom, "positions", name), true);
    }
    (void)fputs("views all\n", plan);
}

/* The title and the menus may load any chamber of the campaign. */
static void add_session(RomFolder *rom, FILE *plan) {
    LevelFiles files = {.folder = POSTERN_SOURCE_DIR "/levels"};
    GameHost host = {.source = level_files_source(&files)};
    game_host_observe(&host, (GameObserver){.context = rom, .started = pack_level});
    Names chambers = inventory_chambers(&rom->arena);
    for (int i = 0; i < chambers.count; i++)
        rom->failed |= !game_host_load(&host, inventory_print(&rom->arena, "%s.json", chambers.items[i]));
    game_host_clear(&host);
    (void)fputs("clock all\nsaves all\n", plan);
}

int main(int count, char **words) {
    if (count < 2)
        return 2;
    RomFolder rom = {.folder = words[1]};
    Selection chosen;
    OutputFile plan;
    if (!inventory_select(&chosen, &rom.arena, (Names){count - 2, (const char **)words + 2}) ||
        !output_file_open(&plan, place_for(&rom, "data", "plan.txt")))
        return 1;
    if (chosen.has_session)
        add_session(&rom, plan.stream);
    for (int i = 0; i < chosen.replays.count; i++)
        add_replay(&rom, plan.stream, chosen.replays.items[i], true);
    for (int i = 0; i < chosen.undrawn.count; i++)
        add_replay(&rom, plan.stream, chosen.undrawn.items[i], false);
    for (int i = 0; chosen.has_prowl && i < chosen.chambers.count; i++)
        (void)fprintf(plan.stream, "prowl %s\n", chosen.chambers.items[i]);
    if (chosen.has_views)
        add_poses(&rom, plan.stream);
    bool finished = output_file_finish(&plan);
    arena_release(&rom.arena);
    return finished && !rom.failed ? 0 : 1;
}
