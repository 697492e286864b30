/* The polygons of faces and trim, and their chunks. */
#include "bake/baked.h"

#define PLAYER "{'type': 'player', 'at': [1, 0, 1]}"
#define SKIRTING_HEIGHT 0.3f
#define TIDE_HEIGHT 0.4f

/* Every kind of face and edge. */
#define CLOISTER                                                                                             \
    "'rooms': [{'min': [0, 0, 0], 'max': [20, 6, 20], 'ceiling': 'sky'}, {'min': [4, 0, -4], 'max': [6, 3, " \
    "0], 'surface': 'dark'}],"                                                                               \
    "'solids': [{'min': [8, 0, 8], 'max': [10, 6, 10]}, {'min': [2, 0, 12], 'max': [5, 3, 12.1], "           \
    "'surface': 'glass'},"                                                                                   \
    "{'min': [12, 0, 2], 'max': [13, 3, 3], 'surface': 'clip'},"                                             \
    "{'points': [[16, 0, 4], [20, 0, 4], [16, 2, 4], [20, 2, 4], [16, 0, 9], [20, 0, 9]]}],"                 \
    "'panels': [{'min': [0, 0, 5], 'max': [0, 6, 9], 'surface': 'dark'}],"                                   \
    "'entities': [" PLAYER ", {'type': 'prop', 'model': 'bench', 'at': [14, 0, 14]}]"

static float moulding_area(const Baked *baked, TrimProfile profile) {
    float area = 0;
    FOR_EACH_POLYGON(visit, baked, MATERIAL_TRIM) {
        if ((int)(visit.vertices[0].v / 2 + 0.25f) == (int)profile)
            area += polygon_area(visit.polygon.points, visit.polygon.count);
    }
    return area;
}

TEST(a_rooms_faces_are_drawn_once_and_props_and_clip_not_at_all) {
    Baked baked = bake("'rooms': [{'min': [0, 0, 0], 'max': [10, 3, 6], 'floor': 'dark', 'ceiling': 'sky'}],"
                       "'solids': [{'min': [7, 0, 2], 'max': [8, 1, 3], 'surface': 'clip'}],"
                       "'entities': [" PLAYER ", {'type': 'prop', 'model': 'bench', 'at': [4, 0, 3]}]");
    assert_near(area_of(&baked, MATERIAL_LIMESTONE), 2 * (10 + 6) * 3, 0.01f);
    assert_near(area_of(&baked, MATERIAL_BASALT), 10 * 6, 0.01f);
    assert_near(area_of(&baked, MATERIAL_SKY), 10 * 6, 0.01f);
    arena_release(&baked.arena);
}

TEST(joints_fall_on_the_metre_grid) {
    Baked baked = bake("'rooms': [{'min': [-3, 0, -5], 'max': [4, 3, 2]}], 'entities': [" PLAYER "]");
    int corners = 0;
    FOR_EACH_POLYGON(visit, &baked, MATERIAL_LIMESTONE) {
        for (int i = 0; i < visit.polygon.count; i++, corners++) {
            assert_near(visit.vertices[i].u, roundf(visit.vertices[i].u), 1e-4f);
            assert_near(visit.vertices[i].v, roundf(visit.vertices[i].v), 1e-4f);
        }
    }
    assert_int_equal(corners, 6 * 4);
    arena_release(&baked.arena);
}

TEST(skirting_follows_the_walls_into_a_passage_and_never_crosses_its_mouth) {
    Baked baked = bake("'rooms': [{'min': [0, 0, 0], 'max': [10, 5, 6]}, {'min': [4, 0, -4], 'max': [6, 3, "
                       "0]}], 'entities': [" PLAYER "]");
    float perimeter = 2 * (10 + 6) - 2 + (4 + 2 + 4);
    assert_near(moulding_area(&baked, TRIM_SKIRTING), perimeter * SKIRTING_HEIGHT, 0.01f);
    arena_release(&baked.arena);
}

TEST(a_tide_line_runs_round_still_water_and_what_stands_in_it) {
    Baked baked = bake(
        "'rooms': [{'min': [0, 0, 0], 'max': [10, 5, 6]}], 'solids': [{'min': [2, 0, 2], 'max': [3, 3, 3]}],"
        "'entities': [" PLAYER ", {'type': 'water', 'min': [0, 0, 0], 'max': [5, 1, 6]}]");
    assert_near(moulding_area(&baked, TRIM_TIDE), (5 + 6 + 5 + 4) * TIDE_HEIGHT, 0.01f);
    arena_release(&baked.arena);
}

TEST(only_outer_corners_get_an_arris_and_only_a_change_of_stone_an_inlay) {
    Baked bare = bake("'rooms': [{'min': [0, 0, 0], 'max': [6, 3, 6]}, {'min': [6, 0, 0], 'max': [9, 3, "
                      "6]}], 'entities': [" PLAYER "]");
    assert_near(moulding_area(&bare, TRIM_ARRIS) + moulding_area(&bare, TRIM_INLAY), 0, 0);
    Baked busy = bake(
        "'rooms': [{'min': [0, 0, 0], 'max': [9, 3, 6]}], 'solids': [{'min': [4, 0, 2], 'max': [5, 3, 3]}],"
        "'panels': [{'min': [0, 1, 2], 'max': [0, 2, 4], 'surface': 'dark'}], 'entities': [" PLAYER "]");
    assert_near(moulding_area(&busy, TRIM_ARRIS), 4 * 3 * 2 * 0.12f, 0.01f);
    assert_near(moulding_area(&busy, TRIM_INLAY), 2 * (1 + 2) * 0.1f, 0.01f);
    arena_release(&bare.arena);
    arena_release(&busy.arena);
}

/* A portal or doorway can cut a decal only because it lies within its face. */
TEST(every_decal_lies_within_a_face_and_looks_the_same_way) {
    Baked baked = bake(CLOISTER);
    const LevelMaterial decals[] = {MATERIAL_TRIM, MATERIAL_IVY};
    for (int i = 0; i < COUNT_OF(decals); i++) {
        assert_at_least(area_of(&baked, decals[i]), 1);
        FOR_EACH_POLYGON(visit, &baked, decals[i]) {
            const Face *face = &baked.level->faces[visit.face];
            const vec3s *p = visit.polygon.points;
            assert_at_least(vec_dot(vec_cross(vec_sub(p[1], p[0]), vec_sub(p[2], p[0])), face->plane.normal),
                            0);
            for (int corner = 0; corner < visit.polygon.count; corner++)
                assert_vec_near(polygon_closest_point(level_face_points(baked.level, face),
                                                      face->points.count, face->plane.normal, p[corner]),
                                p[corner], 1e-3f);
        }
    }
    arena_release(&baked.arena);
}

TEST(a_cornice_keeps_to_the_top_of_a_high_wall) {
    Baked high =
        bake("'rooms': [{'min': [0, 0, 0], 'max': [8, 6, 8], 'ceiling': 'sky'}], 'entities': [" PLAYER "]");
    Aabb reach = AABB_EMPTY;
    FOR_EACH_POLYGON(visit, &high, MATERIAL_CORNICE) {
        reach = aabb_union(reach, aabb_of_points(visit.polygon.points, visit.polygon.count));
        for (int i = 0; i < visit.polygon.count; i++)
            assert_near(visit.vertices[i].v,
                        plane_distance(high.level->faces[visit.face].plane, visit.polygon.points[i]), 1e-4f);
    }
    assert_vec_near(reach.min, vec(0, 5.5f, 0), 0.01f);
    assert_vec_near(reach.max, vec(8, 6, 8), 0.01f);

    Baked low =
        bake("'rooms': [{'min': [0, 0, 0], 'max': [8, 3, 8], 'ceiling': 'sky'}], 'entities': [" PLAYER "]");
    assert_near(area_of(&low, MATERIAL_CORNICE), 0, 0);
    arena_release(&high.arena);
    arena_release(&low.arena);
}

TEST(a_cornice_stops_at_a_doorway_that_reaches_it) {
    Baked baked = bake(
        "'rooms': [{'min': [0, 0, 0], 'max': [8, 4, 8]}], 'entities': [" PLAYER
        ", {'type': 'doorway', 'id': 'tall', 'to': 'far', 'at': [4, 2, 0], 'facing': 'south', 'size': [2, 4]}"
        ", {'type': 'doorway', 'id': 'far', 'to': 'tall', 'at': [4, 2, 8], 'facing': 'north', 'size': [2, "
        "4]}]");
    float nearest = FLOAT_HUGE;
    FOR_EACH_POLYGON(visit, &baked, MATERIAL_CORNICE) {
        for (int i = 0; i < visit.polygon.count; i++)
            nearest = float_min(nearest, fabsf(visit.polygon.points[i].x - 4));
    }
    assert_near(nearest, 1, 1e-4f);
    arena_release(&baked.arena);
}

TEST(chunks_hold_every_polygon_in_order_and_bound_it) {
    Baked baked = bake(CLOISTER);
    int next = 0;
    for (const LevelChunk *chunk = baked.render_data->chunks;
         chunk < baked.render_data->chunks + baked.render_data->chunk_count; chunk++) {
        assert_int_equal(chunk->polygons.first, next);
        assert_true(next == 0 || chunk[-1].material <= chunk->material);
        assert_true(chunk->polygons.count == 1 || !material_is_translucent(chunk->material));
        for (; next < chunk->polygons.first + chunk->polygons.count; next++) {
            Polygon polygon = look_polygon(baked.render_data, next);
            for (int i = 0; i < polygon.count; i++)
                assert_true(aabb_contains(&chunk->bounds, polygon.points[i]));
        }
    }
    assert_int_equal(next, baked.render_data->polygon_count);
    arena_release(&baked.arena);
}

#define HALL(keys)                                                                                           \
    keys " 'rooms': [{'min': [0, 0, 0], 'max': [10, 6, 6], 'ceiling': 'sky'}], 'entities': [{'type': "       \
         "'player', 'at': [5, 0, 3]}]"

TEST(trim_that_is_turned_off_leaves_only_the_outlines) {
    Baked whole = bake(HALL("")), bare = bake(HALL("'trim': false,"));
    Baked half = bake(HALL("'panels': [{'min': [0, 0, 0], 'max': [5, 6, 6], 'trim': false}],"));
    assert_near(area_of(&bare, MATERIAL_TRIM) + area_of(&bare, MATERIAL_CORNICE) +
                    area_of(&bare, MATERIAL_IVY),
                0, 0);
    assert_true(bare.render_data->edge_node_count > 0);
    assert_near(area_of(&half, MATERIAL_TRIM), area_of(&whole, MATERIAL_TRIM) / 2, 0.01f);
    FOR_EACH_POLYGON(visit, &half, MATERIAL_CORNICE) {
        assert_true(aabb_of_points(visit.polygon.points, visit.polygon.count).min.x > 4.99f);
    }
    arena_release(&whole.arena);
    arena_release(&bare.arena);
    arena_release(&half.arena);
}

TEST(no_cornice_on_a_dark_wall_is_pale) {
    Baked baked = bake(HALL("'panels': [{'min': [0, 0, 0], 'max': [10, 6, 0], 'surface': 'dark'}],"));
    int count = 0;
    FOR_EACH_POLYGON(visit, &baked, MATERIAL_CORNICE) {
        bool is_on_dark = baked.level->faces[visit.face].surface == SURFACE_DARK;
        assert_true(!is_on_dark || color_luma(rgba_color(visit.vertices->color)) < WHITE_LEAST_LUMA - 0.05f);
        count += is_on_dark;
    }
    assert_true(count > 0);
    arena_release(&baked.arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rooms_faces_are_drawn_once_and_props_and_clip_not_at_all),
        cmocka_unit_test(joints_fall_on_the_metre_grid),
        cmocka_unit_test(skirting_follows_the_walls_into_a_passage_and_never_crosses_its_mouth),
        cmocka_unit_test(a_tide_line_runs_round_still_water_and_what_stands_in_it),
        cmocka_unit_test(only_outer_corners_get_an_arris_and_only_a_change_of_stone_an_inlay),
        cmocka_unit_test(every_decal_lies_within_a_face_and_looks_the_same_way),
        cmocka_unit_test(a_cornice_keeps_to_the_top_of_a_high_wall),
        cmocka_unit_test(a_cornice_stops_at_a_doorway_that_reaches_it),
        cmocka_unit_test(chunks_hold_every_polygon_in_order_and_bound_it),
        cmocka_unit_test(trim_that_is_turned_off_leaves_only_the_outlines),
        cmocka_unit_test(no_cornice_on_a_dark_wall_is_pale),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
