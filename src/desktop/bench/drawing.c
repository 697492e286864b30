/* What portals add to a frame, and how fast the built-in chambers draw. */
#include <time.h>

#include "compiler/look/bake.h"
#include "desktop/bench/bench.h"
#include "desktop/bench/chambers.h"
#include "desktop/offscreen.h"
#include "desktop/replay_file.h"
#include "desktop/report.h"
#include "scene/scene.h"

#define ROUNDS 11
#define FRAMES_PER_REPLAY 10

#define COURT_WIDTH 10.0f

static const FrameRequest first_person = {
    .width = 1280, .height = 720, .field_of_view = DEFAULT_FIELD_OF_VIEW, .blend = 1, .viewer_count = 1};

/* One picture to time. */
typedef struct Setting {
    int players, pairs;
    bool naive;
    float eye_x; /* of a free camera that looks west; 0 for the players' own eyes */
} Setting;

typedef struct Sitting {
    const Level *level;
    const LevelLook *look;
    Scene *scene;
    FrameRequest request;
} Sitting;

typedef struct Ratio {
    const char *name, *naive_name;
    Setting with, without;
} Ratio;

static const Ratio ratios[] = {
    {"depth8_ratio", "depth8_naive_ratio", {.players = 1, .pairs = 1}, {.players = 1}},
    {"fullscreen_ratio",
     "fullscreen_naive_ratio",
     {.players = 1, .pairs = 1, .eye_x = 0.01f},
     {.players = 1, .pairs = 1, .eye_x = COURT_WIDTH - 0.01f}},
    {"splitscreen_ratio", "splitscreen_naive_ratio", {.players = 2, .pairs = 2}, {.players = 2}},
};

/* By the clock on the wall, since a driver draws on threads of its own. */
static double time_frame(Renderer *renderer, Scene *scene, const FrameRequest *request) {
    struct timespec start, end;
    clock_gettime(CLOCK_MONOTONIC, &start);
    renderer_capture(renderer, scene_plan(scene, request), SHADING_FINAL, NULL);
    clock_gettime(CLOCK_MONOTONIC, &end);
    return (double)(end.tv_sec - start.tv_sec) + (double)(end.tv_nsec - start.tv_nsec) * 1e-9;
}

/* A court under the sky, with pairs of portals that face each other across it and the players between them.
 */
static const Level *compile_court(Arena *arena, Setting setting) {
    Draft draft;
    if (!draft_open(&draft))
        return NULL;
    fprintf(
        draft.stream,
        "\"rooms\": [{\"min\": [0, 0, 0], \"max\": [%g, 6, 16], \"floor\": \"dark\", \"ceiling\": \"sky\"}],"
        " \"entities\": [{\"type\": \"cube\", \"at\": [3, 0.4, 9]}",
        (double)COURT_WIDTH);
    for (int i = 0; i < setting.players; i++)
        fprintf(draft.stream, ", {\"type\": \"player\", \"at\": [%g, 0, %d], \"yaw\": %d}",
                (double)COURT_WIDTH / 2, 8 - 2 * i, 270 - 180 * i);
    for (int i = 0; i < 2 * setting.pairs; i++)
        fprintf(draft.stream,
                ", {\"type\": \"portal\", \"player\": %d, \"color\": \"%s\", \"at\": [%g, 1.4, %d], "
                "\"facing\": \"%s\"}",
                1 + i / 2, i % 2 ? "orange" : "blue", i % 2 ? (double)COURT_WIDTH : 0, 8 - i / 2 * 2,
                i % 2 ? "west" : "east");
    fputs("]", draft.stream);
    return draft_compile(&draft, arena);
}

static bool sit(Sitting *sitting, Arena *arena, Setting setting) {
    Budget budget = budget_default();
    sitting->level = compile_court(arena, setting);
    if (!sitting->level)
        return false;
    sitting->look = look_bake(arena, sitting->level);
    sitting->scene =
        scene_start(arena, game_start(arena, sitting->level), sitting->look, &assets_fine, &budget);
    sitting->request = first_person;
    sitting->request.naive = setting.naive;
    sitting->request.viewer_count = setting.players;
    sitting->request.viewers[1].player = 1;
    sitting->request.viewers[0].is_free = setting.eye_x > 0;
    sitting->request.viewers[0].camera =
        (Transform){basis_from_angles((Angles){.yaw = 270}), vec(setting.eye_x, 1.6f, 8)};
    return true;
}

static bool measure_ratio(Figures *figures, Renderer *renderer, const Ratio *ratio) {
    enum { WITHOUT, WITH, NAIVE, SITTINGS };
    Setting settings[SITTINGS] = {ratio->without, ratio->with, ratio->with};
    settings[NAIVE].naive = true;
    Arena arena = {0};
    Sitting sittings[SITTINGS];
    bool ready = true;
    for (int i = 0; i < SITTINGS && ready; i++)
        ready = sit(&sittings[i], &arena, settings[i]);

    double seconds[SITTINGS][ROUNDS];
    for (int round = 0; round < ROUNDS && ready; round++) {
        for (int i = 0; i < SITTINGS; i++) {
            renderer_set_level(renderer, sittings[i].level, sittings[i].look);
            seconds[i][round] = time_frame(renderer, sittings[i].scene, &sittings[i].request);
        }
    }
    if (ready) {
        double base = bench_median(seconds[WITHOUT], ROUNDS);
        figures_add(figures, ratio->name, bench_median(seconds[WITH], ROUNDS) / base);
        figures_add(figures, ratio->naive_name, bench_median(seconds[NAIVE], ROUNDS) / base);
    }
    arena_release(&arena);
    return ready;
}

/* A machine without OpenGL still gives the other figures. */
static bool open_or_skip(Offscreen *offscreen) {
    bool opened = offscreen_open(offscreen);
    if (!opened)
        report("the drawing figures are left out");
    return opened;
}

bool bench_portal_drawing(Figures *figures) {
    Offscreen offscreen;
    if (!open_or_skip(&offscreen))
        return true;
    bool measured = true;
    for (int i = 0; i < COUNT_OF(ratios) && measured; i++)
        measured = measure_ratio(figures, offscreen.renderer, &ratios[i]);
    offscreen_close(&offscreen);
    return measured;
}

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

/* Seconds for a frame. The processor's are summed over all threads, and other programs disturb them less. */
typedef struct Pace {
    double wall, processor;
} Pace;

/* Each sample is drawn once untimed, in case the driver has yet to compile a shader for it. */
static Pace time_chamber(Renderer *renderer, const char *path, uint32_t ticks) {
    Stage stage = {0};
    Onlooker onlooker = {.budget = budget_default()};
    onlooker_watch(&onlooker, &stage);
    ReplayFile file;
    replay_file_open(&file, &stage, path, true);
    Pace pace = {0};
    for (uint32_t sample = 0; sample < FRAMES_PER_REPLAY; sample++) {
        while (file.replay.total_ticks < ticks * (2 * sample + 1) / (2 * FRAMES_PER_REPLAY))
            replay_file_step(&file);
        renderer_set_level(renderer, stage.chamber.level, stage.chamber.look);
        time_frame(renderer, onlooker.scene, &first_person);
        clock_t start = clock();
        pace.wall += time_frame(renderer, onlooker.scene, &first_person) / FRAMES_PER_REPLAY;
        pace.processor += (double)(clock() - start) / CLOCKS_PER_SEC / FRAMES_PER_REPLAY;
    }
    replay_file_close(&file);
    stage_clear(&stage);
    return pace;
}

bool bench_chamber_drawing(Figures *figures) {
    Offscreen offscreen;
    if (!open_or_skip(&offscreen))
        return true;
    Arena arena = {0};
    ChamberReplays replays = chamber_replays(&arena);
    Pace slowest = {0};
    bool measured = replays.count > 0;
    for (int i = 0; i < replays.count && measured; i++) {
        uint32_t ticks = count_ticks(replays.paths[i]);
        measured = ticks > 0;
        Pace pace = measured ? time_chamber(offscreen.renderer, replays.paths[i], ticks) : slowest;
        slowest = (Pace){fmax(slowest.wall, pace.wall), fmax(slowest.processor, pace.processor)};
    }
    arena_release(&arena);
    offscreen_close(&offscreen);
    if (measured) {
        figures_add(figures, "fps_720p", 1 / slowest.wall);
        figures_add(figures, "frame_cpu_ms", 1000 * slowest.processor);
    }
    return measured;
}
