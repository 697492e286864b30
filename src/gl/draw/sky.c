#include "gl/draw/sky.h"

#include "base/math/trig.h"

#define STAR_COUNT 900

/* In cells, as in waves.vert. */
#define SEA_HALF_SIDE 16
#define SEA_SIDE (2 * SEA_HALF_SIDE)
#define SEA_INDICES (6 * SEA_SIDE * SEA_SIDE)

/* As in distant.vert. */
#define HEADLAND_SIDES 96
#define TOWER_CORNERS (5 * 6)

/* A cloud is shaded by comparing it with itself this many texels to the right and down. */
#define CLOUD_SHIFT_ACROSS 2
#define CLOUD_SHIFT_DOWN 4

/* Each column of the sky is cut into cells this many texels high, and those with no texel over the threshold
 * are left out. */
#define CLOUD_COLUMNS 64
#define CELL_HEIGHT 8
#define CLOUD_THRESHOLD 118

struct GlSky {
    RenderContext *context;
    const GlLevel *level;
    GlGeometry sea, cloud_cells;
    int column_starts[CLOUD_COLUMNS + 1]; /* in the cloud cells' vertices */
};

typedef struct CloudVertex {
    vec3s direction;
    float u, v;
} CloudVertex;

static const VertexAttribute cloud_layout[] = {
    {3, GL_FLOAT, offsetof(CloudVertex, direction)},
    {2, GL_FLOAT, offsetof(CloudVertex, u)},
};

static const PassState sky_pass = {GL_LESS, GL_REPLACE, STENCIL_MARK_A, .writes_depth = true,
                                   .writes_color = true};
static const PassState sea_pass = {GL_ALWAYS, .writes_color = true};
static const PassState distance_pass = {GL_ALWAYS, .writes_color = true, .blend = BLEND_OVER};

/* The nth row or column, counting inwards from both sides by turns. */
static uint32_t inwards(int n) {
    return (uint32_t)(n % 2 ? SEA_SIDE - 1 - n / 2 : n / 2);
}

/* The painter's algorithm: cells come from the outside in, and the eye is over the middle, so a wave is drawn
 * after all that it hides and needs no depth test. */
static GlGeometry create_sea(void) {
    Arena scratch = {0};
    uint32_t *indices = ARENA_NEW(&scratch, uint32_t, SEA_INDICES), *next = indices;
    for (int cell = 0; cell < SEA_SIDE * SEA_SIDE; cell++) {
        uint16_t first = (uint16_t)(inwards(cell / SEA_SIDE) * (SEA_SIDE + 1) + inwards(cell % SEA_SIDE));
        MeshQuad quad = {{first, (uint16_t)(first + SEA_SIDE + 1), (uint16_t)(first + SEA_SIDE + 2),
                          (uint16_t)(first + 1)}};
        next = geometry_triangulate(&quad, 1, 0, next);
    }
    GlGeometry geometry = geometry_create(NULL, 0, 0);
    geometry_set_indices(&geometry, indices, SEA_INDICES);
    arena_release(&scratch);
    return geometry;
}

/* Both samples go in one texture, so that the shader needs one fetch. */
static void create_cloud_texture(Arena *scratch, const Bitmap *clouds) {
    int width = clouds->width, height = clouds->height;
    uint8_t *texels = ARENA_NEW(scratch, uint8_t, 2 * width * height);
    for (int i = 0; i < width * height; i++) {
        int row = int_min(i / width + CLOUD_SHIFT_DOWN, height - 1);
        texels[2 * i] = clouds->texels[i];
        texels[2 * i + 1] = clouds->texels[row * width + (i + CLOUD_SHIFT_ACROSS) % width];
    }
    quirks_bilinear_texture(UNIT_CLOUDS, 2, width, height, texels);
}

static bool has_cloud(const Bitmap *clouds, int left, int top) {
    for (int y = top; y <= int_min(top + CELL_HEIGHT, clouds->height - 1); y++)
        for (int x = left; x <= left + clouds->width / CLOUD_COLUMNS; x++)
            if (clouds->texels[y * clouds->width + x % clouds->width] > CLOUD_THRESHOLD)
                return true;
    return false;
}

static CloudVertex cloud_vertex(const Bitmap *clouds, int x, int y) {
    float u = (float)x / (float)clouds->width, v = (float)y / (float)clouds->height;
    float sine = tanhf(CLOUD_MERCATOR_HEIGHT * (1 - v)), cosine = sqrtf(1 - sine * sine);
    return (CloudVertex){vec(cosine * trig_sin(360 * u), sine, -cosine * trig_cos(360 * u)), (float)x,
                         (float)y};
}

static void create_clouds(GlSky *sky, const Bitmap *clouds) {
    static const int across[] = {0, 1, 0, 0, 1, 1}, down[] = {0, 0, 1, 1, 0, 1};
    Arena scratch = {0};
    CloudVertex *vertices =
        ARENA_NEW(&scratch, CloudVertex, 6 * CLOUD_COLUMNS * (clouds->height / CELL_HEIGHT));
    int cell_width = clouds->width / CLOUD_COLUMNS, count = 0;
    for (int column = 0; column < CLOUD_COLUMNS; column++) {
        for (int top = 0, left = column * cell_width; top + CELL_HEIGHT <= clouds->height; top += CELL_HEIGHT)
            for (int i = has_cloud(clouds, left, top) ? 0 : 6; i < 6; i++)
                vertices[count++] =
                    cloud_vertex(clouds, left + across[i] * cell_width, top + down[i] * CELL_HEIGHT);
        sky->column_starts[column + 1] = count;
    }
    sky->cloud_cells = geometry_create(cloud_layout, COUNT_OF(cloud_layout), sizeof *vertices);
    geometry_set_vertices(&sky->cloud_cells, vertices, (size_t)count * sizeof *vertices, GL_STATIC_DRAW);
    create_cloud_texture(&scratch, clouds);
    arena_release(&scratch);
}

GlSky *gl_sky_create(RenderContext *context, const GlLevel *level, const Bitmap *clouds) {
    GlSky *sky = ARENA_NEW(&context->arena, GlSky, 1);
    *sky = (GlSky){context, level, create_sea()};
    create_clouds(sky, clouds);
    return sky;
}

static void draw_generated(RenderContext *context, ProgramId program, GLenum mode, int vertex_count) {
    render_context_use(context, program);
    uniform_clips(context, NULL, 0);
    geometry_draw(&context->no_vertices, mode, 0, vertex_count);
}

/* Draws only the columns that have drifted to within the view's bearings. */
static void draw_clouds(const GlSky *sky, const View *view) {
    float from = view->backdrop.first_bearing / 360 + CLOUD_DRIFT * sky->context->frame->seconds;
    from = (from - floorf(from)) * CLOUD_COLUMNS;
    int first = (int)from;
    int end = int_min((int)(from + view->backdrop.bearings / 360 * CLOUD_COLUMNS) + 1, first + CLOUD_COLUMNS);
    render_context_use(sky->context, PROGRAM_CLOUDS);
    for (; end > 0; first = 0, end -= CLOUD_COLUMNS) {
        int start = sky->column_starts[int_min(first, CLOUD_COLUMNS)];
        geometry_draw(&sky->cloud_cells, GL_TRIANGLES, start,
                      sky->column_starts[int_min(end, CLOUD_COLUMNS)] - start);
    }
}

static void draw_distant(const GlSky *sky, const View *view) {
    RenderContext *context = sky->context;
    if (view->backdrop.has_stars)
        draw_generated(context, PROGRAM_STARS, GL_TRIANGLES,
                       3 * float_round(STAR_COUNT * daylight_of((Sky)context->level->sky).stars));
    if (view->backdrop.has_sun)
        draw_generated(context, PROGRAM_SUN, GL_TRIANGLE_STRIP, 4);
    draw_clouds(sky, view);
    if (view->backdrop.has_coast)
        draw_generated(context, PROGRAM_HEADLANDS, GL_TRIANGLE_STRIP, 2 * (HEADLAND_SIDES + 1));
    if (view->backdrop.has_coast && view->backdrop.has_towers)
        draw_generated(context, PROGRAM_CRAGS, GL_TRIANGLES, TOWER_CORNERS);
    if (view->backdrop.has_towers)
        draw_generated(context, PROGRAM_TOWERS, GL_TRIANGLES, TOWER_CORNERS);
}

void gl_sky_draw_faces(const GlSky *sky, const View *view) {
    RenderContext *context = sky->context;
    if (!view->backdrop.has_sky)
        return;
    pass_begin(&sky_pass, view->depth);
    glStencilFunc(GL_EQUAL, view->depth | (int)STENCIL_MARK_A, STENCIL_DEPTH_BITS);
    if (!context->is_final) {
        gl_level_draw(sky->level, view, MATERIAL_SKY, PROGRAM_LEVEL_POSITION);
        return;
    }
    if (view->backdrop.has_sea)
        gl_level_draw(sky->level, view, MATERIAL_SKY, PROGRAM_SEA);

    /* A starry sky does not count as infinitely far, so that depth of field leaves its stars sharp. */
    gl_level_draw(sky->level, view, MATERIAL_SKY,
                  context->level->sky == SKY_NIGHT ? PROGRAM_STARRY_SKY : PROGRAM_SKY);
}

void gl_sky_draw_distance(const GlSky *sky, const View *view) {
    RenderContext *context = sky->context;
    if (!view->backdrop.has_sky || !context->is_final)
        return;
    if (view->backdrop.has_waves) {
        pass_begin_on_sky(&sea_pass, view->depth);
        render_context_use(context, PROGRAM_WAVES);
        uniform_clips(context, NULL, 0);
        geometry_draw_indexed(&sky->sea, 0, SEA_INDICES, 0);
    }
    pass_begin_on_sky(&distance_pass, view->depth);
    draw_distant(sky, view);
}
