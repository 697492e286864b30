/* Things that only just meet: each of these turns on a few millimetres. The fixture fails any tick that loses
 * something or gives it energy. */
#include "game/game_fixture.h"
#include "physics/query/sweep.h"

/* A window 1 m deep in the hall's north wall, whose west side is at x = 11. */
#define HALL_AND_WINDOW                                                                                      \
    "'rooms': [{'min': [0, 0, 0], 'max': [20, 10, 20]}, {'min': [11, 0, -1], 'max': [15, 3, 0]}], "

FIXTURE_TEST(a_ball_that_drifts_through_a_wall_portal_is_thrown_out_of_the_floor) {
    for (int step = 1; step <= 30; step++) {
        fixture_start(fixture, HALL_WITH PLAYER_AT("3, 0, 15") PORTAL("blue", "10, 5, 0", "south")
                                   PORTAL("orange", "10, 0, 10",
                                          "up") "{'type': 'ball', 'id': 'ball', 'at': [3, 1, 3]}]");
        Body *ball =
            fixture_put(fixture, "ball", vec(10, 5, 0.0001f * (float)step), QUAT_IDENTITY, vec(0, 0, -0.09f));
        fixture_run_until_crossed(fixture, ball);
        fixture_run(fixture, 10);
        assert_int_equal(ball->crossings, 1);
        assert_at_least(ball->position.y, 0.3f);
    }
}

/* The body was dragged along the wall before its last 6 mm had come out of the portal. */
FIXTURE_TEST(a_cube_that_slides_out_of_a_closed_portal_meets_the_window_beside_it) {
    fixture_start(fixture, HALL_AND_WINDOW "'entities': [" PLAYER_AT("3, 0, 15") CUBE("cube", "3, 1, 3") "]");
    Body *cube = fixture_put(fixture, "cube", vec(13, 1.5f, 0.394f), QUAT_IDENTITY, VEC_ZERO);
    cube->ejects[cube->eject_count++] = (EjectVolume){{BASIS_IDENTITY, vec(8, 1.4f, 0)}, 0.8f, 1.4f, 0.007f};
    cube->weightless = true;
    for (int tick = 0; tick < 60; tick++) {
        cube->velocity = vec(0, 0, -4);
        fixture_restart_inspection(fixture);
        fixture_run(fixture, 1);
    }
    assert_near(cube->position.z, -0.6f, 0.02f);
}

FIXTURE_TEST(a_cube_on_the_rim_and_a_player_in_the_window_beside_the_other_portal_do_not_meet) {
    for (int side = -1; side <= 1; side += 2) {
        fixture_start(fixture, HALL_AND_WINDOW "'entities': [" PLAYER_AT("11.36, 0, 0.08")
                                   PORTAL("blue", "10.1, 1.4, 0", "south") PORTAL("orange", "10, 0, 10", "up")
                                       CUBE("cube", "3, 1, 3") "]");
        const vec3s place = vec(10 + (float)side, 0.4f, 10);
        const Body *cube = fixture_put(fixture, "cube", place, QUAT_IDENTITY, VEC_ZERO);
        fixture_run(fixture, 20);
        assert_vec_near(cube->position, place, 0.002f);
        assert_vec_near(fixture_foot(fixture), vec(11.36f, 0, 0.08f), 0.002f);
    }
}

FIXTURE_TEST(a_player_who_falls_along_a_wall_does_not_hang_on_the_sill_of_a_portal_half_beside_them) {
    for (int step = 0; step < 20; step++) {
        fixture_start(fixture, HALL_WITH PLAYER_AT("3, 0, 15") PORTAL("blue", "1, 3.4, 0", "south")
                                   PORTAL("orange", "20, 1.4, 10", "west") "]");
        world_put_body(&fixture->game->world, fixture->player->body,
                       vec(0.351f, 2.9f + 0.0001f * (float)step, 0.3505f), QUAT_IDENTITY);
        fixture->player->grounded = false;
        fixture->keys->forward = INPUT_FULL_MOVE;
        fixture_run(fixture, 60);
        assert_near(fixture_foot(fixture).y, 0, 0.01f);
    }
}

/* The cube has a wall behind it, so the player's push comes to nothing. */
FIXTURE_TEST(a_player_who_is_pinched_between_a_steep_face_and_a_cube_can_jump_out) {
    fixture_start(fixture,
                  HALL "'solids': [{'points': [[1.49, 0, 0], [1.49, 0, 20], [1.79, 2.5, 0], [1.79, 2.5, 20], "
                       "[3, 0, 0], [3, 0, 20]]}], 'entities': [" PLAYER_AT("10, 0, 10")
                           CUBE("cube", "0.4, 0.4, 10") "]");
    world_put_body(&fixture->game->world, fixture->player->body, vec(1.1515f, 1.1f, 10), QUAT_IDENTITY);
    fixture->player->grounded = false;
    fixture_look(fixture, 270, 0);
    fixture->keys->forward = INPUT_FULL_MOVE;
    fixture_run(fixture, 60);
    assert_between(fixture_foot(fixture).y, 0.02f, 0.7f);
    fixture->keys->jump = true;
    fixture_run(fixture, 20);
    assert_at_least(fixture_foot(fixture).y, 1);
}

FIXTURE_TEST(a_crouched_player_shoulders_off_a_cube_that_leans_on_their_head) {
    fixture_start(
        fixture,
        "'rooms': [{'min': [0, 0, 0], 'max': [0.82, 4, 9]}], 'solids': [{'min': [0, 0, 1.1], 'max': [0.03, "
        "0.8, 3]}], 'entities': [" PLAYER_AT("0.41, 0, 0.352") CUBE("cube", "0.41, 3, 5") "]");
    fixture->keys->crouch = true;
    fixture_run(fixture, 10);
    fixture_put(fixture, "cube", vec(0.41f, 1.3f, 0.85f), quat_from_axis_angle(vec(1, 0, 0), 8), VEC_ZERO);
    fixture_run(fixture, 120);
    fixture_look(fixture, 180, 0);
    fixture->keys->forward = INPUT_FULL_MOVE;
    fixture_run(fixture, 240);
    assert_at_least(fixture_foot(fixture).z, 2);
}

/* Two steep slopes that meet on the floor at x = 18.4. */
#define CREVICE                                                                                              \
    "'solids': [{'points': [[20, 0, 0], [20, 0, 8], [18.4, 0, 0], [18.4, 0, 8], [20, 4, 0], [20, 4, 8]]}, "  \
    "{'points': [[16.5, 0, 0], [16.5, 0, 8], [18.4, 0, 0], [18.4, 0, 8], [16.8, 2.5, 0], [16.8, 2.5, "       \
    "8]]}], "

/* The image's path bends at the slope's rim, within the long sweep that keeps a walker on the ground. */
FIXTURE_TEST(the_image_of_a_player_who_steps_down_out_of_a_portal_stays_out_of_a_crevice) {
    fixture_start(
        fixture,
        HALL CREVICE "'entities': [" PLAYER_AT("3, 0, 15") PORTAL(
            "blue", "0, 1.4, 4",
            "east") "{'type': 'portal', 'color': 'orange', 'at': [18.92, 1.3, 4], 'facing': [-5, 2, 0]}]");
    fixture->keys->crouch = true;
    fixture_run(fixture, 30);
    const World *world = &fixture->game->world;
    const BodyId id = fixture->player->body;
    for (int step = 1; step <= 30; step++) {
        Body shape = *fixture->body;
        shape.position = vec(0.01f * (float)step, 0.7f, 4);
        assert_at_least(sweep_overlap(world, &shape, id, OVERLAP_LEVEL).separation, -0.003f);
        Sweep drop = sweep_player(world, id, shape.position, vec(0, -0.45f, 0), BODY_NONE);
        assert_true(drop.hit);
        shape.position.y -= 0.45f * drop.fraction;
        assert_at_least(sweep_overlap(world, &shape, id, OVERLAP_LEVEL).separation, -0.003f);
    }
}

/* The room is 2.7 m high, and the cube and the player are 2.6 m together. */
FIXTURE_TEST(a_cube_that_is_thrown_up_under_a_player_stops_when_their_head_meets_the_ceiling) {
    fixture_start(fixture, "'rooms': [{'min': [0, 0, 0], 'max': [6, 2.7, 6]}], 'entities': [" PLAYER_AT(
                               "3, 0.81, 3") CUBE("cube", "3, 0.4, 3") "]");
    fixture_run(fixture, 20);
    const Body *cube = fixture_body(fixture, "cube");
    fixture_put(fixture, "cube", cube->position, QUAT_IDENTITY, vec(0, 2.4f, 0));
    for (int tick = 0; tick < 60; tick++) {
        fixture_run(fixture, 1);
        assert_at_most(cube->position.y + cube->half_extents.y, 2.7f - PLAYER_HEIGHT + 0.05f);
    }
}

/* The bridge reaches 8 cm into the player, who has a wall on the other side. */
FIXTURE_TEST(a_bridge_that_pins_a_player_to_a_wall_lets_them_through) {
    fixture_start(fixture, HALL_WITH PLAYER_AT(
                               "0.352, 0, 10") "{'type': 'bridge', 'at': [1.32, 1, 0], 'facing': 'south'}]");
    fixture_run(fixture, 60);
    fixture_walk(fixture, 4, 10);
    assert_at_least(fixture_foot(fixture).x, 3.5f);
}

/* The beam's axis ends on the strip of ceiling between the portals, and its width covers the edges of both.
 */
FIXTURE_TEST(a_tractor_that_flows_into_both_portals_holds_a_ball_still) {
    fixture_start(fixture, HALL_WITH PLAYER_AT(
                               "3, 0, 15") "{'type': 'ball', 'id': 'ball', 'at': [10.5, 9.9, 10]},"
                                           "{'type': 'tractor', 'at': [10, 0, 10], 'facing': 'up'}," PORTAL(
                                               "blue", "9.18, 10, 10", "down")
                                               PORTAL("orange", "10.82, 10, 10", "down") "]");
    fixture_run(fixture, 300);
    const Body *ball = fixture_body(fixture, "ball");
    assert_at_most((float)ball->crossings, 1);
    assert_at_least(ball->position.y, 9);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_ROW(a_ball_that_drifts_through_a_wall_portal_is_thrown_out_of_the_floor),
        FIXTURE_ROW(a_cube_that_slides_out_of_a_closed_portal_meets_the_window_beside_it),
        FIXTURE_ROW(a_cube_on_the_rim_and_a_player_in_the_window_beside_the_other_portal_do_not_meet),
        FIXTURE_ROW(a_player_who_falls_along_a_wall_does_not_hang_on_the_sill_of_a_portal_half_beside_them),
        FIXTURE_ROW(a_player_who_is_pinched_between_a_steep_face_and_a_cube_can_jump_out),
        FIXTURE_ROW(a_crouched_player_shoulders_off_a_cube_that_leans_on_their_head),
        FIXTURE_ROW(the_image_of_a_player_who_steps_down_out_of_a_portal_stays_out_of_a_crevice),
        FIXTURE_ROW(a_cube_that_is_thrown_up_under_a_player_stops_when_their_head_meets_the_ceiling),
        FIXTURE_ROW(a_bridge_that_pins_a_player_to_a_wall_lets_them_through),
        FIXTURE_ROW(a_tractor_that_flows_into_both_portals_holds_a_ball_still),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
