#include "n64/draw/overlay.h"

#include <string.h>

#include "n64/draw/rdp_modes.h"
#include "n64/draw/rdp_stats.h"
#include "n64/draw/textures.h"
#include "n64/libdragon_shim.h"

/* Each font's picture, with a blank border so that any glyph can be loaded with the texels round it. */
struct OverlayFonts {
    Bitmap pictures[FONT_COUNT];
};

#define BORDER 1

const OverlayFonts *overlay_fonts_create(Arena *arena, const Assets *assets) {
    OverlayFonts *fonts = ARENA_NEW(arena, OverlayFonts, 1);
    for (int font = 0; font < FONT_COUNT; font++) {
        const Bitmap *source = &assets->fonts[font].atlas;
        int width = (source->width + 2 * BORDER + 7) / 8 * 8, height = source->height + 2 * BORDER;
        uint8_t *texels = ARENA_NEW(arena, uint8_t, width * height);
        for (int y = 0; y < source->height; y++)
            memcpy(texels + (y + BORDER) * width + BORDER, source->texels + y * source->width,
                   (size_t)source->width);
        data_cache_hit_writeback(texels, (unsigned long)width * (unsigned long)height);
        fonts->pictures[font] = (Bitmap){width, height, texels};
    }
    return fonts;
}

/* The pixels whose middles lie in `area`. */
static Scissor pixels_in(ScreenRect area, const Frame *frame) {
    return (Scissor){int_max(float_round(area.x), 0), int_max(float_round(area.y), 0),
                     int_min(float_round(area.x + area.width), frame->width),
                     int_min(float_round(area.y + area.height), frame->height)};
}

static void draw_glyph(const Bitmap *picture, const Glyph *glyph, ScreenRect area, Scissor pixels) {
    float step_s = (float)glyph->width / area.width, step_t = (float)glyph->height / area.height;
    float s = (float)(glyph->x + BORDER) + ((float)pixels.left + 0.5f - area.x) * step_s - 0.5f;
    float t = (float)(glyph->y + BORDER) + ((float)pixels.top + 0.5f - area.y) * step_t - 0.5f;

    /* A glyph that is too big for texture memory goes in strips. */
    for (int y = pixels.top; y < pixels.bottom;) {
        int top = int_clamp((int)t, glyph->y, glyph->y + glyph->height),
            left_over = glyph->y + glyph->height + 2 * BORDER - top;
        int rows = textures_use_part(picture, glyph->x, top, glyph->width + 2 * BORDER, left_over);
        int count = rows == left_over ? pixels.bottom - y
                                      : int_clamp((int)((float)(rows - 2) / step_t), 1, pixels.bottom - y);
        rdpq_texture_rectangle_raw(TILE0, pixels.left, y, pixels.right, y + count, float_max(s, 0),
                                   float_max(t, 0), step_s, step_t);
        y += count;
        t += (float)count * step_t;
    }
}

static bool is_same_color(const Color *a, const Color *b) {
    return a->red == b->red && a->green == b->green && a->blue == b->blue && a->alpha == b->alpha;
}

void rdp_draw_overlay(const OverlayFonts *fonts, const Frame *frame) {
    mode_set_scissor((Scissor){0, 0, frame->width, frame->height});
    const Color *color = NULL;
    for (const OverlayItem *item = frame->overlay.items; item < frame->overlay.items + frame->overlay.count;
         item++) {
        Scissor pixels = pixels_in(item->area, frame);
        if (pixels.left >= pixels.right || pixels.top >= pixels.bottom || item->color.alpha <= 0)
            continue;
        mode_set(item->glyph ? MODE_GLYPH : MODE_PANEL);
        if (!color || !is_same_color(color, &item->color))
            mode_set_color(rgba_of(item->color));
        color = &item->color;
        if (item->glyph)
            draw_glyph(&fonts->pictures[item->font], item->glyph, item->area, pixels);
        else
            rdpq_fill_rectangle(pixels.left, pixels.top, pixels.right, pixels.bottom);
        if (rdp_stats)
            rdp_stats_add_area(item->area);
    }
}
