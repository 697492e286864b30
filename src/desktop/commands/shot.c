/* Draws a level or replay into a PNG file, or into one for each frame. */
#include <stdio.h>

#include "desktop/command.h"
#include "desktop/offscreen.h"
#include "desktop/paths.h"
#include "desktop/replay_file.h"
#include "desktop/report.h"
#include "desktop/workshop/map.h"

enum {
    FLAG_OUTPUT,
    FLAG_TICK,
    FLAG_EYE,
    FLAG_LOOK,
    FLAG_FOV,
    FLAG_SIZE,
    FLAG_DEPTH,
    FLAG_VIEW,
    FLAG_NAIVE,
    FLAG_PLAYER,
    FLAG_FRAMES,
    FLAG_FROM,
    FLAG_QUALITY
};
enum { SHOW_FINAL, SHOW_POSITION, SHOW_COLLISION, SHOW_MAP };

#define LAST_TICK (-1)
#define MOST_TICKS (3600LL * TICKS_PER_SECOND)
#define MOST_PIXELS_ACROSS 8192
#define FARTHEST_EYE 10000
#define MOST_DEGREES 100000
#define MOST_FRAMES_A_SECOND 240

/* A map is drawn twice as large and then shrunk, which smooths its lines. */
#define LARGEST_SMOOTHED_MAP 2048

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
    Footsteps footsteps;
    int scale; /* of what is drawn, to what is written */

    long long rate, from; /* frames a second, or 0 for one picture; and the tick of the first */
    long long frame_count;

    Offscreen offscreen; /* opened for the first picture */
    bool knows_level;    /* whether its renderer has the level on stage */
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

static bool read_film(const Arguments *arguments, Shot *shot) {
    if (!flag_integer(arguments, FLAG_FRAMES, 1, MOST_FRAMES_A_SECOND, &shot->rate) ||
        !flag_integer(arguments, FLAG_FROM, 0, shot->tick == LAST_TICK ? MOST_TICKS : shot->tick,
                      &shot->from))
        return false;
    if (shot->rate > 0 || !arguments->values[FLAG_FROM])
        return true;
    usage_error(arguments->command, "--from goes with --frames; for one picture use --tick");
    return false;
}

static bool read_players(const Arguments *arguments, FrameRequest *request) {
    int choice = 0;
    if (!flag_choice(arguments, FLAG_PLAYER, &choice))
        return false;
    request->viewer_count = choice == MAX_PLAYERS ? MAX_PLAYERS : 1;
    request->viewers[0].player = choice % MAX_PLAYERS;
    request->viewers[1].player = 1;
    return true;
}

static void prepare_map(const Arguments *arguments, Shot *shot) {
    FrameRequest *request = &shot->request;
    if (!arguments->values[FLAG_FOV] && !arguments->values[FLAG_EYE])
        request->field_of_view = MAP_FIELD_OF_VIEW;
    shot->scale = int_max(request->width, request->height) <= LARGEST_SMOOTHED_MAP ? 2 : 1;
    request->width *= shot->scale;
    request->height *= shot->scale;
    request->viewer_count = 1;
    request->quality = QUALITY_FAST;
    shot->onlooker.budget.effects = false;
    shot->onlooker.budget.overlay_items = MAP_OVERLAY_ITEMS;
}

static bool read_flags(const Arguments *arguments, Shot *shot) {
    *shot = (Shot){.source = arguments->operands[0],
                   .output = arguments->values[FLAG_OUTPUT],
                   .tick = LAST_TICK,
                   .scale = 1,
                   .onlooker.budget = budget_default(),
                   .request = {.field_of_view = DEFAULT_FIELD_OF_VIEW, .blend = 1, .viewer_count = 1}};
    int preset = QUALITY_BEST - QUALITY_FAST;
    long long depth = shot->onlooker.budget.depth;
    if (!flag_integer(arguments, FLAG_TICK, 0, MOST_TICKS, &shot->tick) ||
        !flag_integer(arguments, FLAG_DEPTH, 0, VIEW_MAX_DEPTH - 1, &depth) ||
        !flag_numbers(arguments, FLAG_FOV, 1, ',', 1, 170, &shot->request.field_of_view) ||
        !flag_choice(arguments, FLAG_VIEW, &shot->show) || !flag_choice(arguments, FLAG_QUALITY, &preset) || !read_size(arguments, &shot->request) ||
        !read_viewer(arguments, &shot->request.viewers[0]) || !read_players(arguments, &shot->request) ||
        !read_film(arguments, shot))
        return false;

    shot->onlooker.budget.depth = (int)depth;
    shot->onlooker.budget.views = SHOT_VIEWS;
    shot->onlooker.budget.least_area = SHOT_LEAST_AREA;
    if (shot->show == SHOW_POSITION)
        shot->onlooker.budget.detail_radius = 0;
    shot->onlooker.budget.chunks *= SHOT_POOL_FACTOR;
    shot->onlooker.budget.draws *= SHOT_POOL_FACTOR;
    shot->request.quality = (Quality)(QUALITY_FAST + preset);
    shot->request.naive = arguments->values[FLAG_NAIVE] != NULL;
    shot->request.shows_collision = shot->show == SHOW_COLLISION;
    shot->request.hides_hud = shot->show != SHOW_FINAL;
    if (shot->show == SHOW_MAP)
        prepare_map(arguments, shot);
    return true;
}

/* A free camera with no angles of its own looks the way that the player does. */
static const Frame *plan(const Shot *shot, const Stage *stage, float blend) {
    FrameRequest request = shot->request;
    Viewer *viewer = &request.viewers[0];
    Angles angles = {viewer->yaw, viewer->pitch, 0};
    request.blend = blend;
    viewer->camera.basis =
        viewer->has_live_angles ? basis_from_angles(angles) : player_eye(stage->game, viewer->player).basis;
    if (shot->show == SHOW_MAP && !viewer->is_free) {
        viewer->camera = map_camera(stage->game->level, viewer->has_live_angles ? &angles : NULL, &request);
        viewer->is_free = true;
    }
    viewer->has_live_angles &= !viewer->is_free;
    if (shot->show != SHOW_POSITION && shot->frame_count == 0)
        offscreen_settle(&shot->offscreen, shot->onlooker.scene, &request);
    Frame *frame = scene_plan(shot->onlooker.scene, &request);
    if (shot->show == SHOW_MAP)
        map_annotate(frame, stage, &shot->footsteps);
    return frame;
}

static bool has_players(const Shot *shot, const Game *game) {
    const FrameRequest *request = &shot->request;
    if (request->viewers[request->viewer_count - 1].player < game->player_count)
        return true;
    report("%s: the level has only one player", shot->source);
    return false;
}

static bool draw(Shot *shot, const Stage *stage, float blend, const char *path) {
    if (!has_players(shot, stage->game) || (!shot->offscreen.renderer && !offscreen_open(&shot->offscreen)))
        return false;
    if (!shot->knows_level)
        renderer_set_level(shot->offscreen.renderer, stage->chamber.level, stage->chamber.look);
    shot->knows_level = true;

    Arena arena = {0};
    int width = shot->request.width, height = shot->request.height;
    uint8_t *pixels = ARENA_NEW(&arena, uint8_t, 3 * (size_t)width * (size_t)height);
    bool drawn = renderer_capture(shot->offscreen.renderer, plan(shot, stage, blend),
                                  shot->show == SHOW_POSITION ? SHADING_POSITION : SHADING_FINAL, pixels);
    if (!drawn)
        report("the graphics driver cannot draw a picture of %dx%d", width, height);
    if (shot->scale > 1)
        picture_halve(width, height, pixels);
    drawn = drawn && picture_write(path, width / shot->scale, height / shot->scale, pixels);
    arena_release(&arena);
    return drawn;
}

/* "film.png" gives "film-00000.png" and so on. On standard output the frames follow one another. */
static const char *frame_path(Arena *arena, const Shot *shot) {
    if (strcmp(shot->output, "-") == 0)
        return shot->output;
    char *stem = arena_copy_text(arena, shot->output), ending[32];
    if (path_has_extension(stem, ".png"))
        *strrchr(stem, '.') = 0;
    (void)snprintf(ending, sizeof ending, "%s%05lld.png", *path_base(stem) ? "-" : "", shot->frame_count);
    return path_with_suffix(arena, stem, ending);
}

/* Draws the frames that fall after the tick before `tick`, and no later than it. */
static bool film(Shot *shot, const Stage *stage, long long tick) {
    bool drawn = true;
    while (drawn && shot->rate > 0) {
        long long early = (tick - shot->from) * shot->rate - shot->frame_count * TICKS_PER_SECOND;
        if (early < 0)
            break;
        Arena arena = {0};
        drawn = draw(shot, stage, 1 - (float)early / (float)shot->rate, frame_path(&arena, shot));
        arena_release(&arena);
        shot->frame_count++;
    }
    return drawn;
}

static bool finish(Shot *shot, const Stage *stage) {
    if (shot->rate == 0)
        return draw(shot, stage, 1, shot->output);
    (void)fprintf(stderr, "%s: %lld frames at %lld a second\n", shot->source, shot->frame_count, shot->rate);
    return true;
}

/* Time passes with no input. */
static bool shoot_level(Shot *shot, Stage *stage) {
    LevelFiles files = {.folder = ".", .bakes = true};
    stage->source = level_files_source(&files);
    bool goes_well = stage_load(stage, shot->source) && film(shot, stage, 0);
    for (long long tick = 1; goes_well && (tick <= shot->tick || tick <= shot->from); tick++) {
        stage_tick(stage, &(Input){0});
        goes_well = film(shot, stage, tick);
    }
    return goes_well && finish(shot, stage);
}

/* A replay that fails part way is still drawn, since the picture shows what went wrong. */
static bool shoot_replay(Shot *shot, Stage *stage) {
    ReplayFile file;
    bool goes_well = replay_file_open(&file, stage, shot->source, true) && film(shot, stage, 0);
    long long tick = 0;
    while (goes_well && tick != shot->tick && replay_file_step(&file))
        goes_well = film(shot, stage, ++tick);
    bool passed = replay_file_close(&file);
    long long wanted = shot->tick > shot->from ? shot->tick : shot->from;
    if (goes_well && passed && tick < wanted) {
        report("%s: there is no tick %lld, since the replay ends at tick %lld", shot->source, wanted, tick);
        return false;
    }
    return goes_well && stage->game && finish(shot, stage) && passed;
}

static void note_start(void *shot, __attribute__((unused)) Stage *stage, bool new_level) {
    ((Shot *)shot)->knows_level &= !new_level;
}

static ExitStatus run(const Arguments *arguments) {
    Shot shot;
    if (!read_flags(arguments, &shot))
        return STATUS_USAGE;
    if (paths_are_one_file(shot.output, shot.source))
        return usage_error(arguments->command, "the picture would overwrite %s", shot.source);
    Stage stage = {0};
    onlooker_watch(&shot.onlooker, &stage);
    stage_watch(&stage, (Watcher){.context = &shot, .started = note_start});
    if (shot.show == SHOW_MAP)
        stage_watch(&stage, footsteps_watcher(&shot.footsteps));
    bool done = replay_file_is_one(shot.source) ? shoot_replay(&shot, &stage) : shoot_level(&shot, &stage);
    if (shot.offscreen.renderer)
        offscreen_close(&shot.offscreen);
    stage_clear(&stage);
    return done ? STATUS_OK : STATUS_FAILED;
}

const Command shot_command = {
    .name = "shot",
    .operands = "LEVEL|REPLAY",
    .summary = "Draw a level or a replay into a PNG file; needs no display.",
    .flags =
        {
            [FLAG_OUTPUT] = {"-o", "PNG", "the file to write", .required = true},
            [FLAG_TICK] = {"--tick", "N", "the tick to show (default: a level's first, a replay's last)"},
            [FLAG_EYE] = {"--eye", "X,Y,Z", "look from here, not through the player's eyes"},
            [FLAG_LOOK] = {"--look", "YAW,PITCH", "look this way, in degrees"},
            [FLAG_FOV] = {"--fov", "DEGREES", "the vertical field of view (default 70)"},
            [FLAG_SIZE] = {"--size", "WxH", "in pixels (default 1280x720)"},
            [FLAG_DEPTH] = {"--depth", "N", "how many nested views are drawn, from 0 to 62 (default 8)"},
            [FLAG_VIEW] = {"--view", "final|position|collision|map", "what to show (default final)"},
            [FLAG_NAIVE] = {"--naive", NULL, "cull and scissor nothing; the picture is the same"},
            [FLAG_PLAYER] = {"--player", "1|2|both", "whose eyes to look through (default 1)"},
            [FLAG_FRAMES] = {"--frames", "RATE", "write numbered pictures, RATE to the second, up to --tick"},
            [FLAG_FROM] = {"--from", "N", "the tick of the first of those (default 0)"},
            [FLAG_QUALITY] = {"--quality", "fast|good|best", "the preset of the final view (default best)"},
        },
    .run = run,
};
