#include "game/rig.h"

#include "base/random.h"
#include "base/trig.h"

#define FLOOR_BLUE PORTAL("blue", "5, 0, 5", "up")

/* A point at (x, y, z) of one portal is at (-x, y, -z) of the other. */
static vec3s turned_through(const Rig *rig, vec3s direction) {
    vec3s local = basis_unapply(&rig_portal(rig, PORTAL_BLUE)->pose.basis, direction);
    return basis_apply(&rig_portal(rig, PORTAL_ORANGE)->pose.basis, vec(-local.x, local.y, -local.z));
}

static vec3s taken_through(const Rig *rig, vec3s point) {
    return vec_add(rig_portal(rig, PORTAL_ORANGE)->pose.origin,
                   turned_through(rig, vec_sub(point, rig_portal(rig, PORTAL_BLUE)->pose.origin)));
}

RIG_TEST(walks_through_wall_portals_without_losing_pace) {
    rig_start(rig, HALL_WITH WALL_PORTALS PLAYER_AT("10.3, 0, 3") "]");
    rig->keys->forward = INPUT_FULL_MOVE;
    rig_run(rig, 20);
    float left = rig_foot(rig).z;
    for (int tick = 0; tick < 60; tick++) {
        rig_run(rig, 1);
        assert_near(vec_length(rig->body->velocity), 4.4f, 1e-3f);
        assert_true(rig->player->grounded);
    }
    assert_vec_near(rig_foot(rig), vec(20 - (4.4f - left), 0, 10 - 0.3f), 0.005f);
    assert_near(rig->player->yaw, 270, 1e-3f);
    assert_int_equal(rig->body->crossings, 1);
}

RIG_TEST(stands_halfway_through_for_as_long_as_it_likes) {
    rig_start(rig, HALL_WITH WALL_PORTALS PLAYER_AT("10, 0, 0.05") "]");
    rig_run(rig, 300);
    assert_vec_near(rig_foot(rig), vec(10, 0, 0.05f), 0.002f);
    assert_int_equal(rig->body->crossings, 0);
}

RIG_TEST(a_portal_without_a_partner_is_wall) {
    rig_start(rig, HALL_WITH PORTAL("blue", "10, 1.4, 0", "south") PLAYER_AT("10, 0, 2") "]");
    rig->keys->forward = INPUT_FULL_MOVE;
    rig_run(rig, 60);
    assert_near(rig_foot(rig).z, 0.35f, 0.002f);
}

/* The centre falls from 6.9 m to the floor. */
RIG_TEST(a_fall_comes_out_of_every_kind_of_exit_at_its_speed) {
    const char *const exits[] = {
        PORTAL("orange", "20, 6, 10", "west"), PORTAL("orange", "15, 0, 15", "up"),
        PORTAL("orange", "15, 10, 15", "down"),
        "{'type': 'portal', 'color': 'orange', 'at': [10, 2, 18], 'facing': [0, 1, -1]},"};
    for (int i = 0; i < COUNT_OF(exits); i++) {
        rig_start(rig,
                  HALL "'solids': [{'points': [[8,0,16], [12,0,16], [8,0,20], [12,0,20], [8,4,20], "
                       "[12,4,20]]}], 'entities': [" FLOOR_BLUE "%s" PLAYER_AT("5, 6, 5") "]",
                  exits[i]);
        rig_run_until_crossed(rig, rig->body);
        assert_vec_near(rig->body->velocity,
                        vec_scale(opening_facing(rig_portal(rig, PORTAL_ORANGE)), sqrtf(2 * 15 * 6.9f)),
                        0.26f);
        float height = rig->body->position.y - rig_portal(rig, PORTAL_ORANGE)->pose.origin.y;
        assert_near(vec_length_squared(rig->body->velocity) / 30 + height, 6.9f, 0.01f);
    }
}

RIG_TEST(leaves_a_floor_portal_at_the_least_exit_speed) {
    rig_start(rig, HALL_WITH PORTAL("blue", "10, 1.4, 0", "south") PORTAL("orange", "5, 0, 15", "up")
                       PLAYER_AT("10, 0, 1") "]");
    rig->keys->forward = 20;
    rig_run_until_crossed(rig, rig->body);
    assert_between(rig->body->velocity.y, 7 - 15.0f / 60, 7.001f);
}

RIG_TEST(two_floor_portals_pump_no_height_into_a_player) {
    rig_start(rig, HALL_WITH FLOOR_BLUE PORTAL("orange", "15, 0, 15", "up") PLAYER_AT("5, 3, 5") "]");
    float highest = 0;
    for (int tick = 0; tick < 3600; tick++) {
        rig_run(rig, 1);
        assert_at_most(rig_foot(rig).y, 3.001f);
        highest = tick > 3400 ? float_max(highest, rig_foot(rig).y) : 0;
    }
    assert_at_least(highest, 2.9f);
}

/* A floor entry can be 1.05 m off centre where a wall exit allows 0.5. */
RIG_TEST(a_far_copy_is_shifted_the_least_that_fits) {
    rig_start(rig, HALL_WITH FLOOR_BLUE PORTAL("orange", "20, 1.4, 10", "west") PLAYER_AT("5.2, 2, 6") "]");
    rig_run_until_crossed(rig, rig->body);
    assert_near(rig_foot(rig).y, 0, 0.01f);
    assert_near(rig_foot(rig).z, 9.8f, 0.002f);
    assert_near(rig->body->velocity.x, -sqrtf(2 * 15 * 2.9f), 0.2f);
}

RIG_TEST(an_opening_with_no_room_beyond_it_is_solid) {
    rig_start(rig,
              HALL "'solids': [{'min': [12, 0.5, 12], 'max': [18, 3, 18]}], 'entities': [" FLOOR_BLUE PORTAL(
                  "orange", "15, 0, 15", "up") PLAYER_AT("5, 2, 5") "]");
    rig_run(rig, 120);
    assert_vec_near(rig_foot(rig), vec(5, 0, 5), 0.002f);
    assert_true(rig->player->grounded);
}

RIG_TEST(the_view_never_jumps_at_a_crossing) {
    const char *const exits[] = {PORTAL("orange", "20, 1.4, 10", "west"), PORTAL("orange", "15, 0, 15", "up"),
                                 PORTAL("orange", "15, 10, 15", "down")};
    Random random = random_seed(1);
    for (int i = 0; i < 60; i++) {
        vec3s start = random_point(&random, vec(4.6f, 0.1f, 4), vec(5.4f, 3, 6));
        rig_start(rig, HALL_WITH FLOOR_BLUE "%s" PLAYER_AT("%f, %f, %f") "]", exits[i % 3], (double)start.x,
                  (double)start.y, (double)start.z);
        float yaw = random_between(&random, 0, 360);
        rig_look(rig, yaw, i < 6 ? -90 : random_between(&random, -90, 90));
        Transform before;
        while (rig->body->crossings == 0) {
            before = player_eye(rig->game, 0);
            rig_run(rig, 1);
        }
        /* The eye is still above the entry, and has only fallen. */
        Transform after = player_eye(rig->game, 0);
        assert_vec_near(after.origin,
                        vec_along(before.origin, VEC_DOWN, vec_length(rig->body->velocity) / 60), 0.03f);
        for (int axis = 0; axis < 3; axis++)
            assert_vec_near(after.basis.axis[axis], before.basis.axis[axis], 2e-3f);
    }
}

RIG_TEST(the_horizon_rights_itself_by_the_shorter_way_within_half_a_second) {
    const float pitches[] = {0, -40, -80, -90};
    for (int i = 0; i < 4 * COUNT_OF(pitches); i++) {
        rig_start(rig, HALL_WITH FLOOR_BLUE "%s" PLAYER_AT("5, 5, 5") "]",
                  i % 2 ? PORTAL("orange", "15, 0, 15", "up") : PORTAL("orange", "20, 6, 10", "west"));
        rig_look(rig, (float)i * 70, pitches[i / 4]);
        rig_run_until_crossed(rig, rig->body);
        assert_between(rig->player->roll, -180, 180);
        for (int tick = 0; tick < 30; tick++) {
            float before = rig->player->roll;
            rig_run(rig, 1);
            assert_between(fabsf(before) - fabsf(rig->player->roll), 0, 10.01f);
            assert_at_least(before * rig->player->roll, 0);
        }
        assert_near(fabsf(rig->player->roll) + fabsf(rig->player->tilt), 0, 0);
    }
}

RIG_TEST(the_eye_can_be_beyond_an_opening_that_the_centre_is_not) {
    rig_start(rig, HALL_WITH PORTAL("blue", "5, 10, 5", "down") PORTAL("orange", "20, 6, 10", "west")
                       PLAYER_AT("5, 8.1, 5") "]");
    rig->body->velocity = vec(0, 4.5f, 0);
    rig_run(rig, 18);
    assert_int_equal(rig->body->crossings, 0);
    assert_vec_near(player_eye(rig->game, 0).origin,
                    taken_through(rig, vec_add(rig_foot(rig), vec(0, 1.6f, 0))), 1e-3f);
}

RIG_TEST(a_doorway_is_walked_and_shot_through) {
    rig_start(
        rig,
        "'rooms': [{'min': [0, 0, 0], 'max': [6, 4, 6]}, {'min': [40, 10, 0], 'max': [46, 14, 6]}], "
        "'entities': ["
        "{'type': 'doorway', 'id': 'a', 'to': 'b', 'at': [3, 1.5, 0], 'facing': 'south', 'size': [3, 3]},"
        "{'type': 'doorway', 'id': 'b', 'to': 'a', 'at': [40, 11.5, 3], 'facing': 'east', 'size': [3, "
        "3]}," PLAYER_AT("3, 0, 3") "]");
    assert_true(rig_fire(rig, PORTAL_BLUE, vec(3, 1.6f, 0)));
    assert_vec_near(rig_portal(rig, PORTAL_BLUE)->pose.origin, vec(46, 11.4f, 3), 1e-3f);
    rig->keys->forward = INPUT_FULL_MOVE;
    rig_run_until_crossed(rig, rig->body);
    assert_vec_near(rig_foot(rig), vec(40, 10, 3), 0.08f);
    assert_near(rig->player->yaw, 90, 1e-3f);
}

RIG_TEST(a_player_uses_the_other_players_portals) {
    rig_start(rig, HALL_WITH
              "{'type': 'portal', 'player': 2, 'color': 'blue', 'at': [10, 1.4, 0], 'facing': 'south'},"
              "{'type': 'portal', 'player': 2, 'color': 'orange', 'at': [20, 1.4, 10], 'facing': "
              "'west'}," PLAYER_AT("10, 0, 2") PLAYER_AT("18, 0, 10") "]");
    rig->keys->forward = INPUT_FULL_MOVE;
    rig_run(rig, 90);
    assert_vec_near(rig_foot(rig), vec(18.7f, 0, 10), 0.003f);
}

RIG_TEST(nothing_behind_a_thin_wall_feels_the_portal_on_its_other_face) {
    rig_start(rig,
              HALL "'solids': [{'min': [0, 0, 9.95], 'max': [20, 10, 10]}], 'entities': [" PORTAL(
                  "blue", "10, 1.4, 10", "south") PORTAL("orange", "20, 1.4, 15", "west")
                  CUBE("in", "10, 0.4, 10.05") CUBE("behind", "10, 1.2, 9.55")
                      CUBE("under", "10.2, 0.4, 9.55") "{'type': 'player', 'at': [9.4, 0, 8], 'yaw': 180}]");
    rig->keys->forward = INPUT_FULL_MOVE;
    rig_run(rig, 120);
    assert_near(rig_foot(rig).z, 9.6f, 0.9f);
    assert_int_equal(rig->body->crossings, 0);
    assert_vec_near(rig_body(rig, "in")->position, vec(10, 0.4f, 10.05f), 0.003f);
    assert_vec_near(rig_body(rig, "under")->position, vec(10.2f, 0.4f, 9.55f), 0.02f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_ROW(walks_through_wall_portals_without_losing_pace),
        RIG_ROW(stands_halfway_through_for_as_long_as_it_likes),
        RIG_ROW(a_portal_without_a_partner_is_wall),
        RIG_ROW(a_fall_comes_out_of_every_kind_of_exit_at_its_speed),
        RIG_ROW(leaves_a_floor_portal_at_the_least_exit_speed),
        RIG_ROW(two_floor_portals_pump_no_height_into_a_player),
        RIG_ROW(a_far_copy_is_shifted_the_least_that_fits),
        RIG_ROW(an_opening_with_no_room_beyond_it_is_solid),
        RIG_ROW(the_view_never_jumps_at_a_crossing),
        RIG_ROW(the_horizon_rights_itself_by_the_shorter_way_within_half_a_second),
        RIG_ROW(the_eye_can_be_beyond_an_opening_that_the_centre_is_not),
        RIG_ROW(a_doorway_is_walked_and_shot_through),
        RIG_ROW(a_player_uses_the_other_players_portals),
        RIG_ROW(nothing_behind_a_thin_wall_feels_the_portal_on_its_other_face),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
