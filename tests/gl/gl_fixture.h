/* Draws a scene fixture with the real renderer, and holds the pictures to the ray caster. */
#pragma once

#include "gl/renderer.h"
#include "raycaster/raycaster.h"
#include "scene/scene_fixture.h"

/* The setup and teardown of a group of tests: one OpenGL context serves them all. */
int gl_fixture_start(void **state);
int gl_fixture_stop(void **state);

/* As fixture_open, for a fixture that will be drawn. */
void gl_fixture_open(SceneFixture *fixture, const char *json);

typedef struct Capture {
    int width, height;
    uint8_t *pixels;
} Capture;

Capture capture_frame(Arena *arena, const Frame *frame, Shading shading);
Capture capture_fixture(Arena *arena, SceneFixture *fixture, Shading shading);

/* The last of so many frames of the final view, with none before them and no time between. */
Capture capture_settled(SceneFixture *fixture, int frames);

/* The place that a position picture shows at a pixel, counted along the rows. */
vec3s capture_place(Capture position, const Level *level, int pixel);

static inline const uint8_t *capture_pixel(Capture capture, int x, int y) {
    return capture.pixels + 3 * ((ptrdiff_t)y * capture.width + x);
}

/* How many pixels differ by more than `tolerance` on some channel. */
int captures_differ(Capture a, Capture b, int tolerance);

/* Where one polygon's edge meets the middle of another's, a pixel centre can fall between them. */
#define MAX_CRACKS 2

/* Holds the position view to the ray caster. If they disagree, it leaves both pictures in the working folder
 * as drawn.png and expected.png. */
Verdict compare_with_caster(SceneFixture *fixture);
Verdict assert_matches_caster(SceneFixture *fixture);

/* The same with the rays cast through another game, such as one that stands where a blend does. */
Verdict compare_with_caster_of(SceneFixture *fixture, const Game *game);

/* Fails unless drawing without shortcuts gives the same bytes, and then leaves culled.png and naive.png. */
void assert_naive_is_the_same(SceneFixture *fixture, Shading shading);

/* A room from (0, 0, 0) to (14, 6, 12) with something behind nearly every white face: a wall 5 cm thin from
 * (5, 0, 0) to (5.05, 4, 5), a pillar, a ramp, a room past the east wall and a cellar. The players are shut
 * away. Further solids and entities each follow a comma. */
#define YARD(solids, entities)                                                                               \
    "{'format': 1, 'name': 'Yard', 'rooms': [{'min': [0, 0, 0], 'max': [14, 6, 12]},"                        \
    "   {'min': [14.3, 0, 0], 'max': [18, 6, 12]}, {'min': [2, -4, 2], 'max': [12, -0.2, 10]},"              \
    "   {'min': [20, 0, 0], 'max': [22, 2, 2], 'surface': 'dark'}],"                                         \
    " 'solids': [{'min': [5, 0, 0], 'max': [5.05, 4, 5]}, {'min': [9, 0, 3], 'max': [11, 6, 5]},"            \
    "   {'points': [[1, 0, 8], [1, 0, 12], [5, 0, 8], [5, 0, 12], [1, 3, 12], [5, 3, 12]]}" solids "],"      \
    " 'entities': [{'type': 'player', 'at': [20.5, 0, 1]}, {'type': 'player', 'at': [21.5, 0, 1]}" entities  \
    "]}"

/* Looks about at an opening from a random place in the air before it. */
void look_at_opening(SceneFixture *fixture, Random *random, OpeningId opening);
