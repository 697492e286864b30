/* Beams, pellets, turrets and what covers a player's screen. */
#include "scene/rig.h"

#define FACING_PORTALS                                                                                       \
    ", {'type': 'portal', 'color': 'blue', 'at': [0, 1.4, 5], 'facing': 'east'}"                             \
    ", {'type': 'portal', 'color': 'orange', 'at': [10, 1.4, 5], 'facing': 'west'}"

static void wait_ticks(Rig *rig, int ticks) {
    for (int i = 0; i < ticks; i++)
        rig_tick(rig, (PlayerInput){0});
}

static int count_meshes(const Frame *frame, MeshId mesh) {
    int count = 0;
    for (int i = 0; i < frame->things.count; i++)
        count += frame->things.items[i].mesh == mesh;
    return count;
}

static Thing first_with(const Frame *frame, MeshId mesh) {
    for (int i = 0; i < frame->things.count; i++)
        if (frame->things.items[i].mesh == mesh)
            return frame->things.items[i];
    fail_msg("nothing is drawn with mesh %d", mesh);
    return (Thing){0};
}

/* Whether the first view draws a bridge's deck at `point`, clip planes and all. */
static bool shows_deck_at(const Frame *frame, vec3s point) {
    Span draws = frame->views[0].translucent;
    for (const Draw *draw = frame->draws + draws.first; draw < frame->draws + draws.first + draws.count;
         draw++) {
        const Thing *deck = &frame->things.items[draw->thing];
        vec3s local = vec_abs(transform_unapply(&deck->pose, point));
        bool shows = deck->kind == THING_SHEET && deck->index == PATTERN_BRIDGE && local.x < deck->scale.x &&
                     local.y < deck->scale.y && local.z < 0.001f;
        for (int i = 0; i < draw->clip_count; i++)
            shows &= plane_distance(draw->clips[i], point) > 0;
        if (shows)
            return true;
    }
    return false;
}

/* It runs 2 m west for each 1 m south, so a wall cuts its 1.4 m along 1.57 m. It goes into the west wall at
 * z = 5, and comes out of the east one there. */
TEST(a_slanted_bridge_meets_each_portal_from_edge_to_edge_and_goes_no_farther) {
    Rig rig;
    rig_open(&rig, PLAIN_ROOM(FACING_PORTALS ", {'type': 'bridge', 'at': [4, 1, 3], 'facing': [-2, 0, 1]}"));
    wait_ticks(&rig, 2);
    rig.request.naive = true;
    const Frame *frame = rig_plan(&rig);
    for (int step = -3; step <= 3; step++) {
        float z = 5 + 0.25f * (float)step;
        assert_true(shows_deck_at(frame, vec(0.01f, 1, z)) && shows_deck_at(frame, vec(9.99f, 1, z)));
        assert_false(shows_deck_at(frame, vec(-0.01f, 1, z)) || shows_deck_at(frame, vec(10.01f, 1, z)));
    }
    assert_int_equal(count_meshes(frame, MESH_BLOCK), 0);
    rig_close(&rig);
}

TEST(a_slanted_bridge_meets_a_wall_from_edge_to_edge_and_goes_no_farther) {
    Rig rig;
    rig_open(&rig, PLAIN_ROOM(", {'type': 'bridge', 'at': [4, 1, 3], 'facing': [-2, 0, 1]}"));
    wait_ticks(&rig, 2);
    rig.request.naive = true;
    const Frame *frame = rig_plan(&rig);
    for (int step = -3; step <= 3; step++) {
        assert_true(shows_deck_at(frame, vec(0.01f, 1, 5 + 0.25f * (float)step)));
        assert_false(shows_deck_at(frame, vec(-0.01f, 1, 5 + 0.25f * (float)step)));
    }
    rig_close(&rig);
}

static int place_in_order(const Frame *frame, Pattern pattern, float height) {
    Span draws = frame->views[0].translucent;
    for (int i = 0; i < draws.count; i++) {
        const Thing *thing = &frame->things.items[frame->draws[draws.first + i].thing];
        if (thing->kind == THING_SHEET && thing->index == (int)pattern &&
            fabsf(thing->pose.origin.y - height) < 0.1f)
            return i;
    }
    fail_msg("no sheet of pattern %d is drawn", pattern);
    return -1;
}

/* The eye is between the water and the high beams, so the water covers none of them. */
TEST(water_never_covers_the_bridge_that_one_stands_on) {
    Rig rig;
    rig_open(&rig, "{'format': 1, 'name': 'Harbour', 'rooms': [{'min': [0, -2, 0], 'max': [30, 9, 26]}],"
                   " 'solids': [{'min': [8, 0.6, 4], 'max': [27, 5, 4.6], 'surface': 'glass'}],"
                   " 'entities': [{'type': 'player', 'at': [3, 0, 20]}, {'type': 'water', 'min': [0, -2, 0], "
                   "'max': [30, -0.6, 26]},"
                   " {'type': 'bridge', 'at': [3, 0, 25], 'facing': 'north'}, {'type': 'bridge', 'at': [1, "
                   "3.9, 12.5], 'facing': 'east'},"
                   " {'type': 'tractor', 'at': [0, 6, 9], 'facing': 'east'}, {'type': 'laser', 'at': [0, 1, "
                   "22], 'facing': [2, 0, -1]}]}");
    wait_ticks(&rig, 2);
    for (int step = 1; step < 25; step++) {
        for (int yaw = 0; yaw < 360; yaw += 30) {
            rig_look(&rig, vec(3, 1.6f, (float)step), (Angles){(float)yaw, -20, 0});
            const Frame *frame = rig_plan(&rig);
            assert_true(place_in_order(frame, PATTERN_WATER, -0.6f) <
                        place_in_order(frame, PATTERN_BRIDGE, 0));
        }
    }
    rig_close(&rig);
}

TEST(a_laser_sparks_where_it_ends_beyond_a_portal) {
    Rig rig;
    rig_open(&rig, PLAIN_ROOM(FACING_PORTALS ", {'type': 'laser', 'at': [3, 2, 2], 'facing': [-1, 0, 1]}"));
    wait_ticks(&rig, 1);
    assert_vec_near(first_with(rig_plan(&rig), MESH_SPARK).pose.origin, vec(5, 2, 10), 0.2f);
    rig_close(&rig);
}

/* In low detail, how far the first collar of arrows is up the beam. */
static float collar_height(Rig *rig) {
    return first_with(rig_plan(rig), MESH_TRACTOR_ARROWS).pose.origin.y;
}

TEST(a_tractors_arrows_point_and_travel_the_way_that_it_carries) {
    const char *levels[] = {
        PLAIN_ROOM(", {'type': 'tractor', 'at': [3, 0, 3], 'facing': 'up'}"),
        PLAIN_ROOM(", {'type': 'trigger', 'id': 'here', 'min': [8, 0, 8], 'max': [10, 2, 10]}"
                   ", {'type': 'tractor', 'at': [3, 0, 3], 'facing': 'up', 'reverse_when': 'here'}")};
    for (int reversed = 0; reversed < 2; reversed++) {
        Rig rig;
        rig_open(&rig, levels[reversed]);
        wait_ticks(&rig, 4);
        vec3s way = reversed ? VEC_DOWN : VEC_UP;
        assert_vec_near(first_with(rig_plan(&rig), MESH_TRACTOR_TUBE).pose.basis.axis[AXIS_FACING], way,
                        1e-4f);
        rig_set_budget(&rig, budget_small());
        assert_vec_near(first_with(rig_plan(&rig), MESH_TRACTOR_ARROWS).pose.basis.axis[AXIS_FACING], way,
                        1e-4f);
        float before = collar_height(&rig);
        wait_ticks(&rig, 1);
        assert_near((collar_height(&rig) - before) * TICKS_PER_SECOND, 6 * way.y, 0.01f);
        rig_close(&rig);
    }
}

#define PELLET_GUN ", {'type': 'pellet_gun', 'id': 'gun', 'at': [3, 1.4, 5], 'facing': 'west'}"

static const Mote *pellet_of(const Rig *rig) {
    return rig->game->entities[level_find(rig->level, "gun")].motes;
}

TEST(a_pellet_in_a_portal_is_on_both_sides_and_never_between_them) {
    Rig rig;
    rig_open(&rig, PLAIN_ROOM(FACING_PORTALS PELLET_GUN));
    wait_ticks(&rig, 2);
    assert_int_equal(count_meshes(rig_plan(&rig), MESH_PELLET), 1);
    for (int tick = 0; tick < 200 && pellet_of(&rig)->position.x < 5; tick++)
        wait_ticks(&rig, 1);
    for (int quarter = 0; quarter <= 4; quarter++) {
        rig.request.blend = (float)quarter / 4;
        const Frame *frame = rig_plan(&rig);
        assert_int_equal(count_meshes(frame, MESH_PELLET), 2);
        assert_between(fabsf(first_with(frame, MESH_PELLET).pose.origin.x - 5), 5 - PELLET_RADIUS, 5);
    }
    rig_close(&rig);
}

TEST(a_pellet_shrinks_only_near_its_end) {
    Rig rig;
    rig_open(&rig, PLAIN_ROOM(PELLET_GUN));
    wait_ticks(&rig, PELLET_LIFE_TICKS / 2);
    assert_near(first_with(rig_plan(&rig), MESH_PELLET).scale.x, 1, 0);
    wait_ticks(&rig, PELLET_LIFE_TICKS - pellet_of(&rig)->age_ticks - 2);
    assert_between(first_with(rig_plan(&rig), MESH_PELLET).scale.x, 0.3f, 0.7f);
    rig_close(&rig);
}

/* A wing hangs along its own -y. */
static float wing_droop(Rig *rig) {
    return first_with(rig_plan(rig), MESH_OWL_RIGHT_WING).pose.basis.axis[AXIS_UP].y;
}

static int count_rectangles(Rig *rig) {
    const Overlay *overlay = &rig_plan(rig)->overlay;
    int count = 0;
    for (int i = 0; i < overlay->count; i++)
        count += overlay->items[i].glyph == NULL;
    return count;
}

TEST(an_owl_spreads_its_wings_before_it_wounds_and_wounds_tint_the_screen) {
    Rig rig;
    rig_open(&rig, PLAIN_ROOM(", {'type': 'turret', 'at': [9, 0, 3], 'yaw': 180}"));
    rig.request.hides_hud = false;
    assert_near(wing_droop(&rig), 1, 0.01f);
    wait_ticks(&rig, 20);
    assert_at_most(wing_droop(&rig), 0.1f);
    assert_int_equal(rig.game->players[0].wounds, 0);
    assert_int_equal(count_rectangles(&rig), 0);
    for (int tick = 0; tick < 300 && rig.game->players[0].wounds == 0; tick++)
        wait_ticks(&rig, 1);
    assert_true(count_rectangles(&rig) > 0);
    rig_close(&rig);
}

/* The second player's portal is behind the screen too, and the orange one is in plain sight. */
#define SCREENED_ROOM                                                                                        \
    "{'format': 1, 'name': 'Screened', 'rooms': [{'min': [0, 0, 0], 'max': [14, 5, 10]}],"                   \
    " 'solids': [{'min': [0, 0, 3], 'max': [7, 5, 3.2]}], 'entities': [{'type': 'player', 'at': [6, 0, 9]}," \
    " {'type': 'portal', 'color': 'blue', 'at': [5, 1.6, 0], 'facing': 'south'},"                            \
    " {'type': 'portal', 'color': 'blue', 'player': 2, 'at': [2, 1.6, 0], 'facing': 'south'},"               \
    " {'type': 'portal', 'color': 'orange', 'at': [11, 1.6, 0], 'facing': 'south'}]}"

TEST(only_hidden_portals_are_outlined_and_a_partners_with_half_the_beads) {
    Rig rig;
    rig_open(&rig, SCREENED_ROOM);
    rig.request.hides_hud = false;
    for (int small = 0; small < 2; small++) {
        rig_set_budget(&rig, small ? budget_small() : budget_default());
        const Frame *frame = rig_plan(&rig);
        Lens lens = frame->viewports[0].lens;
        int beads[2] = {0};
        for (int i = 0; i < frame->overlay.count; i++) {
            Area area = frame->overlay.items[i].area;
            float across = area.x + area.width / 2 - lens.centre_x,
                  down = area.y + area.height / 2 - lens.centre_y;
            if (fabsf(across) <= 1 && fabsf(down) <= 1)
                continue; /* the crosshair */
            vec3s on_wall = vec(1 + 9 * across / lens.focal, 9 * down / lens.focal, 0);
            bool is_partners = on_wall.x < -1.5f;
            on_wall.x += is_partners ? 3 : 0;
            assert_near(vec_length(vec(on_wall.x / PORTAL_HALF_WIDTH, on_wall.y / PORTAL_HALF_HEIGHT, 0)), 1,
                        0.1f);
            beads[is_partners]++;
        }
        assert_in_range(beads[0], 8, 48);
        assert_int_equal(2 * beads[1], beads[0]);
    }
    rig_close(&rig);
}

#define WORKSHOP                                                                                             \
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
    Rig rig;
    rig_open(&rig, WORKSHOP);
    Random random = random_seed(5);
    for (int small = 0; small < 2; small++) {
        rig_restart(&rig);
        rig_set_budget(&rig, small ? budget_small() : budget_default());
        rig.request.hides_hud = false;
        int rays = 0;
        for (int tick = 0; tick < 900; tick++) {
            rig_tick(&rig, (PlayerInput){.looks = tick % 20 == 0,
                                         .forward = INPUT_FULL_MOVE,
                                         .yaw = random_below(&random, 24) * 15 * INPUT_STEPS_PER_DEGREE});
            rig.request.blend = (float)random_below(&random, 5) / 4;
            const Frame *frame = rig_plan(&rig);
            assert_true(frame->things.count < frame->things.capacity);
            for (int i = 0; i < frame->things.count; i++)
                rays += frame->things.items[i].kind == THING_RAY;
        }
        assert_true(rays > 900);
    }
    rig_close(&rig);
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
        cmocka_unit_test(an_owl_spreads_its_wings_before_it_wounds_and_wounds_tint_the_screen),
        cmocka_unit_test(only_hidden_portals_are_outlined_and_a_partners_with_half_the_beads),
        cmocka_unit_test(no_device_raises_what_the_n64_traps_from_anywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
