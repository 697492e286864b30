/* Devices on walls and ceilings, and the other elements that a Puzzle Maker chamber needs. Each is tried
 * alone, and through a portal. */
#include "game/game.h"
#include "game/game_fixture.h"
#include "game/serialize/snapshot.h"
#include "game/tuning.h"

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

/* Holds a switch on for the next `ticks`, as a press would. */
static void hold(GameFixture *fixture, const char *id, int ticks) {
    fixture_entity(fixture, id)->countdown.ticks_left = ticks;
}

static void walk_north_through_portal(GameFixture *fixture) {
    fixture_look(fixture, 0, 0);
    fixture->keys->forward = INPUT_FULL_MOVE;
    fixture_run_until_crossed(fixture, fixture->body);
}

#define KNOB "{'type': 'switch', 'id': 'knob', 'at': [1, 0, 19]},"

/* Saves, and plays on beside a fresh game that has loaded the save. */
static void assert_survives_a_save(GameFixture *fixture, int ticks) {
    static uint8_t saved[1 << 16];
    Game *other = game_start(&fixture->arena, fixture->game->level);
    assert_null(snapshot_restore(other, saved, snapshot_write(fixture->game, saved, sizeof saved)));
    for (int tick = 0; tick < ticks; tick++) {
        for (EntityId id = 0; id < other->level->entity_count; id++)
            assert_int_equal(other->entities[id].on, fixture->game->entities[id].on);
        game_tick(other, &fixture->input);
        fixture_run(fixture, 1);
        assert_int_equal(game_hash(other), game_hash(fixture->game));
    }
}

FIXTURE_TEST(a_laser_field_kills_a_player_while_it_is_on_and_passes_all_else) {
    fixture_start(
        fixture,
        HALL_WITH KNOB PLAYER_AT("10, 0, 12") CUBE(
            "cube",
            "5, 0.4, 15") "{'type': 'laser_field', 'min': [0, 0, 10], 'max': [20, 10, 10], 'when': '!knob'},"
                          "{'type': 'laser', 'at': [15, 3, 20], 'facing': 'north'},"
                          "{'type': 'catcher', 'id': 'eye', 'at': [15, 3, 0], 'facing': 'south'}]");
    const Body *cube = fixture_put(fixture, "cube", vec(5, 2, 11), QUAT_IDENTITY, vec(0, 0, -8));
    assert_true(fixture_fire(fixture, PORTAL_BLUE, vec(10, 1.4f, 0)));
    hold(fixture, "knob", 120);
    fixture_walk(fixture, 10, 8);
    fixture_run(fixture, 120);
    assert_true(fixture->player->alive && is_on(fixture, "eye") && cube->present && cube->position.z < 9);
    fixture_look(fixture, 180, 0);
    fixture->keys->forward = INPUT_FULL_MOVE;
    while (fixture->player->alive && fixture_foot(fixture).z < 11)
        fixture_run(fixture, 1);
    assert_near(fixture_foot(fixture).z, 10 - PLAYER_HALF_WIDTH, 0.1f);
}

FIXTURE_TEST(a_laser_field_beyond_a_portal_kills_a_player_who_leans_through_to_it) {
    fixture_start(fixture,
                  HALL_WITH WALL_PORTALS PLAYER_AT(
                      "10, 0, 2") "{'type': 'laser_field', 'min': [19.8, 0, 5], 'max': [19.9, 5, 15]},"
                                  "{'type': 'laser_field', 'min': [5, 0, -1], 'max': [15, 5, -0.01]}]");
    fixture->keys->forward = INPUT_FULL_MOVE;
    while (fixture->player->alive && fixture->body->crossings == 0)
        fixture_run(fixture, 1);
    assert_false(fixture->player->alive);
    assert_between(fixture_foot(fixture).z, 0.15f, 0.25f);
}

FIXTURE_TEST(a_dropper_that_does_not_replace_waits_for_its_signal_however_its_body_was_lost) {
    for (int through_portals = 0; through_portals < 2; through_portals++) {
        fixture_start(fixture,
                      HALL_WITH KNOB ASIDE PORTAL("blue", "5, 0, 5", "up") PORTAL(
                          "orange", "15, 10, 5", "down") "{'type': 'cube', 'id': 'cube'}, {'type': "
                                                         "'fizzler', 'min': [12, 2, 2], 'max': [18, 2.1, 8]},"
                                                         "{'type': 'dropper', 'at': [%d, 4, 5], 'drops': "
                                                         "'cube', 'when': 'knob', 'replaces': false}]",
                      through_portals ? 5 : 15);
        for (int presses = 1, drops = 0; presses <= 2; presses++) {
            hold(fixture, "knob", 1);
            for (int tick = 0; tick < 200; tick++) {
                fixture_run(fixture, 1);
                drops += fixture_saw(fixture, EVENT_SPAWNED);
            }
            assert_int_equal(drops, presses);
            assert_false(fixture_body(fixture, "cube")->present);
        }
    }
}

#define FLIP_PANEL(keys)                                                                                     \
    "{'type': 'flap', 'min': [8, 0, 5], 'max': [12, 3.2, 5.2], 'hinge': [[10, 0, 5.1], [10, 1, 5.1]], "      \
    "'angle': 180, 'back': 'dark', 'when': 'knob'" keys "}]"

FIXTURE_TEST(a_flip_panel_takes_portals_only_on_its_white_side) {
    fixture_start(fixture, HALL_WITH KNOB PLAYER_AT("10, 0, 9") FLIP_PANEL(""));
    assert_true(fixture_fire(fixture, PORTAL_BLUE, vec(10, 1.5f, 5.2f)));
    hold(fixture, "knob", 1000);
    fixture_run(fixture, 150);
    assert_false(fixture_portal(fixture, PORTAL_BLUE)->placed);
    assert_false(fixture_fire(fixture, PORTAL_BLUE, vec(10, 1.5f, 5.2f)));

    fixture_start(fixture, HALL_WITH KNOB PORTAL("orange", "20, 1.4, 10", "west") PLAYER_AT("10, 0, 9")
                               FLIP_PANEL(", 'facing': 'north'"));
    assert_false(fixture_fire(fixture, PORTAL_BLUE, vec(10, 1.5f, 5.2f)));
    hold(fixture, "knob", 1000);
    fixture_run(fixture, 150);
    assert_true(fixture_fire(fixture, PORTAL_BLUE, vec(10, 1.4f, 5.2f)));
    walk_north_through_portal(fixture);
    assert_near(fixture_foot(fixture).x, 20, 0.2f);
}

FIXTURE_TEST(a_flip_panel_that_keeps_portals_turns_the_one_on_its_white_side_away) {
    fixture_start(fixture, HALL_WITH KNOB PLAYER_AT("10, 0, 9") FLIP_PANEL(", 'keeps_portals': true"));
    assert_true(fixture_fire(fixture, PORTAL_BLUE, vec(10, 1.5f, 5.2f)));
    hold(fixture, "knob", 1000);
    fixture_run(fixture, 150);
    assert_false(fixture_fire(fixture, PORTAL_ORANGE, vec(11, 1.5f, 5.2f)));
    assert_vec_near(fixture_portal(fixture, PORTAL_BLUE)->pose.origin, vec(10, 1.4f, 5), 0.11f);
}

#define STAIRS                                                                                               \
    "{'type': 'stairs', 'id': 'stairs', 'min': [8, 0, 0], 'max': [12, 3.2, 6.4], 'facing': 'north', "        \
    "'when': 'knob'}"

FIXTURE_TEST(stairs_lift_and_lower_what_stands_on_them) {
    fixture_start(fixture, HALL_WITH KNOB PLAYER_AT("9, 0, 2.8") CUBE("cube", "11, 0.4, 0.4") STAIRS "]");
    fixture_run(fixture, 60);
    hold(fixture, "knob", 150);
    fixture_run(fixture, 30);
    assert_survives_a_save(fixture, 10);
    assert_near((float)(40 + run_until_on(fixture, "stairs")), 3.2f / STAIRS_SPEED * TICKS_PER_SECOND, 3);
    fixture_run(fixture, 30);
    assert_near(fixture_foot(fixture).y, 5 * 0.4f, 0.02f);
    assert_vec_near(fixture_body(fixture, "cube")->position, vec(11, 3.6f, 0.4f), 0.03f);
    fixture_run(fixture, 150);
    assert_false(is_on(fixture, "stairs"));
    assert_near(fixture_foot(fixture).y, 0, 0.02f);
    assert_vec_near(fixture_body(fixture, "cube")->position, vec(11, 0.4f, 0.4f), 0.03f);
    assert_false(fixture_fire(fixture, PORTAL_BLUE, vec(10, 0, 3.5f)));
}

FIXTURE_TEST(stairs_lead_up_to_a_portal_and_wait_for_a_player_under_a_low_roof) {
    fixture_start(fixture, HALL_WITH KNOB PORTAL("blue", "10, 4.6, 0", "south")
                               PORTAL("orange", "20, 1.4, 10", "west") PLAYER_AT("10, 0, 8") STAIRS "]");
    hold(fixture, "knob", 1000);
    run_until_on(fixture, "stairs");
    walk_north_through_portal(fixture);
    assert_vec_near(fixture_foot(fixture), vec(20, 0, 10), 0.2f);

    fixture_start(fixture, "'rooms': [{'min': [0, 0, 0], 'max': [20, 4, 20]}], 'entities': [" KNOB PLAYER_AT(
                               "10, 0, 0.4") STAIRS "]");
    hold(fixture, "knob", 1000);
    fixture_run(fixture, 150);
    assert_false(is_on(fixture, "stairs"));
    assert_near(fixture_foot(fixture).y, 4 - PLAYER_HEIGHT, 0.03f);
    fixture->keys->crouch = true;
    fixture_run(fixture, 30);
    assert_near(fixture_foot(fixture).y, 4 - PLAYER_CROUCHED_HEIGHT, 0.03f);
}

#define PISTON(keys)                                                                                         \
    "{'type': 'platform', 'id': 'lift', 'min': [9, 0, 4], 'max': [11, 0.3, 6], 'path': [[0, 4, 0]]" keys "}"

FIXTURE_TEST(a_pistons_shaft_is_solid_under_its_head_and_stops_a_beam_through_portals) {
    fixture_start(
        fixture,
        HALL_WITH KNOB WALL_PORTALS PLAYER_AT(
            "14, 0, 5") "{'type': 'laser', 'at': [0, 2, 10], 'facing': 'east'},"
                        "{'type': 'catcher', 'id': 'eye', 'at': [10, 2, 20], 'facing': 'north'}," PISTON(
                            ", 'shaft': 'down', 'mode': 'hold', 'when': 'knob'") "]");
    assert_true(is_on(fixture, "eye"));
    hold(fixture, "knob", 250);
    run_until_on(fixture, "lift");
    assert_false(is_on(fixture, "eye"));
    fixture_look(fixture, 270, 0);
    fixture->keys->forward = INPUT_FULL_MOVE;
    assert_survives_a_save(fixture, 70);
    assert_near(fixture_foot(fixture).x, 10 + SHAFT_HALF_WIDTH + PLAYER_HALF_WIDTH, 0.02f);
    fixture_walk(fixture, 13, 5);
    fixture_run(fixture, 200);
    assert_true(is_on(fixture, "eye"));
    assert_false(fixture_body(fixture, "lift")[1].present);
}

FIXTURE_TEST(a_platform_pauses_at_each_end_and_signals_at_the_far_one) {
    fixture_start(fixture, HALL_WITH ASIDE PISTON(", 'pause': 1.5") "]");
    assert_near((float)run_until_on(fixture, "lift"), 120, 1);
    assert_survives_a_save(fixture, 90);
    assert_true(is_on(fixture, "lift"));
    fixture_run(fixture, 1);
    assert_false(is_on(fixture, "lift"));
    assert_near((float)run_until_on(fixture, "lift"), 119 + 90 + 120, 2);
}

FIXTURE_TEST(a_rider_steps_off_a_paused_platform_through_the_portal_that_its_signal_opens) {
    fixture_start(fixture, HALL_WITH PLAYER_AT("10, 0.3, 1")
                               PORTAL("orange", "20, 1.4, 10",
                                      "west") "{'type': 'portal', 'color': 'blue', 'at': [10, 5.7, 0], "
                                              "'facing': 'south', 'when': 'lift'},"
                                              "{'type': 'platform', 'id': 'lift', 'min': [9, 0, 0], 'max': "
                                              "[11, 0.3, 2], 'path': [[0, 4, 0]], "
                                              "'pause': 2}]");
    run_until_on(fixture, "lift");
    walk_north_through_portal(fixture);
    assert_vec_near(fixture_foot(fixture), vec(20, 0, 10), 0.2f);
}

FIXTURE_TEST(a_door_fills_its_size_and_stops_a_beam_that_comes_through_portals) {
    fixture_start(fixture,
                  HALL_WITH KNOB WALL_PORTALS PLAYER_AT(
                      "14, 0, 8") "{'type': 'laser', 'at': [0, 2, 10], 'facing': 'east'},"
                                  "{'type': 'catcher', 'id': 'eye', 'at': [10, 2, 20], 'facing': 'north'},"
                                  "{'type': 'door', 'id': 'gate', 'at': [13, 0, 5], 'facing': 'south', "
                                  "'size': [8, 6], 'when': 'knob'}]");
    assert_false(is_on(fixture, "eye"));
    assert_false(fixture_fire(fixture, PORTAL_BLUE, vec(16.9f, 5.9f, 5.1f)));
    hold(fixture, "knob", 100);
    run_until_on(fixture, "gate");
    assert_true(is_on(fixture, "eye"));
    assert_true(fixture_fire(fixture, PORTAL_BLUE, vec(15, 3, 5.1f)));
}

#define DOORWAYS                                                                                             \
    "{'type': 'doorway', 'id': 'in', 'to': 'out', 'at': [5, 1.5, 0], 'facing': 'south', 'size': [2, 3]},"    \
    "{'type': 'doorway', 'id': 'out', 'to': 'in', 'at': [0, 1.5, 14], 'facing': 'east', 'size': [2, 3], "    \
    "'when': 'knob'}"

FIXTURE_TEST(a_doorway_is_a_wall_while_its_signal_is_off_and_puts_out_whoever_is_in_it) {
    fixture_start(fixture, HALL_WITH KNOB PLAYER_AT("5, 0, 1") DOORWAYS "]");
    fixture->keys->forward = INPUT_FULL_MOVE;
    fixture_run(fixture, 40);
    assert_near(fixture_foot(fixture).z, PLAYER_HALF_WIDTH, 0.02f);
    hold(fixture, "knob", 200);
    fixture_run(fixture, 2);
    assert_survives_a_save(fixture, 20);
    assert_int_equal(fixture->body->crossings, 1);
    fixture_walk(fixture, 0.15f, 14);
    fixture_run(fixture, 200);
    assert_at_least(fixture_foot(fixture).x, PLAYER_HALF_WIDTH - 0.01f);
    assert_survives_a_save(fixture, 5);
}

FIXTURE_TEST(a_beam_through_portals_follows_a_doorway_on_the_tick_that_it_opens) {
    fixture_start(fixture, HALL_WITH
                  "{'type': 'laser', 'at': [0, 2, 10], 'facing': 'east'},"
                  "{'type': 'catcher', 'id': 'eye', 'at': [20, 2, 14], 'facing': 'west'}," ASIDE KNOB PORTAL(
                      "blue", "5, 1.4, 20", "north") PORTAL("orange", "20, 1.4, 10", "west") DOORWAYS "]");
    hold(fixture, "knob", 1);
    for (int tick = 0; tick < 2; tick++) {
        assert_int_equal(is_on(fixture, "eye"), tick == 1);
        fixture_run(fixture, 1);
    }
    assert_false(is_on(fixture, "eye"));
}

FIXTURE_TEST(bounce_gel_rides_on_a_platform) {
    fixture_start(
        fixture,
        HALL_WITH ASIDE CUBE("cube", "15, 0.4, 15") "{'type': 'paint', 'min': [9, 0.3, 4], 'max': [11, 0.3, "
                                                    "6], 'gel': 'bounce'}," PISTON(
                                                        ", 'mode': 'hold', 'takes_gel': true") "]");
    run_until_on(fixture, "lift");
    const Body *cube = fixture_put(fixture, "cube", vec(10, 6, 5), QUAT_IDENTITY, VEC_ZERO);
    for (int tick = 0; tick < 60 && !fixture_saw(fixture, EVENT_BOUNCED); tick++)
        fixture_run(fixture, 1);
    assert_near(cube->velocity.y, BOUNCE_MIN_SPEED, 0.01f);
    assert_near(cube->position.y, 4.7f, 0.05f);
}

FIXTURE_TEST(white_gel_through_portals_lets_a_dark_flap_take_a_portal_until_it_is_washed) {
    fixture_start(
        fixture, HALL_WITH KNOB PLAYER_AT("10, 0, 11") PORTAL("blue", "3, 0, 5", "up")
                     PORTAL("orange", "10, 10, 5",
                            "down") "{'type': 'switch', 'id': 'tap', 'at': [3, 0, 19]},"
                                    "{'type': 'gel_pipe', 'at': [3, 3, 5], 'gel': 'white', 'when': 'knob'},"
                                    "{'type': 'gel_pipe', 'at': [11.7, 3, 5], 'gel': 'water', 'when': 'tap'},"
                                    "{'type': 'flap', 'min': [8, 0, 3], 'max': [12, 0.2, 7], 'surface': "
                                    "'dark', 'angle': 30, 'takes_gel': true, "
                                    "'hinge': [[8, 0, 7], [12, 0, 7]], 'when': ['knob', 'tap']}]");
    assert_false(fixture_fire(fixture, PORTAL_ORANGE, vec(10, 0.2f, 5)));
    hold(fixture, "knob", 10);
    fixture_run(fixture, 120);
    assert_survives_a_save(fixture, 1);
    assert_true(fixture_fire(fixture, PORTAL_ORANGE, vec(10, 0.2f, 5)));
    hold(fixture, "tap", 10);
    fixture_run(fixture, 60);
    assert_false(fixture_portal(fixture, PORTAL_ORANGE)->placed);
    assert_true(fixture_portal(fixture, PORTAL_BLUE)->placed);
}

FIXTURE_TEST(sticky_gel_runs_off_a_platform) {
    fixture_start(fixture, HALL_WITH ASIDE "{'type': 'gel_pipe', 'at': [10, 9, 5], 'gel': 'sticky'}," PISTON(
                               ", 'takes_gel': true") "]");
    while (!fixture_saw(fixture, EVENT_SPLATTED))
        fixture_run(fixture, 1);
    assert_int_equal(fixture_entity(fixture, "lift")->side_gels, 0);
}

FIXTURE_TEST(a_wide_tractor_through_portals_lifts_a_cube_off_the_floor) {
    for (int is_wide = 0; is_wide < 2; is_wide++) {
        fixture_start(
            fixture,
            HALL_WITH ASIDE WALL_PORTALS CUBE(
                "cube",
                "15, 0.4, 10") "{'type': 'tractor', 'at': [10, 1.6, 20], 'facing': 'north', 'radius': %s}]",
            is_wide ? "1.3" : "null");
        fixture_run(fixture, 60);
        assert_near(fixture_body(fixture, "cube")->position.y, is_wide ? 1.6f : 0.4f, 0.05f);
    }
}

FIXTURE_TEST(a_player_steers_off_a_launcher_that_allows_it) {
    for (int steers = 0; steers < 2; steers++) {
        fixture_start(fixture,
                      HALL_WITH PLAYER_AT("10, 0, 10") "{'type': 'launcher', 'at': [10, 0, 10], "
                                                       "'target': [10, 0, 10], 'apex': 6, 'steers': %s}]",
                      steers ? "true" : "false");
        fixture_run(fixture, 2);
        fixture->keys->forward = INPUT_FULL_MOVE;
        fixture_run(fixture, 90);
        assert_int_equal(fixture_foot(fixture).z < 9, steers);
    }
}

FIXTURE_TEST(a_pipe_drips_at_its_rate) {
    fixture_start(fixture,
                  HALL_WITH ASIDE "{'type': 'gel_pipe', 'at': [10, 1, 5], 'gel': 'speed', 'rate': 2}]");
    int splats = 0;
    for (int tick = 0; tick < 3 * TICKS_PER_SECOND; tick++) {
        fixture_run(fixture, 1);
        splats += fixture_saw(fixture, EVENT_SPLATTED);
    }
    assert_int_equal(splats, 6);
}

FIXTURE_TEST(a_pellet_lasts_its_lifetime) {
    fixture_start(fixture, HALL_WITH ASIDE
                  "{'type': 'pellet_gun', 'at': [0, 5, 5], 'facing': 'east', 'lifetime': 2}]");
    while (!fixture_saw(fixture, EVENT_PELLET_EXPIRED))
        fixture_run(fixture, 1);
    assert_int_equal(fixture->game->tick, 2 * TICKS_PER_SECOND);
}

/* The pellet flies 4 m to the portal and 4 m beyond, which is longer than its life unless that is renewed. */
FIXTURE_TEST(a_socket_that_is_reset_is_filled_again_through_portals) {
    fixture_start(
        fixture, HALL_WITH KNOB ASIDE WALL_PORTALS
        "{'type': 'pellet_gun', 'at': [2, 8, 2], 'facing': 'up', 'when': 'knob'},"
        "{'type': 'pellet_gun', 'at': [10, 1.4, 4], 'facing': 'north', 'lifetime': 1},"
        "{'type': 'pellet_socket', 'id': 'cup', 'at': [16, 1.4, 10], 'facing': 'east', 'reset': 'knob'}]");
    run_until_on(fixture, "cup");
    fixture_run(fixture, 200);
    hold(fixture, "knob", 1);
    assert_survives_a_save(fixture, 1);
    assert_false(is_on(fixture, "cup"));
    assert_between((float)run_until_on(fixture, "cup"), 80, 90);
}

FIXTURE_TEST(a_button_that_names_a_cube_takes_no_other_even_through_portals) {
    fixture_start(
        fixture,
        HALL_WITH ASIDE PORTAL("blue", "5, 0, 5", "up") PORTAL("orange", "15, 10, 5",
                                                               "down") CUBE("key", "5, 0.4, 15")
            CUBE("other",
                 "10, 0.6, 10") "{'type': 'floor_button', 'id': 'near', 'at': [10, 0, 10], 'accepts': "
                                "['key', 'ball']},"
                                "{'type': 'floor_button', 'id': 'far', 'at': [15, 0, 5], 'accepts': 'KEY'},"
                                "{'type': 'trigger', 'id': 'all', 'min': [0, 0, 0], 'max': [20, 9, 20], "
                                "'accepts': 'other'}]");
    fixture_put(fixture, "key", vec(5, 1, 5), QUAT_IDENTITY, VEC_ZERO);
    run_until_on(fixture, "far");
    assert_true(is_on(fixture, "all") && !is_on(fixture, "near"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_ROW(a_button_on_a_wall_is_on_while_a_player_leans_on_it),
        FIXTURE_ROW(a_tractor_through_portals_holds_a_cube_against_a_button_on_the_ceiling),
        FIXTURE_ROW(a_switch_on_a_wall_is_used_by_its_knob_and_through_a_portal),
        FIXTURE_ROW(launchers_throw_from_and_to_floors_walls_and_ceilings),
        FIXTURE_ROW(a_launcher_aimed_at_a_wall_throws_a_player_through_the_portal_there),
        FIXTURE_ROW(an_orange_gun_fires_only_orange_and_links_to_the_blue_of_the_level),
        FIXTURE_ROW(a_laser_field_kills_a_player_while_it_is_on_and_passes_all_else),
        FIXTURE_ROW(a_laser_field_beyond_a_portal_kills_a_player_who_leans_through_to_it),
        FIXTURE_ROW(a_dropper_that_does_not_replace_waits_for_its_signal_however_its_body_was_lost),
        FIXTURE_ROW(a_flip_panel_takes_portals_only_on_its_white_side),
        FIXTURE_ROW(a_flip_panel_that_keeps_portals_turns_the_one_on_its_white_side_away),
        FIXTURE_ROW(stairs_lift_and_lower_what_stands_on_them),
        FIXTURE_ROW(stairs_lead_up_to_a_portal_and_wait_for_a_player_under_a_low_roof),
        FIXTURE_ROW(a_pistons_shaft_is_solid_under_its_head_and_stops_a_beam_through_portals),
        FIXTURE_ROW(a_platform_pauses_at_each_end_and_signals_at_the_far_one),
        FIXTURE_ROW(a_rider_steps_off_a_paused_platform_through_the_portal_that_its_signal_opens),
        FIXTURE_ROW(a_door_fills_its_size_and_stops_a_beam_that_comes_through_portals),
        FIXTURE_ROW(a_doorway_is_a_wall_while_its_signal_is_off_and_puts_out_whoever_is_in_it),
        FIXTURE_ROW(a_beam_through_portals_follows_a_doorway_on_the_tick_that_it_opens),
        FIXTURE_ROW(bounce_gel_rides_on_a_platform),
        FIXTURE_ROW(white_gel_through_portals_lets_a_dark_flap_take_a_portal_until_it_is_washed),
        FIXTURE_ROW(sticky_gel_runs_off_a_platform),
        FIXTURE_ROW(a_wide_tractor_through_portals_lifts_a_cube_off_the_floor),
        FIXTURE_ROW(a_player_steers_off_a_launcher_that_allows_it),
        FIXTURE_ROW(a_pipe_drips_at_its_rate),
        FIXTURE_ROW(a_pellet_lasts_its_lifetime),
        FIXTURE_ROW(a_socket_that_is_reset_is_filled_again_through_portals),
        FIXTURE_ROW(a_button_that_names_a_cube_takes_no_other_even_through_portals),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
