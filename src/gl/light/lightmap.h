/* The level's lightmap as a texture: the baked light, with the frame's live lamps and mapped beams added. */
#pragma once

#include "gl/device/context.h"

typedef struct GlLightmap {
    GLuint texture;

    Arena *arena;

    /* NULL until light is first added. */
    uint8_t *texels;
    Hash hash, *face_hashes; /* of the added light that the texture shows */
} GlLightmap;

/* For the context's level. Delete the texture when `arena` is released. */
GlLightmap gl_lightmap_create(Arena *arena, const RenderContext *context);

/* Lights again each face whose added light has changed. */
void gl_lightmap_update(GlLightmap *lightmap, const RenderContext *context);
