/* How long the slowest built-in chamber takes to get its light, trim and wires. */
#include "compiler/look/bake.h"
#include "desktop/bench/bench.h"
#include "desktop/bench/chambers.h"
#include "desktop/replay_file.h"

/* Returns false if the chamber does not load. */
static bool time_bake(const char *replay_path, double *slowest) {
    Stage stage = {0};
    ReplayFile file;
    bool loaded = replay_file_open(&file, &stage, replay_path, false);
    if (loaded) {
        double start = bench_seconds();
        look_bake(&stage.level_arena, stage.chamber.level);
        *slowest = fmax(*slowest, bench_seconds() - start);
    }
    replay_file_close(&file);
    stage_clear(&stage);
    return loaded;
}

bool bench_baking(Figures *figures) {
    Arena arena = {0};
    ChamberReplays replays = chamber_replays(&arena);
    bool measured = replays.count > 0;
    double slowest = 0;
    for (int i = 0; i < replays.count && measured; i++)
        measured = time_bake(replays.paths[i], &slowest);
    arena_release(&arena);
    if (measured)
        figures_add(figures, "bake_ms", 1000 * slowest);
    return measured;
}
