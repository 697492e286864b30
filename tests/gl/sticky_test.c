/* Every frame of a walk on sticky gel, through the player's own eyes. */
#include "gl/gl_fixture.h"

#include "game/tuning.h"

/* The east wall leads up into a portal in the ceiling, whose partner is at the top of the north wall. */
static const char room[] =
    "{'format': 1, 'name': 'Room', 'rooms': [{'min': [0, 0, 0], 'max': [7, 4, 6]}],"
    " 'solids': [{'min': [2, 2.5, 3], 'max': [4, 4, 3.1]}], 'entities': ["
    "{'type': 'player', 'at': [6, 0, 3], 'yaw': 90}, {'type': 'cube', 'at': [6.6, 2, 4.5]},"
    "{'type': 'paint', 'gel': 'sticky', 'min': [0, 0.1, 0.1], 'max': [7, 4, 6]},"
    "{'type': 'portal', 'color': 'blue', 'at': [5.6, 4, 3], 'facing': 'down', 'up': 'east'},"
    "{'type': 'portal', 'color': 'orange', 'at': [3, 2.6, 0], 'facing': 'south'}]}";

#define FRAMES_PER_TICK 2

static Transform camera_of(SceneFixture *fixture) {
    const Frame *frame = fixture_plan(fixture);
    return frame->views[frame->viewports[0].root].camera;
}

/* The eye may go at four times a walk, and the view turn by 6 degrees a tick, or by 10 while it rolls. */
static void assert_follows(const SceneFixture *fixture, Transform before, const Transform *after) {
    if (vec_distance(before.origin, after->origin) > 1)
        before = transform_compose(&fixture->game->world.openings[PORTAL_BLUE].through, &before);
    assert_at_most(vec_distance(before.origin, after->origin),
                   4 * WALK_SPEED * TICK_SECONDS / FRAMES_PER_TICK);
    for (int axis = 0; axis < 3; axis++)
        assert_at_most(vec_distance(before.basis.axis[axis], after->basis.axis[axis]),
                       0.11f / FRAMES_PER_TICK);
}

/* The caster knows nothing of near planes, so a frame that agrees with it shows no rock and no void. */
TEST(no_frame_of_floor_wall_portal_ceiling_and_a_thin_beam_jumps_or_shows_rock) {
    SceneFixture fixture;
    gl_fixture_open(&fixture, room);
    fixture.request.width = 48;
    fixture.request.height = 27;
    const vec3s ups[] = {vec(-1, 0, 0), VEC_DOWN, vec(0, 0, -1), VEC_DOWN, vec(0, 0, 1), VEC_DOWN};
    int turns = 0, through = 0;
    Transform camera = camera_of(&fixture);
    for (int tick = 0; tick < 230; tick++) {
        fixture_tick(&fixture, (PlayerInput){.forward = turns < COUNT_OF(ups) ? INPUT_FULL_MOVE : 0});
        turns += turns < COUNT_OF(ups) && vec_distance(fixture.game->players[0].up, ups[turns]) < 1e-3f;
        for (int frame = 1; frame <= FRAMES_PER_TICK; frame++) {
            fixture.request.blend = (float)frame / FRAMES_PER_TICK;
            const Transform next = camera_of(&fixture);
            assert_follows(&fixture, camera, &next);
            camera = next;
            const Verdict verdict = assert_matches_caster(&fixture);
            assert_int_equal(verdict.escaped, 0);
            through += verdict.through;
        }
    }
    assert_int_equal(turns, COUNT_OF(ups));
    assert_true(through > 10000 && camera.basis.axis[AXIS_UP].y < -0.99f);
    fixture_close(&fixture);
}

/* A sidestep on to a wall turns the view about the line of sight, and a step forwards turns that line itself.
 */
TEST(without_view_roll_the_horizon_is_level_at_once_and_the_line_of_sight_still_swings) {
    SceneFixture fixture;
    gl_fixture_open(&fixture, room);
    for (int sidesteps = 0; sidesteps < 2; sidesteps++) {
        fixture_restart(&fixture);
        fixture.game->players[0].yaw = sidesteps ? 0 : 90;
        for (int tick = 0; !player_is_on_wall(&fixture.game->players[0]); tick++) {
            assert_true(tick < 60);
            fixture_tick(&fixture, sidesteps ? (PlayerInput){.right = INPUT_FULL_MOVE}
                                             : (PlayerInput){.forward = INPUT_FULL_MOVE});
        }
        for (int steadiness = 0; steadiness < 2; steadiness++) {
            fixture.request.viewers[0].steadiness = (float)steadiness;
            const vec3s up = sidesteps && steadiness ? vec(-1, 0, 0) : VEC_UP;
            assert_at_most(vec_distance(camera_of(&fixture).basis.axis[AXIS_UP], up), 0.01f);
            assert_matches_caster(&fixture);
        }
    }
    fixture_close(&fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_frame_of_floor_wall_portal_ceiling_and_a_thin_beam_jumps_or_shows_rock),
        cmocka_unit_test(without_view_roll_the_horizon_is_level_at_once_and_the_line_of_sight_still_swings),
    };
    return cmocka_run_group_tests(tests, gl_fixture_start, gl_fixture_stop);
}
