/* Draws one frame of a level or replay into a PNG file. */
#include <stdio.h>

#include "desktop/command.h"
#include "desktop/offscreen.h"
#include "desktop/replay_file.h"
#include "desktop/report.h"
#include "scene/scene.h"

enum { FLAG_OUTPUT, FLAG_TICK, FLAG_EYE, FLAG_LOOK, FLAG_FOV, FLAG_SIZE, FLAG_DEPTH, FLAG_VIEW, FLAG_NAIVE };
enum { SHOW_FINAL, SHOW_POSITION, SHOW_COLLISION };

#define LAST_TICK (-1)
#define MOST_TICKS (3600LL * TICKS_PER_SECOND)
#define MOST_PIXELS_ACROSS 8192
#define FARTHEST_EYE 10000
#define MOST_DEGREES 100000

/* A still picture can afford every view that covers a pixel, so that only --depth ends them. */
#define SHOT_VIEWS 1024
#define SHOT_LEAST_AREA 0.25f
#define SHOT_POOL_FACTOR 8

typedef struct Shot {
    const char *source, *output;
    long long tick;
    int show;
    FrameRequest request;
    Onlooker onlooker;
} Shot;

static bool read_size(const Arguments *arguments, FrameRequest *request) {
    float size[2] = {1280, 720};
    if (!flag_numbers(arguments, FLAG_SIZE, 2, 'x', 1, MOST_PIXELS_ACROSS, size))
        return false;
    request->width = (int)size[0];
    request->height = (int)size[1];
    if ((float)request->width == size[0] && (float)request->height == size[1])
        return true;
    usage_error(arguments->command, "--size takes whole pixels, not \"%s\"", arguments->values[FLAG_SIZE]);
    return false;
}

static bool read_viewer(const Arguments *arguments, Viewer *viewer) {
    float look[2] = {0};
    if (!flag_numbers(arguments, FLAG_EYE, 3, ',', -FARTHEST_EYE, FARTHEST_EYE, viewer->camera.origin.raw) ||
        !flag_numbers(arguments, FLAG_LOOK, 2, ',', -MOST_DEGREES, MOST_DEGREES, look))
        return false;
    viewer->is_free = arguments->values[FLAG_EYE] != NULL;
    viewer->has_live_angles = arguments->values[FLAG_LOOK] != NULL;
    viewer->yaw = float_flush(look[0]);
    viewer->pitch = float_flush(look[1]);
    viewer->camera.origin = vec_flush(viewer->camera.origin);
    if (fabsf(viewer->pitch) <= 90)
        return true;
    usage_error(arguments->command, "--look takes a pitch from -90 to 90, not \"%s\"",
                arguments->values[FLAG_LOOK]);
    return false;
}

static bool read_flags(const Arguments *arguments, Shot *shot) {
    *shot = (Shot){.source = arguments->operands[0],
                   .output = arguments->values[FLAG_OUTPUT],
                   .tick = LAST_TICK,
                   .onlooker.budget = budget_default(),
                   .request = {.field_of_view = DEFAULT_FIELD_OF_VIEW, .blend = 1, .viewer_count = 1}};
    long long depth = shot->onlooker.budget.depth;
    if (!flag_integer(arguments, FLAG_TICK, 0, MOST_TICKS, &shot->tick) ||
        !flag_integer(arguments, FLAG_DEPTH, 0, VIEW_MAX_DEPTH - 1, &depth) ||
        !flag_numbers(arguments, FLAG_FOV, 1, ',', 1, 170, &shot->request.field_of_view) ||
        !flag_choice(arguments, FLAG_VIEW, &shot->show) || !read_size(arguments, &shot->request) ||
        !read_viewer(arguments, &shot->request.viewers[0]))
        return false;

    shot->onlooker.budget.depth = (int)depth;
    shot->onlooker.budget.views = SHOT_VIEWS;
    shot->onlooker.budget.least_area = SHOT_LEAST_AREA;
    if (shot->show == SHOW_POSITION)
        shot->onlooker.budget.detail_radius = 0;
    shot->onlooker.budget.chunks *= SHOT_POOL_FACTOR;
    shot->onlooker.budget.draws *= SHOT_POOL_FACTOR;
    shot->request.naive = arguments->values[FLAG_NAIVE] != NULL;
    shot->request.shows_collision = shot->show == SHOW_COLLISION;
    shot->request.hides_hud = shot->show != SHOW_FINAL;
    return true;
}

/* A free camera with no angles of its own looks the way that the player does. */
static const Frame *plan(Shot *shot, const Game *game) {
    Viewer *viewer = &shot->request.viewers[0];
    viewer->camera.basis = viewer->has_live_angles
                               ? basis_from_angles((Angles){viewer->yaw, viewer->pitch, 0})
                               : player_eye(game, 0).basis;
    viewer->has_live_angles &= !viewer->is_free;
    return scene_plan(shot->onlooker.scene, &shot->request);
}

static bool draw(Shot *shot, Stage *stage) {
    Offscreen offscreen;
    if (!offscreen_open(&offscreen))
        return false;
    int width = shot->request.width, height = shot->request.height;
    uint8_t *pixels = ARENA_NEW(&stage->game_arena, uint8_t, 3 * (size_t)width * (size_t)height);
    renderer_set_level(offscreen.renderer, stage->chamber.level, stage->chamber.look);
    bool drawn = renderer_capture(offscreen.renderer, plan(shot, stage->game),
                                  shot->show == SHOW_POSITION ? SHADING_POSITION : SHADING_FINAL, pixels);
    offscreen_close(&offscreen);
    if (!drawn)
        report("the graphics driver cannot draw a picture of %dx%d", width, height);
    return drawn && picture_write(shot->output, width, height, pixels);
}

/* Time passes with no input. */
static bool shoot_level(Shot *shot, Stage *stage) {
    LevelFiles files = {.folder = ".", .bakes = true};
    stage->source = level_files_source(&files);
    if (!stage_load(stage, shot->source))
        return false;
    for (long long tick = 0; tick < shot->tick; tick++)
        stage_tick(stage, &(Input){0});
    return draw(shot, stage);
}

/* A replay that fails part way is still drawn, since the picture shows what went wrong. */
static bool shoot_replay(Shot *shot, Stage *stage) {
    ReplayFile file;
    bool running = replay_file_open(&file, stage, shot->source, true);
    bool opened = running && stage->game;
    long long tick = 0;
    while (running && tick != shot->tick) {
        running = replay_file_step(&file);
        tick += running;
    }
    bool passed = replay_file_close(&file);
    if (passed && tick < shot->tick) {
        report("%s: there is no tick %lld, since the replay ends at tick %lld", shot->source, shot->tick,
               tick);
        return false;
    }
    return opened && stage->game && draw(shot, stage) && passed;
}

static ExitStatus run(const Arguments *arguments) {
    Shot shot;
    if (!read_flags(arguments, &shot))
        return STATUS_USAGE;
    Stage stage = {0};
    onlooker_watch(&shot.onlooker, &stage);
    bool done = replay_file_is_one(shot.source) ? shoot_replay(&shot, &stage) : shoot_level(&shot, &stage);
    stage_clear(&stage);
    return done ? STATUS_OK : STATUS_FAILED;
}

const Command shot_command = {
    .name = "shot",
    .operands = "LEVEL|REPLAY",
    .summary = "Draw a level or a replay into a PNG file; needs no display",
    .flags =
        {
            [FLAG_OUTPUT] = {"-o", "PNG", "the file to write", .required = true},
            [FLAG_TICK] = {"--tick", "N", "the tick to show (default: a level's first, a replay's last)"},
            [FLAG_EYE] = {"--eye", "X,Y,Z", "look from here, not through the player's eyes"},
            [FLAG_LOOK] = {"--look", "YAW,PITCH", "look this way, in degrees"},
            [FLAG_FOV] = {"--fov", "DEGREES", "the vertical field of view (default 70)"},
            [FLAG_SIZE] = {"--size", "WxH", "in pixels (default 1280x720)"},
            [FLAG_DEPTH] = {"--depth", "N", "how many nested views are drawn, from 0 to 62 (default 8)"},
            [FLAG_VIEW] = {"--view", "final|position|collision", "what to show (default final)"},
            [FLAG_NAIVE] = {"--naive", NULL, "cull and scissor nothing; the picture is the same"},
        },
    .run = run,
};
