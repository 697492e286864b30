#include "game/game_fixture.h"

#define BYSTANDER PLAYER_AT("18, 0, 18")
#define GUN "{'type': 'pellet_gun', 'id': 'gun', 'at': [10, 1.4, 20], 'facing': 'north'},"
#define TURRET(at, yaw) "{'type': 'turret', 'id': 'turret', 'at': [" at "], 'yaw': " yaw "},"

static int ticks_until_event(GameFixture *fixture, EventType type, int most) {
    int ticks = 0;
    do
        fixture_run(fixture, 1);
    while (++ticks < most && !fixture_saw(fixture, type));
    return ticks;
}

FIXTURE_TEST(a_pellet_bounces_off_glass_passes_a_grate_expires_and_is_replaced) {
    fixture_start(fixture, HALL
                  "'solids': [{'min': [5, 0, 15], 'max': [15, 3, 15.1], 'surface': 'grate'}, {'min': [5, 0, "
                  "9.5], 'max': [15, 3, 9.6], 'surface': 'glass'}], 'entities': [" BYSTANDER GUN "]");
    const Projectile *pellet = fixture_entity(fixture, "gun")->projectiles;
    assert_near((float)ticks_until_event(fixture, EVENT_PELLET_BOUNCED, 300), 10.0f / 5 * 60, 2);
    assert_vec_near(pellet->velocity, vec(0, 0, 5), 1e-4f);
    ticks_until_event(fixture, EVENT_PELLET_EXPIRED, 1000);
    assert_int_equal(fixture->game->tick, (PELLET_SECONDS * TICKS_PER_SECOND));
    assert_false(pellet->present);
    fixture_run(fixture, 120);
    assert_true(pellet->present);
}

FIXTURE_TEST(a_pellet_fills_a_socket_through_a_portal_for_good) {
    fixture_start(fixture, HALL_WITH BYSTANDER GUN WALL_PORTALS
                  "{'type': 'pellet_socket', 'id': 'socket', 'at': [0, 1.4, 10], 'facing': 'east'}]");
    fixture_run(fixture, 7 * 60);
    assert_false(fixture_entity(fixture, "socket")->on);
    fixture_run(fixture, 60);
    assert_true(fixture_entity(fixture, "socket")->on);
    fixture_run(fixture, 600);
    assert_true(fixture_entity(fixture, "socket")->on);
    assert_false(fixture_entity(fixture, "gun")->projectiles->present);
}

FIXTURE_TEST(a_pellet_kills_unless_a_cube_turns_it_back) {
    for (int shielded = 0; shielded <= 1; shielded++) {
        fixture_start(fixture, HALL_WITH GUN PLAYER_AT("10, 0, 10") CUBE("cube", "10, 0.4, 8.5") "]");
        if (shielded)
            fixture_use(fixture, vec(10, 0.4f, 8.5f));
        fixture_look(fixture, 180, 0);
        fixture_run(fixture, 180);
        assert_int_equal(fixture->player->alive, shielded);
    }
}

FIXTURE_TEST(a_turret_warns_for_a_second_and_then_kills_also_through_a_portal) {
    const char *const scenes[] = {TURRET("10, 0, 4", "180") PLAYER_AT("13, 0, 12"),
                                  WALL_PORTALS TURRET("10, 0, 4", "0") PLAYER_AT("15, 0, 10")};
    for (int i = 0; i < COUNT_OF(scenes); i++) {
        fixture_start(fixture, HALL_WITH "%s]", scenes[i]);
        assert_at_most((float)ticks_until_event(fixture, EVENT_TURRET_WARNED, 60), 6);
        assert_between((float)ticks_until_event(fixture, EVENT_DAMAGED, 200), 60, 70);
        assert_int_equal(fixture_entity(fixture, "turret")->beam->count, 1 + i);
        assert_at_least((float)ticks_until_event(fixture, EVENT_DIED, 200), 60);
        assert_false(fixture->player->alive);
    }
}

FIXTURE_TEST(a_player_is_safe_behind_a_turret_a_cube_a_bridge_or_glass) {
    const char *const scenes[] = {
        "'entities': [" TURRET("10, 0, 4", "0"),
        "'entities': [" TURRET("10, 0, 4", "180") CUBE("low", "10, 0.4, 5") CUBE("high", "10, 1.2, 5"),
        "'entities': [" TURRET("10, 0, 4",
                               "180") "{'type': 'bridge', 'at': [0, 1, 8], 'facing': 'east', 'up': 'north'},",
        "'solids': [{'min': [5, 0, 8], 'max': [15, 3, 8.1], 'surface': 'glass'}], 'entities': [" TURRET(
            "10, 0, 4", "180")};
    for (int i = 0; i < COUNT_OF(scenes); i++) {
        fixture_start(fixture, HALL "%s" PLAYER_AT("10, 0, 12") "]", scenes[i]);
        assert_int_equal(ticks_until_event(fixture, EVENT_DAMAGED, 300), 300);
        assert_int_equal(fixture_entity(fixture, "turret")->turret.mode,
                         i == 3 ? TURRET_FIRING : TURRET_WATCHING);
    }
}

FIXTURE_TEST(damage_heals_out_of_sight) {
    fixture_start(fixture, HALL "'solids': [{'min': [11, 0, 10], 'max': [20, 3, 11]}], 'entities': [" TURRET(
                               "10, 0, 4", "180") PLAYER_AT("11, 0, 12") "]");
    ticks_until_event(fixture, EVENT_DAMAGED, 200);
    fixture_walk(fixture, 14, 12);
    assert_at_least((float)fixture->player->damage, 1);
    fixture_run(fixture, 150);
    assert_int_equal(fixture->player->damage, 0);
}

FIXTURE_TEST(a_turret_is_carried_upright_and_harmless) {
    fixture_start(fixture, HALL_WITH TURRET("10, 0, 8.5", "0") PLAYER_AT("10, 0, 10") "]");
    fixture_use(fixture, vec(10, 0.8f, 8.5f));
    fixture_look(fixture, 150, -20);
    assert_int_equal(ticks_until_event(fixture, EVENT_TURRET_FIRED, 120), 120);
    assert_int_equal(fixture_entity(fixture, "turret")->turret.mode, TURRET_HELD);
    fixture->keys->use = true;
    fixture_run(fixture, 120);
    assert_int_equal(fixture_entity(fixture, "turret")->turret.mode, TURRET_WATCHING);
}

FIXTURE_TEST(a_turret_is_toppled_by_a_cube_a_pellet_or_a_portal_under_it) {
    const char *const causes[] = {"{'type': 'cube', 'at': [10, 1.3, 6], 'velocity': [0, 0, -7]}",
                                  "{'type': 'pellet_gun', 'at': [0, 0.9, 4], 'facing': 'east'}",
                                  PORTAL("blue", "10, 0, 4", "up") PORTAL("orange", "0, 3, 10", "east")};
    for (int i = 0; i < COUNT_OF(causes); i++) {
        fixture_start(fixture, HALL_WITH BYSTANDER TURRET("10, 0, 4", "0") "%s]", causes[i]);
        fixture_run(fixture, 300);
        assert_int_equal(fixture_entity(fixture, "turret")->turret.mode, TURRET_DEAD);
    }
}

FIXTURE_TEST(a_laser_burns_a_turret_through_a_portal) {
    fixture_start(fixture,
                  HALL_WITH BYSTANDER WALL_PORTALS TURRET(
                      "5, 0, 10", "270") "{'type': 'laser', 'at': [10, 0.5, 20], 'facing': 'north'}]");
    assert_near((float)ticks_until_event(fixture, EVENT_TURRET_BURNT, 120), TURRET_BURN_TICKS, 1);
    assert_false(fixture_body(fixture, "turret")->present);
}

FIXTURE_TEST(gel_coats_a_turret_which_bounces_over) {
    fixture_start(
        fixture,
        HALL_WITH BYSTANDER TURRET(
            "10, 0, 4", "0") "{'type': 'gel_pipe', 'gel': 'bounce', 'at': [10, 6, 4], 'facing': 'down'}]");
    fixture_run(fixture, 400);
    assert_int_equal(fixture_entity(fixture, "turret")->gel, GEL_BOUNCE);
    assert_int_equal(fixture_entity(fixture, "turret")->turret.mode, TURRET_DEAD);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_ROW(a_pellet_bounces_off_glass_passes_a_grate_expires_and_is_replaced),
        FIXTURE_ROW(a_pellet_fills_a_socket_through_a_portal_for_good),
        FIXTURE_ROW(a_pellet_kills_unless_a_cube_turns_it_back),
        FIXTURE_ROW(a_turret_warns_for_a_second_and_then_kills_also_through_a_portal),
        FIXTURE_ROW(a_player_is_safe_behind_a_turret_a_cube_a_bridge_or_glass),
        FIXTURE_ROW(damage_heals_out_of_sight),
        FIXTURE_ROW(a_turret_is_carried_upright_and_harmless),
        FIXTURE_ROW(a_turret_is_toppled_by_a_cube_a_pellet_or_a_portal_under_it),
        FIXTURE_ROW(a_laser_burns_a_turret_through_a_portal),
        FIXTURE_ROW(gel_coats_a_turret_which_bounces_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
