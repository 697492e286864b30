/* The textures of a finish that is an author's own picture. */
#pragma once

#include "gl/device/context.h"

typedef struct GlPicture {
    GLuint textures[2]; /* for plain shading, and for fine; see shaders/finishes/picture.frag */
    int side;           /* of the largest mipmap of the first, which is square */
} GlPicture;

GlPicture gl_picture_create(const Look *look, const FinishForm *form);
void gl_picture_delete(GlPicture *picture);

/* For the program in use. */
void gl_picture_bind(const GlPicture *picture, const RenderContext *context, const Finish *finish);
