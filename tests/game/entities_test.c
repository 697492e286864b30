#include "game/rig.h"

#define SWITCH(id, x) "{'type': 'switch', 'id': '" id "', 'at': [" x ", 0, 8.5], 'facing': 'south'},"
#define OPERATOR PLAYER_AT("10, 0, 10") SWITCH("a", "9.5") SWITCH("b", "10.5")

static void press(Rig *rig, const char *id) {
    rig_use(rig, vec(*id == 'a' ? 9.5f : 10.5f, 1.1f, 8.5f));
}

static bool is_on(Rig *rig, const char *id) {
    return rig_entity(rig, id)->on;
}

static int ticks_until(Rig *rig, const char *id, bool on) {
    int ticks = 0;
    for (; is_on(rig, id) != on && ticks < 1000; ticks++)
        rig_run(rig, 1);
    return ticks;
}

RIG_TEST(signals_settle_within_the_tick_in_whatever_order_they_are_written) {
    rig_start(rig, HALL_WITH "{'type': 'any', 'id': 'last', 'when': ['b', '!middle']}, {'type': 'any', 'id': "
                             "'middle', 'when': '!a'}," OPERATOR "]");
    assert_false(is_on(rig, "last"));
    press(rig, "a");
    assert_true(is_on(rig, "a") && is_on(rig, "last"));
    rig_run(rig, 1);
    assert_false(is_on(rig, "a") || is_on(rig, "last"));
}

RIG_TEST(a_cycle_reads_the_tick_before) {
    rig_start(rig, HALL_WITH OPERATOR "{'type': 'any', 'id': 'blink', 'when': '!blink'}]");
    for (int tick = 0; tick < 6; tick++) {
        assert_int_equal(is_on(rig, "blink"), tick % 2 == 0);
        rig_run(rig, 1);
    }
}

RIG_TEST(a_latch_holds_until_reset_and_a_timer_for_its_time) {
    rig_start(rig, HALL_WITH OPERATOR "{'type': 'latch', 'id': 'latch', 'when': 'a', 'reset': 'b'}, {'type': "
                                      "'timer', 'id': 'timer', 'when': 'a', 'seconds': 2.5}]");
    press(rig, "a");
    assert_int_equal(ticks_until(rig, "timer", false), 150);
    assert_true(is_on(rig, "latch"));
    press(rig, "b");
    assert_false(is_on(rig, "latch"));
}

RIG_TEST(a_switch_moves_a_portal_which_then_stays) {
    rig_start(rig, HALL_WITH OPERATOR WALL_PORTALS
              "{'type': 'portal', 'color': 'orange', 'at': [0, 1.4, 3], 'facing': 'east', 'when': 'a'},"
              "{'type': 'portal', 'color': 'orange', 'at': [10.5, 1.4, 0], 'facing': 'south', 'when': 'b'}]");
    press(rig, "a");
    rig_run(rig, 10);
    assert_vec_near(rig_portal(rig, PORTAL_ORANGE)->pose.origin, vec(0, 1.4f, 3), 1e-5f);
    assert_true(opening_is_linked(rig_portal(rig, PORTAL_ORANGE)));
    press(rig, "b");
    assert_false(rig_portal(rig, PORTAL_BLUE)->placed);
}

RIG_TEST(a_button_is_on_while_something_that_it_accepts_weighs_it_down) {
    rig_start(rig,
              HALL_WITH PLAYER_AT("10, 0, 10") "{'type': 'floor_button', 'id': 'any', 'at': [10, 0, 7]},"
                                               "{'type': 'floor_button', 'id': 'cubes', 'at': [10, 0, 4], "
                                               "'accepts': ['cube']}," CUBE("cube", "10, 0.4, 2") "]");
    rig_walk(rig, 10, 7);
    assert_true(is_on(rig, "any"));
    rig_walk(rig, 10, 4);
    assert_false(is_on(rig, "any") || is_on(rig, "cubes"));
    rig_use(rig, vec(10, 0.4f, 2));
    rig_walk(rig, 10, 5.3f);
    rig_look(rig, 0, -30);
    rig_run(rig, 30);
    assert_false(is_on(rig, "cubes"));
    rig->keys->use = true;
    rig_run(rig, 120);
    assert_true(is_on(rig, "cubes") && rig_body(rig, "cube")->asleep);
}

#define DOORED                                                                                               \
    "'rooms': [{'min': [0, 0, 6], 'max': [20, 10, 20]}, {'min': [13, 0, 0], 'max': [15, 3, 6]}], "           \
    "'entities': [" OPERATOR "{'type': 'latch', 'id': 'open', 'when': 'a', 'reset': 'b'}, {'type': 'door', " \
    "'id': 'door', 'at': [14, 0, 5], 'facing': 'south', 'when': 'open'},"

RIG_TEST(a_door_stops_players_and_shots_until_it_has_opened) {
    rig_start(rig, DOORED "{'type': 'exit', 'min': [13, 0, 0], 'max': [15, 3, 2]}]");
    rig_walk(rig, 14, 8);
    assert_false(rig_fire(rig, PORTAL_BLUE, vec(14, 1.5f, 0)));
    rig->keys->forward = INPUT_FULL_MOVE;
    rig_run(rig, 60);
    assert_near(rig_foot(rig).z, 5.45f, 0.003f);
    rig_walk(rig, 14, 10);
    rig_walk(rig, 10, 10);
    press(rig, "a");
    assert_int_equal(ticks_until(rig, "door", true) + 1, 24);
    rig_walk(rig, 14, 10);
    assert_true(rig_fire(rig, PORTAL_BLUE, vec(14, 1.5f, 0)));
    rig_walk(rig, 14, 2.2f);
    assert_false(rig->game->won);
    rig_walk(rig, 14, 1.8f);
    assert_true(rig->game->won);
}

RIG_TEST(a_door_waits_for_a_cube_in_its_way) {
    rig_start(rig, DOORED CUBE("cube", "14.2, 0.4, 7") "]");
    press(rig, "a");
    rig_run(rig, 30);
    world_put_body(&rig->game->world, rig_entity(rig, "cube")->body, vec(14.2f, 0.4f, 5), QUAT_IDENTITY);
    world_wake(&rig->game->world, rig_entity(rig, "cube")->body);
    press(rig, "b");
    rig_run(rig, 120);
    assert_vec_near(rig_body(rig, "cube")->position, vec(14.2f, 0.4f, 5), 0.01f);
    assert_between(rig_entity(rig, "door")->travel * DOOR_HALF_WIDTH, 0.595f, 0.65f);
}

RIG_TEST(a_platform_carries_its_riders_along_its_path_and_back) {
    rig_start(rig, HALL_WITH "{'type': 'platform', 'id': 'lift', 'min': [2, 0, 2], 'max': [6, 0.5, 6], "
                             "'path': [[0, 4, 0], [6, 4, 0]], 'speed': 2}," PLAYER_AT("3, 0.5, 3")
                                 CUBE("cube", "5, 0.9, 5") "]");
    rig_run(rig, 300);
    assert_vec_near(rig_body(rig, "lift")->position, vec(10, 4.25f, 4), 0.07f);
    for (int leg = 0; leg < 2; leg++) {
        vec3s lift = rig_body(rig, "lift")->position;
        assert_vec_near(rig_foot(rig), vec_add(lift, vec(-1, 0.25f, -1)), 0.02f);
        assert_vec_near(rig_body(rig, "cube")->position, vec_add(lift, vec(1, 0.65f, 1)), 0.02f);
        rig_run(rig, leg == 0 ? 300 : 0);
    }
    assert_vec_near(rig_body(rig, "lift")->position, vec(4, 0.25f, 4), 0.07f);
}

RIG_TEST(a_jump_on_a_moving_platform_lands_on_the_same_spot) {
    rig_start(rig, HALL_WITH "{'type': 'platform', 'id': 'ferry', 'min': [2, 0, 2], 'max': [4, 0.5, 4], "
                             "'path': [[14, 0, 0]], 'speed': 3}," PLAYER_AT("3, 0.5, 3") "]");
    rig_run(rig, 30);
    rig->keys->jump = true;
    rig_run(rig, 90);
    assert_vec_near(rig_foot(rig), vec_add(rig_body(rig, "ferry")->position, vec(0, 0.25f, 0)), 0.06f);
}

RIG_TEST(a_platform_crushes_nothing_and_goes_on_when_the_way_is_clear) {
    for (int speed = 1; speed <= 16; speed *= 4) {
        rig_start(rig,
                  HALL_WITH "{'type': 'platform', 'id': 'ram', 'min': [5, 0, 2], 'max': [6, 2, 4], 'path': "
                            "[[-5, 0, 0]], 'speed': %d, 'mode': 'hold'},"
                            "{'type': 'platform', 'id': 'press', 'min': [9, 5, 9], 'max': [11, 6, 11], "
                            "'path': [[0, -5, 0]], 'speed': %d, 'mode': 'hold'}," PLAYER_AT("10, 0, 10")
                                CUBE("near", "3, 0.4, 3") CUBE("far", "1.5, 0.4, 3") "]",
                  speed, speed);
        for (int tick = 0; tick < 300; tick++) {
            rig_run(rig, 1);
            assert_at_most(rig_deepest_overlap(rig), speed < 16 ? 0.02f : 0.06f);
        }
        assert_near(rig_body(rig, "ram")->position.x, 1.6f + 0.5f, 0.02f);
        assert_near(rig_body(rig, "press")->position.y, 1.8f + 0.5f, 0.01f);
        rig_walk(rig, 14, 10);
        rig_run(rig, 120);
        assert_near(rig_body(rig, "press")->position.y, 0.5f, 1e-3f);
    }
}

RIG_TEST(a_dropper_drops_on_each_signal_and_replaces_what_is_lost) {
    rig_start(
        rig, HALL_WITH OPERATOR
        "{'type': 'cube', 'id': 'cube'}, {'type': 'dropper', 'at': [4, 8, 4], 'drops': 'cube', 'when': 'a'},"
        "{'type': 'fizzler', 'min': [3, 0, 3], 'max': [5, 1, 5], 'when': 'b'}]");
    const Body *cube = rig_body(rig, "cube");
    rig_run(rig, 100);
    assert_false(cube->present);
    for (int drop = 0; drop < 2; drop++) {
        press(rig, "a");
        assert_true(cube->present);
        assert_vec_near(cube->position, vec(4, 8, 4), 1e-5f);
        rig_run(rig, 120);
    }
    press(rig, "b");
    assert_false(cube->present);
    rig_run(rig, 180);
    assert_true(cube->present);
    assert_vec_near(cube->position, vec(4, 0.4f, 4), 0.02f);
}

RIG_TEST(a_fizzler_stops_shots_takes_a_carried_cube_and_clears_only_fired_portals) {
    rig_start(rig, HALL_WITH PLAYER_AT("10, 0, 10") CUBE("cube", "10, 0.4, 8.5")
                       PORTAL("orange", "20, 1.4, 10",
                              "west") "{'type': 'fizzler', 'min': [0, 0, 5], 'max': [20, 10, 5]}]");
    assert_false(rig_fire(rig, PORTAL_BLUE, vec(10, 2, 0)));
    assert_true(rig_fire(rig, PORTAL_BLUE, vec(0, 2, 10)));
    rig_use(rig, vec(10, 0.4f, 8.5f));
    rig_walk(rig, 10, 5.6f);
    assert_false(rig_body(rig, "cube")->present);
    assert_int_equal(rig->player->holding, BODY_NONE);
    assert_true(rig_portal(rig, PORTAL_BLUE)->placed);
    rig_walk(rig, 10, 4);
    assert_false(rig_portal(rig, PORTAL_BLUE)->placed);
    assert_true(rig_portal(rig, PORTAL_ORANGE)->placed);
}

RIG_TEST(no_speed_skips_a_thin_fizzler_even_just_beyond_a_portal) {
    for (int i = 0; i < 10; i++) {
        rig_start(rig,
                  HALL_WITH PLAYER_AT("3, 0, 18") WALL_PORTALS
                  "{'type': 'fizzler', 'min': [19.85, 0, 8], 'max': [19.85, 3, 12]},"
                  "{'type': 'ball', 'id': 'ball', 'at': [10, 1.5, %f], 'velocity': [0, 0, -40]}]",
                  2 + 0.07 * i);
        rig_run(rig, 6);
        assert_false(rig_body(rig, "ball")->present);
    }
}

RIG_TEST(a_trigger_notices_what_it_accepts) {
    rig_start(rig,
              HALL_WITH PLAYER_AT("10, 0, 10")
                  CUBE("cube",
                       "10, 5, 5") "{'type': 'trigger', 'id': 'all', 'min': [9, 0, 4], 'max': [11, 0.3, 8]},"
                                   "{'type': 'trigger', 'id': 'people', 'min': [9, 0, 4], 'max': [11, 0.3, "
                                   "8], 'accepts': ['player']}]");
    assert_false(is_on(rig, "all"));
    rig_run(rig, 60);
    assert_true(is_on(rig, "all") && !is_on(rig, "people"));
    rig_walk(rig, 10, 7);
    assert_true(is_on(rig, "people"));
}

RIG_TEST(water_kills_and_one_of_two_players_returns_alone_without_portals) {
    rig_start(rig, "'rooms': [{'min': [0, 0, 0], 'max': [20, 10, 20]}, {'min': [8, -2, 4], 'max': [12, 0, "
                   "8]}], 'entities': [" PLAYER_AT("10, 0, 10")
                       PLAYER_AT("3, 0, 3") "{'type': 'water', 'min': [8, -2, 4], 'max': [12, -1.5, 8]}]");
    assert_true(rig_fire(rig, PORTAL_BLUE, vec(10, 2, 0)));
    rig->keys->forward = INPUT_FULL_MOVE;
    rig_run(rig, 80);
    assert_false(rig->player->alive);
    rig->keys->forward = 0;
    rig_run(rig, 60);
    assert_true(rig->player->alive);
    assert_vec_near(rig_foot(rig), vec(10, 0, 10), 0.003f);
    assert_false(rig_portal(rig, PORTAL_BLUE)->placed);
}

RIG_TEST(two_players_win_only_together) {
    rig_start(rig, HALL_WITH PLAYER_AT("10, 0, 10")
                       PLAYER_AT("12, 0, 3") "{'type': 'exit', 'min': [8, 0, 0], 'max': [14, 3, 5]}]");
    rig_run(rig, 10);
    assert_false(rig->game->won);
    rig_walk(rig, 10, 4);
    assert_true(rig->game->won);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_ROW(signals_settle_within_the_tick_in_whatever_order_they_are_written),
        RIG_ROW(a_cycle_reads_the_tick_before),
        RIG_ROW(a_latch_holds_until_reset_and_a_timer_for_its_time),
        RIG_ROW(a_switch_moves_a_portal_which_then_stays),
        RIG_ROW(a_button_is_on_while_something_that_it_accepts_weighs_it_down),
        RIG_ROW(a_door_stops_players_and_shots_until_it_has_opened),
        RIG_ROW(a_door_waits_for_a_cube_in_its_way),
        RIG_ROW(a_platform_carries_its_riders_along_its_path_and_back),
        RIG_ROW(a_jump_on_a_moving_platform_lands_on_the_same_spot),
        RIG_ROW(a_platform_crushes_nothing_and_goes_on_when_the_way_is_clear),
        RIG_ROW(a_dropper_drops_on_each_signal_and_replaces_what_is_lost),
        RIG_ROW(a_fizzler_stops_shots_takes_a_carried_cube_and_clears_only_fired_portals),
        RIG_ROW(no_speed_skips_a_thin_fizzler_even_just_beyond_a_portal),
        RIG_ROW(a_trigger_notices_what_it_accepts),
        RIG_ROW(water_kills_and_one_of_two_players_returns_alone_without_portals),
        RIG_ROW(two_players_win_only_together),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
