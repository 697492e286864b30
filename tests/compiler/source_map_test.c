/* Finding the entries of a file that made a face. */
#include <string.h>

#include "compiler/compiling.h"
#include "compiler/source_map.h"

static const char json[] =
    "{'format': 1, 'name': '',\n"
    "'rooms': [{'min': [0, 0, 0], 'max': [10, 6, 10]},\n"
    "          {'min': [10, 0, 4], 'max': [14, 3, 6]}],\n"
    "'solids': [{'min': [0, -1, 0], 'max': [3, 0, 3]},\n"
    "           {'points': [[4, 0, 0], [6, 0, 0], [4, 0, 2], [6, 0, 2], [4, 2, 0], [6, 2, 0]]},\n"
    "           {'min': [0, 0, 8], 'max': [2, 1, 10]}],\n"
    "'panels': [{'min': [0, 0, 4], 'max': [1, 3, 10], 'surface': 'dark', 'facing': 'east'}],\n"
    "'entities': [" PLAYER ",\n"
    "             {'type': 'switch', 'at': [7, 0, 7]}]}";

/* The paths and lines of what made the face that is seen from `eye`. */
static const char *entries_behind(vec3s eye, vec3s way) {
    vec3s motion = vec_scale(way, 50);
    FaceHit hit = level_raycast(compiled(json), eye, motion, SURFACES_STOP_BODIES);
    assert_non_null(hit.face);
    Diagnostics entries =
        source_map_find(test_arena(), &(LevelInput){"test.json", requoted(json), strlen(json)}, hit.face,
                        ENTITY_NONE, vec_along(eye, motion, hit.fraction));
    TestBuffer text = {0};
    for (int i = 0; i < entries.count; i++)
        buffer_printf(&text, "%s:%d ", entries.items[i].path, entries.items[i].line);
    assert_non_null(text.items);
    return text.items;
}

TEST(each_face_maps_to_the_entry_that_made_it) {
    assert_string_equal(entries_behind(vec(5, 1, 5), VEC_DOWN), "rooms[0]:2 ");
    assert_string_equal(entries_behind(vec(5, 1, 5), vec(1, 0, 0)), "rooms[1]:3 ");
    assert_string_equal(entries_behind(vec(5, 1, 5), VEC_NORTH), "solids[1]:5 ");
    assert_string_equal(entries_behind(vec(1, 3, 9), VEC_DOWN), "solids[2]:6 ");
    assert_string_equal(entries_behind(vec(7, 3, 7), VEC_DOWN), "entities[1]:9 ");
}

TEST(a_solid_in_the_rock_makes_no_face) {
    assert_string_equal(entries_behind(vec(1, 1, 1), VEC_DOWN), "rooms[0]:2 ");
}

TEST(a_panel_is_named_too_where_it_faces_the_right_way) {
    assert_string_equal(entries_behind(vec(5, 1, 5), vec(-1, 0, 0)), "rooms[0]:2 panels[0]:7 ");
    assert_string_equal(entries_behind(vec(0.5f, 1, 5), VEC_DOWN), "rooms[0]:2 ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_face_maps_to_the_entry_that_made_it),
        cmocka_unit_test(a_solid_in_the_rock_makes_no_face),
        cmocka_unit_test(a_panel_is_named_too_where_it_faces_the_right_way),
    };
    return cmocka_run_group_tests(tests, NULL, release_memory);
}
