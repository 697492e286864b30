#include "game/rig.h"

#define BYSTANDER PLAYER_AT("18, 0, 18")
#define GUN "{'type': 'pellet_gun', 'id': 'gun', 'at': [10, 1.4, 20], 'facing': 'north'},"
#define TURRET(at, yaw) "{'type': 'turret', 'id': 'turret', 'at': [" at "], 'yaw': " yaw "},"

static int ticks_until_event(Rig *rig, EventType type, int most) {
    int ticks = 0;
    do
        rig_run(rig, 1);
    while (++ticks < most && !rig_saw(rig, type));
    return ticks;
}

RIG_TEST(a_pellet_bounces_off_glass_passes_a_grate_expires_and_is_replaced) {
    rig_start(rig,
              HALL "'solids': [{'min': [5, 0, 15], 'max': [15, 3, 15.1], 'surface': 'grate'}, {'min': [5, 0, "
                   "9.5], 'max': [15, 3, 9.6], 'surface': 'glass'}], 'entities': [" BYSTANDER GUN "]");
    const Mote *pellet = rig_entity(rig, "gun")->motes;
    assert_near((float)ticks_until_event(rig, EVENT_PELLET_BOUNCED, 300), 10.0f / 5 * 60, 2);
    assert_vec_near(pellet->velocity, vec(0, 0, 5), 1e-4f);
    ticks_until_event(rig, EVENT_PELLET_EXPIRED, 1000);
    assert_int_equal(rig->game->tick, PELLET_LIFE_TICKS);
    assert_false(pellet->present);
    rig_run(rig, 120);
    assert_true(pellet->present);
}

RIG_TEST(a_pellet_fills_a_socket_through_a_portal_for_good) {
    rig_start(rig, HALL_WITH BYSTANDER GUN WALL_PORTALS
              "{'type': 'pellet_socket', 'id': 'socket', 'at': [0, 1.4, 10], 'facing': 'east'}]");
    rig_run(rig, 7 * 60);
    assert_false(rig_entity(rig, "socket")->on);
    rig_run(rig, 60);
    assert_true(rig_entity(rig, "socket")->on);
    rig_run(rig, 600);
    assert_true(rig_entity(rig, "socket")->on);
    assert_false(rig_entity(rig, "gun")->motes->present);
}

RIG_TEST(a_pellet_kills_unless_a_cube_turns_it_back) {
    for (int shielded = 0; shielded <= 1; shielded++) {
        rig_start(rig, HALL_WITH GUN PLAYER_AT("10, 0, 10") CUBE("cube", "10, 0.4, 8.5") "]");
        if (shielded)
            rig_use(rig, vec(10, 0.4f, 8.5f));
        rig_look(rig, 180, 0);
        rig_run(rig, 180);
        assert_int_equal(rig->player->alive, shielded);
    }
}

RIG_TEST(a_turret_warns_for_a_second_and_then_kills_also_through_a_portal) {
    const char *const scenes[] = {TURRET("10, 0, 4", "180") PLAYER_AT("13, 0, 12"),
                                  WALL_PORTALS TURRET("10, 0, 4", "0") PLAYER_AT("15, 0, 10")};
    for (int i = 0; i < COUNT_OF(scenes); i++) {
        rig_start(rig, HALL_WITH "%s]", scenes[i]);
        assert_at_most((float)ticks_until_event(rig, EVENT_TURRET_WARNED, 60), 6);
        assert_between((float)ticks_until_event(rig, EVENT_WOUNDED, 200), 60, 70);
        assert_int_equal(rig_entity(rig, "turret")->beam->count, 1 + i);
        assert_at_least((float)ticks_until_event(rig, EVENT_DIED, 200), 60);
        assert_false(rig->player->alive);
    }
}

RIG_TEST(a_player_is_safe_behind_a_turret_a_cube_a_bridge_or_glass) {
    const char *const scenes[] = {
        "'entities': [" TURRET("10, 0, 4", "0"),
        "'entities': [" TURRET("10, 0, 4", "180") CUBE("low", "10, 0.4, 5") CUBE("high", "10, 1.2, 5"),
        "'entities': [" TURRET("10, 0, 4",
                               "180") "{'type': 'bridge', 'at': [0, 1, 8], 'facing': 'east', 'up': 'north'},",
        "'solids': [{'min': [5, 0, 8], 'max': [15, 3, 8.1], 'surface': 'glass'}], 'entities': [" TURRET(
            "10, 0, 4", "180")};
    for (int i = 0; i < COUNT_OF(scenes); i++) {
        rig_start(rig, HALL "%s" PLAYER_AT("10, 0, 12") "]", scenes[i]);
        assert_int_equal(ticks_until_event(rig, EVENT_WOUNDED, 300), 300);
        assert_int_equal(rig_entity(rig, "turret")->mood, i == 3 ? TURRET_FIRING : TURRET_WATCHING);
    }
}

RIG_TEST(wounds_heal_out_of_sight) {
    rig_start(rig, HALL "'solids': [{'min': [11, 0, 10], 'max': [20, 3, 11]}], 'entities': [" TURRET(
                       "10, 0, 4", "180") PLAYER_AT("11, 0, 12") "]");
    ticks_until_event(rig, EVENT_WOUNDED, 200);
    rig_walk(rig, 14, 12);
    assert_at_least((float)rig->player->wounds, 1);
    rig_run(rig, 150);
    assert_int_equal(rig->player->wounds, 0);
}

RIG_TEST(a_turret_is_carried_upright_and_harmless) {
    rig_start(rig, HALL_WITH TURRET("10, 0, 8.5", "0") PLAYER_AT("10, 0, 10") "]");
    rig_use(rig, vec(10, 0.8f, 8.5f));
    rig_look(rig, 150, -20);
    assert_int_equal(ticks_until_event(rig, EVENT_TURRET_FIRED, 120), 120);
    assert_int_equal(rig_entity(rig, "turret")->mood, TURRET_HELD);
    rig->keys->use = true;
    rig_run(rig, 120);
    assert_int_equal(rig_entity(rig, "turret")->mood, TURRET_WATCHING);
}

RIG_TEST(a_turret_is_toppled_by_a_cube_a_pellet_or_a_portal_under_it) {
    const char *const causes[] = {"{'type': 'cube', 'at': [10, 1.3, 6], 'velocity': [0, 0, -7]}",
                                  "{'type': 'pellet_gun', 'at': [0, 0.9, 4], 'facing': 'east'}",
                                  PORTAL("blue", "10, 0, 4", "up") PORTAL("orange", "0, 3, 10", "east")};
    for (int i = 0; i < COUNT_OF(causes); i++) {
        rig_start(rig, HALL_WITH BYSTANDER TURRET("10, 0, 4", "0") "%s]", causes[i]);
        rig_run(rig, 300);
        assert_int_equal(rig_entity(rig, "turret")->mood, TURRET_DEAD);
    }
}

RIG_TEST(a_laser_burns_a_turret_through_a_portal) {
    rig_start(rig, HALL_WITH BYSTANDER WALL_PORTALS TURRET(
                       "5, 0, 10", "270") "{'type': 'laser', 'at': [10, 0.5, 20], 'facing': 'north'}]");
    assert_near((float)ticks_until_event(rig, EVENT_TURRET_BURNT, 120), TURRET_BURN_TICKS, 1);
    assert_false(rig_body(rig, "turret")->present);
}

RIG_TEST(gel_coats_a_turret_which_bounces_over) {
    rig_start(rig, HALL_WITH BYSTANDER TURRET(
                       "10, 0, 4",
                       "0") "{'type': 'gel_pipe', 'gel': 'bounce', 'at': [10, 6, 4], 'facing': 'down'}]");
    rig_run(rig, 400);
    assert_int_equal(rig_entity(rig, "turret")->coat, GEL_BOUNCE);
    assert_int_equal(rig_entity(rig, "turret")->mood, TURRET_DEAD);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_ROW(a_pellet_bounces_off_glass_passes_a_grate_expires_and_is_replaced),
        RIG_ROW(a_pellet_fills_a_socket_through_a_portal_for_good),
        RIG_ROW(a_pellet_kills_unless_a_cube_turns_it_back),
        RIG_ROW(a_turret_warns_for_a_second_and_then_kills_also_through_a_portal),
        RIG_ROW(a_player_is_safe_behind_a_turret_a_cube_a_bridge_or_glass),
        RIG_ROW(wounds_heal_out_of_sight),
        RIG_ROW(a_turret_is_carried_upright_and_harmless),
        RIG_ROW(a_turret_is_toppled_by_a_cube_a_pellet_or_a_portal_under_it),
        RIG_ROW(a_laser_burns_a_turret_through_a_portal),
        RIG_ROW(gel_coats_a_turret_which_bounces_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
