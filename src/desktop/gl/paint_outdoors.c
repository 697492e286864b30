/* The sky, and the geometry that shows only in it: stars and the sea. Those lie beyond the level, where depth
 * cannot confine them to the sky's faces, so the sky leaves a mark in the stencil for them. */
#include "desktop/gl/painter.h"

#define STAR_COUNT 900
#define LEAST_STARRY_PIXELS 4000 /* of a view */

/* In cells, as in waves.vert. */
#define SEA_HALF_SIDE 16
#define SEA_SIDE (2 * SEA_HALF_SIDE)
#define SEA_INDICES (6 * SEA_SIDE * SEA_SIDE)

static const Pass sky_pass = {GL_LESS, .writes_depth = true, .writes_color = true};
static const Pass sea_pass = {GL_ALWAYS, .writes_color = true};
static const Pass star_pass = {GL_ALWAYS, .writes_color = true, .blend = BLEND_OVER};
static const Pass unmarking_pass = {GL_ALWAYS};

/* The nth row or column, counting inwards from both sides by turns. */
static uint32_t inwards(int n) {
    return (uint32_t)(n % 2 ? SEA_SIDE - 1 - n / 2 : n / 2);
}

/* Cells come from the outside in, and the eye is over the middle. So a wave is painted after all that it
 * hides, and needs no depth. */
Geometry outdoors_create(void) {
    Arena scratch = {0};
    uint32_t *indices = ARENA_NEW(&scratch, uint32_t, SEA_INDICES), *next = indices;
    for (int cell = 0; cell < SEA_SIDE * SEA_SIDE; cell++) {
        uint16_t first = (uint16_t)(inwards(cell / SEA_SIDE) * (SEA_SIDE + 1) + inwards(cell % SEA_SIDE));
        MeshQuad quad = {{first, (uint16_t)(first + SEA_SIDE + 1), (uint16_t)(first + SEA_SIDE + 2),
                          (uint16_t)(first + 1)}};
        next = split_quads(&quad, 1, 0, next);
    }
    Geometry geometry = geometry_create(NULL, 0, 0);
    geometry_set_indices(&geometry, indices, SEA_INDICES);
    arena_release(&scratch);
    return geometry;
}

/* Of the sky's faces in a view. */
static Bounds sky_bounds(const Renderer *renderer, const View *view) {
    Bounds bounds = BOUNDS_EMPTY;
    for (int i = view->chunks.first; i < view->chunks.first + view->chunks.count; i++) {
        const LookChunk *chunk = &renderer->level.look->chunks[renderer->frame->chunks[i]];
        if (chunk->material == LOOK_SKY)
            bounds = bounds_join(bounds, chunk->bounds);
    }
    return bounds;
}

static void begin_marked_pass(const Pass *pass, const View *view) {
    begin_pass(pass, view->depth);
    glStencilFunc(GL_EQUAL, view->depth | (int)FIRST_MARK, NESTING_BITS | FIRST_MARK);
}

static void change_mark(GLenum change) {
    glStencilOp(GL_KEEP, GL_KEEP, change);
    glStencilMask(FIRST_MARK);
}

static void use_beyond(Renderer *renderer, int program) {
    use_program(renderer, program);
    set_clips(renderer, NULL, 0);
    glBindVertexArray(renderer->outdoors.array);
}

void paint_outdoors(Renderer *renderer, const View *view) {
    Bounds sky = sky_bounds(renderer, view);
    bool has_sky = renderer->shading == SHADING_FINAL && sky.min.y <= sky.max.y;
    int stars = float_round(STAR_COUNT * daylight_of((Sky)renderer->level.level->sky).stars);
    bool has_stars = has_sky && stars > 0 && scissor_area(view->scissor) >= LEAST_STARRY_PIXELS;
    bool has_sea = has_sky && sky.min.y < view->camera.origin.y;

    begin_pass(&sky_pass, view->depth);
    if (has_stars || has_sea) {
        glStencilFunc(GL_EQUAL, view->depth | (int)FIRST_MARK, NESTING_BITS);
        change_mark(GL_REPLACE);
    }
    paint_chunks(renderer, view, LAYER_SKY);
    if (has_stars) {
        begin_marked_pass(&star_pass, view);
        use_beyond(renderer, PROGRAM_STARS);
        glDisable(GL_CULL_FACE);
        glDrawArrays(GL_TRIANGLES, 0, 3 * stars);
        glEnable(GL_CULL_FACE);
    }
    if (has_sea) {
        begin_marked_pass(&sea_pass, view);
        use_beyond(renderer, PROGRAM_WAVES);
        geometry_draw(0, SEA_INDICES);
    }
    if (has_stars || has_sea) {
        begin_marked_pass(&unmarking_pass, view);
        change_mark(GL_ZERO);
        paint_chunks(renderer, view, LAYER_SKY_SHAPE);
    }
}
