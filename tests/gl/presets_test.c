/* Silhouettes, post-processing, and what the quality presets add. */
#include <string.h>

#include "gl/device/programs.h"
#include "gl/gl_fixture.h"

/* A software driver links a program only when it is first used, and a graphics card gets no relay. */
TEST(every_program_links_with_and_without_the_uniform_relay) {
    GLint in_use = 0;
    glGetIntegerv(GL_CURRENT_PROGRAM, &in_use);
    for (int id = 0; id < 2 * PROGRAM_COUNT; id++) {
        GlProgram program = {0};
        assert_true(program_link(&program, (ProgramId)(id / 2), id % 2));
        glDeleteProgram(program.name);
    }
    glUseProgram((GLuint)in_use);
}

#define GARDEN                                                                                               \
    "{'format': 1, 'name': 'Garden', 'sky': 'dusk', 'rooms': [{'min': [0, 0, 0], 'max': [10, 5, 10],"        \
    " 'ceiling': 'sky'}, {'min': [0, 0.5, -1], 'max': [10, 5, 0], 'surface': 'sky'}], 'entities': ["         \
    " {'type': 'player', 'at': [6, 0, 5], 'yaw': 270}, {'type': 'cube', 'id': 'cube', 'at': [3, 0.4, 4]},"   \
    " {'type': 'torch', 'at': [5, 0, 7]}, {'type': 'light', 'at': [5, 3, 3]}]}"

TEST(the_best_preset_gives_the_same_bytes_without_shortcuts) {
    SceneFixture fixture;
    gl_fixture_open(&fixture, GARDEN);
    fixture_link_facing(&fixture);
    fixture.request.quality = QUALITY_BEST;
    Random random = random_seed(3);
    for (int trial = 0; trial < 8; trial++) {
        look_at_opening(&fixture, &random, trial % 2);
        fixture.request.menu_blur = trial == 7 ? 0.6f : 0;
        assert_naive_is_the_same(&fixture, SHADING_FINAL);
    }
    assert_int_equal(glGetError(), GL_NO_ERROR);
    fixture_close(&fixture);
}

TEST(an_opening_that_fills_the_screen_is_drawn_first_under_the_gun_and_what_is_in_it) {
    SceneFixture fixture;
    gl_fixture_open(&fixture, GARDEN);
    fixture_link_facing(&fixture);
    fixture.request.hides_hud = false;
    fixture_put(&fixture, "player", vec(0.45f, 0.9f, 5), QUAT_IDENTITY);
    fixture_put(&fixture, "cube", vec(0.001f, 1.1f, 5.6f), quat_from_yaw(20));
    fixture.request.field_of_view = 55;
    assert_true(fixture_plan(&fixture)->viewports[0].is_filled);
    assert_naive_is_the_same(&fixture, SHADING_FINAL);
    fixture_close(&fixture);
}

TEST(a_software_driver_gets_the_fast_preset_unless_another_is_asked_for) {
    SceneFixture fixture;
    gl_fixture_open(&fixture, PLAIN_ROOM(""));
    bool is_software = strstr((const char *)glGetString(GL_RENDERER), "llvmpipe");
    capture_settled(&fixture, 1);
    assert_true(fixture_plan(&fixture)->quality == QUALITY_FAST || !is_software);
    fixture.request.quality = QUALITY_GOOD;
    assert_int_equal(fixture_plan(&fixture)->quality, QUALITY_GOOD);
    fixture_close(&fixture);
}

/* A ball of radius r at distance d is a circle of focal * r / sqrt(d * d - r * r) pixels. */
TEST(a_balls_silhouette_is_stroked_all_round_also_through_a_portal) {
    SceneFixture fixture;
    gl_fixture_open(&fixture, PLAIN_ROOM(", {'type': 'ball', 'at': [2, 1.4, 5]}"));
    fixture_link_facing(&fixture);
    fixture.request.depth = 1;
    fixture.request.field_of_view = 30;
    for (int depth = 0; depth < 2; depth++) {
        fixture_set_camera(&fixture, vec(depth ? 9 : 5, 1.4f, 5), (Angles){.yaw = depth ? 90 : 270});
        const Frame *frame = fixture_plan(&fixture);
        Span strokes = frame->effects->views[depth].strokes;
        float radius = frame->viewports[0].projection.focal * BODY_HALF_SIZE /
                       sqrtf(9 - BODY_HALF_SIZE * BODY_HALF_SIZE);
        bool is_inked[12] = {0};
        for (const SilhouetteStroke *stroke = frame_effects(frame)->strokes + strokes.first;
             stroke < frame_effects(frame)->strokes + strokes.first + strokes.count; stroke++) {
            if (stroke->from.inverse_depth < 1.0f / 4)
                continue; /* the player, far behind */
            vec3s away = vec(stroke->from.x + stroke->to.x - 160, stroke->from.y + stroke->to.y - 90, 0);
            assert_at_most(vec_length(away) / 2, 1.06f * radius);
            if (vec_length(away) / 2 > 0.92f * radius)
                is_inked[(int)((atan2f(away.y, away.x) + 3.15f) / 6.3f * 12)] = true;
        }
        for (int hour = 0; hour < COUNT_OF(is_inked); hour++)
            assert_true(is_inked[hour]);
    }
    fixture_close(&fixture);
}

/* The sum of the squared steps between neighbours, which blurring lowers. */
static float sharpness(Capture capture) {
    float sum = 0;
    for (int i = 3; i < 3 * capture.width * capture.height; i += 3) {
        float step = i / 3 % capture.width ? (float)(capture.pixels[i] - capture.pixels[i - 3]) : 0;
        sum += step * step;
    }
    return sum;
}

static Capture draw_at(SceneFixture *fixture, Quality quality) {
    fixture->request.quality = quality;
    return capture_settled(fixture, 1);
}

/* Through the portal, a wall that is 8 m from its exit is 88 m from the eye. */
TEST(depth_of_field_goes_by_the_whole_path_and_a_zoom_takes_it_away) {
    SceneFixture fixture;
    gl_fixture_open(
        &fixture,
        "{'format': 1, 'name': 'Long', 'rooms': [{'min': [0, 0, 0], 'max': [82, 4, 4]},"
        " {'min': [0, 0, 6], 'max': [8, 4, 10]}], 'entities': [{'type': 'player', 'at': [81, 0, 1]}]}");
    fixture_link(&fixture, 0, flat_pose(vec(0, 2, 2), vec(1, 0, 0)), flat_pose(vec(8, 2, 8), vec(-1, 0, 0)));
    fixture.request.height = 720;
    fixture.request.width = 64;
    fixture.request.field_of_view = 10;
    fixture_set_camera(&fixture, vec(2, 2, 2), (Angles){.yaw = 270});
    assert_int_equal(captures_differ(draw_at(&fixture, QUALITY_GOOD), draw_at(&fixture, QUALITY_BEST), 1), 0);

    fixture_set_camera(&fixture, vec(80, 2, 2), (Angles){.yaw = 270});
    Capture good = draw_at(&fixture, QUALITY_GOOD), best = draw_at(&fixture, QUALITY_BEST);
    Capture middles[] = {{64, 60, good.pixels + (ptrdiff_t)3 * 64 * 330},
                         {64, 60, best.pixels + (ptrdiff_t)3 * 64 * 330}};
    assert_at_most(sharpness(middles[1]), 0.8f * sharpness(middles[0]));

    float focal = fixture_plan(&fixture)->viewports[0].projection.focal;
    fixture.request.viewers[0].zoom = 1;
    assert_near(fixture_plan(&fixture)->viewports[0].projection.focal, 3 * focal, 0.01f);
    assert_int_equal(captures_differ(draw_at(&fixture, QUALITY_GOOD), draw_at(&fixture, QUALITY_BEST), 1), 0);
    fixture_close(&fixture);
}

TEST(a_menu_blurs_the_picture_and_not_the_overlay) {
    SceneFixture fixture;
    gl_fixture_open(&fixture, GARDEN);
    float sharp = sharpness(capture_settled(&fixture, 1));
    fixture.request.menu_blur = 1;
    assert_at_most(sharpness(capture_settled(&fixture, 1)), 0.3f * sharp);

    Frame *frame = scene_plan(fixture.scene, &fixture.request);
    overlay_rectangle(&frame->overlay, (ScreenRect){20, 20, 1, 1}, (Color){1, 0, 1, 1});
    assert_memory_equal(capture_pixel(capture_frame(&fixture.arena, frame, SHADING_FINAL), 20, 20),
                        ((uint8_t[]){255, 0, 255}), 3);
    fixture_close(&fixture);
}

/* Softer edges differ, but a picture that was shifted or flipped would differ nearly everywhere. */
TEST(a_render_scale_softens_the_views_and_leaves_the_overlay_as_it_is) {
    SceneFixture fixture;
    gl_fixture_open(&fixture, GARDEN);
    fixture_link_facing(&fixture);
    fixture.request.hides_hud = false;
    for (Quality quality = QUALITY_FAST; quality <= QUALITY_GOOD; quality++) {
        fixture.request.render_scale = 1;
        Capture full = draw_at(&fixture, quality);
        Overlay hud = fixture_plan(&fixture)->overlay;
        hud.items = arena_copy(&fixture.arena, hud.items, (size_t)hud.count, sizeof *hud.items);
        fixture.request.render_scale = 0.5f;
        Capture half = draw_at(&fixture, quality);
        assert_at_most(sharpness(half), 0.7f * sharpness(full));
        assert_in_range(captures_differ(full, half, 40), 1, full.width * full.height / 10);

        Frame *frame = scene_plan(fixture.scene, &fixture.request);
        assert_true(hud.count > 0 && frame->overlay.count == hud.count && frame->width == full.width / 2);
        for (int i = 0; i < hud.count; i++)
            assert_memory_equal(&frame->overlay.items[i].area, &hud.items[i].area, sizeof(ScreenRect));
        overlay_rectangle(&frame->overlay, (ScreenRect){141, 21, 1, 1}, (Color){1, 0, 1, 1});
        Capture marked = capture_frame(&fixture.arena, frame, SHADING_FINAL);
        assert_memory_equal(capture_pixel(marked, 141, 21), ((uint8_t[]){255, 0, 255}), 3);
        assert_memory_equal(capture_pixel(marked, 140, 21), capture_pixel(half, 140, 21), 3);
    }
    assert_int_equal(glGetError(), GL_NO_ERROR);
    fixture_close(&fixture);
}

TEST(the_end_of_a_corridor_outlasts_a_change_of_render_scale) {
    SceneFixture fixture;
    gl_fixture_open(&fixture, GARDEN);
    fixture_link_facing(&fixture);
    fixture.request.depth = 1;
    fixture_set_camera(&fixture, vec(2, 1.5f, 5), (Angles){.yaw = 270});
    fixture.request.field_of_view = 25;
    fixture.request.render_scale = 0.8f;
    Capture first = capture_settled(&fixture, 1), settled = capture_settled(&fixture, 6);
    fixture.request.render_scale = 1;
    capture_settled(&fixture, 6);
    fixture.request.render_scale = 0.8f;
    Capture changed = capture_fixture(&fixture.arena, &fixture, SHADING_FINAL);
    assert_true(5 * captures_differ(changed, settled, 40) < captures_differ(first, settled, 40));
    fixture_close(&fixture);
}

/* With a glow of almost nothing, each model looks the same but is drawn by itself. */
TEST(batched_models_look_as_they_do_one_by_one) {
    SceneFixture fixture;
    gl_fixture_open(
        &fixture,
        PLAIN_ROOM(", {'type': 'cube', 'at': [8, 0.4, 8], 'yaw': 20}, {'type': 'switch', 'at': [7, 0, 9]}"));
    SceneBudget budget = fixture.budget;
    budget.lod.coarse_radius = 1000;
    budget.lod.speck_share[0] = 0;
    fixture_set_budget(&fixture, budget);
    fixture_aim_camera(&fixture, vec(7, 1.5f, 6), vec(8.3f, 0.8f, 8.5f));
    Frame *frame = (Frame *)fixture_plan(&fixture);
    Capture batched = capture_frame(&fixture.arena, frame, SHADING_FINAL);
    for (int i = 0; i < frame->render_list.count; i++)
        frame->render_list.items[i].glow = 1e-4f;
    Capture single = capture_frame(&fixture.arena, frame, SHADING_FINAL);
    frame->views[0].opaque.count = 0;
    assert_true(captures_differ(batched, capture_frame(&fixture.arena, frame, SHADING_FINAL), 8) > 700);
    assert_true(captures_differ(batched, single, 8) < 20);
    fixture_close(&fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_program_links_with_and_without_the_uniform_relay),
        cmocka_unit_test(the_best_preset_gives_the_same_bytes_without_shortcuts),
        cmocka_unit_test(an_opening_that_fills_the_screen_is_drawn_first_under_the_gun_and_what_is_in_it),
        cmocka_unit_test(a_software_driver_gets_the_fast_preset_unless_another_is_asked_for),
        cmocka_unit_test(a_balls_silhouette_is_stroked_all_round_also_through_a_portal),
        cmocka_unit_test(depth_of_field_goes_by_the_whole_path_and_a_zoom_takes_it_away),
        cmocka_unit_test(a_menu_blurs_the_picture_and_not_the_overlay),
        cmocka_unit_test(a_render_scale_softens_the_views_and_leaves_the_overlay_as_it_is),
        cmocka_unit_test(the_end_of_a_corridor_outlasts_a_change_of_render_scale),
        cmocka_unit_test(batched_models_look_as_they_do_one_by_one),
    };
    return cmocka_run_group_tests(tests, gl_fixture_start, gl_fixture_stop);
}
