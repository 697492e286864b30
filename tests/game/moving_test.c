/* Portals and doorways that ride on platforms and flaps. */
#include "game/game_fixture.h"

#include "base/math/random.h"
#include "game/serialize/snapshot.h"
#include "game/systems/gel.h"
#include "physics/portal/carrier.h"
#include "replay/soak/bot.h"

#define KEEPER(id, min, max)                                                                                 \
    "{'type': 'platform', 'id': '" id "', 'keeps_portals': true, 'min': [" min "], 'max': [" max "], "
#define HOLDS(path, speed) "'mode': 'hold', 'path': [[" path "]], 'speed': " speed "},"
#define RIDING(color, on, at, facing)                                                                        \
    "{'type': 'portal', 'color': '" color "', 'on': '" on "', 'at': [" at "], 'facing': '" facing "'},"
#define ONLOOKER PLAYER_AT("18, 0, 18")

/* A press with blue under it, which comes down to the floor round (5, 5). */
#define PRESS(speed)                                                                                         \
    KEEPER("press", "3, 3, 3", "7, 3.5, 7")                                                                  \
    HOLDS("0, -3, 0", speed) RIDING("blue", "press", "5, 3, 5", "down")

/* The door test. Each of two rigs is a deck with a wall on it and a portal in the wall. Seen from its own
 * opening a rig stands still, however it moves, so a scene must end as it does when both are at rest. */

#define SCENE_CUBES 3

typedef struct RigScene {
    int count;
    vec3s at[SCENE_CUBES], velocity[SCENE_CUBES]; /* from the sill of blue, which looks south */
    float yaw[SCENE_CUBES];
} RigScene;

typedef struct Text {
    char string[4000];
    size_t used;
} Text;

__attribute__((format(printf, 2, 3))) static void put(Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text->used +=
        (size_t)vsnprintf(text->string + text->used, sizeof text->string - text->used, format, arguments);
    va_end(arguments);
    assert_true(text->used < sizeof text->string);
}

#define XYZ(v) (double)(v).x, (double)(v).y, (double)(v).z

static void put_slab(Text *text, const char *id, const char *box, vec3s velocity) {
    put(text,
        "{'type': 'platform', 'id': '%s', 'keeps_portals': true, %s, 'mode': 'hold', 'speed': %f, "
        "'path': [[%f, %f, %f]]},",
        id, box, (double)vec_length(velocity), XYZ(vec_scale(velocity, 3)));
}

/* Writes where the cubes end, as if blue were a door with the far deck behind it, and returns their
 * crossings. */
static uint32_t play_rigs(GameFixture *fixture, const RigScene *scene, vec3s near, vec3s far, vec3s *ends) {
    Text text = {.used = 0};
    put_slab(&text, "deck", "'min': [-34, -1, 0], 'max': [-26, 0, 10]", near);
    put_slab(&text, "wall", "'min': [-34, 0, -1], 'max': [-26, 4, 0]", near);
    put_slab(&text, "far_deck", "'min': [20, -1, -4], 'max': [30, 0, 4]", far);
    put_slab(&text, "far_wall", "'min': [30, 0, -4], 'max': [31, 4, 4]", far);
    for (int i = 0; i < scene->count; i++)
        put(&text, "{'type': 'cube', 'id': 'c%d', 'at': [%f, %f, %f], 'velocity': [%f, %f, %f], 'yaw': %f},",
            i, XYZ(vec_add(scene->at[i], vec(-30, 0, 0))), XYZ(vec_add(scene->velocity[i], near)),
            (double)scene->yaw[i]);
    fixture_start(fixture,
                  "'rooms': [{'min': [-60, -30, -30], 'max': [60, 30, 30]}], 'entities': [%s" RIDING(
                      "blue", "wall", "-30, 1.4, 0", "south")
                      RIDING("orange", "far_wall", "30, 1.4, 0", "west") PLAYER_AT("0, -30, 0") "]",
                  text.string);
    fixture_run(fixture, 120);
    const Opening *blue = fixture_portal(fixture, PORTAL_BLUE),
                  *orange = fixture_portal(fixture, PORTAL_ORANGE);
    uint32_t crossings = 0;
    for (int i = 0; i < scene->count; i++) {
        const Body *cube = fixture_body(fixture, "c0") + i;
        const vec3s unfolded =
            cube->position.x > 0 ? transform_apply(&orange->through, cube->position) : cube->position;
        ends[i] = transform_apply_inverse(&blue->pose, unfolded);
        crossings += cube->crossings;
    }
    return crossings;
}

/* How far apart any cube ends when the rigs move at random, and when they do not. */
static float gap_from_rest(GameFixture *fixture, const RigScene *scene, Random *random, float speed,
                           uint32_t *crossings) {
    vec3s still[SCENE_CUBES], moving[SCENE_CUBES];
    const vec3s near = vec_scale(random_direction(random), speed),
                far = vec_scale(random_direction(random), speed);
    play_rigs(fixture, scene, VEC_ZERO, VEC_ZERO, still);
    *crossings += play_rigs(fixture, scene, near, far, moving);
    float gap = 0;
    for (int i = 0; i < scene->count; i++)
        gap = float_max(gap, vec_distance(still[i], moving[i]));
    return gap;
}

FIXTURE_TEST(a_sliding_cube_ends_within_a_centimetre_of_where_it_does_in_the_openings_own_frame) {
    Random random = random_seed(5);
    float widest = 0;
    uint32_t crossings = 0;
    for (int trial = 0; trial < 24; trial++) {
        RigScene scene = {.count = 1, .yaw = {random_between(&random, -45, 45)}};
        scene.at[0] = random_point(&random, vec(-0.1f, 0.4f, 1), vec(0.1f, 0.4f, 2));
        scene.velocity[0] = random_point(&random, vec(-0.2f, 0, -10), vec(0.2f, 0, -6.2f));
        widest =
            float_max(widest, gap_from_rest(fixture, &scene, &random, 1 + (float)(trial % 4), &crossings));
    }
    print_message("sliding: %.2f mm\n", (double)widest * 1000);
    assert_int_equal(crossings, 24);
    assert_at_most(widest, 0.01f);
}

FIXTURE_TEST(a_cube_half_way_through_stays_there_however_the_openings_move) {
    Random random = random_seed(6);
    uint32_t crossings = 0;
    for (int trial = 0; trial < 8; trial++) {
        const RigScene scene = {2, {vec(0, 0.4f, 0.05f), vec(0.1f, 1.2f, 0.15f)}, .yaw = {0, 20}};
        assert_at_most(gap_from_rest(fixture, &scene, &random, 3, &crossings), 0.01f);
    }
    assert_int_equal(crossings, 0);
}

FIXTURE_TEST(eight_cubes_stand_through_a_portal_on_a_rising_platform) {
    /* The ceiling cuts the fourth cube, first below its centre and then above. */
    for (int side = -1; side <= 1; side += 2) {
        const float ceiling = 2.8f + 0.15f * (float)side;
        Text cubes = {.used = 0};
        for (int i = 0; i < 8; i++) {
            const float height = 0.4f + 0.8f * (float)i;
            put(&cubes, "{'type': 'cube', 'id': 'c%d', 'at': [%d, %f, 5]},", i, height < ceiling ? 5 : 15,
                (double)(height < ceiling ? height : 1 + height - ceiling));
        }
        fixture_start(fixture,
                      HALL "'solids': [{'min': [3, %f, 3], 'max': [7, 10, 7]}], 'entities': [%s" KEEPER(
                          "lift", "13, 0.5, 3", "17, 1, 7") HOLDS("0, 4, 0", "1")
                          RIDING("blue", "lift", "15, 1, 5", "up") PORTAL("orange", "5, %f, 5", "down")
                              ONLOOKER "]",
                      (double)ceiling, cubes.string, (double)ceiling);
        for (int tick = 0; tick < 360; tick++) {
            fixture_run(fixture, 1);
            const float floor = fixture_portal(fixture, PORTAL_BLUE)->pose.origin.y;
            for (int i = 0; i < 8; i++) {
                const float height = 0.4f + 0.8f * (float)i;
                assert_vec_near((fixture_body(fixture, "c0") + i)->position,
                                height < ceiling ? vec(5, height, 5) : vec(15, floor + height - ceiling, 5),
                                0.02f);
            }
        }
        assert_near(fixture_portal(fixture, PORTAL_BLUE)->pose.origin.y, 5, 1e-3f);
    }
}

FIXTURE_TEST(a_descending_portal_throws_a_resting_cube_out_of_the_other) {
    fixture_start(fixture, HALL_WITH PRESS("8") PORTAL("orange", "15, 0, 5", "up") CUBE("cube", "5, 0.4, 5")
                               ONLOOKER "]");
    const Body *cube = fixture_body(fixture, "cube");
    fixture_run_until_crossed(fixture, cube);
    assert_vec_near(cube->velocity, vec(0, 8, 0), 0.3f);
    float highest = 0;
    for (int tick = 0; tick < 50; tick++) {
        fixture_run(fixture, 1);
        highest = float_max(highest, cube->position.y);
    }
    /* The floor under the press pushes it until it is all out, and then it rises by v^2 / 2g. */
    assert_near(highest, BODY_HALF_SIZE + 8 * 8 / (2 * GRAVITY), 0.15f);
}

FIXTURE_TEST(a_sleeping_cube_is_swallowed_and_slides_out_of_a_wall) {
    fixture_start(fixture, HALL_WITH PRESS("1") PORTAL("orange", "20, 1.4, 10", "west")
                               CUBE("cube", "5, 0.4, 5") ONLOOKER "]");
    const Body *cube = fixture_body(fixture, "cube");
    fixture_run(fixture, 60);
    assert_true(cube->asleep);
    fixture_run(fixture, 240);
    assert_int_equal(cube->crossings, 1);
    assert_at_most(cube->position.x, 20 - BODY_HALF_SIZE + 0.01f);
    assert_near(fixture_portal(fixture, PORTAL_BLUE)->pose.origin.y, 0, 1e-3f);
}

FIXTURE_TEST(what_does_not_fit_is_pushed) {
    fixture_start(fixture,
                  HALL_WITH KEEPER("ram", "2, 0, 3", "3, 3, 7") HOLDS("6, 0, 0", "2")
                      RIDING("blue", "ram", "3, 1.4, 5", "east") PORTAL("orange", "20, 1.4, 10", "west")
                          CUBE("fits", "5, 0.4, 4.7") CUBE("astride", "5, 0.4, 6") ONLOOKER "]");
    fixture_run(fixture, 240);
    assert_int_equal(fixture_body(fixture, "fits")->crossings, 1);
    assert_int_equal(fixture_body(fixture, "astride")->crossings, 0);
    assert_at_least(fixture_body(fixture, "astride")->position.x, 9 + BODY_HALF_SIZE - 0.02f);
}

FIXTURE_TEST(a_press_stalls_when_what_it_swallows_meets_a_wall_beyond_the_far_portal) {
    fixture_start(fixture,
                  HALL "'solids': [{'min': [18, 0, 7], 'max': [19.7, 4, 13]}], 'entities': [" PRESS("2")
                      PORTAL("orange", "20, 1.4, 10", "west") CUBE("cube", "5, 0.4, 5") ONLOOKER "]");
    fixture_run(fixture, 200);
    assert_near(fixture_portal(fixture, PORTAL_BLUE)->pose.origin.y, 0.8f - 0.3f, 0.03f);
    assert_vec_near(fixture_body(fixture, "cube")->position, vec(5, 0.4f, 5), 0.02f);
}

FIXTURE_TEST(a_shuttle_that_is_held_up_turns_back) {
    fixture_start(
        fixture, HALL_WITH KEEPER("press", "3, 3, 3",
                                  "7, 3.5, 7") "'path': [[0, -3, 0]], 'speed': 2}," PLAYER_AT("5, 0, 5") "]");
    fixture_run(fixture, 120);
    assert_at_most(fixture_body(fixture, "press")->position.y, PLAYER_HEIGHT + 0.3f);
    fixture_run(fixture, 40);
    assert_at_least(fixture_body(fixture, "press")->position.y, 3);
}

FIXTURE_TEST(a_press_swallows_a_player_who_fits_and_waits_for_one_who_does_not) {
    fixture_start(fixture,
                  HALL_WITH PRESS("2") PORTAL("orange", "20, 1.4, 10", "west") PLAYER_AT("5, 0, 5") "]");
    fixture_run(fixture, 150);
    assert_int_equal(fixture->body->crossings, 1);
    assert_at_most(fixture->body->position.x, 20 - PLAYER_HALF_WIDTH + 0.01f);
    assert_near(fixture_portal(fixture, PORTAL_BLUE)->pose.origin.y, 0, 1e-3f);

    fixture_start(fixture,
                  HALL_WITH PRESS("2") PORTAL("orange", "20, 1.4, 10", "west") PLAYER_AT("5.8, 0, 5") "]");
    fixture_run(fixture, 150);
    assert_int_equal(fixture->body->crossings, 0);
    assert_near(fixture_portal(fixture, PORTAL_BLUE)->pose.origin.y, PLAYER_HEIGHT + 0.02f, 0.025f);
}

FIXTURE_TEST(a_player_leaves_with_the_velocity_of_the_exit_added) {
    fixture_start(fixture, HALL_WITH KEEPER("car", "2, 6, 2", "6, 6.5, 6") HOLDS("12, 0, 0", "3")
                               RIDING("orange", "car", "4, 6, 4", "down") PORTAL("blue", "10, 0, 15", "up")
                                   PLAYER_AT("10, 3, 15") "]");
    fixture_run_until_crossed(fixture, fixture->body);
    assert_vec_near(fixture->body->velocity, vec(3, -sqrtf(2 * GRAVITY * (3 + PLAYER_HEIGHT / 2)), 0), 0.3f);
}

FIXTURE_TEST(a_player_who_stands_half_way_through_rides_along_on_either_side) {
    for (int side = 0; side < 2; side++) {
        fixture_start(fixture,
                      HALL_WITH KEEPER("car", "2, 1, 2", "6, 5, 3") HOLDS("8, 4, 3", "3")
                          RIDING("blue", "car", "4, 3, 3", "south") PORTAL("orange", "20, 1.4, 10", "west")
                              PLAYER_AT("%s") "]",
                      side ? "19.9, 0, 10" : "4, 1.602, 3.1");
        for (int tick = 0; tick < 240; tick++) {
            fixture_run(fixture, 1);
            const Opening *own = fixture_portal(fixture, side ? PORTAL_ORANGE : PORTAL_BLUE);
            assert_vec_near(transform_apply_inverse(&own->pose, fixture->body->position), vec(0, -0.5f, 0.1f),
                            0.01f);
        }
    }
}

FIXTURE_TEST(a_cube_held_through_a_moving_portal_keeps_its_place) {
    fixture_start(fixture,
                  HALL_WITH KEEPER("car", "2, 2, 2", "6, 6, 3") "'when': 'go', " HOLDS(
                      "12, 0, 0", "4") "{'type': 'trigger', 'id': 'go', 'min': [19.2, 0, 8], 'max': [20, 3, "
                                       "12], 'accepts': 'player'}," RIDING("blue", "car", "4, 4, 3", "south")
                                           PORTAL("orange", "20, 1.4, 10",
                                                  "west") "{'type': 'cube', 'id': 'cube', 'at': [18.5, 0.4, "
                                                          "10]}," PLAYER_AT("17, 0, 10") "]");
    const Body *cube = fixture_body(fixture, "cube");
    fixture_use(fixture, cube->position);
    fixture_walk(fixture, 19.4f, 10);
    fixture_look(fixture, 90, 0);
    fixture_run(fixture, 60);
    assert_near(fixture_body(fixture, "car")->velocity.x, 4, 1e-3f);
    const vec3s place =
        vec_add(fixture->body->position, vec(1.5f, PLAYER_HEIGHT / 2 - PLAYER_EYE_BELOW_TOP, 0));
    assert_vec_near(cube->position, transform_apply(&fixture_portal(fixture, PORTAL_ORANGE)->through, place),
                    0.01f);
}

/* The flap is 4 m long, and turns at 1.5 radians a second. */
FIXTURE_TEST(a_turning_exit_adds_its_velocity_at_the_crossing_point_and_its_spin) {
    fixture_start(fixture, HALL_WITH
                  "{'type': 'flap', 'id': 'flap', 'keeps_portals': true, 'min': [4, 0.9, 3], "
                  "'max': [8, 1, 7], 'hinge': [[4, 1, 3], [4, 1, 7]], 'angle': 90, 'speed': 6, 'when': 'go'},"
                  "{'type': 'trigger', 'id': 'go', 'min': [14, 0, 14], 'max': [16, 2.5, 16]}," RIDING(
                      "orange", "flap", "6.5, 1, 5", "up") PORTAL("blue", "15, 0, 15", "up")
                      CUBE("cube", "15, 5, 15") ONLOOKER "]");
    const Body *cube = fixture_body(fixture, "cube");
    fixture_run_until_crossed(fixture, cube);
    const vec3s facing = opening_facing(fixture_portal(fixture, PORTAL_ORANGE));
    assert_between(facing.y, 0.5f, 0.99f);
    assert_vec_near(cube->velocity, vec_scale(facing, sqrtf(2 * GRAVITY * 5) + 1.5f * 2.5f), 0.3f);
    assert_vec_near(cube->angular_velocity, vec(0, 0, 1.5f), 0.01f);
}

FIXTURE_TEST(a_flap_turns_at_its_speed_and_a_fast_one_throws) {
    static const float SPEEDS[] = {1, 3, 12};
    for (int i = 0; i < COUNT_OF(SPEEDS); i++) {
        fixture_start(
            fixture,
            HALL_WITH
            "{'type': 'flap', 'id': 'flap', 'min': [10, 0.9, 3], 'max': [14, 1, 7], "
            "'hinge': [[10, 1, 3], [10, 1, 7]], 'angle': 30, 'speed': %f, 'when': 'go'},"
            "{'type': 'trigger', 'id': 'go', 'min': [0, 0, 0], 'max': [20, 1.9, 20], 'accepts': 'ball'},"
            "{'type': 'ball', 'at': [2, 5, 15]}," CUBE("cube", "13, 1.4, 5") ONLOOKER "]",
            (double)SPEEDS[i]);
        const Entity *flap = fixture_entity(fixture, "flap");
        while (!flap->active)
            fixture_run(fixture, 1);
        int ticks = 0;
        for (; flap->flap.turn < 1 && ticks < 300; ticks++)
            fixture_run(fixture, 1);
        assert_near((float)ticks * TICK_SECONDS, 4 * 0.5236f / SPEEDS[i], 0.03f);
        if (SPEEDS[i] > 3)
            assert_near(vec_length(fixture_body(fixture, "cube")->velocity), SPEEDS[i] * 3 / 4, 1.2f);
    }
}

FIXTURE_TEST(only_a_panel_that_keeps_portals_takes_a_shot_while_it_moves) {
    for (int keeps = 0; keeps < 2; keeps++) {
        fixture_start(fixture,
                      HALL_WITH
                      "{'type': 'platform', 'surface': 'white', 'keeps_portals': %s, 'min': [6, 0, 2], "
                      "'max': [12, 4, 3], " HOLDS("5, 0, 0", "1") PLAYER_AT("10, 0, 10") "]",
                      keeps ? "true" : "false");
        fixture_run(fixture, 30);
        assert_int_equal(fixture_fire(fixture, PORTAL_BLUE, vec(10, 2, 3)), keeps);
        fixture_run(fixture, 119);
        if (keeps)
            assert_vec_near(fixture_portal(fixture, PORTAL_BLUE)->pose.origin, vec(12, 2, 3), 0.01f);
    }
}

#define CAR_PASSING(what)                                                                                    \
    HALL what KEEPER("car", "1, 0, 2", "5, 3, 3") HOLDS("14, 0, 0", "2")                                     \
        RIDING("blue", "car", "3, 1.4, 3", "south") PORTAL("orange", "10, 1.4, 20", "north")

FIXTURE_TEST(a_moving_portal_closes_at_a_fizzler) {
    fixture_start(fixture,
                  CAR_PASSING("'entities': [{'type': 'fizzler', 'min': [8, 0, 0], 'max': [8.1, 5, 8]},")
                      ONLOOKER "]");
    while (fixture_portal(fixture, PORTAL_BLUE)->placed && fixture->game->tick < 400)
        fixture_run(fixture, 1);
    assert_near(fixture_body(fixture, "car")->position.x, 8 - PORTAL_HALF_WIDTH, 0.05f);
    assert_true(fixture_portal(fixture, PORTAL_ORANGE)->placed);
}

FIXTURE_TEST(a_portal_that_is_carried_edge_first_into_another_closes) {
    fixture_start(fixture, HALL_WITH KEEPER("gate", "3, 1, 4", "7, 4, 5") HOLDS("0, -3, 0", "2")
                               RIDING("blue", "gate", "5, 2.5, 5", "south")
                                   PORTAL("orange", "5, 0, 5.2", "up") ONLOOKER "]");
    while (fixture_portal(fixture, PORTAL_BLUE)->placed && fixture->game->tick < 100)
        fixture_run(fixture, 1);
    assert_near(fixture_body(fixture, "gate")->position.y, PORTAL_HALF_HEIGHT - 0.05f, 0.05f);
    assert_true(fixture_portal(fixture, PORTAL_ORANGE)->placed);
}

FIXTURE_TEST(two_ends_that_close_on_a_falling_player_wait) {
    fixture_start(fixture, HALL_WITH PRESS("2") PORTAL("orange", "5, 0, 5", "up") PLAYER_AT("5, 0.5, 5") "]");
    fixture_run(fixture, 150);
    assert_at_least((float)fixture->body->crossings, 10);
    assert_near(fixture_portal(fixture, PORTAL_BLUE)->pose.origin.y, PLAYER_HEIGHT, 0.04f);
}

FIXTURE_TEST(a_panel_that_is_sunk_in_the_wall_across_an_exit_bears_a_player) {
    fixture_start(fixture, HALL_WITH KEEPER("block", "19, 0, 8", "21, 3, 12") HOLDS("0, 1, 0", "0.1")
                               PORTAL("orange", "20, 1.4, 10", "west") PORTAL("blue", "5, 0, 5", "up")
                                   PLAYER_AT("5, 0.5, 5") "]");
    fixture_run(fixture, 60);
    assert_int_equal(fixture->body->crossings, 0);
    assert_near(fixture_foot(fixture).y, 0, 0.02f);
}

FIXTURE_TEST(a_portal_is_blocked_only_while_a_solid_covers_it_and_a_laser_follows_it) {
    /* The solid is flush with the car's face, or has the car run through it. */
    for (int is_buried = 0; is_buried < 2; is_buried++) {
        fixture_start(
            fixture,
            CAR_PASSING(
                "'solids': [{'min': [8, 0, %d], 'max': [12, 5, 4]}], 'entities': [") "{'type': "
                                                                                     "'laser', 'id': "
                                                                                     "'laser', 'at': "
                                                                                     "[10, 2, 15], "
                                                                                     "'facing': "
                                                                                     "'south'}"
                                                                                     "," PLAYER_AT(
                                                                                         "18, 0, 10")
                                                                                         CUBE("cube",
                                                                                              "15, "
                                                                                              "0.4, "
                                                                                              "15") "]",
            is_buried ? 0 : 3);
        const Beam *beam = fixture_entity(fixture, "laser")->beam;
        const Opening *blue = fixture_portal(fixture, PORTAL_BLUE);
        while (blue->pose.origin.x < 14) {
            fixture_run(fixture, 1);
            const float x = blue->pose.origin.x;
            if (x > 8.01f && x < 11.99f)
                assert_int_equal(beam->count, 1);
            else if (x < 7.99f || x > 12.01f)
                assert_vec_near(beam->pieces[1].from, vec(x, 2, 3), 1e-3f);
            if (fixture->game->tick == 180)
                fixture_put(fixture, "cube", vec(10, 0.4f, 19), QUAT_IDENTITY, vec(0, 0, 6));
        }
        assert_int_equal(fixture_body(fixture, "cube")->crossings, 0);
        fixture_put(fixture, "cube", vec(10, 0.4f, 19.5f), QUAT_IDENTITY, vec(0, 0, 8));
        fixture_run_until_crossed(fixture, fixture_body(fixture, "cube"));
    }
}

FIXTURE_TEST(a_moving_bridge_carries_a_player_and_a_cube) {
    fixture_start(
        fixture,
        HALL_WITH KEEPER("car", "2, 0, 2", "6, 3, 3") "'when': 'go', " HOLDS(
            "5, 4, 0",
            "2") "{'type': 'trigger', 'id': 'go', 'min': [0, 0, 0], 'max': [20, 1, 20], 'accepts': 'ball'},"
                 "{'type': 'ball', 'at': [18, 8, 2]},{'type': 'bridge', 'at': [15, 0.5, 15], 'facing': "
                 "'east'}," RIDING("blue", "car", "4, 1.4, 3", "south")
                     PORTAL("orange", "20, 1.4, 15", "west") CUBE("cube", "4, 0.91, 8")
                         PLAYER_AT("4, 0.51, 12") "]");
    for (int tick = 0; tick < 330; tick++) {
        fixture_run(fixture, 1);
        const vec3s deck = vec_sub(fixture_portal(fixture, PORTAL_BLUE)->pose.origin, vec(0, 0.9f, 3));
        assert_vec_near(fixture_foot(fixture), vec_add(deck, vec(0, 0, 12)), 0.02f);
        assert_vec_near(fixture_body(fixture, "cube")->position, vec_add(deck, vec(0, 0.4f, 8)), 0.02f);
    }
    assert_vec_near(fixture_foot(fixture), vec(9, 4.5f, 12), 0.02f);
}

FIXTURE_TEST(a_rising_bridge_passes_through_what_it_would_crush) {
    fixture_start(
        fixture,
        HALL "'solids': [{'min': [0, 3, 7], 'max': [8, 3.2, 13]}], 'entities': [" KEEPER("car", "2, 0, 2",
                                                                                         "6, 3, 3")
            HOLDS("0, 5, 0", "2") "{'type': 'bridge', 'at': [15, 0.5, 15], 'facing': 'east'}," RIDING(
                "blue", "car", "4, 1.4, 3", "south") PORTAL("orange", "20, 1.4, 15", "west")
                CUBE("cube", "4, 0.91, 8") PLAYER_AT("4, 0.51, 12") "]");
    fixture_run(fixture, 240);
    assert_near(fixture_body(fixture, "car")->position.y, 6.5f, 1e-3f);
    assert_near(fixture_foot(fixture).y, 0, 0.01f);
    assert_near(fixture_body(fixture, "cube")->position.y, 0.4f, 0.01f);
}

FIXTURE_TEST(a_portal_that_comes_on_faster_than_a_pellet_swallows_it) {
    fixture_start(fixture,
                  HALL_WITH KEEPER("ram", "1, 0, 3", "2, 3, 7")
                      HOLDS("12, 0, 0", "9") "{'type': 'pellet_gun', 'id': 'gun', 'at': [4, 1.4, 5], "
                                             "'facing': 'east'}," RIDING("blue", "ram", "2, 1.4, 5", "east")
                                                 PORTAL("orange", "10, 1.4, 20", "north") ONLOOKER "]");
    fixture_run(fixture, 50);
    assert_vec_near(fixture_entity(fixture, "gun")->projectiles->velocity, vec(0, 0, -(9 - 5)), 1e-3f);
}

FIXTURE_TEST(a_body_is_ejected_from_a_portal_that_closes_on_the_move) {
    fixture_start(fixture,
                  HALL_WITH KEEPER("ram", "2, 2, 3", "3, 6, 7") HOLDS("10, 0, 0", "3")
                      RIDING("blue", "ram", "3, 4, 5", "east") PORTAL("orange", "20, 1.4, 10", "west")
                          CUBE("cube", "15, 0.4, 15") PLAYER_AT("15, 0, 10") "]");
    fixture_run(fixture, 5);
    const Body *cube = fixture_put(fixture, "cube", vec(3.25f + 0.1f, 3, 5), QUAT_IDENTITY, vec(3, 0, 0));
    fixture_run(fixture, 20);
    assert_true(fixture_fire(fixture, PORTAL_BLUE, vec(15, 1.4f, 20)));
    assert_int_equal(cube->eject_count, 1);
    fixture_run(fixture, 40);
    assert_int_equal(cube->eject_count, 0);
    assert_near(fixture_body(fixture, "ram")->position.x, 2.5f + 3 * 66 * TICK_SECONDS, 0.02f);
}

FIXTURE_TEST(a_portal_on_a_float_rises_with_the_water_that_pours_out_of_it) {
    fixture_start(fixture,
                  "'rooms': [{'min': [0, 0, 0], 'max': [6, 9, 6]}, {'min': [10, 0, 0], 'max': [16, 9, 6]}], "
                  "'entities': ["
                  "{'type': 'basin', 'min': [0, 0, 0], 'max': [6, 6, 6], 'depth': 0}, {'type': 'basin', "
                  "'min': [10, 0, 0], 'max': [16, 6, 6], 'depth': 2},"
                  "{'type': 'platform', 'id': 'raft', 'mode': 'float', 'surface': 'white', 'min': [0.5, 0, "
                  "0.5], 'max': [4, 0.6, 4]}," PORTAL("orange", "13, 0, 3", "up") PLAYER_AT("5, 0, 5") "]");
    assert_true(fixture_fire(fixture, PORTAL_BLUE, vec(2, 0.6f, 2)));
    fixture_run(fixture, 900);
    /* The portal stays above the water, so all of it comes over, and the raft floats half out. */
    assert_near(fixture_portal(fixture, PORTAL_BLUE)->pose.origin.y, 2 + 0.3f, 0.05f);
}

#define STICKY(min, max) "{'type': 'paint', 'gel': 'sticky', 'min': [" min "], 'max': [" max "]},"

FIXTURE_TEST(a_cube_that_is_stuck_to_the_floor_stays_stuck_through_a_press_that_comes_and_goes) {
    fixture_start(
        fixture,
        HALL_WITH KEEPER("press", "3, 2, 3", "7, 2.5, 7") "'path': [[0, -1.9, 0]], 'speed': 2}," RIDING(
            "blue", "press", "5, 2, 5", "down") PORTAL("orange", "20, 1.4, 10", "west")
            STICKY("3, 0, 3", "7, 0, 7") CUBE("cube", "5, 0.4, 5") ONLOOKER "]");
    const Body *cube = fixture_body(fixture, "cube");
    for (int tick = 0; tick < 400; tick++) {
        fixture_run(fixture, 1);
        const Transform *back = &fixture_portal(fixture, PORTAL_ORANGE)->through;
        assert_vec_near(cube->crossings % 2 ? transform_apply(back, cube->position) : cube->position,
                        vec(5, 0.4f, 5), 0.01f);
    }
    assert_at_least((float)cube->crossings, 4);
}

FIXTURE_TEST(a_coated_cube_rides_on_a_carrier_beside_its_portal_and_on_a_bridge_out_of_it) {
    fixture_start(
        fixture, HALL_WITH
        "{'type': 'flap', 'id': 'vane', 'keeps_portals': true, 'min': [4, 1, 4], 'max': [9, 5, 4.3], "
        "'hinge': [[4, 1, 4], [4, 5, 4]], 'angle': -60, 'speed': 3, 'when': 'go'},"
        "{'type': 'trigger', 'id': 'go', 'min': [0, 0, 0], 'max': [20, 1, 20], 'accepts': 'ball'},"
        "{'type': 'ball', 'at': [18, 4, 2]},{'type': 'bridge', 'at': [15, 0.5, 15], 'facing': "
        "'east'}," RIDING("blue", "vane", "6, 3, 4.3", "south") PORTAL("orange", "20, 1.4, 15", "west")
            STICKY("0, 0, 19", "1, 0, 20") CUBE("rim", "7, 3.5, 4.7") CUBE("far", "8.5, 3, 4.7")
                CUBE("under", "6, 1.64, 6") ONLOOKER "]");
    static const char *const IDS[] = {"rim", "far", "under"};
    vec3s places[COUNT_OF(IDS)];
    const Opening *blue = fixture_portal(fixture, PORTAL_BLUE);
    for (int i = 0; i < COUNT_OF(IDS); i++) {
        gel_coat(fixture->game, fixture_entity(fixture, IDS[i])->body, GEL_STICKY);
        places[i] = transform_apply_inverse(&blue->pose, fixture_body(fixture, IDS[i])->position);
    }
    fixture_run(fixture, 200);
    assert_true(fixture_entity(fixture, "vane")->flap.turn == 1);
    for (int i = 0; i < COUNT_OF(IDS); i++)
        assert_vec_near(transform_apply_inverse(&blue->pose, fixture_body(fixture, IDS[i])->position),
                        places[i], 0.02f);
}

FIXTURE_TEST(a_restored_game_plays_on_exactly) {
    static unsigned char bytes[1 << 16];
    fixture_start(
        fixture,
        "'rooms': [{'min': [0, 0, 0], 'max': [12, 6, 9]}], 'entities': [" KEEPER(
            "press", "3, 3, 3",
            "7, 3.5, 7") "'path': [[0, -3, 0]]}," RIDING("blue", "press", "5, 3, 5",
                                                         "down") "{'type': 'flap', 'id': 'vane', "
                                                                 "'keeps_portals': true, 'min': [8, 0, 2], "
                                                                 "'max': [11, 3, 2.3], "
                                                                 "'hinge': [[9.5, 0, 2], [9.5, 3, 2]], "
                                                                 "'angle': 360, 'speed': 1, 'when': "
                                                                 "'!under'},"
                                                                 "{'type': 'trigger', 'id': 'under', 'min': "
                                                                 "[3, 0, 3], 'max': [7, 3, 7]},"
                                                                 "{'type': 'doorway', 'id': 'a', 'to': 'b', "
                                                                 "'on': 'vane', 'at': [9.5, 1, 2], 'facing': "
                                                                 "'north', 'size': [2, 2]},"
                                                                 "{'type': 'doorway', 'id': 'b', 'to': 'a', "
                                                                 "'at': [0, 1, 5], 'facing': 'east', 'size': "
                                                                 "[2, 2]},"
                                                                 "{'type': 'bridge', 'at': [2, 0.3, 5], "
                                                                 "'facing': 'west'}," RIDING(
                                                                     "orange", "vane", "9.5, 1.4, 2.3",
                                                                     "south") CUBE("cube", "5, 0.4, 5")
                                                                     CUBE("other", "9, 0.4, 3")
                                                                         PLAYER_AT("9, 0, 7") "]");
    Game *copy = game_start(&fixture->arena, fixture->game->level);
    Bot bot = bot_start(3);
    for (int tick = 0; tick < 1500; tick++) {
        if (tick % 7 == 0)
            assert_null(snapshot_restore(copy, bytes, snapshot_write(fixture->game, bytes, sizeof bytes)));
        fixture->input.players[0] = bot_think(&bot, fixture->game, 0);
        game_tick(copy, &fixture->input);
        fixture_run(fixture, 1);
        assert_int_equal(game_hash(copy), game_hash(fixture->game));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_ROW(a_sliding_cube_ends_within_a_centimetre_of_where_it_does_in_the_openings_own_frame),
        FIXTURE_ROW(a_cube_half_way_through_stays_there_however_the_openings_move),
        FIXTURE_ROW(eight_cubes_stand_through_a_portal_on_a_rising_platform),
        FIXTURE_ROW(a_descending_portal_throws_a_resting_cube_out_of_the_other),
        FIXTURE_ROW(a_sleeping_cube_is_swallowed_and_slides_out_of_a_wall),
        FIXTURE_ROW(what_does_not_fit_is_pushed),
        FIXTURE_ROW(a_press_stalls_when_what_it_swallows_meets_a_wall_beyond_the_far_portal),
        FIXTURE_ROW(a_shuttle_that_is_held_up_turns_back),
        FIXTURE_ROW(a_press_swallows_a_player_who_fits_and_waits_for_one_who_does_not),
        FIXTURE_ROW(a_player_leaves_with_the_velocity_of_the_exit_added),
        FIXTURE_ROW(a_player_who_stands_half_way_through_rides_along_on_either_side),
        FIXTURE_ROW(a_cube_held_through_a_moving_portal_keeps_its_place),
        FIXTURE_ROW(a_turning_exit_adds_its_velocity_at_the_crossing_point_and_its_spin),
        FIXTURE_ROW(a_flap_turns_at_its_speed_and_a_fast_one_throws),
        FIXTURE_ROW(only_a_panel_that_keeps_portals_takes_a_shot_while_it_moves),
        FIXTURE_ROW(a_moving_portal_closes_at_a_fizzler),
        FIXTURE_ROW(a_portal_that_is_carried_edge_first_into_another_closes),
        FIXTURE_ROW(two_ends_that_close_on_a_falling_player_wait),
        FIXTURE_ROW(a_panel_that_is_sunk_in_the_wall_across_an_exit_bears_a_player),
        FIXTURE_ROW(a_portal_is_blocked_only_while_a_solid_covers_it_and_a_laser_follows_it),
        FIXTURE_ROW(a_moving_bridge_carries_a_player_and_a_cube),
        FIXTURE_ROW(a_rising_bridge_passes_through_what_it_would_crush),
        FIXTURE_ROW(a_portal_that_comes_on_faster_than_a_pellet_swallows_it),
        FIXTURE_ROW(a_body_is_ejected_from_a_portal_that_closes_on_the_move),
        FIXTURE_ROW(a_portal_on_a_float_rises_with_the_water_that_pours_out_of_it),
        FIXTURE_ROW(a_cube_that_is_stuck_to_the_floor_stays_stuck_through_a_press_that_comes_and_goes),
        FIXTURE_ROW(a_coated_cube_rides_on_a_carrier_beside_its_portal_and_on_a_bridge_out_of_it),
        FIXTURE_ROW(a_restored_game_plays_on_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
