/* The keys and the placing of gels, beams, flaps, turrets and helpers. */
#include "compiling.h"
#include "level/binary.h"

/* Lies on the floor, and stands up to face north, with its top at z = 2. */
#define FLAP(hinge) "{'type': 'flap', 'min': [2, 0, 2], 'max': [4, 0.2, 5], 'angle': 90, 'hinge': " hinge "}"
#define HINGE "[[4, 0.2, 2], [2, 0.2, 2]]"
#define HELPER(at, facing) "{'type': 'placement_helper', 'at': " at ", 'facing': '" facing "'}"
#define LAUNCHER(target, apex) "{'type': 'launcher', 'at': [0, 0, 0], 'target': " target ", 'apex': " apex "}"

static const EntityDef *second_entity(const char *json) {
    return &compiled(json)->entities[1];
}

static const char *decoding_fault(const Level *level) {
    size_t size = 0;
    void *bytes = level_encode(test_arena(), level, &size);
    return level_decode(&(Level){0}, bytes, size);
}

TEST(a_hinge_is_two_points_that_are_apart) {
    const EntityDef *flap = second_entity(WITH_ENTITIES(FLAP(HINGE)));
    assert_vec_near(flap->hinge[0], vec(4, 0.2f, 2), 0);
    assert_vec_near(flap->hinge[1], vec(2, 0.2f, 2), 0);
    assert_only_error(refused(WITH_ENTITIES(FLAP("[2, 0, 2]"))), "hinge: expected two points, [[x, y, z],");
    assert_only_error(refused(WITH_ENTITIES(FLAP("[[2, 0, 2]]"))), "expected two points");
    assert_only_error(refused(WITH_ENTITIES(FLAP("[[2, 0, 2], [4, 0]]"))),
                      "hinge[1]: expected three numbers");
    assert_only_error(refused(WITH_ENTITIES(FLAP("[[2, 0, 2], [2, 0, 2]]"))), "two points that are apart");
}

TEST(whatever_faces_a_way_has_a_unit_facing_and_a_top_square_to_it) {
    const char *types[] = {"'laser', 'up': [0, 9, 1]",
                           "'bridge'",
                           "'tractor'",
                           "'pellet_gun'",
                           "'catcher'",
                           "'relay'",
                           "'pellet_socket'",
                           "'gel_pipe', 'gel': 'white'"};
    for (int i = 0; i < COUNT_OF(types); i++) {
        TestBuffer buffer = {0};
        buffer_printf(&buffer, WITH_ENTITIES("{'type': %s, 'at': [5, 3, 5], 'facing': [0, 3, -4]}"),
                      types[i]);
        const EntityDef *def = second_entity(buffer.items);
        assert_vec_near(def->facing, vec(0, 0.6f, -0.8f), 1e-6f);
        assert_vec_near(def->up, vec(0, 0.8f, 0.6f), 1e-6f);
    }
    const EntityDef *pipe =
        second_entity(WITH_ENTITIES("{'type': 'gel_pipe', 'at': [5, 5, 5], 'gel': 'speed'}"));
    assert_vec_near(pipe->facing, vec(0, -1, 0), 0);
    assert_vec_near(pipe->up, VEC_NORTH, 0);
    assert_int_equal(pipe->gel, GEL_SPEED);
}

TEST(prisms_and_turrets_can_be_dropped_and_accepted) {
    const Level *level = compiled(
        WITH_ENTITIES("{'type': 'prism', 'id': 'p'}, {'type': 'dropper', 'drops': 'p', 'at': [2, 5, 2]},"
                      "{'type': 'turret', 'id': 't'}, {'type': 'dropper', 'drops': 't', 'at': [4, 6, 2]},"
                      "{'type': 'floor_button', 'at': [5, 0, 5], 'accepts': ['prism', 'turret']}"));
    assert_int_equal(level->entities[1].dropper, 2);
    assert_between(6 - TURRET_HEIGHT / 2 - level->entities[4].at.y, 0, 0.03f);
    assert_int_equal(level->entities[5].accepts.types, MOVER_BIT(ENTITY_PRISM) | MOVER_BIT(ENTITY_TURRET));
    assert_null(decoding_fault(level));
}

TEST(a_turret_is_placed_by_its_foot_and_must_be_clear_of_solid) {
    const EntityDef *turret = second_entity(WITH_ENTITIES("{'type': 'turret', 'at': [0.25, 0, 5]}"));
    assert_true(turret->has_at);
    assert_vec_near(turret->at, vec(0.25f, 0, 5), 0);
    assert_only_error(refused(WITH_ENTITIES("{'type': 'turret', 'at': [5, 5, 5]}")),
                      "puts the turret inside solid ('at' is the foot of a box 0.5 wide and 1.1 high)");
    assert_only_error(refused(WITH_ENTITIES("{'type': 'turret', 'at': [0.25, 0, 5], 'yaw': 45}")),
                      "inside solid");
    assert_only_error(
        refused(WITH_ENTITIES("{'type': 'turret', 'at': [5, 0, 5]}, {'type': 'flap', 'min': [4, 0, 4],"
                              "'max': [6, 2, 6], 'angle': 5, 'hinge': " HINGE "}")),
        "the flap of entities[2]");
}

/* The longest level flight at 40 m/s is v * v / g = 106.7 m, and a quarter as high. */
TEST(a_launcher_that_would_break_the_speed_limit_is_refused) {
    compiled(WITH_ENTITIES(LAUNCHER("[106, 0, 0]", "26.5")));
    assert_only_error(refused(WITH_ENTITIES(LAUNCHER("[0, 0, 108]", "27"))),
                      "target: the flight to [0, 0, 108] reaches 40.2 m/s, over the speed limit of 40");
    assert_only_error(refused(WITH_ENTITIES(LAUNCHER("[30, 0, 0]", "1"))), "try a higher 'apex'");
    assert_only_error(refused(WITH_ENTITIES(LAUNCHER("[1, -50, 0]", "5"))), "try a lower 'apex'");
}

TEST(a_placement_helper_needs_a_wall_of_any_surface) {
    const EntityDef *helper =
        second_entity(ROOM "'panels': [{'min': [0, 0, 0], 'max': [10, 6, 0], 'surface': 'dark'}],"
                           "'entities': [" PLAYER ", " HELPER("[5, 2, 0.03]", "south") "]}");
    assert_vec_near(helper->at, vec(5, 2, 0), 0);
    assert_only_error(refused(WITH_ENTITIES(HELPER("[5, 2, 1]", "south"))),
                      "on no wall (did you mean [5, 2, 0]?)");
}

TEST(a_placement_helper_may_be_wherever_a_flap_or_platform_rests) {
    compiled(WITH_ENTITIES(FLAP(HINGE) ", " HELPER("[3, 0.2, 3.5]", "up")));
    compiled(WITH_ENTITIES(FLAP(HINGE) ", " HELPER("[3, 1.7, 2]", "north")));
    assert_only_error(refused(WITH_ENTITIES(FLAP(HINGE) ", " HELPER("[3, 1.7, 4]", "north"))), "on no wall");
    compiled(WITH_ENTITIES(
        "{'type': 'platform', 'min': [0, 0, 0], 'max': [4, 1, 4], 'path': [[0, 2, 0]]}, " HELPER("[2, 3, 2]",
                                                                                                 "up")));
}

TEST(a_compiled_level_with_no_axis_or_no_arc_is_not_decoded) {
    const Level *level = compiled(WITH_ENTITIES(FLAP(HINGE) ", " LAUNCHER("[5, 0, 5]", "2")));
    EntityDef *entities = (EntityDef *)level->entities;
    assert_null(decoding_fault(level));
    entities[2].apex = 0;
    assert_non_null(decoding_fault(level));
    entities[2].apex = 2;
    entities[1].hinge[1] = entities[1].hinge[0];
    assert_non_null(decoding_fault(level));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hinge_is_two_points_that_are_apart),
        cmocka_unit_test(whatever_faces_a_way_has_a_unit_facing_and_a_top_square_to_it),
        cmocka_unit_test(prisms_and_turrets_can_be_dropped_and_accepted),
        cmocka_unit_test(a_turret_is_placed_by_its_foot_and_must_be_clear_of_solid),
        cmocka_unit_test(a_launcher_that_would_break_the_speed_limit_is_refused),
        cmocka_unit_test(a_placement_helper_needs_a_wall_of_any_surface),
        cmocka_unit_test(a_placement_helper_may_be_wherever_a_flap_or_platform_rests),
        cmocka_unit_test(a_compiled_level_with_no_axis_or_no_arc_is_not_decoded),
    };
    return cmocka_run_group_tests(tests, NULL, release_memory);
}
