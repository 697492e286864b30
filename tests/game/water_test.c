/* Basins, flow, jets, floats, buoyancy and swimming. */
#include "game/game_fixture.h"
#include "game/serialize/snapshot.h"
#include "game/water/basins.h"
#include "replay/trace.h"

#define SECONDS(count) ((int)((count)*TICKS_PER_SECOND))

/* A hall with its floor at 0, and two pits of 6 x 6 m in it. The east one is `east_floor` deep. */
#define PITS(east_floor)                                                                                     \
    "'rooms': [{'min': [0, 0, 0], 'max': [24, 12, 12]}, {'min': [0, -4, 0], 'max': [6, 0, 6]},"              \
    "{'min': [18, " east_floor ", 0], 'max': [24, 0, 6]}], "
#define WEST(keys) "{'type': 'basin', 'id': 'west', 'min': [0, -4, 0], 'max': [6, 0, 6], " keys "},"
#define EAST(floor, keys)                                                                                    \
    "{'type': 'basin', 'id': 'east', 'min': [18, " floor ", 0], 'max': [24, 0, 6], " keys "},"
#define WITH "'entities': ["
#define BYSTANDER "{'type': 'player', 'at': [12, 0, 11]}]"
#define WEST_DRAIN PORTAL("blue", "3, -4, 3", "up")

static const Basin *basin(GameFixture *fixture, const char *id) {
    return basin_of(fixture->game, level_find_entity(fixture->game->level, id));
}

static float depth(GameFixture *fixture, const char *id) {
    return basin(fixture, id)->depth;
}

FIXTURE_TEST(equal_basins_joined_floor_to_floor_settle_at_equal_depth_whatever_their_heights) {
    const float floors[] = {-2, -4, -11};
    for (int i = 0; i < COUNT_OF(floors); i++) {
        const double floor = (double)floors[i];
        fixture_start(fixture,
                      PITS("%g") WITH WEST("'depth': 3") EAST("%g", "'depth': 0")
                          WEST_DRAIN PORTAL("orange", "21, %g, 3", "up") BYSTANDER,
                      floor, floor, floor);
        const Millilitres total = basin(fixture, "west")->volume;
        assert_near((float)total / MILLILITRES_PER_CUBIC_METRE, 6 * 6 * 3, 1e-3f);
        for (int tick = 0; tick < SECONDS(8); tick++) {
            const float before = depth(fixture, "west");
            fixture_run(fixture, 1);
            assert_at_most(before - depth(fixture, "west"), 0.5f * TICK_SECONDS + 1e-5f);
            assert_true(basin(fixture, "west")->volume + basin(fixture, "east")->volume == total);
        }
        assert_near(depth(fixture, "west"), 1.5f, 2e-4f);
        assert_near(depth(fixture, "east"), 1.5f, 2e-4f);
        assert_true(fixture->game->water.flows[PORTAL_ORANGE].speed == 0);
    }
}

/* The pillar takes 4 of 36 square metres. The ramp rises by 2 m over 6, and so takes 36 cubic metres. */
FIXTURE_TEST(solids_in_a_basin_take_their_share_of_its_volume) {
    fixture_start(
        fixture,
        PITS("-4") "'solids': [{'min': [0, -4, 0], 'max': [2, -3, 2]}, {'points': [[18, -4, 0], [18, -4, 6],"
                   "[24, -4, 0], [24, -4, 6], [24, -2, 0], [24, -2, 6]]}], " WITH WEST("'depth': 3")
                       EAST("-4", "'depth': 3") BYSTANDER);
    assert_near(storage_curve_volume(&basin(fixture, "west")->curve, 0.5f), 16, 1e-3f);
    assert_near(storage_curve_volume(&basin(fixture, "west")->curve, 3), 108 - 4, 1e-3f);
    assert_near(storage_curve_volume(&basin(fixture, "east")->curve, 1), 9, 0.04f);
    assert_near(storage_curve_volume(&basin(fixture, "east")->curve, 3), 108 - 36, 1e-3f);
}

FIXTURE_TEST(a_wall_portal_drains_a_basin_to_its_sill) {
    fixture_start(fixture, PITS("-4") WITH WEST("'depth': 3.5") PORTAL("blue", "3, -1.6, 0", "south")
                               PORTAL("orange", "12, 5, 0", "south") BYSTANDER);
    fixture_run(fixture, SECONDS(10));
    assert_near(depth(fixture, "west"), 4 - 1.6f - PORTAL_HALF_HEIGHT, 2e-4f);
}

/* A large basin is never slowed: the root of its depth falls by a sqrt(g / 2) / A each second. */
FIXTURE_TEST(a_doorway_drains_a_wide_basin_by_torricellis_law) {
    fixture_start(
        fixture,
        "'rooms': [{'min': [0, 0, 0], 'max': [20, 4, 20]}, {'min': [30, 0, 0], 'max': [40, 4, 20]}], " WITH
        "{'type': 'basin', 'id': 'lake', 'min': [0, 0, 0], 'max': [20, 4, 20], 'depth': 1},"
        "{'type': 'doorway', 'id': 'a', 'to': 'b', 'at': [9, 0, 9], 'facing': 'up', 'size': [2, 2]},"
        "{'type': 'doorway', 'id': 'b', 'to': 'a', 'at': [35, 4, 9], 'facing': 'down', 'size': [2, 2]},"
        "{'type': 'player', 'at': [31, 0, 1]}]");
    fixture_run(fixture, SECONDS(2));
    const float root = sqrtf(depth(fixture, "lake"));
    fixture_run(fixture, SECONDS(10));
    assert_near(root - sqrtf(depth(fixture, "lake")), 10 * 4 * sqrtf(GRAVITY / 2) / 400, 1e-3f);
}

FIXTURE_TEST(a_jet_that_lands_in_its_own_basin_runs_for_ten_minutes_without_loss) {
    fixture_start(fixture, PITS("-4") WITH WEST("'depth': 3")
                               WEST_DRAIN PORTAL("orange", "3, -1.4, 0", "south") BYSTANDER);
    fixture_run(fixture, 1);
    assert_true(fixture->game->water.flows[PORTAL_ORANGE].speed == 0); /* both ends are under water */

    fixture_start(fixture, PITS("-4") WITH WEST("'depth': 3")
                               WEST_DRAIN PORTAL("orange", "3, 1.5, 0", "south") BYSTANDER);
    const Millilitres volume = basin(fixture, "west")->volume;
    for (int tick = 0; tick < SECONDS(600); tick++)
        game_tick(fixture->game, &fixture->input);
    const Flow *flow = &fixture->game->water.flows[PORTAL_ORANGE];
    assert_near(flow->speed, sqrtf(2 * GRAVITY * 3), 1e-3f);
    assert_near(flow->jet.points[flow->jet.count - 1].position.z, 2 * sqrtf(3 * 2.5f), 0.1f);
    assert_true(basin(fixture, "west")->volume == volume);
}

FIXTURE_TEST(an_end_above_the_water_empties_one_basin_into_another_and_the_overflow_is_lost) {
    fixture_start(fixture, PITS("-2") WITH WEST("'depth': 3") EAST("-2", "'mark': 2")
                               WEST_DRAIN PORTAL("orange", "21, 12, 3", "down") BYSTANDER);
    fixture_run(fixture, SECONDS(3));
    assert_near(depth(fixture, "west") + depth(fixture, "east"), 3, 1e-4f);
    assert_false(fixture_entity(fixture, "east")->on);
    fixture_run(fixture, SECONDS(8));
    assert_near(depth(fixture, "west"), 0, 1e-4f);
    assert_near(depth(fixture, "east"), 2, 0);
    assert_true(fixture_entity(fixture, "east")->on);
}

FIXTURE_TEST(a_sea_never_changes_and_a_spring_waits_for_the_flow_to_stop) {
    fixture_start(fixture, PITS("-4") WITH WEST("'depth': 3, 'sea': true") EAST("-4", "'depth': 0")
                               WEST_DRAIN PORTAL("orange", "21, -4, 3", "up") BYSTANDER);
    fixture_run(fixture, SECONDS(10));
    assert_near(depth(fixture, "west"), 3, 0);
    assert_near(depth(fixture, "east"), 3, 2e-4f);

    fixture_start(fixture, PITS("-4") WITH WEST("'depth': 3, 'spring': true")
                               WEST_DRAIN PORTAL("orange", "12, 2, 0", "south") BYSTANDER);
    fixture_run(fixture, SECONDS(12));
    assert_at_most(depth(fixture, "west"), 0.01f);
    assert_true(fixture_fire(fixture, PORTAL_BLUE, vec(12, 2, 12)));
    fixture_run(fixture, SECONDS(2));
    assert_near(depth(fixture, "west"), 1, 0.02f);
    fixture_run(fixture, SECONDS(5));
    assert_near(depth(fixture, "west"), 3, 0);
}

FIXTURE_TEST(a_sluice_moves_a_metre_a_second_whatever_flows_and_then_does_nothing) {
    fixture_start(fixture,
                  PITS("-4") WITH WEST("'depth': 1, 'tide': 3, 'mark': 3, 'when': 'here'") WEST_DRAIN PORTAL(
                      "orange", "12, 2, 0", "south") "{'type': 'trigger', 'id': 'here', 'min': [11, 0, 10], "
                                                     "'max': [13, 2, 12]}," BYSTANDER);
    fixture_run(fixture, SECONDS(1));
    assert_near(depth(fixture, "west"), 2, 1e-4f);
    fixture_run(fixture, SECONDS(2));
    assert_near(depth(fixture, "west"), 3, 0);
    assert_true(fixture_entity(fixture, "west")->on);
    fixture_walk(fixture, 16, 11);
    fixture_run(fixture, SECONDS(2));
    assert_at_most(depth(fixture, "west"), 2.1f);
    assert_false(fixture_entity(fixture, "west")->on);
}

FIXTURE_TEST(a_jet_washes_gel_and_pushes_a_ball_away) {
    fixture_start(fixture,
                  PITS("-4") WITH WEST("'depth': 3, 'sea': true") WEST_DRAIN PORTAL(
                      "orange", "12, 1.4, 0",
                      "south") "{'type': 'paint', 'min': [8, 0, 0], 'max': [16, 0, 9], 'gel': 'speed'},"
                               "{'type': 'ball', 'id': 'ball', 'at': [12, 0.4, 3.4]},"
                               "{'type': 'player', 'at': [20, 0, 11]}]");
    const Face *floor =
        level_raycast(fixture->game->level, vec(12, 1, 4), vec(0, -2, 0), SURFACES_STOP_SHOTS).face;
    fixture_run(fixture, SECONDS(1.5f));
    assert_at_least(fixture_body(fixture, "ball")->position.z, 6);
    assert_int_equal(paint_at(&fixture->game->paint, floor, vec(12, 0, 4)), GEL_NONE);
    assert_int_equal(paint_at(&fixture->game->paint, floor, vec(15, 0, 4)), GEL_SPEED);
}

FIXTURE_TEST(cubes_and_balls_float_half_out_and_sleep_and_prisms_sink) {
    fixture_start(fixture,
                  PITS("-4") WITH WEST("'depth': 3")
                      CUBE("cube", "1, 2, 1") "{'type': 'ball', 'id': 'ball', 'at': [3, -3.5, 3]},"
                                              "{'type': 'prism', 'id': 'prism', 'at': [5, 0, 5]}," BYSTANDER);
    fixture_put(fixture, "cube", vec(1, 2, 1), quat_from_axis_angle(vec(1, 0, 0), 30), VEC_ZERO);
    fixture_run(fixture, SECONDS(12));
    assert_near(fixture_body(fixture, "cube")->position.y, -1, 0.01f);
    assert_near(fixture_body(fixture, "ball")->position.y, -1, 0.01f);
    assert_near(fixture_body(fixture, "prism")->position.y, -4 + BODY_HALF_SIZE, 0.01f);
    assert_true(fixture_body(fixture, "cube")->asleep);
    assert_at_least(quat_to_basis(fixture_body(fixture, "cube")->rotation).axis[AXIS_UP].y, 0.995f);
}

FIXTURE_TEST(a_cube_sinks_under_a_player_who_then_floats) {
    fixture_start(fixture, PITS("-4") WITH WEST("'depth': 3") CUBE("cube", "3, -1, 3")
                               PLAYER_AT("3, -0.58, 3") CUBE("dry", "12, 0.4, 3") "]");
    fixture_run(fixture, SECONDS(6));
    assert_true(fixture->player->swimming && fixture->player->alive);
    assert_near(fixture_foot(fixture).y, -1 - 1.3f, 0.02f);
    assert_at_most(fixture_body(fixture, "cube")->position.y + BODY_HALF_SIZE, fixture_foot(fixture).y);
    fixture->keys->crouch = fixture->keys->jump = true;
    fixture_run(fixture, SECONDS(1));
    assert_near(fixture_foot(fixture).y, -1 - 1.3f, 0.02f);
}

FIXTURE_TEST(a_player_climbs_out_on_a_ledge_up_to_half_a_metre_above_the_water) {
    const struct {
        float floor, level;
        bool gets_out;
    } cases[] = {
        {-4, -0.5f, true}, {-4, -0.6f, false}, {-4, 0, true}, {-1.6f, -0.5f, true}, {-1.6f, -0.6f, false}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const double floor = (double)cases[i].floor;
        fixture_start(fixture,
                      PITS("%g") WITH EAST("%g", "'depth': %g") "{'type': 'player', 'at': [21, -1.5, 3]}]",
                      floor, floor, (double)cases[i].level - floor);
        fixture_look(fixture, 180, 0);
        fixture->keys->forward = INPUT_FULL_MOVE;
        fixture_run(fixture, SECONDS(3));
        assert_int_equal(fixture_foot(fixture).z > 7, cases[i].gets_out);
    }
}

FIXTURE_TEST(a_swimmer_presses_under_a_cube_that_is_between_them_and_the_edge) {
    fixture_start(fixture, PITS("-4") WITH WEST("'depth': 3.7") CUBE(
                               "cube", "3, -0.3, 5.5") "{'type': 'player', 'at': [3, -1.6, 4], 'yaw': 180}]");
    fixture->keys->forward = INPUT_FULL_MOVE;
    fixture_run(fixture, SECONDS(4));
    assert_at_least(fixture_foot(fixture).z, 7);
}

FIXTURE_TEST(a_player_wades_more_slowly_and_swims_through_a_half_submerged_portal) {
    fixture_start(fixture, HALL_WITH "{'type': 'basin', 'min': [0, 0, 0], 'max': [20, 3, 20], 'depth': 0.65},"
                                     "{'type': 'player', 'at': [10, 0, 15]}]");
    fixture->keys->forward = INPUT_FULL_MOVE;
    fixture_run(fixture, SECONDS(1.5f));
    assert_true(fixture->player->grounded);
    assert_near(vec_length(fixture->body->velocity), 0.8f * 4.4f, 0.02f);

    fixture_start(fixture, HALL_WITH WALL_PORTALS
                  "{'type': 'basin', 'min': [0, 0, 0], 'max': [20, 3, 20], 'depth': 2},"
                  "{'type': 'player', 'at': [10, 0.7, 5]}]");
    fixture->keys->forward = INPUT_FULL_MOVE;
    fixture_run_until_crossed(fixture, fixture->body);
    fixture_run(fixture, SECONDS(1));
    assert_true(fixture->player->swimming);
    assert_vec_near(fixture_foot(fixture), vec(20 - 2.6f, 0.7f, 10), 0.1f);
}

FIXTURE_TEST(a_laser_and_a_shot_pass_water_and_a_coated_cube_is_washed_in_it) {
    fixture_start(fixture,
                  PITS("-4") WITH WEST("'depth': 3") CUBE(
                      "cube", "5, 1, 5") "{'type': 'laser', 'at': [1, 12, 1], 'facing': 'down'}, {'type': "
                                         "'catcher', 'id': 'dish', 'at': [1, -4, 1], 'facing': 'up'},"
                                         "{'type': 'player', 'at': [3, 0, 6.4]}]");
    fixture_entity(fixture, "cube")->gel = GEL_WHITE;
    fixture_run(fixture, SECONDS(1));
    assert_true(fixture_entity(fixture, "dish")->on);
    assert_int_equal(fixture_entity(fixture, "cube")->gel, GEL_NONE);
    assert_true(fixture_fire(fixture, PORTAL_BLUE, vec(3, -4, 3)));
    assert_near(fixture_portal(fixture, PORTAL_BLUE)->pose.origin.y, -4, 1e-3f);
}

FIXTURE_TEST(a_float_rests_on_the_floor_and_then_rides_the_water_with_its_load) {
    fixture_start(fixture,
                  PITS("-4") WITH WEST("'depth': 3") EAST("-4", "'depth': 0")
                      WEST_DRAIN PORTAL("orange", "23, -4, 3", "up")
                          CUBE("cube", "19, -3, 1") "{'type': 'platform', 'id': 'raft', 'mode': 'float', "
                                                    "'min': [18.2, -4, 0.2], 'max': [21, -3.4, 3]},"
                                                    "{'type': 'player', 'at': [20.3, -3.39, 2.3]}]");
    fixture_run(fixture, SECONDS(0.5f));
    assert_near(fixture_body(fixture, "raft")->position.y, -3.7f, 1e-3f);
    fixture_run(fixture, SECONDS(8));
    assert_near(fixture_body(fixture, "raft")->position.y, -2.5f, 2e-3f);
    assert_near(fixture_body(fixture, "cube")->position.y, -1.8f, 0.01f);
    assert_near(fixture_foot(fixture).y, -2.2f, 0.01f);
}

FIXTURE_TEST(a_save_and_a_copy_go_on_exactly_from_any_moment_of_a_flood) {
    fixture_start(fixture, PITS("-4") WITH WEST("'depth': 3, 'spring': true") EAST("-4", "'depth': 1")
                               WEST_DRAIN PORTAL("orange", "21, 12, 3", "down") CUBE("a", "21, 0, 3")
                                   CUBE("b", "1, -1, 1") "{'type': 'player', 'at': [5, -1, 5], 'yaw': 180}]");
    Game *restored = game_start(&fixture->arena, fixture->game->level);
    Game *copy = game_start(&fixture->arena, fixture->game->level);
    fixture->keys->forward = INPUT_FULL_MOVE;
    for (int moment = 0; moment < 12; moment++) {
        uint8_t bytes[8192];
        assert_null(snapshot_restore(restored, bytes, snapshot_write(fixture->game, bytes, sizeof bytes)));
        game_copy(copy, fixture->game);
        for (int tick = 0; tick < 37; tick++) {
            game_tick(restored, &fixture->input);
            game_tick(copy, &fixture->input);
            fixture_run(fixture, 1);
            assert_true(game_hash(restored) == game_hash(fixture->game) &&
                        game_hash(copy) == game_hash(restored));
        }
    }
}

#define LINE_BYTES 2048

static void append_to_line(void *line, const char *bytes, size_t size) {
    assert_true(strlen(line) + size < LINE_BYTES);
    memcpy((char *)line + strlen(line), bytes, size);
}

FIXTURE_TEST(the_trace_has_a_basins_signal_depth_and_volume) {
    fixture_start(fixture, PITS("-4") WITH WEST("'depth': 0.5, 'mark': 1") BYSTANDER);
    char line[LINE_BYTES] = "";
    trace_write(&(TextSink){.write = append_to_line, .context = line}, fixture->game);
    assert_non_null(strstr(line, "\"west\": {\"on\": false, \"depth\": 0.5, \"volume\": 18}"));
}

FIXTURE_TEST(the_checker_notices_water_from_nowhere) {
    fixture_start(fixture, PITS("-4") WITH WEST("'depth': 3") BYSTANDER);
    volume_before_tick(fixture->checker.volumes, fixture->game);
    fixture->game->water.basins[0].volume++;
    assert_int_equal(volume_check(fixture->checker.volumes, fixture->game, &fixture->checker.coverage).kind,
                     FAULT_VOLUME);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_ROW(equal_basins_joined_floor_to_floor_settle_at_equal_depth_whatever_their_heights),
        FIXTURE_ROW(solids_in_a_basin_take_their_share_of_its_volume),
        FIXTURE_ROW(a_wall_portal_drains_a_basin_to_its_sill),
        FIXTURE_ROW(a_doorway_drains_a_wide_basin_by_torricellis_law),
        FIXTURE_ROW(a_jet_that_lands_in_its_own_basin_runs_for_ten_minutes_without_loss),
        FIXTURE_ROW(an_end_above_the_water_empties_one_basin_into_another_and_the_overflow_is_lost),
        FIXTURE_ROW(a_sea_never_changes_and_a_spring_waits_for_the_flow_to_stop),
        FIXTURE_ROW(a_sluice_moves_a_metre_a_second_whatever_flows_and_then_does_nothing),
        FIXTURE_ROW(a_jet_washes_gel_and_pushes_a_ball_away),
        FIXTURE_ROW(cubes_and_balls_float_half_out_and_sleep_and_prisms_sink),
        FIXTURE_ROW(a_cube_sinks_under_a_player_who_then_floats),
        FIXTURE_ROW(a_player_climbs_out_on_a_ledge_up_to_half_a_metre_above_the_water),
        FIXTURE_ROW(a_swimmer_presses_under_a_cube_that_is_between_them_and_the_edge),
        FIXTURE_ROW(a_player_wades_more_slowly_and_swims_through_a_half_submerged_portal),
        FIXTURE_ROW(a_laser_and_a_shot_pass_water_and_a_coated_cube_is_washed_in_it),
        FIXTURE_ROW(a_float_rests_on_the_floor_and_then_rides_the_water_with_its_load),
        FIXTURE_ROW(a_save_and_a_copy_go_on_exactly_from_any_moment_of_a_flood),
        FIXTURE_ROW(the_trace_has_a_basins_signal_depth_and_volume),
        FIXTURE_ROW(the_checker_notices_water_from_nowhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
