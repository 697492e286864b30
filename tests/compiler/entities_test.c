/* Entities' keys, defaults and snapping, and the published descriptions of the format. */
#include <string.h>

#include "compiler/format/describe.h"
#include "compiler/format/object_reader.h"
#include "compiling.h"

static const EntityDef *named(const Level *level, const char *id) {
    assert_int_not_equal(level_find_entity(level, id), ENTITY_NONE);
    return &level->entities[level_find_entity(level, id)];
}

static float height_at(const Level *level, float x, float z) {
    return 5 - 10 * level_raycast(level, vec(x, 5, z), vec(0, -10, 0), SURFACES_STOP_BODIES).fraction;
}

TEST(the_sample_of_format_1_keeps_its_meaning) {
    const Level *level = compiled(project_file("tests/compiler/format-1.json"));
    assert_string_equal(level_text(level, level->name), "Format 1: Größe 🚪");
    assert_int_equal(level->sky, SKY_DUSK);
    assert_vec_near(level->bounds.min, vec(0, -2, 0), 0);
    assert_vec_near(level->bounds.max, vec(20, 6, 20), 0);
    assert_int_equal(named(level, "player")->gun, GUN_BLUE);
    assert_near(named(level, "player")->pitch, -10, 0);
    assert_int_equal(named(level, "player2")->player, 1);
    assert_int_equal(level->entities[4].player, 1);
    assert_int_equal(named(level, "here")->to, level_find_entity(level, "there"));
    assert_near(named(level, "here")->height, 3, 0);
    assert_false(named(level, "box")->has_at);
    assert_int_equal(level->entities[named(level, "box")->dropper].type, ENTITY_DROPPER);
    assert_vec_near(named(level, "globe")->velocity, vec(1, 0, -2), 0);
    assert_int_equal(named(level, "plate")->accepts.types, MOVER_BIT(ENTITY_CUBE) | MOVER_BIT(ENTITY_BALL));
    assert_near(named(level, "knob")->seconds, 2.5f, 0);

    const Condition *terms = level->conditions + named(level, "either")->when.first;
    assert_int_equal(named(level, "either")->when.count, 2);
    assert_true(terms[0].source == level_find_entity(level, "plate") && !terms[0].negated);
    assert_true(terms[1].source == level_find_entity(level, "zone") && terms[1].negated);
    assert_int_equal(level->conditions[named(level, "memory")->reset.first].source,
                     level_find_entity(level, "knob"));

    const EntityDef *lift = named(level, "lift");
    assert_true(lift->mode == PLATFORM_HOLD && lift->surface == SURFACE_WHITE && lift->path.count == 3);
    assert_vec_near(level->path_points[lift->path.first], VEC_ZERO, 0);
    assert_vec_near(level->path_points[lift->path.first + 2], vec(2, 3, 0), 0);
}

TEST(keys_that_are_left_out_take_their_defaults) {
    const Level *level = compiled(
        WITH_ENTITIES("{'type': 'switch', 'at': [1, 0, 1]}, {'type': 'floor_button', 'at': [3, 0, 1]},"
                      "{'type': 'portal', 'color': 'blue', 'at': [5, 0, 5], 'facing': 'up'},"
                      "{'type': 'portal', 'color': 'orange', 'at': [0, 1.4, 5], 'facing': 'east'}"));
    assert_int_equal(level->entities[0].gun, GUN_BOTH);
    assert_near(level->entities[1].seconds, TICK_SECONDS, 0);
    assert_int_equal(level->entities[2].accepts.types, MOVER_BIT(ENTITY_PLAYER) | MOVER_BIT(ENTITY_CUBE) |
                                                           MOVER_BIT(ENTITY_BALL) | MOVER_BIT(ENTITY_PRISM) |
                                                           MOVER_BIT(ENTITY_TURRET));
    assert_int_equal(level->entities[3].player, 0);
    assert_vec_near(level->entities[3].up, VEC_NORTH, 0);
    assert_vec_near(level->entities[4].up, VEC_UP, 0);
}

TEST(players_take_their_numbers_from_their_ids) {
    const Level *level = compiled(WITH_ENTITIES("{'type': 'player', 'id': 'Player', 'at': [1, 0, 1]}"));
    assert_int_equal(level->entities[1].player, 0);
    assert_int_equal(level_find_entity(level, "player2"), 0);
}

TEST(a_portal_is_laid_exactly_on_the_slope_that_it_is_near) {
    const Level *level = compiled(
        ROOM "'solids': [{'points': [[0, 0, 0], [4, 0, 0], [0, 3, 0], [4, 3, 0], [0, 0, 4], [4, 0, 4]]}],"
             "'entities': [" PLAYER
             ", {'type': 'portal', 'color': 'blue', 'at': [2, 1.53, 2], 'facing': [0, 0.81, 0.58]}]}");
    const EntityDef *portal = &level->entities[1];
    assert_vec_near(portal->facing, vec(0, 0.8f, 0.6f), 0);
    assert_vec_near(portal->up, vec(0, 0.6f, -0.8f), 2e-6f);
    assert_near(vec_dot(portal->at, portal->facing), 2.4f, 1e-6f);
}

TEST(a_portal_may_span_white_faces_from_different_entries) {
    const Level *level =
        compiled(ROOM "'solids': [{'min': [0, 0, 0], 'max': [2, 3, 1]}, {'min': [2, 0, 0], 'max': [4, 5, 1], "
                      "'surface': 'dark'}],"
                      "'panels': [{'min': [2, 0, 1], 'max': [4, 4, 1], 'surface': 'white'}],"
                      "'entities': [" PLAYER
                      ", {'type': 'portal', 'color': 'blue', 'at': [2, 1.4, 1], 'facing': 'south'}]}");
    assert_vec_near(level->entities[1].at, vec(2, 1.4f, 1), 0);
}

TEST(a_body_may_start_part_way_through_an_open_portal) {
    const Level *level = compiled(
        WITH_ENTITIES("{'type': 'portal', 'color': 'blue', 'at': [5, 0, 5], 'facing': 'up'},"
                      "{'type': 'portal', 'color': 'orange', 'at': [5, 6, 5], 'facing': 'down'},"
                      "{'type': 'cube', 'at': [5, 0.1, 4.5]}, {'type': 'ball', 'at': [5, -0.2, 5.5]}"));
    assert_near(level->entities[3].at.y, 0.1f, 0);
    assert_near(level->entities[4].at.y, -0.2f, 0);
}

TEST(a_ball_fits_by_an_edge_that_its_box_would_meet) {
    const Level *level =
        compiled(ROOM "'solids': [{'min': [0, 0, 0], 'max': [2, 6, 2]}], 'entities': [" PLAYER
                      ", {'type': 'ball', 'at': [2.3, 0.4, 2.3]}]}");
    assert_vec_near(level->entities[1].at, vec(2.3f, 0.4f, 2.3f), 0);
}

TEST(what_is_set_against_a_slope_a_button_or_a_ceiling_is_moved_just_clear) {
    const Level *level = compiled(
        ROOM "'solids': [{'points': [[0, 0, 0], [4, 0, 0], [0, 2, 0], [4, 2, 0], [0, 0, 4], [4, 0, 4]]}],"
             "'entities': [{'type': 'player', 'at': [2, 1, 2]}, {'type': 'floor_button', 'at': [7, 0, 7]},"
             "{'type': 'cube', 'id': 'c', 'at': [7, 0.4, 7]}, {'type': 'dropper', 'drops': 'c', 'at': [7, 6, "
             "2]}]}");
    assert_between(level->entities[0].at.y - (1 + PLAYER_HALF_WIDTH / 2), 0, 0.03f);
    assert_between(level->entities[2].at.y - (BUTTON_HEIGHT + BODY_HALF_SIZE), 0, 0.03f);
    assert_between(6 - BODY_HALF_SIZE - level->entities[3].at.y, 0, 0.03f);
}

TEST(a_button_has_a_flat_top_and_sides_that_can_be_walked_up) {
    const Level *level = compiled(WITH_ENTITIES("{'type': 'floor_button', 'at': [5, 0, 5]}"));
    assert_near(height_at(level, 5, 5), BUTTON_HEIGHT, 1e-5f);
    assert_near(height_at(level, 5 + BUTTON_RADIUS, 5), 0, 1e-5f);
    int owned = 0;
    for (const Face *face = level->faces; face < level->faces + level->face_count; face++) {
        owned += face->owner == 1;
        assert_true(face->owner == ENTITY_NONE ||
                    (face->surface == SURFACE_DARK && face->plane.normal.y > 0.85f));
    }
    assert_int_equal(owned, 9);
    assert_int_equal(level->face_count, 6 + owned);
}

TEST(a_prop_turns_with_its_yaw_and_ignores_panels) {
    const Level *level = compiled(
        ROOM "'panels': [{'min': [0, 0, 0], 'max': [10, 6, 10], 'surface': 'white'}],"
             "'entities': [" PLAYER ", {'type': 'prop', 'model': 'bench', 'at': [5, 0, 5], 'yaw': 45}]}");
    assert_at_least(height_at(level, 5.5f, 5.5f), 0.3f);
    assert_near(height_at(level, 5.5f, 4.5f), 0, 1e-5f);
    assert_int_equal(level_raycast(level, vec(5, 5, 5), vec(0, -9, 0), SURFACES_STOP_BODIES).face->surface,
                     SURFACE_DARK);
}

TEST(every_prop_has_a_solid_shape) {
    ParsedLevel parsed = {.source = &(SourceFile){.arena = test_arena()}};
    for (const char *const *model = prop_model_names(&parsed); *model; model++) {
        TestBuffer buffer = {0};
        buffer_printf(&buffer, WITH_ENTITIES("{'type': 'prop', 'model': '%s', 'at': [5, 0, 5], 'yaw': 10}"),
                      *model);
        assert_in_range(compiled(buffer.items)->face_count, 6 + 4, 6 + 60);
    }
    assert_int_equal(parsed.source->found_count, 0);
}

TEST(every_type_and_key_is_described) {
    for (int type = 0; type < ENTITY_TYPE_COUNT; type++) {
        assert_non_null(entity_object_types[type]->description);
        assert_int_equal(entity_object_types[type]->signal != NULL, entity_gives_signal(type));
        assert_null(object_key(entity_object_types[type], OBJECT_MAX_KEYS - 1));
        for (const SchemaKey *key = entity_object_types[type]->keys; key->name; key++)
            assert_int_equal(key->description[strlen(key->description) - 1], '.');
    }
}

TEST(the_published_schema_and_reference_match_the_tables) {
    if (strcmp(describe_as_schema(test_arena()), project_file("data/level.schema.json")) != 0)
        fail_msg("run: build/postern schema > data/level.schema.json");
    if (strcmp(describe_as_reference(test_arena()), project_file("docs/level-keys.md")) != 0)
        fail_msg("run: build/postern schema --reference > docs/level-keys.md");
}

TEST(the_example_in_the_manual_compiles) {
    const char *start = strstr(project_file("docs/levels.md"), "```json\n");
    assert_non_null(start);
    start += strlen("```json\n");
    assert_int_equal(compiled_bytes(start, strcspn(start, "`"))->entity_count, 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sample_of_format_1_keeps_its_meaning),
        cmocka_unit_test(keys_that_are_left_out_take_their_defaults),
        cmocka_unit_test(players_take_their_numbers_from_their_ids),
        cmocka_unit_test(a_portal_is_laid_exactly_on_the_slope_that_it_is_near),
        cmocka_unit_test(a_portal_may_span_white_faces_from_different_entries),
        cmocka_unit_test(a_body_may_start_part_way_through_an_open_portal),
        cmocka_unit_test(a_ball_fits_by_an_edge_that_its_box_would_meet),
        cmocka_unit_test(what_is_set_against_a_slope_a_button_or_a_ceiling_is_moved_just_clear),
        cmocka_unit_test(a_button_has_a_flat_top_and_sides_that_can_be_walked_up),
        cmocka_unit_test(a_prop_turns_with_its_yaw_and_ignores_panels),
        cmocka_unit_test(every_prop_has_a_solid_shape),
        cmocka_unit_test(every_type_and_key_is_described),
        cmocka_unit_test(the_published_schema_and_reference_match_the_tables),
        cmocka_unit_test(the_example_in_the_manual_compiles),
    };
    return cmocka_run_group_tests(tests, NULL, release_memory);
}
