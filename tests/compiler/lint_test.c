/* Each warning is given for a mistake, and not for a similar level that works. */
#include <string.h>

#include "base/math/random.h"
#include "compiler/compiling.h"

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

TEST(an_unused_signal_is_warned_of_unless_it_is_deliberate) {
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

TEST(the_workshop_elements_are_warned_of_where_they_cannot_work) {
    static const char *const cases[][2] = {
        {WITH_ENTITIES("{'type': 'floor_button', 'id': 'b', 'at': [0, 2, 5]}," DOOR("'b'")),
         "(did you mean 'mount': 'east'?)"},
        {WITH_ENTITIES("{'type': 'switch', 'id': 'b', 'at': [1, 2, 5], 'mount': 'east'}," DOOR("'b'")),
         "(did you mean [0, 2, 5]?)"},
        {WITH_ENTITIES("{'type': 'launcher', 'at': [0, 2, 5], 'mount': 'east', 'target': [-0.5, 0, 5]}"),
         "its target is behind it"},
        {WITH_ENTITIES("{'type': 'laser_field', 'min': [9, 0, 0], 'max': [9, 5, 10]}"),
         "starts in a laser field"},
        {WITH_ENTITIES("{'type': 'laser_field', 'min': [12, 0, 0], 'max': [13, 5, 10]}"), "in the rock"},
        {WITH_ENTITIES("{'type': 'stairs', 'min': [1, 1, 1], 'max': [3, 3, 5], 'facing': 'north'}"),
         "has no floor to rise from"},
        {WITH_ENTITIES(KNOB ", {'type': 'latch', 'id': 'l', 'when': 'knob'}, {'type': 'counter', 'id': 'c', "
                            "'when': 'l', 'count': 2}," DOOR("'c'")),
         "counts a signal that turns on only once"},
        {WITH_ENTITIES(KNOB ", {'type': 'toggle', 'id': 't', 'when': 'knob', 'reset': 'knob'}," DOOR("'t'")),
         "is reset by the same signals"},
        {WITH_ENTITIES(KNOB ", {'type': 'delay', 'id': 'd', 'when': 'knob', 'seconds': 1}"),
         "nothing hears this delay"},
        {WITH_ENTITIES(
             KNOB
             ", {'type': 'xor', 'id': 'x', 'when': 'knob', 'at': [5, 4, 0], 'facing': 'north'}," DOOR("'x'")),
         "faces into the surface"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_warns(cases[i][0], cases[i][1]);
    assert_silent(
        WITH_ENTITIES("{'type': 'cube', 'id': 'key', 'at': [2, 0.4, 5]}," BUTTON("'key'") "," DOOR("'pad'")));
    assert_silent(WITH_ENTITIES(
        "{'type': 'platform', 'min': [1, 2, 1], 'max': [3, 2.5, 3], 'path': [[0, 1, 0]], 'takes_gel': true},"
        "{'type': 'paint', 'min': [1, 2.5, 1], 'max': [3, 2.5, 3], 'gel': 'speed'}"));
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

/* A dark room with a white floor in its pit. */
#define PIT(floor, keys, more)                                                                               \
    "{'format': 1, 'name': 'Pit', 'rooms': [{'min': [0, 0, 0], 'max': [12, 5, 12], 'surface': 'dark', "      \
    "'floor': '" floor "'},"                                                                                 \
    "{'min': [0, -3, 0], 'max': [4, 0, 4], 'surface': 'dark', 'floor': 'white'}], 'entities': [" PLAYER      \
    ", {'type': 'basin', 'id': 'pit', 'min': [0, -3, 0], " keys "}" more "]}"
#define QUAY_KNOB ", {'type': 'switch', 'id': 'knob', 'at': [6, 0, 2]}"
#define TO_BRIM "'max': [4, 0, 4], "

TEST(a_basin_is_warned_of_if_its_water_can_be_lost_or_its_keys_do_nothing) {
    assert_warns(PIT("white", TO_BRIM "'depth': 2", ""), "this basin can be emptied for good");
    assert_silent(PIT("white", TO_BRIM "'depth': 2, 'spring': true", ""));
    assert_silent(PIT("dark", TO_BRIM "'depth': 2", ""));
    assert_warns(PIT("dark", TO_BRIM "'depth': 2, 'mark': 2.5", "," DOOR("'pit'")),
                 "can never reach its mark, which takes 40 cubic metres: the level has 32");
    assert_silent(PIT("dark", TO_BRIM "'depth': 2, 'mark': 2", "," DOOR("'pit'")));
    assert_warns(PIT("dark", TO_BRIM "'depth': 2", "," DOOR("'pit'")), "is always on: it has no 'mark'");
    assert_warns(PIT("dark", "'max': [3, 0, 4], 'depth': 2", ""), "its east side is open to the air");
    assert_warns(PIT("dark", TO_BRIM "'tide': 2", ""), "its sluice is always open");
    assert_warns(PIT("dark", TO_BRIM "'when': 'knob'", QUAY_KNOB), "has no sluice");
    assert_silent(PIT("dark", TO_BRIM "'tide': 2, 'when': 'knob'", QUAY_KNOB));
    assert_warns(PIT("dark", TO_BRIM "'depth': 2",
                     ", {'type': 'platform', 'mode': 'float', 'min': [6, 0, 6], 'max': [8, 1, 8]}"),
                 "is a float in no basin");
    assert_only_error(refused(PIT("dark", TO_BRIM "'depth': 3.5", "")), "is over the top of the basin");
}

/* The exit is beyond x = 4, and the player is not. */
#define WALLED(solids, entities)                                                                             \
    ROOM "'solids': [" solids "], 'entities': [" PLAYER                                                      \
         ", {'type': 'exit', 'min': [0, 0, 0], 'max': [2, 3, 2]}" entities "]}"
#define WALL(surface, to_y, to_z)                                                                            \
    "{'min': [4, 0, 0], 'max': [4.2, " to_y ", " to_z "], 'surface': '" surface "'}"
#define OPENING(keys, x, facing) ", {" keys ", 'at': [" x ", 1.5, 5], 'facing': '" facing "'}"

#define UNARMED(entities)                                                                                    \
    ROOM "'entities': [{'type': 'player', 'at': [8, 0, 8], 'gun': 'none'}, " entities "]}"
#define STICKY(min, max) "{'type': 'paint', 'gel': 'sticky', 'min': [" min "], 'max': [" max "]}"
#define DROPPER(height)                                                                                      \
    "{'type': 'cube', 'id': 'c'}, {'type': 'dropper', 'drops': 'c', 'at': [5, " height ", 5]}"

TEST(sticky_paint_must_be_within_reach_and_must_not_hold_a_droppers_body) {
    assert_warns(UNARMED(STICKY("0, 4, 0", "0, 6, 3")), "no floor or other sticky paint leads to it");
    assert_silent(UNARMED(STICKY("0, 2, 0", "0, 6, 3")));
    assert_silent(UNARMED(STICKY("0, 6, 0", "5, 6, 3") "," STICKY("0, 0, 0", "0, 6, 3")));
    assert_silent(WITH_ENTITIES(STICKY("0, 4, 0", "0, 6, 3")));
    assert_warns(WITH_ENTITIES(STICKY("0, 6, 0", "10, 6, 10") "," DROPPER("5.6")), "sticks and never drops");
    assert_silent(WITH_ENTITIES(STICKY("0, 6, 0", "10, 6, 10") "," DROPPER("5")));
    assert_silent(WITH_ENTITIES(STICKY("0, 0, 0", "10, 0, 10") "," DROPPER("0.4")));
}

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

static int count_saying(Diagnostics warnings, const char *path, const char *part) {
    int count = 0;
    for (int i = 0; i < warnings.count; i++)
        count += strstr(warnings.items[i].path, path) && strstr(warnings.items[i].message, part);
    return count;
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

static void add_random_room(TestBuffer *buffer, Random *random, bool air[SIDE][SIDE][SIDE]) {
    int low[3], high[3];
    for (int axis = 0; axis < 3; axis++) {
        low[axis] = random_below(random, SIDE);
        high[axis] = int_min(low[axis] + 1 + random_below(random, 4), SIDE);
    }
    for (int x = low[0]; x < high[0]; x++)
        for (int y = low[1]; y < high[1]; y++)
            for (int z = low[2]; z < high[2]; z++)
                air[x][y][z] = true;
    buffer_printf(buffer, ", {'min': [%d, %d, %d], 'max': [%d, %d, %d]}", low[0], low[1], low[2], high[0],
                  high[1], high[2]);
}

TEST(among_random_rooms_an_exit_is_sealed_just_when_a_flood_of_metre_cubes_misses_it) {
    Random random = random_seed(8);
    int sealed_count = 0;
    for (int trial = 0; trial < 150; trial++) {
        bool air[SIDE][SIDE][SIDE] = {0};
        air[1][1][1] = air[1][2][1] = air[4][4][4] = true;
        TestBuffer buffer = {0};
        buffer_printf(
            &buffer,
            "{'format': 1, 'name': '', 'entities': [{'type': 'player', 'at': [1.5, 1, 1.5], 'gun': "
            "'none'}, {'type': 'exit', 'min': [4, 4, 4], 'max': [5, 5, 5]}], 'rooms': [{'min': [1, 1, 1], "
            "'max': [2, 3, 2]}, {'min': [4, 4, 4], 'max': [5, 5, 5]}");
        for (int i = 0; i < 12; i++)
            add_random_room(&buffer, &random, air);
        buffer_printf(&buffer, "]}");
        flood(air, 1, 1, 1);
        assert_int_equal(count_saying(warnings_of(buffer.items), "entities[", ""), air[4][4][4]);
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
    TestBuffer buffer = {0};
    buffer_printf(&buffer, ROOM "'entities': [" PLAYER "," DOOR("'0'"));
    for (int i = 0; i < 1998; i++)
        buffer_printf(&buffer, ", {'type': 'latch', 'id': '%d', 'when': '%d'}", i, (i + 1) % 1998);
    buffer_printf(&buffer, "]}");
    assert_warns(buffer.items, "waits for its own signal");
}

static const char *with_entities(const char *entities) {
    TestBuffer buffer = {0};
    buffer_printf(&buffer, WITH_ENTITIES("%s"), entities);
    return buffer.items;
}

TEST(a_note_silences_warnings_only_if_it_affirms_that_they_are_deliberate) {
    const struct {
        const char *note;
        bool silences;
    } cases[] = {{"deliberate", true},
                 {"DELIBERATE decoy", true},
                 {"deliberately not wired", true},
                 {"not a bug, deliberate", true},
                 {"no wire - deliberate", true},
                 {"not wired but deliberate", true},
                 {"not wired\\ndeliberate", true},
                 {"deliberate: no wire", true},
                 {"NOT deliberate, TODO wire this up", false},
                 {"not at all deliberate", false},
                 {"undeliberate", false},
                 {"non-deliberate", false},
                 {"this isn\u2019t deliberate", false},
                 {"is this deliberate?", false},
                 {"deliberate: no", false},
                 {"never deliberately left", false},
                 {"deliberated over", false}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        TestBuffer entity = {0};
        buffer_printf(&entity, "{'type': 'switch', 'at': [2, 0, 2], 'note': '%s'}", cases[i].note);
        if (warnings_of(with_entities(entity.items)).count != !cases[i].silences)
            fail_msg("%s", cases[i].note);
    }
}

#define LOGIC(type, keys) "{'type': '" type "', 'id': 'gate', " keys "}"

TEST(every_kind_of_condition_that_cannot_change_is_warned_of) {
    assert_warns(WITH_ENTITIES(BUTTON("[]") "," DOOR("'pad'")), "accepts nothing");
    assert_warns(WITH_ENTITIES(KNOB "," LOGIC("latch", "'when': 'knob', 'reset': 'knob'") "," DOOR("'gate'")),
                 "'gate' is reset by the same signals that set it");
    assert_warns(WITH_ENTITIES(KNOB "," CATCHER
                                    "," LOGIC("latch", "'when': 'knob', 'reset': 'dish'") "," DOOR("'gate'")),
                 "entities[3].reset: nothing can reset this latch: 'dish' needs a laser");
    assert_warns(
        WITH_ENTITIES(
            KNOB
            ", {'type': 'tractor', 'at': [0, 2, 5], 'facing': 'east', 'reverse_when': ['knob', '!knob']}"),
        "nothing can reverse this tractor");
    assert_warns(WITH_ENTITIES(CATCHER "," DOOR("'!dish'")), "entities[1]: this catcher is never on");
    assert_warns(
        WITH_ENTITIES(KNOB "," CATCHER "," LOGIC("any", "'when': ['knob', 'dish']") "," DOOR("'gate'")),
        "entities[2]: this catcher is never on");
    assert_warns(WITH_ENTITIES(KNOB "," LOGIC("any", "'when': ['knob', '!knob']") "," DOOR("'gate'")),
                 "this any is always on");
    assert_warns(WITH_ENTITIES(LOGIC("latch", "'when': 'gate'")), "waits for its own signal");
}

#define AT(type, at, keys) "{'type': '" type "', 'at': [" at "]" keys "}"
#define FACING(way) ", 'facing': '" way "'"
#define IN_BOX(type, min, max, keys) "{'type': '" type "', 'min': [" min "], 'max': [" max "]" keys "}"

/* The warnings about where entities[1] is, without those about its signal. */
static Diagnostics placement_warnings(const char *json) {
    Diagnostics all = warnings_of(json), kept = all;
    kept.count = 0;
    for (int i = 0; i < all.count; i++)
        if (strncmp(all.items[i].path, "entities[1]", 11) == 0 &&
            !strstr(all.items[i].message, "nothing hears"))
            kept.items[kept.count++] = all.items[i];
    return kept;
}

TEST(whatever_hangs_or_points_is_warned_of_in_rock_in_a_solid_or_facing_its_wall) {
    const char *const types[] = {"'laser'",
                                 "'bridge'",
                                 "'tractor'",
                                 "'pellet_gun'",
                                 "'catcher'",
                                 "'relay'",
                                 "'pellet_socket'",
                                 "'sign'",
                                 "'screen'",
                                 "'banner'",
                                 "'torch'",
                                 "'gel_pipe', 'gel': 'speed'",
                                 "'mirror', 'size': [1, 1]",
                                 "'crystal', 'size': [1, 1]"};
    const char *const places[][2] = {
        {"[0, 2, 8], 'facing': 'east'", NULL},
        {"[6, 2, 2], 'facing': 'east'", NULL},
        {"[0, 2, 8], 'facing': 'west'", "faces into the surface that it is on (did you mean 'east'?)"},
        {"[6, 2, 2], 'facing': 'west'", "faces into the surface"},
        {"[-0.05, 2, 8], 'facing': 'east'", NULL},
        {"[-0.51, 2, 8], 'facing': 'east'", "is in the rock"},
        {"[-2, 2, 8], 'facing': 'east'", "is in the rock"},
        {"[4, 2, 2], 'facing': 'east'", "is inside solids[0]"}};
    for (int i = 0; i < COUNT_OF(types) * COUNT_OF(places); i++) {
        const char *const *place = places[i % COUNT_OF(places)];
        TestBuffer buffer = {0};
        buffer_printf(&buffer,
                      ROOM "'solids': [{'min': [2, 0, 0], 'max': [6, 4, 4]}], 'entities': [" PLAYER
                           ", {'type': %s, 'at': %s}]}",
                      types[i / COUNT_OF(places)], place[0]);
        if (place[1])
            assert_only_error(placement_warnings(buffer.items), place[1]);
        else
            check_silent(placement_warnings(buffer.items), __LINE__);
    }
}

TEST(a_sunk_device_is_fine_but_a_sunk_picture_or_a_covered_device_is_warned_of) {
    assert_silent(WITH_ENTITIES(AT("laser", "-0.5, 2, 8", FACING("east"))));
    assert_warns(WITH_ENTITIES(AT("sign", "-0.06, 2, 8", FACING("east"))), "is in the rock");
    assert_warns(ROOM
                 "'solids': [{'min': [0, 0, 7], 'max': [0.1, 4, 9], 'surface': 'dark'}], 'entities': [" PLAYER
                 "," AT("laser", "0, 2, 8", FACING("east")) "]}",
                 "is inside solids[0]");
}

TEST(an_entity_that_cannot_work_where_it_is_is_warned_of_and_its_working_twin_is_not) {
    const struct {
        const char *working, *faulty, *warning;
    } cases[] = {
        {AT("floor_button", "5, 0, 5", ""), AT("floor_button", "5, -0.15, 5", ""), "is in the rock"},
        {AT("switch", "5, -0.5, 5", ""), AT("switch", "5, 1, 5", ""),
         "floats above the floor (did you mean [5, 0, 5]?)"},
        {AT("prop", "5, 2, 5", ", 'model': 'bench'"), AT("prop", "25, 0, 5", ", 'model': 'bench'"),
         "is in the rock"},
        {AT("door", "5, 0, 0", FACING("south")), AT("door", "5, 0, -0.3", FACING("south")),
         "needs an opening"},
        {AT("door", "5, 0, 5", FACING("south")), AT("door", "5, 1.5, 5", FACING("south")), "floats"},
        {AT("launcher", "2, 0.2, 2", ", 'target': [7, 0, 2]"),
         AT("launcher", "2, 0.3, 2", ", 'target': [7, 0, 2]"), "floats"},
        {AT("launcher", "2, 0, 2", ", 'target': [7, 0, 2]"),
         AT("launcher", "2, 0, 2", ", 'target': [17, 0, 2]"), "its target in the rock"},
        {AT("launcher", "2, -0.5, 2", ", 'target': [7, 0, 2]"),
         AT("launcher", "2, -0.6, 2", ", 'target': [7, 0, 2]"), "is in the rock"},
        {AT("light", "5, 6, 5", ""), AT("light", "5, 6.1, 5", ""), "is in the rock"},
        {AT("light", "5, 5, 5", ", 'color': '#010000'"), AT("light", "5, 5, 5", ", 'color': '#000000'"),
         "is black"},
        {AT("sign", "0.04, 2, 5", FACING("east")), AT("sign", "0.2, 2, 5", FACING("east")),
         "floats 0.2 m off the surface behind it (did you mean [0, 2, 5]?)"},
        {AT("sign", "3, 2, 5", FACING("east")), AT("sign", "-0.1, 2, 5", FACING("east")), "is in the rock"},
        {IN_BOX("trigger", "0, 0, 5", "10, 6, 5", ""), IN_BOX("trigger", "0, 0, 0", "5, 0, 5", ""),
         "is flat, and lies on a surface at y = 0"},
        {IN_BOX("trigger", "0, 0, 0", "5, 0.1, 5", ""), IN_BOX("trigger", "2, 2, 2", "2, 2, 2", ""),
         "has no volume"},
        {IN_BOX("water", "0, -1, 0", "5, 0.5, 5", ""), IN_BOX("water", "0, -1, 0", "5, 0, 5", ""),
         "is in the rock"},
        {IN_BOX("fizzler", "0, 0, 0", "5, 5, 0", ""), IN_BOX("fizzler", "0, 0, -1", "5, 5, -1", ""),
         "is in the rock"},
        {IN_BOX("fizzler", "0, 0, 5", "5, 5, 5", ""), IN_BOX("fizzler", "0, 1, 5", "5, 1, 5", ""),
         "span only a line"},
        {IN_BOX("fling_helper", "1, 1, 1", "3, 3, 3", ", 'target': [5, 0, -0.5]"),
         IN_BOX("fling_helper", "1, 7, 1", "3, 9, 3", ", 'target': [5, 0, 5]"), "is in the rock"},
        {IN_BOX("fireflies", "1, 5, 1", "3, 9, 3", ""), IN_BOX("fireflies", "1, 7, 1", "3, 9, 3", ""),
         "is in the rock"},
        {IN_BOX("grass", "1, 0, 1", "3, 0, 3", ""), IN_BOX("grass", "1, 1, 1", "3, 2, 3", ""),
         "no white or dark floor"},
        {IN_BOX("paint", "0, 0, 1", "0, 3, 3", ", 'gel': 'bounce'"),
         IN_BOX("paint", "0.1, 0, 1", "0.1, 3, 3", ", 'gel': 'bounce'"), "covers no face"},
        {IN_BOX("paint", "1, 0, 1", "3, 0, 3", ", 'gel': 'speed'"),
         IN_BOX("paint", "1, 0, 1", "3, 0, 3", ", 'gel': 'water'"), "no earlier paint"},
        {AT("cube", "2, 2, 2", "") "," IN_BOX("water", "0, 0, 0", "5, 1, 5", ""),
         AT("cube", "2, 0.4, 2", "") "," IN_BOX("water", "0, 0, 0", "5, 1, 5", ""), "starts under water"},
        {AT("ball", "2, 1, 2", "") "," IN_BOX("fizzler", "0, 0, 3", "5, 5, 3", ""),
         AT("ball", "2, 1, 3", "") "," IN_BOX("fizzler", "0, 0, 3", "5, 5, 3", ""), "starts in a fizzler"},
        {AT("portal", "0, 2, 5", FACING("east") ", 'color': 'blue'"),
         AT("portal", "0, 2, 5", FACING("east") ", 'color': 'blue', 'player': 2"), "leads nowhere"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        check_silent(placement_warnings(with_entities(cases[i].working)), __LINE__);
        assert_only_error(placement_warnings(with_entities(cases[i].faulty)), cases[i].warning);
    }
    assert_warns(DARK_ROOM "'entities': [" PLAYER "," AT("placement_helper", "0, 2, 5", FACING("east")) "]}",
                 "never takes portals");
}

#define RAIL(solids, keys)                                                                                   \
    ROOM "'solids': [" solids "], 'entities': [" PLAYER                                                      \
         "," IN_BOX("platform", "1, 0, 1", "3, 0.3, 3", ", " keys) "]}"
#define FLAP(angle)                                                                                          \
    WITH_ENTITIES(                                                                                           \
        IN_BOX("flap", "2, 0, 4", "5, 0.2, 7", ", 'hinge': [[2, 0, 4], [5, 0, 4]], 'angle': " angle))

TEST(rails_and_flaps_must_move_and_keep_out_of_solid_but_may_lie_flush_in_it) {
    assert_silent(RAIL("", "'path': [[0, -0.3, 0], [0, 5, 0]]"));
    assert_warns(RAIL("", "'path': [[0, 20, 0]]"), "leads to [2, 20.15, 2], which is in the rock");
    assert_warns(RAIL(WALL("dark", "3", "5"), "'path': [[6, 0, 0]]"), "goes through solid at [4, 0.15, 2]");
    assert_silent(RAIL(WALL("dark", "3", "5"), "'path': [[0, 3, 0], [6, 3, 0], [6, 0, 0]]"));
    assert_warns(RAIL("", "'path': [[0, 0, 0]]"), "never moves");
    assert_warns(RAIL("", "'path': [[0, 1, 0]], 'speed': 0"), "never moves");
    assert_silent(FLAP("-90"));
    assert_warns(FLAP("90"), "entities[1].angle: this flap turns until it is in the rock");
    assert_warns(FLAP("0"), "never turns");
}

#define SHAPE(min, max, keys) "{'min': [" min "], 'max': [" max "]" keys "}"
#define ROOMS(rooms)                                                                                         \
    "{'format': 1, 'name': '', 'entities': [" PLAYER                                                         \
    "], 'rooms': [" SHAPE("0, 0, 0", "10, 6, 10", "") "," rooms "]"
#define SOLIDS(solids) WITH_KEYS("'solids': [" solids "]")

TEST(a_room_or_solid_that_changes_nothing_is_warned_of) {
    assert_silent(ROOMS(SHAPE("10, 0, 0", "12, 3, 3", "")) "}");
    assert_warns(ROOMS(SHAPE("10.1, 0, 0", "12, 3, 3", "")) "}",
                 "rooms[1]: nothing can enter or see this room");
    assert_silent(ROOMS(SHAPE("2, 0, 2", "4, 3, 4", ", 'surface': 'dark'")) "}");
    assert_warns(ROOMS(SHAPE("2, 1, 2", "4, 3, 4", "")) "}",
                 "rooms[1]: this room does nothing: it lies within rooms[0]");
    assert_warns(ROOMS(SHAPE("-1, 0, 0", "10, 6, 10", "")) "}", "rooms[0]: this room does nothing");
    assert_warns(
        ROOMS(SHAPE("10, 0, 0", "12, 3, 3", "")) ", 'solids': [" SHAPE("9, 0, 0", "13, 4, 4", "") "]}",
        "rooms[1]: this room has no air");

    assert_silent(SOLIDS(SHAPE("-2, 0, 0", "0.01, 2, 2", "")));
    assert_warns(SOLIDS(SHAPE("-2, 0, 0", "0, 2, 2", "")),
                 "solids[0]: this solid does nothing: all of it is in the rock");
    assert_warns(SOLIDS("{'points': [[-3, 0, 1], [1, 0, -3], [-3, 0, -3], [-3, 4, -3]]}"), "in the rock");
    assert_warns(SOLIDS(SHAPE("1, 0, 1", "2, 2, 2", "") "," SHAPE("1, 0, 1", "4, 4, 4", "")),
                 "solids[1] comes later");
    assert_silent(
        SOLIDS(SHAPE("1, 0, 1", "4, 4, 4", "") "," SHAPE("1, 0, 1", "2, 2, 2", ", 'surface': 'dark'")));
    assert_warns(SOLIDS(SHAPE("1, 0, 1", "4, 4, 4", "") "," SHAPE("2, 1, 2", "3, 2, 3", "")),
                 "buried in solids[0]");
}

TEST(a_panel_that_changes_no_face_is_warned_of) {
    assert_warns(PANELS(WHITE("0.1, 0, 2", "0.1, 4, 8")),
                 "it covers no face; the nearest is 0.1 m away, at x = 0");
    assert_warns(PANELS(SHAPE("10, 0, 2", "10, 4, 8", ", 'surface': 'white'" FACING("east"))),
                 "panels[0].facing: this panel does nothing: no face that it touches looks this way; one "
                 "looks 'west'");
    assert_warns(PANELS(WHITE("0, 0, 2", "0, 4, 8") "," SHAPE("0, 0, 0", "0, 5, 9", ", 'surface': 'sky'")),
                 "later panels cover all of it");
    assert_warns(WITH_KEYS("'panels': [" WHITE("0, 0, 2", "0, 4, 8") "]"), "are white already");
    assert_silent(PANELS(WHITE("0, 0, 2", "0, 4, 8") "," SHAPE("0, 0, 2", "0, 1, 3", ", 'surface': 'dark'")));
}

enum { SHAPES_PER_LIST = 5 };

static const char *const shape_lists[] = {"rooms", "solids", "panels"};

/* The same seed gives the same level, but for shape number `left_out`, counted through the three lists. */
static const char *random_shapes(uint32_t seed, int left_out) {
    static const char *const surfaces[] = {"white", "dark", "white", "dark", "glass", "grate"};
    Random random = random_seed(seed);
    TestBuffer buffer = {0};
    buffer_printf(&buffer, "{'format': 1, 'name': '', 'entities': [{'type': 'player', 'at': [-1, 0, 1]}]");
    for (int shape = 0; shape < 3 * SHAPES_PER_LIST; shape++) {
        int list = shape / SHAPES_PER_LIST, low[3], high[3];
        if (shape % SHAPES_PER_LIST == 0)
            buffer_printf(&buffer, ", '%s': [", shape_lists[list]);
        for (int axis = 0; axis < 3; axis++) {
            low[axis] = random_below(&random, 4);
            high[axis] = low[axis] + (list < 2) + random_below(&random, 5);
        }
        /* Only solids are see-through, since such a panel adds hidden faces under any solid that it touches.
         */
        const char *surface = surfaces[random_below(&random, list == 1 ? COUNT_OF(surfaces) : 2)];
        if (shape != left_out)
            buffer_printf(&buffer, "{'min': [%d, %d, %d], 'max': [%d, %d, %d], 'surface': '%s'},", low[0],
                          low[1], low[2], high[0], high[1], high[2], surface);
        if (shape % SHAPES_PER_LIST == SHAPES_PER_LIST - 1)
            buffer_printf(&buffer, list == 0 ? "{'min': [-2, 0, 0], 'max': [0, 8, 8]}]" : "]");
    }
    buffer_printf(&buffer, "}");
    return buffer.items;
}

static float area_of_surface(const Level *level, int surface) {
    float area = 0;
    for (const Face *face = level->faces; face < level->faces + level->face_count; face++)
        area +=
            face->surface == surface ? polygon_area(level_face_points(level, face), face->points.count) : 0;
    return area;
}

TEST(among_random_shapes_one_that_is_said_to_do_nothing_can_be_left_out) {
    int warned[3] = {0};
    for (uint32_t seed = 1; seed <= 150; seed++) {
        Diagnostics warnings = warnings_of(random_shapes(seed, -1));
        const Level *whole = compiled(random_shapes(seed, -1));
        for (int shape = 0; shape < 3 * SHAPES_PER_LIST; shape++) {
            TestBuffer path = {0};
            buffer_printf(&path, "%s[%d]", shape_lists[shape / SHAPES_PER_LIST], shape % SHAPES_PER_LIST);
            if (count_saying(warnings, path.items, "does nothing") == 0)
                continue;
            warned[shape / SHAPES_PER_LIST]++;
            const Level *without = compiled(random_shapes(seed, shape));
            for (int surface = 0; surface < SURFACE_COUNT; surface++)
                if (fabsf(area_of_surface(without, surface) - area_of_surface(whole, surface)) > 0.01f)
                    fail_msg("%s of %s", path.items, random_shapes(seed, -1));
        }
    }
    assert_true(warned[0] > 5 && warned[1] > 5 && warned[2] > 5);
}

TEST(a_next_needs_an_exit) {
    assert_warns(WITH_KEYS("'next': 'gap'"), "next: nothing leads there: the level has no exit");
}

TEST(ids_that_fold_alike_load_with_a_warning_and_each_is_found_by_its_spelling) {
    const char *json = WITH_ENTITIES(
        "{'type': 'cube', 'id': 'Maße', 'at': [1, 1, 1]}, {'type': 'cube', 'id': 'Masse', 'at': [3, 1, 1]}");
    assert_warns(json, "entities[2].id: duplicate id: that of entities[1] differs only");
    assert_int_equal(level_find_any_spelling(compiled(json), "maße"), 1);
    assert_int_equal(level_find_any_spelling(compiled(json), "MASSE"), 2);
}

TEST(the_last_entity_of_a_full_level_is_still_judged) {
    TestBuffer buffer = {0};
    buffer_printf(&buffer, ROOM "'entities': [" PLAYER);
    for (int i = 0; i < 999; i++)
        buffer_printf(&buffer, "," AT("sign", "0, 2, 5", FACING("east")) "," IN_BOX(
                                   "platform", "1, 0, 1", "3, 0.3, 3", ", 'path': [[0, 2, 0]]"));
    buffer_printf(&buffer, "," AT("light", "5, 9, 5", "") "]}");
    assert_warns(buffer.items, "entities[1999].at: this light is in the rock");
}

#define SLAB(keys) "{'type': 'platform', 'id': 'slab', 'min': [1, 0, 1], 'path': [[4, 0, 0]], " keys "}"
#define ON_SLAB(at, facing)                                                                                  \
    ", {'type': 'portal', 'color': 'blue', 'on': 'slab', 'at': [" at "], 'facing': '" facing "'}"
#define KEEPING_SLAB SLAB("'max': [3, 3, 2], 'keeps_portals': true")

TEST(a_panel_must_be_able_to_keep_its_portals_and_they_must_lie_on_it) {
    assert_silent(WITH_ENTITIES(KEEPING_SLAB ON_SLAB("2, 1.5, 2.03", "south")));
    assert_warns(WITH_ENTITIES(SLAB("'max': [3, 3, 2], 'keeps_portals': true, 'surface': 'dark'")),
                 "is dark, so it takes no portals to keep");
    assert_warns(WITH_ENTITIES(SLAB("'max': [3, 2, 2], 'keeps_portals': true")),
                 "its largest face is 2 by 2");
    assert_warns(WITH_ENTITIES(KEEPING_SLAB ON_SLAB(
                     "2, 1.5, 2", "south") ", {'type': 'fizzler', 'min': [5, 0, 0], 'max': [5.1, 6, 5]}"),
                 "into the fizzler of entities[3]");
    assert_warns(ROOM "'solids': [{'min': [0, 0, 2], 'max': [8, 4, 3]}], 'entities': [" PLAYER
                      "," KEEPING_SLAB ON_SLAB("2, 1.5, 2", "south") "]}",
                 "the portal is covered wherever this platform takes it");

    assert_only_error(refused(WITH_ENTITIES(KEEPING_SLAB ON_SLAB("2, 1.5, 2.5", "south"))),
                      "(the one that faces 'south' is at z = 2)");
    assert_only_error(refused(WITH_ENTITIES(KEEPING_SLAB ON_SLAB("1.5, 1.5, 2", "south"))),
                      "does not fit on its platform");
    assert_only_error(refused(WITH_ENTITIES(SLAB("'max': [3, 3, 2]") ON_SLAB("2, 1.5, 2", "south"))),
                      "is a dark platform; a portal must lie on white");
    assert_only_error(refused(WITH_ENTITIES(
                          "{'type': 'cube', 'id': 'slab', 'at': [2, 2, 2]}" ON_SLAB("2, 1.5, 0", "south"))),
                      "is not a platform or flap");
    assert_only_error(
        refused(WITH_ENTITIES(KEEPING_SLAB
                              ", {'type': 'portal', 'color': 'blue', 'at': [2, 1.5, 2], 'facing': 'south'}")),
        "to ride on the platform of entities[1], it needs");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_unused_signal_is_warned_of_unless_it_is_deliberate),
        cmocka_unit_test(the_workshop_elements_are_warned_of_where_they_cannot_work),
        cmocka_unit_test(a_door_that_nothing_can_open_is_traced_to_the_cause),
        cmocka_unit_test(a_basin_is_warned_of_if_its_water_can_be_lost_or_its_keys_do_nothing),
        cmocka_unit_test(sticky_paint_must_be_within_reach_and_must_not_hold_a_droppers_body),
        cmocka_unit_test(an_exit_is_sealed_by_what_neither_a_player_nor_a_shot_passes),
        cmocka_unit_test(with_no_white_a_gap_must_fit_a_crouching_player),
        cmocka_unit_test(among_random_rooms_an_exit_is_sealed_just_when_a_flood_of_metre_cubes_misses_it),
        cmocka_unit_test(a_launcher_must_throw_a_player_over_walls_and_under_the_ceiling),
        cmocka_unit_test(a_white_patch_must_hold_a_portal_unless_it_is_trim),
        cmocka_unit_test(a_loop_of_all_the_entities_that_a_level_may_have_is_followed),
        cmocka_unit_test(a_note_silences_warnings_only_if_it_affirms_that_they_are_deliberate),
        cmocka_unit_test(every_kind_of_condition_that_cannot_change_is_warned_of),
        cmocka_unit_test(whatever_hangs_or_points_is_warned_of_in_rock_in_a_solid_or_facing_its_wall),
        cmocka_unit_test(a_sunk_device_is_fine_but_a_sunk_picture_or_a_covered_device_is_warned_of),
        cmocka_unit_test(an_entity_that_cannot_work_where_it_is_is_warned_of_and_its_working_twin_is_not),
        cmocka_unit_test(rails_and_flaps_must_move_and_keep_out_of_solid_but_may_lie_flush_in_it),
        cmocka_unit_test(a_room_or_solid_that_changes_nothing_is_warned_of),
        cmocka_unit_test(a_panel_that_changes_no_face_is_warned_of),
        cmocka_unit_test(among_random_shapes_one_that_is_said_to_do_nothing_can_be_left_out),
        cmocka_unit_test(a_next_needs_an_exit),
        cmocka_unit_test(a_panel_must_be_able_to_keep_its_portals_and_they_must_lie_on_it),
        cmocka_unit_test(ids_that_fold_alike_load_with_a_warning_and_each_is_found_by_its_spelling),
        cmocka_unit_test(the_last_entity_of_a_full_level_is_still_judged),
    };
    return cmocka_run_group_tests(tests, NULL, release_memory);
}
