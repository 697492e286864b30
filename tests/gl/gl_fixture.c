#include "gl/gl_fixture.h"

#include <stdlib.h>

#include "desktop/offscreen.h"

/* A colour is rounded to the nearest step, and a portal is a polygon of 64 corners. */
#define TOLERANCE ((Tolerance){.color = 1, .edge = 0.3f, .oval = 0.0015f})

static Offscreen offscreen;

int gl_fixture_start(void **state) {
    (void)state;
    return offscreen_open(&offscreen) ? 0 : 1;
}

int gl_fixture_stop(void **state) {
    (void)state;
    offscreen_close(&offscreen);
    return 0;
}

void gl_fixture_open(SceneFixture *fixture, const char *json) {
    fixture_open(fixture, json);
    renderer_set_level(offscreen.renderer, fixture->level, fixture->render_data);
}

Capture capture_frame(Arena *arena, const Frame *frame, Shading shading) {
    Capture capture = {frame->display_width, frame->display_height,
                       ARENA_NEW(arena, uint8_t, 3 * frame->display_width * frame->display_height)};
    assert_true(renderer_capture(offscreen.renderer, frame, shading, capture.pixels));
    return capture;
}

Capture capture_fixture(Arena *arena, SceneFixture *fixture, Shading shading) {
    return capture_frame(arena, fixture_plan(fixture), shading);
}

Capture capture_settled(SceneFixture *fixture, int frames) {
    scene_cut(fixture->scene);
    for (int i = 1; i < frames; i++)
        capture_fixture(&fixture->arena, fixture, SHADING_FINAL);
    return capture_fixture(&fixture->arena, fixture, SHADING_FINAL);
}

vec3s capture_place(Capture position, const Level *level, int pixel) {
    const uint8_t *color = position.pixels + 3 * (ptrdiff_t)pixel;
    vec3s size = vec_sub(level->bounds.max, level->bounds.min);
    return vec_along(level->bounds.min, vec_mul(vec(color[0], color[1], color[2]), size), 1.0f / 255);
}

int captures_differ(Capture a, Capture b, int tolerance) {
    int count = 0;
    for (int i = 0; i < 3 * a.width * a.height; i += 3)
        count += abs(a.pixels[i] - b.pixels[i]) > tolerance ||
                 abs(a.pixels[i + 1] - b.pixels[i + 1]) > tolerance ||
                 abs(a.pixels[i + 2] - b.pixels[i + 2]) > tolerance;
    return count;
}

static void save(const char *path, Capture capture) {
    png_write(path, capture.width, capture.height, capture.pixels);
}

Verdict compare_with_caster_of(SceneFixture *fixture, const Game *game) {
    Arena arena = {0};
    Capture capture = capture_fixture(&arena, fixture, SHADING_POSITION);
    const Frame *frame = fixture_plan(fixture);
    const Viewer *viewer = &fixture->request.viewers[0];
    Transform camera = viewer->is_free ? viewer->camera : frame->views[frame->viewports[0].root].camera;
    Photo photo = {capture.pixels,
                   capture.width,
                   capture.height,
                   camera.origin,
                   basis_to_angles(&camera.basis),
                   fixture->request.field_of_view,
                   fixture->budget.depth};
    const Caster *caster = caster_create(&arena, game, &assets_fine);
    Verdict verdict = caster_compare(caster, &photo, TOLERANCE);
    if (verdict.wrong > MAX_CRACKS || verdict.escaped > 0) {
        const uint8_t *drawn = capture_pixel(capture, verdict.wrong_x, verdict.wrong_y),
                      *expected = verdict.expected;
        print_error("%d rays escaped and %d pixels are wrong: (%d, %d) is %d %d %d, not %d %d %d\n",
                    verdict.escaped, verdict.wrong, verdict.wrong_x, verdict.wrong_y, drawn[0], drawn[1],
                    drawn[2], expected[0], expected[1], expected[2]);
        save("drawn.png", capture);
        caster_paint(caster, &photo, capture.pixels);
        save("expected.png", capture);
    }
    arena_release(&arena);
    return verdict;
}

Verdict compare_with_caster(SceneFixture *fixture) {
    return compare_with_caster_of(fixture, fixture->game);
}

Verdict assert_matches_caster(SceneFixture *fixture) {
    Verdict verdict = compare_with_caster(fixture);
    assert_true(verdict.wrong <= MAX_CRACKS && verdict.escaped == 0);
    return verdict;
}

/* The second frame of the final view has feedback and glare from the first. */
static Capture draw_afresh(Arena *arena, SceneFixture *fixture, Shading shading) {
    scene_cut(fixture->scene);
    if (shading == SHADING_FINAL)
        capture_fixture(arena, fixture, shading);
    return capture_fixture(arena, fixture, shading);
}

void assert_naive_is_the_same(SceneFixture *fixture, Shading shading) {
    Arena arena = {0};
    Capture culled = draw_afresh(&arena, fixture, shading);
    fixture->request.naive = true;
    Capture naive = draw_afresh(&arena, fixture, shading);
    fixture->request.naive = false;
    int different = captures_differ(culled, naive, 0);
    if (different > 0) {
        save("culled.png", culled);
        save("naive.png", naive);
    }
    assert_int_equal(different, 0);
    arena_release(&arena);
}

void look_at_opening(SceneFixture *fixture, Random *random, OpeningId opening) {
    const Transform *pose = &fixture->game->world.openings[opening].pose;
    vec3s from = transform_apply(pose, vec(0, 0, 0.05f));
    vec3s motion = basis_apply(&pose->basis, random_point(random, vec(-4, -4, 0.5f), vec(4, 4, 6)));
    float room = level_raycast(fixture->level, from, motion, SURFACES_STOP_BODIES).fraction;
    vec3s eye = vec_along(from, motion, room * random_between(random, 0.2f, 0.9f));
    Angles angles = angles_towards(vec_sub(pose->origin, eye));
    angles.yaw += random_between(random, -30, 30);
    angles.roll = random_between(random, -180, 180);
    fixture_set_camera(fixture, eye, angles);
}
