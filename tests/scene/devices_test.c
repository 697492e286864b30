/* Beams, pellets, turrets and what covers a player's screen. */
#include "scene/scene_fixture.h"

#define FACING_PORTALS                                                                                       \
    ", {'type': 'portal', 'color': 'blue', 'at': [0, 1.4, 5], 'facing': 'east'}"                             \
    ", {'type': 'portal', 'color': 'orange', 'at': [10, 1.4, 5], 'facing': 'west'}"

static void wait_ticks(SceneFixture *fixture, int ticks) {
    for (int i = 0; i < ticks; i++)
        fixture_tick(fixture, (PlayerInput){0});
}

static int count_meshes(const Frame *frame, MeshId mesh) {
    int count = 0;
    for (int i = 0; i < frame->render_list.count; i++)
        count += frame->render_list.items[i].mesh == mesh;
    return count;
}

static RenderItem first_with(const Frame *frame, MeshId mesh) {
    for (int i = 0; i < frame->render_list.count; i++)
        if (frame->render_list.items[i].mesh == mesh)
            return frame->render_list.items[i];
    fail_msg("nothing is drawn with mesh %d", mesh);
    return (RenderItem){0};
}

/* Whether the first view draws a bridge's deck at `point`, clip planes and all. */
static bool shows_deck_at(const Frame *frame, vec3s point) {
    Span draws = frame->views[0].translucent;
    for (const DrawCall *draw = frame->draws + draws.first; draw < frame->draws + draws.first + draws.count;
         draw++) {
        const RenderItem *deck = &frame->render_list.items[draw->item];
        vec3s local = vec_abs(transform_apply_inverse(&deck->pose, point));
        bool shows = deck->kind == ITEM_SHEET && deck->pattern == PATTERN_BRIDGE && local.x < deck->scale.x &&
                     local.y < deck->scale.y && local.z < 0.001f;
        for (int i = 0; i < draw->clip_count; i++)
            shows &= plane_distance(draw->clips[i], point) > 0;
        if (shows)
            return true;
    }
    return false;
}

/* The bridge runs 2 m west for each 1 m south, so a wall cuts its 1.4 m along 1.57 m. It goes into the west
 * wall at z = 5, and comes out of the east one there. */
TEST(a_slanted_bridge_meets_each_portal_from_edge_to_edge_and_goes_no_farther) {
    SceneFixture fixture;
    fixture_open(&fixture,
                 PLAIN_ROOM(FACING_PORTALS ", {'type': 'bridge', 'at': [4, 1, 3], 'facing': [-2, 0, 1]}"));
    wait_ticks(&fixture, 2);
    fixture.request.naive = true;
    const Frame *frame = fixture_plan(&fixture);
    for (int step = -3; step <= 3; step++) {
        float z = 5 + 0.25f * (float)step;
        assert_true(shows_deck_at(frame, vec(0.01f, 1, z)) && shows_deck_at(frame, vec(9.99f, 1, z)));
        assert_false(shows_deck_at(frame, vec(-0.01f, 1, z)) || shows_deck_at(frame, vec(10.01f, 1, z)));
    }
    assert_int_equal(count_meshes(frame, MESH_BLOCK), 0);
    fixture_close(&fixture);
}

TEST(a_slanted_bridge_meets_a_wall_from_edge_to_edge_and_goes_no_farther) {
    SceneFixture fixture;
    fixture_open(&fixture, PLAIN_ROOM(", {'type': 'bridge', 'at': [4, 1, 3], 'facing': [-2, 0, 1]}"));
    wait_ticks(&fixture, 2);
    fixture.request.naive = true;
    const Frame *frame = fixture_plan(&fixture);
    for (int step = -3; step <= 3; step++) {
        assert_true(shows_deck_at(frame, vec(0.01f, 1, 5 + 0.25f * (float)step)));
        assert_false(shows_deck_at(frame, vec(-0.01f, 1, 5 + 0.25f * (float)step)));
    }
    fixture_close(&fixture);
}

static int place_in_order(const Frame *frame, Pattern pattern, float height) {
    Span draws = frame->views[0].translucent;
    for (int i = 0; i < draws.count; i++) {
        const RenderItem *item = &frame->render_list.items[frame->draws[draws.first + i].item];
        if (item->kind == ITEM_SHEET && item->pattern == pattern &&
            fabsf(item->pose.origin.y - height) < 0.1f)
            return i;
    }
    fail_msg("no sheet of pattern %d is drawn", pattern);
    return -1;
}

/* The eye is between the water and the high beams, so the water covers none of them. */
TEST(water_never_covers_the_bridge_that_one_stands_on) {
    SceneFixture fixture;
    fixture_open(&fixture,
                 "{'format': 1, 'name': 'Harbour', 'rooms': [{'min': [0, -2, 0], 'max': [30, 9, 26]}],"
                 " 'solids': [{'min': [8, 0.6, 4], 'max': [27, 5, 4.6], 'surface': 'glass'}],"
                 " 'entities': [{'type': 'player', 'at': [3, 0, 20]}, {'type': 'water', 'min': [0, -2, 0], "
                 "'max': [30, -0.6, 26]},"
                 " {'type': 'bridge', 'at': [3, 0, 25], 'facing': 'north'}, {'type': 'bridge', 'at': [1, "
                 "3.9, 12.5], 'facing': 'east'},"
                 " {'type': 'tractor', 'at': [0, 6, 9], 'facing': 'east'}, {'type': 'laser', 'at': [0, 1, "
                 "22], 'facing': [2, 0, -1]}]}");
    wait_ticks(&fixture, 2);
    for (int step = 1; step < 25; step++) {
        for (int yaw = 0; yaw < 360; yaw += 30) {
            fixture_set_camera(&fixture, vec(3, 1.6f, (float)step), (Angles){(float)yaw, -20, 0});
            const Frame *frame = fixture_plan(&fixture);
            assert_true(place_in_order(frame, PATTERN_WATER, -0.6f) <
                        place_in_order(frame, PATTERN_BRIDGE, 0));
        }
    }
    fixture_close(&fixture);
}

TEST(a_laser_sparks_where_it_ends_beyond_a_portal) {
    SceneFixture fixture;
    fixture_open(&fixture,
                 PLAIN_ROOM(FACING_PORTALS ", {'type': 'laser', 'at': [3, 2, 2], 'facing': [-1, 0, 1]}"));
    wait_ticks(&fixture, 1);
    assert_vec_near(first_with(fixture_plan(&fixture), MESH_SPARK).pose.origin, vec(5, 2, 10), 0.2f);
    fixture_close(&fixture);
}

/* At the coarse level of detail, how far the first collar of arrows is up the beam. */
static float collar_height(SceneFixture *fixture) {
    return first_with(fixture_plan(fixture), MESH_TRACTOR_ARROWS).pose.origin.y;
}

TEST(a_tractors_arrows_point_and_travel_the_way_that_it_carries) {
    const char *levels[] = {
        PLAIN_ROOM(", {'type': 'tractor', 'at': [3, 0, 3], 'facing': 'up'}"),
        PLAIN_ROOM(", {'type': 'trigger', 'id': 'here', 'min': [8, 0, 8], 'max': [10, 2, 10]}"
                   ", {'type': 'tractor', 'at': [3, 0, 3], 'facing': 'up', 'reverse_when': 'here'}")};
    for (int reversed = 0; reversed < 2; reversed++) {
        SceneFixture fixture;
        fixture_open(&fixture, levels[reversed]);
        wait_ticks(&fixture, 4);
        vec3s way = reversed ? VEC_DOWN : VEC_UP;
        assert_vec_near(first_with(fixture_plan(&fixture), MESH_TRACTOR_TUBE).pose.basis.axis[AXIS_FACING],
                        way, 1e-4f);
        fixture_set_budget(&fixture, budget_small());
        assert_vec_near(first_with(fixture_plan(&fixture), MESH_TRACTOR_ARROWS).pose.basis.axis[AXIS_FACING],
                        way, 1e-4f);
        float before = collar_height(&fixture);
        wait_ticks(&fixture, 1);
        assert_near((collar_height(&fixture) - before) * TICKS_PER_SECOND, 6 * way.y, 0.01f);
        fixture_close(&fixture);
    }
}

#define PELLET_GUN ", {'type': 'pellet_gun', 'id': 'gun', 'at': [3, 1.4, 5], 'facing': 'west'}"

static const Projectile *pellet_of(const SceneFixture *fixture) {
    return fixture->game->entities[level_find_entity(fixture->level, "gun")].projectiles;
}

TEST(a_pellet_in_a_portal_is_on_both_sides_and_never_between_them) {
    SceneFixture fixture;
    fixture_open(&fixture, PLAIN_ROOM(FACING_PORTALS PELLET_GUN));
    wait_ticks(&fixture, 2);
    assert_int_equal(count_meshes(fixture_plan(&fixture), MESH_PELLET), 1);
    for (int tick = 0; tick < 200 && pellet_of(&fixture)->position.x < 5; tick++)
        wait_ticks(&fixture, 1);
    for (int quarter = 0; quarter <= 4; quarter++) {
        fixture.request.blend = (float)quarter / 4;
        const Frame *frame = fixture_plan(&fixture);
        assert_int_equal(count_meshes(frame, MESH_PELLET), 2);
        assert_between(fabsf(first_with(frame, MESH_PELLET).pose.origin.x - 5), 5 - PELLET_RADIUS, 5);
    }
    fixture_close(&fixture);
}

TEST(a_pellet_shrinks_only_near_its_end) {
    SceneFixture fixture;
    fixture_open(&fixture, PLAIN_ROOM(PELLET_GUN));
    wait_ticks(&fixture, (PELLET_SECONDS * TICKS_PER_SECOND) / 2);
    assert_near(first_with(fixture_plan(&fixture), MESH_PELLET).scale.x, 1, 0);
    wait_ticks(&fixture, (PELLET_SECONDS * TICKS_PER_SECOND) - pellet_of(&fixture)->age_ticks - 2);
    assert_between(first_with(fixture_plan(&fixture), MESH_PELLET).scale.x, 0.3f, 0.7f);
    fixture_close(&fixture);
}

/* A wing hangs along its own -y. */
static float wing_droop(SceneFixture *fixture) {
    return first_with(fixture_plan(fixture), MESH_OWL_RIGHT_WING).pose.basis.axis[AXIS_UP].y;
}

static int count_rectangles(SceneFixture *fixture) {
    const Overlay *overlay = &fixture_plan(fixture)->overlay;
    int count = 0;
    for (int i = 0; i < overlay->count; i++)
        count += overlay->items[i].glyph == NULL;
    return count;
}

TEST(a_turret_spreads_its_wings_before_it_fires_and_damage_tints_the_screen) {
    SceneFixture fixture;
    fixture_open(&fixture, PLAIN_ROOM(", {'type': 'turret', 'at': [9, 0, 3], 'yaw': 180}"));
    fixture.request.hides_hud = false;
    assert_near(wing_droop(&fixture), 1, 0.01f);
    wait_ticks(&fixture, 20);
    assert_at_most(wing_droop(&fixture), 0.1f);
    assert_int_equal(fixture.game->players[0].damage, 0);
    assert_int_equal(count_rectangles(&fixture), 0);
    for (int tick = 0; tick < 300 && fixture.game->players[0].damage == 0; tick++)
        wait_ticks(&fixture, 1);
    assert_true(count_rectangles(&fixture) > 0);
    fixture_close(&fixture);
}

/* The second player's portal is behind the screen too, and the orange one is in plain sight. */
#define SCREENED_ROOM                                                                                        \
    "{'format': 1, 'name': 'Screened', 'rooms': [{'min': [0, 0, 0], 'max': [14, 5, 10]}],"                   \
    " 'solids': [{'min': [0, 0, 3], 'max': [7, 5, 3.2]}], 'entities': [{'type': 'player', 'at': [6, 0, 9]}," \
    " {'type': 'portal', 'color': 'blue', 'at': [5, 1.6, 0], 'facing': 'south'},"                            \
    " {'type': 'portal', 'color': 'blue', 'player': 2, 'at': [2, 1.6, 0], 'facing': 'south'},"               \
    " {'type': 'portal', 'color': 'orange', 'at': [11, 1.6, 0], 'facing': 'south'}]}"

TEST(only_hidden_portals_are_outlined_and_a_partners_with_half_the_beads) {
    SceneFixture fixture;
    fixture_open(&fixture, SCREENED_ROOM);
    fixture.request.hides_hud = false;
    for (int small = 0; small < 2; small++) {
        fixture_set_budget(&fixture, small ? budget_small() : budget_default());
        const Frame *frame = fixture_plan(&fixture);
        Projection projection = frame->viewports[0].projection;
        int beads[2] = {0};
        for (int i = 0; i < frame->overlay.count; i++) {
            ScreenRect area = frame->overlay.items[i].area;
            float across = area.x + area.width / 2 - projection.centre_x,
                  down = area.y + area.height / 2 - projection.centre_y;
            if (fabsf(across) <= 1 && fabsf(down) <= 1)
                continue; /* the crosshair */
            vec3s on_wall = vec(1 + 9 * across / projection.focal, 9 * down / projection.focal, 0);
            bool is_partners = on_wall.x < -1.5f;
            on_wall.x += is_partners ? 3 : 0;
            assert_near(vec_length(vec(on_wall.x / PORTAL_HALF_WIDTH, on_wall.y / PORTAL_HALF_HEIGHT, 0)), 1,
                        0.1f);
            beads[is_partners]++;
        }
        assert_in_range(beads[0], 8, 48);
        assert_int_equal(2 * beads[1], beads[0]);
    }
    fixture_close(&fixture);
}

#define ALL_DEVICES                                                                                          \
    PLAIN_ROOM(                                                                                              \
        FACING_PORTALS PELLET_GUN                                                                            \
        ", {'type': 'laser', 'at': [2, 0.4, 0], 'facing': 'south'}, {'type': 'prism', 'at': [2, 0.4, 5], "   \
        "'yaw': 270}"                                                                                        \
        ", {'type': 'relay', 'at': [2, 0.4, 2]}, {'type': 'catcher', 'at': [4, 1, 0], 'facing': 'south'}"    \
        ", {'type': 'bridge', 'at': [6, 2.2, 5], 'facing': 'east'}, {'type': 'turret', 'at': [5, 0, 8], "    \
        "'yaw': 90}"                                                                                         \
        ", {'type': 'tractor', 'at': [7, 0, 2], 'facing': 'up'}, {'type': 'turret', 'at': [6, 0, 5]}"        \
        ", {'type': 'pellet_socket', 'at': [6, 3, 0], 'facing': 'south'}"                                    \
        ", {'type': 'launcher', 'at': [8, 0, 7], 'target': [8, 0, 7], 'apex': 1}")

TEST(no_device_raises_what_the_n64_traps_from_anywhere) {
    SceneFixture fixture;
    fixture_open(&fixture, ALL_DEVICES);
    Random random = random_seed(5);
    for (int small = 0; small < 2; small++) {
        fixture_restart(&fixture);
        fixture_set_budget(&fixture, small ? budget_small() : budget_default());
        fixture.request.hides_hud = false;
        int rays = 0;
        for (int tick = 0; tick < 900; tick++) {
            fixture_tick(&fixture,
                         (PlayerInput){.looks = tick % 20 == 0,
                                       .forward = INPUT_FULL_MOVE,
                                       .yaw = random_below(&random, 24) * 15 * INPUT_STEPS_PER_DEGREE});
            fixture.request.blend = (float)random_below(&random, 5) / 4;
            const Frame *frame = fixture_plan(&fixture);
            assert_true(frame->render_list.count < frame->render_list.capacity);
            for (int i = 0; i < frame->render_list.count; i++)
                rays += frame->render_list.items[i].kind == ITEM_RAY;
        }
        assert_true(rays > 900);
    }
    fixture_close(&fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_slanted_bridge_meets_each_portal_from_edge_to_edge_and_goes_no_farther),
        cmocka_unit_test(a_slanted_bridge_meets_a_wall_from_edge_to_edge_and_goes_no_farther),
        cmocka_unit_test(water_never_covers_the_bridge_that_one_stands_on),
        cmocka_unit_test(a_laser_sparks_where_it_ends_beyond_a_portal),
        cmocka_unit_test(a_tractors_arrows_point_and_travel_the_way_that_it_carries),
        cmocka_unit_test(a_pellet_in_a_portal_is_on_both_sides_and_never_between_them),
        cmocka_unit_test(a_pellet_shrinks_only_near_its_end),
        cmocka_unit_test(a_turret_spreads_its_wings_before_it_fires_and_damage_tints_the_screen),
        cmocka_unit_test(only_hidden_portals_are_outlined_and_a_partners_with_half_the_beads),
        cmocka_unit_test(no_device_raises_what_the_n64_traps_from_anywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
