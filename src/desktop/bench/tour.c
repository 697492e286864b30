/* Visits every built-in chamber: how long it takes to load, how fast it draws, and the memory that this
 * takes. A few frames of each find the slowest, and those are then measured with care. */
#include <stdlib.h>
#include <sys/resource.h>

#include "compiler/look/bake.h"
#include "desktop/bench/bench.h"
#include "desktop/bench/chambers.h"
#include "desktop/bench/sitting.h"
#include "desktop/replay_file.h"

#define HEAT_FRAMES 6
#define FINALISTS 4
#define FINAL_FRAMES 24

/* A heat's frame that is this much slower than the one before is drawn again: the driver may have compiled a
 * shader for it. */
#define SUSPECT_SLOWING 1.5

typedef struct Visit {
    const char *path;
    uint32_t ticks;
    double load_seconds;
    Pace pace;
} Visit;

/* Returns 0 if the replay fails. */
static uint32_t count_ticks(const char *path) {
    Stage stage = {0};
    ReplayFile file;
    replay_file_open(&file, &stage, path, false);
    while (replay_file_step(&file))
        continue;
    uint32_t ticks = file.replay.total_ticks;
    bool passed = replay_file_close(&file);
    stage_clear(&stage);
    return passed ? ticks : 0;
}

static void run_to(ReplayFile *file, uint32_t tick) {
    while (file->replay.total_ticks < tick && replay_file_step(file))
        continue;
}

/* In a final, each frame follows one of the tick before, as in play: it has that frame's echoes and glare,
 * and whatever has moved casts its shadow anew. */
static void visit_chamber(Renderer *renderer, Visit *visit, bool is_final) {
    Stage stage = {0};
    Onlooker onlooker = {.budget = budget_default()};
    onlooker_watch(&onlooker, &stage);
    ReplayFile file;
    double start = bench_seconds();
    replay_file_open(&file, &stage, visit->path, true);
    renderer_set_level(renderer, stage.chamber.level, stage.chamber.look);
    visit->load_seconds = fmax(visit->load_seconds, bench_seconds() - start);

    FrameRequest request = bench_request(stage.game->player_count);
    uint32_t frames = is_final ? FINAL_FRAMES : HEAT_FRAMES;
    Pace last = {0};
    visit->pace = (Pace){0};
    for (uint32_t frame = 0; frame < frames; frame++) {
        run_to(&file, visit->ticks * (2 * frame + 1) / (2 * frames));
        Pace pace = bench_frame(renderer, onlooker.scene, &request);
        if (is_final || pace.processor > SUSPECT_SLOWING * last.processor) {
            replay_file_step(&file);
            pace = bench_frame(renderer, onlooker.scene, &request);
        }
        last = pace;
        visit->pace.wall += pace.wall / frames;
        visit->pace.processor += pace.processor / frames;
    }
    replay_file_close(&file);
    stage_clear(&stage);
}

static double time_bake(const char *path) {
    Stage stage = {0};
    ReplayFile file;
    replay_file_open(&file, &stage, path, false);
    double start = bench_seconds();
    look_bake(&stage.level_arena, stage.chamber.level);
    double seconds = bench_seconds() - start;
    replay_file_close(&file);
    stage_clear(&stage);
    return seconds;
}

/* Where there is a graphics card, the processor's time says little. */
static int slowest_first(const void *left, const void *right) {
    const Pace *a = &((const Visit *)left)->pace, *b = &((const Visit *)right)->pace;
    double first = a->wall + a->processor, second = b->wall + b->processor;
    return (first < second) - (first > second);
}

static void add_figures(Figures *figures, const Visit *visits, int count) {
    const Visit *longest_load = visits;
    Pace slowest = {0};
    for (int i = 0; i < count; i++) {
        longest_load = visits[i].load_seconds > longest_load->load_seconds ? &visits[i] : longest_load;
        if (i < FINALISTS)
            slowest = (Pace){fmax(slowest.wall, visits[i].pace.wall),
                             fmax(slowest.processor, visits[i].pace.processor)};
    }
    struct rusage usage = {0};
    getrusage(RUSAGE_SELF, &usage);
    figures_add(figures, "fps_720p", 1 / slowest.wall);
    figures_add(figures, "median_fps_720p", 1 / visits[count / 2].pace.wall);
    figures_add(figures, "frame_cpu_ms", 1000 * slowest.processor);
    figures_add(figures, "load_ms", 1000 * longest_load->load_seconds);
    figures_add(figures, "bake_ms", 1000 * time_bake(longest_load->path));
    figures_add(figures, "memory_mb", (double)usage.ru_maxrss * 1024 / 1e6);
}

bool bench_tour(Figures *figures) {
    Offscreen offscreen;
    if (!bench_open_or_skip(&offscreen))
        return true;
    Arena arena = {0};
    ChamberReplays replays = chamber_replays(&arena);
    Visit *visits = ARENA_NEW(&arena, Visit, replays.count);
    bool measured = replays.count > 0;
    for (int i = 0; i < replays.count && measured; i++) {
        visits[i] = (Visit){replays.paths[i], count_ticks(replays.paths[i])};
        measured = visits[i].ticks > 0;
        if (measured)
            visit_chamber(offscreen.renderer, &visits[i], false);
    }
    if (measured) {
        qsort(visits, (size_t)replays.count, sizeof *visits, slowest_first);
        for (int i = 0; i < int_min(FINALISTS, replays.count); i++)
            visit_chamber(offscreen.renderer, &visits[i], true);
        add_figures(figures, visits, replays.count);
    }
    arena_release(&arena);
    offscreen_close(&offscreen);
    return measured;
}
