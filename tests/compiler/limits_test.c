/* The limits on a level's size, and how the work of CSG grows with it. */
#include <string.h>

#include "base/math/random.h"
#include "compiler/csg/boundary.h"
#include "compiler/format/parsed_level.h"
#include "compiling.h"

#define HALL                                                                                                 \
    "{'format': 1, 'name': '', 'entities': [{'type': 'player', 'at': [-2, 0, -2]}], 'rooms': [{'min': [-4, " \
    "0, -4], 'max': [900, 900, 900]}"

static const char *repeated(const char *head, const char *item, int count, const char *tail) {
    TestBuffer buffer = {0};
    buffer_printf(&buffer, "%s", head);
    for (int i = 0; i < count; i++)
        buffer_printf(&buffer, "%s", item);
    buffer_printf(&buffer, "%s", tail);
    return buffer.items;
}

static void assert_limit(const char *head, const char *item, int most, const char *tail, const char *error) {
    compiled(repeated(head, item, most, tail));
    assert_only_error(refused(repeated(head, item, most + 1, tail)), error);
}

TEST(each_count_is_allowed_up_to_its_limit_and_refused_by_name_beyond) {
    assert_limit(HALL "], 'panels': [", "{'min': [0, 0, 0], 'max': [1, 1, 1], 'surface': 'dark'},", 19999,
                 "]}", "panels: 20,001 rooms, solids and panels are over the limit of 20,000");
    assert_limit(ROOM "'entities': [" PLAYER, ", {'type': 'any', 'when': []}", 1999, "]}",
                 "2,001 entities are over the limit of 2,000");
    assert_limit(ROOM "'entities': [" PLAYER, ", {'type': 'ball', 'at': [1, 1, 1]}", 256, "]}",
                 "257 moving bodies are over the limit of 256");
    assert_limit(ROOM "'entities': [" PLAYER, ", {'type': 'bridge', 'at': [0, 1, 1], 'facing': 'east'}", 256,
                 "]}", "257 bridges are over the limit of 256");
    assert_limit(HALL "], 'solids': [{'points': [[1, 0, 0], [0, 1, 0], [0, 0, 1]", ", [0, 0, 0]", 253, "]}]}",
                 "257 points in a solid are over the limit of 256");
    assert_limit(ROOM "'entities': [" PLAYER ", {'type': 'any', 'id': 'a', 'when': [", "'a',", 1000, "]}]}",
                 "over the limit of 1,000");
}

TEST(nesting_is_limited_even_in_a_note) {
    compiled(repeated(HALL "], 'note': ", "[", 31, repeated("", "]", 31, "}")));
    assert_only_error(refused(repeated(HALL "], 'note': ", "[", 100000, "")),
                      "nesting of 33 is over the limit of 32");
}

TEST(coordinates_are_limited) {
    compiled(HALL ", {'min': [-1024, -1024, -1024], 'max': [1024, 1024, 1024]}]}");
    assert_only_error(refused(HALL ", {'min': [0, 0, 0], 'max': [1, -1024.5, 1]}]}"),
                      "-1024.5 is over the limit of 1,024 m");
}

TEST(the_size_of_the_file_is_limited) {
    char *bytes =
        memset(ARENA_NEW(test_arena(), char, LEVEL_MAX_FILE_BYTES + 2), ' ', LEVEL_MAX_FILE_BYTES + 1);
    const char *json = requoted(HALL "]}");
    memcpy(bytes, json, sizeof HALL + 1);
    compiled_bytes(bytes, LEVEL_MAX_FILE_BYTES);
    assert_only_error(refused_bytes(bytes, LEVEL_MAX_FILE_BYTES + 1), "over the limit of 16 MiB");
}

static void add_box(TestBuffer *buffer, vec3s min, vec3s size) {
    vec3s max = vec_add(min, size);
    buffer_printf(buffer, "{'min': [%.2f, %.2f, %.2f], 'max': [%.2f, %.2f, %.2f], 'surface': 'dark'},",
                  (double)min.x, (double)min.y, (double)min.z, (double)max.x, (double)max.y, (double)max.z);
}

TEST(a_lattice_of_millions_of_faces_is_refused) {
    TestBuffer buffer = {0};
    buffer_printf(&buffer, HALL "], 'solids': [");
    for (int i = 0; i < 2000; i++) {
        add_box(&buffer, vec(0, 0, (float)i / 4), vec(500, 1, 0.1f));
        add_box(&buffer, vec((float)i / 4, 0, 0), vec(0.1f, 1, 500));
    }
    buffer_printf(&buffer, "]}");
    assert_only_error(refused(buffer.items), "over the limit of 500,000 faces");
}

typedef enum Layout { SCATTERED, SORTED, TOUCHING, TOWER, DIAGONAL, NESTED, LAYOUT_COUNT } Layout;

static void add_laid_out(TestBuffer *buffer, Layout layout, int index, int count, Random *random) {
    int side = (int)sqrtf((float)count), row = index / side;
    float across = 4 * (float)side, step = (float)index / 50;
    vec3s place = random_point(random, VEC_ZERO, vec(across, 0, across));
    vec3s size = random_point(random, vec_splat(0.5f), vec_splat(2));
    const Aabb boxes[LAYOUT_COUNT] = {
        [SCATTERED] = {place, size},
        [SORTED] = {vec(across * (float)index / (float)count, 0, place.z), size},
        [TOUCHING] = {vec((float)(index % side), 0, (float)row), vec(1, size.y, 1)},
        [TOWER] = {vec(size.x, 5 * step, size.z), vec(2, 0.1f, 2)},
        [DIAGONAL] = {vec_splat(step), vec_splat(300)},
        [NESTED] = {vec(step, 0, step), vec(400 - 2 * step, 1 + step, 400 - 2 * step)},
    };
    add_box(buffer, boxes[layout].min, boxes[layout].max);
}

static float steps_for(const char *list, Layout layout, int count) {
    TestBuffer buffer = {0};
    Random random = random_seed(1);
    buffer_printf(&buffer, "{'format': 1, 'name': '', 'entities': [" PLAYER "], %s [", list);
    for (int i = 0; i < count; i++)
        add_laid_out(&buffer, layout, i, count, &random);
    buffer_printf(&buffer, "]}");

    Arena arena = {0};
    SourceFile source;
    ParsedLevel parsed;
    CsgModel csg;
    WorkBudget budget = {.arena = &arena};
    level_parse(&parsed, &source, json_parse(&source, &arena, requoted(buffer.items), (size_t)buffer.count),
                NULL);
    assert_true(source.found_count == 0 && csg_build(&csg, &parsed, &budget));
    boundary_evaluate(&csg);
    arena_release(&arena);
    return (float)budget.steps;
}

TEST(ten_times_the_shapes_take_at_most_fifteen_times_the_steps) {
    const char *lists[] = {"'rooms':", "'rooms': [{'min': [-4, 0, -4], 'max': [900, 900, 900]}], 'solids':",
                           "'rooms': [{'min': [-4, 0, -4], 'max': [900, 900, 900]}], 'panels':"};
    for (int list = 0; list < COUNT_OF(lists); list++)
        for (Layout layout = 0; layout < LAYOUT_COUNT; layout++)
            assert_at_most(steps_for(lists[list], layout, 4000) / steps_for(lists[list], layout, 400), 15);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_count_is_allowed_up_to_its_limit_and_refused_by_name_beyond),
        cmocka_unit_test(nesting_is_limited_even_in_a_note),
        cmocka_unit_test(coordinates_are_limited),
        cmocka_unit_test(the_size_of_the_file_is_limited),
        cmocka_unit_test(a_lattice_of_millions_of_faces_is_refused),
        cmocka_unit_test(ten_times_the_shapes_take_at_most_fifteen_times_the_steps),
    };
    return cmocka_run_group_tests(tests, NULL, release_memory);
}
