/* Vertex buffers and textures. Whatever is not deleted here is freed with the OpenGL context. */
#pragma once

#include <glad/gl.h>

#include "assets/assets.h"

/* X(ID, name in the shaders). Each sampler keeps one texture unit. */
/* clang-format off */
#define SAMPLER_LIST(X) \
    X(CLOUDS, cloud_texture) X(LIGHTMAP, lightmap) X(FONT, font) X(GEL_ATLAS, gel_atlas) X(PICTURE, picture) \
    X(BEAM_SHADOWS, beam_shadows) \
    X(SHADOWS, shadows) X(LAST_FRAME, last_frame) X(SOURCE, source_picture) X(INVERSE_DEPTH, inverse_depths)
/* clang-format on */

#define UNIT_ENUMERATOR(id, name) UNIT_##id,
typedef enum TextureUnit { SAMPLER_LIST(UNIT_ENUMERATOR) UNIT_COUNT } TextureUnit;

/* One input of a vertex shader. Its location is its place in the layout. */
typedef struct VertexAttribute {
    GLint count;
    GLenum type; /* the shader gets GL_FLOAT as it is, GL_BYTE from -1 to 1, and the unsigned types as uint */
    size_t offset;
} VertexAttribute;

typedef struct GlGeometry {
    GLuint vertex_array, vertices, indices;
} GlGeometry;

/* Both leave the new geometry bound. An instanced one has one element of the layout for each instance. */
GlGeometry geometry_create(const VertexAttribute *layout, int attribute_count, size_t vertex_size);
GlGeometry geometry_create_instanced(const VertexAttribute *layout, int attribute_count,
                                     size_t instance_size);

/* A geometry whose vertices are three floats each. */
GlGeometry geometry_create_points(void);
void geometry_delete(GlGeometry *geometry);

/* Both replace what the geometry holds. */
void geometry_set_vertices(const GlGeometry *geometry, const void *vertices, size_t size, GLenum usage);
void geometry_set_indices(const GlGeometry *geometry, const uint32_t *indices, int count);

/* Draws triangles from a run of indices, which count from `base_vertex`. */
void geometry_draw_indexed(const GlGeometry *geometry, int first_index, int count, int base_vertex);
void geometry_draw(const GlGeometry *geometry, GLenum mode, int first_vertex, int count);

/* Writes the indices of the quads' triangles, and returns the end of what it wrote. */
uint32_t *geometry_triangulate(const MeshQuad *quads, int count, int first_vertex, uint32_t *indices);

/* Makes a filtered texture, left bound to `unit`. `format` is GL_RED or GL_RGBA. */
GLuint texture_create(TextureUnit unit, GLenum format, int width, int height, const uint8_t *texels);

/* As texture_create with mipmaps, for a picture that is seen at all sizes. */
GLuint texture_from_bitmap(TextureUnit unit, const Bitmap *bitmap);
void texture_bind(TextureUnit unit, GLuint texture);
