#include "scene/entities/entities.h"
#include "visuals/visuals_fixture.h"

#define HALL "'rooms': [{'min': [0, 0, 0], 'max': [12, 6, 12]}],"
#define PLAYER_AT_BACK "'entities': [{'type': 'player', 'at': [6, 0, 11]},"
#define LAWN "{'type': 'grass', 'min': [2, 0, 4], 'max': [10, 0, 6]}"
#define IDLE ((PlayerInput){0})

static bool is_decor_mesh(const RenderItem *item) {
    return item->kind == ITEM_DYNAMIC_MESH && item->body == BODY_NONE;
}

static Aabb decor_bounds(const VisualsFixture *fixture) {
    Aabb bounds = AABB_EMPTY;
    FOR_EACH_ITEM(item, fixture) {
        if (is_decor_mesh(item))
            bounds = aabb_union(bounds, item_bounds(item));
    }
    return bounds;
}

/* The tips of uncut blades between two values of z. */
static int standing_blades(const VisualsFixture *fixture, float north, float south) {
    int count = 0;
    FOR_EACH_ITEM(item, fixture) {
        for (int i = 0; is_decor_mesh(item) && i < item->dynamic_mesh->vertex_count; i++) {
            vec3s point = item_point(item, item->dynamic_mesh->vertices[i].position);
            count += point.y > 0.15f && point.z > north && point.z < south;
        }
    }
    return count;
}

TEST(a_sign_shows_each_kind_of_element_once_and_no_other) {
    Baked baked = bake(HALL "'entities': [{'type': 'player', 'at': [6, 0, 6], 'gun': 'none'},"
                            "{'type': 'cube', 'at': [2, 1, 2]}, {'type': 'cube', 'at': [4, 1, 2]},"
                            "{'type': 'gel_pipe', 'at': [8, 5, 8], 'facing': 'down', 'gel': 'speed'},"
                            "{'type': 'torch', 'at': [1, 0, 1]}]");
    assert_int_equal(entity_visuals_pictograms(game_start(&baked.arena, baked.level)),
                     1ULL << PICTOGRAM_CUBE | 1ULL << PICTOGRAM_SPEED_GEL);
    arena_release(&baked.arena);
}

/* The rows of a sign's picture that have ink, in runs: its lines of text. No ink may touch the picture's
 * edge. */
static int count_inked_runs(const Bitmap *picture) {
    int runs = 0;
    bool was_inked = false;
    for (int y = 0; y < picture->height; y++) {
        const uint8_t *row = picture->texels + y * picture->width;
        bool is_inked = false;
        for (int x = 0; x < picture->width; x++)
            is_inked |= row[x] > 0;
        assert_false(row[0] || row[picture->width - 1] || (is_inked && (y == 0 || y == picture->height - 1)));
        runs += is_inked && !was_inked;
        was_inked = is_inked;
    }
    return runs;
}

TEST(each_sign_with_words_shows_its_own_and_they_fit) {
    VisualsFixture fixture;
    fixture_start(&fixture,
                  HALL PLAYER_AT_BACK
                  "{'type': 'sign', 'at': [2, 1.7, 0], 'facing': 'south', 'text': 'ANTECHAMBERS'},"
                  "{'type': 'sign', 'at': [6, 1.7, 0], 'facing': 'south', 'text': 'A\\nB\\nC\\nD\\nE'}]",
                  false);
    int lines[2] = {0};
    FOR_EACH_ITEM(item, &fixture) {
        if (is_decor_mesh(item))
            lines[item->pose.origin.x > 4] = count_inked_runs(&item->dynamic_mesh->picture);
    }
    assert_int_equal(lines[0], 1);
    assert_int_equal(lines[1], 5);
    arena_release(&fixture.baked.arena);
}

TEST(every_pictogram_is_its_own) {
    const Bitmap *all = &assets_coarse.pictograms;
    int texels = all->width * all->width;
    assert_int_equal(all->height, all->width * (PICTOGRAM_COUNT - 1));
    for (int one = 0; one < PICTOGRAM_COUNT - 1; one++) {
        for (int other = 0; other < one; other++) {
            int unlike = 0;
            for (int i = 0; i < texels; i++)
                unlike += all->texels[one * texels + i] / 128 != all->texels[other * texels + i] / 128;
            assert_true(unlike >= texels / 16);
        }
    }
}

TEST(a_sign_gives_way_to_a_portal_and_comes_back) {
    VisualsFixture fixture;
    fixture_start(&fixture, HALL PLAYER_AT_BACK "{'type': 'sign', 'at': [6.5, 1.7, 0], 'facing': 'south'}]",
                  false);
    assert_non_null(find_item(&fixture, MESH_SIGN));
    fixture_play(&fixture, firing(0, PORTAL_BLUE), 20);
    assert_null(find_item(&fixture, MESH_SIGN));
    fixture_play(&fixture, firing(345, PORTAL_BLUE), 20);
    assert_vec_near(expect_item(&fixture, MESH_SIGN)->scale, vec_splat(1), 0);
    arena_release(&fixture.baked.arena);
}

TEST(a_banner_moves_but_neither_stretches_nor_enters_its_wall) {
    for (int is_coarse = 0; is_coarse < 2; is_coarse++) {
        VisualsFixture fixture;
        fixture_start(&fixture,
                      HALL PLAYER_AT_BACK
                      "{'type': 'banner', 'at': [6, 3, 0], 'facing': 'south', 'size': [1, 3]}]",
                      is_coarse);
        Aabb reaches = AABB_EMPTY;
        for (int tick = 0; tick < 600; tick++) {
            fixture_play(&fixture, IDLE, 1);
            Aabb cloth = decor_bounds(&fixture);
            assert_between(cloth.min.y, 1.49f, 1.7f);
            assert_near(cloth.max.y, 4.5f, 1e-3f);
            assert_at_least(cloth.min.z, 0.01f);
            reaches = aabb_include(reaches, cloth.max);
        }
        assert_between(reaches.max.z - reaches.min.z, 0.1f, 1.2f);
        arena_release(&fixture.baked.arena);
    }
}

TEST(a_player_who_walks_into_a_banner_pushes_it_aside) {
    VisualsFixture fixture;
    fixture_start(&fixture, HALL PLAYER_AT_BACK "{'type': 'banner', 'at': [6, 1.7, 8], 'facing': 'south'}]",
                  false);
    while (player_foot(fixture.game, 0).z > 7.8f)
        fixture_play(&fixture, (PlayerInput){.forward = INPUT_FULL_MOVE / 3}, 1);
    assert_at_most(decor_bounds(&fixture).min.z, 7.8f - PLAYER_HALF_WIDTH);
    arena_release(&fixture.baked.arena);
}

TEST(a_laser_cuts_the_tufts_under_it_one_by_one_and_leaves_the_rest) {
    VisualsFixture fixture;
    fixture_start(&fixture,
                  HALL PLAYER_AT_BACK LAWN ", {'type': 'laser', 'at': [0, 0.4, 4.3], 'facing': 'east'}]",
                  false);
    int whole = standing_blades(&fixture, 0, 12), far = standing_blades(&fixture, 5.2f, 12), cuts = 0;
    for (int tick = 0, before = whole; tick < 180; tick++) {
        fixture_play(&fixture, IDLE, 1);
        int now = standing_blades(&fixture, 0, 12);
        assert_in_range(before - now, 0, 10); /* six blades and a flower */
        cuts += now < before;
        before = now;
    }
    assert_in_range(cuts, 15, 45); /* a strip of 8 by 0.5 m, with seven tufts to the square metre */
    assert_near((float)standing_blades(&fixture, 5.2f, 12), (float)far, 0.15f * (float)far);
    arena_release(&fixture.baked.arena);
}

TEST(pellets_and_thrown_bodies_cut_grass_but_a_resting_body_does_not) {
    const char *levels[] = {
        HALL PLAYER_AT_BACK LAWN ", {'type': 'cube', 'at': [5, 0.4, 5]}]",
        HALL PLAYER_AT_BACK LAWN ", {'type': 'ball', 'at': [1, 0.4, 5], 'velocity': [9, 0, 0]}]",
        HALL PLAYER_AT_BACK LAWN ", {'type': 'pellet_gun', 'at': [0, 0.5, 5], 'facing': 'east'}]"};
    for (int i = 0; i < COUNT_OF(levels); i++) {
        VisualsFixture fixture;
        fixture_start(&fixture, levels[i], false);
        float whole = (float)standing_blades(&fixture, 0, 12);
        fixture_play(&fixture, IDLE, 200);
        float left = (float)standing_blades(&fixture, 0, 12) / whole;
        assert_between(left, i == 0 ? 1 : 0.4f, i == 0 ? 1 : 0.85f);
        arena_release(&fixture.baked.arena);
    }
}

TEST(fireflies_wander_within_their_box) {
    VisualsFixture fixture;
    fixture_start(&fixture, HALL PLAYER_AT_BACK "{'type': 'fireflies', 'min': [2, 1, 2], 'max': [5, 2, 4]}]",
                  false);
    Aabb seen = AABB_EMPTY;
    for (int tick = 0; tick < 600; tick++) {
        fixture_play(&fixture, IDLE, 1);
        FOR_EACH_ITEM(item, &fixture) {
            seen = item->mesh == MESH_SPARK ? aabb_include(seen, item->pose.origin) : seen;
        }
    }
    Aabb box = {vec(2, 1, 2), vec(5, 2, 4)};
    assert_true(aabb_contains(&box, seen.min) && aabb_contains(&box, seen.max));
    assert_vec_near(aabb_half_extents(seen), aabb_half_extents(box), 0.2f);
    arena_release(&fixture.baked.arena);
}

TEST(in_low_detail_every_dynamic_mesh_fits_the_n64) {
    VisualsFixture fixture;
    fixture_start(
        &fixture,
        HALL PLAYER_AT_BACK
        "{'type': 'grass', 'min': [0, 0, 0], 'max': [12, 0, 12]}, {'type': 'sign', 'at': [2, 2, 0], "
        "'facing': 'south'}, {'type': 'screen', 'at': [5, 2, 0], 'facing': 'south'},"
        "{'type': 'banner', 'at': [8, 3, 0], 'facing': 'south'}]",
        true);
    int quads = 0;
    FOR_EACH_ITEM(item, &fixture) {
        const DynamicMesh *mesh = item->dynamic_mesh ? item->dynamic_mesh : &(DynamicMesh){0};
        assert_in_range(mesh->vertex_count, 0, DYNAMIC_MESH_SMALL_VERTICES);
        assert_in_range(mesh->picture.width * mesh->picture.height, 0, DYNAMIC_MESH_SMALL_TEXELS);
        assert_int_equal(((uintptr_t)mesh->picture.texels | (uintptr_t)mesh->picture.width) % 8, 0);
        quads += mesh->quad_count;
    }
    assert_in_range(quads, 60, 150);
    arena_release(&fixture.baked.arena);
}

TEST(a_shots_trail_goes_on_beyond_a_doorway) {
    VisualsFixture fixture;
    fixture_start(
        &fixture,
        "'rooms': [{'min': [0, 0, 0], 'max': [12, 6, 12]}, {'min': [40, 0, 0], 'max': [52, 6, "
        "12]}]," PLAYER_AT_BACK
        "{'type': 'doorway', 'id': 'a', 'to': 'b', 'at': [6, 1.5, 0], 'facing': 'south', 'size': [2, 3]},"
        "{'type': 'doorway', 'id': 'b', 'to': 'a', 'at': [40, 1.5, 6], 'facing': 'east', 'size': [2, 3]}]",
        false);
    fixture_play(&fixture, firing(0, PORTAL_BLUE), 2);
    int beyond = 0;
    FOR_EACH_ITEM(item, &fixture) {
        beyond += item->mesh == MESH_SPARK && item->pose.origin.x > 41 && item->pose.origin.x < 50;
    }
    assert_in_range(beyond, 6, 18);
    arena_release(&fixture.baked.arena);
}

/* An eye that lacks one kind of cone sees two of the channels as their mean. */
static float distance_seen(Color a, Color b, Palette eye) {
    vec3s apart = vec(a.red - b.red, a.green - b.green, a.blue - b.blue);
    return vec_length(eye == PALETTE_RED_GREEN ? vec((apart.x + apart.y) / 2, apart.z, 0)
                                               : vec(apart.x, (apart.y + apart.z) / 2, 0));
}

TEST(each_palette_keeps_portals_gels_and_tractors_apart_for_its_eye) {
    for (Palette eye = PALETTE_RED_GREEN; eye < PALETTE_COUNT; eye++) {
        const PaletteColors *hues = palette_colors(eye);
        for (int one = 0; one < PORTAL_COUNT; one++)
            for (int other = 0; other < one; other++)
                assert_at_least(distance_seen(hues->portals[one], hues->portals[other], eye), 0.4f);
        for (Gel one = GEL_BOUNCE; one < GEL_COUNT; one++)
            for (Gel other = GEL_BOUNCE; other < one; other++)
                assert_at_least(distance_seen(hues->gels[one], hues->gels[other], eye), 0.4f);
        assert_at_least(distance_seen(hues->pushing, hues->pulling, eye), 0.4f);
    }
}

TEST(every_dynamic_mesh_lies_within_the_radius_that_it_is_culled_by) {
    VisualsFixture fixture;
    fixture_start(&fixture,
                  HALL PLAYER_AT_BACK LAWN ", {'type': 'banner', 'at': [6, 1.7, 8], 'facing': 'south'},"
                                           "{'type': 'sign', 'at': [6, 1.7, 0], 'facing': 'south'}]",
                  false);
    Random random = random_seed(2);
    PlayerInput input = {.forward = INPUT_FULL_MOVE};
    for (int tick = 0; tick < 300; tick++) {
        input = tick < 90 ? input : restless_input(&random, input);
        fixture_play(&fixture, input, 1);
        FOR_EACH_ITEM(item, &fixture) {
            for (int i = 0; item->dynamic_mesh && i < item->dynamic_mesh->vertex_count; i++)
                assert_at_most(vec_length(vec_mul(item->dynamic_mesh->vertices[i].position, item->scale)),
                               item->radius + 1e-4f);
        }
    }
    arena_release(&fixture.baked.arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sign_shows_each_kind_of_element_once_and_no_other),
        cmocka_unit_test(every_pictogram_is_its_own),
        cmocka_unit_test(each_sign_with_words_shows_its_own_and_they_fit),
        cmocka_unit_test(a_sign_gives_way_to_a_portal_and_comes_back),
        cmocka_unit_test(a_banner_moves_but_neither_stretches_nor_enters_its_wall),
        cmocka_unit_test(a_player_who_walks_into_a_banner_pushes_it_aside),
        cmocka_unit_test(a_laser_cuts_the_tufts_under_it_one_by_one_and_leaves_the_rest),
        cmocka_unit_test(pellets_and_thrown_bodies_cut_grass_but_a_resting_body_does_not),
        cmocka_unit_test(fireflies_wander_within_their_box),
        cmocka_unit_test(in_low_detail_every_dynamic_mesh_fits_the_n64),
        cmocka_unit_test(a_shots_trail_goes_on_beyond_a_doorway),
        cmocka_unit_test(each_palette_keeps_portals_gels_and_tractors_apart_for_its_eye),
        cmocka_unit_test(every_dynamic_mesh_lies_within_the_radius_that_it_is_culled_by),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
