#include "game/rig.h"

#include "base/trig.h"

#define ONE_SOLID(solid) HALL "'solids': [" solid "], 'entities': [" PLAYER_AT("10, 0, 14") "]"

static float highest_foot(Rig *rig, int ticks) {
    float highest = 0;
    for (int tick = 0; tick < ticks; tick++) {
        rig_run(rig, 1);
        highest = float_max(highest, rig_foot(rig).y);
    }
    return highest;
}

RIG_TEST(walks_at_one_pace_in_every_direction) {
    for (int yaw = 0; yaw < 360; yaw += 50) {
        rig_start(rig, HALL_WITH PLAYER_AT("10, 0, 10") "]");
        rig_look(rig, (float)yaw, 30);
        *rig->keys = (PlayerInput){.forward = INPUT_FULL_MOVE, .right = INPUT_FULL_MOVE};
        rig_run(rig, 30);
        float bearing = (float)yaw + 45;
        assert_vec_near(rig->body->velocity, vec_scale(vec(trig_sin(bearing), 0, -trig_cos(bearing)), 4.4f),
                        0.01f);
    }
}

/* From 4.4 to 2.5 m/s the speed falls by 4 for each metre, and then by 10 m/s each second. */
RIG_TEST(friction_stops_a_walker_in_under_a_metre) {
    rig_start(rig, HALL_WITH PLAYER_AT("10, 0, 18") "]");
    rig->keys->forward = INPUT_FULL_MOVE;
    rig_run(rig, 60);
    float from = rig_foot(rig).z;
    rig->keys->forward = 0;
    rig_run(rig, 30);
    assert_near(from - rig_foot(rig).z, 1.9f / 4 + 2.5f * 2.5f / 20, 0.07f);
    assert_vec_near(rig->body->velocity, VEC_ZERO, 0);
}

RIG_TEST(a_jump_rises_the_same_crouched_or_not) {
    for (int crouch_tick = 0; crouch_tick <= 60; crouch_tick += 10) {
        rig_start(rig, HALL_WITH PLAYER_AT("10, 0, 10") "]");
        rig->keys->jump = true;
        float highest = highest_foot(rig, crouch_tick);
        rig->keys->crouch = true;
        assert_near(float_max(highest, highest_foot(rig, 60)), 1.1f, 0.005f);
        assert_true(rig->player->grounded);
    }
}

RIG_TEST(climbs_steps_up_to_the_limit_and_no_higher) {
    const float heights[] = {0.05f, 0.3f, 0.45f, 0.47f, 0.8f};
    for (int i = 0; i < COUNT_OF(heights); i++) {
        rig_start(rig, ONE_SOLID("{'min': [0, 0, 0], 'max': [20, %f, 12]}"), (double)heights[i]);
        rig->keys->forward = INPUT_FULL_MOVE;
        rig_run(rig, 60);
        assert_near(rig_foot(rig).y, heights[i] <= 0.45f ? heights[i] : 0, 0.003f);
    }
}

RIG_TEST(the_eye_glides_up_a_step) {
    rig_start(rig, ONE_SOLID("{'min': [0, 0, 0], 'max': [20, 0.45, 12]}"));
    rig->keys->forward = INPUT_FULL_MOVE;
    for (int tick = 0; tick < 90; tick++) {
        float before = player_eye(rig->game, 0).origin.y;
        rig_run(rig, 1);
        assert_between(player_eye(rig->game, 0).origin.y - before, -1e-3f, 0.08f);
    }
    assert_near(player_eye(rig->game, 0).origin.y, 2.05f, 0.003f);
}

RIG_TEST(a_jump_does_not_step_up_in_the_air) {
    rig_start(rig, ONE_SOLID("{'min': [0, 0, 0], 'max': [20, 1.15, 12]}"));
    rig->keys->forward = INPUT_FULL_MOVE;
    for (int tick = 0; tick < 240; tick++) {
        rig->keys->jump = true;
        rig->keys->crouch = tick % 40 > 20;
        rig_run(rig, 1);
    }
    assert_near(rig_foot(rig).z, 12.35f, 0.003f);
}

RIG_TEST(walks_up_slopes_to_45_degrees_and_down_without_hopping) {
    const float rises[] = {1, 4, 4.4f};
    for (int i = 0; i < COUNT_OF(rises); i++) {
        double rise = (double)rises[i];
        rig_start(rig,
                  ONE_SOLID("{'points': [[0,0,12], [20,0,12], [0,0,0], [20,0,0], [0,%f,8], [20,%f,8], "
                            "[0,%f,0], [20,%f,0]]}"),
                  rise, rise, rise, rise);
        rig->keys->forward = INPUT_FULL_MOVE;
        rig_run(rig, 120);
        assert_near(rig_foot(rig).y, rises[i] <= 4 ? rises[i] : 0, 0.003f);
        rig->keys->forward = -INPUT_FULL_MOVE;
        for (int tick = 0; tick < 140; tick++) {
            rig_run(rig, 1);
            assert_true(rig->player->grounded);
        }
        assert_near(rig_foot(rig).y, 0, 0.003f);
    }
}

RIG_TEST(crouches_under_a_beam_and_stands_only_when_clear) {
    rig_start(rig, ONE_SOLID("{'min': [0, 1, 10], 'max': [20, 3, 12]}"));
    rig->keys->crouch = true;
    rig_walk(rig, 10, 11);
    rig->keys->crouch = false;
    rig_run(rig, 30);
    assert_true(rig->player->crouched);
    rig_walk(rig, 10, 8);
    rig_run(rig, 30);
    assert_near(player_eye(rig->game, 0).origin.y, 1.6f, 0.003f);
}

RIG_TEST(steering_in_the_air_never_passes_walking_pace) {
    rig_start(rig, "'rooms': [{'min': [0, 0, 0], 'max': [60, 200, 60]}], 'entities': [" PLAYER_AT(
                       "30, 190, 30") "]");
    rig->keys->forward = INPUT_FULL_MOVE;
    rig_run(rig, 30);
    assert_vec_near(rig->body->velocity, vec(0, -7.5f, -2), 0.01f);
    for (int tick = 0; tick < 100; tick++) {
        rig_look(rig, (float)tick, 0);
        rig_run(rig, 1);
        assert_at_most(vec_length(vec_level(rig->body->velocity)), 4.4001f);
    }
}

RIG_TEST(slides_along_a_slanted_wall_over_seams_at_full_pace) {
    rig_start(rig, HALL
              "'solids': [{'points': [[0,0,0], [0,9,0], [20,0,0], [20,9,0], [0,0,20], [0,9,20]]}],"
              "'panels': [{'min': [0,0,6], 'max': [20,9,8], 'surface': 'dark'}], 'entities': [" PLAYER_AT(
                  "7, 0, 14") "]");
    rig_look(rig, 44, 0);
    rig->keys->forward = INPUT_FULL_MOVE;
    rig_run(rig, 30);
    for (int tick = 0; tick < 150; tick++) {
        rig_run(rig, 1);
        assert_at_least(vec_length(rig->body->velocity), 4.35f);
    }
    assert_at_most(rig_foot(rig).z, 6);
}

RIG_TEST(can_jump_out_of_a_crevice_between_steep_faces) {
    rig_start(rig,
              HALL "'solids': [{'points': [[10,0,0], [10,0,20], [9,0,0], [9,0,20], [9,1.5,0], [9,1.5,20]]},"
                   "{'points': [[10,0,0], [10,0,20], [11,0,0], [11,0,20], [11,1.5,0], [11,1.5,20]]}], "
                   "'entities': [" PLAYER_AT("10.1, 2, 10") "]");
    rig_run(rig, 60);
    float resting = rig_foot(rig).y;
    assert_near(resting, 0.35f * 1.5f, 0.01f);
    rig->keys->jump = true;
    assert_near(highest_foot(rig, 60) - resting, 1.1f, 0.01f);
}

RIG_TEST(two_players_block_each_other) {
    rig_start(rig, HALL_WITH PLAYER_AT("10, 0, 12") PLAYER_AT("10.2, 0, 10") "]");
    rig->keys->forward = INPUT_FULL_MOVE;
    rig_run(rig, 60);
    assert_near(rig_foot(rig).z, 10.7f, 0.003f);
    assert_vec_near(player_foot(rig->game, 1), vec(10.2f, 0, 10), 0.003f);
}

RIG_TEST(the_walk_verb_brakes_on_its_spot_from_any_distance) {
    rig_start(rig, HALL_WITH PLAYER_AT("1, 0, 1") "]");
    for (int i = 0; i < 12; i++) {
        vec3s spot = vec_add(vec_level(rig_foot(rig)), vec(0.012f * (float)(i * i), 0, 0.15f * (float)i));
        rig_walk(rig, spot.x, spot.z);
        rig_run(rig, 5);
        assert_vec_near(rig_foot(rig), spot, 0.1f);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_ROW(walks_at_one_pace_in_every_direction),
        RIG_ROW(friction_stops_a_walker_in_under_a_metre),
        RIG_ROW(a_jump_rises_the_same_crouched_or_not),
        RIG_ROW(climbs_steps_up_to_the_limit_and_no_higher),
        RIG_ROW(the_eye_glides_up_a_step),
        RIG_ROW(a_jump_does_not_step_up_in_the_air),
        RIG_ROW(walks_up_slopes_to_45_degrees_and_down_without_hopping),
        RIG_ROW(crouches_under_a_beam_and_stands_only_when_clear),
        RIG_ROW(steering_in_the_air_never_passes_walking_pace),
        RIG_ROW(slides_along_a_slanted_wall_over_seams_at_full_pace),
        RIG_ROW(can_jump_out_of_a_crevice_between_steep_faces),
        RIG_ROW(two_players_block_each_other),
        RIG_ROW(the_walk_verb_brakes_on_its_spot_from_any_distance),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
