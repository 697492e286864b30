/* The clipping that the ROM does in place of a stencil. Triangles end here instead of at the RDP. */
#include <stdlib.h>

#include "base/math/random.h"
#include "base/math/trig.h"
#include "n64/draw/cutter.h"
#include "support/testing.h"

#define WIDTH 320
#define HEIGHT 240
#define FOCAL 170.0f
#define OVAL_POINTS 16
#define TEXELS_PER_METRE 32
#define ROUNDING_PIXELS                                                                                      \
    0.4f /* above or left of the screen, a vertex is off by up to one and a half subpixels */

static float drawn_area;
static int farthest_subpixel, piece_count;

void triangles_fan(const ScreenVertex *vertices, int count) {
    vec3s points[CLIP_MAX_VERTICES];
    for (int i = 0; i < count; i++) {
        points[i] = vec((float)vertices[i].x / SUBPIXELS, (float)vertices[i].y / SUBPIXELS, 0);
        farthest_subpixel = int_max(farthest_subpixel, int_max(abs(vertices[i].x), abs(vertices[i].y)));
    }
    drawn_area += polygon_area(points, count);
}

static ViewContext whole_screen(void) {
    ViewContext context;
    context_init(&context, &TRANSFORM_IDENTITY, (Projection){WIDTH / 2.0f, HEIGHT / 2.0f, FOCAL},
                 (Scissor){0, 0, WIDTH, HEIGHT}, (DepthRange){DEPTH_FARTHEST, 1000, 0});
    drawn_area = 0;
    return context;
}

static ClipPolygon regular_polygon(const Transform *pose, float radius, int count) {
    ClipPolygon polygon = {.count = count};
    for (int i = 0; i < count; i++) {
        float degrees = 360 * (float)i / (float)count;
        vec3s flat = vec(radius * trig_cos(degrees), radius * trig_sin(degrees), 0);
        polygon.vertices[i] = (ClipVertex){transform_apply(pose, flat), flat.x, flat.y, 0};
    }
    return polygon;
}

static float area_of(const ClipPolygon *polygon) {
    vec3s points[CLIP_MAX_VERTICES];
    for (int i = 0; i < polygon->count; i++)
        points[i] = polygon->vertices[i].at;
    return polygon_area(points, polygon->count);
}

TEST(a_split_keeps_the_area_and_the_texture_in_place) {
    Random random = random_seed(1);
    for (int trial = 0; trial < 2000; trial++) {
        ClipPolygon before = regular_polygon(&TRANSFORM_IDENTITY, 2, 3 + random_below(&random, 20)), behind;
        float whole = area_of(&before);
        Plane plane = {random_direction(&random), 0};
        plane.offset = random_between(&random, -2, 2);
        clip_split(&before, &plane, &behind);
        assert_near(area_of(&before) + area_of(&behind), whole, 1e-3f);
        for (int i = 0; i < before.count; i++) {
            assert_at_least(plane_distance(plane, before.vertices[i].at), -1e-5f);
            assert_vec_near(before.vertices[i].at, vec(before.vertices[i].s, before.vertices[i].t, 0), 1e-5f);
        }
        for (int i = 0; i < behind.count; i++)
            assert_at_most(plane_distance(plane, behind.vertices[i].at), 1e-5f);
    }
}

/* The RDP's coordinates end at 2,048 pixels. */
TEST(whatever_passes_the_eye_is_cut_to_the_rdps_range) {
    Random random = random_seed(2);
    ViewContext context = whole_screen();
    for (int trial = 0; trial < 5000; trial++) {
        Transform pose = {basis_facing(random_direction(&random), VEC_UP), VEC_ZERO};
        pose.origin = vec_scale(random_direction(&random), trial % 2 ? 0.001f : 1);
        ClipPolygon polygon = regular_polygon(&pose, 30, 4);
        context_draw(&context, &polygon);
    }
    assert_between((float)farthest_subpixel / SUBPIXELS, WIDTH, 1024);
}

/* An opening 40 pixels in radius, on a wall 5 m away. */
static void find_cutout(const ViewContext *context, int x, int y, const Opening *surround,
                        PortalCutout *cutout) {
    ScreenPoint points[OVAL_POINTS];
    for (int i = 0; i < OVAL_POINTS; i++)
        points[i] = (ScreenPoint){(float)x + 40 * trig_cos(360.0f * (float)i / OVAL_POINTS),
                                  (float)y + 40 * trig_sin(360.0f * (float)i / OVAL_POINTS), 0.2f};
    View child = {.depth = 1,
                  .scissor = {x - 40, y - 40, x + 40, y + 40},
                  .polygon = {0, OVAL_POINTS},
                  .wall = {{{0, 0, 1}}, -5},
                  .surround = surround};
    cutout_from_view(context, &(Frame){.polygon_points = points}, &child, cutout);
}

/* What is drawn round such an opening, of a square that faces the eye from `depth`, 200 pixels from corner to
 * corner. */
static float area_round_cutout(float depth, const Opening *surround) {
    ViewContext context = whole_screen();
    PortalCutout cutout;
    find_cutout(&context, 165, 125, surround, &cutout);
    context.cutouts = &cutout;
    context.cutout_count = 1;

    ClipPolygon polygon =
        regular_polygon(&(Transform){BASIS_IDENTITY, vec(0, 0, -depth)}, 100 * depth / FOCAL, 4);
    TriangleFan fan;
    assert_true(context_clip(&context, &polygon, &fan));
    context_draw_around_cutouts(&context, &polygon, &fan, (FanDrawer){0});
    return drawn_area;
}

#define SQUARE_AREA (200 * 200 / 2.0f)
#define CUTOUT_AREA (OVAL_POINTS * 40 * 40 * trig_sin(360.0f / OVAL_POINTS) / 2)

TEST(an_opening_is_cut_from_its_wall_and_all_behind_but_nothing_in_front) {
    assert_near(area_round_cutout(5, NULL), SQUARE_AREA - CUTOUT_AREA, 60);
    assert_near(area_round_cutout(9, NULL), SQUARE_AREA - CUTOUT_AREA, 60);
    assert_near(area_round_cutout(4.99f, NULL), SQUARE_AREA, 60);
}

TEST(what_is_behind_a_portals_wall_loses_its_whole_rectangle) {
    const float pixel = 5 / FOCAL;
    const Opening portal = {.pose = {BASIS_IDENTITY, vec(5 * pixel, -5 * pixel, -5)},
                            .half_width = 40 * pixel,
                            .half_height = 40 * pixel};
    assert_near(area_round_cutout(5, &portal), SQUARE_AREA - CUTOUT_AREA, 60);
    assert_near(area_round_cutout(9, &portal), SQUARE_AREA - 80 * 80, 160);
}

/* The square's s and t are its own x and y, so each corner's must lie on the ray through its place. */
static void check_mapping(const void *pose, const TriangleFan *fan) {
    for (const ScreenVertex *vertex = fan->vertices; vertex < fan->vertices + fan->count; vertex++) {
        vec3s flat = vec((int16_t)(vertex->texel >> 16), (int16_t)vertex->texel, 0);
        vec3s at = transform_apply(pose, vec_scale(flat, 1.0f / 32 / TEXELS_PER_METRE));
        assert_near((float)vertex->x / SUBPIXELS, WIDTH / 2.0f - FOCAL * at.x / at.z, ROUNDING_PIXELS);
        assert_near((float)vertex->y / SUBPIXELS, HEIGHT / 2.0f + FOCAL * at.y / at.z, ROUNDING_PIXELS);
        assert_near(65536 * W_METRES / (float)vertex->reciprocal, -at.z, 0.01f);
        assert_near((float)vertex->w * W_METRES / 65536 / W_HEADROOM, -at.z, 0.01f);
    }
    piece_count++;
}

TEST(the_pieces_round_an_opening_keep_their_texture_in_perspective) {
    ViewContext context = whole_screen();
    PortalCutout cutout;
    find_cutout(&context, 165, 125, NULL, &cutout);
    context.cutouts = &cutout;
    context.cutout_count = 1;
    const Transform pose = {basis_facing(vec(1, 0.4f, 1), VEC_UP), vec(0, 0, -12)};
    ClipPolygon polygon = regular_polygon(&pose, 9, 4);
    for (int i = 0; i < polygon.count; i++) {
        polygon.vertices[i].s *= TEXELS_PER_METRE;
        polygon.vertices[i].t *= TEXELS_PER_METRE;
    }
    TriangleFan fan;
    assert_true(context_clip(&context, &polygon, &fan));
    context_draw_around_cutouts(&context, &polygon, &fan, (FanDrawer){check_mapping, &pose});
    assert_true(piece_count >= OVAL_POINTS / 2);
}

TEST(a_view_keeps_all_its_own_opening_and_spills_on_no_earlier_one) {
    Random random = random_seed(3);
    ViewContext context = whole_screen();
    PortalCutout cutouts[2];
    context.cutouts = cutouts;
    find_cutout(&context, 160, 120, NULL, &cutouts[0]);
    for (int trial = 0; trial < 300; trial++) {
        int x = 60 + random_below(&random, 200), y = 40 + random_below(&random, 160);
        find_cutout(&context, x, y, NULL, &cutouts[1]);
        SpillPlanes spill;
        cutout_find_spill_planes(&context, &cutouts[1], &spill);
        assert_true(spill.count == 0 || abs(x - 160) < 80);
        for (int i = 0; i < 100; i++) {
            vec3s at = random_point(&random, vec((float)x - 40, (float)y - 40, 0),
                                    vec((float)x + 40, (float)y + 40, 0));
            bool is_drawn = planes_overlap_sphere(
                spill.planes, spill.count, context_unproject(&context, (ScreenPoint){at.x, at.y, 0.1f}), 0);
            float from_own = vec_distance(at, vec((float)x, (float)y, 0));
            if (from_own < 39)
                assert_true(is_drawn);
            else if (from_own > 41 && vec_distance(at, vec(160, 120, 0)) < 39)
                assert_false(is_drawn);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_split_keeps_the_area_and_the_texture_in_place),
        cmocka_unit_test(whatever_passes_the_eye_is_cut_to_the_rdps_range),
        cmocka_unit_test(an_opening_is_cut_from_its_wall_and_all_behind_but_nothing_in_front),
        cmocka_unit_test(what_is_behind_a_portals_wall_loses_its_whole_rectangle),
        cmocka_unit_test(the_pieces_round_an_opening_keep_their_texture_in_perspective),
        cmocka_unit_test(a_view_keeps_all_its_own_opening_and_spills_on_no_earlier_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
