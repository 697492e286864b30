/* Sticky gel: players who walk on it, and bodies that stick. */
#include "game/game_fixture.h"

#include "game/player/player_view.h"
#include "game/serialize/snapshot.h"
#include "game/systems/gel.h"
#include "game/tuning.h"
#include "replay/autopilot.h"
#include "replay/soak/episode.h"

#define ROOM "'rooms': [{'min': [0, 0, 0], 'max': [10, 6, 10]}], "
#define ROOM_WITH ROOM "'entities': ["
#define STICKY(min, max) "{'type': 'paint', 'gel': 'sticky', 'min': [" min "], 'max': [" max "]},"
#define ALL_STICKY STICKY("0, 0, 0", "10, 6, 10")
#define EAST_WALL STICKY("10, 0, 0", "10, 6, 10")
#define CEILING STICKY("0, 6, 0", "10, 6, 10")
#define FAR_PAINT STICKY("0, 6, 9", "1, 6, 10")
#define END "{'type': 'light', 'at': [1, 1, 1]}]"

#define EAST vec(1, 0, 0)
#define WEST vec(-1, 0, 0)
#define SOUTH vec(0, 0, 1)

static void assert_vector(vec3s actual, vec3s expected, float tolerance) {
    if (vec_distance(actual, expected) > tolerance)
        fail_msg("%g %g %g is not %g %g %g", (double)actual.x, (double)actual.y, (double)actual.z,
                 (double)expected.x, (double)expected.y, (double)expected.z);
}

/* Runs a tick, in which the eye may gain on the body by 18 cm and the view may turn by 11 degrees. A crossing
 * is taken back first. */
static void step_smoothly(GameFixture *fixture) {
    const World *world = &fixture->game->world;
    player_look(fixture->game, 0, fixture->keys);
    Transform before = player_eye(fixture->game, 0);
    const float speed = vec_length(fixture->body->velocity);
    fixture_run(fixture, 1);
    Transform after = player_eye(fixture->game, 0);
    for (const Opening *opening = world->openings; opening < world->openings + world->opening_count;
         opening++)
        if (opening_is_linked(opening) && vec_distance(before.origin, after.origin) > 1 &&
            vec_distance(transform_apply(&opening->through, before.origin), after.origin) < 1)
            before = transform_compose(&opening->through, &before);
    assert_vector(after.origin, before.origin, (speed + 2.5f * WALK_SPEED) * TICK_SECONDS);
    for (int axis = 0; axis < 3; axis++)
        assert_vector(after.basis.axis[axis], before.basis.axis[axis], 0.2f);
}

/* Holds the forward key until `up` next changes, which must be to `expected`, and with no jump of the view.
 */
static void walk_until_up(GameFixture *fixture, vec3s expected) {
    const vec3s up = fixture->player->up;
    fixture->keys->forward = INPUT_FULL_MOVE;
    for (int tick = 0; tick < 600 && vec_distance(fixture->player->up, up) == 0; tick++)
        step_smoothly(fixture);
    assert_vector(fixture->player->up, vec_normalize(expected), 1e-3f);
}

static void walk_to(GameFixture *fixture, vec3s goal) {
    for (int tick = 0; !autopilot_walk_to(fixture->game, 0, goal, fixture->keys); tick++) {
        assert_true(tick < 900);
        step_smoothly(fixture);
    }
}

static void rest(GameFixture *fixture, int ticks) {
    fixture->keys->forward = fixture->keys->right = 0;
    for (int tick = 0; tick < ticks; tick++)
        step_smoothly(fixture);
}

FIXTURE_TEST(one_key_takes_a_player_round_a_room_with_a_cube_in_hand) {
    fixture_start(fixture, ROOM_WITH PLAYER_AT("4, 0, 5") CUBE("cube", "5.5, 0.4, 5")
                               STICKY("0, 0.1, 0", "10, 6, 10") END);
    fixture_use(fixture, vec(5.5f, 0.4f, 5));
    fixture_look(fixture, 90, 0);
    const vec3s ups[] = {WEST, VEC_DOWN, EAST, VEC_UP};
    for (int i = 0; i < COUNT_OF(ups); i++) {
        walk_until_up(fixture, ups[i]);
        rest(fixture, 60);
        /* The player looks on along the new floor, and holds the cube out before the eye. */
        const Transform eye = player_eye(fixture->game, 0);
        assert_true(fixture->player->grounded && fixture->player->holding != BODY_NONE);
        assert_vector(eye.basis.axis[AXIS_UP], ups[i], 1e-3f);
        assert_vector(eye.basis.axis[AXIS_FACING], vec_cross(SOUTH, ups[i]), 1e-3f);
        assert_vector(eye.origin, vec_along(fixture_foot(fixture), ups[i], 1.6f), 0.01f);
        assert_vector(fixture_body(fixture, "cube")->position,
                      transform_apply(&eye, vec(0, 0, -HOLD_DISTANCE)), 0.05f);
    }
    assert_false(body_is_turned(fixture->body));
}

FIXTURE_TEST(a_player_goes_over_a_block_and_over_a_thin_wall) {
    const float widths[] = {3, 0.6f, 0.05f};
    for (int i = 0; i < COUNT_OF(widths); i++) {
        fixture_start(fixture,
                      ROOM
                      "'solids': [{'min': [4, 0, 0], 'max': [%g, 3, 10]}], 'entities': [" PLAYER_AT("2, 0, 5")
                          ALL_STICKY END,
                      (double)(4 + widths[i]));
        fixture_look(fixture, 90, 0);
        walk_until_up(fixture, WEST);
        walk_until_up(fixture, VEC_UP);
        assert_between(fixture_foot(fixture).y, 3, 3.01f);
        walk_until_up(fixture, EAST);
        walk_until_up(fixture, VEC_UP);
        assert_between(fixture_foot(fixture).y, 0, 0.01f);
    }
}

FIXTURE_TEST(a_slope_of_any_steepness_becomes_the_floor) {
    const float runs[] = {6, 3, 1, -2};
    for (int i = 0; i < COUNT_OF(runs); i++) {
        const double top = (double)(3 + runs[i]);
        fixture_start(fixture,
                      "'rooms': [{'min': [-4, 0, 0], 'max': [14, 7, 4]}], 'solids': [{'points': [[3, 0, 0], "
                      "[3, 0, 4], [14, 0, 0], [14, 0, 4],"
                      "[14, 3, 0], [14, 3, 4], [%g, 3, 0], [%g, 3, 4]]}], 'entities': [" PLAYER_AT("-1, 0, 2")
                          STICKY("-3, 0, 0.1", "13, 4, 3.9") END,
                      top, top);
        fixture_look(fixture, 90, 0);
        const vec3s normal = vec(-3, runs[i], 0);
        walk_until_up(fixture, normal);
        walk_until_up(fixture, VEC_UP);
        assert_between(fixture_foot(fixture).y, 2.99f, 3.01f);
        rest(fixture, 60);
        fixture_look(fixture, 270, 0);
        walk_until_up(fixture, normal);
        walk_until_up(fixture, VEC_UP);
        assert_at_most(fixture_foot(fixture).y, 0.4f);
    }
}

FIXTURE_TEST(a_bare_wall_and_a_glancing_touch_turn_nobody) {
    fixture_start(fixture, ROOM_WITH PLAYER_AT("9.5, 0, 9") EAST_WALL STICKY("0, 0, 0.3", "10, 0, 10") END);
    fixture_look(fixture, 15, 0);
    fixture->keys->forward = INPUT_FULL_MOVE;
    for (int tick = 0; tick < 110; tick++) {
        fixture_run(fixture, 1);
        assert_false(player_is_on_wall(fixture->player));
    }
    fixture_look(fixture, 270, 0);
    fixture_run(fixture, 200);
    assert_vector(fixture->player->up, VEC_UP, 0);
    assert_at_most(fixture_foot(fixture).x, 0.36f);
}

FIXTURE_TEST(a_jump_leaves_the_wall_at_a_jumps_speed_and_gravity_returns) {
    fixture_start(fixture, ROOM_WITH PLAYER_AT("8, 0, 5") EAST_WALL END);
    walk_to(fixture, vec(10, 4, 5));
    rest(fixture, 40);
    const vec3s start = fixture->body->position;
    fixture->keys->jump = true;
    rest(fixture, 30);
    assert_vector(fixture->player->up, VEC_UP, 0);
    assert_vector(fixture->body->position,
                  vec_add(start, vec(-sqrtf(2 * GRAVITY * JUMP_HEIGHT) / 2, -GRAVITY / 8, 0)), 0.01f);
}

FIXTURE_TEST(a_player_falls_off_the_end_of_the_paint_and_when_it_is_washed_away) {
    fixture_start(fixture, ROOM_WITH PLAYER_AT("8, 0, 5") STICKY("10, 0, 0", "10, 4, 10") END);
    fixture_look(fixture, 90, 0);
    walk_until_up(fixture, WEST);
    walk_until_up(fixture, VEC_UP);
    assert_between(fixture->body->position.y, 4, 4.5f);
    rest(fixture, 90);
    assert_at_most(fixture_foot(fixture).y, 0.01f);

    walk_to(fixture, vec(10, 3, 5));
    paint_splash(&fixture->game->paint, vec(9.8f, 3, 5), 1, GEL_WATER);
    rest(fixture, 60);
    assert_true(fixture->player->grounded && !player_is_on_wall(fixture->player));
}

FIXTURE_TEST(a_jump_at_a_painted_wall_catches_hold_of_it) {
    fixture_start(fixture, ROOM_WITH PLAYER_AT("9.6, 0, 5") STICKY("10, 1.75, 0", "10, 6, 10") END);
    fixture_look(fixture, 90, 0);
    fixture->keys->forward = INPUT_FULL_MOVE;
    fixture_run(fixture, 30);
    assert_false(player_is_on_wall(fixture->player));
    fixture->keys->jump = true;
    walk_until_up(fixture, WEST);
}

/* The ceiling is the only paint, so nothing but the crossing can have turned the player. */
FIXTURE_TEST(an_upside_down_portal_turns_a_player_for_as_long_as_there_is_paint_underfoot) {
    for (int is_painted = 0; is_painted < 2; is_painted++) {
        fixture_start(fixture,
                      ROOM_WITH PLAYER_AT("3, 0, 5") PORTAL(
                          "blue", "0, 1.4, 5", "east") "%s"
                                                       "{'type': 'portal', 'color': 'orange', 'at': [5, 4.6, "
                                                       "0], 'facing': 'south', 'up': 'down'}]",
                      is_painted ? CEILING : FAR_PAINT);
        fixture_look(fixture, 270, 0);
        fixture->keys->forward = INPUT_FULL_MOVE;
        for (int tick = 0; tick < 100; tick++)
            step_smoothly(fixture);
        assert_int_equal(fixture->body->crossings, 1);
        assert_vector(fixture->player->up, is_painted ? VEC_DOWN : VEC_UP, 0);
        assert_between(fixture_foot(fixture).y, is_painted ? 5.99f : 0, is_painted ? 6 : 0.01f);
        if (!is_painted)
            continue;
        fixture_aim(fixture, vec(5, 4.4f, 0));
        walk_until_up(fixture, VEC_UP);
        assert_true(fixture->player->grounded && fixture->body->crossings == 2 &&
                    !body_is_turned(fixture->body));
    }
}

FIXTURE_TEST(a_player_walks_floor_wall_portal_ceiling) {
    fixture_start(
        fixture, ROOM_WITH PLAYER_AT("7, 0, 5") EAST_WALL CEILING
        "{'type': 'portal', 'color': 'blue', 'at': [8.6, 6, 5], 'facing': 'down', 'up': 'east'}," PORTAL(
            "orange", "5, 4.6, 0", "south") END);
    fixture_look(fixture, 90, 0);
    walk_until_up(fixture, WEST);
    walk_until_up(fixture, VEC_DOWN);
    assert_int_equal(fixture->body->crossings, 1);
    rest(fixture, 1);
    assert_true(fixture->player->grounded);
    assert_at_least(fixture->body->velocity.z, 0.9f * WALK_SPEED);
    walk_to(fixture, vec(3, 6, 8));
}

FIXTURE_TEST(a_player_on_a_wall_ducks_through_an_upright_portal_beside_it) {
    fixture_start(fixture, ROOM_WITH PLAYER_AT("8, 0, 5") ALL_STICKY PORTAL("blue", "9.2, 3, 0", "south")
                               PORTAL("orange", "9.2, 3, 10", "north") END);
    walk_to(fixture, vec(10, 3, 5));
    fixture_look(fixture, 0, 0);
    fixture->keys->forward = INPUT_FULL_MOVE;
    for (int tick = 0; tick < 160; tick++)
        step_smoothly(fixture);
    assert_true(fixture->body->crossings == 1 && !fixture->player->crouched);
    assert_vector(fixture->player->up, WEST, 1e-3f);
}

FIXTURE_TEST(a_player_drops_into_a_portal_in_the_wall_that_they_walk_on) {
    fixture_start(fixture, ROOM_WITH PLAYER_AT("8, 0, 5") EAST_WALL PORTAL("blue", "10, 4, 5", "west")
                               PORTAL("orange", "3, 6, 3", "down") END);
    fixture_look(fixture, 90, 0);
    walk_until_up(fixture, WEST);
    walk_until_up(fixture, VEC_UP);
    assert_int_equal(fixture->body->crossings, 1);
    rest(fixture, 70);
    assert_true(fixture->player->grounded && !body_is_turned(fixture->body));
}

FIXTURE_TEST(one_who_lets_go_in_a_low_slot_crawls_out_and_stands_up) {
    fixture_start(fixture,
                  "'rooms': [{'min': [0, 0, 0], 'max': [10, 6, 10]}, {'min': [6, 2, -4], 'max': [10, 2.8, "
                  "0]}], 'entities': [" PLAYER_AT("8, 0, 5") STICKY("10, 0, -4", "10, 6, 10") END);
    walk_to(fixture, vec(10, 2.4f, 2));
    while (fixture->body->position.z > -2) {
        assert_true(fixture->game->tick < 900);
        autopilot_walk_to(fixture->game, 0,
                          vec(10, fixture->body->position.z > 0.5f ? 2.4f : fixture->body->position.y, -3),
                          fixture->keys);
        fixture_run(fixture, 1);
    }
    *fixture->keys = (PlayerInput){.jump = true};
    fixture_run(fixture, 60);
    assert_true(player_box_is_askew(fixture->player, fixture->body));
    assert_between(player_eye(fixture->game, 0).origin.y, 2, 2.8f);
    fixture_walk(fixture, 7, 3);
    assert_false(body_is_turned(fixture->body) || fixture->player->crouched);
}

FIXTURE_TEST(a_player_comes_down_a_wall_on_to_a_platform) {
    fixture_start(fixture, ROOM_WITH PLAYER_AT("8, 0, 8") EAST_WALL
                  "{'type': 'platform', 'min': [7, 1, 1], 'max': [10, 1.3, 4], 'path': [[0, 0.1, 0]], "
                  "'mode': 'hold'}]");
    walk_to(fixture, vec(10, 4, 8));
    walk_to(fixture, vec(10, 4, 2.5f));
    fixture_look(fixture, 270, 0);
    walk_until_up(fixture, VEC_UP);
    assert_true(fixture->player->grounded && fixture->body->ground != BODY_NONE);
}

FIXTURE_TEST(a_player_treads_on_a_button_on_the_wall) {
    fixture_start(fixture, ROOM_WITH PLAYER_AT("8, 0, 5") EAST_WALL
                  "{'type': 'floor_button', 'id': 'button', 'at': [10, 3, 5], 'mount': 'west'}]");
    walk_to(fixture, vec(10, 3, 5));
    rest(fixture, 30);
    assert_true(fixture_entity(fixture, "button")->on && player_is_on_wall(fixture->player));
}

FIXTURE_TEST(a_swimmer_climbs_out_by_a_painted_wall_and_floats_off_it_going_down) {
    fixture_start(fixture, ROOM_WITH PLAYER_AT("8, 1, 5") EAST_WALL
                  "{'type': 'basin', 'min': [0, 0, 0], 'max': [10, 3, 10], 'depth': 2.5}]");
    fixture_run(fixture, 90);
    fixture_look(fixture, 90, 0);
    walk_until_up(fixture, WEST);
    walk_to(fixture, vec(10, 5, 5));
    fixture_look(fixture, 270, 0);
    walk_until_up(fixture, VEC_UP);
    assert_true(fixture->player->swimming && fixture->body->position.y > 1.8f);
}

static void assert_stays(GameFixture *fixture, const Body *body, int ticks) {
    const vec3s place = body->position;
    fixture_run(fixture, ticks);
    assert_vector(body->position, place, 0);
}

FIXTURE_TEST(a_body_stays_where_it_strikes_the_paint_whatever_strikes_it_next) {
    const char *const types[] = {"cube", "ball", "prism"};
    for (int i = 0; i < 3 * COUNT_OF(types); i++) {
        fixture_start(fixture,
                      ROOM_WITH PLAYER_AT("1, 0, 1") EAST_WALL CUBE(
                          "other", "2, 0.4, 8") "{'type': '%s', 'id': 'body', 'at': [4, 0.4, 8]}]",
                      types[i % 3]);
        const float speed = (float[]){4, 15, 38}[i / 3];
        Body *body =
            fixture_put(fixture, "body", vec(8.6f, 4, 5), quat_from_yaw(20 * (float)i), vec(speed, 0, 0));
        fixture_run(fixture, 30);
        const float seconds = 1 / speed;
        assert_between(body->position.y, 3.95f - GRAVITY * seconds * seconds / 2, 4.05f);
        fixture_put(fixture, "other", vec_add(body->position, vec(-2, 0.1f, 0)), QUAT_IDENTITY,
                    vec(20, 0, 0));
        assert_stays(fixture, body, 90);
        assert_at_most(fixture_body(fixture, "other")->position.y, 0.6f);
    }
}

FIXTURE_TEST(a_stuck_cube_bears_a_stack_until_it_is_taken_washed_or_has_a_portal_behind_it) {
    for (int way = 0; way < 3; way++) {
        fixture_start(fixture, ROOM_WITH PLAYER_AT("8, 0, 5") STICKY("10, 1, 0", "10, 2, 10")
                                   CUBE("low", "9.6, 1.6, 5") CUBE("high", "9.35, 2.4, 5")
                                       PORTAL("orange", "2, 6, 2", "down") END);
        const Body *low = fixture_body(fixture, "low"), *high = fixture_body(fixture, "high");
        assert_stays(fixture, low, 90);
        assert_true(high->asleep && high->position.y > 2.39f && high->anchor == ANCHOR_NONE);
        if (way == 0) {
            fixture_use(fixture, low->position);
            fixture_look(fixture, 270, 0);
        } else if (way == 1) {
            paint_splash(&fixture->game->paint, vec(9.8f, 1.5f, 5), 1.5f, GEL_WATER);
        } else {
            assert_true(fixture_fire(fixture, PORTAL_BLUE, vec(10, 0.5f, 5)));
        }
        fixture_run(fixture, 90);
        assert_true(low->anchor == ANCHOR_NONE && high->position.y < 1.3f);
    }
}

FIXTURE_TEST(a_coated_cube_stays_on_a_bare_wall_until_water_reaches_it) {
    fixture_start(
        fixture,
        ROOM_WITH PLAYER_AT("7, 0, 5")
            CUBE("cube",
                 "5.5, 0.4, 5") "{'type': 'gel_pipe', 'gel': 'sticky', 'at': [5.5, 3, 5], 'facing': 'down'},"
                                "{'type': 'trigger', 'id': 'corner', 'min': [8, 0, 0], 'max': [10, 2, 2]},"
                                "{'type': 'gel_pipe', 'gel': 'water', 'at': [9.6, 5, 5], 'facing': 'down', "
                                "'when': 'corner'}]");
    const Body *cube = fixture_body(fixture, "cube");
    fixture_run(fixture, 60);
    fixture_use(fixture, cube->position);
    fixture_walk(fixture, 8.7f, 5);
    fixture_look(fixture, 90, 10);
    fixture_run(fixture, 40);
    fixture->keys->use = true;
    fixture_run(fixture, 1);
    assert_true(fixture_saw(fixture, EVENT_STUCK) && cube->position.y > 1.4f);
    assert_stays(fixture, cube, 120);
    fixture_walk(fixture, 8.5f, 1);
    fixture_run(fixture, 120);
    assert_at_most(cube->position.y, 0.41f);
}

FIXTURE_TEST(coated_cubes_hang_from_each_other_and_fall_together) {
    fixture_start(fixture, ROOM_WITH PLAYER_AT("1, 0, 1") FAR_PAINT CUBE("c", "5, 4, 5")
                               CUBE("b", "5, 4.8, 5") CUBE("a", "5, 5.6, 5") END);
    const char *const ids[] = {"a", "b", "c"};
    for (int i = 0; i < COUNT_OF(ids); i++)
        gel_coat(fixture->game, fixture_entity(fixture, ids[i])->body, GEL_STICKY);
    assert_stays(fixture, fixture_body(fixture, "c"), 60);
    gel_coat(fixture->game, fixture_entity(fixture, "a")->body, GEL_WATER);
    fixture_run(fixture, 90);
    assert_between(fixture_body(fixture, "a")->position.y, 1.95f, 2.05f);
}

FIXTURE_TEST(a_coated_cube_rides_under_a_platform_and_on_a_flap) {
    fixture_start(
        fixture,
        ROOM_WITH PLAYER_AT("1, 0, 9") FAR_PAINT CUBE("under", "2, 2.6, 2")
            CUBE("on", "6, 0.6, 6") "{'type': 'platform', 'id': 'lift', 'min': [1, 3, 1], 'max': [3, 3.3, "
                                    "3], 'path': [[4, 0, 0], [4, 2, 0]], 'speed': 3, 'mode': 'hold'},"
                                    "{'type': 'trigger', 'id': 'go', 'min': [2, 0, 8], 'max': [4, 2, 10]},"
                                    "{'type': 'flap', 'min': [5, 0, 4], 'max': [7, 0.2, 7], 'hinge': [[5, "
                                    "0.2, 4], [7, 0.2, 4]], 'angle': -90, 'when': 'go'}]");
    gel_coat(fixture->game, fixture_entity(fixture, "under")->body, GEL_STICKY);
    gel_coat(fixture->game, fixture_entity(fixture, "on")->body, GEL_STICKY);
    fixture_walk(fixture, 3, 9);
    fixture_run(fixture, 150);
    assert_vector(fixture_body(fixture, "under")->position, vec(6, 4.6f, 2), 0.02f);
    assert_vector(fixture_body(fixture, "on")->position, vec(6, 2.2f, 3.6f), 0.05f);
    assert_true(body_is_fixed(fixture_body(fixture, "under")) && body_is_fixed(fixture_body(fixture, "on")));
}

/* The doorway's top slides along the ceiling. */
FIXTURE_TEST(a_player_keeps_their_footing_out_of_a_moving_doorway) {
    fixture_start(
        fixture, ROOM_WITH PLAYER_AT("1, 0, 8") CEILING
        "{'type': 'platform', 'id': 'slab', 'min': [1, 3, 1], 'max': [4, 6, 1.3], 'path': [[5, 0, 0]], "
        "'speed': 1},"
        "{'type': 'doorway', 'id': 'a', 'to': 'b', 'at': [0, 1.25, 8], 'facing': 'east', 'size': [2, 2.5]},"
        "{'type': 'doorway', 'id': 'b', 'to': 'a', 'on': 'slab', 'at': [2.5, 4.75, 1.3], 'facing': 'south', "
        "'up': 'down', 'size': [2, 2.5]}]");
    fixture_look(fixture, 270, 0);
    fixture->keys->forward = INPUT_FULL_MOVE;
    fixture_run_until_crossed(fixture, fixture->body);
    assert_vector(fixture->player->up, VEC_DOWN, 0);
    fixture_run(fixture, 60);
    assert_vector(fixture->player->up, VEC_DOWN, 0);
    assert_true(fixture->player->grounded && fixture->body->position.z > 5);
}

FIXTURE_TEST(a_platform_pushes_a_stuck_cube_along_the_wall) {
    fixture_start(fixture, ROOM_WITH PLAYER_AT("1, 0, 9") EAST_WALL CUBE(
                               "cube", "9.6, 3, 4") "{'type': 'platform', 'min': [8, 2, 1], 'max': [10, 4, "
                                                    "2], 'path': [[0, 0, 4]], 'speed': 2, 'mode': 'hold'}]");
    fixture_run(fixture, 180);
    assert_vector(fixture_body(fixture, "cube")->position, vec(9.6f, 3, 6.4f), 0.06f);
}

/* Each tick of a climb is saved, and restored over another game, which must then go on alike. */
FIXTURE_TEST(a_save_in_the_middle_of_a_turn_restores_it_exactly) {
    fixture_start(fixture,
                  ROOM_WITH PLAYER_AT("8, 0, 5") CUBE("cube", "9.6, 3, 6") STICKY("9, 0, 4", "10, 6, 7") END);
    Game *other = game_start(&fixture->arena, fixture->game->level);
    paint_box(&other->paint, fixture->game->level->bounds, GEL_SPEED);
    enum { CAPACITY = 16384 };
    uint8_t *bytes = ARENA_NEW(&fixture->arena, uint8_t, CAPACITY);
    fixture_look(fixture, 90, 0);
    fixture->keys->forward = INPUT_FULL_MOVE;
    int ticks_on_wall = 0;
    for (int tick = 0; tick < 200; tick++) {
        assert_null(snapshot_restore(other, bytes, snapshot_write(fixture->game, bytes, CAPACITY)));
        game_tick(other, &fixture->input);
        fixture_run(fixture, 1);
        assert_true(game_hash(other) == game_hash(fixture->game));
        ticks_on_wall += player_is_on_wall(&other->players[0]);
    }
    assert_in_range(ticks_on_wall, 60, 190);
}

FIXTURE_TEST(the_prowls_bot_climbs_and_its_inspector_sees_what_hangs_on_nothing) {
    fixture_start(fixture, ROOM_WITH PLAYER_AT("8, 0, 5") CUBE("cube", "5, 0.4, 5")
                               STICKY("0, 0.1, 0", "10, 6, 10") END);
    Episode episode = {.level = fixture->game->level};
    episode_play(&episode, 1, EPISODE_TICKS);
    assert_int_equal(episode.fault.kind, FAULT_NONE);
    assert_at_least((float)episode.coverage.armed[INVARIANT_FOOTING], 0.25f * EPISODE_TICKS);

    for (int is_player = 0; is_player < 2; is_player++) {
        fixture_start(fixture, ROOM_WITH PLAYER_AT("5, 2, 2") CUBE("cube", "5, 3, 5") FAR_PAINT END);
        fixture->player->up = is_player ? WEST : VEC_UP;
        fixture->body->rotation = floor_turn(VEC_UP, fixture->player->up);
        fixture_body(fixture, "cube")->anchor = is_player ? ANCHOR_NONE : ANCHOR_SURFACE;
        Fault fault = NO_FAULT;
        for (int tick = 0; tick < 20 && fault.kind == FAULT_NONE; tick++) {
            footing_before_tick(&fixture->checker.footing, fixture->game, &fixture->input);
            fault = footing_check(&fixture->checker.footing, fixture->game, &fixture->checker.coverage);
        }
        assert_int_equal(fault.kind, FAULT_UNSUPPORTED);
    }
    fixture_start(fixture, ROOM_WITH PLAYER_AT("9.6, 0, 5") EAST_WALL END);
    footing_before_tick(&fixture->checker.footing, fixture->game, &fixture->input);
    fixture->player->up = WEST;
    assert_int_equal(footing_check(&fixture->checker.footing, fixture->game, &fixture->checker.coverage).kind,
                     FAULT_VIEW_JUMPS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_ROW(one_key_takes_a_player_round_a_room_with_a_cube_in_hand),
        FIXTURE_ROW(a_player_goes_over_a_block_and_over_a_thin_wall),
        FIXTURE_ROW(a_slope_of_any_steepness_becomes_the_floor),
        FIXTURE_ROW(a_bare_wall_and_a_glancing_touch_turn_nobody),
        FIXTURE_ROW(a_jump_leaves_the_wall_at_a_jumps_speed_and_gravity_returns),
        FIXTURE_ROW(a_player_falls_off_the_end_of_the_paint_and_when_it_is_washed_away),
        FIXTURE_ROW(a_jump_at_a_painted_wall_catches_hold_of_it),
        FIXTURE_ROW(an_upside_down_portal_turns_a_player_for_as_long_as_there_is_paint_underfoot),
        FIXTURE_ROW(a_player_walks_floor_wall_portal_ceiling),
        FIXTURE_ROW(a_player_on_a_wall_ducks_through_an_upright_portal_beside_it),
        FIXTURE_ROW(a_player_drops_into_a_portal_in_the_wall_that_they_walk_on),
        FIXTURE_ROW(one_who_lets_go_in_a_low_slot_crawls_out_and_stands_up),
        FIXTURE_ROW(a_player_comes_down_a_wall_on_to_a_platform),
        FIXTURE_ROW(a_player_treads_on_a_button_on_the_wall),
        FIXTURE_ROW(a_swimmer_climbs_out_by_a_painted_wall_and_floats_off_it_going_down),
        FIXTURE_ROW(a_body_stays_where_it_strikes_the_paint_whatever_strikes_it_next),
        FIXTURE_ROW(a_stuck_cube_bears_a_stack_until_it_is_taken_washed_or_has_a_portal_behind_it),
        FIXTURE_ROW(a_coated_cube_stays_on_a_bare_wall_until_water_reaches_it),
        FIXTURE_ROW(coated_cubes_hang_from_each_other_and_fall_together),
        FIXTURE_ROW(a_coated_cube_rides_under_a_platform_and_on_a_flap),
        FIXTURE_ROW(a_player_keeps_their_footing_out_of_a_moving_doorway),
        FIXTURE_ROW(a_platform_pushes_a_stuck_cube_along_the_wall),
        FIXTURE_ROW(a_save_in_the_middle_of_a_turn_restores_it_exactly),
        FIXTURE_ROW(the_prowls_bot_climbs_and_its_inspector_sees_what_hangs_on_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
