#include "desktop/gl/resources.h"

/* OpenGL takes an offset into a buffer in the place of a pointer. */
static const void *buffer_offset(size_t offset) {
    return (const void *)offset; /* NOLINT(performance-no-int-to-ptr) */
}

Geometry geometry_create(const Attribute *layout, int attribute_count, size_t vertex_size) {
    Geometry geometry;
    glGenVertexArrays(1, &geometry.array);
    glGenBuffers(1, &geometry.vertices);
    glGenBuffers(1, &geometry.indices);
    glBindVertexArray(geometry.array);
    glBindBuffer(GL_ARRAY_BUFFER, geometry.vertices);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, geometry.indices);
    for (int i = 0; i < attribute_count; i++) {
        const Attribute *input = &layout[i];
        const void *offset = buffer_offset(input->offset);
        glEnableVertexAttribArray((GLuint)i);
        if (input->type == GL_FLOAT || input->type == GL_BYTE)
            glVertexAttribPointer((GLuint)i, input->count, input->type, GL_TRUE, (GLsizei)vertex_size,
                                  offset);
        else
            glVertexAttribIPointer((GLuint)i, input->count, input->type, (GLsizei)vertex_size, offset);
    }
    return geometry;
}

Geometry geometry_create_instanced(const Attribute *layout, int attribute_count, size_t instance_size) {
    Geometry geometry = geometry_create(layout, attribute_count, instance_size);
    for (int i = 0; i < attribute_count; i++)
        glVertexAttribDivisor((GLuint)i, 1);
    return geometry;
}

void geometry_delete(Geometry *geometry) {
    glDeleteVertexArrays(1, &geometry->array);
    glDeleteBuffers(1, &geometry->vertices);
    glDeleteBuffers(1, &geometry->indices);
    *geometry = (Geometry){0};
}

void geometry_set_vertices(const Geometry *geometry, const void *vertices, size_t size, GLenum usage) {
    glBindVertexArray(geometry->array);
    glBindBuffer(GL_ARRAY_BUFFER, geometry->vertices);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)size, vertices, usage);
}

void geometry_set_indices(const Geometry *geometry, const uint32_t *indices, int count) {
    glBindVertexArray(geometry->array);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)((size_t)count * sizeof *indices), indices,
                 GL_STATIC_DRAW);
}

void geometry_draw(int first_index, int count) {
    glDrawElements(GL_TRIANGLES, count, GL_UNSIGNED_INT,
                   buffer_offset((size_t)first_index * sizeof(uint32_t)));
}

void geometry_draw_copies(int first_index, int count, int copies) {
    glDrawElementsInstanced(GL_TRIANGLES, count, GL_UNSIGNED_INT,
                            buffer_offset((size_t)first_index * sizeof(uint32_t)), copies);
}

void geometry_draw_from(int first_vertex, int first_index, int count) {
    glDrawElementsBaseVertex(GL_TRIANGLES, count, GL_UNSIGNED_INT,
                             buffer_offset((size_t)first_index * sizeof(uint32_t)), first_vertex);
}

GLuint texture_create(int unit, GLenum format, int width, int height, const uint8_t *texels) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    glBindTexture(GL_TEXTURE_2D, texture);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexImage2D(GL_TEXTURE_2D, 0, format == GL_RED ? GL_R8 : GL_RGBA8, width, height, 0, format,
                 GL_UNSIGNED_BYTE, texels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    return texture;
}

GLuint texture_from_picture(int unit, const Picture *picture) {
    GLuint texture = texture_create(unit, GL_RED, picture->width, picture->height, picture->texels);
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    return texture;
}
