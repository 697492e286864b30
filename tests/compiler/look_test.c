/* Finishes, trim, scaled props and the horizon, as the compiler makes them. */
#include <png.h>

#include "assets/daylight.h"
#include "assets/face_parts.h"
#include "base/math/random.h"
#include "compiler/compiling.h"
#include "game/serialize/fingerprint.h"
#include "level/binary.h"

#define NORTH_WALL(x, y) vec(x, y, 0), vec(0, 0, 1)
#define FLOOR(x, y, z) vec(x, y, z), VEC_UP

static FacePart part_at(const Level *level, vec3s point, vec3s normal) {
    FaceHit hit =
        level_raycast(level, vec_along(point, normal, 0.01f), vec_scale(normal, -0.02f), SURFACES_STOP_SIGHT);
    assert_non_null(hit.face);
    return face_part_at(level, hit.face, point);
}

TEST(a_face_takes_the_finish_of_the_latest_panel_then_of_its_own_shape_then_of_the_level) {
    const Level *level = compiled(
        "{'format': 1, 'name': 'Test', 'finish': 'rock', 'entities': [" PLAYER "],"
        " 'rooms': [{'min': [0, 0, 0], 'max': [10, 6, 10], 'finish': 'brick', 'floor_finish': 'cobble'},"
        "           {'min': [10, 0, 0], 'max': [14, 6, 10], 'ceiling_finish': 'tile'},"
        "           {'min': [2, -1, 2], 'max': [4, 0, 4]}],"
        " 'solids': [{'min': [1, -1, 2], 'max': [3, 0, 4], 'finish': 'timber'}],"
        " 'panels': [{'min': [1, 1, 0], 'max': [5, 4, 0], 'finish': 'plaster'},"
        "            {'min': [4, 2, 0], 'max': [6, 3, 0], 'finish': 'marble'},"
        "            {'min': [0, 0, 0], 'max': [2, 6, 0], 'surface': 'dark'}]}");
    assert_int_equal(part_at(level, NORTH_WALL(8, 5)).finish, FINISH_BRICK);
    assert_int_equal(part_at(level, NORTH_WALL(12, 5)).finish, FINISH_ROCK);
    assert_int_equal(part_at(level, vec(12, 6, 5), VEC_DOWN).finish, FINISH_TILE);
    assert_int_equal(part_at(level, FLOOR(6, 0, 6)).finish, FINISH_COBBLE);
    assert_int_equal(part_at(level, FLOOR(2.5f, 0, 3)).finish, FINISH_TIMBER);
    assert_int_equal(part_at(level, FLOOR(1.5f, 0, 3)).finish,
                     FINISH_COBBLE); /* the solid is in the rock here */
    assert_int_equal(part_at(level, NORTH_WALL(3, 2.5f)).finish, FINISH_PLASTER);
    assert_int_equal(part_at(level, NORTH_WALL(4.5f, 2.5f)).finish, FINISH_MARBLE);

    FacePart darkened = part_at(level, NORTH_WALL(1.5f, 2));
    assert_int_equal(darkened.finish, FINISH_PLASTER);
    assert_int_equal(darkened.color, look_finish(NULL, FINISH_PLASTER)->forms[SURFACE_DARK].color);
}

TEST(trim_is_turned_off_and_on_apart_from_the_finish) {
    const Level *level =
        compiled(WITH_KEYS("'trim': false, 'finish': 'tile',"
                           " 'panels': [{'min': [0, 0, 0], 'max': [4, 6, 0], 'trim': true},"
                           "            {'min': [2, 0, 0], 'max': [6, 6, 0], 'finish': 'brick'}]"));
    assert_int_equal(part_at(level, NORTH_WALL(1, 3)).trim, TRIM_ORNATE);
    assert_int_equal(part_at(level, NORTH_WALL(3, 3)).trim, TRIM_PLAIN);
    assert_int_equal(part_at(level, NORTH_WALL(5, 3)).trim, TRIM_NONE);
}

static void print_box(TestBuffer *text, Random *random, float thinnest) {
    vec3s low =
        vec(random_between(random, 0, 7), random_between(random, -1, 4), random_between(random, -1, 5));
    buffer_printf(text, "'min': [%.1f, %.1f, %.1f], 'max': [%.1f, %.1f, %.1f]", (double)low.x, (double)low.y,
                  (double)low.z, (double)(low.x + random_between(random, thinnest, 5)),
                  (double)(low.y + random_between(random, thinnest, 3)),
                  (double)(low.z + random_between(random, thinnest, 3)));
}

static void print_look(TestBuffer *text, Random *random) {
    static const char *const looks[] = {", 'finish': 'brick'", ", 'finish': 'rock', 'trim': true",
                                        ", 'trim': false"};
    buffer_printf(text, "%s", looks[random_below(random, COUNT_OF(looks))]);
}

/* The same shapes for a seed, whether or not it is dressed. */
static const Level *random_level(uint32_t seed, bool is_dressed) {
    static const char *const surfaces[] = {"white", "dark", "white", "dark", "glass", "sky"};
    static const char *const starts[] = {
        "'rooms': [{'min': [0, 0, 0], 'max': [10, 6, 10]}",
        "], 'solids': [{'points': [[1, 0, 1], [6, 0, 1], [1, 0, 7], [2, 5, 2]]}",
        "], 'panels': [{'min': [0, 0, 0], 'max': [1, 1, 1], 'surface': 'dark'}"};
    Random shapes = random_seed(seed), looks = random_seed(seed + 1000);
    TestBuffer text = {0};
    buffer_printf(&text, "{'format': 1, 'name': 'Test', 'entities': [" PLAYER "], %s",
                  is_dressed
                      ? "'horizon': 'open', 'sea_level': 0, 'landmarks': [{'model': 'mill', 'bearing': 9}], "
                      : "");
    for (int list = 0; list < COUNT_OF(starts); list++) {
        buffer_printf(&text, "%s", starts[list]);
        for (int i = 0; i < 5; i++) {
            buffer_printf(&text, ", {'surface': '%s', ", surfaces[random_below(&shapes, COUNT_OF(surfaces))]);
            print_box(&text, &shapes, 0.5f);
            if (is_dressed)
                print_look(&text, &looks);
            if (is_dressed && list == 2) {
                buffer_printf(&text, "}, {");
                print_box(&text, &looks, 0);
                print_look(&text, &looks);
            }
            buffer_printf(&text, "}");
        }
    }
    buffer_printf(&text, "]}");
    return compiled(text.items);
}

TEST(dressing_a_level_changes_no_byte_that_the_simulation_reads_and_covers_each_face_once) {
    for (uint32_t seed = 1; seed <= 25; seed++) {
        const Level *bare = random_level(seed, false), *dressed = random_level(seed, true);
        assert_true(bare->look.cladding_count == 0 && dressed->look.cladding_count > 0);
        assert_true(level_play_hash(bare) == level_play_hash(dressed));
        Level undressed = *dressed;
        undressed.look = bare->look;
        assert_same_level(&undressed, bare);

        for (const Face *face = dressed->faces; face < dressed->faces + dressed->face_count; face++) {
            float area = 0;
            FaceParts parts = face_parts(dressed, face);
            for (FacePart part; face_parts_next(&parts, &part);)
                area += polygon_area(part.polygon.points, part.polygon.count);
            assert_near(area, polygon_area(level_face_points(dressed, face), face->points.count), 0.005f);
        }
        size_t size = 0;
        Level decoded;
        void *bytes = level_encode(test_arena(), dressed, &size);
        assert_null(level_decode(&decoded, bytes, size));
        assert_same_level(&decoded, dressed);
    }
}

TEST(any_white_in_the_shade_is_brighter_than_any_dark_in_the_sun) {
    for (FinishId id = 0; id < FINISH_BUILT_IN_COUNT; id++) {
        const FinishForm *forms = look_finish(NULL, id)->forms;
        assert_true(color_luma(rgba_color(forms[SURFACE_WHITE].color)) >= WHITE_LEAST_MEAN_LUMA);
        assert_true(color_luma(rgba_color(forms[SURFACE_DARK].color)) <= DARK_MOST_MEAN_LUMA);
    }
    for (Sky sky = SKY_DAY; sky <= SKY_NIGHT; sky++) {
        Daylight light = daylight_of(sky);
        assert_true(WHITE_LEAST_MEAN_LUMA * color_luma(light.shade) >
                    DARK_MOST_MEAN_LUMA * color_luma(vec_add(light.shade, light.sun)));
    }
}

#define OWN_FINISH(keys) WITH_KEYS("'finish': 'Mine', 'finishes': [{'name': 'mine', " keys "}]")

TEST(a_finish_of_a_levels_own_may_have_any_colour_that_keeps_the_contrast) {
    const Level *level = compiled(OWN_FINISH("'like': 'tile', 'white': '#f0e0e8'"));
    FacePart part = part_at(level, NORTH_WALL(5, 3));
    assert_int_equal(part.color, 0xf0e0e8ffU);
    assert_int_equal(look_finish(&level->look, part.finish)->pattern, FINISH_TILE);

    assert_only_error(
        refused(OWN_FINISH("'dark': '#c0c0c0'")),
        "finishes[0].dark: '#c0c0c0' is too pale for a surface that takes no portals; the nearest "
        "that will do is '#7c7c7c'");
    compiled(OWN_FINISH("'dark': '#7c7c7c'"));
    assert_only_error(refused(OWN_FINISH("'white': '#c08040'")),
                      "is too dark for a surface that takes portals");
    assert_only_error(refused(WITH_KEYS("'finishes': [{'name': 'Brick'}]")),
                      "there is a built-in finish called");
    assert_only_error(refused(WITH_KEYS("'finish': 'brik'")),
                      "unknown finish 'brik' (did you mean 'brick'?)");
}

/* The one other file that a level can read, under any name. */
typedef struct OtherFile {
    const void *bytes;
    size_t size;
} OtherFile;

static SideFile read_other(void *context, Arena *arena, const char *name, size_t max_size) {
    const OtherFile *file = context;
    name = arena_copy_string(arena, name);
    return (SideFile){name, name, name, file->bytes, file->size < max_size ? file->size : max_size};
}

static const Level *compile_with(const char *json, OtherFile file, Diagnostics *errors) {
    LevelInput input = {"test.json", requoted(json), strlen(json), read_other, &file};
    return level_compile_input(test_arena(), &input, false, errors);
}

/* Grey stripes, of `low` and `high` by turns. */
static OtherFile striped_png(int width, int height, uint8_t low, uint8_t high) {
    uint8_t *pixels = ARENA_NEW(test_arena(), uint8_t, width * height);
    for (int i = 0; i < width * height; i++)
        pixels[i] = i % 2 ? high : low;
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = (png_uint_32)width, .height = (png_uint_32)height};
    png_alloc_size_t size = 65536;
    void *bytes = ARENA_NEW(test_arena(), char, size);
    assert_true(png_image_write_to_memory(&image, bytes, &size, 0, pixels, 0, NULL));
    return (OtherFile){bytes, size};
}

static float texel_luma(const Level *level, Surface surface, int index) {
    return color_luma(
        rgba_color(level->look.texels[level->look.finishes[0].forms[surface].first_texel + index]));
}

TEST(any_picture_is_made_to_keep_the_contrast_and_one_that_keeps_it_is_left_alone) {
    static const uint8_t stripes[][2] = {{0, 0}, {255, 255}, {0, 255}, {120, 140}, {60, 100}, {220, 250}};
    for (int i = 0; i < COUNT_OF(stripes); i++) {
        Diagnostics errors;
        const Level *level = compile_with(OWN_FINISH("'picture': 'a.png'"),
                                          striped_png(6, 3, stripes[i][0], stripes[i][1]), &errors);
        assert_non_null(level);
        float white[2], dark[2];
        for (int k = 0; k < 2; k++) {
            white[k] = texel_luma(level, SURFACE_WHITE, k);
            dark[k] = texel_luma(level, SURFACE_DARK, k);
            assert_true(white[k] >= WHITE_LEAST_LUMA && dark[k] <= DARK_MOST_LUMA);
        }
        assert_true(white[0] + white[1] >= 2 * WHITE_LEAST_MEAN_LUMA &&
                    dark[0] + dark[1] <= 2 * DARK_MOST_MEAN_LUMA);
        assert_true(stripes[i][0] == stripes[i][1] || (white[0] < white[1] && dark[0] < dark[1]));
        if (i >= 4)
            assert_near(i == 4 ? dark[0] : white[0], (float)stripes[i][0] / 255, 1e-4f);
    }
}

static void assert_picture_is_refused(OtherFile file, const char *part) {
    Diagnostics errors;
    assert_null(compile_with(OWN_FINISH("'picture': 'a.png'"), file, &errors));
    assert_only_error(errors, part);
}

TEST(a_picture_that_is_too_large_or_damaged_is_an_error_at_its_key) {
    assert_picture_is_refused(striped_png(513, 2, 0, 9),
                              "finishes[0].picture: 'a.png' is 513 x 2 pixels, over the limit");
    assert_picture_is_refused((OtherFile){"GIF89a, and no PNG", 18},
                              "'a.png' cannot be read as a PNG picture");
    OtherFile whole = striped_png(64, 64, 0, 9);
    assert_picture_is_refused((OtherFile){whole.bytes, whole.size - 30}, "cannot be read as a PNG picture");
    assert_picture_is_refused((OtherFile){ARENA_NEW(test_arena(), char, 3 << 20), 3 << 20},
                              "over the limit of 2 MiB");
    assert_only_error(refused(OWN_FINISH("'dark_picture': 'a.png'")), "is missing the key 'picture'");
}

TEST(an_included_file_shares_its_finishes_and_landmarks_once_and_keeps_its_own_default) {
    const char *prefab =
        requoted("{'finish': 'timber', 'finishes': [{'name': 'woad', 'dark': '#203060'}], 'horizon': 'open',"
                 " 'landmarks': [{'model': 'mill', 'bearing': 10}],"
                 " 'solids': [{'min': [0, 0, 0], 'max': [1, 1, 1]}]}");
    Diagnostics errors;
    const Level *level = compile_with(
        WITH_KEYS("'finish': 'woad', 'includes': [{'file': 'a.json', 'at': [3, 0, 2], 'yaw': 90},"
                  " {'file': 'a.json', 'at': [5, 0, 5]}]"),
        (OtherFile){prefab, strlen(prefab)}, &errors);
    assert_non_null(level);
    assert_int_equal(part_at(level, NORTH_WALL(5, 3)).finish, FINISH_BUILT_IN_COUNT);
    assert_int_equal(part_at(level, FLOOR(5.5f, 1, 5.5f)).finish, FINISH_TIMBER);
    assert_int_equal(level->look.horizon.coast, COAST_NONE);
    assert_int_equal(level->look.landmark_count, 1);
    assert_near(level->look.landmarks[0].bearing, 100, 1e-4f);
}

TEST(a_scaled_prop_is_solid_at_its_new_size_along_its_own_axes) {
    const Level *level = compiled(
        WITH_ENTITIES("{'type': 'prop', 'model': 'crate', 'at': [5, 0, 5], 'yaw': 90, 'scale': [4, 2, 1]}"));
    Aabb solid = AABB_EMPTY;
    for (int i = 0; i < level->face_count; i++)
        if (level->faces[i].owner != ENTITY_NONE)
            solid = aabb_union(solid, level->faces[i].bounds);
    assert_vec_near(aabb_size(solid), vec(0.9f, 1.8f, 3.6f), 0.001f);
    assert_same_level(
        compiled(WITH_ENTITIES("{'type': 'prop', 'model': 'urn', 'at': [5, 0, 5], 'scale': 2}")),
        compiled(WITH_ENTITIES("{'type': 'prop', 'model': 'urn', 'at': [5, 0, 5], 'scale': [2, 2, 2]}")));
    assert_only_error(refused(WITH_ENTITIES("{'type': 'prop', 'model': 'urn', 'at': [5, 0, 5], 'scale': 0}")),
                      "expected a number from 0.1 to 10");
}

#define POOL(keys, sky_from)                                                                                 \
    ROOM keys "'panels': [{'min': [0, " sky_from ", 0], 'max': [0, 6, 10], 'surface': 'sky'}],"              \
              " 'entities': [" PLAYER ", {'type': 'water', 'min': [0, 0, 0], 'max': [5, 1.5, 10]}]}"

TEST(the_sea_is_level_with_water_that_reaches_the_sky) {
    Horizon open = compiled(POOL("", "1.5"))->look.horizon, walled = compiled(POOL("", "2"))->look.horizon;
    assert_true(open.sea_level == 1.5f && open.shore == 1);
    assert_true(walled.sea_level == -9 && walled.shore == ENTITY_NONE);
    assert_int_equal(compiled(POOL("'sea_level': 1.5, ", "2"))->look.horizon.shore, 1);
    assert_int_equal(compiled(POOL("'sea_level': -40, ", "1.5"))->look.horizon.shore, ENTITY_NONE);
}

static void assert_one_warning(const char *json, const char *part) {
    assert_only_error(warnings_of(json), part);
}

TEST(check_warns_of_a_finish_that_covers_nothing_and_of_dressed_white_too_small_for_a_portal) {
    assert_int_equal(
        warnings_of(WITH_KEYS("'panels': [{'min': [1, 1, 0], 'max': [2, 2, 0], 'finish': 'tile'},"
                              " {'min': [4, 1, 0], 'max': [5, 2, 0], 'finish': 'tile', 'surface': 'white'}]"))
            .count,
        0);
    assert_one_warning(WITH_KEYS("'panels': [{'min': [1, 1, 3], 'max': [2, 2, 3], 'finish': 'tile'}]"),
                       "it covers no face");
    assert_one_warning(
        WITH_KEYS("'solids': [{'min': [4, 0, 4], 'max': [5.2, 1.2, 5.2], 'finish': 'timber'}]"),
        "this white patch is too small for a portal: it spans 1.2 x 1.2 m");
    assert_int_equal(warnings_of(ROOM "'landmarks': [{'model': 'lighthouse', 'bearing': 0, 'when': 'knob'}],"
                                      " 'entities': [" PLAYER
                                      ", {'type': 'switch', 'id': 'knob', 'at': [2, 0, 2]}]}")
                         .count,
                     0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_face_takes_the_finish_of_the_latest_panel_then_of_its_own_shape_then_of_the_level),
        cmocka_unit_test(trim_is_turned_off_and_on_apart_from_the_finish),
        cmocka_unit_test(
            dressing_a_level_changes_no_byte_that_the_simulation_reads_and_covers_each_face_once),
        cmocka_unit_test(any_white_in_the_shade_is_brighter_than_any_dark_in_the_sun),
        cmocka_unit_test(a_finish_of_a_levels_own_may_have_any_colour_that_keeps_the_contrast),
        cmocka_unit_test(any_picture_is_made_to_keep_the_contrast_and_one_that_keeps_it_is_left_alone),
        cmocka_unit_test(a_picture_that_is_too_large_or_damaged_is_an_error_at_its_key),
        cmocka_unit_test(an_included_file_shares_its_finishes_and_landmarks_once_and_keeps_its_own_default),
        cmocka_unit_test(a_scaled_prop_is_solid_at_its_new_size_along_its_own_axes),
        cmocka_unit_test(the_sea_is_level_with_water_that_reaches_the_sky),
        cmocka_unit_test(
            check_warns_of_a_finish_that_covers_nothing_and_of_dressed_white_too_small_for_a_portal),
    };
    return cmocka_run_group_tests(tests, NULL, release_memory);
}
