#include "scene/overlay.h"

#include <string.h>

#include "base/core/list.h"

static void add(Overlay *overlay, OverlayItem item) {
    if (POOL_RESERVE(overlay->arena, overlay->items, overlay->capacity, overlay->count + 1))
        overlay->items[overlay->count++] = item;
}

/* A shaper may reuse the glyphs of an earlier frame. */
bool overlay_begin_run(Overlay *overlay, Hash key) {
    if (overlay->run_count == OVERLAY_MAX_RUNS)
        return false;
    OverlayRun *run = &overlay->runs[overlay->run_count];
    const bool is_repeat = !overlay->assets->shaper && run->frame + 1 == overlay->frame && run->count > 0 &&
                           run->key == key && run->first == overlay->count;
    *run = (OverlayRun){key, overlay->count, is_repeat ? run->count : 0, overlay->frame};
    overlay->count += run->count;
    return is_repeat;
}

void overlay_end_run(Overlay *overlay) {
    if (overlay->run_count == OVERLAY_MAX_RUNS)
        return;
    OverlayRun *run = &overlay->runs[overlay->run_count++];
    run->count = overlay->count - run->first;
}

void overlay_rectangle(Overlay *overlay, ScreenRect area, Color color) {
    add(overlay, (OverlayItem){.area = area, .color = color});
}

void overlay_line(Overlay *overlay, vec3s from, vec3s to, float thickness, Color color) {
    add(overlay, (OverlayItem){.area = {from.x, from.y, to.x - from.x, to.y - from.y},
                               .color = color,
                               .thickness = thickness});
}

/* The smallest font that need not be enlarged much. */
static int font_for(const Overlay *overlay, float size) {
    return size <= 1.25f * overlay->assets->fonts[FONT_SMALL].size ? FONT_SMALL : FONT_LARGE;
}

static ScreenRect glyph_area(const Glyph *glyph, float pen_x, float pen_y, float scale) {
    return (ScreenRect){pen_x + (float)glyph->left * scale, pen_y + (float)glyph->top * scale,
                        (float)glyph->width * scale, (float)glyph->height * scale};
}

void overlay_icon(Overlay *overlay, int icon, ScreenRect area, Color color) {
    int index = font_for(overlay, area.height);
    add(overlay,
        (OverlayItem){font_glyph(&overlay->assets->fonts[index], (uint32_t)icon), index, area, color});
}

float overlay_text_width(const Overlay *overlay, float size, const char *text) {
    int font = font_for(overlay, size);
    return typeset_width(overlay->assets, font, text, strlen(text)) * size /
           overlay->assets->fonts[font].size;
}

size_t overlay_text_fit(const Overlay *overlay, float size, const char *text, size_t bytes, float room,
                        Wrapping wrapping) {
    int font = font_for(overlay, size);
    return typeset_fit(overlay->assets, font, text, bytes, room * overlay->assets->fonts[font].size / size,
                       wrapping);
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
    GlyphCursor cursor = typeset_line(overlay->assets, index, text, strlen(text));
    for (PlacedGlyph placed; typeset_next(&cursor, &placed);) {
        float pen = scale == 1 ? (float)float_round(x + placed.x) : x + placed.x * scale;
        if (placed.glyph->width > 0)
            add(overlay, (OverlayItem){
                             placed.glyph, placed.atlas,
                             glyph_area(placed.glyph, pen, baseline + placed.y * scale, scale * placed.scale),
                             style.color});
    }
}
