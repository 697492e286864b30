/* The position view against the ray caster. */
#include "gl/gl_fixture.h"

#define BODIES                                                                                               \
    ", {'type': 'cube', 'id': 'cube', 'at': [7, 0.4, 8]}, {'type': 'ball', 'id': 'ball', 'at': [12, 0.4, "   \
    "8]}"

#define DOORWAYS                                                                                             \
    ", {'type': 'doorway', 'id': 'a', 'to': 'b', 'at': [0, 1.5, 4], 'facing': 'east', 'size': [2, 3]}"       \
    ", {'type': 'doorway', 'id': 'b', 'to': 'a', 'at': [10, 1.5, 5], 'facing': 'south', 'size': [2, 3]}"

#define FIRST_DOORWAY PORTAL_COUNT

static void link_at_random(SceneFixture *fixture, Random *random, int player) {
    Transform blue = fixture_random_portal(fixture, random, NULL);
    fixture_link(fixture, player, blue, fixture_random_portal(fixture, random, &blue));
}

static Angles random_angles(Random *random) {
    vec3s angles = random_point(random, vec(0, -90, -180), vec(360, 90, 180));
    return (Angles){angles.x, angles.y, angles.z};
}

/* Checks a picture, and that it is the same without shortcuts. Adds up what was seen. */
static void check(SceneFixture *fixture, Verdict *total) {
    Verdict verdict = assert_matches_caster(fixture);
    assert_naive_is_the_same(fixture, SHADING_POSITION);
    total->through += verdict.through;
    total->bodies += verdict.bodies;
    total->duplicates += verdict.duplicates;
    total->deepest = int_max(total->deepest, verdict.deepest);
}

TEST(random_portals_show_what_rays_find) {
    SceneFixture fixture;
    gl_fixture_open(&fixture, YARD("", ""));
    Random random = random_seed(1);
    Verdict total = {0};
    for (int trial = 0; trial < 40; trial++) {
        link_at_random(&fixture, &random, 0);
        look_at_opening(&fixture, &random, PORTAL_BLUE);
        fixture.request.field_of_view = random_between(&random, 30, 110);
        check(&fixture, &total);
    }
    assert_true(total.through > 40 * 1000 && total.deepest >= 2);
    fixture_close(&fixture);
}

TEST(two_pairs_and_doorways_nest_in_one_another) {
    SceneFixture fixture;
    gl_fixture_open(&fixture, YARD("", DOORWAYS));
    Random random = random_seed(2);
    Verdict total = {0};
    for (int trial = 0; trial < 30 || (total.deepest < 3 && trial < 100); trial++) {
        link_at_random(&fixture, &random, 0);
        link_at_random(&fixture, &random, 1);
        look_at_opening(&fixture, &random, trial % fixture.game->world.opening_count);
        check(&fixture, &total);
    }
    assert_true(total.through > 30 * 1000 && total.deepest >= 3);
    fixture_close(&fixture);
}

TEST(an_eye_a_millimetre_from_an_opening_sees_through_it) {
    SceneFixture fixture;
    gl_fixture_open(&fixture, YARD("", DOORWAYS));
    Random random = random_seed(3);
    Verdict total = {0};
    for (int trial = 0; trial < 40; trial++) {
        link_at_random(&fixture, &random, 0);
        const Opening *opening = &fixture.game->world.openings[trial % 2 ? PORTAL_BLUE : FIRST_DOORWAY];
        vec3s local = random_point(&random, vec(-0.55f, -0.95f, 0.001f), vec(0.55f, 0.95f, 0.001f));
        fixture_set_camera(&fixture, transform_apply(&opening->pose, local), random_angles(&random));
        check(&fixture, &total);
    }
    assert_true(total.through > 40 * 4000);
    fixture_close(&fixture);
}

TEST(an_opening_seen_along_its_wall_keeps_its_shape) {
    SceneFixture fixture;
    gl_fixture_open(&fixture, YARD("", DOORWAYS));
    Random random = random_seed(4);
    Verdict total = {0};
    for (int trial = 0; trial < 30; trial++) {
        fixture_link(&fixture, 0, flat_pose(vec(14, 2.5f, 6), vec(-1, 0, 0)),
                     flat_pose(vec(7, 0, 7), VEC_UP));
        const Opening *opening = &fixture.game->world.openings[trial % 2 ? PORTAL_BLUE : FIRST_DOORWAY];
        vec3s local = random_point(&random, vec(0.9f, -1, 0.001f), vec(3.5f, 1, 0.15f));
        fixture_aim_camera(&fixture, transform_apply(&opening->pose, local), opening->pose.origin);
        fixture.request.field_of_view = 20;
        check(&fixture, &total);
    }
    assert_true(total.through > 30 * 100);
    fixture_close(&fixture);
}

TEST(nothing_behind_the_exit_shows) {
    SceneFixture fixture;
    gl_fixture_open(&fixture, YARD("", BODIES));
    fixture_link(&fixture, 0, flat_pose(vec(7, 1.4f, 12), VEC_NORTH),
                 flat_pose(vec(5.05f, 1.4f, 2.5f), vec(1, 0, 0)));
    fixture_put(&fixture, "cube", vec(4.6f, 1.4f, 2.2f), QUAT_IDENTITY);
    fixture_put(&fixture, "ball", vec(4.6f, 0.5f, 2.8f), QUAT_IDENTITY);
    Random random = random_seed(5);
    Verdict total = {0};
    for (int trial = 0; trial < 10; trial++) {
        look_at_opening(&fixture, &random, trial % 2);
        check(&fixture, &total);
    }
    assert_true(total.through > 10 * 1000 && total.duplicates == 0);

    fixture_aim_camera(&fixture, vec(2, 1.5f, 3), vec(5, 1, 2.5f));
    assert_true(assert_matches_caster(&fixture).bodies > 500);
    fixture_close(&fixture);
}

TEST(portals_may_share_a_corner_or_a_thin_wall_with_a_cube_between_them) {
    const Transform pairs[][2] = {
        {flat_pose(vec(0, 1.4f, 0.8f), vec(1, 0, 0)), flat_pose(vec(0.8f, 1.4f, 0), vec(0, 0, 1))},
        {flat_pose(vec(7, 0, 1.4f), VEC_UP), flat_pose(vec(7, 1.4f, 0), vec(0, 0, 1))},
        {flat_pose(vec(11, 1.4f, 4.2f), vec(1, 0, 0)), flat_pose(vec(10.2f, 1.4f, 5), vec(0, 0, 1))},
        {flat_pose(vec(5, 1.4f, 2), vec(-1, 0, 0)), flat_pose(vec(5.05f, 1.4f, 2.5f), vec(1, 0, 0))},
    };
    SceneFixture fixture;
    gl_fixture_open(&fixture, YARD("", BODIES));
    Random random = random_seed(6);
    for (int pair = 0; pair < COUNT_OF(pairs); pair++) {
        Verdict total = {0};
        fixture_link(&fixture, 0, pairs[pair][0], pairs[pair][1]);
        fixture_put(&fixture, "cube", transform_apply(&pairs[pair][0], vec(0, 0.2f, 0.1f)),
                    quat_from_yaw(20));
        for (int trial = 0; trial < 8; trial++) {
            look_at_opening(&fixture, &random, trial % 2);
            check(&fixture, &total);
        }
        assert_true(total.through > 8 * 500 && total.duplicates > 100);
    }
    fixture_close(&fixture);
}

TEST(bodies_part_way_through_show_whole_from_both_sides) {
    SceneFixture fixture;
    gl_fixture_open(&fixture, YARD("", BODIES DOORWAYS));
    Random random = random_seed(7);
    Verdict total = {0};
    for (int trial = 0; trial < 30; trial++) {
        link_at_random(&fixture, &random, 0);
        OpeningId entrance = trial % 3 ? PORTAL_BLUE : FIRST_DOORWAY;
        const Opening *opening = &fixture.game->world.openings[entrance];
        vec3s local = random_point(&random, vec(-0.1f, 0.5f, 0), vec(0.1f, 0.7f, 0.4f));
        vec3s axis = random_direction(&random);
        Quat rotation = quat_from_axis_angle(axis, random_between(&random, 0, 180));
        fixture_put(&fixture, "cube", transform_apply(&opening->pose, local), rotation);
        fixture_put(&fixture, "ball", transform_apply(&opening->pose, vec(0.2f, -0.7f, 0.4f - local.z)),
                    rotation);
        look_at_opening(&fixture, &random, trial % 2 ? entrance : opening->partner);
        check(&fixture, &total);
    }
    assert_true(total.duplicates > 30 * 100);
    fixture_close(&fixture);
}

TEST(views_go_exactly_as_deep_as_asked_and_are_black_beyond) {
    const int depths[] = {0, 1, 8, 16, 32, VIEW_MAX_DEPTH - 1};
    SceneFixture fixture;
    gl_fixture_open(&fixture, PLAIN_ROOM(""));
    fixture_link_facing(&fixture);
    fixture_set_camera(&fixture, vec(5, 1.5f, 5.1f), (Angles){.yaw = 270});
    fixture.request.field_of_view = 2;
    for (int i = 0; i < COUNT_OF(depths); i++) {
        fixture.budget.depth = depths[i];
        fixture_set_budget(&fixture, fixture.budget);
        Verdict total = {0};
        check(&fixture, &total);
        assert_int_equal(total.deepest, depths[i]);
        const uint8_t black[3] = {0};
        assert_memory_equal(
            capture_pixel(capture_fixture(&fixture.arena, &fixture, SHADING_POSITION), 80, 45), black, 3);
    }
    fixture_close(&fixture);
}

TEST(a_portal_at_the_very_edge_of_a_wall_leaves_it_and_its_neighbour_drawn) {
    SceneFixture fixture;
    gl_fixture_open(&fixture, YARD("", ""));
    fixture_link(&fixture, 0, flat_pose(vec(10.2f, 1.4f, 5), vec(0, 0, 1)),
                 flat_pose(vec(14, 4.6f, 11.2f), vec(-1, 0, 0)));
    const vec3s eyes[] = {vec(13, 1.5f, 7), vec(11.02f, 1.4f, 7), vec(13, 1, 4.9f), vec(12, 4, 9)};
    Verdict total = {0};
    for (int i = 0; i < COUNT_OF(eyes); i++) {
        fixture_aim_camera(&fixture, eyes[i], i < 3 ? vec(11, 1.4f, 5) : vec(14, 5, 12));
        check(&fixture, &total);
    }
    assert_true(total.through > 1000);
    fixture_close(&fixture);
}

TEST(the_picture_holds_a_kilometre_from_the_origin) {
    SceneFixture fixture;
    gl_fixture_open(
        &fixture,
        "{'format': 1, 'name': 'Far', 'rooms': [{'min': [1000, 1000, 1000], 'max': [1010, 1005, 1010]}],"
        " 'entities': [{'type': 'player', 'at': [1009, 1000, 1009]}]}");
    Random random = random_seed(8);
    Verdict total = {0};
    for (int trial = 0; trial < 10; trial++) {
        link_at_random(&fixture, &random, 0);
        look_at_opening(&fixture, &random, PORTAL_BLUE);
        if (trial % 2)
            fixture_set_camera(
                &fixture,
                transform_apply(&fixture.game->world.openings[PORTAL_BLUE].pose, vec(0.2f, 0.3f, 0.001f)),
                random_angles(&random));
        check(&fixture, &total);
    }
    assert_true(total.through > 10 * 1000);
    fixture_close(&fixture);
}

/* Shrinks the room's two cubes to red and blue specks straight ahead, and returns the colour in the middle of
 * the picture. */
static const uint8_t *look_at_specks(SceneFixture *fixture, float wall, float red, float blue) {
    fixture_set_camera(fixture, vec(0, 0, 3), (Angles){0});
    Frame *frame = (Frame *)fixture_plan(fixture);
    frame->views[0].camera.origin.z = wall;
    frame->effects->views[0] = (ViewEffects){0};
    assert_int_equal(frame->views[0].opaque.count, 2);
    for (int i = 0; i < 2; i++) {
        RenderItem *item = &frame->render_list.items[frame->draws[frame->views[0].opaque.first + i].item];
        float distance = i ? blue : red;
        item->pose.origin = vec(0, 0, wall - distance);
        item->scale = vec_splat(distance / 8);
        item->radius = distance / 8;
        item->glow = 1;
        item->accent = (Color){i ? 0 : 1, 0, i ? 1 : 0, 1};
    }
    return capture_pixel(capture_frame(&fixture->arena, frame, SHADING_FINAL), 80, 45);
}

TEST(surfaces_keep_their_order_however_near_they_are_to_the_eye) {
    SceneFixture fixture;
    gl_fixture_open(&fixture,
                    "{'format': 1, 'name': 'Near', 'rooms': [{'min': [-2.5, -1.5, 0], 'max': [2, 2, 6]}],"
                    " 'entities': [{'type': 'player', 'at': [0, -1.5, 5]},"
                    " {'type': 'cube', 'at': [-0.5, 0, 1]}, {'type': 'cube', 'at': [0.5, 0, 1]}]}");
    const float distances[] = {0.05f, 0.035f, 0.02f, 0.004f, 0.00095f, 0.0002f};
    for (int i = 0; i < COUNT_OF(distances); i++) {
        float near = distances[i], far = 1.3f * near;
        assert_memory_equal(look_at_specks(&fixture, 2 * near, near, far), ((uint8_t[]){255, 0, 0}), 3);
        assert_memory_equal(look_at_specks(&fixture, 2 * near, far, near), ((uint8_t[]){0, 0, 255}), 3);
        assert_true(look_at_specks(&fixture, near, far, 2 * near)[1] > 120);
    }
    fixture_close(&fixture);
}

TEST(the_caster_rejects_a_picture_of_a_portal_that_is_a_little_out_of_place) {
    SceneFixture fixture;
    gl_fixture_open(&fixture, PLAIN_ROOM(""));
    fixture_link_facing(&fixture);
    Photo photo = {NULL, 160, 90, vec(3, 1.5f, 4), {.yaw = 260}, DEFAULT_FIELD_OF_VIEW, 8};
    fixture_set_camera(&fixture, photo.eye, photo.angles);
    photo.pixels = capture_fixture(&fixture.arena, &fixture, SHADING_POSITION).pixels;
    fixture.game->world.openings[PORTAL_BLUE].pose.origin.y += 0.05f;
    const Caster *caster = caster_create(&fixture.arena, fixture.game, &assets_fine);
    assert_true(caster_compare(caster, &photo, (Tolerance){1, 0.3f, 0.0015f}).wrong > 100);
    fixture_close(&fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_portals_show_what_rays_find),
        cmocka_unit_test(two_pairs_and_doorways_nest_in_one_another),
        cmocka_unit_test(an_eye_a_millimetre_from_an_opening_sees_through_it),
        cmocka_unit_test(an_opening_seen_along_its_wall_keeps_its_shape),
        cmocka_unit_test(nothing_behind_the_exit_shows),
        cmocka_unit_test(portals_may_share_a_corner_or_a_thin_wall_with_a_cube_between_them),
        cmocka_unit_test(bodies_part_way_through_show_whole_from_both_sides),
        cmocka_unit_test(views_go_exactly_as_deep_as_asked_and_are_black_beyond),
        cmocka_unit_test(a_portal_at_the_very_edge_of_a_wall_leaves_it_and_its_neighbour_drawn),
        cmocka_unit_test(the_picture_holds_a_kilometre_from_the_origin),
        cmocka_unit_test(surfaces_keep_their_order_however_near_they_are_to_the_eye),
        cmocka_unit_test(the_caster_rejects_a_picture_of_a_portal_that_is_a_little_out_of_place),
    };
    return cmocka_run_group_tests(tests, gl_fixture_start, gl_fixture_stop);
}
