#include "game/game_fixture.h"

#include "base/math/trig.h"

#define DARK_HALL "'rooms': [{'min': [0, 0, 0], 'max': [20, 10, 20], 'surface': 'dark'}], "
#define LONG_HALL "'rooms': [{'min': [0, 0, 0], 'max': [20, 20, 60]}], 'entities': ["
#define FLOOR_OF(gel) "{'type': 'paint', 'gel': '" gel "', 'min': [0, 0, 0], 'max': [20, 0, 60]},"
#define PIPE(gel, at)                                                                                        \
    "{'type': 'gel_pipe', 'id': '" gel "', 'gel': '" gel "', 'facing': 'down', 'at': [" at "]"
#define BYSTANDER PLAYER_AT("18, 0, 18")

static Gel gel_seen(const GameFixture *fixture, vec3s point, vec3s normal) {
    FaceHit hit = level_raycast(fixture->game->level, vec_along(point, normal, 0.05f),
                                vec_scale(normal, -0.1f), SURFACES_STOP_BODIES);
    assert_non_null(hit.face);
    return paint_at(&fixture->game->paint, hit.face, point);
}

static void assert_disc(const GameFixture *fixture, vec3s centre, Gel gel) {
    for (int i = 0; i < 200; i++) {
        vec3s way = vec(trig_cos(37 * (float)i), 0, trig_sin(37 * (float)i));
        assert_int_equal(gel_seen(fixture, vec_along(centre, way, 2 * sqrtf((float)i / 199)), VEC_UP), gel);
    }
}

static float peak_of(GameFixture *fixture, const Body *body, int ticks) {
    float peak = 0;
    for (int tick = 0; tick < ticks; tick++) {
        fixture_run(fixture, 1);
        peak = float_max(peak, body->position.y - body->half_extents.y);
    }
    return peak;
}

FIXTURE_TEST(a_stream_of_any_gel_paints_a_disc_four_metres_across_within_ten_seconds) {
    const char *const names[] = {"water", "bounce", "speed", "white", "sticky"};
    for (Gel gel = 0; gel < GEL_COUNT; gel++) {
        fixture_start(fixture,
                      HALL_WITH BYSTANDER
                      "{'type': 'paint', 'gel': '%s', 'min': [0, 0, 0], 'max': [20, 0, 20]},"
                      "{'type': 'gel_pipe', 'gel': '%s', 'at': [8.1, 8, 7.7], 'facing': 'down'}]",
                      names[(gel + 1) % GEL_COUNT], names[gel]);
        fixture_run(fixture, 600);
        assert_disc(fixture, vec(8.1f, 0, 7.7f), gel);
        assert_int_equal(gel_seen(fixture, vec(12, 0, 7.7f), VEC_UP), (gel + 1) % GEL_COUNT);
    }
}

FIXTURE_TEST(blobs_cross_portals_and_drag_shortens_their_flight) {
    fixture_start(fixture, HALL_WITH BYSTANDER PORTAL("blue", "5, 0, 5", "up")
                               PORTAL("orange", "0, 6, 14", "east") PIPE("speed", "5, 5, 5") "}]");
    fixture_run(fixture, 600);
    /* In a vacuum the blobs would leave at sqrt(154) m/s and fall for sqrt(0.8) s. */
    vec3s puddle = vec_horizontal(fixture_entity(fixture, "speed")->gel_pipe.puddle);
    assert_between(puddle.x, 0.8f * sqrtf(154 * 0.8f), 0.97f * sqrtf(154 * 0.8f));
    assert_int_equal(gel_seen(fixture, puddle, VEC_UP), GEL_SPEED);
    assert_int_equal(gel_seen(fixture, vec(6.2f, 0, 5), VEC_UP), GEL_NONE);
}

FIXTURE_TEST(gel_passes_grates_and_does_not_seep_under_a_wall) {
    fixture_start(fixture, HALL
                  "'solids': [{'min': [0, 3, 0], 'max': [9, 3.1, 9], 'surface': 'grate'}, {'min': [6, 0, "
                  "0], 'max': [6.3, 3, 20]}], 'entities': [" BYSTANDER PIPE("bounce", "5, 8, 5") "}]");
    fixture_run(fixture, 600);
    assert_int_equal(gel_seen(fixture, vec(5, 0, 5), VEC_UP), GEL_BOUNCE);
    assert_int_equal(gel_seen(fixture, vec(6, 0.6f, 5), vec(-1, 0, 0)), GEL_BOUNCE);
    assert_int_equal(gel_seen(fixture, vec(6.7f, 0, 5), VEC_UP), GEL_NONE);
    assert_int_equal(gel_seen(fixture, vec(6.3f, 0.6f, 5), vec(1, 0, 0)), GEL_NONE);
}

FIXTURE_TEST(bounce_gel_returns_a_fall_and_lifts_a_jump_unless_crouched) {
    fixture_start(fixture, LONG_HALL FLOOR_OF("bounce") PLAYER_AT("10, 0, 10") "]");
    fixture->keys->forward = INPUT_FULL_MOVE;
    assert_at_most(peak_of(fixture, fixture->body, 30), 0.003f);
    fixture->keys->jump = true;
    assert_near(peak_of(fixture, fixture->body, 90), 12.5f * 12.5f / 30, 0.01f);
    fixture->keys->crouch = true;
    fixture_run(fixture, 30);
    assert_at_most(peak_of(fixture, fixture->body, 60), 0.003f);

    fixture_start(fixture,
                  LONG_HALL FLOOR_OF("bounce") PLAYER_AT("10, 12, 10") CUBE("cube", "5, 1.4, 5") "]");
    fixture_run(fixture, 30);
    assert_near(peak_of(fixture, fixture_body(fixture, "cube"), 60), 12.5f * 12.5f / 30, 0.2f);
    assert_near(peak_of(fixture, fixture->body, 900), 12, 0.6f);
}

FIXTURE_TEST(a_fling_out_of_a_portal_bounces_off_a_painted_wall) {
    fixture_start(fixture,
                  HALL_WITH PORTAL("blue", "5, 0, 5", "up") PORTAL("orange", "16, 8, 0", "south") PLAYER_AT(
                      "5, 8, 5") "{'type': 'paint', 'gel': 'bounce', 'min': [0, 0, 6], 'max': [20, 10, "
                                 "7]}], 'solids': [{'min': [12, 0, 6], 'max': [20, 10, 7]}]");
    fixture_run_until_crossed(fixture, fixture->body);
    fixture_run(fixture, 30);
    assert_near(fixture->body->velocity.z, -sqrtf(30 * 8.9f), 0.2f);
}

FIXTURE_TEST(speed_gel_speeds_a_walker_up_to_its_limit_and_a_portal_flings_it) {
    fixture_start(fixture,
                  LONG_HALL "{'type': 'paint', 'gel': 'speed', 'min': [0, 0, 0], 'max': [20, 0, 30]}," PORTAL(
                      "blue", "10, 1.4, 0", "south") PORTAL("orange", "15, 8.9, 60", "north")
                      PLAYER_AT("10, 0, 28") "]");
    fixture->keys->forward = INPUT_FULL_MOVE;
    fixture_run(fixture, 20);
    float early = vec_length(fixture->body->velocity);
    fixture_run(fixture, 30);
    assert_near(vec_length(fixture->body->velocity) - early, 6, 0.01f);
    fixture_run_until_crossed(fixture, fixture->body);
    assert_near(vec_length(fixture->body->velocity), 16, 0.01f);
    fixture_run(fixture, 10);
    while (!fixture->player->grounded)
        fixture_run(fixture, 1);
    assert_near(60 - fixture_foot(fixture).z, 0.35f + 16 * sqrtf(2 * 7.5f / 15), 0.3f);
}

FIXTURE_TEST(white_gel_takes_a_portal_that_water_closes) {
    fixture_start(fixture, DARK_HALL
                  "'entities': [" PLAYER_AT("10, 0, 14") PIPE("white", "10, 8, 7") ", 'when': '!wet'}," PIPE(
                      "water", "11.9, 8, 7") ", 'when': 'wet'},"
                                             "{'type': 'switch', 'id': 'wet', 'at': [10, 0, 15.5], "
                                             "'facing': 'north', 'seconds': 20}]");
    assert_false(fixture_fire(fixture, PORTAL_BLUE, vec(10, 0, 7)));
    fixture_run(fixture, 600);
    for (int i = 0; i < 24; i++) {
        /* Wherever on the puddle a portal is aimed, it slides until its corners are on the gel. */
        assert_true(
            fixture_fire(fixture, PORTAL_BLUE,
                         vec(10 + 1.5f * trig_cos(15 * (float)i), 0, 7 + 1.5f * trig_sin(15 * (float)i))));
        for (int corner = 0; corner < 4; corner++)
            assert_int_equal(
                gel_seen(fixture,
                         transform_apply(&fixture_portal(fixture, PORTAL_BLUE)->pose,
                                         vec(corner & 1 ? 0.79f : -0.79f, corner & 2 ? 1.39f : -1.39f, 0)),
                         VEC_UP),
                GEL_WHITE);
    }
    fixture_run(fixture, 300);
    assert_true(fixture_portal(fixture, PORTAL_BLUE)->placed);
    fixture_use(fixture, vec(10, 1.1f, 15.5f));
    fixture_run(fixture, 300);
    assert_false(fixture_portal(fixture, PORTAL_BLUE)->placed);
}

FIXTURE_TEST(a_portal_spans_white_stone_and_white_gel_and_leads_through) {
    fixture_start(
        fixture, DARK_HALL
        "'panels': [{'min': [9, 0, 0], 'max': [10.1, 4, 0], 'surface': 'white'}, {'min': [20, 0, 0], "
        "'max': [20, 9, 20], 'surface': 'white'}], 'entities': [" PLAYER_AT("10, 0, 4")
            PORTAL("orange", "20, 1.4, 10",
                   "west") "{'type': 'paint', 'gel': 'white', 'min': [10, 0, 0], 'max': [11, 4, 0]}]");
    assert_true(fixture_fire(fixture, PORTAL_BLUE, vec(10.9f, 1.6f, 0)));
    assert_vec_near(fixture_portal(fixture, PORTAL_BLUE)->pose.origin, vec(10.2f, 1.4f, 0), 1e-3f);
    fixture_look(fixture, 0, 0);
    fixture->keys->forward = INPUT_FULL_MOVE;
    fixture_run_until_crossed(fixture, fixture->body);
}

FIXTURE_TEST(a_cube_coated_in_bounce_gel_bounces_about_until_it_is_washed) {
    fixture_start(
        fixture,
        "'rooms': [{'min': [0, 0, 0], 'max': [1.5, 9, 1.5]}, {'min': [5, 0, 0], 'max': [9, 3, 4]}], "
        "'entities': [" PLAYER_AT("7, 0, 3") CUBE(
            "cube", "0.75, 0.4, 0.75") "{'type': 'switch', 'id': 'go', 'at': [7, 0, 1.5], "
                                       "'facing': 'south', 'seconds': 60}," PIPE(
                                           "bounce", "0.75, 8, 0.75") ", 'when': '!go'}," PIPE("water",
                                                                                               "0.75, 8, "
                                                                                               "0.75") ", "
                                                                                                       "'whe"
                                                                                                       "n': "
                                                                                                       "'go'"
                                                                                                       "}]");
    fixture_run(fixture, 120);
    assert_int_equal(fixture_entity(fixture, "cube")->gel, GEL_BOUNCE);
    assert_at_least(peak_of(fixture, fixture_body(fixture, "cube"), 120), 1);
    fixture_use(fixture, vec(7, 1.1f, 1.5f));
    fixture_run(fixture, 900);
    assert_int_equal(fixture_entity(fixture, "cube")->gel, GEL_NONE);
    assert_true(fixture_body(fixture, "cube")->asleep);
}

FIXTURE_TEST(paint_is_hashed) {
    fixture_start(fixture, "'rooms': [{'min': [0, 0, 0], 'max': [100, 5, 100]}], 'entities': [" BYSTANDER
                           "{'type': 'paint', 'gel': 'speed', 'min': [90, 0, 90], 'max': [92, 0, 92]}]");
    Hash before = game_hash(fixture->game);
    paint_splash(&fixture->game->paint, vec(50, 0.1f, 50), 0.5f, GEL_WHITE);
    assert_true(game_hash(fixture->game) != before);
    paint_splash(&fixture->game->paint, vec(50, 0.1f, 50), 0.5f, GEL_WATER);
    assert_true(game_hash(fixture->game) == before);
}

/* A ramp that rises 1 in 2 to a terrace, with speed gel all the way up. */
#define RAMP_RUN                                                                                             \
    "'rooms': [{'min': [0, 0, 0], 'max': [80, 20, 6]}],"                                                     \
    "'solids': [{'points': [[30, 0, 0], [30, 0, 6], [34, 0, 0], [34, 0, 6], [34, 2, 0], [34, 2, 6]]},"       \
    "  {'min': [34, 0, 0], 'max': [80, 2, 6]}], 'entities': [" PLAYER_AT("1, 0, 3")

static float highest_foot_of_a_run(GameFixture *fixture) {
    float highest = 0;
    fixture_look(fixture, 90, 0);
    fixture->keys->forward = INPUT_FULL_MOVE;
    while (fixture_foot(fixture).x < 60) {
        fixture_run(fixture, 1);
        highest = float_max(highest, fixture_foot(fixture).y);
    }
    return highest;
}

FIXTURE_TEST(a_run_on_speed_gel_leaves_the_top_of_a_ramp_and_a_walk_does_not) {
    fixture_start(fixture,
                  RAMP_RUN "{'type': 'paint', 'gel': 'speed', 'min': [0, 0, 0], 'max': [34, 2, 6]}]");
    /* The player climbs at half of 16 m/s. */
    assert_near(highest_foot_of_a_run(fixture), 2 + 8 * 8 / (2 * GRAVITY), 0.2f);
    fixture_start(fixture, RAMP_RUN "]");
    assert_near(highest_foot_of_a_run(fixture), 2, 0.01f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_ROW(a_stream_of_any_gel_paints_a_disc_four_metres_across_within_ten_seconds),
        FIXTURE_ROW(blobs_cross_portals_and_drag_shortens_their_flight),
        FIXTURE_ROW(gel_passes_grates_and_does_not_seep_under_a_wall),
        FIXTURE_ROW(bounce_gel_returns_a_fall_and_lifts_a_jump_unless_crouched),
        FIXTURE_ROW(a_fling_out_of_a_portal_bounces_off_a_painted_wall),
        FIXTURE_ROW(speed_gel_speeds_a_walker_up_to_its_limit_and_a_portal_flings_it),
        FIXTURE_ROW(white_gel_takes_a_portal_that_water_closes),
        FIXTURE_ROW(a_portal_spans_white_stone_and_white_gel_and_leads_through),
        FIXTURE_ROW(a_cube_coated_in_bounce_gel_bounces_about_until_it_is_washed),
        FIXTURE_ROW(paint_is_hashed),
        FIXTURE_ROW(a_run_on_speed_gel_leaves_the_top_of_a_ramp_and_a_walk_does_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
