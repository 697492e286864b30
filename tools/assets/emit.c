#include "emit.h"

#define BYTES_PER_LINE 64

static void emit_mesh_data(FILE *stream, int index, const Mesh *mesh) {
    if (mesh->quad_count == 0)
        return;
    (void)fprintf(stream, "static const MeshVertex vertices_%d[] = {\n", index);
    for (const MeshVertex *v = mesh->vertices; v < mesh->vertices + mesh->vertex_count; v++)
        (void)fprintf(stream, "{{{%.5ff,%.5ff,%.5ff}},{%d,%d,%d},%d,0x%08xU},\n", (double)v->position.x,
                      (double)v->position.y, (double)v->position.z, v->normal[0], v->normal[1], v->normal[2],
                      v->finish, (unsigned)v->color);
    (void)fprintf(stream, "};\nstatic const MeshQuad quads_%d[] = {\n", index);
    for (const MeshQuad *q = mesh->quads; q < mesh->quads + mesh->quad_count; q++)
        (void)fprintf(stream, "{{%d,%d,%d,%d}},\n", q->corners[0], q->corners[1], q->corners[2],
                      q->corners[3]);
    (void)fputs("};\n", stream);
}

static void emit_meshes(FILE *stream, const Assets *assets) {
    for (int i = 0; i < assets->mesh_count; i++)
        emit_mesh_data(stream, i, &assets->meshes[i]);
    (void)fputs("static const Mesh meshes[] = {\n", stream);
    for (int i = 0; i < assets->mesh_count; i++) {
        const Mesh *mesh = &assets->meshes[i];
        if (mesh->quad_count == 0)
            (void)fprintf(stream, "{.name = \"%s\"},\n", mesh->name);
        else
            (void)fprintf(stream, "{\"%s\",%.5ff,%d,%d,vertices_%d,quads_%d},\n", mesh->name,
                          (double)mesh->radius + 1e-4, mesh->vertex_count, mesh->quad_count, i, i);
    }
    (void)fputs("};\n", stream);
}

/* The N64 can load texels only from a multiple of eight bytes. */
static void emit_texels(FILE *stream, const char *name, int index, const Picture *picture) {
    (void)fprintf(stream, "static _Alignas(8) const uint8_t %s_%d[] = {", name, index);
    for (int i = 0; i < picture->width * picture->height; i++)
        (void)fprintf(stream, "%s%d,", i % BYTES_PER_LINE ? "" : "\n", picture->texels[i]);
    (void)fputs("};\n", stream);
}

static void emit_font_data(FILE *stream, int index, const Font *font) {
    (void)fprintf(stream, "static const Glyph glyphs_%d[] = {\n", index);
    for (const Glyph *g = font->glyphs; g < font->glyphs + font->glyph_count; g++)
        (void)fprintf(stream, "{%u,%d,%d,%d,%d,%d,%d,%.3ff},\n", (unsigned)g->codepoint, g->x, g->y, g->width,
                      g->height, g->left, g->top, (double)g->advance);
    (void)fputs("};\n", stream);
    emit_texels(stream, "font", index, &font->picture);
}

void assets_emit(FILE *stream, const char *name, const Assets *assets) {
    (void)fputs("/* Made by tools/assets from data/models. */\n#include \"level/look_assets.h\"\n", stream);
    emit_meshes(stream, assets);
    for (int i = 0; i < FONT_COUNT; i++)
        emit_font_data(stream, i, &assets->fonts[i]);
    for (int i = 0; i < TEXTURE_COUNT; i++)
        emit_texels(stream, "texture", i, &assets->textures[i]);

    (void)fprintf(stream, "const Assets %s = {%d,meshes,{\n", name, assets->mesh_count);
    for (int i = 0; i < FONT_COUNT; i++) {
        const Font *font = &assets->fonts[i];
        (void)fprintf(stream, "{%.1ff,%d,glyphs_%d,{%d,%d,font_%d}},\n", (double)font->size,
                      font->glyph_count, i, font->picture.width, font->picture.height, i);
    }
    (void)fputs("},{\n", stream);
    for (int i = 0; i < TEXTURE_COUNT; i++)
        (void)fprintf(stream, "{%d,%d,texture_%d},\n", assets->textures[i].width, assets->textures[i].height,
                      i);
    (void)fputs("}};\n", stream);
}
