/* Pictures of basins. */
#include "gl/gl_fixture.h"

/* A tunnel 20 m long with 2 m of water in it; or two halves that a doorway joins, with `far` m in the second.
 */
#define PLAYER "{'type': 'player', 'at': [1, 0, 9.5]}"
#define WHOLE(depth)                                                                                         \
    "{'format': 1, 'name': 'Whole', 'rooms': [{'min': [0, 0, -10], 'max': [4, 4, 10]}], 'entities': "        \
    "[" PLAYER ", {'type': 'basin', 'min': [0, 0, -10], 'max': [4, 4, 10], 'depth': " depth "}]}"
#define HALVES(near, far)                                                                                    \
    "{'format': 1, 'name': 'Halves', 'rooms': [{'min': [0, 0, 0], 'max': [4, 4, 10]},"                       \
    " {'min': [10, 0, 0], 'max': [14, 4, 10]}], 'entities': [" PLAYER ","                                    \
    " {'type': 'doorway', 'id': 'a', 'to': 'b', 'at': [2, 2, 0], 'facing': 'south', 'size': [4, 4]},"        \
    " {'type': 'doorway', 'id': 'b', 'to': 'a', 'at': [12, 2, 10], 'facing': 'north', 'size': [4, 4]},"      \
    " {'type': 'basin', 'min': [0, 0, 0], 'max': [4, 4, 10], 'depth': " near ", 'mark': 3},"                 \
    " {'type': 'basin', 'min': [10, 0, 0], 'max': [14, 4, 10], 'depth': " far "}]}"

/* The same tunnel, dry but for a tank 2 m long with glass ends. */
#define TANK                                                                                                 \
    "{'format': 1, 'name': 'Tank', 'rooms': [{'min': [0, 0, -10], 'max': [4, 4, 10]}], 'solids': ["          \
    "{'min': [0, 0, -0.1], 'max': [4, 3, 0], 'surface': 'glass'}, {'min': [0, 0, 2], 'max': [4, 3, 2.1], "   \
    "'surface': 'glass'}], 'entities': [" PLAYER                                                             \
    ", {'type': 'basin', 'min': [0, 0, 0], 'max': [4, 3, 2], 'depth': 2}]}"

/* The mean colour of the end wall, seen along the tunnel from a height. */
static vec3s color_seen(const char *json, float height) {
    SceneFixture fixture;
    gl_fixture_open(&fixture, json);
    fixture_set_camera(&fixture, vec(2, height, 4), (Angles){0});
    fixture.request.field_of_view = 3;
    fixture.request.quality = QUALITY_FAST;
    const Capture capture = capture_fixture(&fixture.arena, &fixture, SHADING_FINAL);
    vec3s sum = VEC_ZERO;
    for (int i = 0; i < 3 * capture.width * capture.height; i++)
        sum.raw[i % 3] += (float)capture.pixels[i] / (float)(capture.width * capture.height);
    fixture_close(&fixture);
    return sum;
}

TEST(water_takes_red_first_and_counts_on_both_sides_of_an_opening) {
    const vec3s dry = color_seen(WHOLE("0"), 1), whole = color_seen(WHOLE("2"), 1);
    assert_at_most(whole.x, 0.3f * dry.x);
    assert_at_least(whole.z, 0.8f * dry.z);
    assert_vec_near(color_seen(HALVES("2", "2"), 1), whole, 8);

    /* There are 4 m of water before the doorway, and 10 beyond it. */
    const float near = color_seen(HALVES("2", "0"), 1).x, far = color_seen(HALVES("0", "2"), 1).x;
    assert_true(dry.x > near + 20 && near > far + 10);
    assert_vec_near(color_seen(HALVES("0", "2"), 3.7f), color_seen(WHOLE("0"), 3.7f), 6);
}

TEST(what_is_seen_through_a_glass_tank_is_dimmed_below_its_level) {
    assert_at_most(color_seen(TANK, 1.4f).x, 0.75f * color_seen(TANK, 2.6f).x);
}

TEST(drawing_water_without_shortcuts_gives_the_same_picture) {
    SceneFixture fixture;
    gl_fixture_open(&fixture, HALVES("2.5", "0.3"));
    fixture.request.quality = QUALITY_FAST;
    for (int tick = 0; tick < 40; tick++)
        fixture_tick(&fixture, (PlayerInput){0});
    for (int height = 1; height < 4; height++) {
        fixture_aim_camera(&fixture, vec(3, (float)height, 5), vec(1, 1.5f, 0));
        assert_naive_is_the_same(&fixture, SHADING_FINAL);
    }
    fixture_close(&fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(water_takes_red_first_and_counts_on_both_sides_of_an_opening),
        cmocka_unit_test(what_is_seen_through_a_glass_tank_is_dimmed_below_its_level),
        cmocka_unit_test(drawing_water_without_shortcuts_gives_the_same_picture),
    };
    return cmocka_run_group_tests(tests, gl_fixture_start, gl_fixture_stop);
}
