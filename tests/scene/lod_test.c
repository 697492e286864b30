/* The coarse level of detail, and the occluder that it turns on. */
#include "scene/scene_fixture.h"
#include "scene/views/occluder.h"

#define EYE_TO_CUBE 1.5f

static void open_coarse(SceneFixture *fixture, const char *json) {
    fixture_open(fixture, json);
    fixture_set_budget(fixture, budget_small());
    fixture->request.width = 320;
    fixture->request.height = 240;
}

static void lift_cube(SceneFixture *fixture) {
    fixture_tick(fixture, (PlayerInput){.looks = true,
                                        .yaw = 270 * INPUT_STEPS_PER_DEGREE,
                                        .pitch = -38 * INPUT_STEPS_PER_DEGREE});
    fixture_tick(fixture, (PlayerInput){.use = true});
    for (int tick = 0; tick < 60; tick++)
        fixture_tick(fixture, (PlayerInput){.looks = true, .yaw = 270 * INPUT_STEPS_PER_DEGREE});
    assert_int_equal(fixture->game->players[0].holding, fixture_body(fixture, "cube"));
}

/* The player looks west from the middle, at a portal that is 1.6 m wide and 2.8 m high, 15 m away. */
#define HALL(more)                                                                                           \
    "{'format': 1, 'name': 'Hall', 'rooms': [{'min': [0, 0, 0], 'max': [30, 5, 10]}], 'entities': ["         \
    "{'type': 'player', 'at': [15, 0, 5], 'yaw': 270}, {'type': 'cube', 'id': 'cube', 'at': [13.5, 0.4, "    \
    "5]},"                                                                                                   \
    "{'type': 'portal', 'color': 'blue', 'at': [0, 1.4, 5], 'facing': 'east'},"                              \
    "{'type': 'portal', 'color': 'orange', 'at': [30, 1.4, 5], 'facing': 'west'}" more "]}"

TEST(a_portal_behind_the_cube_in_hand_gets_no_view) {
    SceneFixture fixture;
    open_coarse(&fixture, HALL(""));
    assert_true(fixture_plan(&fixture)->view_count > 1);
    lift_cube(&fixture);
    const Frame *frame = fixture_plan(&fixture);
    assert_int_equal(frame->view_count, 1);
    assert_int_equal(frame->views[0].occluder->body, fixture_body(&fixture, "cube"));

    fixture_set_budget(&fixture, budget_default());
    assert_true(fixture_plan(&fixture)->view_count > 1);
    fixture_close(&fixture);
}

TEST(all_that_an_occluder_hides_is_behind_the_cube) {
    SceneFixture fixture;
    open_coarse(&fixture, HALL(""));
    Random random = random_seed(1);
    const vec3s eye = vec(20, 2.5f, 5);
    const Aabb cube = aabb_around(VEC_ZERO, vec_splat(0.4f));
    int hidden = 0;
    for (int trial = 0; trial < 4000; trial++) {
        vec3s way = random_direction(&random);
        Transform pose = {basis_facing(random_direction(&random), VEC_UP), vec_along(eye, way, EYE_TO_CUBE)};
        const Occluder *occluder = occluder_from_cube(&(Occluder){0}, &fixture.game->world,
                                                      fixture_body(&fixture, "cube"), &pose, BODY_NONE, eye);
        vec3s point =
            vec_along(vec_along(eye, way, random_between(&random, 0, 6)), random_direction(&random), 0.8f);
        if (!occluder_hides_sphere(occluder, point, 0))
            continue;
        vec3s from = transform_apply_inverse(&pose, eye);
        assert_at_most(aabb_ray_entry(&cube, from, vec_sub(transform_apply_inverse(&pose, point), from)), 1);
        hidden++;
    }
    assert_true(hidden > 500);
    fixture_close(&fixture);
}

TEST(all_that_a_near_face_hides_is_behind_the_cube) {
    Random random = random_seed(2);
    const Aabb cube = aabb_around(VEC_ZERO, vec_splat(0.4f));
    int hidden = 0;
    for (int trial = 0; trial < 4000; trial++) {
        Transform camera = {basis_facing(random_direction(&random), VEC_UP), VEC_ZERO};
        vec3s way = vec_negate(camera.basis.axis[AXIS_FACING]);
        Transform pose = {
            basis_facing(random_direction(&random), VEC_UP),
            vec_along(vec_scale(random_direction(&random), 0.4f), way, random_between(&random, 0, 1.5f))};
        const Occluder *occluder = occluder_from_near_face(&(Occluder){0}, &pose, 0.4f, &camera);
        vec3s point = vec_along(random_direction(&random), way, random_between(&random, 0, 4));
        if (!occluder_hides_sphere(occluder, point, 0))
            continue;
        vec3s from = transform_apply_inverse(&pose, VEC_ZERO);
        assert_at_most(aabb_ray_entry(&cube, from, vec_sub(transform_apply_inverse(&pose, point), from)), 1);
        hidden++;
    }
    assert_true(hidden > 300);
}

TEST(a_cube_that_a_wall_may_cover_is_no_occluder) {
    SceneFixture fixture;
    open_coarse(&fixture, HALL(""));
    BodyId cube = fixture_body(&fixture, "cube");
    Transform pose = {BASIS_IDENTITY, vec(20, 2, 0.398f)}; /* only pressed against it */
    assert_non_null(
        occluder_from_cube(&(Occluder){0}, &fixture.game->world, cube, &pose, BODY_NONE, vec(20, 2, 2)));
    pose.origin.z = 0.3f;
    assert_null(
        occluder_from_cube(&(Occluder){0}, &fixture.game->world, cube, &pose, BODY_NONE, vec(20, 2, 2)));
    fixture_close(&fixture);
}

/* The player looks west along a hall, at one piece of decor. */
#define GALLERY(decor)                                                                                       \
    "{'format': 1, 'name': 'Gallery', 'rooms': [{'min': [0, 0, 0], 'max': [40, 5, 10]}], 'entities': ["      \
    "{'type': 'player', 'at': [30, 0, 5], 'yaw': 270}, {" decor "}]}"

/* The scale of the first piece of decor that the next frame draws, or 0 if it draws none. */
static float decor_scale(SceneFixture *fixture) {
    const Frame *frame = fixture_plan(fixture);
    for (int i = 0; i < frame->draw_count; i++)
        if (frame->render_list.items[frame->draws[i].item].is_decor)
            return frame->render_list.items[frame->draws[i].item].scale.x;
    return 0;
}

TEST(decor_that_was_left_out_grows_back_gradually) {
    SceneFixture fixture;
    open_coarse(&fixture, GALLERY("'type': 'sign', 'at': [15, 2, 5], 'facing': 'east'"));
    assert_near(decor_scale(&fixture), 1, 0);
    fixture.request.lod = &(Lod){LOD_COARSE_BASE, .min_decor_radius = {100, 100}};
    assert_near(decor_scale(&fixture), 0, 0);
    fixture.request.lod = NULL;
    float scale = 0;
    for (int tick = 0; tick < TICKS_PER_SECOND / 2; tick++) {
        fixture_tick(&fixture, (PlayerInput){0});
        float before = scale;
        scale = decor_scale(&fixture);
        assert_between(scale, before, before + 0.2f);
    }
    assert_near(scale, 1, 0);
    fixture_close(&fixture);
}

TEST(decor_is_whole_as_soon_as_the_player_turns_to_it) {
    SceneFixture fixture;
    open_coarse(&fixture, GALLERY("'type': 'sign', 'at': [15, 2, 5], 'facing': 'east'"));
    decor_scale(&fixture);
    for (int tick = 0; tick < TICKS_PER_SECOND; tick++) {
        fixture_tick(&fixture, (PlayerInput){.looks = true, .yaw = 90 * INPUT_STEPS_PER_DEGREE});
        decor_scale(&fixture);
    }
    assert_near(decor_scale(&fixture), 0, 0);
    fixture_tick(&fixture, (PlayerInput){.looks = true, .yaw = 270 * INPUT_STEPS_PER_DEGREE});
    assert_near(decor_scale(&fixture), 1, 0);
    fixture_close(&fixture);
}

TEST(a_prop_near_enough_for_its_shadow_to_show_is_never_left_out) {
    const Lod sparse = {LOD_COARSE_BASE, .min_decor_radius = {100, 100}};
    const char *const levels[] = {GALLERY("'type': 'prop', 'model': 'urn', 'at': [5, 0, 5]"),
                                  GALLERY("'type': 'prop', 'model': 'urn', 'at': [20, 0, 5]")};
    for (int is_near = 0; is_near < 2; is_near++) {
        SceneFixture fixture;
        open_coarse(&fixture, levels[is_near]);
        fixture.request.lod = &sparse;
        decor_scale(&fixture);
        assert_near(decor_scale(&fixture), (float)is_near, 0);
        fixture_close(&fixture);
    }
}

/* How many items the scene lists after half a second. */
static int count_items(const char *json, bool is_coarse) {
    SceneFixture fixture;
    (is_coarse ? open_coarse : fixture_open)(&fixture, json);
    for (int tick = 0; tick < TICKS_PER_SECOND / 2; tick++) {
        fixture_plan(&fixture);
        fixture_tick(&fixture, (PlayerInput){0});
    }
    int count = fixture_plan(&fixture)->render_list.count;
    fixture_close(&fixture);
    return count;
}

#define PLAIN_AND_OPTIONAL(decor)                                                                            \
    { GALLERY(decor), GALLERY(decor ", 'optional': true") }

TEST(only_a_coarse_scene_leaves_out_optional_decor) {
    static const char *const levels[][2] = {
        PLAIN_AND_OPTIONAL("'type': 'prop', 'model': 'urn', 'at': [20, 0, 5]"),
        PLAIN_AND_OPTIONAL("'type': 'light', 'at': [26, 2, 5]"),
        PLAIN_AND_OPTIONAL("'type': 'sign', 'at': [26, 2, 5], 'facing': 'east'"),
        PLAIN_AND_OPTIONAL("'type': 'banner', 'at': [26, 2, 5], 'facing': 'east'"),
        PLAIN_AND_OPTIONAL("'type': 'torch', 'at': [26, 0, 5]"),
        PLAIN_AND_OPTIONAL("'type': 'fireflies', 'min': [24, 1, 4], 'max': [26, 2, 6]"),
        PLAIN_AND_OPTIONAL("'type': 'grass', 'min': [24, 0, 4], 'max': [26, 1, 6]")};
    int bare = count_items(GALLERY("'type': 'trigger', 'min': [1, 0, 1], 'max': [2, 1, 2]"), true);
    for (int i = 0; i < COUNT_OF(levels); i++) {
        assert_true(count_items(levels[i][0], true) > bare);
        assert_int_equal(count_items(levels[i][1], true), bare);
        assert_int_equal(count_items(levels[i][1], false), count_items(levels[i][0], false));
    }
}

TEST(an_optional_prop_shows_before_the_player_walks_into_it) {
    SceneFixture fixture;
    open_coarse(&fixture, GALLERY("'type': 'prop', 'model': 'urn', 'at': [20, 0, 5], 'optional': true"));
    while (player_body(fixture.game, 0)->position.x > 23) {
        decor_scale(&fixture);
        fixture_tick(&fixture, (PlayerInput){.forward = INPUT_FULL_MOVE});
    }
    assert_near(decor_scale(&fixture), 1, 0);
    fixture_close(&fixture);
}

static bool builds_cube(SceneFixture *fixture, vec3s target) {
    fixture_aim_camera(fixture, vec(5, 1, 5), target);
    const RenderList *list = &fixture_plan(fixture)->render_list;
    for (int i = 0; i < list->count; i++)
        if (list->items[i].body == fixture_body(fixture, "cube"))
            return true;
    return false;
}

TEST(a_body_at_rest_is_built_only_while_a_view_shows_it) {
    SceneFixture fixture;
    const vec3s west = vec(1, 0.4f, 5), east = vec(9, 0.4f, 5);
    open_coarse(&fixture, PLAIN_ROOM(", {'type': 'cube', 'id': 'cube', 'at': [1, 0.4, 5]}"));
    assert_true(builds_cube(&fixture, west));
    assert_false(builds_cube(&fixture, east));
    assert_true(builds_cube(&fixture, west));
    fixture_put(&fixture, "cube", east, QUAT_IDENTITY);
    assert_true(builds_cube(&fixture, east));
    fixture_close(&fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_portal_behind_the_cube_in_hand_gets_no_view),
        cmocka_unit_test(all_that_an_occluder_hides_is_behind_the_cube),
        cmocka_unit_test(all_that_a_near_face_hides_is_behind_the_cube),
        cmocka_unit_test(a_cube_that_a_wall_may_cover_is_no_occluder),
        cmocka_unit_test(decor_that_was_left_out_grows_back_gradually),
        cmocka_unit_test(decor_is_whole_as_soon_as_the_player_turns_to_it),
        cmocka_unit_test(a_prop_near_enough_for_its_shadow_to_show_is_never_left_out),
        cmocka_unit_test(only_a_coarse_scene_leaves_out_optional_decor),
        cmocka_unit_test(an_optional_prop_shows_before_the_player_walks_into_it),
        cmocka_unit_test(a_body_at_rest_is_built_only_while_a_view_shows_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
