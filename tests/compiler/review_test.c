#include <string.h>

#include "base/random.h"
#include "compiling.h"

static Diagnostics warnings_of(const char *json) {
    Diagnostics diagnostics;
    if (!level_check(test_arena(), "test.json", requoted(json), strlen(json), &diagnostics)) {
        diagnostics_print(&diagnostics, stderr);
        fail();
    }
    return diagnostics;
}

#define assert_warns(json, part) assert_only_error(warnings_of(json), part)
#define assert_silent(json) check_silent(warnings_of(json), __LINE__)

static void check_silent(Diagnostics diagnostics, int line) {
    diagnostics_print(&diagnostics, stderr);
    if (diagnostics.count > 0)
        _fail(__FILE__, line);
}

#define KNOB "{'type': 'switch', 'id': 'knob', 'at': [2, 0, 2]}"
#define DOOR(when) "{'type': 'door', 'id': 'door', 'at': [5, 0, 1], 'facing': 'south', 'when': " when "}"
#define CATCHER "{'type': 'catcher', 'id': 'dish', 'at': [0, 1, 5], 'facing': 'east'}"
#define LASER(when) "{'type': 'laser', 'at': [10, 1, 5], 'facing': 'west', 'when': " when "}"
#define BUTTON(accepts) "{'type': 'floor_button', 'id': 'pad', 'at': [5, 0, 5], 'accepts': " accepts "}"

TEST(a_signal_that_nothing_hears_is_named_unless_it_is_deliberate) {
    assert_warns(WITH_ENTITIES(KNOB),
                 "warning: entities[1].id: nothing hears this switch: no 'when' names 'knob'");
    assert_warns(WITH_ENTITIES("{'type': 'floor_button', 'at': [5, 0, 5]}"), "it has no 'id'");
    assert_silent(WITH_ENTITIES(KNOB "," DOOR("'knob'")));
    assert_silent(WITH_ENTITIES(KNOB "," DOOR("'!knob'")));
    assert_silent(WITH_ENTITIES(KNOB
                                "," BUTTON("null") "," DOOR("'l'") ", {'type': 'latch', 'id': 'l', 'when': "
                                                                   "'knob', 'reset': 'pad'}"));
    assert_silent(WITH_ENTITIES("{'type': 'switch', 'at': [2, 0, 2], 'note': 'A Deliberate decoy'}"));
}

TEST(a_door_that_nothing_can_open_is_traced_to_the_cause) {
    assert_warns(WITH_ENTITIES(BUTTON("['ball']") "," DOOR("'pad'")),
                 "entities[2].when: nothing can open this door: 'pad' accepts nothing that the level has");
    assert_silent(WITH_ENTITIES(BUTTON("['ball']") "," DOOR("'pad'") ", {'type': 'ball', 'at': [1, 1, 1]}"));
    assert_warns(
        WITH_ENTITIES(CATCHER "," DOOR("'t'") ", {'type': 'timer', 'id': 't', 'when': 'dish', 'seconds': 1}"),
        "'dish' needs a laser");
    assert_silent(WITH_ENTITIES(CATCHER "," DOOR("'dish'") "," KNOB "," LASER("'knob'")));
    assert_int_equal(warnings_of(WITH_ENTITIES(CATCHER "," DOOR("'dish'") "," LASER("'door'"))).count, 2);
    assert_warns(WITH_ENTITIES(KNOB "," DOOR("['knob', '!knob']")), "it needs 'knob' to be both on and off");
    assert_warns(WITH_ENTITIES(KNOB "," DOOR("['knob', 'door']")), "'door' waits for its own signal");
    assert_silent(
        WITH_ENTITIES(KNOB "," DOOR("'or'") ", {'type': 'any', 'id': 'or', 'when': ['knob', 'door']}"));
    assert_silent(WITH_ENTITIES(DOOR("'!door'")));
}

/* The exit is beyond x = 4, and the player is not. */
#define WALLED(solids, entities)                                                                             \
    ROOM "'solids': [" solids "], 'entities': [" PLAYER                                                      \
         ", {'type': 'exit', 'min': [0, 0, 0], 'max': [2, 3, 2]}" entities "]}"
#define WALL(surface, to_y, to_z)                                                                            \
    "{'min': [4, 0, 0], 'max': [4.2, " to_y ", " to_z "], 'surface': '" surface "'}"
#define OPENING(keys, x, facing) ", {" keys ", 'at': [" x ", 1.5, 5], 'facing': '" facing "'}"

TEST(an_exit_is_sealed_by_what_neither_a_player_nor_a_shot_passes) {
    assert_warns(WALLED(WALL("dark", "6", "10"), ""), "entities[1]: this exit is sealed off from the player");
    assert_warns(WALLED(WALL("glass", "6", "10"), ""), "sealed off");
    assert_silent(WALLED(WALL("grate", "6", "10"), ""));
    assert_silent(WALLED(WALL("dark", "6", "9.9"), ""));
    assert_silent(
        WALLED(WALL("dark", "6", "10") ", {'min': [4, 1, 1], 'max': [4.2, 2, 2], 'surface': 'grate'}", ""));
    assert_silent(WALLED(WALL("dark", "6", "10"), OPENING("'type': 'portal', 'color': 'blue'", "0", "east")));
    assert_silent(
        WALLED(WALL("dark", "6", "10"),
               OPENING("'type': 'doorway', 'id': 'a', 'to': 'b', 'size': [2, 3]", "0", "east")
                   OPENING("'type': 'doorway', 'id': 'b', 'to': 'a', 'size': [2, 3]", "10", "west")));
    assert_warns(WITH_ENTITIES("{'type': 'exit', 'min': [0, 0, -3], 'max': [2, 3, 0]}"), "no room in it");
}

#define DARK_ROOM                                                                                            \
    "{'format': 1, 'name': '', 'rooms': [{'min': [0, 0, 0], 'max': [10, 6, 10], 'surface': 'dark'}], "
#define DARK_WALLED(solids)                                                                                  \
    DARK_ROOM "'solids': [" solids "], 'entities': [" PLAYER                                                 \
              ", {'type': 'exit', 'min': [0, 0, 0], 'max': [2, 3, 2]}]}"

TEST(with_no_white_a_gap_must_fit_a_crouching_player) {
    assert_silent(DARK_WALLED(WALL("dark", "6", "9.3")));
    assert_warns(DARK_WALLED(WALL("dark", "6", "9.4")), "sealed off");
    assert_silent(DARK_WALLED(WALL("dark", "5.1", "10")));
    assert_warns(DARK_WALLED(WALL("dark", "5.2", "10")), "sealed off");
    assert_warns(DARK_WALLED(WALL("grate", "6", "10")), "sealed off");
}

enum { SIDE = 6 };

static void flood(bool air[SIDE][SIDE][SIDE], int x, int y, int z) {
    if (x < 0 || y < 0 || z < 0 || x >= SIDE || y >= SIDE || z >= SIDE || !air[x][y][z])
        return;
    air[x][y][z] = false;
    for (int way = -1; way <= 1; way += 2) {
        flood(air, x + way, y, z);
        flood(air, x, y + way, z);
        flood(air, x, y, z + way);
    }
}

static void add_random_room(Script *script, Random *random, bool air[SIDE][SIDE][SIDE]) {
    int low[3], high[3];
    for (int axis = 0; axis < 3; axis++) {
        low[axis] = random_below(random, SIDE);
        high[axis] = int_min(low[axis] + 1 + random_below(random, 4), SIDE);
    }
    for (int x = low[0]; x < high[0]; x++)
        for (int y = low[1]; y < high[1]; y++)
            for (int z = low[2]; z < high[2]; z++)
                air[x][y][z] = true;
    script_add(script, ", {'min': [%d, %d, %d], 'max': [%d, %d, %d]}", low[0], low[1], low[2], high[0],
               high[1], high[2]);
}

TEST(among_random_rooms_an_exit_is_sealed_just_when_a_flood_of_metre_cubes_misses_it) {
    Random random = random_seed(8);
    int sealed_count = 0;
    for (int trial = 0; trial < 150; trial++) {
        bool air[SIDE][SIDE][SIDE] = {0};
        air[1][1][1] = air[1][2][1] = air[4][4][4] = true;
        Script script = {0};
        script_add(
            &script,
            "{'format': 1, 'name': '', 'entities': [{'type': 'player', 'at': [1.5, 1, 1.5], 'gun': "
            "'none'}, {'type': 'exit', 'min': [4, 4, 4], 'max': [5, 5, 5]}], 'rooms': [{'min': [1, 1, 1], "
            "'max': [2, 3, 2]}, {'min': [4, 4, 4], 'max': [5, 5, 5]}");
        for (int i = 0; i < 12; i++)
            add_random_room(&script, &random, air);
        script_add(&script, "]}");
        flood(air, 1, 1, 1);
        assert_int_equal(warnings_of(script.items).count, air[4][4][4]);
        sealed_count += air[4][4][4];
    }
    assert_in_range(sealed_count, 20, 130);
}

/* The foot is `apex` high half way, and the head 1.8 m higher. */
#define THROW(solids, apex)                                                                                  \
    ROOM "'solids': [" solids "], 'entities': [" PLAYER                                                      \
         ", {'type': 'launcher', 'at': [1, 0, 5], 'target': [7.2, 0, 5], 'apex': " apex "}]}"

TEST(a_launcher_must_throw_a_player_over_walls_and_under_the_ceiling) {
    assert_silent(THROW(WALL("dark", "2.8", "10"), "3"));
    assert_warns(THROW(WALL("dark", "3.3", "10"), "3"),
                 "entities[1].target: this launcher's arc hits a wall at [4.0, ");
    assert_silent(THROW("", "4.2"));
    assert_warns(THROW("", "4.5"), "hits a ceiling");
}

#define PANELS(panels) DARK_ROOM "'panels': [" panels "], 'entities': [" PLAYER "]}"
#define WHITE(min, max) "{'min': [" min "], 'max': [" max "], 'surface': 'white'}"

TEST(a_white_patch_must_hold_a_portal_unless_it_is_trim) {
    assert_silent(PANELS(WHITE("2, 1, 0", "3.6, 3.8, 0")));
    assert_warns(PANELS(WHITE("2, 1, 0", "3.5, 3.8, 0")),
                 "panels[0]: this white patch is too small for a portal: it spans 1.5 x 2.8 m");
    assert_warns(PANELS(WHITE("2, 1, 0", "4.8, 2.6, 0")), "spans 2.8 x 1.6");
    assert_silent(PANELS(WHITE("2, 0, 2", "4.8, 0, 3.6")));
    assert_warns(PANELS(WHITE("2, 1, 0", "3, 2, 0")), "spans 1 x 1");
    assert_silent(PANELS(WHITE("2, 1, 0", "3, 4, 0") "," WHITE("3, 0.5, 0", "4, 3.9, 0")));
    assert_int_equal(warnings_of(PANELS(WHITE("2, 1, 0", "3, 4, 0") "," WHITE("3, 2, 0", "4, 5, 0"))).count,
                     2);
    assert_silent(PANELS(WHITE("2, 5, 0", "5, 6, 0")));
    assert_warns(PANELS(WHITE("0, 0, 0", "9, 2.5, 0")), "spans 9 x 2.5");
    assert_silent(PANELS(WHITE("0, 5, 0", "10, 5.6, 0")));
    assert_warns(DARK_ROOM "'solids': [" WHITE("2, 0, 2", "3.5, 3, 3.5") "], 'entities': [" PLAYER "]}",
                 "solids[0]");
}

TEST(a_loop_of_all_the_entities_that_a_level_may_have_is_followed) {
    Script script = {0};
    script_add(&script, ROOM "'entities': [" PLAYER "," DOOR("'0'"));
    for (int i = 0; i < 1998; i++)
        script_add(&script, ", {'type': 'latch', 'id': '%d', 'when': '%d'}", i, (i + 1) % 1998);
    script_add(&script, "]}");
    assert_warns(script.items, "waits for its own signal");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_signal_that_nothing_hears_is_named_unless_it_is_deliberate),
        cmocka_unit_test(a_door_that_nothing_can_open_is_traced_to_the_cause),
        cmocka_unit_test(an_exit_is_sealed_by_what_neither_a_player_nor_a_shot_passes),
        cmocka_unit_test(with_no_white_a_gap_must_fit_a_crouching_player),
        cmocka_unit_test(among_random_rooms_an_exit_is_sealed_just_when_a_flood_of_metre_cubes_misses_it),
        cmocka_unit_test(a_launcher_must_throw_a_player_over_walls_and_under_the_ceiling),
        cmocka_unit_test(a_white_patch_must_hold_a_portal_unless_it_is_trim),
        cmocka_unit_test(a_loop_of_all_the_entities_that_a_level_may_have_is_followed),
    };
    return cmocka_run_group_tests(tests, NULL, release_memory);
}
