/* The shapes that gel is drawn in, held to the cells that are painted. */
#include "scene/gel/gel_decals.h"

#include "base/core/float_traps.h"
#include "base/math/trig.h"
#include "scene/scene_fixture.h"

/* A pipe that never pours, since only a level with gel keeps paint. */
#define IDLE_PIPE                                                                                            \
    ", {'type': 'switch', 'id': 'tap', 'at': [1, 0, 9]}"                                                     \
    ", {'type': 'gel_pipe', 'gel': 'sticky', 'at': [1, 4, 1], 'when': 'tap'}"

/* Little here is on the paint's grid: a floor in two surfaces, a pillar, a skewed ramp, a thin wall, glass.
 */
#define CROOKED_ROOM                                                                                         \
    "{'format': 1, 'name': 'Crooked', 'rooms': [{'min': [-4.9, 0, -3.3], 'max': [6.15, 5, 10]}],"            \
    " 'solids': [{'min': [1.1, 0, 1.3], 'max': [2.2, 5, 2.1]}, {'min': [-3, 0, -3.3], 'max': [-2.9, 2, 1]}," \
    "   {'points': [[3, 0, 4], [6, 0, 5], [2.5, 0, 8], [5.5, 0, 9], [2.5, 2, 8], [5.5, 2, 9]]},"             \
    "   {'min': [-3, 0, 5], 'max': [0, 3, 5.1], 'surface': 'glass'}],"                                       \
    " 'panels': [{'min': [-1.3, 0, -2], 'max': [3.4, 0, 0.6], 'surface': 'dark'}],"                          \
    " 'entities': [{'type': 'player', 'at': [-4, 0, 9]}" IDLE_PIPE "]}"

#define HANGAR                                                                                               \
    "{'format': 1, 'name': 'Hangar', 'rooms': [{'min': [0, 0, 0], 'max': [70, 5, 70]}],"                     \
    " 'entities': [{'type': 'player', 'at': [9, 0, 9]}" IDLE_PIPE "]}"

static const Frustum everywhere = {0};

static bool search_face(GelPolygonQuery *search, const SceneFixture *fixture, const GelDecals *decals,
                        const Face *face) {
    return gel_polygons_begin(search, decals, face, level_face_points(fixture->level, face),
                              face->points.count, &everywhere);
}

/* The deepest gel that is drawn at a point of a face, or GEL_WATER. */
static Gel drawn_at(const SceneFixture *fixture, const GelDecals *decals, const Face *face, vec3s point) {
    Gel found = GEL_WATER;
    float deepest = GEL_DECAL_EDGE;
    GelPolygonQuery search;
    if (!search_face(&search, fixture, decals, face))
        return found;
    vec3s local = transform_apply_inverse(&search.grid, point);
    for (GelPolygon piece; gel_polygons_next(&search, &piece);) {
        if (!polygon_contains(piece.polygon.points, piece.polygon.count, vec(0, 0, 1), local, 1e-4f))
            continue;
        for (Gel gel = GEL_BOUNCE; gel < GEL_COUNT; gel++) {
            float depth = gel_decal_depth(
                piece.decal, gel, local.x / PAINT_CELL - (float)(piece.decal->column * PAINT_TILE_CELLS),
                local.y / PAINT_CELL - (float)(piece.decal->row * PAINT_TILE_CELLS));
            found = depth > deepest ? gel : found;
            deepest = float_max(deepest, depth);
        }
    }
    return found;
}

static const Face *floor_at(const SceneFixture *fixture, vec3s point) {
    return level_raycast(fixture->level, vec_add(point, VEC_UP), vec(0, -2, 0), SURFACES_STOP_SHOTS).face;
}

static Gel drawn_on_floor(SceneFixture *fixture, float x, float z) {
    return drawn_at(fixture, fixture_plan(fixture)->gel_decals, floor_at(fixture, vec(x, 0, z)),
                    vec(x, 0, z));
}

static const Face *random_face(const SceneFixture *fixture, Random *random) {
    for (;;) {
        const Face *face = &fixture->level->faces[random_below(random, fixture->level->face_count)];
        if (face_takes_gel(face))
            return face;
    }
}

static vec3s point_on(const SceneFixture *fixture, Random *random, const Face *face) {
    const vec3s *points = level_face_points(fixture->level, face);
    int corner = 2 + random_below(random, face->points.count - 2);
    vec3s on_edge = vec_lerp(points[corner - 1], points[corner], random_between(random, 0, 1));
    return vec_lerp(points[0], on_edge, sqrtf(random_between(random, 0, 1)));
}

/* Splashes any gel or water, from single cells to pools. */
static void splash_at_random(SceneFixture *fixture, Random *random, int count) {
    for (int i = 0; i < count; i++) {
        const Face *face = random_face(fixture, random);
        float share = random_between(random, 0, 1);
        vec3s centre = vec_along(point_on(fixture, random, face), face->plane.normal, 0.05f);
        paint_splash(&fixture->game->paint, centre, 0.15f + 2 * share * share,
                     (Gel)random_below(random, GEL_COUNT));
    }
}

static bool is_within_a_cell_of(const Paint *paint, const Face *face, int column, int row, Gel gel) {
    for (int i = 0; i < 9; i++)
        if (paint_cell(paint, face, column + i % 3 - 1, row + i / 3 - 1) == gel)
            return true;
    return false;
}

/* In the masks of single gels, a speck of stone can show where different gels meet. */
static bool is_amid_one_gel(const Paint *paint, const Face *face, int column, int row) {
    int kinds = 0;
    for (Gel gel = 0; gel < GEL_COUNT; gel++)
        kinds += is_within_a_cell_of(paint, face, column, row, gel);
    return kinds == 1;
}

/* Returns how many of the trials were on paint. */
static int assert_drawn_as_painted(SceneFixture *fixture, Random *random, int trials) {
    const GelDecals *decals = fixture_plan(fixture)->gel_decals;
    const Paint *paint = &fixture->game->paint;
    int painted = 0;
    for (int trial = 0; trial < trials; trial++) {
        const Face *face = random_face(fixture, random);
        Transform grid = paint_grid(paint, face);
        vec3s point = point_on(fixture, random, face), local = transform_apply_inverse(&grid, point);
        int column = paint_cell_of(local.x), row = paint_cell_of(local.y);
        Gel drawn = drawn_at(fixture, decals, face, point), wanted = paint_cell(paint, face, column, row);
        if (is_amid_one_gel(paint, face, column, row))
            assert_int_equal(drawn, wanted);
        else if (drawn != GEL_WATER)
            assert_true(is_within_a_cell_of(paint, face, column, row, drawn));

        vec3s middle =
            transform_apply(&grid, vec_scale(vec((float)column + 0.5f, (float)row + 0.5f, 0), PAINT_CELL));
        if (wanted != GEL_WATER && polygon_contains(level_face_points(fixture->level, face),
                                                    face->points.count, face->plane.normal, middle, 0)) {
            assert_int_equal(drawn_at(fixture, decals, face, middle), wanted);
            painted++;
        }
    }
    return painted;
}

TEST(gel_covers_every_painted_cell_and_strays_less_than_a_cell) {
    SceneFixture fixture;
    fixture_open(&fixture, CROOKED_ROOM);
    Random random = random_seed(1);
    int painted = 0;
    for (int round = 0; round < 12; round++) {
        splash_at_random(&fixture, &random, 25);
        painted += assert_drawn_as_painted(&fixture, &random, 2000);
    }
    assert_true(painted > 4000);
    fixture_close(&fixture);
}

TEST(gel_polygons_stay_on_their_faces) {
    SceneFixture fixture;
    fixture_open(&fixture, CROOKED_ROOM);
    Random random = random_seed(2);
    splash_at_random(&fixture, &random, 300);
    const GelDecals *decals = fixture_plan(&fixture)->gel_decals;
    int count = 0;
    FloatMode before = float_traps_enable();
    for (const Face *face = fixture.level->faces; face < fixture.level->faces + fixture.level->face_count;
         face++) {
        GelPolygonQuery search;
        if (!search_face(&search, &fixture, decals, face))
            continue;
        assert_true(face_takes_gel(face));
        for (GelPolygon piece; gel_polygons_next(&search, &piece); count++)
            for (int i = 0; i < piece.polygon.count; i++) {
                vec3s point = transform_apply(&search.grid, piece.polygon.points[i]);
                assert_vec_near(polygon_closest_point(level_face_points(fixture.level, face),
                                                      face->points.count, face->plane.normal, point),
                                point, 1e-3f);
            }
    }
    float_traps_restore(before);
    assert_true(count > 100);
    fixture_close(&fixture);
}

/* Squares would be out by up to 0.18 m. The disc lies across nine tiles. */
TEST(a_pool_four_metres_across_is_round_and_takes_nine_quads) {
    SceneFixture fixture;
    fixture_open(&fixture, PLAIN_ROOM(IDLE_PIPE));
    paint_splash(&fixture.game->paint, vec(5, 0.01f, 5), 2, GEL_SPEED);
    for (int degrees = 0; degrees < 360; degrees += 3) {
        float x = trig_cos((float)degrees), z = trig_sin((float)degrees);
        assert_int_equal(drawn_on_floor(&fixture, 5 + 1.93f * x, 5 + 1.93f * z), GEL_SPEED);
        assert_int_equal(drawn_on_floor(&fixture, 5 + 2.12f * x, 5 + 2.12f * z), GEL_WATER);
    }
    GelPolygonQuery search;
    assert_true(
        search_face(&search, &fixture, fixture_plan(&fixture)->gel_decals, floor_at(&fixture, vec(5, 0, 5))));
    int triangles = 0;
    for (GelPolygon piece; gel_polygons_next(&search, &piece);)
        triangles += piece.polygon.count - 2;
    assert_int_equal(triangles, 18);
    fixture_close(&fixture);
}

TEST(a_corner_is_rounded_in_the_open_and_filled_against_walls) {
    SceneFixture fixture;
    fixture_open(&fixture, PLAIN_ROOM(IDLE_PIPE));
    paint_box(&fixture.game->paint, (Aabb){vec(0, 0, 0), vec(3, 0, 3)}, GEL_BOUNCE);
    assert_int_equal(drawn_on_floor(&fixture, 0.001f, 0.001f), GEL_BOUNCE);
    assert_int_equal(drawn_on_floor(&fixture, 2.97f, 1.5f), GEL_BOUNCE);
    assert_int_equal(drawn_on_floor(&fixture, 2.97f, 2.97f), GEL_WATER);
    fixture_close(&fixture);
}

TEST(gel_does_not_creep_under_a_wall_one_cell_thick) {
    SceneFixture fixture;
    fixture_open(&fixture, "{'format': 1, 'name': 'Wall', 'rooms': [{'min': [0, 0, 0], 'max': [10, 5, 10]}],"
                           " 'solids': [{'min': [3, 0, 0], 'max': [3.25, 2, 10]}],"
                           " 'entities': [{'type': 'player', 'at': [9, 0, 9]}" IDLE_PIPE "]}");
    paint_splash(&fixture.game->paint, vec(2.5f, 0.1f, 5), 2, GEL_WHITE);
    assert_int_equal(drawn_on_floor(&fixture, 2.999f, 5), GEL_WHITE);
    assert_int_equal(drawn_on_floor(&fixture, 3.251f, 5), GEL_WATER);
    fixture_close(&fixture);
}

TEST(only_decals_near_a_change_are_rebuilt) {
    SceneFixture fixture;
    fixture_open(&fixture, PLAIN_ROOM(IDLE_PIPE));
    paint_box(&fixture.game->paint, (Aabb){vec(0, 0, 0), vec(10, 0, 10)}, GEL_BOUNCE);
    uint32_t before = fixture_plan(&fixture)->gel_decals->rebuilds;
    assert_int_equal(fixture_plan(&fixture)->gel_decals->rebuilds, before);
    paint_splash(&fixture.game->paint, vec(5, 0.01f, 5), 0.2f, GEL_SPEED);
    assert_int_equal(fixture_plan(&fixture)->gel_decals->rebuilds, before + 1);
    paint_splash(&fixture.game->paint, vec(6, 0.01f, 6), 0.2f, GEL_SPEED);
    assert_int_equal(fixture_plan(&fixture)->gel_decals->rebuilds, before + 1 + 4);
    fixture_close(&fixture);
}

static void assert_same_decal(const GelDecal *kept, const GelDecal *fresh) {
    assert_int_equal(kept->gels, fresh->gels);
    for (Gel gel = GEL_BOUNCE; gel < GEL_COUNT; gel++)
        if (kept->gels & GEL_BIT(gel)) {
            assert_memory_equal(gel_decal_mask(kept, gel), gel_decal_mask(fresh, gel), sizeof(GelMask));
            assert_memory_equal(kept->low, fresh->low, sizeof kept->low);
            assert_memory_equal(kept->high, fresh->high, sizeof kept->high);
        }
}

TEST(paint_all_over_a_large_floor_is_drawn_without_allocating) {
    SceneFixture fixture;
    fixture_open(&fixture, HANGAR);
    Random random = random_seed(3);
    size_t bytes = fixture.scene_arena.used_bytes;
    for (int round = 0; round < 40; round++) {
        splash_at_random(&fixture, &random, 40);
        fixture_plan(&fixture);
    }
    const GelDecals *kept = fixture_plan(&fixture)->gel_decals;
    assert_true(kept->count > 2 * PAINT_BASE_TILES);
    assert_int_equal(kept->count, fixture.game->paint.tile_count);
    assert_int_equal(fixture.scene_arena.used_bytes, bytes);
    assert_true(assert_drawn_as_painted(&fixture, &random, 3000) > 50);

    GelDecals fresh;
    gel_decals_init(&fresh, &fixture.arena, &fixture.game->paint, 0);
    gel_decals_update(&fresh, VEC_ZERO);
    for (int i = 0; i < kept->count; i++)
        assert_same_decal(&kept->items[i], &fresh.items[i]);
    fixture_close(&fixture);
}

TEST(a_few_decals_go_to_the_paint_that_is_nearest) {
    SceneFixture fixture;
    fixture_open(&fixture, HANGAR);
    const Paint *paint = &fixture.game->paint;
    paint_box(&fixture.game->paint, (Aabb){vec(1, 0, 1), vec(69, 0, 69)}, GEL_SPEED);
    GelDecals all, few;
    gel_decals_init(&all, &fixture.arena, paint, 0);
    gel_decals_update(&all, VEC_ZERO);
    gel_decals_init(&few, &fixture.arena, paint, 100);
    const vec3s eyes[] = {vec(60, 0, 60), vec(20, 0, 35)};
    for (const vec3s *eye = eyes; eye < eyes + COUNT_OF(eyes); eye++) {
        for (int frame = 0; frame < 60; frame++)
            gel_decals_update(&few, *eye);
        assert_int_equal(few.count, 100);
        /* A hundred tiles of 4 square metres fill a disc of radius 11.3 m. */
        for (const GelDecal *decal = all.items; decal < all.items + all.count; decal++) {
            if (vec_distance(decal->centre, *eye) > 9)
                continue;
            const GelDecal *kept = gel_decal_of_tile(&few, &paint->tiles[decal->tile]);
            assert_non_null(kept);
            assert_same_decal(kept, decal);
        }
    }
    fixture_close(&fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gel_covers_every_painted_cell_and_strays_less_than_a_cell),
        cmocka_unit_test(gel_polygons_stay_on_their_faces),
        cmocka_unit_test(a_few_decals_go_to_the_paint_that_is_nearest),
        cmocka_unit_test(a_pool_four_metres_across_is_round_and_takes_nine_quads),
        cmocka_unit_test(a_corner_is_rounded_in_the_open_and_filled_against_walls),
        cmocka_unit_test(gel_does_not_creep_under_a_wall_one_cell_thick),
        cmocka_unit_test(only_decals_near_a_change_are_rebuilt),
        cmocka_unit_test(paint_all_over_a_large_floor_is_drawn_without_allocating),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
