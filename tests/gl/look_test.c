/* Finishes, the sea's edge and landmarks in the final view. */
#include "gl/gl_fixture.h"

static float mean_luma(Capture capture, int left, int top, int width, int height) {
    float sum = 0;
    for (int i = 0; i < width * height; i++) {
        const uint8_t *pixel = capture_pixel(capture, left + i % width, top + i / width);
        sum += color_luma(vec(pixel[0], pixel[1], pixel[2]));
    }
    return sum / (float)(255 * width * height);
}

#define FINISH_NAME(NAME, name, ...) #name,

/* A wall of 24 by 4 m has a strip of each finish, white above and dark below, and is drawn at 20 pixels a
 * metre. Each square metre is judged by itself. */
TEST(every_square_metre_of_white_is_far_brighter_than_any_of_dark_in_every_finish) {
    static const char *const names[] = {FINISH_PATTERNS(FINISH_NAME)};
    const int metres = 2 * COUNT_OF(names), pixels = 20;
    Arena arena = {0};
    const char *panels = "{'min': [0, 0, 0], 'max': [99, 4, 0], 'surface': 'dark'}";
    for (int i = 0; i < COUNT_OF(names); i++)
        panels = arena_format(&arena, "%s, {'min': [%d, 0, 0], 'max': [%d, 8, 0], 'finish': '%s'}", panels,
                              2 * i, 2 * i + 2, names[i]);
    SceneFixture fixture;
    gl_fixture_open(
        &fixture,
        arena_format(
            &arena,
            "{'format': 1, 'name': 'Wall', 'trim': false, 'entities': [{'type': 'player', 'at': [1, 2, 2]}],"
            " 'rooms': [{'min': [0, 2, 0], 'max': [%d, 6, 3], 'surface': 'sky'}],"
            " 'panels': [{'min': [0, 0, 0], 'max': [99, 8, 0], 'surface': 'white'}, %s]}",
            metres, panels));
    fixture.request.width = metres * pixels;
    fixture.request.height = 4 * pixels;
    fixture.request.field_of_view = 90;
    fixture_set_camera(&fixture, vec((float)metres / 2, 4, 2), (Angles){0});
    for (Quality quality = QUALITY_FAST; quality <= QUALITY_GOOD; quality++) {
        fixture.request.quality = quality;
        Capture capture = capture_fixture(&arena, &fixture, SHADING_FINAL);
        float dimmest_white = 1, brightest_dark = 0;
        for (int i = 0; i < 2 * metres; i++) {
            dimmest_white =
                float_min(dimmest_white, mean_luma(capture, i / 2 * pixels, i % 2 * pixels, pixels, pixels));
            brightest_dark = float_max(
                brightest_dark, mean_luma(capture, i / 2 * pixels, (2 + i % 2) * pixels, pixels, pixels));
        }
        assert_true(dimmest_white > 1.6f * brightest_dark);
    }
    fixture_close(&fixture);
    arena_release(&arena);
}

#define BAY(north)                                                                                           \
    "{'format': 1, 'name': 'Bay', 'rooms': [{'min': [0, -2, " north                                          \
    "], 'max': [12, 6, 12], 'surface': 'sky', 'floor': 'dark'}],"                                            \
    " 'entities': [{'type': 'player', 'at': [11, -2, 11]}, {'type': 'water', 'min': [0, -2, " north          \
    "], 'max': [12, 0, 10]}]}"

static Capture capture_bay(Arena *arena, const char *json, Quality quality) {
    SceneFixture fixture;
    gl_fixture_open(&fixture, json);
    fixture.request.quality = quality;
    fixture.request.field_of_view = 30;
    fixture_set_camera(&fixture, vec(6, 3, 8), (Angles){.pitch = -36});
    Capture capture = capture_fixture(arena, &fixture, SHADING_FINAL);
    fixture_close(&fixture);
    return capture;
}

/* The level's edge crosses the first picture, and is far out of the second. */
TEST(where_a_levels_water_ends_and_the_sea_begins_cannot_be_seen) {
    Arena arena = {0};
    for (Quality quality = QUALITY_FAST; quality <= QUALITY_GOOD; quality++) {
        Capture near = capture_bay(&arena, BAY("4"), quality), far = capture_bay(&arena, BAY("-4"), quality);
        assert_in_range(captures_differ(near, far, 10), 0, near.width * near.height / 100);
    }
    arena_release(&arena);
}

/* A window looks north on a lighthouse, and another room, lies behind that sky. */
#define LOOKOUT(when)                                                                                        \
    "{'format': 1, 'name': 'Lookout', 'sky': 'night', 'horizon': 'open', 'sea_level': -20,"                  \
    " 'landmarks': [{'model': 'lighthouse', 'bearing': 0, 'distance': 200" when "}],"                        \
    " 'rooms': [{'min': [0, 0, 0], 'max': [10, 6, 6]}, {'min': [0, 0, -7], 'max': [10, 6, -1], 'ceiling': "  \
    "'sky'}],"                                                                                               \
    " 'panels': [{'min': [1, 0.5, 0], 'max': [9, 6, 0], 'surface': 'sky'}],"                                 \
    " 'entities': [{'type': 'player', 'at': [9, 0, 5]}, {'type': 'trigger', 'id': 'here', 'min': [0, 0, "    \
    "4], 'max': [1, 1, 5]}"

static Capture capture_lookout(Arena *arena, const char *json) {
    SceneFixture fixture;
    gl_fixture_open(&fixture, json);
    fixture.request.quality = QUALITY_FAST;
    fixture_set_camera(&fixture, vec(5, 2, 3), (Angles){0});
    Capture capture = capture_fixture(arena, &fixture, SHADING_FINAL);
    fixture_close(&fixture);
    return capture;
}

TEST(a_landmark_follows_its_signal_and_lets_nothing_behind_the_sky_show) {
    Arena arena = {0};
    Capture lit = capture_lookout(&arena, LOOKOUT("") "]}");
    assert_true(captures_differ(lit, capture_lookout(&arena, LOOKOUT(", 'when': 'here'") "]}"), 20) > 50);
    Capture with_fizzler =
        capture_lookout(&arena, LOOKOUT("") ", {'type': 'fizzler', 'min': [0, 0, -3], 'max': [10, 6, -3]}]}");
    assert_int_equal(captures_differ(lit, with_fizzler, 0), 0);
    arena_release(&arena);
}

TEST(culling_and_scissors_change_no_byte_of_a_landmark_through_portals) {
    SceneFixture fixture;
    gl_fixture_open(&fixture, LOOKOUT("") "]}");
    fixture.request.quality = QUALITY_FAST;
    fixture_link(&fixture, 0, flat_pose(vec(0, 1.5f, 3), vec(1, 0, 0)),
                 flat_pose(vec(5, 1.5f, 6), vec(0, 0, -1)));
    fixture_aim_camera(&fixture, vec(3, 1.6f, 3), vec(0, 1.6f, 2));
    assert_naive_is_the_same(&fixture, SHADING_FINAL);
    fixture_close(&fixture);
}

/* The sluice is open from the start, and takes the basin from 1 m deep to 2. */
TEST(the_sea_rises_with_a_basin_and_meets_it_in_its_own_colour) {
    SceneFixture fixture;
    gl_fixture_open(&fixture, "{'format': 1, 'name': 'Tide', 'rooms': [{'min': [0, -2, 4], 'max': [12, 6, "
                              "16], 'surface': 'sky', 'floor': 'white'}],"
                              " 'entities': [{'type': 'player', 'at': [11, -2, 15]}, {'type': 'trigger', "
                              "'id': 'never', 'min': [0, 5, 15], 'max': [1, 6, 16]},"
                              " {'type': 'basin', 'min': [0, -2, 4], 'max': [12, 1, 16], 'depth': 1, 'tide': "
                              "2, 'when': '!never', 'sea': true}]}");
    fixture.request.quality = QUALITY_FAST;
    assert_near(fixture_plan(&fixture)->sea_level, -1, 0.02f);
    for (int tick = 0; tick < 70; tick++)
        fixture_tick(&fixture, (PlayerInput){0});
    assert_near(fixture_plan(&fixture)->sea_level, 0, 1e-4f);

    fixture.request.field_of_view = 10;
    fixture_aim_camera(&fixture, vec(6, 3, 7), vec(6, 0, 4));
    Capture capture = capture_fixture(&fixture.arena, &fixture, SHADING_FINAL);
    assert_near(mean_luma(capture, 0, capture.height / 2 - 4, capture.width, 3),
                mean_luma(capture, 0, capture.height / 2 + 2, capture.width, 3), 0.02f);
    fixture_close(&fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_square_metre_of_white_is_far_brighter_than_any_of_dark_in_every_finish),
        cmocka_unit_test(where_a_levels_water_ends_and_the_sea_begins_cannot_be_seen),
        cmocka_unit_test(a_landmark_follows_its_signal_and_lets_nothing_behind_the_sky_show),
        cmocka_unit_test(culling_and_scissors_change_no_byte_of_a_landmark_through_portals),
        cmocka_unit_test(the_sea_rises_with_a_basin_and_meets_it_in_its_own_colour),
    };
    return cmocka_run_group_tests(tests, gl_fixture_start, gl_fixture_stop);
}
