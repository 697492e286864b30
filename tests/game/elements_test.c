/* Devices on walls and ceilings, and the other elements that a Puzzle Maker chamber needs. Each is tried
 * alone, and through a portal. */
#include "game/game_fixture.h"

#define ASIDE PLAYER_AT("2, 0, 18")

static bool is_on(GameFixture *fixture, const char *id) {
    return fixture_entity(fixture, id)->on;
}

/* Runs until the signal is on, and returns how many ticks that took. */
static int run_until_on(GameFixture *fixture, const char *id) {
    int ticks = 0;
    for (; !is_on(fixture, id); ticks++) {
        assert_true(ticks < 10 * TICKS_PER_SECOND);
        fixture_run(fixture, 1);
    }
    return ticks;
}

/* Runs until the body is thrown, and then until it strikes something. */
static vec3s end_of_flight(GameFixture *fixture, const Body *body) {
    const Entity *entity = &fixture->game->entities[body->entity];
    for (int phase = 0; phase < 2; phase++) {
        for (int ticks = 0; entity->guided == (phase == 1); ticks++) {
            assert_true(ticks < 10 * TICKS_PER_SECOND);
            fixture_run(fixture, 1);
        }
    }
    return body->position;
}

FIXTURE_TEST(a_button_on_a_wall_is_on_while_a_player_leans_on_it) {
    fixture_start(fixture, HALL_WITH PLAYER_AT("3, 0, 5") "{'type': 'floor_button', 'id': 'b', "
                                                          "'at': [0, 1, 5], 'mount': 'east'}]");
    fixture_look(fixture, 270, 0);
    fixture->keys->forward = INPUT_FULL_MOVE;
    run_until_on(fixture, "b");
    assert_near(fixture_foot(fixture).x, BUTTON_HEIGHT + PLAYER_HALF_WIDTH, 0.05f);
    fixture_walk(fixture, 1, 5);
    assert_false(is_on(fixture, "b"));
}

FIXTURE_TEST(a_tractor_through_portals_holds_a_cube_against_a_button_on_the_ceiling) {
    fixture_start(
        fixture,
        HALL_WITH ASIDE PORTAL("blue", "10, 1.4, 0", "south") PORTAL("orange", "15, 0, 10", "up")
            CUBE("cube",
                 "10, 1.4, 4") "{'type': 'tractor', 'at': [10, 1.4, 20], 'facing': 'north'},"
                               "{'type': 'floor_button', 'id': 'b', 'at': [15, 10, 10], 'mount': 'down'}]");
    run_until_on(fixture, "b");
    fixture_run(fixture, 60);
    assert_true(is_on(fixture, "b"));
    assert_near(fixture_body(fixture, "cube")->position.y, 10 - BUTTON_HEIGHT - BODY_HALF_SIZE, 0.03f);
}

FIXTURE_TEST(a_switch_on_a_wall_is_used_by_its_knob_and_through_a_portal) {
    fixture_start(fixture, HALL_WITH PLAYER_AT("2.5, 0, 5") "{'type': 'switch', 'id': 's', "
                                                            "'at': [0, 1.5, 5], 'mount': 'east'}]");
    fixture_use(fixture, vec(0, 1.5f + SWITCH_HEIGHT, 5));
    assert_false(is_on(fixture, "s"));
    fixture_use(fixture, vec(SWITCH_HEIGHT, 1.5f, 5));
    assert_true(is_on(fixture, "s"));

    fixture_start(fixture,
                  "'rooms': [{'min': [0, 0, 0], 'max': [20, 3, 20]}], 'entities': [" WALL_PORTALS PLAYER_AT(
                      "10, 0, 0.8") "{'type': 'switch', 'id': 's', 'at': [19, 3, 10], 'mount': 'down'}]");
    fixture_use(fixture, vec(10, 3 - SWITCH_HEIGHT, -1));
    assert_true(is_on(fixture, "s"));
}

FIXTURE_TEST(launchers_throw_from_and_to_floors_walls_and_ceilings) {
    static const struct {
        const char *at, *mount, *target;
        vec3s start, velocity, end;
    } flights[] = {
        {"0, 3, 5", "east", "12, 0, 8", {{0.8f, 3, 5}}, {{-5, 0, 0}}, {{12, 0.4f, 8}}},
        {"5, 0, 5", "up", "20, 4, 9", {{5, 0.5f, 5}}, {{0, 0, 0}}, {{19.6f, 4, 9}}},
        {"5, 0, 5", "up", "9, 10, 7", {{5, 0.5f, 5}}, {{0, 0, 0}}, {{9, 9.6f, 7}}},
        {"5, 10, 5", "down", "9, 0, 7", {{5, 9, 5}}, {{0, 6, 0}}, {{9, 0.4f, 7}}},
    };
    for (int i = 0; i < COUNT_OF(flights); i++) {
        fixture_start(fixture,
                      HALL_WITH ASIDE CUBE("cube", "15, 0.4, 15") "{'type': 'launcher', 'at': [%s], "
                                                                  "'mount': '%s', 'target': [%s]}]",
                      flights[i].at, flights[i].mount, flights[i].target);
        const Body *cube = fixture_put(fixture, "cube", flights[i].start, QUAT_IDENTITY, flights[i].velocity);
        assert_vec_near(end_of_flight(fixture, cube), flights[i].end, 0.25f);
    }
}

FIXTURE_TEST(a_launcher_aimed_at_a_wall_throws_a_player_through_the_portal_there) {
    fixture_start(fixture,
                  HALL_WITH PLAYER_AT("10, 0, 12") PORTAL("blue", "10, 5, 0", "south") PORTAL(
                      "orange", "20, 5, 10",
                      "west") "{'type': 'launcher', 'at': [10, 0, 12], 'target': [10, 5, 0], 'apex': 0.5}]");
    fixture_run_until_crossed(fixture, fixture->body);
    assert_vec_near(fixture->body->position, vec(20, 5, 10), 0.35f);
}

FIXTURE_TEST(an_orange_gun_fires_only_orange_and_links_to_the_blue_of_the_level) {
    fixture_start(fixture,
                  HALL_WITH PORTAL("blue", "20, 1.4, 10", "west") "{'type': 'player', 'at': [10, 0, 3], "
                                                                  "'gun': 'orange'}]");
    assert_false(fixture_fire(fixture, PORTAL_BLUE, vec(10, 1.4f, 0)));
    assert_true(fixture_fire(fixture, PORTAL_ORANGE, vec(10, 1.4f, 0)));
    fixture->keys->forward = INPUT_FULL_MOVE;
    fixture_run_until_crossed(fixture, fixture->body);
    assert_near(fixture_foot(fixture).x, 20, 0.2f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_ROW(a_button_on_a_wall_is_on_while_a_player_leans_on_it),
        FIXTURE_ROW(a_tractor_through_portals_holds_a_cube_against_a_button_on_the_ceiling),
        FIXTURE_ROW(a_switch_on_a_wall_is_used_by_its_knob_and_through_a_portal),
        FIXTURE_ROW(launchers_throw_from_and_to_floors_walls_and_ceilings),
        FIXTURE_ROW(a_launcher_aimed_at_a_wall_throws_a_player_through_the_portal_there),
        FIXTURE_ROW(an_orange_gun_fires_only_orange_and_links_to_the_blue_of_the_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
