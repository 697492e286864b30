/* The inspector must notice each kind of fault, or a clean prowl would mean nothing. */
#include "game/rig.h"

#include "app/prowl/episode.h"

#define SCENE HALL_WITH WALL_PORTALS PLAYER_AT("10, 0, 10") CUBE("cube", "5, 3, 5") "]"

static FaultKind fault_with_cube_at(Rig *rig, vec3s position) {
    rig_start(rig, SCENE);
    world_put_body(&rig->game->world, rig_entity(rig, "cube")->body, position, QUAT_IDENTITY);
    return inspector_check(&rig->inspector, rig->game).kind;
}

RIG_TEST(notices_a_body_in_rock_but_not_one_in_a_portal) {
    assert_int_equal(fault_with_cube_at(rig, vec(5, 0.385f, 5)), FAULT_NONE);
    assert_int_equal(fault_with_cube_at(rig, vec(5, 0.375f, 5)), FAULT_IN_ROCK);
    assert_int_equal(fault_with_cube_at(rig, vec(10.4f, 1, 0.1f)), FAULT_NONE);
    assert_int_equal(fault_with_cube_at(rig, vec(10.43f, 1, 0.1f)), FAULT_IN_ROCK);
}

/* A closed portal leaves a tilted cube sunk to its centre in a flap, with its corners below the floor. */
RIG_TEST(passes_a_body_whose_recess_is_deeper_than_its_flap) {
    rig_start(
        rig,
        HALL_WITH PLAYER_AT("10, 0, 10") CUBE(
            "cube",
            "5, 3, 5") "{'type': 'flap', 'min': [3, 0, 3], "
                       "'max': [7, 0.3, 7], 'hinge': [[3, 0, 3], [7, 0, 3]], 'angle': -45, 'when': 'knob'},"
                       "{'type': 'switch', 'id': 'knob', 'at': [15, 0, 15]}]");
    world_put_body(&rig->game->world, rig_entity(rig, "cube")->body, vec(5, 0.299999f, 5),
                   quat_from_axis(vec(1, 0, 0), 45));
    Body *cube = rig_body(rig, "cube");
    Basis upwards = {{vec(1, 0, 0), vec(0, 0, -1), VEC_UP}};
    cube->recesses[cube->recess_count++] = (Recess){{upwards, vec(5, 0.3f, 5)}, 0.7f, 1.2f, 0.6f};
    assert_int_equal(inspector_check(&rig->inspector, rig->game).kind, FAULT_NONE);
    cube->recess_count = 0;
    assert_int_equal(inspector_check(&rig->inspector, rig->game).kind, FAULT_IN_ROCK);
}

RIG_TEST(notices_a_body_that_is_lost_or_not_finite) {
    assert_int_equal(fault_with_cube_at(rig, vec(5, -3, 5)), FAULT_LOST);
    assert_int_equal(fault_with_cube_at(rig, vec(10, 1, -0.6f)), FAULT_LOST);
    rig_start(rig, SCENE);
    rig_body(rig, "cube")->velocity.x = NAN;
    assert_int_equal(inspector_check(&rig->inspector, rig->game).kind, FAULT_NOT_FINITE);
}

RIG_TEST(notices_energy_from_nowhere) {
    rig_start(rig, SCENE);
    rig_run(rig, 3);
    rig_body(rig, "cube")->position.y += 0.02f;
    assert_int_equal(inspector_check(&rig->inspector, rig->game).kind, FAULT_NONE);
    rig_body(rig, "cube")->position.y += 0.02f;
    assert_int_equal(inspector_check(&rig->inspector, rig->game).kind, FAULT_ENERGY);
}

#define CELL                                                                                                 \
    "'rooms': [{'min': [0, 0, 0], 'max': [0.71, 1.81, 0.71]}], 'entities': [" PLAYER_AT("0.355, 0, 0.355") "]"

static void count_lines(void *context, const char *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        *(int *)context += bytes[i] == '\n';
}

/* A player in a cell of its own size is wedged after two still seconds, whatever the bot did before. */
RIG_TEST(a_failure_is_shortened_to_the_ticks_that_it_needs) {
    rig_start(rig, CELL);
    Episode episode = {.level = rig->game->level, .turns = ARENA_NEW(&rig->arena, Turn, EPISODE_TICKS)};
    episode_play(&episode, 1, EPISODE_TICKS);
    assert_int_equal(episode.fault.kind, FAULT_WEDGED);
    episode_shorten(&episode);
    assert_int_equal(episode.fault.kind, FAULT_WEDGED);
    assert_between((float)episode.tick_count, INSPECTOR_WEDGED_TICKS, INSPECTOR_WEDGED_TICKS + 2);
    int lines = 0;
    episode_write(&episode, "cell.json", (TextSink){&lines, count_lines});
    assert_between((float)lines, 4, 16);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_ROW(notices_a_body_in_rock_but_not_one_in_a_portal),
        RIG_ROW(passes_a_body_whose_recess_is_deeper_than_its_flap),
        RIG_ROW(notices_a_body_that_is_lost_or_not_finite),
        RIG_ROW(notices_energy_from_nowhere),
        RIG_ROW(a_failure_is_shortened_to_the_ticks_that_it_needs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
