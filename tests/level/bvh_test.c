/* The BVH, and the queries and ray casts that go through it, against looking at every face. */
#include "base/math/random.h"
#include "compiler/compiling.h"

static const Level *cluttered_room(void) {
    Random random = random_seed(1);
    TestBuffer json = {0};
    buffer_printf(&json, ROOM "'entities': [" PLAYER "], 'solids': [");
    for (int solid = 0; solid < 40; solid++) {
        vec3s centre = random_point(&random, VEC_ZERO, vec(7, 6, 7));
        buffer_printf(&json, "{'surface': '%s', 'points': [", solid % 2 ? "glass" : "dark");
        for (int i = 0; i < 6; i++) {
            vec3s point = vec_add(centre, random_direction(&random));
            buffer_printf(&json, "[%.2f, %.2f, %.2f],", (double)point.x, (double)point.y, (double)point.z);
        }
        buffer_printf(&json, "]},");
    }
    buffer_printf(&json, "]}");
    return compiled(json.items);
}

/* Checks a subtree, marks its items, and returns its depth. */
static int check_subtree(const Bvh *bvh, int index, const Aabb *boxes, int *visits) {
    const BvhNode *node = &bvh->nodes[index];
    for (int i = node->first; i < node->first + node->count; i++) {
        const Aabb *box = &boxes[bvh->order[i]];
        assert_true(aabb_contains(&node->bounds, box->min) && aabb_contains(&node->bounds, box->max));
        visits[bvh->order[i]]++;
    }
    int depth = 0;
    for (int child = index + 1; child < node->skip; child = bvh->nodes[child].skip) {
        const Aabb *box = &bvh->nodes[child].bounds;
        assert_true(aabb_contains(&node->bounds, box->min) && aabb_contains(&node->bounds, box->max));
        depth = int_max(depth, check_subtree(bvh, child, boxes, visits));
    }
    return depth + 1;
}

TEST(a_bvh_holds_each_box_once_and_stays_shallow) {
    const int count = 4096, halvings = 10;
    for (int layout = 0; layout < 3; layout++) {
        Random random = random_seed(2);
        Aabb *boxes = ARENA_NEW(test_arena(), Aabb, count);
        for (int i = 0; i < count; i++) {
            const Aabb choices[] = {aabb_around(random_point(&random, VEC_ZERO, vec_splat(99)), vec_splat(1)),
                                    aabb_around(VEC_ZERO, vec_splat(1)),
                                    aabb_around(VEC_ZERO, vec_splat(100 / (float)(i + 1)))};
            boxes[i] = choices[layout];
        }
        Bvh bvh = bvh_build(test_arena(), boxes, count);
        int *visits = ARENA_NEW(test_arena(), int, count);
        assert_in_range(check_subtree(&bvh, 0, boxes, visits), halvings, 2 * halvings + 2);
        for (int i = 0; i < count; i++)
            assert_int_equal(visits[i], 1);
    }
    assert_int_equal(bvh_build(test_arena(), NULL, 0).node_count, 0);
}

TEST(a_query_gives_exactly_the_faces_whose_bounds_overlap_in_order) {
    const Level *level = cluttered_room();
    Random random = random_seed(3);
    for (int trial = 0; trial < 300; trial++) {
        vec3s centre = random_point(&random, VEC_ZERO, vec_splat(10));
        Aabb box = aabb_around(centre, random_point(&random, VEC_ZERO, vec_splat(2)));
        FaceQuery query = level_query_faces(level, box);
        for (const Face *face = level->faces; face < level->faces + level->face_count; face++)
            if (aabb_overlaps(&face->bounds, &box))
                assert_ptr_equal(face_query_next(&query), face);
        assert_null(face_query_next(&query));
    }
}

TEST(a_raycast_meets_the_nearest_face_in_its_mask) {
    const Level *level = cluttered_room();
    Random random = random_seed(4);
    for (int trial = 0; trial < 1500; trial++) {
        vec3s from = random_point(&random, VEC_ZERO, vec(10, 6, 10)),
              motion = vec_scale(random_direction(&random), trial % 3 ? 5 : 2);
        SurfaceMask stops = trial % 2 ? SURFACES_STOP_SIGHT : SURFACES_STOP_SHOTS;
        float nearest = 1;
        for (const Face *face = level->faces; face < level->faces + level->face_count; face++) {
            float start = plane_distance(face->plane, from),
                  end = plane_distance(face->plane, vec_add(from, motion));
            if (surface_in(face->surface, stops) && start > 0 && end < 0 &&
                polygon_contains(level_face_points(level, face), face->points.count, face->plane.normal,
                                 vec_along(from, motion, start / (start - end)), 0))
                nearest = float_min(nearest, start / (start - end));
        }
        assert_near(level_raycast(level, from, motion, stops).fraction, nearest, 1e-3f);
    }
}

TEST(a_cache_that_follows_a_box_gives_what_the_bvh_gives) {
    const Level *level = cluttered_room();
    Random random = random_seed(5);
    FaceCache cache = {0};
    vec3s centre = vec(8, 3, 8);
    int listed = 0;
    for (int step = 0; step < 1000; step++) {
        centre = aabb_closest_point(&level->bounds, vec_along(centre, random_direction(&random), 0.4f));
        const Aabb box = aabb_around(centre, vec_splat(0.4f));
        face_cache_follow(&cache, level, &box);
        const vec3s motion = vec_scale(random_direction(&random), step % 4 ? 0.45f : 3);
        FaceQuery cached = face_cache_query(&cache, level, aabb_sweep(box, motion));
        FaceQuery plain = level_query_faces(level, aabb_sweep(box, motion));
        listed += cached.listed != NULL;
        for (const Face *face; (face = face_query_next(&plain));)
            assert_ptr_equal(face_query_next(&cached), face);
        assert_null(face_query_next(&cached));
        const Face *struck = level_raycast(level, centre, motion, SURFACES_STOP_BODIES).face;
        assert_ptr_equal(face_cache_raycast(&cache, level, centre, motion, SURFACES_STOP_BODIES).face,
                         struck);
        /* Faces are a little larger to a ray. */
        const Aabb way = aabb_expand(aabb_between(centre, vec_add(centre, motion)), 1e-3f);
        assert_false(struck && level_is_clear(level, way));
    }
    assert_in_range(listed, 100, 900);
}

TEST(no_ray_slips_through_a_corner_or_a_seam) {
    const Level *level = cluttered_room();
    const vec3s from = vec(9, 3, 9);
    for (const Face *face = level->faces; face < level->faces + level->face_count; face++) {
        const vec3s *points = level_face_points(level, face);
        for (int i = 0; i < 2 * face->points.count; i++) {
            vec3s target =
                vec_lerp(points[i / 2], points[(i / 2 + 1) % face->points.count], (float)(i % 2) / 2);
            assert_non_null(level_raycast(level, from, vec_scale(vec_normalize(vec_sub(target, from)), 20),
                                          SURFACES_STOP_SIGHT)
                                .face);
        }
    }
}

TEST(a_raycast_along_an_axis_from_a_face_hits_it_only_going_in) {
    const Level *level = compiled(WITH_KEYS("'solids': []"));
    assert_near(level_raycast(level, vec(5, 0, 5), VEC_DOWN, SURFACES_STOP_BODIES).fraction, 0, 0);
    assert_near(level_raycast(level, vec(5, 0, 5), vec(0, 12, 0), SURFACES_STOP_BODIES).fraction, 0.5f, 0);
    assert_null(level_raycast(level, vec(5, 0, 5), VEC_NORTH, SURFACES_STOP_BODIES).face);
    assert_null(level_raycast(level, vec(5, 1, 5), VEC_ZERO, SURFACES_STOP_BODIES).face);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bvh_holds_each_box_once_and_stays_shallow),
        cmocka_unit_test(a_query_gives_exactly_the_faces_whose_bounds_overlap_in_order),
        cmocka_unit_test(a_raycast_meets_the_nearest_face_in_its_mask),
        cmocka_unit_test(a_cache_that_follows_a_box_gives_what_the_bvh_gives),
        cmocka_unit_test(no_ray_slips_through_a_corner_or_a_seam),
        cmocka_unit_test(a_raycast_along_an_axis_from_a_face_hits_it_only_going_in),
    };
    return cmocka_run_group_tests(tests, NULL, release_memory);
}
