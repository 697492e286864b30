/* Light through openings. A frame is drawn with and without its beams, and the ray caster says which pixels
 * must have changed. The lightmap, the live lamps and the ROM's cheap form are held to the same rays. */
#include "desktop/offscreen.h"
#include "gl/gl_fixture.h"

/* A court under the sky and, apart from it, a cellar with a low wall, over a room under its thin floor.
 * An awning shades a part of the court. All is basalt, on which no light is too bright to
 * show. */
#define COURT_AND_CELLAR(entities)                                                                           \
    "{'format': 1, 'name': 'Cellar', 'rooms': [{'min': [0, 0, 0], 'max': [7, 3.2, 7], 'ceiling': 'sky', "    \
    "   'surface': 'dark'}, {'min': [10, 0, 0], 'max': [17, 5, 7], 'surface': 'dark'},"                      \
    "   {'min': [10, -2.1, 0], 'max': [17, -0.1, 7], 'surface': 'dark'}],"                                   \
    " 'solids': [{'min': [1.5, 2.6, 4.9], 'max': [2.1, 2.8, 5.6], 'surface': 'dark'},"                       \
    "   {'min': [13.4, 0, 2], 'max': [13.6, 0.7, 3.4], 'surface': 'dark'}],"                                 \
    " 'entities': [{'type': 'player', 'at': [16.5, -2.1, 0.5]}" entities "]}"

#define FLOOR_PORTAL                                                                                         \
    ((Transform){basis_facing(VEC_UP, vec_normalize(vec(-0.48f, 0, 0.43f))), vec(3.5f, 0, 3.5f)})
#define HIGH_PORTAL flat_pose(vec(10, 3.2f, 3.5f), vec(1, 0, 0))
#define CELLAR_EYE vec(14.5f, 3, 6.5f)
#define CELLAR_FLOOR vec(13, 0, 3.5f)

#define MARGIN 0.06f
#define LIGHTMAP_MARGIN 0.4f /* a texel and a half */
#define OCTAGON_MARGIN 0.2f  /* its corners are 8% outside the oval, and the slant stretches that */

static CasterLight the_sun(void) {
    return (CasterLight){daylight_of(SKY_DAY).sun_direction};
}

/* Nothing translucent is drawn, since it would hide a change or be taken for one. */
static LightVerdict check_light(SceneFixture *fixture, CasterLight light, float margin) {
    scene_cut(fixture->scene);
    Frame *frame = (Frame *)fixture_plan(fixture);
    for (int i = 0; i < frame->view_count; i++) {
        ViewEffects *effects = &frame->effects->views[i];
        frame->views[i].translucent.count = effects->strokes.count = 0;
        frame->views[i].color.alpha = effects->feedback.opacity = 0;
        effects->shadows = 0;
    }
    frame->effects->viewports[0].post_process = (PostProcessParams){0};
    for (int i = 0; i < frame->effects->beam_count; i++)
        frame->effects->beams[i].prisms.count = 0;
    Capture with = capture_frame(&fixture->arena, frame, SHADING_FINAL);
    for (int i = 0; i < frame->view_count; i++)
        frame->effects->views[i].beams = 0;
    frame->effects->mapped_count = 0;
    Capture without = capture_frame(&fixture->arena, frame, SHADING_FINAL);

    const Transform *camera = &fixture->request.viewers[0].camera;
    Photo photo = {with.pixels,
                   with.width,
                   with.height,
                   camera->origin,
                   basis_to_angles(&camera->basis),
                   fixture->request.field_of_view,
                   1};
    LightVerdict verdict = caster_compare_light(caster_create(&fixture->arena, fixture->game, &assets_fine),
                                                &light, &photo, without.pixels, margin);
    if (verdict.wrong > MAX_CRACKS) {
        png_write("drawn.png", with.width, with.height, with.pixels);
        fail_msg("%d pixels are wrongly lit or dark, from (%d, %d)", verdict.wrong, verdict.wrong_x,
                 verdict.wrong_y);
    }
    return verdict;
}

static LightVerdict check_sun(SceneFixture *fixture) {
    return check_light(fixture, the_sun(), MARGIN);
}

static void open_in_the_sun(SceneFixture *fixture, const char *json) {
    gl_fixture_open(fixture, json);
    fixture_link(fixture, 0, FLOOR_PORTAL, HIGH_PORTAL);
    fixture->request.field_of_view = 45;
    fixture_aim_camera(fixture, CELLAR_EYE, CELLAR_FLOOR);
}

/* Moves a portal as a platform does, with the scene going on. */
static void move_portal(SceneFixture *fixture, OpeningId id, Transform pose) {
    World *world = &fixture->game->world;
    OpeningId partner = world->openings[id].partner;
    world_place_opening(world, id, &pose);
    world_link(world, id, partner);
}

TEST(sunlight_is_shaped_by_the_opening_and_the_level_on_both_sides_and_follows_a_portal_at_once) {
    SceneFixture fixture;
    open_in_the_sun(&fixture, COURT_AND_CELLAR(""));
    int shaded_by_awning = check_sun(&fixture).lit;
    assert_true(shaded_by_awning > 150);

    Transform clear = FLOOR_PORTAL;
    clear.origin = vec(5, 0, 2);
    move_portal(&fixture, 0, clear);
    assert_true(check_sun(&fixture).lit > shaded_by_awning + 50);
    move_portal(&fixture, 1, flat_pose(vec(10, 3.5f, 4.5f), vec(1, 0, 0)));
    assert_true(check_sun(&fixture).lit > 150);

    /* Under the cellar's thin floor, and with the entrance in the shade. */
    fixture_aim_camera(&fixture, vec(16, -0.5f, 6), vec(13, -2, 4));
    assert_int_equal(check_sun(&fixture).lit, 0);
    move_portal(&fixture, 0, flat_pose(vec(0, 1.5f, 3.5f), vec(1, 0, 0)));
    fixture_aim_camera(&fixture, CELLAR_EYE, CELLAR_FLOOR);
    assert_int_equal(check_sun(&fixture).lit, 0);
    fixture_close(&fixture);
}

TEST(bodies_shade_a_beam_from_either_side_and_half_way_through_and_are_lit_in_it) {
    SceneFixture fixture;
    open_in_the_sun(&fixture, COURT_AND_CELLAR(", {'type': 'cube', 'id': 'cube', 'at': [6, 0.4, 6]},"
                                               "{'type': 'gloom', 'min': [10, 0, 0], 'max': [17, 5, 7]}"));
    int clear = check_sun(&fixture).lit;
    const vec3s places[] = {vec(3.2f, 1, 3.6f), vec(3.7f, 0.1f, 3.3f), vec(12.6f, 0.8f, 3.7f)};
    for (int i = 0; i < COUNT_OF(places); i++) {
        fixture_put(&fixture, "cube", places[i], quat_from_yaw(20));
        fixture.request.quality = i == 1 ? QUALITY_GOOD : QUALITY_FAST;
        LightVerdict verdict = check_sun(&fixture);
        assert_true(verdict.lit > 20 && verdict.lit < clear - 20);
        assert_true(i < 2 || verdict.lit_bodies > 20);
    }
    fixture_close(&fixture);
}

TEST(a_beam_goes_on_through_a_second_link_and_shows_in_views_through_portals) {
    SceneFixture fixture;
    gl_fixture_open(&fixture, COURT_AND_CELLAR(", {'type': 'player', 'at': [15.5, -2.1, 0.5]}"));
    fixture_link(&fixture, 0, FLOOR_PORTAL, HIGH_PORTAL);
    fixture_link(&fixture, 1, (Transform){basis_facing(VEC_UP, VEC_NORTH), vec(12.4f, 0, 3.5f)},
                 (Transform){basis_facing(VEC_DOWN, VEC_NORTH), vec(13, -0.1f, 3.5f)});
    fixture_aim_camera(&fixture, vec(15, -0.5f, 6.5f), vec(13, -2, 3.5f));
    assert_true(check_sun(&fixture).lit > 50);

    fixture_aim_camera(&fixture, vec_along(FLOOR_PORTAL.origin, the_sun().source, 0.8f), FLOOR_PORTAL.origin);
    assert_true(check_sun(&fixture).lit_through > 50);
    fixture_close(&fixture);
}

#define LAMP vec(15, -1, 3)
#define TRIGGER ", {'type': 'trigger', 'id': 'here', 'min': [16, -2.1, 0], 'max': [17, 0, 1]}"

static void leave_trigger(SceneFixture *fixture) {
    fixture_put(fixture, "player", vec(10.5f, -1.2f, 0.5f), QUAT_IDENTITY);
    fixture_tick(fixture, (PlayerInput){0});
}

static int brightness(Capture capture) {
    int sum = 0;
    for (int i = 0; i < 3 * capture.width * capture.height; i++)
        sum += capture.pixels[i];
    return sum / (3 * capture.width * capture.height);
}

#define SWITCHED_LAMP(when)                                                                                  \
    COURT_AND_CELLAR(TRIGGER ", {'type': 'light', 'at': [15, -1, 3], 'radius': 12" when "}")

TEST(a_lamp_shines_through_a_link_in_a_cone_and_only_while_its_signal_holds) {
    SceneFixture fixture;
    gl_fixture_open(&fixture, SWITCHED_LAMP(", 'when': 'here'"));
    fixture_link(&fixture, 0, (Transform){basis_facing(VEC_UP, VEC_NORTH), vec(14, -2.1f, 3.5f)},
                 flat_pose(vec(10, 1.6f, 3.5f), vec(1, 0, 0)));
    fixture_aim_camera(&fixture, vec(16, 2, 6), vec(12, 0, 3));
    fixture.request.quality = QUALITY_GOOD;
    assert_true(check_light(&fixture, (CasterLight){LAMP, 12}, MARGIN).lit > 300);
    fixture.request.quality = QUALITY_FAST;
    assert_true(check_light(&fixture, (CasterLight){LAMP, 12}, LIGHTMAP_MARGIN).lit > 300);
    leave_trigger(&fixture);
    const Effects *effects = fixture_plan(&fixture)->effects;
    assert_int_equal(effects->beam_count + effects->mapped_count, 0);
    fixture_close(&fixture);
}

TEST(a_switched_lamp_looks_like_a_baked_one_while_lit_and_like_none_while_dark) {
    const char *levels[] = {SWITCHED_LAMP(""), COURT_AND_CELLAR(TRIGGER), SWITCHED_LAMP(", 'when': 'here'")};
    SceneFixture fixtures[COUNT_OF(levels)];
    Capture captures[COUNT_OF(levels)];
    for (int i = 0; i < COUNT_OF(levels); i++) {
        gl_fixture_open(&fixtures[i], levels[i]);
        fixture_aim_camera(&fixtures[i], vec(14, -1, 4), vec(10, -1.5f, 7));
        captures[i] = capture_settled(&fixtures[i], 1);
    }
    assert_true(brightness(captures[0]) > brightness(captures[1]) + 10);
    assert_true(captures_differ(captures[0], captures[2], 30) < 150);
    leave_trigger(&fixtures[2]);
    assert_int_equal(captures_differ(captures[1], capture_settled(&fixtures[2], 1), 0), 0);
    for (int i = 0; i < COUNT_OF(levels); i++)
        fixture_close(&fixtures[i]);
}

#define GLOOMY_CELLAR(entities)                                                                              \
    COURT_AND_CELLAR(", {'type': 'gloom', 'min': [10, -3, 0], 'max': [17, 5, 7]}" entities)

TEST(a_portal_in_the_sun_lights_up_a_dark_cellar_but_not_the_room_under_it) {
    SceneFixture fixture;
    gl_fixture_open(&fixture, GLOOMY_CELLAR(""));
    int before[2];
    const vec3s eyes[2] = {vec(14, 3, 5), vec(14, -1, 5)};
    for (int i = 0; i < 2; i++) {
        fixture_aim_camera(&fixture, eyes[i], vec_add(eyes[i], vec(1, 0, 1)));
        before[i] = brightness(capture_settled(&fixture, 1));
        assert_true(before[i] < 15);
    }
    fixture_link(&fixture, 0, FLOOR_PORTAL, HIGH_PORTAL);
    assert_int_equal(brightness(capture_settled(&fixture, 1)), before[1]);
    fixture_aim_camera(&fixture, eyes[0], vec_add(eyes[0], vec(1, 0, 1)));
    assert_true(brightness(capture_settled(&fixture, 1)) > 3 * before[0]);

    /* The shaft shows against a wall that the beam does not touch. */
    fixture_aim_camera(&fixture, vec(11.3f, 2, 6.5f), vec(11.3f, 2, 0));
    Frame *frame = (Frame *)fixture_plan(&fixture);
    Capture with = capture_frame(&fixture.arena, frame, SHADING_FINAL);
    frame->effects->beams[0].prisms.count = 0;
    Capture without = capture_frame(&fixture.arena, frame, SHADING_FINAL);
    assert_true(capture_pixel(with, 80, 45)[0] > capture_pixel(without, 80, 45)[0] + 15);
    assert_int_equal(capture_pixel(with, 150, 10)[0], capture_pixel(without, 150, 10)[0]);
    fixture_close(&fixture);
}

#define DOORWAYS(when)                                                                                       \
    ", {'type': 'doorway', 'id': 'a', 'to': 'b', 'at': [7, 1.5, 2], 'facing': 'west', 'size': [2, 3]" when   \
    "},"                                                                                                     \
    "{'type': 'doorway', 'id': 'b', 'to': 'a', 'at': [10, 1.5, 4.5], 'facing': 'east', 'size': [2, 3]}"

TEST(a_fixed_doorway_is_baked) {
    SceneFixture fixture;
    fixture_open(&fixture, GLOOMY_CELLAR(DOORWAYS("")));
    const Caster *caster = caster_create(&fixture.arena, fixture.game, &assets_fine);
    CasterLight sun = the_sun();
    int lit = 0;
    for (int i = 0; i < 900; i++) {
        int row = i / 30;
        vec3s point = vec(10.3f + 0.1f * (float)(i % 30), 0, 1.5f + 0.15f * (float)row);
        const Face *floor = level_raycast(fixture.level, vec_along(point, VEC_UP, 0.01f), vec(0, -0.02f, 0),
                                          SURFACES_STOP_SIGHT)
                                .face;
        float red = lightmap_sample(fixture.render_data, fixture.level, floor, point).x;
        Lit expected = caster_light_at(caster, &sun, point, VEC_UP, 0.29f);
        assert_true(expected == LIT_PERHAPS || (expected == LIT_YES) == (red > 1.15f));
        lit += expected == LIT_YES;
    }
    assert_true(lit > 50);
    assert_int_equal(fixture_plan(&fixture)->live_lamps.count, 0);
    fixture_close(&fixture);
}

TEST(a_doorway_with_a_signal_is_not_baked_and_is_dark_while_shut) {
    SceneFixture fixture;
    gl_fixture_open(&fixture, GLOOMY_CELLAR(TRIGGER DOORWAYS(", 'when': 'here'")));
    fixture.request.field_of_view = 30; /* short of its frame, which the caster does not know */
    fixture_aim_camera(&fixture, vec(13, 3, 4), vec(11.6f, 0, 4));
    assert_true(check_sun(&fixture).lit > 300);
    leave_trigger(&fixture);
    assert_true(brightness(capture_settled(&fixture, 1)) < 15);
    fixture_close(&fixture);
}

TEST(a_panel_that_slides_over_the_entrance_puts_the_cellar_out) {
    SceneFixture fixture;
    fixture_open(&fixture, GLOOMY_CELLAR(", {'type': 'platform', 'min': [1, 0.3, 8], 'max': [6, 0.4, 13], "
                                         "'path': [[0, 0, -6.5]], 'mode': 'hold', 'speed': 20}"));
    fixture_link(&fixture, 0, FLOOR_PORTAL, HIGH_PORTAL);
    assert_int_equal(fixture_plan(&fixture)->live_lamps.count, 1);
    for (int tick = 0; tick < 40; tick++)
        fixture_tick(&fixture, (PlayerInput){0});
    assert_int_equal(fixture_plan(&fixture)->live_lamps.count, 0);
    fixture_close(&fixture);
}

TEST(the_light_of_a_doorway_that_rides_a_platform_is_not_baked_and_follows_it) {
    SceneFixture fixture;
    gl_fixture_open(
        &fixture,
        COURT_AND_CELLAR(
            ", {'type': 'platform', 'id': 'car', 'min': [10, 0, 0.5], 'max': [10.3, 3.2, 2.9], 'path': [[0, "
            "1, 3.6]], 'speed': 9},"
            "{'type': 'doorway', 'id': 'a', 'to': 'b', 'at': [7, 1.5, 2], 'facing': 'west', 'size': [2, 3]},"
            "{'type': 'doorway', 'id': 'b', 'to': 'a', 'on': 'car', 'at': [10.3, 1.6, 1.7], 'facing': "
            "'east', 'size': [2, 3]}"));
    fixture_aim_camera(&fixture, vec(12.5f, 4, 3), vec(12.6f, 0, 3));
    for (int tick = 0; tick <= 20; tick++) {
        if (tick % 20 == 0)
            assert_true(check_sun(&fixture).lit > 100);
        fixture_tick(&fixture, (PlayerInput){0});
    }
    fixture_close(&fixture);
}

static const RenderItem *find_item(const Frame *frame, MeshId mesh, BodyId body) {
    for (int i = 0; i < frame->render_list.count; i++)
        if (frame->render_list.items[i].mesh == mesh && frame->render_list.items[i].body == body)
            return &frame->render_list.items[i];
    fail_msg("the frame has no such item");
    return NULL;
}

TEST(the_cheap_form_lays_its_patch_where_the_light_falls_and_lights_a_body_there) {
    SceneFixture fixture;
    fixture_open(&fixture, GLOOMY_CELLAR(", {'type': 'cube', 'id': 'cube', 'at': [14.5, 0.4, 5]}"));
    fixture.budget = budget_small();
    fixture_link(&fixture, 0, FLOOR_PORTAL, HIGH_PORTAL);
    fixture_aim_camera(&fixture, vec(16.5f, 3, 6.5f), CELLAR_FLOOR);
    const Frame *frame = fixture_plan(&fixture);
    const Caster *caster = caster_create(&fixture.arena, fixture.game, &assets_fine);
    const RenderItem *patch = find_item(frame, MESH_NONE, BODY_NONE);
    CasterLight sun = the_sun();
    int on_floor = 0;
    for (const MeshQuad *quad = patch->dynamic_mesh->quads;
         quad < patch->dynamic_mesh->quads + patch->dynamic_mesh->quad_count; quad++) {
        vec3s middle = patch->pose.origin;
        for (int i = 0; i < 4; i++)
            middle = vec_along(middle, patch->dynamic_mesh->vertices[quad->corners[i]].position, 0.25f);
        on_floor += middle.y < 0.02f;
        assert_true(middle.y >= 0.02f ||
                    caster_light_at(caster, &sun, vec_horizontal(middle), VEC_UP, OCTAGON_MARGIN) != LIT_NO);
    }
    assert_true(on_floor >= 3);

    BodyId cube = fixture_body(&fixture, "cube");
    float beside = find_item(frame, MESH_CUBE, cube)->light.x;
    fixture_put(&fixture, "cube", vec(12.6f, 0.4f, 3.9f), QUAT_IDENTITY);
    assert_true(find_item(fixture_plan(&fixture), MESH_CUBE, cube)->light.x > beside + 0.3f);
    fixture_close(&fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            sunlight_is_shaped_by_the_opening_and_the_level_on_both_sides_and_follows_a_portal_at_once),
        cmocka_unit_test(bodies_shade_a_beam_from_either_side_and_half_way_through_and_are_lit_in_it),
        cmocka_unit_test(a_beam_goes_on_through_a_second_link_and_shows_in_views_through_portals),
        cmocka_unit_test(a_lamp_shines_through_a_link_in_a_cone_and_only_while_its_signal_holds),
        cmocka_unit_test(a_switched_lamp_looks_like_a_baked_one_while_lit_and_like_none_while_dark),
        cmocka_unit_test(a_portal_in_the_sun_lights_up_a_dark_cellar_but_not_the_room_under_it),
        cmocka_unit_test(a_fixed_doorway_is_baked),
        cmocka_unit_test(a_doorway_with_a_signal_is_not_baked_and_is_dark_while_shut),
        cmocka_unit_test(a_panel_that_slides_over_the_entrance_puts_the_cellar_out),
        cmocka_unit_test(the_light_of_a_doorway_that_rides_a_platform_is_not_baked_and_follows_it),
        cmocka_unit_test(the_cheap_form_lays_its_patch_where_the_light_falls_and_lights_a_body_there),
    };
    return cmocka_run_group_tests(tests, gl_fixture_start, gl_fixture_stop);
}
