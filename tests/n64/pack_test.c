#include "bake/bake.h"
#include "base/core/bytes.h"
#include "base/math/random.h"
#include "cli/rom_files.h"
#include "compiler/compiler.h"
#include "game/game.h"
#include "game/serialize/fingerprint.h"
#include "game/serialize/snapshot.h"
#include "host/level_files.h"
#include "n64/inventory.h"
#include "rom/format/relighter.h"
#include "rom/pack/bsp.h"
#include "rom/pack/impostor.h"
#include "rom/pack/pack.h"
#include "rom/pack/patterns.h"
#include "rom/pack/rom_budget.h"
#include "support/testing.h"

static const Level *chamber(Arena *arena, const char *name) {
    const Level *level =
        level_file_load_named(arena, inventory_print(arena, POSTERN_SOURCE_DIR "/levels/%s.json", name));
    assert_non_null(level);
    return level;
}

typedef struct Sightline {
    const Bsp *bsp;
    vec3s eye, direction;
    float last_distance; /* to the last piece that was drawn across it */
} Sightline;

static void draw_back_to_front(Sightline *line, int32_t index) {
    if (index == BSP_NO_NODE)
        return;
    const BspNode *node = &line->bsp->nodes[index];
    int near_side = plane_distance(node->plane, line->eye) < 0;
    draw_back_to_front(line, node->children[!near_side]);
    for (int i = 0; i < node->patches[near_side].count; i++) {
        const BspPolygon *piece = &line->bsp->pieces[node->patches[near_side].first + i];
        float closing = -vec_dot(piece->face->plane.normal, line->direction);
        float distance = closing > 0 ? plane_distance(piece->face->plane, line->eye) / closing : -1;
        if (distance > 0 &&
            polygon_contains(piece->polygon.points, piece->polygon.count, piece->face->plane.normal,
                             vec_along(line->eye, line->direction, distance),
                             2e-4f)) /* as level_raycast has it */
            line->last_distance = distance;
    }
    draw_back_to_front(line, node->children[near_side]);
}

/* How far a ray goes before it meets the top of water that never drains. */
static float distance_to_water(const Level *level, vec3s eye, vec3s direction) {
    float least = FLOAT_HUGE;
    for (const EntityDef *def = level->entities; def < level->entities + level->entity_count; def++) {
        float height = eye.y - def->box.max.y - WATER_LIFT;
        if (!entity_is_still_water(def) || height <= 0 || direction.y >= 0)
            continue;
        vec3s point = vec_along(eye, direction, height / -direction.y);
        if (aabb_contains(&def->box, vec(point.x, def->box.max.y, point.z)))
            least = float_min(least, height / -direction.y);
    }
    return least;
}

TEST(the_last_patch_drawn_along_a_ray_is_the_first_wall_that_it_meets) {
    Arena arena = {0};
    Names chambers = inventory_chambers(&arena);
    Random random = random_seed(1);
    int rays = 0;
    for (int i = 0; i < chambers.count; i++) {
        const Level *level = chamber(&arena, chambers.items[i]);
        Bsp bsp = bsp_build(&arena, level, false);
        for (int trial = 0; trial < 500; trial++) {
            Sightline line = {&bsp, random_point(&random, level->bounds.min, level->bounds.max)};
            line.direction = random_direction(&random);
            FaceHit hit = level_raycast(level, line.eye, vec_scale(line.direction, 200), SURFACES_STOP_SIGHT);
            if (!hit.face || !face_is_wall(hit.face))
                continue;
            draw_back_to_front(&line, 0);
            assert_near(line.last_distance,
                        float_min(200 * hit.fraction, distance_to_water(level, line.eye, line.direction)),
                        0.05f);
            rays++;
        }
    }
    assert_true(rays > 200 * chambers.count);
    arena_release(&arena);
}

/* The root's gaps, in a room 10 m square with water over the west part of its floor. */
static int gaps_beside_water(Arena *arena, int width, vec3s corners[4 * MAX_GAPS]) {
    const Level *level = level_compile_text(
        arena,
        inventory_print(
            arena,
            "{\"format\": 1, \"name\": \"Pool\", \"rooms\": [{\"min\": [0, -2, 0], \"max\": [10, 4, 10]}],"
            "\"entities\": [{\"type\": \"player\", \"at\": [9, 1, 9]},"
            "{\"type\": \"water\", \"min\": [0, -2, 0], \"max\": [%d, 0, 10]}]}",
            width));
    Bsp bsp = bsp_build(arena, level, false);
    return bsp_find_gaps(&bsp, bsp.nodes, corners);
}

TEST(still_water_hides_all_that_is_under_it_but_no_dry_floor) {
    Arena arena = {0};
    vec3s corners[4 * MAX_GAPS];
    assert_int_equal(gaps_beside_water(&arena, 10, corners), 0);
    assert_int_equal(gaps_beside_water(&arena, 7, corners), 1);
    Aabb gap = aabb_of_points(corners, 4);
    assert_vec_near(gap.min, vec(7, 0, 0), 0.01f);
    assert_vec_near(gap.max, vec(10, 0, 10), 0.01f);
    arena_release(&arena);
}

TEST(every_chamber_is_within_the_budgets) {
    Arena arena = {0};
    Names chambers = inventory_chambers(&arena);
    for (int i = 0; i < chambers.count; i++) {
        RomBudget fit = rom_budget_measure(chamber(&arena, chambers.items[i]));
        for (const RomBudgetAccount *account = fit.accounts; account < fit.accounts + ROM_BUDGET_COUNT;
             account++)
            if (rom_budget_is_over(account))
                fail_msg("%s: %s", chambers.items[i], rom_budget_describe(&arena, account));
    }
    arena_release(&arena);
}

static void expect_lightmap_covers(const RomMesh *rom_mesh, const WallPatch *patch) {
    assert_in_range(patch->light_size[0], 2, LIGHTMAP_MAX_WIDTH);
    assert_in_range(patch->light_size[1], 2, LIGHTMAP_MAX_HEIGHT);
    assert_int_equal(patch->lightmap % ROM_MESH_ALIGNMENT, 0);
    for (int i = 0; i < patch->vertices.count; i++) {
        const RomVertex *vertex = &rom_mesh->vertices[patch->vertices.first + i];
        const float place[] = {vertex->s, vertex->t};
        for (int axis = 0; axis < 2; axis++)
            assert_between(place[axis] / (float)(1 << patch->light_shift) - (float)patch->light_corner[axis],
                           -0.05f, (float)patch->light_size[axis] - 0.95f);
    }
}

TEST(each_patch_of_an_odd_room_has_a_lightmap_that_covers_it_and_fits) {
    Arena arena = {0};
    const Level *level = level_compile_text(
        &arena, "{\"format\": 1, \"name\": \"Odd\", \"rooms\": [{\"min\": [-7.37, -0.1, -5.99], \"max\": "
                "[4.63, 5.9, 7.2]}],"
                "\"solids\": [{\"points\": [[-7, 0, -5], [1, 0, -5.5], [-6, 0, 3], [-7, 5, -5]]}],"
                "\"entities\": [{\"type\": \"player\", \"at\": [3, 0, 6]}]}");
    PackedRomMesh packed = rom_mesh_pack(&arena, level, bake_level(&arena, level));
    RomMesh rom_mesh;
    assert_false(rom_mesh_open(&rom_mesh, packed.bytes, packed.size - ROM_MESH_ALIGNMENT));
    assert_true(rom_mesh_open(&rom_mesh, packed.bytes, packed.size));
    for (int i = 0; i < ((const RomMeshHeader *)packed.bytes)->patch_count; i++)
        expect_lightmap_covers(&rom_mesh, &rom_mesh.patches[i]);
    arena_release(&arena);
}

/* A dark room with a lamp, beside one with none. */
static const Level *open_lamp_rooms(Arena *arena, RomMesh *rom_mesh, const char *when) {
    const Level *level = level_compile_text(
        arena, arena_format(
                   arena,
                   "{\"format\": 1, \"name\": \"Lamp\", \"rooms\": [{\"min\": [0, 0, 0], \"max\": [7, 4, 5]},"
                   "{\"min\": [7.1, 0, 0], \"max\": [9, 4, 5]}], \"entities\": ["
                   "{\"type\": \"player\", \"at\": [8, 0, 1]}, {\"type\": \"switch\", \"id\": \"on\", "
                   "\"at\": [8, 0, 4]},"
                   "{\"type\": \"gloom\", \"min\": [0, 0, 0], \"max\": [9, 4, 5], \"darkness\": 1},"
                   "{\"type\": \"light\", \"at\": [5, 2, 2], \"radius\": 7%s}]}",
                   when));
    PackedRomMesh packed = rom_mesh_pack(arena, level, bake_level(arena, level));
    assert_true(rom_mesh_open(rom_mesh, packed.bytes, packed.size));
    return level;
}

static float mean_red(const RomMesh *rom_mesh, const WallPatch *patch) {
    int sum = 0, count = patch->light_size[0] * patch->light_size[1];
    for (int i = 0; i < count; i++)
        sum += be16_read(rom_mesh->texels + patch->lightmap + 2 * (ptrdiff_t)i) >> 11;
    return (float)sum / (float)(31 * count);
}

static void relight_all(Relighter *relighter, const LiveLamps *live, const RomMesh *as_packed) {
    for (RelitPatch *relit; (relit = relighter_next(relighter, live, VEC_ZERO));)
        relighter_relight(relighter, live, relit, as_packed->texels + relit->patch->lightmap);
}

/* Only the bake darkens corners, so a live lamp is a little brighter. */
TEST(a_live_lamp_lights_the_walls_as_a_baked_one_does_and_leaves_no_trace) {
    Arena arena = {0};
    RomMesh baked, dark, relit;
    open_lamp_rooms(&arena, &baked, "");
    open_lamp_rooms(&arena, &dark, ", \"when\": \"on\"");
    const Level *level = open_lamp_rooms(&arena, &relit, ", \"when\": \"on\"");
    Relighter relighter = relighter_start(&arena, level, &relit);
    PointLamp lamp = lamp_of(&level->entities[3]);
    relight_all(&relighter, &(LiveLamps){1, &lamp, 1}, &dark);
    float brightest = 0;
    for (int i = 0; i < relit.patch_count; i++) {
        float expected = mean_red(&baked, &baked.patches[i]);
        assert_near(mean_red(&relit, &relit.patches[i]), 1.15f * expected, 0.2f * expected + 0.02f);
        brightest = float_max(brightest, expected);
    }
    assert_true(brightest > 0.3f);
    relight_all(&relighter, &(LiveLamps){0}, &dark);
    for (const WallPatch *patch = relit.patches; patch < relit.patches + relit.patch_count; patch++)
        assert_memory_equal(relit.texels + patch->lightmap, dark.texels + patch->lightmap,
                            patch_lightmap_bytes(patch));
    arena_release(&arena);
}

/* The floor is 50 by 50 patches of basalt, each wall 100 by 1, and the sky one. */
TEST(a_vast_hall_is_refused_with_the_budget_the_amount_and_the_largest_users) {
    Arena arena = {0};
    RomBudget fit = rom_budget_measure(level_compile_text(
        &arena,
        "{\"format\": 1, \"name\": \"Vast\", \"entities\": [{\"type\": \"player\", \"at\": [3, 0, 6]}],"
        "\"rooms\": [{\"min\": [0, 0, 0], \"max\": [600, 6, 600], \"floor\": \"dark\", \"ceiling\": "
        "\"sky\"}]}"));
    assert_false(rom_budget_is_within(&fit));
    assert_string_equal(rom_budget_describe(&arena, &fit.accounts[ROM_BUDGET_PATCHES]),
                        "N64 budget \"wall patches\": 2901 used, 1000 allowed (largest: dark floors 2500, "
                        "white walls 400, sky 1)");
    arena_release(&arena);
}

static RomBudget fit_with_cubes(Arena *arena, int count) {
    const char *cubes = "";
    for (int i = 0; i < count; i++)
        cubes = inventory_print(arena, "%s, {\"type\": \"cube\", \"at\": [%d, 1, 3]}", cubes, 1 + i);
    return rom_budget_measure(level_compile_text(
        arena,
        inventory_print(
            arena,
            "{\"format\": 1, \"name\": \"Cubes\", \"rooms\": [{\"min\": [0, 0, 0], \"max\": [30, 4, 6]}],"
            "\"entities\": [{\"type\": \"player\", \"at\": [1, 0, 1]}%s]}",
            cubes)));
}

TEST(one_body_too_many_is_refused) {
    Arena arena = {0};
    RomBudget full = fit_with_cubes(&arena, ROM_MAX_BODIES - 1),
              over = fit_with_cubes(&arena, ROM_MAX_BODIES);
    assert_true(rom_budget_is_within(&full));
    assert_false(rom_budget_is_within(&over));
    assert_string_equal(over.accounts[ROM_BUDGET_BODIES].users[0].name, "cubes");
    arena_release(&arena);
}

/* An urn stands in the sun before the player, and a banner hangs on the wall beyond it. */
static const Level *court(Arena *arena, const char *is_optional) {
    return level_compile_text(
        arena, inventory_print(
                   arena,
                   "{\"format\": 1, \"name\": \"Court\", \"rooms\": [{\"min\": [0, 0, 0], "
                   "\"max\": [20, 3, 20], \"ceiling\": \"sky\"}], \"entities\": ["
                   "{\"type\": \"prop\", \"model\": \"urn\", \"at\": [10, 0, 10], \"optional\": %s},"
                   "{\"type\": \"banner\", \"at\": [10, 1.5, 0], \"facing\": \"south\", \"optional\": %s},"
                   "{\"type\": \"player\", \"at\": [10, 0, 14]}]}",
                   is_optional, is_optional));
}

TEST(optional_decor_changes_neither_play_nor_the_fingerprint) {
    Arena arena = {0};
    const Level *levels[] = {court(&arena, "false"), court(&arena, "true")};
    assert_string_equal(level_fingerprint(levels[0]).string, level_fingerprint(levels[1]).string);
    Game *games[] = {game_start(&arena, levels[0]), game_start(&arena, levels[1])};
    for (int tick = 0; tick < 2 * TICKS_PER_SECOND; tick++) {
        for (int i = 0; i < 2; i++)
            game_tick(games[i], &(Input){{{.forward = INPUT_FULL_MOVE, .fire[PORTAL_BLUE] = tick == 0}}});
        assert_true(game_hash(games[0]) == game_hash(games[1]));
    }
    assert_true(player_body(games[1], 0)->position.z > 10);
    arena_release(&arena);
}

static long total_sunlight(Arena *arena, const Level *level) {
    const LevelRenderData *baked = rom_files_bake(arena, level);
    long sum = 0;
    for (int i = 0; i < baked->lightmap_width * baked->lightmap_height; i++)
        sum += baked->lightmap[4 * i + 3];
    return sum;
}

TEST(an_optional_prop_casts_no_shadow_on_the_cartridge) {
    Arena arena = {0};
    assert_true(total_sunlight(&arena, court(&arena, "true")) >
                total_sunlight(&arena, court(&arena, "false")));
    arena_release(&arena);
}

/* The mean of a pattern's smallest mipmap, from 0 to 1. */
static float pattern_mean(const StoneImage *image) {
    float sum = 0;
    for (int i = stone_mipmaps[STONE_MIPMAPS - 1].address; i < STONE_BYTES; i++)
        sum += (float)image->bytes[i] / 255;
    return sum / (float)(STONE_BYTES - stone_mipmaps[STONE_MIPMAPS - 1].address);
}

TEST(each_finish_keeps_its_brightness_in_the_rom) {
    for (FinishId id = 0; id < FINISH_BUILT_IN_COUNT; id++)
        for (Surface surface = SURFACE_WHITE; surface <= SURFACE_DARK; surface++) {
            StoneImage image = {0};
            float luma = color_luma(rgba_color(pattern_bake(NULL, id, surface, &image)));
            assert_near(luma * pattern_mean(&image),
                        color_luma(rgba_color(look_finish(NULL, id)->forms[surface].color)), 0.08f);
        }
}

TEST(a_picture_stands_in_as_its_brightness_a_whole_number_of_times) {
    const uint32_t texels[] = {0x202020ffU, 0x606060ffU};
    const Finish stripes = {FINISH_PICTURE, .forms[SURFACE_DARK] = {0x404040ffU, 2, 1}, .size = {0.9f, 2}};
    StoneImage image = {0};
    assert_int_equal(pattern_bake(&(Look){.finishes = &stripes, .texels = texels}, FINISH_BUILT_IN_COUNT,
                                  SURFACE_DARK, &image),
                     0x606060ffU);
    for (int stripe = 0; stripe < 4; stripe++) /* each of 16 texels, at two to a byte */
        assert_int_equal(image.bytes[8 * stripe + 4], stripe % 2 ? 0xff : 0x55);
}

TEST(a_landmarks_picture_stands_on_the_sea_at_its_bearing_and_is_as_tall_as_its_model) {
    Arena arena = {0};
    uint8_t *texels = ARENA_NEW(&arena, uint8_t, 2 * IMPOSTOR_BYTES);
    Impostor impostor =
        impostor_bake(court(&arena, "false"), &(Landmark){LANDMARK_LIGHTHOUSE, 90, 2000, 0, 1}, texels);
    assert_vec_near(impostor.centre, vec(2010, 99.0f / 2, 10), 3);
    assert_near(impostor.half[1], 99.0f / 2, 3);
    const uint8_t *middle = texels + IMPOSTOR_BYTES / 2 + impostor.size[0];
    assert_true((middle[1] & 1) && !(texels[1] & 1));
    assert_memory_not_equal(texels, texels + IMPOSTOR_BYTES, IMPOSTOR_BYTES); /* its lamp */
    arena_release(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_last_patch_drawn_along_a_ray_is_the_first_wall_that_it_meets),
        cmocka_unit_test(still_water_hides_all_that_is_under_it_but_no_dry_floor),
        cmocka_unit_test(every_chamber_is_within_the_budgets),
        cmocka_unit_test(each_patch_of_an_odd_room_has_a_lightmap_that_covers_it_and_fits),
        cmocka_unit_test(a_live_lamp_lights_the_walls_as_a_baked_one_does_and_leaves_no_trace),
        cmocka_unit_test(a_vast_hall_is_refused_with_the_budget_the_amount_and_the_largest_users),
        cmocka_unit_test(one_body_too_many_is_refused),
        cmocka_unit_test(optional_decor_changes_neither_play_nor_the_fingerprint),
        cmocka_unit_test(an_optional_prop_casts_no_shadow_on_the_cartridge),
        cmocka_unit_test(each_finish_keeps_its_brightness_in_the_rom),
        cmocka_unit_test(a_picture_stands_in_as_its_brightness_a_whole_number_of_times),
        cmocka_unit_test(a_landmarks_picture_stands_on_the_sea_at_its_bearing_and_is_as_tall_as_its_model),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
