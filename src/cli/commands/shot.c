/* `postern shot`: draws a level or a replay into a PNG file, or into one for each frame of a video. */

#include "app/hud/speech_box.h"
#include "base/text/number.h"
#include "cli/command.h"
#include "compiler/terminal.h"
#include "desktop/offscreen.h"
#include "editor/map.h"
#include "game/player/player_view.h"
#include "host/overwrite.h"
#include "host/paths.h"
#include "host/replay_file.h"
#include "host/report.h"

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

#define MAX_SHOT_TICKS (3600LL * TICKS_PER_SECOND)
#define MAX_PIXELS_ACROSS 8192
#define MAX_EYE_COORDINATE 10000
#define MAX_DEGREES 100000
#define MAX_FRAME_RATE 240

/* A map is drawn twice as large and then shrunk, which smooths its lines. */
#define LARGEST_SMOOTHED_MAP 2048

/* A still picture can afford every view that covers a pixel, so that only --depth ends them. */
#define SHOT_VIEWS 1024
#define SHOT_MIN_VIEW_AREA 0.25f

enum { SHOW_FINAL, SHOW_POSITION, SHOW_COLLISION, SHOW_MAP };

#define LAST_TICK (-1)

typedef struct Shot {
    const char *source, *output;
    long long tick;
    int show;
    FrameRequest request;
    SceneObserver observer;
    PlayerTrails trails;
    int scale; /* the supersampling factor: pixels drawn across for each one written */

    long long rate, from; /* frames a second, or 0 for one picture; and the tick of the first */
    long long frame_count;

    Offscreen offscreen; /* opened for the first picture */
    bool has_level;      /* whether its renderer has the level in play */
} Shot;

/* A free camera with no angles of its own looks the way that the player does. */
static const Frame *plan(const Shot *shot, const GameHost *host, float blend) {
    FrameRequest request = shot->request;
    Viewer *viewer = &request.viewers[0];
    Angles angles = {viewer->yaw, viewer->pitch, 0};
    request.blend = blend;
    viewer->camera.basis =
        viewer->has_live_angles ? basis_from_angles(angles) : player_eye(host->game, viewer->player).basis;
    if (shot->show == SHOW_MAP && !viewer->is_free) {
        viewer->camera = map_camera(host->game->level, viewer->has_live_angles ? &angles : NULL, &request);
        viewer->is_free = true;
    }
    viewer->has_live_angles &= !viewer->is_free;
    if (shot->show != SHOW_POSITION && shot->frame_count == 0)
        offscreen_warm_up(&shot->offscreen, shot->observer.scene, &request);
    Frame *frame = scene_plan(shot->observer.scene, &request);
    if (!request.hides_hud)
        speech_box_draw(host->game, blend, &frame->overlay, frame_display(frame));
    if (shot->show == SHOW_MAP)
        map_annotate(frame, host, &shot->trails);
    return frame;
}

/* Averages each four pixels into one, in place. */
static void downsample(int width, int height, uint8_t *pixels) {
    size_t row_size = 3 * (size_t)width;
    uint8_t *next = pixels;
    for (int y = 0; y + 1 < height; y += 2)
        for (int i = 0; i < 3 * (width / 2); i++) {
            const uint8_t *corner = pixels + (size_t)y * row_size + (size_t)(2 * i - i % 3);
            *next++ = (uint8_t)((corner[0] + corner[3] + corner[row_size] + corner[row_size + 3] + 2) / 4);
        }
}

static bool has_players(const Shot *shot, const Game *game) {
    const FrameRequest *request = &shot->request;
    if (request->viewers[request->viewer_count - 1].player < game->player_count)
        return true;
    report("%s: the level has only one player", shot->source);
    return false;
}

static bool draw(Shot *shot, const GameHost *host, float blend, const char *path) {
    if (!has_players(shot, host->game) || (!shot->offscreen.renderer && !offscreen_open(&shot->offscreen)))
        return false;
    if (!shot->has_level)
        renderer_set_level(shot->offscreen.renderer, host->chamber.level, host->chamber.render_data);
    shot->has_level = true;

    Arena arena = {0};
    int width = shot->request.width, height = shot->request.height;
    uint8_t *pixels = ARENA_NEW(&arena, uint8_t, 3 * (size_t)width * (size_t)height);
    bool drawn = renderer_capture(shot->offscreen.renderer, plan(shot, host, blend),
                                  shot->show == SHOW_POSITION ? SHADING_POSITION : SHADING_FINAL, pixels);
    if (!drawn)
        report("the graphics driver cannot draw a picture of %dx%d", width, height);
    if (shot->scale > 1)
        downsample(width, height, pixels);
    drawn = drawn && png_write(path, width / shot->scale, height / shot->scale, pixels);
    arena_release(&arena);
    return drawn;
}

/* "film.png" gives "film-00000.png" and so on. On standard output the frames follow one another. */
static const char *frame_path(Arena *arena, const Shot *shot, long long frame) {
    if (strcmp(shot->output, "-") == 0)
        return shot->output;
    const char *stem = path_without_extension(arena, shot->output, ".png");
    return arena_format(arena, "%s%s%05lld.png", stem, *path_base(stem) ? "-" : "", frame);
}

/* How many frames there will be is not known yet, so each file that has the name of one is looked at. */
static const char *find_victim_of_video(const Shot *shot, Arena *arena, const char **path) {
    OsListing listing = os_list_folder(arena, path_folder(arena, shot->output));
    const char *victim = NULL;
    for (int i = 0; i < listing.count && !victim; i++) {
        const char *name = listing.names[i], *dash = strrchr(name, '-');
        StringView digits = string_view(dash ? dash + 1 : name);
        digits.size = strspn(digits.bytes, "0123456789");
        long long frame = 0;
        number_parse_integer(digits, &frame);
        *path = frame_path(arena, shot, frame);
        if (strcmp(path_base(*path), name) == 0)
            victim = overwrite_check_with_inputs(*path, &shot->source, 1);
    }
    return victim;
}

/* As overwrite_check, for every file that the shot might write. `path` is set to the one at risk. */
static const char *find_victim(const Shot *shot, Arena *arena, const char **path) {
    *path = shot->output;
    const char *victim = overwrite_check_with_inputs(shot->output, &shot->source, 1);
    return victim || shot->rate == 0 ? victim : find_victim_of_video(shot, arena, path);
}

/* Draws the frames that fall after the tick before `tick`, and no later than it. */
static bool draw_video_frames(Shot *shot, const GameHost *host, long long tick) {
    bool drawn = true;
    while (drawn && shot->rate > 0) {
        long long early = (tick - shot->from) * shot->rate - shot->frame_count * TICKS_PER_SECOND;
        if (early < 0)
            break;
        Arena arena = {0};
        drawn = draw(shot, host, 1 - (float)early / (float)shot->rate,
                     frame_path(&arena, shot, shot->frame_count));
        arena_release(&arena);
        shot->frame_count++;
    }
    return drawn;
}

static bool finish(Shot *shot, const GameHost *host) {
    if (shot->rate == 0)
        return draw(shot, host, 1, shot->output);
    terminal_print_line(stderr, "%s: %lld frames at %lld a second", shot->source, shot->frame_count,
                        shot->rate);
    return true;
}

/* The level runs with no input. */
static bool shoot_level(Shot *shot, GameHost *host) {
    LevelFiles files = {.folder = ".", .bakes = true};
    host->source = level_files_source(&files);
    bool ok = game_host_load(host, shot->source) && draw_video_frames(shot, host, 0);
    for (long long tick = 1; ok && (tick <= shot->tick || tick <= shot->from); tick++) {
        game_host_tick(host, &(Input){0});
        ok = draw_video_frames(shot, host, tick);
    }
    return ok && finish(shot, host);
}

/* A replay that fails part way is still drawn, since the picture shows what went wrong. */
static bool shoot_replay(Shot *shot, GameHost *host) {
    ReplayFile file;
    bool ok = replay_file_open(&file, host, shot->source, true) && draw_video_frames(shot, host, 0);
    long long tick = 0;
    while (ok && tick != shot->tick && replay_file_step(&file))
        ok = draw_video_frames(shot, host, ++tick);
    bool passed = replay_file_close(&file);
    long long wanted = shot->tick > shot->from ? shot->tick : shot->from;
    if (ok && passed && tick < wanted) {
        report("%s: there is no tick %lld, since the replay ends at tick %lld", shot->source, wanted, tick);
        return false;
    }
    return ok && host->game && finish(shot, host) && passed;
}

static void on_started(void *shot, __attribute__((unused)) GameHost *host, bool new_level) {
    ((Shot *)shot)->has_level &= !new_level;
}

static bool take_shot(Shot *shot) {
    GameHost host = {0};
    scene_observer_attach(&shot->observer, &host);
    game_host_observe(&host, (GameObserver){.context = shot, .started = on_started});
    if (shot->show == SHOW_MAP)
        game_host_observe(&host, map_trail_observer(&shot->trails));
    bool done = replay_file_detect(shot->source) ? shoot_replay(shot, &host) : shoot_level(shot, &host);
    if (shot->offscreen.renderer)
        offscreen_close(&shot->offscreen);
    game_host_clear(&host);
    return done;
}

static bool read_size(const CommandArguments *arguments, FrameRequest *request) {
    float size[2] = {1280, 720};
    if (!flag_numbers(arguments, FLAG_SIZE, 2, 'x', 1, MAX_PIXELS_ACROSS, size))
        return false;
    request->width = (int)size[0];
    request->height = (int)size[1];
    if ((float)request->width == size[0] && (float)request->height == size[1])
        return true;
    command_usage_error(arguments->command, "--size takes whole pixels, not \"%s\"",
                        arguments->values[FLAG_SIZE]);
    return false;
}

static bool read_viewer(const CommandArguments *arguments, Viewer *viewer) {
    float look[2] = {0};
    if (!flag_numbers(arguments, FLAG_EYE, 3, ',', -MAX_EYE_COORDINATE, MAX_EYE_COORDINATE,
                      viewer->camera.origin.raw) ||
        !flag_numbers(arguments, FLAG_LOOK, 2, ',', -MAX_DEGREES, MAX_DEGREES, look))
        return false;
    viewer->is_free = arguments->values[FLAG_EYE] != NULL;
    viewer->has_live_angles = arguments->values[FLAG_LOOK] != NULL;
    viewer->yaw = float_flush(look[0]);
    viewer->pitch = float_flush(look[1]);
    viewer->camera.origin = vec_flush(viewer->camera.origin);
    if (fabsf(viewer->pitch) <= 90)
        return true;
    command_usage_error(arguments->command, "--look takes a pitch from -90 to 90, not \"%s\"",
                        arguments->values[FLAG_LOOK]);
    return false;
}

static bool read_video(const CommandArguments *arguments, Shot *shot) {
    if (!flag_integer(arguments, FLAG_FRAMES, 1, MAX_FRAME_RATE, &shot->rate) ||
        !flag_integer(arguments, FLAG_FROM, 0, shot->tick == LAST_TICK ? MAX_SHOT_TICKS : shot->tick,
                      &shot->from))
        return false;
    if (shot->rate > 0 || !arguments->values[FLAG_FROM])
        return true;
    command_usage_error(arguments->command, "--from goes with --frames; for one picture use --tick");
    return false;
}

static bool read_players(const CommandArguments *arguments, FrameRequest *request) {
    int choice = 0;
    if (!flag_choice(arguments, FLAG_PLAYER, &choice))
        return false;
    request->viewer_count = choice == MAX_PLAYERS ? MAX_PLAYERS : 1;
    request->viewers[0].player = choice % MAX_PLAYERS;
    request->viewers[1].player = 1;
    return true;
}

static void prepare_map(const CommandArguments *arguments, Shot *shot) {
    FrameRequest *request = &shot->request;
    if (!arguments->values[FLAG_FOV] && !arguments->values[FLAG_EYE])
        request->field_of_view = MAP_FIELD_OF_VIEW;
    shot->scale = int_max(request->width, request->height) <= LARGEST_SMOOTHED_MAP ? 2 : 1;
    request->width *= shot->scale;
    request->height *= shot->scale;
    request->viewer_count = 1;
    request->quality = QUALITY_FAST;
    shot->observer.budget.effects = false;
}

static bool read_flags(const CommandArguments *arguments, Shot *shot) {
    *shot = (Shot){.source = arguments->operands[0],
                   .output = arguments->values[FLAG_OUTPUT],
                   .tick = LAST_TICK,
                   .scale = 1,
                   .observer.budget = budget_default(),
                   .request = {.field_of_view = DEFAULT_FIELD_OF_VIEW, .blend = 1, .viewer_count = 1}};
    int preset = QUALITY_BEST - QUALITY_FAST;
    long long depth = shot->observer.budget.depth;
    if (!flag_integer(arguments, FLAG_TICK, 0, MAX_SHOT_TICKS, &shot->tick) ||
        !flag_integer(arguments, FLAG_DEPTH, 0, VIEW_MAX_DEPTH - 1, &depth) ||
        !flag_numbers(arguments, FLAG_FOV, 1, ',', 1, 170, &shot->request.field_of_view) ||
        !flag_choice(arguments, FLAG_VIEW, &shot->show) || !flag_choice(arguments, FLAG_QUALITY, &preset) ||
        !read_size(arguments, &shot->request) || !read_viewer(arguments, &shot->request.viewers[0]) ||
        !read_players(arguments, &shot->request) || !read_video(arguments, shot))
        return false;

    shot->observer.budget.depth = (int)depth;
    shot->observer.budget.views = SHOT_VIEWS;
    shot->observer.budget.min_view_area = SHOT_MIN_VIEW_AREA;
    shot->observer.budget.oval_error = EXACT_OVAL_ERROR;
    if (shot->show == SHOW_POSITION)
        shot->observer.budget.lod.coarse_radius = 0;
    shot->request.quality = (Quality)(QUALITY_FAST + preset);
    shot->request.naive = arguments->values[FLAG_NAIVE] != NULL;
    shot->request.shows_collision = shot->show == SHOW_COLLISION;
    shot->request.hides_hud = shot->show != SHOW_FINAL;
    if (shot->show == SHOW_MAP)
        prepare_map(arguments, shot);
    return true;
}

static ExitStatus run(const CommandArguments *arguments) {
    Shot shot;
    if (!read_flags(arguments, &shot))
        return STATUS_USAGE;
    Arena arena = {0};
    const char *path = NULL, *victim = find_victim(&shot, &arena, &path);
    ExitStatus status = STATUS_OK;
    if (victim)
        status = command_usage_error(arguments->command, "the picture would overwrite %s %s", victim, path);
    else if (!take_shot(&shot))
        status = STATUS_FAILED;
    arena_release(&arena);
    return status;
}

const Command shot_command = {
    .name = "shot",
    .operands = "LEVEL|REPLAY",
    .summary = "Draw a level or a replay into a PNG file; needs no display.",
    .flags = {[FLAG_OUTPUT] = {"-o", "PNG", "the file to write", .required = true},
              [FLAG_TICK] = {"--tick", "N", "the tick to show (default: a level's first, a replay's last)"},
              [FLAG_EYE] = {"--eye", "X,Y,Z", "look from here, not through the player's eyes"},
              [FLAG_LOOK] = {"--look", "YAW,PITCH", "look this way, in degrees"},
              [FLAG_FOV] = {"--fov", "DEGREES", "the vertical field of view (default 70)"},
              [FLAG_SIZE] = {"--size", "WxH", "in pixels (default 1280x720)"},
              [FLAG_DEPTH] = {"--depth", "N", "how many nested views are drawn, from 0 to 62 (default 8)"},
              [FLAG_VIEW] = {"--view", "final|position|collision|map", "what to show (default final)"},
              [FLAG_NAIVE] = {"--naive", NULL, "cull and scissor nothing; the picture is the same"},
              [FLAG_PLAYER] = {"--player", "1|2|both", "whose eyes to look through (default 1)"},
              [FLAG_FRAMES] = {"--frames", "RATE",
                               "write numbered pictures, RATE to the second, up to --tick"},
              [FLAG_FROM] = {"--from", "N", "the tick of the first of those (default 0)"},
              [FLAG_QUALITY] = {"--quality", "fast|good|best",
                                "the preset of the final view (default best)"}},
    .run = run,
};
