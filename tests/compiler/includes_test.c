/* Included files, read from a table in place of a folder. */
#include <string.h>

#include "compiler/compiling.h"
#include "compiler/format/schema.h"
#include "compiler/source_map.h"

#define HALL "{'format': 1, 'name': 'Test', 'rooms': [{'min': [-30, 0, -30], 'max': [30, 9, 30]}], "
#define INCLUDING(includes, entities) HALL "'includes': [" includes "], 'entities': [" PLAYER entities "]}"

/* The level's text, and then the name and the text of each other file. */
#define FILES(...) ((const char *const[]){__VA_ARGS__, NULL})

static SideFile read_listed(void *context, Arena *arena, const char *name, size_t max_size) {
    const char *const *files = context;
    const char *text = strcmp(name, "test.json") == 0 ? files[0] : NULL;
    for (int i = 1; files[i]; i += 2)
        text = strcmp(files[i], name) == 0 ? files[i + 1] : text;
    name = arena_copy_string(arena, name);
    if (!text)
        return (SideFile){name, .fault = "is missing"};
    return (SideFile){name, name, name, requoted(text), max_size > 0 ? strlen(text) : 0};
}

static LevelInput input_of(const char *const *files) {
    return (LevelInput){"test.json", requoted(files[0]), strlen(files[0]), read_listed, (void *)files};
}

static const Level *compiled_files(const char *const *files) {
    LevelInput input = input_of(files);
    Diagnostics errors;
    const Level *level = level_compile_input(test_arena(), &input, false, &errors);
    diagnostics_print(&errors, stderr);
    assert_non_null(level);
    return level;
}

/* Its errors, or else its warnings. */
static Diagnostics checked_files(const char *const *files) {
    LevelInput input = input_of(files);
    Diagnostics diagnostics;
    level_compile_input(test_arena(), &input, true, &diagnostics);
    return diagnostics;
}

static const EntityDef *named(const Level *level, const char *id) {
    EntityId entity = level_find_entity(level, id);
    assert_int_not_equal(entity, ENTITY_NONE);
    return &level->entities[entity];
}

/* A quarter turn takes north to east, and so (x, y, z) to (-z, y, x). */
TEST(a_turned_and_moved_file_is_the_level_that_an_author_would_have_written) {
    const Level *included = compiled_files(FILES(
        INCLUDING("{'file': 'a.json', 'at': [10.1, 0, 2.2], 'yaw': 90, 'prefix': 'a_'}", ""), "a.json",
        "{'rooms': [{'min': [1, -2, 1], 'max': [2.3, 0, 4], 'surface': 'dark'}],"
        " 'solids': [{'points': [[5, 0, 0], [7, 0, 0], [5, 0, 1], [5, 2, 0]]}],"
        " 'panels': [{'min': [1, -2, 1], 'max': [2.3, 0, 4], 'facing': 'east', 'surface': 'white'}],"
        " 'entities': [{'type': 'cube', 'id': 'box', 'velocity': [1, 2, 0]},"
        "  {'type': 'dropper', 'at': [0.3, 5, 0.7], 'drops': 'box', 'when': 'knob'},"
        "  {'type': 'switch', 'id': 'knob', 'at': [-3, 0, 0]},"
        "  {'type': 'portal', 'color': 'blue', 'at': [0, 0, -6], 'facing': 'up'},"
        "  {'type': 'launcher', 'at': [-5, 0, -5], 'target': [-5, 0, 5]},"
        "  {'type': 'platform', 'min': [8, 1, 0], 'max': [9, 2, 2], 'path': [[0, 1, 3]], 'when': '!knob'},"
        "  {'type': 'flap', 'min': [8, 1, 8], 'max': [9, 2, 9], 'hinge': [[8, 1, 8], [9, 1, 8]], 'angle': "
        "30}]}"));
    const Level *written = compiled(
        "{'format': 1, 'name': 'Test',"
        " 'rooms': [{'min': [9.1, -2, 3.2], 'max': [6.1, 0, 4.5], 'surface': 'dark'},"
        "           {'min': [-30, 0, -30], 'max': [30, 9, 30]}],"
        " 'solids': [{'points': [[10.1, 0, 7.2], [10.1, 0, 9.2], [9.1, 0, 7.2], [10.1, 2, 7.2]]}],"
        " 'panels': [{'min': [9.1, -2, 3.2], 'max': [6.1, 0, 4.5], 'facing': 'south', 'surface': 'white'}],"
        " 'entities': [" PLAYER ", {'type': 'cube', 'id': 'a_box', 'velocity': [0, 2, 1], 'yaw': 90},"
        "  {'type': 'dropper', 'at': [9.4, 5, 2.5], 'drops': 'a_box', 'when': 'a_knob'},"
        "  {'type': 'switch', 'id': 'a_knob', 'at': [10.1, 0, -0.8], 'facing': 'west'},"
        "  {'type': 'portal', 'color': 'blue', 'at': [16.1, 0, 2.2], 'facing': 'up', 'up': 'east'},"
        "  {'type': 'launcher', 'at': [15.1, 0, -2.8], 'target': [5.1, 0, -2.8]},"
        "  {'type': 'platform', 'min': [10.1, 1, 10.2], 'max': [8.1, 2, 11.2], 'path': [[-3, 1, 0]],"
        "   'when': '!a_knob'},"
        "  {'type': 'flap', 'min': [2.1, 1, 10.2], 'max': [1.1, 2, 11.2],"
        "   'hinge': [[2.1, 1, 10.2], [2.1, 1, 11.2]], 'angle': 30}]}");
    assert_same_level(included, written);
}

TEST(every_key_that_holds_a_bearing_turns) {
    for (int type = 0; type < ENTITY_TYPE_COUNT; type++)
        for (const SchemaKey *key = entity_object_types[type]->keys; key->name; key++)
            assert_int_equal(key->kind == VALUE_BEARING, strcmp(key->name, "yaw") == 0);
}

TEST(nested_includes_compose_and_name_files_from_their_own_folder) {
    const Level *level = compiled_files(FILES(
        INCLUDING("{'file': 'parts\\\\wing.json', 'at': [10, 0, 0], 'yaw': -90, 'prefix': 'w_'}", ""),
        "parts/wing.json",
        "{'includes': [{'file': 'box.json', 'at': [0, 1, -4], 'yaw': 180, 'prefix': 'b_'}]}",
        "parts/box.json", "{'entities': [{'type': 'prism', 'id': 'glass', 'at': [1, 1, 0], 'yaw': 10}]}"));
    assert_vec_near(named(level, "w_b_glass")->at, vec(6, 2, 1), 0);
    assert_near(named(level, "w_b_glass")->yaw, 100, 0);
}

TEST(an_id_is_found_in_its_own_use_of_a_file_before_those_that_include_it) {
    const Level *level = compiled_files(FILES(
        INCLUDING("{'file': 'a.json', 'prefix': 'l_'}, {'file': 'a.json', 'prefix': 'r_', 'at': [3, 0, 0]}",
                  ", {'type': 'any', 'id': 'knob', 'when': 'r_knob'}, {'type': 'any', 'id': 'power', 'when': "
                  "'knob'}"),
        "a.json",
        "{'entities': [{'type': 'switch', 'id': 'knob', 'at': [0, 0, 0]},"
        " {'type': 'any', 'id': 'out', 'when': ['KNOB', 'power']}]}"));
    const char *const expected[][3] = {{"l_out", "l_knob", "power"}, {"r_out", "r_knob", "power"}};
    for (int i = 0; i < 2; i++)
        for (int term = 0; term < 2; term++)
            assert_int_equal(level->conditions[named(level, expected[i][0])->when.first + term].source,
                             level_find_entity(level, expected[i][1 + term]));
}

TEST(a_file_applies_after_those_that_it_includes) {
#define PATCH(surface, west)                                                                                 \
    "'panels': [{'min': [" #west ", 0, -9], 'max': [9, 0, 9], 'surface': '" surface "'}]"
    const Level *level = compiled_files(FILES(
        HALL PATCH("sky", 4) ", 'includes': [{'file': 'a.json'}, {'file': 'c.json'}], 'entities': [" PLAYER
                             "]}",
        "a.json", "{" PATCH("dark", 2) ", 'includes': [{'file': 'b.json'}]}", "b.json",
        "{" PATCH("glass", 1) "}", "c.json", "{" PATCH("grate", 3) "}"));
    const Surface expected[] = {SURFACE_WHITE, SURFACE_GLASS, SURFACE_DARK, SURFACE_GRATE, SURFACE_SKY};
    for (int x = 0; x < COUNT_OF(expected); x++)
        assert_int_equal(level_raycast(level, vec((float)x + 0.5f, 1, 0), vec(0, -2, 0), SURFACES_STOP_BODIES)
                             .face->surface,
                         expected[x]);
}

TEST(a_whole_level_can_be_moved_and_its_player_gives_way_to_the_includers) {
    const char *room = WITH_KEYS("'author': 'Another'");
    const Level *moved = compiled_files(FILES(
        "{'format': 1, 'name': 'Moved', 'includes': [{'file': 'a.json', 'at': [0, 5, 0], 'prefix': 'a_'}]}",
        "a.json", room));
    assert_vec_near(named(moved, "player")->at, vec(9, 5, 9), 0);
    assert_string_equal(level_text(moved, moved->author), "");
    assert_int_equal(compiled_files(FILES(INCLUDING("{'file': 'a.json'}", ""), "a.json", room))->entity_count,
                     1);
}

TEST(errors_and_warnings_name_the_included_file_and_line_and_the_include) {
    const char *twice =
        HALL "'includes': [\n{'file': 'a.json', 'prefix': 'a'},\n"
             "{'file': 'a.json', 'prefix': 'b', 'at': [0, -5, 0]}], 'entities': [" PLAYER "]}";
    assert_only_error(
        checked_files(FILES(twice, "a.json", "{'entities': [\n\n {'type': 'cube', 'at': [0, 1, 0]}]}")),
        "a.json:3:25: error: entities[0].at: [0, 1, 0] puts the cube inside solid (it is outside "
        "every room) (included from test.json:3)");
    assert_only_error(checked_files(FILES(twice, "a.json", "{\n'entities': [{'type': 'cub'}]}")),
                      "a.json:2:23: error: entities[0].type: unknown type");
    assert_only_error(checked_files(FILES(twice, "a.json", "{\n'solids': [}")), "a.json:2:12: error");
    assert_only_error(
        checked_files(FILES(twice, "a.json", "{'solids': [{'min': [0, 0, 0], 'max': [1, 1, 1]}]}")),
        "a.json:1:13: warning: solids[0]: this solid does nothing");
    assert_only_error(
        checked_files(FILES(twice, "a.json", "{'includes': [{'file': 'b.json'}]}", "b.json", "{'x': 1}")),
        "(included from a.json:1, from test.json:2)");
}

TEST(a_suggested_place_is_in_the_terms_of_the_included_file) {
    assert_only_error(
        checked_files(FILES(
            INCLUDING("{'file': 'a.json', 'at': [30, 0, 0], 'yaw': 90}", ""), "a.json",
            "{'entities': [{'type': 'portal', 'color': 'blue', 'at': [1, 2, 0.5], 'facing': 'south'}]}")),
        "(did you mean [1, 2, 0]?)");
    assert_only_error(
        checked_files(FILES(INCLUDING("{'file': 'a.json', 'at': [5, 0, 0], 'yaw': 90}", ""), "a.json",
                            "{'entities': [{'type': 'door', 'at': [1, 2, 3], 'facing': 'south'}]}")),
        "(did you mean [1, 0, 3]?)");
}

TEST(bad_includes_are_refused) {
    const char *knob = "{'entities': [{'type': 'switch', 'id': 'knob', 'at': [2, 0, 0]}]}";
    const char *const cases[][2] = {
        {INCLUDING("{'file': 'b.json'}", ", {'type': 'any', 'when': 'knob'}"),
         "includes[0].file: 'b.json' is missing"},
        {INCLUDING("{'file': ''}", ""), "is not the name of a file"},
        {INCLUDING("{'at': [0, 0, 0]}", ""), "is missing the key 'file'"},
        {INCLUDING("{'file': 'a.json', 'yaw': 45}", ""), "45 is not a multiple of 90"},
        {INCLUDING("{'file': 'a.json', 'prefix': '!'}", ""), "cannot start an id"},
        {INCLUDING("{'file': 'a.json', 'at': [1023, 0, 0]}", ""),
         "moved to [1025, 0, 0], which is over the limit"},
        {INCLUDING("{'file': 'a.json'}, {'file': 'a.json'}", ""), "give each include a 'prefix'"},
        {INCLUDING("{'file': 'test.json'}", ""), "makes a cycle: test.json includes test.json"},
        {INCLUDING("{'file': 'c.json'}", ""), "makes a cycle: c.json includes d.json includes c.json"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_only_error(
            checked_files(FILES(cases[i][0], "a.json", knob, "c.json", "{'includes': [{'file': 'd.json'}]}",
                                "d.json", "{'includes': [{'file': 'c.json'}]}")),
            cases[i][1]);
    assert_only_error(refused(INCLUDING("{'file': 'a.json'}", "")), "this level is not in a folder");
}

/* The files "0" to `depth`, each of which includes the next `uses` times. The last is padded with blanks. */
static Diagnostics check_tree(int depth, int uses, int padding) {
    const char **files = ARENA_NEW(test_arena(), const char *, 2 * depth + 4);
    files[0] = INCLUDING("{'file': '0'}", "");
    for (int i = 0; i <= depth; i++) {
        TestBuffer text = {0};
        buffer_printf(&text, "{'includes': [");
        for (int use = 0; use < uses && i < depth; use++)
            buffer_printf(&text, "{'file': '%d'},", i + 1);
        files[1 + 2 * i] = arena_format(test_arena(), "%d", i);
        files[2 + 2 * i] = arena_format(test_arena(), "%s]}%*s", text.items, i == depth ? padding : 0, "");
    }
    return checked_files(files);
}

TEST(an_expansion_is_refused_where_it_passes_a_limit) {
    assert_int_equal(check_tree(LIMIT_INCLUDE_DEPTH - 1, 1, 0).count, 0);
    assert_only_error(check_tree(LIMIT_INCLUDE_DEPTH, 1, 0), "nested over the limit of 16 deep");
    assert_int_equal(check_tree(1, LIMIT_INCLUDES - 1, 0).count, 0);
    assert_only_error(check_tree(12, 10, 0), "over the limit of 1,000 includes");
    assert_only_error(check_tree(1, 20, 1 << 20), "over the limit of 16 MiB, counting every use");
}

TEST(rooms_solids_and_panels_take_ids_that_change_nothing) {
    const char *with_ids =
        WITH_KEYS("'solids': [{'id': 'step', 'min': [0, 0, 0], 'max': [1, 1, 1]}],"
                  "'panels': [{'id': 'STEP', 'min': [0, 0, 0], 'max': [1, 1, 1], 'surface': 'dark'}]");
    assert_same_level(
        compiled(with_ids),
        compiled(WITH_KEYS("'solids': [{'min': [0, 0, 0], 'max': [1, 1, 1]}],"
                           "'panels': [{'min': [0, 0, 0], 'max': [1, 1, 1], 'surface': 'dark'}]")));
    assert_only_error(warnings_of(with_ids), "panels[0].id: duplicate id: solids[0] has it already");
    assert_only_error(refused(WITH_KEYS("'solids': [{'id': 7, 'min': [0, 0, 0], 'max': [1, 1, 1]}]")),
                      "solids[0].id: expected an id");
}

TEST(a_face_is_traced_back_to_the_included_file_that_made_it) {
    const char *const *files = FILES(INCLUDING("{'file': 'a.json', 'at': [5, 0, 0]}", ""), "a.json",
                                     "{'solids': [\n{'min': [0, 0, 0], 'max': [1, 1, 1]}]}");
    FaceHit hit =
        level_raycast(compiled_files(files), vec(5.5f, 2, 0.5f), vec(0, -2, 0), SURFACES_STOP_BODIES);
    LevelInput input = input_of(files);
    Diagnostics entries = source_map_find(test_arena(), &input, hit.face, ENTITY_NONE, vec(5.5f, 1, 0.5f));
    assert_only_error(entries, "a.json:2:1: error: solids[0]: solid");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_turned_and_moved_file_is_the_level_that_an_author_would_have_written),
        cmocka_unit_test(every_key_that_holds_a_bearing_turns),
        cmocka_unit_test(nested_includes_compose_and_name_files_from_their_own_folder),
        cmocka_unit_test(an_id_is_found_in_its_own_use_of_a_file_before_those_that_include_it),
        cmocka_unit_test(a_file_applies_after_those_that_it_includes),
        cmocka_unit_test(a_whole_level_can_be_moved_and_its_player_gives_way_to_the_includers),
        cmocka_unit_test(errors_and_warnings_name_the_included_file_and_line_and_the_include),
        cmocka_unit_test(a_suggested_place_is_in_the_terms_of_the_included_file),
        cmocka_unit_test(bad_includes_are_refused),
        cmocka_unit_test(an_expansion_is_refused_where_it_passes_a_limit),
        cmocka_unit_test(rooms_solids_and_panels_take_ids_that_change_nothing),
        cmocka_unit_test(a_face_is_traced_back_to_the_included_file_that_made_it),
    };
    return cmocka_run_group_tests(tests, NULL, release_memory);
}
