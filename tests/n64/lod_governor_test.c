/* The ROM's choice of a level of detail, and what its steps do to the views that the scene plans. */
#include "n64/lod_governor.h"
#include "scene/scene_fixture.h"

/* Each step saves a twentieth of a frame, and the third view an eighth more. */
static float load_at(float full, int step) {
    return full - 0.05f * (float)step - (lod_steps[step].scene.max_views == 2 ? 0.12f : 0);
}

TEST(under_any_steady_load_the_governor_comes_to_rest) {
    for (int percent = 10; percent < 200; percent++) {
        LodGovernor governor = {0};
        int changes = 0;
        for (uint32_t tick = 0; tick < 1200; tick += 2) {
            int before = governor.step;
            lod_governor_update(&governor, load_at((float)percent / 100, before), tick);
            changes += tick > 300 && governor.step != before;
        }
        assert_int_equal(changes, 0);
        assert_true(load_at((float)percent / 100, governor.step) < 1 || governor.step == LOD_STEPS - 1);
        assert_true(governor.step == 0 || percent > 80);
    }
}

static int step_after_a_second(float usual_load, float peak_load) {
    LodGovernor governor = {.step = LOD_STEPS - 1};
    for (uint32_t tick = 0; tick < TICKS_PER_SECOND; tick += 2)
        lod_governor_update(&governor, tick == 10 ? peak_load : usual_load, tick);
    return governor.step;
}

TEST(detail_comes_back_as_far_as_the_busiest_recent_frame_allows) {
    assert_int_equal(step_after_a_second(0.3f, 0.3f), 0);
    assert_int_equal(step_after_a_second(0.3f, 0.75f), LOD_STEPS - 2);
    assert_int_equal(step_after_a_second(0.85f, 0.85f), LOD_STEPS - 1);
}

TEST(one_heavy_frame_costs_no_detail_but_two_in_a_row_do) {
    LodGovernor governor = {0};
    for (uint32_t tick = 0; tick < 100; tick += 2)
        assert_ptr_equal(lod_governor_update(&governor, tick % 10 == 8 ? 0.95f : 0.7f, tick), &lod_steps[0]);
    assert_ptr_equal(lod_governor_update(&governor, 0.95f, 100), &lod_steps[1]);
}

/* The player looks west from the middle of a room, between portals that face each other. */
#define CORRIDOR(length, middle)                                                                             \
    "{'format': 1, 'name': 'Corridor', 'rooms': [{'min': [0, 0, 0], 'max': [" length                         \
    ", 4, 6]}], 'entities': ["                                                                               \
    "{'type': 'player', 'at': [" middle ", 0, 3], 'yaw': 270},"                                              \
    "{'type': 'portal', 'color': 'blue', 'at': [0, 1.4, 3], 'facing': 'east'},"                              \
    "{'type': 'portal', 'color': 'orange', 'at': [" length ", 1.4, 3], 'facing': 'west'}]}"

static void open_as_rom(SceneFixture *fixture, const char *json) {
    fixture_open(fixture, json);
    fixture_set_budget(fixture, budget_small());
    fixture->request.width = 320;
    fixture->request.height = 240;
}

static const Frame *plan_under(SceneFixture *fixture, LodGovernor *governor, float load) {
    fixture->request.lod = &lod_governor_update(governor, load, fixture->game->tick)->scene;
    return fixture_plan(fixture);
}

static int real_views(const Frame *frame) {
    int count = 0;
    for (int i = 0; i < frame->view_count; i++)
        count += frame->views[i].kind == VIEW_LINK;
    return count;
}

TEST(late_frames_give_up_the_third_view_and_calm_brings_it_back) {
    SceneFixture fixture;
    LodGovernor governor = {0};
    open_as_rom(&fixture, CORRIDOR("3", "1.5"));
    assert_int_equal(real_views(plan_under(&fixture, &governor, 0)), 3);
    plan_under(&fixture, &governor, 1.2f);
    assert_int_equal(real_views(plan_under(&fixture, &governor, 1.2f)), 2);
    for (int tick = 0; tick < 4 * TICKS_PER_SECOND; tick++) {
        fixture_tick(&fixture, (PlayerInput){0});
        plan_under(&fixture, &governor, 0.3f);
    }
    assert_int_equal(governor.step, 0);
    assert_int_equal(real_views(plan_under(&fixture, &governor, 0.3f)), 3);
    fixture_close(&fixture);
}

/* The portal is 18 by 32 pixels, and shows itself again. */
TEST(at_the_last_steps_a_tiny_view_shows_no_opening_of_its_own) {
    SceneFixture fixture;
    LodGovernor governor = {0};
    open_as_rom(&fixture, CORRIDOR("30", "15"));
    assert_true(plan_under(&fixture, &governor, 0)->view_count > 2);
    plan_under(&fixture, &governor, 1.2f);
    assert_int_equal(plan_under(&fixture, &governor, 1.2f)->view_count, 2);
    fixture_close(&fixture);
}

TEST(loading_a_chamber_costs_no_detail_but_a_late_frame_after_it_does) {
    LodGovernor governor = LOD_GOVERNOR_AFTER_LOADING;
    assert_ptr_equal(lod_governor_update(&governor, 30, 0), &lod_steps[0]);
    assert_ptr_equal(lod_governor_update(&governor, 2, 0), &lod_steps[0]);
    assert_ptr_not_equal(lod_governor_update(&governor, 1.2f, 2), &lod_steps[0]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(under_any_steady_load_the_governor_comes_to_rest),
        cmocka_unit_test(detail_comes_back_as_far_as_the_busiest_recent_frame_allows),
        cmocka_unit_test(one_heavy_frame_costs_no_detail_but_two_in_a_row_do),
        cmocka_unit_test(late_frames_give_up_the_third_view_and_calm_brings_it_back),
        cmocka_unit_test(at_the_last_steps_a_tiny_view_shows_no_opening_of_its_own),
        cmocka_unit_test(loading_a_chamber_costs_no_detail_but_a_late_frame_after_it_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
