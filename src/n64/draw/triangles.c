/* The only file that knows the layout of rdpq's own commands. With POSTERN_RDPQ_TRIANGLE it uses the public
 * function instead, which suits any libdragon and takes about three times as long. */
#include "n64/draw/triangles.h"

#include <stdlib.h>

#include "n64/dragon.h"
#include "n64/draw/meter.h"

/* A mode that has levels of detail may use all the tiles. */
#define DETAIL_LEVELS 8

static bool is_textured;

#ifdef POSTERN_RDPQ_TRIANGLE

enum { POSITION = 0, DEPTH = 2, SHADE = 3, TEXTURE = 7, FLOAT_COUNT = 10 };

static rdpq_trifmt_t format;
static float slots[3][FLOAT_COUNT];

void triangles_choose(Attributes attributes, int tile) {
    is_textured = attributes & ATTRIBUTES_TEXTURE;
    format = (rdpq_trifmt_t){.pos_offset = POSITION,
                             .z_offset = DEPTH,
                             .shade_offset = attributes & ATTRIBUTES_SHADE ? SHADE : -1,
                             .tex_offset = attributes & ATTRIBUTES_TEXTURE ? TEXTURE : -1,
                             .tex_tile = (rdpq_tile_t)tile,
                             .tex_mipmaps = DETAIL_LEVELS};
}

static void send_vertex(int slot, const ScreenVertex *vertex) {
    float *values = slots[slot];
    values[POSITION] = (float)vertex->x / SUBPIXELS;
    values[POSITION + 1] = (float)vertex->y / SUBPIXELS;
    values[DEPTH] = (float)vertex->depth / DEPTH_FARTHEST;
    for (int channel = 0; channel < 4; channel++)
        values[SHADE + channel] = (float)(vertex->color >> (24 - 8 * channel) & 255) / 255;
    values[TEXTURE] = (float)(int16_t)(vertex->texel >> 16) / 32;
    values[TEXTURE + 1] = (float)(int16_t)vertex->texel / 32;
    values[TEXTURE + 2] = (float)vertex->reciprocal / 65536;
}

static void send_triangle(void) {
    rdpq_triangle(&format, slots[0], slots[1], slots[2]);
}

#else

#define SLOT_BYTES 32
#define TRIANGLE_WITH_DEPTH (0xc0 | RDPQ_CMD_TRI | 1)

static uint32_t command;

void triangles_choose(Attributes attributes, int tile) {
    is_textured = attributes & ATTRIBUTES_TEXTURE;
    command = (TRIANGLE_WITH_DEPTH | attributes) << 8 | (DETAIL_LEVELS - 1) << 3 | (uint32_t)tile;
}

static inline void send_vertex(int slot, const ScreenVertex *vertex) {
    uint32_t place = (uint32_t)vertex->x << 16 | (uint16_t)vertex->y;
    rspq_write(RDPQ_OVL_ID, RDPQ_CMD_TRIANGLE_DATA, slot * SLOT_BYTES, place, vertex->depth << 16,
               vertex->color, vertex->texel, vertex->w, vertex->reciprocal);
}

static inline void send_triangle(void) {
    rspq_write(RDPQ_OVL_ID, RDPQ_CMD_TRIANGLE, command);
}

#endif

/* Less than a subpixel thick. Its gradients would be noise, and its neighbours paint all that it touches. */
static bool is_sliver(const ScreenVertex *a, const ScreenVertex *b, const ScreenVertex *c) {
    int x1 = b->x - a->x, y1 = b->y - a->y, x2 = c->x - a->x, y2 = c->y - a->y;
    return abs(x1 * y2 - x2 * y1) < int_max(int_max(abs(x1), abs(y1)), int_max(abs(x2), abs(y2)));
}

void triangles_fan(const ScreenVertex *vertices, int count) {
    /* The hub stays in slot 0, and each new corner replaces the older of the other two. */
    for (int i = 0; i < count; i++) {
        send_vertex(i == 0 ? 0 : 1 + (i & 1), &vertices[i]);
        if (i >= 2 && !(is_textured && is_sliver(vertices, &vertices[i - 1], &vertices[i])))
            send_triangle();
    }
    if (meter)
        meter_add_fan(vertices, count);
}
