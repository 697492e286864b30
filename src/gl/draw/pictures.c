#include "gl/draw/pictures.h"

#include "base/core/bytes.h"

static GLuint create_mipmapped(Arena *scratch, const FinishForm *form, const Rgba *texels) {
    int count = form->width * form->height;
    uint8_t *bytes = ARENA_NEW(scratch, uint8_t, 4 * count);
    for (ptrdiff_t i = 0; i < count; i++)
        be32_write(bytes + 4 * i, texels[i]);
    GLuint texture = texture_create(UNIT_PICTURE, GL_RGBA, form->width, form->height, bytes);
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    return texture;
}

/* The picture is stretched to a square of `side`, and each mipmap is a box filter of the one to its left. */
static GLuint create_strip(Arena *scratch, const FinishForm *form, const Rgba *texels, int side) {
    const ptrdiff_t width = 2 * (ptrdiff_t)side, row = 4 * width;
    uint8_t *bytes = ARENA_NEW(scratch, uint8_t, row * side);
    for (ptrdiff_t y = 0; y < side; y++)
        for (ptrdiff_t x = 0; x < side; x++)
            be32_write(bytes + y * row + 4 * x,
                       texels[y * form->height / side * form->width + x * form->width / side]);
    for (ptrdiff_t size = side / 2; size > 0; size /= 2)
        for (ptrdiff_t y = 0; y < size; y++)
            for (ptrdiff_t i = 0; i < 4 * size; i++) {
                const uint8_t *from = bytes + 2 * y * row + 4 * (width - 4 * size) + i / 4 * 8 + i % 4;
                bytes[y * row + 4 * (width - 2 * size) + i] =
                    (uint8_t)((from[0] + from[4] + from[row] + from[row + 4] + 2) / 4);
            }
    GLuint texture = texture_create(UNIT_PICTURE, GL_RGBA, (int)width, side, bytes);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    return texture;
}

GlPicture gl_picture_create(const Look *look, const FinishForm *form) {
    int side = 1;
    while (side < int_max(form->width, form->height))
        side *= 2;
    Arena scratch = {0};
    const Rgba *texels = look->texels + form->first_texel;
    GlPicture picture = {
        {create_strip(&scratch, form, texels, side), create_mipmapped(&scratch, form, texels)}, side};
    arena_release(&scratch);
    return picture;
}

void gl_picture_delete(GlPicture *picture) {
    glDeleteTextures(COUNT_OF(picture->textures), picture->textures);
    *picture = (GlPicture){0};
}

void gl_picture_bind(const GlPicture *picture, const RenderContext *context, const Finish *finish) {
    uniform_vector(context, UNIFORM_SCALE,
                   vec(1 / finish->size[0], 1 / finish->size[1], 1 / (float)picture->side));
    texture_bind(UNIT_PICTURE, picture->textures[context->preset->has_fine_shading]);
}
