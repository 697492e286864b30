#include "scene/overlay.h"

#define UNKNOWN_CHARACTER '?'

static void add(Overlay *overlay, OverlayItem item) {
    if (overlay->count < overlay->capacity)
        overlay->items[overlay->count++] = item;
}

void overlay_rectangle(Overlay *overlay, Area area, Color color) {
    add(overlay, (OverlayItem){.area = area, .color = color});
}

/* The smallest font that need not be enlarged much. */
static int font_for(const Overlay *overlay, float size) {
    return size <= 1.25f * overlay->assets->fonts[FONT_SMALL].size ? FONT_SMALL : FONT_LARGE;
}

static Area glyph_area(const Glyph *glyph, float pen_x, float pen_y, float scale_x, float scale_y) {
    return (Area){pen_x + (float)glyph->left * scale_x, pen_y + (float)glyph->top * scale_y,
                  (float)glyph->width * scale_x, (float)glyph->height * scale_y};
}

void overlay_icon(Overlay *overlay, int icon, Area area, Color color) {
    int index = font_for(overlay, area.height);
    add(overlay,
        (OverlayItem){font_glyph(&overlay->assets->fonts[index], (uint32_t)icon), index, area, color});
}

/* Reads one character and moves past it. A broken sequence costs one unknown character. */
static uint32_t next_codepoint(const char **text) {
    unsigned char first = (unsigned char)*(*text)++;
    if (first < 0x80)
        return first;
    int more = (first >= 0xc0) + (first >= 0xe0) + (first >= 0xf0);
    uint32_t codepoint = more > 0 ? first & (0x3fU >> more) : UNKNOWN_CHARACTER;
    for (; more > 0; more--) {
        unsigned char next = (unsigned char)**text;
        if ((next & 0xc0) != 0x80)
            return UNKNOWN_CHARACTER;
        codepoint = codepoint << 6 | (next & 0x3fU);
        ++*text;
    }
    return codepoint;
}

float overlay_text_width(const Overlay *overlay, float size, const char *text) {
    const Font *font = &overlay->assets->fonts[font_for(overlay, size)];
    float width = 0;
    while (*text)
        width += font_glyph(font, next_codepoint(&text))->advance;
    return width * size / font->size;
}

void overlay_text(Overlay *overlay, float x, float y, TextStyle style, const char *text) {
    int index = font_for(overlay, style.size);
    const Font *font = &overlay->assets->fonts[index];
    float scale = style.size / font->size;
    if (style.align != ALIGN_LEFT)
        x -= overlay_text_width(overlay, style.size, text) / (style.align == ALIGN_CENTRE ? 2.0f : 1.0f);

    /* Capitals stand in the middle of the line. Whole pixels keep a font crisp at its own size. */
    float capital = -(float)font_glyph(font, 'H')->top * scale;
    float baseline = (float)float_round(y + (style.size + capital) / 2);
    while (*text) {
        const Glyph *glyph = font_glyph(font, next_codepoint(&text));
        float pen = scale == 1 ? (float)float_round(x) : x;
        if (glyph->width > 0)
            add(overlay,
                (OverlayItem){glyph, index, glyph_area(glyph, pen, baseline, scale, scale), style.color});
        x += glyph->advance * scale;
    }
}
