/* Flaps, and portals on flaps and platforms. */
#include "game/rig.h"

#define LEVER                                                                                                \
    PLAYER_AT("10, 0, 14")                                                                                   \
    "{'type': 'switch', 'id': 'lever', 'at': [11.5, 0, 14], 'facing': 'west', 'seconds': 6},"

/* It lies on the floor, and its north edge rises. */
#define FLAP(angle)                                                                                          \
    "{'type': 'flap', 'id': 'flap', 'min': [8, 0, 4], 'max': [12, 0.2, 8], 'hinge': [[8, 0.2, 8], [12, "     \
    "0.2, 8]], 'angle': " angle ", 'surface': 'white', 'when': 'lever'},"

static void pull_lever(Rig *rig) {
    rig_use(rig, vec(11.5f, 1.1f, 14));
}

RIG_TEST(a_flap_turns_about_its_hinge_while_on_and_tips_off_its_load) {
    rig_start(rig, HALL_WITH LEVER FLAP("90") CUBE("cube", "10, 0.6, 6") "]");
    rig_run(rig, 60);
    pull_lever(rig);
    for (int tick = 0; tick < 300; tick++) {
        rig_run(rig, 1);
        assert_at_most(rig_deepest_overlap(rig), 0.05f);
    }
    assert_vec_near(rig_body(rig, "flap")->position, vec(10, 2.2f, 7.9f), 1e-4f);
    assert_at_least(rig_body(rig, "cube")->position.z, 8.39f);
    rig_run(rig, 240);
    assert_vec_near(rig_body(rig, "flap")->position, vec(10, 0.1f, 6), 1e-4f);
}

RIG_TEST(a_flap_comes_down_on_a_cube_and_a_player_without_crushing_them) {
    rig_start(rig,
              HALL_WITH PLAYER_AT("9, 0, 5")
                  CUBE("cube",
                       "15, 0.4, 5") "{'type': 'switch', 'id': 'lever', 'at': [9, 0, 3.5], 'facing': "
                                     "'south', 'seconds': 60},"
                                     "{'type': 'flap', 'id': 'a', 'min': [8, 0, 4], 'max': [12, 0.2, 8], "
                                     "'hinge': [[8, 0.2, 8], [12, 0.2, 8]], 'angle': 90, 'when': '!lever'},"
                                     "{'type': 'flap', 'id': 'b', 'min': [13, 0, 4], 'max': [17, 0.2, 8], "
                                     "'hinge': [[8, 0.2, 8], [12, 0.2, 8]], 'angle': 90, 'when': '!lever'}]");
    rig_use(rig, vec(9, 1.1f, 3.5f));
    for (int tick = 0; tick < 400; tick++) {
        rig_run(rig, 1);
        assert_at_most(rig_deepest_overlap(rig), 0.065f);
    }
    assert_between(rig_entity(rig, "b")->travel, 0.05f, 0.25f);
    assert_true(rig->player->alive);
    rig_walk(rig, 7, 2);
}

RIG_TEST(a_tilted_flap_takes_a_portal_that_flings_and_loses_it_when_it_moves) {
    rig_start(rig,
              HALL_WITH LEVER FLAP("45")
                  PORTAL("orange", "3, 0, 15", "up") "{'type': 'cube', 'id': 'cube'}, {'type': 'dropper', "
                                                     "'at': [3, 7.5, 15], 'drops': 'cube', 'when': 'stood'},"
                                                     "{'type': 'trigger', 'id': 'stood', 'min': [7, 0, 13], "
                                                     "'max': [8, 1, 15], 'accepts': ['player']}]");
    assert_true(rig_fire(rig, PORTAL_BLUE, vec(10, 0.2f, 6)));
    pull_lever(rig);
    rig_run(rig, 2);
    assert_false(rig_portal(rig, PORTAL_BLUE)->placed);
    assert_false(rig_fire(rig, PORTAL_BLUE, vec(10, 0.3f, 6)));
    rig_run(rig, 90);
    assert_true(rig_fire(rig, PORTAL_BLUE, vec(11.9f, 1.6f, 6.6f)));
    assert_near(rig_portal(rig, PORTAL_BLUE)->pose.origin.x, 11.2f, 2e-3f);
    rig_walk(rig, 7.5f, 14);
    rig_run_until_crossed(rig, rig_body(rig, "cube"));
    rig_run(rig, 6);
    assert_near(rig_body(rig, "cube")->velocity.z, 15 * sqrtf(0.5f), 0.05f);
}

RIG_TEST(a_platform_at_rest_is_a_wall_to_a_portal_and_lets_an_occupant_out_before_it_moves) {
    rig_start(
        rig,
        HALL_WITH LEVER PORTAL("orange", "20, 1.4, 10", "west") CUBE(
            "cube",
            "8.9, 0.4, 12.41") "{'type': 'platform', 'id': 'block', 'min': [8, 0, 11], 'max': [12, 3, 12], "
                               "'surface': 'white', 'path': [[0, 0, -5]], 'mode': 'hold', 'when': 'in'},"
                               "{'type': 'trigger', 'id': 'in', 'min': [9, 1.9, 12], 'max': [11, 3, 13], "
                               "'accepts': ['player']}]");
    assert_true(rig_fire(rig, PORTAL_BLUE, vec(10, 1.4f, 12)));
    rig_body(rig, "cube")->velocity = vec(0, 0, -3);
    rig_walk(rig, 10, 12.15f);
    assert_vec_near(rig_body(rig, "cube")->position, vec(8.9f, 0.4f, 12.4f), 0.05f);
    rig->keys->jump = true;
    rig_run(rig, 5);
    assert_false(rig_portal(rig, PORTAL_BLUE)->placed);
    while (rig->body->recess_count > 0) {
        assert_near(rig_body(rig, "block")->position.z, 11.5f, 1e-5f);
        rig_run(rig, 1);
    }
    rig_run(rig, 10);
    assert_at_most(rig_body(rig, "block")->position.z, 11.4f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_ROW(a_flap_turns_about_its_hinge_while_on_and_tips_off_its_load),
        RIG_ROW(a_flap_comes_down_on_a_cube_and_a_player_without_crushing_them),
        RIG_ROW(a_tilted_flap_takes_a_portal_that_flings_and_loses_it_when_it_moves),
        RIG_ROW(a_platform_at_rest_is_a_wall_to_a_portal_and_lets_an_occupant_out_before_it_moves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
