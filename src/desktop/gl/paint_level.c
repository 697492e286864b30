#include "desktop/gl/painter.h"

/* As in backdrop.vert. */
#define COAST_WEDGES 4
#define TOWERS 5

/* A cloud is shaded by comparing it with itself this many texels to the right and down. */
#define CLOUD_SHIFT_ACROSS 2
#define CLOUD_SHIFT_DOWN 4

static const Attribute vertex_layout[] = {
    {3, GL_FLOAT, offsetof(LookVertex, position)},
    {2, GL_FLOAT, offsetof(LookVertex, u)},
    {2, GL_FLOAT, offsetof(LookVertex, light_u)},
    {1, GL_UNSIGNED_INT, offsetof(LookVertex, color)},
};

/* Returns the count of indices. */
static int fan_polygons(const LevelLook *look, uint32_t *indices, int *chunk_starts) {
    int count = 0;
    for (int chunk = 0; chunk < look->chunk_count; chunk++) {
        Span polygons = look->chunks[chunk].polygons;
        chunk_starts[chunk] = count;
        for (int i = polygons.first; i < polygons.first + polygons.count; i++) {
            Span vertices = look->polygons[i].vertices;
            for (int corner = 2; corner < vertices.count; corner++) {
                indices[count++] = (uint32_t)vertices.first;
                indices[count++] = (uint32_t)(vertices.first + corner - 1);
                indices[count++] = (uint32_t)(vertices.first + corner);
            }
        }
    }
    chunk_starts[look->chunk_count] = count;
    return count;
}

/* Both samples go in one texture, since a fetch is what a software driver pays most for. */
GLuint clouds_create(const Picture *clouds) {
    Arena scratch = {0};
    int width = clouds->width, height = clouds->height;
    uint8_t *texels = ARENA_NEW(&scratch, uint8_t, 4 * width * height);
    for (int i = 0; i < width * height; i++) {
        int row = int_min(i / width + CLOUD_SHIFT_DOWN, height - 1);
        texels[4 * i] = clouds->texels[i];
        texels[4 * i + 1] = clouds->texels[row * width + (i + CLOUD_SHIFT_ACROSS) % width];
    }
    GLuint texture = texture_create(UNIT_CLOUDS, GL_RGBA, width, height, texels);
    arena_release(&scratch);
    return texture;
}

void level_paint_load(LevelPaint *paint, const Level *level, const LevelLook *look) {
    *paint = (LevelPaint){.level = level, .look = look};
    paint->chunk_starts = ARENA_NEW(&paint->arena, int, look->chunk_count + 1);
    paint->geometry = geometry_create(vertex_layout, COUNT_OF(vertex_layout), sizeof(LookVertex));
    geometry_set_vertices(&paint->geometry, look->vertices, (size_t)look->vertex_count * sizeof(LookVertex),
                          GL_STATIC_DRAW);

    Arena scratch = {0};
    uint32_t *indices = ARENA_NEW(&scratch, uint32_t, 3 * look->vertex_count);
    geometry_set_indices(&paint->geometry, indices, fan_polygons(look, indices, paint->chunk_starts));
    arena_release(&scratch);

    paint->lightmap =
        texture_create(UNIT_LIGHTMAP, GL_RGBA, look->lightmap_width, look->lightmap_height, look->lightmap);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

void level_paint_delete(LevelPaint *paint) {
    geometry_delete(&paint->geometry);
    glDeleteTextures(1, &paint->lightmap);
    arena_release(&paint->arena);
    *paint = (LevelPaint){0};
}

static void draw_chunks(const LevelPaint *paint, int first, int count) {
    glBindVertexArray(paint->geometry.array);
    geometry_draw(paint->chunk_starts[first],
                  paint->chunk_starts[first + count] - paint->chunk_starts[first]);
}

/* How many of the listed chunks follow one another in the level and look alike, and so make one draw. */
static int run_length(const LevelLook *look, const int32_t *listed, int most) {
    const LookChunk *first = &look->chunks[listed[0]];
    int length = 1;
    while (length < most && listed[length] == listed[0] + length &&
           first[length].material == first->material && first[length].signal == first->signal)
        length++;
    return length;
}

/* Lays the headlands and the towers over sky faces that are already drawn. */
static void paint_backdrop(Renderer *renderer, const View *view, int first, int count) {
    const int layers[][2] = {{PROGRAM_HEADLANDS, COAST_WEDGES}, {PROGRAM_TOWERS, TOWERS}};
    const int *starts = &renderer->level.chunk_starts[first];
    glBindVertexArray(renderer->level.geometry.array);
    for (int i = 0; i < COUNT_OF(layers); i++) {
        use_program(renderer, layers[i][0]);
        set_exit_clip(renderer, view);
        geometry_draw_copies(starts[0], starts[count] - starts[0], layers[i][1]);
    }
}

static Layer layer_of(int material) {
    if (material == LOOK_SKY)
        return LAYER_SKY;
    return material == LOOK_WIRE ? LAYER_WIRES : look_is_decal(material) ? LAYER_TRIM : LAYER_OPAQUE;
}

void paint_chunks(Renderer *renderer, const View *view, Layer layer) {
    const LevelLook *look = renderer->level.look;
    const int32_t *listed = renderer->frame->chunks + view->chunks.first;
    bool is_final = renderer->shading == SHADING_FINAL;
    for (int i = 0, length; i < view->chunks.count; i += length) {
        const LookChunk *chunk = &look->chunks[listed[i]];
        length = run_length(look, listed + i, view->chunks.count - i);
        if (layer == LAYER_BACKDROP && chunk->material == LOOK_SKY)
            paint_backdrop(renderer, view, listed[i], length);
        bool is_shape = layer == LAYER_SKY_SHAPE && chunk->material == LOOK_SKY;
        if ((layer_of(chunk->material) != layer && !is_shape) ||
            (chunk->material == LOOK_CORNICE && !is_final))
            continue;
        use_program(renderer, is_shape   ? PROGRAM_SKY_SHAPE
                              : is_final ? chunk->material
                                         : PROGRAM_LEVEL_POSITION);
        set_exit_clip(renderer, view);
        if (chunk->signal != ENTITY_NONE)
            set_float(renderer, UNIFORM_GLOW, renderer->frame->signals[chunk->signal] ? 1 : 0);
        draw_chunks(&renderer->level, listed[i], length);
    }
}

void paint_translucent_chunk(Renderer *renderer, int chunk, const Draw *draw) {
    use_program(renderer, renderer->level.look->chunks[chunk].material);
    set_clips(renderer, draw->clips, draw->clip_count);
    draw_chunks(&renderer->level, chunk, 1);
}
