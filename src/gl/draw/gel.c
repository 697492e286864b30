#include "gl/draw/gel.h"

#include <string.h>

#include "scene/gel/gel_decals.h"

/* A decal's square runs from the middle of the cell before its tile to that of the cell after. */
#define TEXELS_PER_CELL 4
#define SQUARE_TEXELS ((PAINT_TILE_CELLS + 1) * TEXELS_PER_CELL + 1)
#define MIN_SQUARES_ACROSS 24

/* A texel is a distance field: a half at the edge of the gel, and steeper than its depth, since 8 bits would
 * leave that edge jagged. */
#define CONTRAST 2.0f

#define BATCH_VERTICES 3072

typedef struct GelVertex {
    vec3s position;
    float uv[2], light_uv[2], atlas_uv[2];
    float sun; /* the share of the sun that the face catches */
    vec3s normal;
    float atlas_square[2][2]; /* the least and the greatest atlas_uv that the decal may read */
} GelVertex;

struct GlGel {
    RenderContext *context;
    GlGeometry geometry;
    GLuint atlas;
    int squares_across;           /* and up; the atlas grows with the paint */
    Hash hashes[PAINT_MAX_TILES]; /* of what each square of the atlas shows */
    int batch_count;
    GelVertex batch[BATCH_VERTICES];
};

static const VertexAttribute layout[] = {
    {3, GL_FLOAT, offsetof(GelVertex, position)},     {2, GL_FLOAT, offsetof(GelVertex, uv)},
    {2, GL_FLOAT, offsetof(GelVertex, light_uv)},     {2, GL_FLOAT, offsetof(GelVertex, atlas_uv)},
    {1, GL_FLOAT, offsetof(GelVertex, sun)},          {3, GL_FLOAT, offsetof(GelVertex, normal)},
    {4, GL_FLOAT, offsetof(GelVertex, atlas_square)},
};

/* A texture made from no data holds whatever was in its memory, so the atlas starts from zeros. */
static void create_atlas(GlGel *gel, int squares_across) {
    int texels = squares_across * SQUARE_TEXELS;
    gel->squares_across = squares_across;
    Arena scratch = {0};
    gel->atlas = texture_create(UNIT_GEL_ATLAS, GL_RGBA, texels, texels,
                                ARENA_NEW(&scratch, uint8_t, 4 * texels * texels));
    arena_release(&scratch);
    memset(gel->hashes, 0, sizeof gel->hashes);
}

GlGel *gl_gel_create(RenderContext *context) {
    GlGel *gel = ARENA_NEW(&context->arena, GlGel, 1);
    gel->context = context;
    gel->geometry = geometry_create(layout, COUNT_OF(layout), sizeof(GelVertex));
    create_atlas(gel, MIN_SQUARES_ACROSS);
    return gel;
}

/* Red, green and blue are bounce, speed and white gel, and sticky gel is all three. Alpha is above a half
 * where the gel slopes down towards the upper left, and so catches the light. */
static void upload_square(const GlGel *gel, const GelDecal *decal, int index) {
    enum { SIZE = SQUARE_TEXELS + 2 };
    uint8_t texels[SIZE][SIZE][4];
    float deepest[SIZE][SIZE] = {{0}};
    for (int i = 0; i < SIZE * SIZE; i++) {
        int x = i % SIZE, y = i / SIZE;
        float across = (float)(x - 1) / TEXELS_PER_CELL - 0.5f, up = (float)(y - 1) / TEXELS_PER_CELL - 0.5f;
        float sticky = gel_decal_depth(decal, GEL_STICKY, across, up);
        for (Gel kind = GEL_BOUNCE; kind <= GEL_WHITE; kind++) {
            float depth = float_max(gel_decal_depth(decal, kind, across, up), sticky);
            texels[y][x][kind - 1] = (uint8_t)rgba_byte(0.5f + CONTRAST * (depth - GEL_DECAL_EDGE));
            deepest[y][x] = float_max(deepest[y][x], depth);
        }
    }
    for (int y = 1; y <= SQUARE_TEXELS; y++)
        for (int x = 1; x <= SQUARE_TEXELS; x++)
            texels[y][x][3] = (uint8_t)rgba_byte(0.5f + 0.8f * (deepest[y][x + 1] - deepest[y][x - 1]) +
                                                 1.6f * (deepest[y - 1][x] - deepest[y + 1][x]));
    glActiveTexture(GL_TEXTURE0 + UNIT_GEL_ATLAS);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, SIZE);
    glTexSubImage2D(GL_TEXTURE_2D, 0, index % gel->squares_across * SQUARE_TEXELS,
                    index / gel->squares_across * SQUARE_TEXELS, SQUARE_TEXELS, SQUARE_TEXELS, GL_RGBA,
                    GL_UNSIGNED_BYTE, texels[1][1]);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
}

void gl_gel_upload(GlGel *gel) {
    const GelDecals *decals = gel->context->frame->gel_decals;
    int across = gel->squares_across;
    while (decals && across * across < decals->count)
        across *= 2;
    if (across > gel->squares_across) {
        glDeleteTextures(1, &gel->atlas);
        create_atlas(gel, across);
    }
    for (int i = 0; decals && i < decals->count; i++) {
        if (gel->hashes[i] != decals->items[i].hash)
            upload_square(gel, &decals->items[i], i);
        gel->hashes[i] = decals->items[i].hash;
    }
}

static void flush(GlGel *gel) {
    if (gel->batch_count == 0)
        return;
    geometry_set_vertices(&gel->geometry, gel->batch, (size_t)gel->batch_count * sizeof(GelVertex),
                          GL_STREAM_DRAW);
    geometry_draw(&gel->geometry, GL_TRIANGLES, 0, gel->batch_count);
    gel->batch_count = 0;
}

static void add_polygon(GlGel *gel, const Face *face, const Transform *grid, const GelPolygon *piece,
                        float sun) {
    const RenderContext *context = gel->context;
    const LevelRenderData *render_data = context->render_data;
    const LightmapChart *chart = &render_data->charts[face - context->level->faces];
    int index = (int)(piece->decal - context->frame->gel_decals->items);
    const int tile[] = {piece->decal->column, piece->decal->row};
    const int square[] = {index % gel->squares_across, index / gel->squares_across};
    const int lightmap[] = {render_data->lightmap_width, render_data->lightmap_height};
    float atlas_texels = (float)(gel->squares_across * SQUARE_TEXELS);

    if (gel->batch_count + 3 * piece->polygon.count > BATCH_VERTICES)
        flush(gel);
    for (int i = 0; i < 3 * (piece->polygon.count - 2); i++) {
        vec3s point = piece->polygon.points[i % 3 == 0 ? 0 : i / 3 + i % 3];
        GelVertex *vertex = &gel->batch[gel->batch_count++];
        *vertex =
            (GelVertex){.position = transform_apply(grid, point), .sun = sun, .normal = face->plane.normal};
        for (int axis = 0; axis < 2; axis++) {
            float cells = point.raw[axis] / PAINT_CELL - (float)(tile[axis] * PAINT_TILE_CELLS);
            float first = (float)(square[axis] * SQUARE_TEXELS) + 0.5f;
            vertex->uv[axis] = point.raw[axis];
            vertex->atlas_uv[axis] = (first + (cells + 0.5f) * TEXELS_PER_CELL) / atlas_texels;
            vertex->atlas_square[0][axis] = first / atlas_texels;
            vertex->atlas_square[1][axis] = (first + SQUARE_TEXELS - 1) / atlas_texels;
            vertex->light_uv[axis] =
                (vec_dot(vertex->position, chart->axis[axis]) + chart->offset[axis]) / (float)lightmap[axis];
        }
    }
}

void gl_gel_draw(GlGel *gel, const View *view, bool on_glass) {
    RenderContext *context = gel->context;
    const GelDecals *decals = context->frame->gel_decals;
    const Level *level = context->level;
    if (decals->count == 0)
        return;
    Daylight daylight = daylight_of((Sky)level->sky);
    render_context_use(context, on_glass ? PROGRAM_GEL_ON_GLASS : PROGRAM_GEL);
    uniform_exit_clip(context, view);
    for (int i = 0; i < decals->face_count; i++) {
        const Face *face = &level->faces[decals->faces[i]];
        GelPolygonQuery query;
        if (face_is_glass(face) != on_glass ||
            !(on_glass || plane_distance(face->plane, view->camera.origin) > 0) ||
            !gel_polygons_begin(&query, decals, face, level_face_points(level, face), face->points.count,
                                &view->frustum))
            continue;
        for (GelPolygon piece; gel_polygons_next(&query, &piece);)
            add_polygon(gel, face, &query.grid, &piece, daylight_sun_factor(&daylight, face->plane.normal));
    }
    flush(gel);
}
