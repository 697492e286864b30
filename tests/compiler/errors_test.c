/* Each kind of bad file gets one error, which says where and why. */
#include <string.h>

#include "base/math/random.h"
#include "compiling.h"

#define SWITCH "{'type': 'switch', 'id': 'button', 'at': [1, 0, 1]}"
#define DOORWAY(id, to, x, size)                                                                             \
    "{'type': 'doorway', 'id': '" id "', 'to': '" to "', 'at': [" x                                          \
    ", 2, 0], 'facing': 'south', 'size': " size "}"
#define PORTAL(color, keys) "{'type': 'portal', 'color': '" color "', " keys "}"
#define LEVEL_WITH(keys, entities) ROOM keys ", 'entities': [" PLAYER ", " entities "]}"

typedef struct Case {
    const char *json, *error;
} Case;

static void check_cases(const Case *cases, int count) {
    for (int i = 0; i < count; i++)
        assert_only_error(refused(cases[i].json), cases[i].error);
}

TEST(an_error_has_file_line_column_path_value_and_suggestion) {
    Diagnostics diagnostics = refused(WITH_ENTITIES(SWITCH ",\r\n/* é */ {'type': 'any', 'when': 'buton'}"));
    assert_int_equal(diagnostics.count, 1);
    assert_string_equal(
        diagnostic_text(test_arena(), &diagnostics, 0),
        "test.json:2:33: error: entities[2].when: no entity \"buton\" (did you mean \"button\"?)");
}

TEST(errors_of_every_stage_come_together_in_the_order_of_the_file) {
    Diagnostics diagnostics =
        refused("{'entities': [{'type': 'player', 'at': [50, 0, 0]},\n"
                "{'type': 'any', 'when': 'nothing'},\n"
                "{'type': 'cube', 'at': [NaN, 1, 1]},\n"
                "{'type': 'cueb'}],\n"
                "'sky': 'noon', 'format': 1, 'name': '', 'rooms': [{'min': [0, 0, 0], 'max': [4, 4, 4]}]}");
    const char *paths[] = {"entities[0].at", "entities[1].when", "entities[2].at[0]", "entities[3].type",
                           "sky"};
    assert_int_equal(diagnostics.count, COUNT_OF(paths));
    for (int i = 0; i < COUNT_OF(paths); i++) {
        assert_int_equal(diagnostics.items[i].line, i + 1);
        assert_string_equal(diagnostics.items[i].path, paths[i]);
    }
}

TEST(only_the_first_hundred_errors_are_kept) {
    for (int count = DIAGNOSTICS_MAX; count <= 3 * DIAGNOSTICS_MAX; count += DIAGNOSTICS_MAX) {
        TestBuffer buffer = {0};
        buffer_printf(&buffer, ROOM "'entities': [" PLAYER);
        for (int i = 0; i < count; i++)
            buffer_printf(&buffer, i % 2 ? ",\n{'type': 'what'}" : ",\n{'type': 'any', 'when': 'who'}");
        buffer_printf(&buffer, "]}");
        Diagnostics diagnostics = refused(buffer.items);
        assert_int_equal(diagnostics.count, DIAGNOSTICS_MAX);
        assert_int_equal(diagnostics.has_more, count > DIAGNOSTICS_MAX);
        for (int i = 0; i < DIAGNOSTICS_MAX; i++)
            assert_int_equal(diagnostics.items[i].line, i + 2);
    }
}

TEST(broken_json_is_refused_where_it_breaks) {
    const Case cases[] = {
        {"", "1:1: error: expected a JSON object, starting with '{', found the end of the file"},
        {"[]", "expected a level in { }, found []"},
        {"{'rooms': [{'min': [0 0", "1:23: error: rooms[0].min: expected ',' or ']', found '0'"},
        {"{'a': 1\n 'b': 2}", "2:2: error: expected ',' or '}', found 'b'"},
        {"{name: 1}", "1:2: error: expected a key in double quotes or '}', found 'name'"},
        {"{'a': [1,,2]}", "1:10: error: a[1]: expected a value"},
        {"{'a': 'b\n'}", "1:7: error: a: this text has no closing quote"},
        {"{'a': 1 /* b", "1:9: error: this comment is never closed"},
        {"{“a”: 1}", "straight double quotes"},
        {"{\xc2\xa0}", "U+00A0"},
        {"{'name': 'caf\xe9'}", "1:14: error: byte 0xE9 is not text; save the file as UTF-8"},
        {WITH_KEYS("'note': 0") " x", "expected nothing after the closing bracket, found 'x'"},
        {WITH_KEYS("'hint': 'C:\\maps'"), "hint: 'C:\\maps' has a bad escape"},
        {WITH_KEYS("'hint': 'a\\u0000b'"), "bad escape"},
        {WITH_KEYS("'hint': 'a\\users'"), "bad escape"},
        {WITH_KEYS("'hint': '\\ud800'"), "bad escape"},
        {WITH_KEYS("'hint': '\\ud800\\u0041'"), "bad escape"},
        {WITH_KEYS("'hint': '\\udc00\\udc00'"), "bad escape"},
        {WITH_KEYS("'hint': '\\u41'"), "bad escape"},
    };
    check_cases(cases, COUNT_OF(cases));
}

TEST(wrong_keys_and_values_are_never_guessed_at) {
    const Case cases[] = {
        {WITH_KEYS("'soilds': []"), "soilds: unknown key 'soilds' in this level (did you mean 'solids'?)"},
        {WITH_KEYS("'NAME': 'Again'"), "NAME: repeated key 'NAME'"},
        {WITH_KEYS("'solids': {}"), "solids: expected a list in [ ], found {}"},
        {WITH_KEYS("'hint': 5"), "hint: expected text in double quotes, found 5"},
        {WITH_KEYS("'sky': 'purple'"), "unknown sky 'purple' (known: day, dusk, night)"},
        {WITH_KEYS("'panels': [{'min': [0, 0, 0], 'max': [1, 1, 1]}]"), "missing the key 'surface'"},
        {WITH_KEYS("'solids': [{'min': [0, 0, 0]}]"), "missing the key 'max'"},
        {WITH_KEYS("'solids': [{'min': [0, 0, 0], 'max': [1, 0, 1]}]"), "solids[0]: this solid is flat"},
        {WITH_KEYS("'solids': [{'points': [[0, 0, 0], [1, 1, 0], [0, 0, 1], [1, 1, 1]]}]"), "in one plane"},
        {WITH_KEYS("'solids': [{'points': [[1, 1, 1], [1, 1, 1], [1, 1, 1], [1, 1, 1]]}]"), "in one plane"},
        {WITH_KEYS("'solids': [{'points': [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]], 'min': [0, 0, 0]}]"),
         "not both"},
        {WITH_ENTITIES("{'type': 'light', 'ta': [1, 1, 1]}"), "(did you mean 'at'?)"},
        {WITH_ENTITIES("{'type': 'light', 'at': null}"), "at: expected three numbers, [x, y, z], found null"},
        {WITH_ENTITIES("{'type': 'light', 'at': [1, 1]}"), "found [1, 1]"},
        {WITH_ENTITIES("{'type': 'light', 'at': [1, 1e999, 1]}"),
         "at[1]: expected a finite number, found 1e999"},
        {WITH_ENTITIES("{'type': 'light', 'at': [1, 'inf', 1]}"), "expected a number, found 'inf'"},
        {WITH_ENTITIES("{'type': 'light', 'at': [1, '1,5', 1]}"), "expected a number, found '1,5'"},
        {WITH_ENTITIES("{'type': 'light', 'at': [1, '', 1]}"), "expected a number"},
        {WITH_ENTITIES("{'type': 'light', 'at': [1, true, 1]}"), "expected a number, found true"},
        {WITH_ENTITIES("{'type': 'light', 'at': [1, 1, 1], 'color': [255, 0, 0]}"), "from 0 to 1, found 255"},
        {WITH_ENTITIES("{'type': 'button', 'at': [1, 0, 1]}"), "(did you mean 'floor_button'?)"},
        {WITH_ENTITIES("{'at': [1, 0, 1]}"), "missing the key 'type'"},
        {WITH_ENTITIES("'cube'"), "expected an entity in { }, found 'cube'"},
        {WITH_ENTITIES("{'type': 'prop', 'model': 'bnech', 'at': [1, 0, 1]}"), "(did you mean 'bench'?)"},
        {WITH_ENTITIES("{'type': 'door', 'at': [1, 0, 1], 'facing': [0, 0, 0]}"),
         "a direction that is not zero"},
        {WITH_ENTITIES("{'type': 'door', 'at': [1, 0, 1], 'facing': 'up'}"), "cannot face 'up'"},
        {WITH_ENTITIES("{'type': 'floor_button', 'at': [1, 0, 1], 'accepts': ['door']}"),
         "accepts[0]: unknown"},
        {WITH_ENTITIES(PORTAL("blue", "'at': [5, 0, 5], 'facing': 'up', 'up': 'down'")),
         "lies along 'facing'"},
        {WITH_ENTITIES(PORTAL("blue", "'at': [5, 0, 5], 'facing': 'up', 'player': 3")),
         "expected 1 or 2, found 3"},
        {"{'format': 2, 'novelty': true}", "format 2 needs a newer Postern"},
        {"{'format': 1, 'name': '', 'rooms': [], 'entities': [" PLAYER "]}", "at least one room"},
    };
    check_cases(cases, COUNT_OF(cases));
}

TEST(references_between_entities_must_be_valid) {
    const Case cases[] = {
        {ROOM "'entities': []}", "the level has no player"},
        {WITH_ENTITIES(PLAYER ", " PLAYER), "entities[2]: a third player"},
        {WITH_ENTITIES(SWITCH ", {'type': 'any', 'id': 'Button', 'when': []}"),
         "entities[2].id: duplicate id 'Button', which entities[1]"},
        {WITH_ENTITIES("{'type': 'any', 'id': 'Blue', 'when': []}"), "'Blue' is reserved"},
        {WITH_ENTITIES("{'type': 'any', 'id': 'player2', 'when': []}"), "'player2' is reserved for a player"},
        {WITH_ENTITIES("{'type': 'any', 'id': '!a', 'when': []}"), "cannot be an id"},
        {WITH_ENTITIES("{'type': 'any', 'id': 7, 'when': []}"), "7 is not an id"},
        {WITH_ENTITIES("{'type': 'any', 'when': ['!player']}"),
         "when[0]: '!player' names an entity of type player, which gives no signal"},
        {WITH_ENTITIES("{'type': 'cube'}"), "missing the key 'at', and no dropper drops it"},
        {WITH_ENTITIES(SWITCH ", {'type': 'dropper', 'at': [5, 5, 5], 'drops': 'button'}"),
         "'button' is not a body"},
        {WITH_ENTITIES("{'type': 'ball', 'id': 'b'}, {'type': 'dropper', 'at': [5, 5, 5], 'drops': 'b'},"
                       "{'type': 'dropper', 'at': [3, 5, 5], 'drops': 'b'}"),
         "entities[3].drops: 'b' has a dropper already"},
        {WITH_ENTITIES(DOORWAY("a", "a", "2", "[2, 3]")), "is this doorway itself"},
        {WITH_ENTITIES(DOORWAY("a", "player", "2", "[2, 3]")), "is not a doorway"},
        {WITH_ENTITIES(DOORWAY("a", "b", "2", "[2, 3]") "," DOORWAY("b", "a", "5", "[2, 4]")),
         "[2, 4] differs from the size of its partner, [2, 3]"},
        {WITH_ENTITIES(DOORWAY("a", "b", "2", "[2, 3]") "," DOORWAY("b", "a", "5", "[2, 3]") "," DOORWAY(
             "c", "a", "8", "[2, 3]")),
         "entities[3].to: 'a' does not lead back here"},
    };
    check_cases(cases, COUNT_OF(cases));
}

TEST(openings_must_lie_wholly_on_a_suitable_wall) {
    const Case cases[] = {
        {WITH_ENTITIES(PORTAL("blue", "'at': [5, 3, 5], 'facing': 'south'")),
         "[5, 3, 5] puts the portal on no wall"},
        {WITH_ENTITIES(PORTAL("blue", "'at': [5, 3, 0.5], 'facing': 'south'")), "(did you mean [5, 3, 0]?)"},
        {WITH_ENTITIES(PORTAL("blue", "'at': [5, 3, 0], 'facing': 'north'")), "the one there faces 'south'"},
        {WITH_ENTITIES(PORTAL("blue", "'at': [5, 1.39, 0], 'facing': 'south'")), "does not fit on its wall"},
        {WITH_ENTITIES(DOORWAY("a", "b", "2", "[2, 3]") "," DOORWAY("b", "a", "9.1", "[2, 3]")),
         "does not fit"},
        {WITH_ENTITIES(DOORWAY("a", "b", "2", "[2, 3]") "," DOORWAY("b", "a", "3.9", "[2, 3]")),
         "overlap the doorway of entities[1]"},
        {WITH_ENTITIES(PORTAL("blue", "'at': [5, 0, 5], 'facing': 'up'") "," PORTAL(
             "orange", "'at': [7, 0, 5], 'facing': 'up', 'up': 'east'")),
         "overlap"},
        {WITH_ENTITIES(PORTAL("blue", "'at': [2, 0, 5], 'facing': 'up'") "," PORTAL(
             "blue", "'at': [7, 0, 5], 'facing': 'up'")),
         "a second place"},
        {LEVEL_WITH("'panels': [{'min': [5.7, 0, 0], 'max': [9, 6, 0], 'surface': 'dark'}]",
                    PORTAL("blue", "'at': [5, 2, 0], 'facing': 'south'")),
         "on a dark surface"},
        {LEVEL_WITH("'solids': [{'min': [5, 0, 0], 'max': [5.1, 6, 3], 'surface': 'glass'}]",
                    PORTAL("blue", "'at': [5, 2, 0], 'facing': 'south'")),
         "across glass"},
    };
    check_cases(cases, COUNT_OF(cases));
}

TEST(players_and_bodies_must_start_clear_of_solid) {
    const Case cases[] = {
        {WITH_ENTITIES("{'type': 'player', 'at': [20, 0, 5]}"),
         "[20, 0, 5] puts the player inside solid (it is outside every room)"},
        {WITH_ENTITIES("{'type': 'player', 'at': [0.3, 0, 5]}"), "inside solid ('at' is the foot"},
        {WITH_ENTITIES("{'type': 'player', 'at': [5, -0.2, 5]}"), "inside solid"},
        {WITH_ENTITIES("{'type': 'platform', 'min': [8, 0, 8], 'max': [10, 1, 10], 'path': [[0, 1, 0]]}"),
         "the platform of entities[1]"},
        {WITH_ENTITIES("{'type': 'player', 'at': [5, 4.3, 5]}"), "inside solid"},
        {WITH_ENTITIES("{'type': 'cube', 'at': [5, 0, 5]}"), "inside solid ('at' is its centre"},
        {WITH_ENTITIES("{'type': 'cube', 'at': [0.5, 0.4, 5], 'yaw': 45}"), "inside solid"},
        {WITH_ENTITIES(SWITCH ", {'type': 'ball', 'at': [1.3, 0.4, 1]}"), "the switch of entities[1]"},
        {WITH_ENTITIES("{'type': 'ball', 'id': 'b'}, {'type': 'dropper', 'at': [5, 7, 5], 'drops': 'b'}"),
         "entities[2].at"},
        {LEVEL_WITH("'solids': [{'min': [1, 0, 1], 'max': [5, 5, 5], 'surface': 'clip'}]",
                    "{'type': 'cube', 'at': [3, 3, 3]}"),
         "inside solid (all of it)"},
        {WITH_ENTITIES(
             PORTAL("blue", "'at': [5, 0, 5], 'facing': 'up'") ", {'type': 'cube', 'at': [5, 0.1, 5]}"),
         "inside solid"},
    };
    check_cases(cases, COUNT_OF(cases));
}

TEST(a_damaged_file_compiles_or_gets_errors_that_are_one_clean_line_each) {
    static const char litter[] = "\"\\/*{}[],:-.e019!un \n\x1b\xff";
    const char *sample = project_file("tests/compiler/format-1.json");
    int size = (int)strlen(sample), refusals = 0;
    Random random = random_seed(1);
    for (int trial = 0; trial < 3000; trial++) {
        Arena arena = {0};
        char *text = arena_copy_string(&arena, sample);
        for (int count = random_below(&random, 3); count >= 0; count--) {
            char *letter = &text[random_below(&random, size)];
            *letter = litter[random_below(&random, (int)sizeof litter)];
        }
        Diagnostics diagnostics;
        bool compiles = level_compile(
            &arena, "", text, (size_t)(trial % 10 ? size : random_below(&random, size)), &diagnostics);
        assert_int_equal(compiles, diagnostics.count == 0);
        for (int i = 0; i < diagnostics.count; i++)
            assert_null(strpbrk(diagnostic_text(&arena, &diagnostics, i), "\n\x1b\xff"));
        refusals += !compiles;
        arena_release(&arena);
    }
    assert_in_range(refusals, 2000, 2990);
}

TEST(a_cut_character_of_utf_16_is_placed_as_if_there_were_no_byte_order_mark) {
    assert_only_error(refused_bytes("\xfe\xff\0{\0", 5), "test.json:1:2: error: the file is UTF-16");
}

#define TYPED(type) WITH_ENTITIES("{'type': '" type "'}")

TEST(the_words_of_portal_are_understood) {
    const char *const cases[][2] = {
        {TYPED("funnel"), "(did you mean 'tractor'?)"},
        {TYPED("faith_plate"), "'launcher'"},
        {TYPED("goo"), "'water'"},
        {TYPED("grill"), "'fizzler'"},
        {TYPED("Pedestal Button"), "'switch'"},
        {TYPED("light-bridge"), "'bridge'"},
        {TYPED("funel"), "'tractor'"},
        {TYPED("FloorButton"), "'floor_button'"},
        {TYPED("repulsion gel"), "(did you mean 'gel_pipe'?); give it 'gel': 'bounce'"},
        {WITH_ENTITIES("{'type': 'gel_pipe', 'at': [1, 5, 1], 'gel': 'propulsion'}"),
         "(did you mean 'speed'?)"},
        {WITH_ENTITIES("{'type': 'trigger', 'min': [0, 0, 0], 'max': [1, 1, 1], 'accepts': 'sphere'}"),
         "(did you mean 'ball'?)"},
        {WITH_ENTITIES("{'type': 'light', 'origin': [1, 5, 1]}"), "(did you mean 'at'?)"},
        {WITH_KEYS("'solids': [{'min': [0, 0, 0], 'max': [1, 1, 1], 'surface': 'metal'}]"),
         "(did you mean 'dark'?)"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_only_error(refused(cases[i][0]), cases[i][1]);
}

#define SLAB "'min': [1, 0, 1], 'max': [3, 0.2, 3]"

TEST(keys_that_contradict_each_other_are_refused) {
    static const char *const cases[][2] = {
        {WITH_ENTITIES("{'type': 'stairs', " SLAB ", 'facing': [1, 0, 1]}"), "is not along an axis"},
        {WITH_ENTITIES("{'type': 'stairs', 'min': [1, 0, 1], 'max': [3, 30, 3], 'facing': 'east'}"),
         "75 steps in one flight"},
        {WITH_ENTITIES("{'type': 'platform', " SLAB ", 'path': [[1, 1, 0]], 'shaft': 'down'}"),
         "leaves the line of the 'shaft'"},
        {WITH_ENTITIES("{'type': 'flap', " SLAB
                       ", 'hinge': [[1, 0, 1], [3, 0, 1]], 'angle': 9, 'back': 'glass'}"),
         "are white and dark"},
        {WITH_ENTITIES("{'type': 'launcher', 'at': [2, 6, 2], 'mount': 'down', 'target': [5, 6, 5]}"),
         "no flight reaches"},
        {WITH_ENTITIES("{'type': 'counter', 'when': [], 'count': 2.5}"), "expected a whole number"},
        {WITH_ENTITIES("{'type': 'all', 'when': [], 'at': [5, 3, 5]}"), "on no wall"},
        {WITH_ENTITIES("{'type': 'trigger', 'id': 'zone', " SLAB ", 'accepts': 'zone'}"),
         "which is no player or body"},
        {WITH_ENTITIES("{'type': 'cube', 'id': 'amber', 'at': [5, 1, 5]}, {'type': 'trigger', " SLAB
                       ", 'accepts': 'ambr'}"),
         "(did you mean 'amber'?)"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_only_error(refused(cases[i][0]), cases[i][1]);
}

TEST(a_word_is_not_taken_for_another_that_only_looks_like_it) {
    assert_only_error(refused(TYPED("and")), "a 'when' with a list");
    assert_only_error(refused("{'format': 1, 'name': '', 'rooms': [{'min': [0, 0, 0], 'max': [10, 6, 10], "
                              "'color': 1}], 'entities': [" PLAYER "]}"),
                      "(did you mean 'surface'?)");
    const char *const strangers[] = {TYPED("and"),   TYPED("nand"), TYPED("wall"), TYPED("tube"),
                                     TYPED("glass"), TYPED("ramp"), TYPED("ant"),  TYPED("act")};
    for (int i = 0; i < COUNT_OF(strangers); i++)
        assert_null(strstr(refused(strangers[i]).items[0].message, "did you mean"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cut_character_of_utf_16_is_placed_as_if_there_were_no_byte_order_mark),
        cmocka_unit_test(an_error_has_file_line_column_path_value_and_suggestion),
        cmocka_unit_test(errors_of_every_stage_come_together_in_the_order_of_the_file),
        cmocka_unit_test(only_the_first_hundred_errors_are_kept),
        cmocka_unit_test(broken_json_is_refused_where_it_breaks),
        cmocka_unit_test(wrong_keys_and_values_are_never_guessed_at),
        cmocka_unit_test(references_between_entities_must_be_valid),
        cmocka_unit_test(openings_must_lie_wholly_on_a_suitable_wall),
        cmocka_unit_test(players_and_bodies_must_start_clear_of_solid),
        cmocka_unit_test(a_damaged_file_compiles_or_gets_errors_that_are_one_clean_line_each),
        cmocka_unit_test(the_words_of_portal_are_understood),
        cmocka_unit_test(keys_that_contradict_each_other_are_refused),
        cmocka_unit_test(a_word_is_not_taken_for_another_that_only_looks_like_it),
    };
    return cmocka_run_group_tests(tests, NULL, release_memory);
}
