/* The inspector must notice each kind of fault, or a clean prowl would mean nothing. */
#include "game/game_fixture.h"

#include "replay/soak/episode.h"

#define SCENE                                                                                                \
    HALL_WITH WALL_PORTALS PLAYER_AT("10, 0, 10") CUBE("cube", "5, 3, 5") CUBE("other", "15, 0.4, 15") "]"

/* Judges the bodies where they are. A tick would first push them out. */
static FaultKind penetration_fault(GameFixture *fixture) {
    return penetration_check(fixture->checker.overlaps, fixture->game, &fixture->checker.coverage).kind;
}

static FaultKind next_fault(GameFixture *fixture) {
    return invariants_tick(&fixture->checker, fixture->game, &fixture->input).kind;
}

static FaultKind fault_with_cube_at(GameFixture *fixture, vec3s position) {
    fixture_start(fixture, SCENE);
    world_put_body(&fixture->game->world, fixture_entity(fixture, "cube")->body, position, QUAT_IDENTITY);
    return penetration_fault(fixture);
}

FIXTURE_TEST(notices_a_body_in_rock_but_not_one_in_a_portal) {
    assert_int_equal(fault_with_cube_at(fixture, vec(5, 0.385f, 5)), FAULT_NONE);
    assert_int_equal(fault_with_cube_at(fixture, vec(5, 0.375f, 5)), FAULT_IN_ROCK);
    assert_int_equal(fault_with_cube_at(fixture, vec(10.4f, 1, 0.1f)), FAULT_NONE);
    assert_int_equal(fault_with_cube_at(fixture, vec(10.43f, 1, 0.1f)), FAULT_IN_ROCK);
}

/* A closed portal leaves a tilted cube sunk to its centre in a flap, with its corners below the floor. */
FIXTURE_TEST(passes_a_body_whose_recess_is_deeper_than_its_flap) {
    fixture_start(
        fixture,
        HALL_WITH PLAYER_AT("10, 0, 10") CUBE(
            "cube",
            "5, 3, 5") "{'type': 'flap', 'min': [3, 0, 3], "
                       "'max': [7, 0.3, 7], 'hinge': [[3, 0, 3], [7, 0, 3]], 'angle': -45, 'when': 'knob'},"
                       "{'type': 'switch', 'id': 'knob', 'at': [15, 0, 15]}]");
    world_put_body(&fixture->game->world, fixture_entity(fixture, "cube")->body, vec(5, 0.299999f, 5),
                   quat_from_axis_angle(vec(1, 0, 0), 45));
    Body *cube = fixture_body(fixture, "cube");
    Basis upwards = {{vec(1, 0, 0), vec(0, 0, -1), VEC_UP}};
    cube->ejects[cube->eject_count++] = (EjectVolume){{upwards, vec(5, 0.3f, 5)}, 0.7f, 1.2f, 0.6f};
    assert_int_equal(penetration_fault(fixture), FAULT_NONE);
    cube->eject_count = 0;
    assert_int_equal(penetration_fault(fixture), FAULT_IN_ROCK);
}

FIXTURE_TEST(notices_a_body_that_is_lost_or_not_finite) {
    assert_int_equal(fault_with_cube_at(fixture, vec(5, -3, 5)), FAULT_LOST);
    assert_int_equal(fault_with_cube_at(fixture, vec(10, 1, -0.6f)), FAULT_LOST);
    fixture_start(fixture, SCENE);
    fixture_run(fixture, 60);
    assert_true(fixture_body(fixture, "other")->asleep);
    fixture_body(fixture, "other")->angular_velocity.x = NAN;
    assert_int_equal(next_fault(fixture), FAULT_NOT_FINITE);
}

/* A block stands 0.2 m before the exit. The player's box reaches 0.35 m from its centre. */
FIXTURE_TEST(notices_a_players_far_copy_in_rock) {
    const float distances[] = {0.16f, 0.1f};
    for (int i = 0; i < COUNT_OF(distances); i++) {
        fixture_start(
            fixture, HALL
            "'solids': [{'min': [18, 0, 8], 'max': [19.8, 3, 12]}], 'entities': [" WALL_PORTALS PLAYER_AT(
                "10, 0, 10") "]");
        world_put_body(&fixture->game->world, fixture->player->body, vec(10, 0.901f, distances[i]),
                       QUAT_IDENTITY);
        assert_int_equal(penetration_fault(fixture), i == 0 ? FAULT_NONE : FAULT_IMAGE_IN_ROCK);
    }
}

FIXTURE_TEST(notices_a_deep_overlap_at_once_and_a_shallow_one_that_lasts) {
    assert_int_equal(fault_with_cube_at(fixture, vec(15.5f, 0.4f, 15)), FAULT_OVERLAP);
    assert_int_equal(fault_with_cube_at(fixture, vec(15.7f, 0.4f, 15)), FAULT_NONE);
    for (int tick = 1; tick < INVARIANT_OVERLAP_TICKS; tick++)
        assert_int_equal(penetration_fault(fixture), FAULT_NONE);
    assert_int_equal(penetration_fault(fixture), FAULT_OVERLAP);
}

/* The first cube reaches 0.35 m out of the orange portal, and so as far into the second. */
FIXTURE_TEST(notices_an_overlap_beyond_a_portal) {
    fixture_start(fixture, SCENE);
    fixture_put(fixture, "other", vec(19.59f, 1, 10), QUAT_IDENTITY, VEC_ZERO);
    world_put_body(&fixture->game->world, fixture_entity(fixture, "cube")->body, vec(10, 1, 0.05f),
                   QUAT_IDENTITY);
    assert_int_equal(penetration_fault(fixture), FAULT_OVERLAP);
}

/* The allowance is the work of a lift of 2 cm, however high up the body is. */
FIXTURE_TEST(notices_energy_from_nowhere) {
    fixture_start(fixture, SCENE);
    fixture_run(fixture, 3);
    fixture_body(fixture, "cube")->position.y += 0.015f;
    assert_int_equal(next_fault(fixture), FAULT_NONE);
    fixture_body(fixture, "cube")->position.y += 0.015f;
    assert_int_equal(next_fault(fixture), FAULT_ENERGY);
}

FIXTURE_TEST(a_body_that_a_player_holds_excuses_no_other) {
    fixture_start(fixture,
                  HALL_WITH PLAYER_AT("10, 0, 10") CUBE("held", "10, 0.4, 8.5") CUBE("cube", "5, 9, 5") "]");
    fixture_use(fixture, vec(10, 0.4f, 8.5f));
    assert_true(fixture_body(fixture, "held")->held);
    fixture_body(fixture, "cube")->velocity.x += 1;
    assert_int_equal(next_fault(fixture), FAULT_ENERGY);
}

static FaultKind fault_after_a_second_of_crossing(GameFixture *fixture, BodyId body) {
    InvariantChecker *checker = &fixture->checker;
    fixture->game->world.bodies[body].crossed = PORTAL_BLUE;
    FaultKind fault = FAULT_NONE;
    for (int tick = 0; tick < TICKS_PER_SECOND && fault == FAULT_NONE; tick++)
        fault = mobility_check(&checker->mobility, fixture->game, &fixture->input, &checker->coverage).kind;
    return fault;
}

FIXTURE_TEST(notices_a_body_that_crosses_slowly_at_every_tick) {
    fixture_start(fixture, SCENE);
    assert_int_equal(fault_after_a_second_of_crossing(fixture, fixture_entity(fixture, "cube")->body),
                     FAULT_CHATTERS);
}

FIXTURE_TEST(a_player_in_a_tractor_may_cross_to_and_fro_only_by_choice) {
    fixture_start(fixture, SCENE);
    Player *player = &fixture->game->players[0];
    player->grounded = false;
    player->in_tractor = true;
    fixture->input.players[0].forward = INPUT_FULL_MOVE;
    assert_int_equal(fault_after_a_second_of_crossing(fixture, player->body), FAULT_NONE);
    fixture->input.players[0].forward = 0;
    assert_int_equal(fault_after_a_second_of_crossing(fixture, player->body), FAULT_CHATTERS);
}

/* A check that is switched off most of the time, or a bot that keeps bodies away from portals, proves little.
 */
FIXTURE_TEST(the_bot_finds_no_fault_with_the_checks_armed_and_bodies_crossing) {
    const float least_shares[INVARIANT_COUNT] = {
        [INVARIANT_ROCK] = 1,     [INVARIANT_PORTAL_IMAGE] = 1, [INVARIANT_OVERLAP] = 0.9f,
        [INVARIANT_MOBILITY] = 1, [INVARIANT_ENERGY] = 0.8f,    [INVARIANT_CROSSING_ENERGY] = 0.8f,
        [INVARIANT_VOLUME] = 1};
    const int episodes = 6;
    fixture_start(fixture,
                  "'rooms': [{'min': [0, 0, 0], 'max': [7, 4, 6]}], 'entities': [" PLAYER_AT("3, 0, 3")
                      CUBE("a", "1, 0.4, 1") CUBE("b", "6, 0.4, 1")
                          CUBE("c", "1, 0.4, 5") "{'type': 'ball', 'at': [6, 0.4, 5]},"
                                                 "{'type': 'basin', 'min': [0, 0, 0], 'max': [2, 1, 2], "
                                                 "'depth': 0.3, 'spring': true}]");
    Episode episode = {.level = fixture->game->level};
    for (int seed = 1; seed <= episodes; seed++) {
        episode_play(&episode, (uint32_t)seed, EPISODE_TICKS);
        assert_int_equal(episode.fault.kind, FAULT_NONE);
    }
    for (Invariant invariant = 0; invariant < INVARIANT_COUNT; invariant++) {
        if (invariant == INVARIANT_FOOTING)
            continue; /* there is no gel here; tests/game/sticky_test.c arms it */
        assert_true(episode.coverage.due[invariant] > 0);
        assert_at_least((float)episode.coverage.armed[invariant] / (float)episode.coverage.due[invariant],
                        least_shares[invariant]);
    }
    assert_at_least((float)episode.body_crossings, 20.0f * (float)episodes);
}

#define CELL                                                                                                 \
    "'rooms': [{'min': [0, 0, 0], 'max': [0.71, 1.81, 0.71]}], 'entities': [" PLAYER_AT("0.355, 0, 0.355") "]"

static void count_lines(void *context, const char *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        *(int *)context += bytes[i] == '\n';
}

/* A player in a cell of its own size is wedged after two still seconds, whatever the bot did before. */
FIXTURE_TEST(a_failure_is_shortened_to_the_ticks_that_it_needs) {
    fixture_start(fixture, CELL);
    Episode episode = {.level = fixture->game->level,
                       .ticks = ARENA_NEW(&fixture->arena, EpisodeTick, EPISODE_TICKS)};
    episode_play(&episode, 1, EPISODE_TICKS);
    assert_int_equal(episode.fault.kind, FAULT_WEDGED);
    episode_minimize(&episode);
    assert_int_equal(episode.fault.kind, FAULT_WEDGED);
    assert_between((float)episode.tick_count, INVARIANT_WEDGED_TICKS, INVARIANT_WEDGED_TICKS + 2);
    int lines = 0;
    episode_write(&episode, "cell.json", (TextSink){&lines, count_lines});
    assert_between((float)lines, 4, 16);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_ROW(notices_a_body_in_rock_but_not_one_in_a_portal),
        FIXTURE_ROW(passes_a_body_whose_recess_is_deeper_than_its_flap),
        FIXTURE_ROW(notices_a_body_that_is_lost_or_not_finite),
        FIXTURE_ROW(notices_a_players_far_copy_in_rock),
        FIXTURE_ROW(notices_a_deep_overlap_at_once_and_a_shallow_one_that_lasts),
        FIXTURE_ROW(notices_an_overlap_beyond_a_portal),
        FIXTURE_ROW(notices_energy_from_nowhere),
        FIXTURE_ROW(a_body_that_a_player_holds_excuses_no_other),
        FIXTURE_ROW(notices_a_body_that_crosses_slowly_at_every_tick),
        FIXTURE_ROW(a_player_in_a_tractor_may_cross_to_and_fro_only_by_choice),
        FIXTURE_ROW(the_bot_finds_no_fault_with_the_checks_armed_and_bodies_crossing),
        FIXTURE_ROW(a_failure_is_shortened_to_the_ticks_that_it_needs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
