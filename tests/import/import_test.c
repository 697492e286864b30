/* The importer of Puzzle Maker chambers. Places come from the voxel's size: a cell (x, y, z) is the box from
 * 3.2 * (x, z, -y - 1) to 3.2 * (x + 1, z + 1, -y). */
#include <iconv.h>

#include "compiler/compiler.h"
#include "compiler/p2c/puzzle.h"
#include "game/game_fixture.h"
#include "host/files.h"

#define SAMPLES POSTERN_SOURCE_DIR "/tests/import/samples/"

/* A hall of 4 by 3 by 2 cells, in the form of version 12, with its items begun. ' stands for ". */
#define HEAD(keys)                                                                                           \
    "portal2_puzzle { " keys                                                                                 \
    " ChamberSize '4 3 2'\n Voxels { Voxel { Position '0 0 0' Solid 0 } }\n Items {\n"
#define ITEM(index, type, cell, angles, keys)                                                                \
    "Item { Index " #index " Type ITEM_" type " VoxelPos '" cell "' Angles '" angles "' " keys " }\n"
#define ON_FLOOR "0 0 0"
#define ON_CEILING "0 0 180"
#define ON_SOUTH_WALL "-90 -90 0"
#define ON_NORTH_WALL "-90 90 0"
#define ENTRANCE ITEM(0, "ENTRY_DOOR", "0 0 0", ON_SOUTH_WALL, "")
#define WIRE(from, to, type) "Connection { Sender " #from " Receiver " #to " Type CONNECTION_" type " }\n"
#define PUZZLE(items, wires) HEAD("") ENTRANCE items "} Connections {\n" wires "} }"

static ImportedLevel import_bytes(Arena *arena, const void *bytes, size_t size, Diagnostics *diagnostics) {
    return level_import(arena, &(LevelInput){"test.p2c", bytes, size}, diagnostics);
}

static char *requoted(Arena *arena, const char *text) {
    char *copy = arena_copy_string(arena, text);
    for (char *letter = copy; (letter = strchr(letter, '\''));)
        *letter = '"';
    return copy;
}

static ImportedLevel import_text(Arena *arena, const char *text, Diagnostics *diagnostics) {
    return import_bytes(arena, requoted(arena, text), strlen(text), diagnostics);
}

static ImportedLevel whole(ImportedLevel imported, const Diagnostics *diagnostics) {
    diagnostics_print(diagnostics, stderr);
    assert_int_equal(diagnostics->count, 0);
    return imported;
}

static ImportedLevel import_sample(Arena *arena, const char *path) {
    FileData file = file_read(arena, path, LEVEL_MAX_FILE_BYTES);
    Diagnostics diagnostics;
    return whole(import_bytes(arena, file.bytes, file.size, &diagnostics), &diagnostics);
}

static void assert_holds(Arena *arena, const char *text, const char *part) {
    if (!strstr(text, requoted(arena, part)))
        fail_msg("no %s in:\n%s", part, text);
}

FIXTURE_TEST(the_sample_has_every_stock_item_and_gives_a_level_with_no_warning) {
    Arena *arena = &fixture->arena;
    FileData file = file_read(arena, SAMPLES "every-item.p2c", LEVEL_MAX_FILE_BYTES);
    for (int kind = 0; kind < PUZZLE_UNKNOWN; kind++)
        assert_holds(arena, file.bytes, arena_format(arena, "'%s'", item_kinds[kind].name));
    const char *json = import_sample(arena, SAMPLES "every-item.p2c").json;
    Diagnostics warnings;
    assert_non_null(level_check(arena, "imported", json, strlen(json), &warnings));
    diagnostics_print(&warnings, stderr);
    assert_int_equal(warnings.count, 0);
}

FIXTURE_TEST(each_item_is_put_in_its_voxel_with_its_properties_and_wires) {
    static const char *const entries[] = {
        "'min': [0, 3.2, -25.6], 'max': [32, 12.8, 0], 'surface': 'dark' }",
        "'min': [0, 3.2, -25.6], 'max': [12.8, 9.6, -25.6], 'surface': 'white', 'facing': 'south'",
        "'min': [22.4, 3.2, -25.6], 'max': [22.5, 9.6, -19.2], 'surface': 'glass'",
        "'min': [25.6, 6.4, -25.6], 'max': [32, 6.5, -22.4], 'surface': 'grate'",
        "'water', 'min': [25.6, 0, -6.4], 'max': [32, 2.4, 0]",
        "'player', 'at': [1.6, 3.2, 4.1], 'yaw': 0",
        "'facing': 'south', 'when': ['exit_catcher_1', 'exit_catcher_2', 'exit_relay']",
        "'at': [0, 4.8, -8], 'mount': 'east', 'accepts': ['cube', 'prism']",
        "'id': 'laser_field_button', 'at': [8, 3.2, -4.8], 'accepts': 'ball', 'wire': false",
        "'id': 'stairs_switch', 'at': [10.1, 3.2, -4.8], 'seconds': 8",
        "'id': 'cube_switch', 'at': [13.3, 3.2, -4.8] }",
        "'all', 'id': 'fizzler_inputs', 'when': ['fizzler_button_1', 'fizzler_button_2']",
        "'min': [19.55, 3.2, -6.4], 'max': [19.65, 12.8, 0], 'when': '!fizzler_inputs'",
        "'laser_field', 'min': [23.95, 3.2, -3.2], 'max': [24.05, 12.8, 0], 'when': 'laser_field_button'",
        "'cube', 'id': 'cube', 'at': [4.8, 11.7, -8]",
        "'drops': 'cube', 'replaces': false, 'when': 'cube_switch'",
        "'prism', 'id': 'prism', 'at': [8, 3.76, -8], 'yaw': 180",
        "'ball', 'id': 'ball' }",
        "'turret', 'at': [30.4, 3.2, -24], 'yaw': 90",
        "'min': [3.2, 3.2, -22.4], 'max': [6.4, 6.4, -16], 'facing': 'north', 'when': 'stairs_switch'",
        "'surface': 'white', 'back': 'dark', 'facing': 'west'",
        "'hinge': [[9.6, 3.2, -19.2], [9.6, 3.2, -16]], 'angle': 45, 'speed': 4, 'when': '!stairs_switch'",
        "'angle': 90, 'speed': 4, 'when': '!always'",
        "'path': [[0, 6.4, 0]], 'shaft': 'down', 'mode': 'hold'",
        "'path': [[6.4, 0, 0]], 'mode': 'shuttle', 'speed': 2.5 }",
        "'at': [27.2, 3.2, -14.4], 'facing': 'up', 'radius': 1.3, 'reverse_when': '!fizzler_button_1'",
        "'bridge', 'at': [32, 10, -11.2], 'facing': 'west', 'up': 'up' }",
        "'at': [0, 3.8, -14.4], 'facing': 'east', 'when': 'fizzler_button_1'",
        "'at': [20.8, 3.2, -8], 'target': [30.4, 3.2, -8], 'apex': 4.8",
        "'at': [17.6, 12.2, -17.6], 'facing': 'down', 'gel': 'bounce', 'rate': 1",
        "'min': [19.2, 3.2, -19.2], 'max': [22.4, 3.2, -16], 'gel': 'speed'",
    };
    const char *json = import_sample(&fixture->arena, SAMPLES "every-item.p2c").json;
    for (int i = 0; i < COUNT_OF(entries); i++)
        assert_holds(&fixture->arena, json, entries[i]);
}

/* Starts the level without the fixture's own opening keys, which the import has written. */
static void play(GameFixture *fixture, const char *puzzle) {
    Arena arena = {0};
    Diagnostics diagnostics;
    const char *json = whole(import_text(&arena, puzzle, &diagnostics), &diagnostics).json;
    const char *rooms = strstr(json, "\"rooms\"");
    fixture_start(fixture, "%.*s", (int)(strrchr(rooms, '}') - rooms), rooms);
    arena_release(&arena);
}

FIXTURE_TEST(a_prism_on_the_floor_takes_an_offset_laser_to_an_offset_catcher) {
    play(fixture, PUZZLE(ITEM(1, "LASER_EMITTER_OFFSET", "2 0 0", ON_SOUTH_WALL, "")
                             ITEM(2, "CUBE", "2 1 0", ON_FLOOR, "ITEM_PROPERTY_CUBE_TYPE 2")
                                 ITEM(3, "LASER_CATCHER_OFFSET", "0 1 0", "-90 180 0", ""),
                         ""));
    fixture_run(fixture, 60);
    assert_true(fixture_entity(fixture, "catcher")->on);
}

FIXTURE_TEST(a_plate_throws_a_cube_as_high_as_the_file_says_and_on_to_its_target) {
    play(fixture,
         PUZZLE(ITEM(1, "CATAPULT", "0 1 0", ON_FLOOR, "CatapultHeight 1.25")
                    ITEM(2, "CATAPULT_TARGET", "3 1 0", ON_FLOOR, "") ITEM(3, "CUBE", "0 1 0", ON_FLOOR, ""),
                WIRE(1, 2, "CATAPULT_TARGET")));
    const Body *cube = fixture_body(fixture, "cube");
    float top = 0;
    for (int tick = 0; tick < 200 && (top < 1 || cube->impact_speed == 0); tick++) {
        fixture_run(fixture, 1);
        top = float_max(top, cube->position.y - BODY_HALF_SIZE);
    }
    assert_near(top, 1.25f * 3.2f, 0.05f);
    assert_vec_near(cube->position, vec(11.2f, BODY_HALF_SIZE, -4.8f), 0.15f);
}

FIXTURE_TEST(a_piston_with_no_inputs_lifts_its_rider_after_the_entrance_shuts) {
    play(fixture,
         PUZZLE(ITEM(1, "PISTON_PLATFORM", "0 1 0", ON_FLOOR, "ITEM_PROPERTY_PISTON_LIFT_TOP_LEVEL 1"), ""));
    assert_true(fixture_entity(fixture, "entrance_door")->on);
    fixture_walk(fixture, 1.6f, -4.8f);
    fixture_run(fixture, 120);
    assert_near(fixture_foot(fixture).y, 3.2f, 0.02f);
    assert_int_equal(fixture_entity(fixture, "entrance_door")->door.open_ticks, 0);
}

FIXTURE_TEST(a_puzzle_for_two_uses_its_own_doors_and_hears_a_wire_to_their_twins) {
    play(fixture, HEAD("Coop 1") ITEM(0, "ENTRY_DOOR", "0 0 0", ON_SOUTH_WALL, "Enabled 0")
                      ITEM(1, "COOP_ENTRY_DOOR", "2 0 0", ON_SOUTH_WALL, "Enabled 1")
                          ITEM(2, "EXIT_DOOR", "9 9 9", ON_NORTH_WALL, "Enabled 0")
                              ITEM(3, "COOP_EXIT_DOOR", "3 2 0", ON_NORTH_WALL,
                                   "Enabled 1 ITEM_PROPERTY_COOP_EXIT_STARTS_LOCKED 1")
                                  ITEM(4, "BUTTON_FLOOR", "2 1 0", ON_FLOOR,
                                       "") "} Connections {" WIRE(4, 2, "STANDARD") "} }");
    assert_int_equal(fixture->game->player_count, 2);
    assert_near(player_foot(fixture->game, 0).x + player_foot(fixture->game, 1).x, 2 * 8, 1e-3f);
    assert_false(fixture_entity(fixture, "exit_door")->on);
    fixture_walk(fixture, 8, -4.8f);
    fixture_run(fixture, 30);
    assert_true(fixture_entity(fixture, "exit_door")->on);
}

FIXTURE_TEST(a_barrier_that_runs_on_through_the_rock_spares_the_corridor_there) {
    play(fixture,
         PUZZLE(ITEM(1, "BARRIER", "0 1 0", "-90 90 0", "") ITEM(2, "BARRIER_EXTENT", "0 -2 0", ON_FLOOR, ""),
                WIRE(1, 2, "BARRIER_ANCHOR_TO_EXTENT")));
    assert_near(fixture_foot(fixture).y, 0, 0.02f);
    fixture_walk(fixture, 1.6f, -4.8f);
    assert_near(fixture_foot(fixture).y, 0.1f, 0.02f);
}

FIXTURE_TEST(version_12_fills_the_cells_that_it_leaves_out_from_their_neighbours) {
    Diagnostics diagnostics;
    const char *text =
        "portal2_puzzle { ChamberSize '6 1 1' Voxels { Voxel { Position '2 0 0' Solid 0 Portal2 1 } "
        "Voxel { Position '3 0 0' Solid 1 Portal0 1 } } Items {" ENTRANCE "} }";
    const char *json = whole(import_text(&fixture->arena, text, &diagnostics), &diagnostics).json;
    assert_holds(&fixture->arena, json,
                 "'min': [0, 0, -3.2], 'max': [9.6, 3.2, 0], 'surface': 'dark' },\n\n");
    assert_holds(&fixture->arena, json,
                 "'min': [9.6, 0, -3.2], 'max': [9.6, 3.2, 0], 'surface': 'white', 'facing': 'west'");
    assert_holds(&fixture->arena, json,
                 "'min': [6.4, 0, -3.2], 'max': [9.6, 0, 0], 'surface': 'white', 'facing': 'up'");
}

FIXTURE_TEST(what_is_not_carried_over_is_named_with_its_place_in_a_warning_and_in_the_note) {
    static const char *const cases[][2] = {
        {PUZZLE(ITEM(7, "MOD_CRUSHER", "1 2 0", ON_FLOOR, ""), ""),
         "test.p2c:5:1: warning: item 7, 'ITEM_MOD_CRUSHER', in voxel 1 2 0 (at [4.8, 1.6, -8.0]) is left "
         "out: it is no stock item"},
        {PUZZLE(ITEM(1, "TBEAM", "9 0 0", ON_FLOOR, ""), ""), "it is in the rock"},
        {PUZZLE(ITEM(1, "CATAPULT", "1 1 0", ON_FLOOR, ""), ""), "it has no target"},
        {PUZZLE(ITEM(1, "BARRIER_EXTENT", "1 1 0", ON_FLOOR, ""), ""), "nothing joins it"},
        {PUZZLE(ITEM(1, "PANEL_STAIRS", "1 1 1", ON_CEILING, ""), ""), "it is not on a floor"},
        {PUZZLE(ITEM(1, "CUBE", "1 1 0", ON_FLOOR, "ITEM_PROPERTY_CUBE_TYPE 4"), ""), "does not walk"},
        {PUZZLE(ITEM(1, "CUBE", "1 1 0", ON_FLOOR, "ITEM_PROPERTY_CUBE_TYPE 9"), ""), "has 9 for CUBE_TYPE"},
        {PUZZLE(ITEM(1, "TURRET", "1 1 0", ON_FLOOR, "ITEM_PROPERTY_HAT 1"), ""), "it is no stock property"},
        {PUZZLE(ITEM(1, "TURRET", "1 1 0", ON_FLOOR, "") ITEM(2, "BUTTON_FLOOR", "2 1 0", ON_FLOOR, ""),
                WIRE(2, 1, "STANDARD")),
         "test.p2c:8:1: warning: the connection from item 2"},
        {PUZZLE(ITEM(1, "TBEAM", "1 1 0", ON_FLOOR, "") ITEM(2, "BUTTON_FLOOR", "2 1 0", ON_FLOOR, ""),
                WIRE(2, 1, "MAGIC")),
         "its type is no stock one"},
        {PUZZLE(ITEM(1, "CATAPULT", "1 1 1", ON_CEILING, "")
                    ITEM(2, "CATAPULT_TARGET", "3 1 1", ON_CEILING, ""),
                WIRE(1, 2, "CATAPULT_TARGET")),
         "is left out: no flight reaches"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Diagnostics diagnostics;
        ImportedLevel imported = import_text(&fixture->arena, cases[i][0], &diagnostics);
        assert_true(imported.level && diagnostics.are_warnings);
        assert_int_equal(diagnostics.count, 1);
        assert_holds(&fixture->arena, diagnostic_text(&fixture->arena, &diagnostics, 0), cases[i][1]);
        assert_holds(&fixture->arena, imported.json, "'note': 'Not carried over from the Puzzle Maker:\\n");
    }
}

FIXTURE_TEST(bad_input_gets_an_error_with_its_line_and_cause) {
    static const char *const cases[][2] = {
        {"", "1:1: error: this is not a Puzzle Maker chamber"},
        {"{'format': 1}", "1:1: error: this is not a Puzzle Maker chamber"},
        {HEAD("") ENTRANCE, "3:8: error: the { of 'Items' is never closed"},
        {HEAD("") "Item { Type 'ITEM", "4:13: error: this quote is never closed"},
        {HEAD("") "Item { Type }", "4:8: error: the key 'Type' has no value"},
        {PUZZLE("", "") "}", "6:4: error: this } closes nothing"},
        {HEAD("") "} }", "3:2: error: there is no 'ITEM_ENTRY_DOOR'"},
        {HEAD("") ITEM(0, "ENTRY_DOOR", "0 7 0", ON_SOUTH_WALL, "") "} }",
         "4:1: error: no player can start at item 0"},
        {PUZZLE(ITEM(1, "CUBE", "1 one 0", ON_FLOOR, ""), ""),
         "5:40: error: VoxelPos: expected three numbers"},
        {PUZZLE(ITEM(1, "CUBE", "1 1 0", "0 1e99 0", ""), ""),
         "Angles: expected three numbers, each up to a million"},
        {PUZZLE(ITEM(0, "CUBE", "1 1 0", ON_FLOOR, ""), ""), "5:1: error: an earlier item has the 'Index' 0"},
        {PUZZLE("", WIRE(0, 5, "STANDARD")),
         "6:32: error: Receiver: expected the 'Index' of an item, found '5'"},
        {"portal2_puzzle { Items {} Voxels {} ChamberSize '200 200 200' }", "at most 262,144 cells"},
        {"portal2_puzzle { Items {} ChamberSize '1 1 1' Voxels { Solid { Z0 {\nY0 f0x } } } }",
         "2:4: error: Y0: expected 'f' and then 2 digits"},
        {"portal2_puzzle { Items {} ChamberSize '1 1 1' Voxels { Solid { Z9 {} } } }",
         "expected a key from 'Z0' to 'Z1'"},
        {"portal2_puzzle { Items {} ChamberSize '1 1 1' Voxels { Solid {} Portal0 {} Portal1 {} Portal2 {} } "
         "}",
         "the row 'Y0' of 'Z0' is missing"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Diagnostics diagnostics;
        assert_null(import_text(&fixture->arena, cases[i][0], &diagnostics).json);
        assert_false(diagnostics.are_warnings);
        assert_holds(&fixture->arena, diagnostic_text(&fixture->arena, &diagnostics, 0), cases[i][1]);
    }
}

static FileData encoded(Arena *arena, const char *text, const char *encoding) {
    size_t size = strlen(text), room = 2 * size + 2;
    char *from = (char *)text, *start = ARENA_NEW(arena, char, room), *to = start;
    iconv_t converter = iconv_open(encoding, "UTF-8");
    assert_int_equal(iconv(converter, &from, &size, &to, &room), 0);
    iconv_close(converter);
    return (FileData){start, (size_t)(to - start)};
}

FIXTURE_TEST(every_encoding_and_line_end_gives_the_same_level) {
    static const char *const encodings[] = {"UTF-8", "UTF-16", "UTF-16LE", "UTF-16BE", "WINDOWS-1252"};
    Arena *arena = &fixture->arena;
    const char *plain = file_read(arena, SAMPLES "fling.p2c", LEVEL_MAX_FILE_BYTES).bytes;
    const char *expected = import_sample(arena, SAMPLES "fling.p2c").json;
    assert_holds(arena, expected, "'note': 'Speedy in, \\'speedy\\' out.\\nÜber die Grube.'");
    char *crlf = ARENA_NEW(arena, char, 2 * strlen(plain) + 1), *to = crlf;
    for (const char *from = plain; *from; *to++ = *from++)
        if (*from == '\n')
            *to++ = '\r';
    const char *const texts[] = {plain, crlf, arena_format(arena, "\xef\xbb\xbf%s", crlf)};
    for (int text = 0; text < COUNT_OF(texts); text++) {
        for (int i = 0; i < (text == 2 ? 1 : COUNT_OF(encodings)); i++) {
            FileData file = encoded(arena, texts[text], encodings[i]);
            Diagnostics diagnostics;
            assert_string_equal(
                whole(import_bytes(arena, file.bytes, file.size, &diagnostics), &diagnostics).json, expected);
        }
    }
}

FIXTURE_TEST(a_text_may_end_in_a_backslash) {
    Diagnostics diagnostics;
    ImportedLevel imported = import_text(
        &fixture->arena, HEAD("'Title' 'Up /\\'\n 'Description' 'say \\'go\\'\n\\'now\\''\n") ENTRANCE "} }",
        &diagnostics);
    assert_string_equal(level_text(whole(imported, &diagnostics).level, imported.level->name), "Up /\\");
    assert_holds(&fixture->arena, imported.json, "'note': 'say \\'go\\'\\n\\'now\\''");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_ROW(the_sample_has_every_stock_item_and_gives_a_level_with_no_warning),
        FIXTURE_ROW(each_item_is_put_in_its_voxel_with_its_properties_and_wires),
        FIXTURE_ROW(a_prism_on_the_floor_takes_an_offset_laser_to_an_offset_catcher),
        FIXTURE_ROW(a_plate_throws_a_cube_as_high_as_the_file_says_and_on_to_its_target),
        FIXTURE_ROW(a_piston_with_no_inputs_lifts_its_rider_after_the_entrance_shuts),
        FIXTURE_ROW(a_puzzle_for_two_uses_its_own_doors_and_hears_a_wire_to_their_twins),
        FIXTURE_ROW(a_barrier_that_runs_on_through_the_rock_spares_the_corridor_there),
        FIXTURE_ROW(version_12_fills_the_cells_that_it_leaves_out_from_their_neighbours),
        FIXTURE_ROW(what_is_not_carried_over_is_named_with_its_place_in_a_warning_and_in_the_note),
        FIXTURE_ROW(bad_input_gets_an_error_with_its_line_and_cause),
        FIXTURE_ROW(every_encoding_and_line_end_gives_the_same_level),
        FIXTURE_ROW(a_text_may_end_in_a_backslash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
