/* Sends polygons to the RDP. Each vertex is packed once, and a fan costs one new vertex for each triangle. */
#pragma once

#include <stdint.h>

#include "assets/color.h"

/* Screen positions are in quarters of a pixel. */
#define SUBPIXELS 4

#define DEPTH_FARTHEST 0x7fff

typedef struct ScreenVertex {
    int16_t x, y;   /* read as one word */
    uint32_t depth; /* from 0 to DEPTH_FARTHEST */
    Rgba color;
    uint32_t texel;        /* s, then t, in 32nds of a texel */
    int32_t w, reciprocal; /* for perspective, with 16 bits after the point */
} ScreenVertex;

/* Metres to one unit of w, which keeps the reciprocal precise far away. */
#define W_METRES 4.0f

/* The RSP scales a triangle's reciprocals by its least w. Understating w leaves room for the pixels just
 * outside the triangle, where the product would pass 1 and turn them black. */
#define W_HEADROOM 0.8f

static inline uint32_t texel_word(float s, float t) {
    return (uint32_t)(int)s << 16 | (uint16_t)(int)t;
}

/* `s` and `t` are in texels. */
static inline void screen_vertex_map(ScreenVertex *vertex, float s, float t, float depth,
                                     float inverse_depth) {
    vertex->texel = texel_word(s * 32, t * 32);
    vertex->w = (int32_t)(depth * (W_HEADROOM * 65536 / W_METRES));
    vertex->reciprocal = (int32_t)(inverse_depth * (65536 * W_METRES));
}

/* Maps the vertex that is `amount` of the way between two others on the screen, with perspective. */
static inline void screen_vertex_blend_mapping(ScreenVertex *vertex, const ScreenVertex *from,
                                               const ScreenVertex *to, float amount) {
    const float far_part = (float)to->reciprocal * amount;
    const float reciprocal = float_max((float)from->reciprocal * (1 - amount) + far_part, 2);
    const float inverse = 1 / reciprocal, share = far_part * inverse;
    const int s = (int16_t)(from->texel >> 16), t = (int16_t)from->texel;
    vertex->texel = texel_word((float)s + (float)((int16_t)(to->texel >> 16) - s) * share,
                               (float)t + (float)((int16_t)to->texel - t) * share);
    vertex->w = (int32_t)(inverse * (W_HEADROOM * 65536 * 65536));
    vertex->reciprocal = (int32_t)reciprocal;
}

/* What is interpolated besides depth. */
typedef enum TriangleAttributes {
    ATTRIBUTES_NONE = 0,
    ATTRIBUTES_TEXTURE = 2,
    ATTRIBUTES_SHADE = 4,
    ATTRIBUTES_SHADE_AND_TEXTURE = 6,
} TriangleAttributes;

/* Textures are fetched from `tile` and the next, or with mipmaps from any after it. */
void triangles_choose(TriangleAttributes attributes, int tile, bool has_mipmaps);

/* Draws a convex polygon of either winding. rdpq does not know that this keeps the RDP busy, so rdp_modes.h
 * does the syncing. */
void triangles_fan(const ScreenVertex *vertices, int count);
