#include "gl/draw/level.h"

#include "gl/draw/pictures.h"
#include "gl/light/lightmap.h"

struct GlLevel {
    RenderContext *context;
    Arena arena;
    GlGeometry geometry;
    int *chunk_starts; /* in the indices, with one more for the end */
    GlLightmap lightmap;
    GlPicture pictures[MAX_OWN_FINISHES][2]; /* by Surface */
};

static const VertexAttribute vertex_layout[] = {
    {3, GL_FLOAT, offsetof(LevelVertex, position)},
    {2, GL_FLOAT, offsetof(LevelVertex, u)},
    {2, GL_FLOAT, offsetof(LevelVertex, light_u)},
    {1, GL_UNSIGNED_INT, offsetof(LevelVertex, color)},
};

/* Writes each polygon as a triangle fan, and returns the number of indices. */
static int fan_polygons(const LevelRenderData *render_data, uint32_t *indices, int *chunk_starts) {
    int count = 0;
    for (int chunk = 0; chunk < render_data->chunk_count; chunk++) {
        Span polygons = render_data->chunks[chunk].polygons;
        chunk_starts[chunk] = count;
        for (int i = polygons.first; i < polygons.first + polygons.count; i++) {
            Span vertices = render_data->polygons[i].vertices;
            for (int corner = 2; corner < vertices.count; corner++) {
                indices[count++] = (uint32_t)vertices.first;
                indices[count++] = (uint32_t)(vertices.first + corner - 1);
                indices[count++] = (uint32_t)(vertices.first + corner);
            }
        }
    }
    chunk_starts[render_data->chunk_count] = count;
    return count;
}

GlLevel *gl_level_create(RenderContext *context) {
    return arena_copy(&context->arena, &(GlLevel){context}, 1, sizeof(GlLevel));
}

void gl_level_unload(GlLevel *level) {
    geometry_delete(&level->geometry);
    glDeleteTextures(1, &level->lightmap.texture);
    for (int i = 0; i < 2 * MAX_OWN_FINISHES; i++)
        gl_picture_delete(&level->pictures[i / 2][i % 2]);
    arena_release(&level->arena);
    *level = (GlLevel){level->context};
}

static Surface surface_of(const LevelChunk *chunk) {
    return chunk->material == MATERIAL_BASALT ? SURFACE_DARK : SURFACE_WHITE;
}

/* A graphics card links the finishes' programs now, so that it does not stall when one comes into view. */
static void load_finishes(GlLevel *level) {
    RenderContext *context = level->context;
    const Look *look = &context->level->look;
    for (int i = 0; i < look->finish_count; i++)
        for (int form = 0; form < 2 && look->finishes[i].pattern == FINISH_PICTURE; form++)
            level->pictures[i][form] = gl_picture_create(look, &look->finishes[i].forms[form]);
    for (int i = 0; i < context->render_data->chunk_count && !context->quirks.links_lazily; i++) {
        const LevelChunk *chunk = &context->render_data->chunks[i];
        FinishPattern pattern = (FinishPattern)look_finish(look, chunk->finish)->pattern;
        render_context_link(context, program_of_finish(pattern, surface_of(chunk), false));
        render_context_link(context, program_of_finish(pattern, surface_of(chunk), true));
    }
}

void gl_level_load(GlLevel *level) {
    const LevelRenderData *render_data = level->context->render_data;
    gl_level_unload(level);
    level->chunk_starts = ARENA_NEW(&level->arena, int, render_data->chunk_count + 1);
    level->geometry = geometry_create(vertex_layout, COUNT_OF(vertex_layout), sizeof(LevelVertex));
    geometry_set_vertices(&level->geometry, render_data->vertices,
                          (size_t)render_data->vertex_count * sizeof(LevelVertex), GL_STATIC_DRAW);

    Arena scratch = {0};
    uint32_t *indices = ARENA_NEW(&scratch, uint32_t, 3 * render_data->vertex_count);
    geometry_set_indices(&level->geometry, indices, fan_polygons(render_data, indices, level->chunk_starts));
    arena_release(&scratch);

    level->lightmap = gl_lightmap_create(&level->arena, level->context);
    load_finishes(level);
}

void gl_level_update(GlLevel *level) {
    gl_lightmap_update(&level->lightmap, level->context);
}

static void draw_chunks(const GlLevel *level, int first, int count) {
    const int *start = &level->chunk_starts[first];
    geometry_draw_indexed(&level->geometry, start[0], start[count] - start[0], 0);
}

/* How many of the listed chunks are neighbours in the level and shaded alike, and so make one draw. */
static int run_length(const LevelRenderData *render_data, const int32_t *listed, int max_length) {
    const LevelChunk *first = &render_data->chunks[listed[0]];
    int length = 1;
    while (length < max_length && listed[length] == listed[0] + length &&
           first[length].material == first->material && first[length].signal == first->signal &&
           first[length].is_negated == first->is_negated && first[length].finish == first->finish)
        length++;
    return length;
}

void gl_level_draw(const GlLevel *level, const View *view, LevelMaterial material, ProgramId program) {
    RenderContext *context = level->context;
    const LevelRenderData *render_data = context->render_data;
    const int32_t *listed = context->frame->chunks + view->chunks.first;
    bool is_set_up = false;
    for (int i = 0, length = 1; i < view->chunks.count; i += length) {
        const LevelChunk *chunk = &render_data->chunks[listed[i]];
        length = run_length(render_data, listed + i, view->chunks.count - i);
        if (chunk->material != (int)material)
            continue;
        if (!is_set_up) {
            render_context_use(context, program);
            uniform_exit_clip(context, view);
            is_set_up = true;
        }
        if (material == MATERIAL_WIRE)
            uniform_float(context, UNIFORM_GLOW,
                          frame_wire_is_lit(context->frame, chunk->signal, chunk->is_negated) ? 1 : 0);
        draw_chunks(level, listed[i], length);
    }
}

static void use_finish(const GlLevel *level, const View *view, const LevelChunk *chunk) {
    RenderContext *context = level->context;
    const Finish *finish = look_finish(&context->level->look, chunk->finish);
    bool is_fine = context->preset->has_fine_shading;
    render_context_use(context,
                       program_of_finish((FinishPattern)finish->pattern, surface_of(chunk), is_fine));
    uniform_exit_clip(context, view);
    if (finish->pattern == FINISH_PICTURE)
        gl_picture_bind(&level->pictures[chunk->finish - FINISH_BUILT_IN_COUNT][surface_of(chunk)], context,
                        finish);
}

static void draw_finishes(const GlLevel *level, const View *view) {
    const LevelRenderData *render_data = level->context->render_data;
    const int32_t *listed = level->context->frame->chunks + view->chunks.first;
    const LevelChunk *last = NULL;
    for (int i = 0, length = 1; i < view->chunks.count; i += length) {
        const LevelChunk *chunk = &render_data->chunks[listed[i]];
        if (chunk->material > MATERIAL_BASALT)
            break;
        if (!last || last->material != chunk->material || last->finish != chunk->finish)
            use_finish(level, view, chunk);
        last = chunk;
        length = run_length(render_data, listed + i, view->chunks.count - i);
        draw_chunks(level, listed[i], length);
    }
}

/* Cornices come first, since they hide wall. */
void gl_level_draw_stone(const GlLevel *level, const View *view) {
    if (level->context->is_final) {
        gl_level_draw(level, view, MATERIAL_CORNICE, PROGRAM_CORNICE);
        draw_finishes(level, view);
    } else {
        gl_level_draw(level, view, MATERIAL_LIMESTONE, PROGRAM_LEVEL_POSITION);
        gl_level_draw(level, view, MATERIAL_BASALT, PROGRAM_LEVEL_POSITION);
    }
}

void gl_level_draw_translucent(const GlLevel *level, int chunk, const DrawCall *draw) {
    RenderContext *context = level->context;
    bool is_glass = context->render_data->chunks[chunk].material == MATERIAL_GLASS;
    render_context_use(context, is_glass ? PROGRAM_GLASS : PROGRAM_GRATE);
    uniform_clips(context, draw->clips, draw->clip_count);
    draw_chunks(level, chunk, 1);
}
