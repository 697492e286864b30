#include "app/lettering.h"

#include <string.h>

#include "app/text.h"
#include "base/scalar.h"

#define LINES_PER_SCREEN 24
#define NARROWEST_SCREEN_LINES 24
#define SMALLEST_LEGIBLE 10.0f
#define SMALL_SHARE 0.75f
#define ELLIPSIS "..."

typedef struct LineBuffer {
    char string[160];
} LineBuffer;

Lettering lettering_for(Area screen) {
    float body = floorf(float_min(screen.height / LINES_PER_SCREEN, screen.width / NARROWEST_SCREEN_LINES));
    body = float_max(body, SMALLEST_LEGIBLE);
    return (Lettering){float_max(floorf(body * SMALL_SHARE), SMALLEST_LEGIBLE), body, 2 * body};
}

static LineBuffer line_buffer(Text text) {
    LineBuffer line = {""};
    for (size_t i = 0; i < text.size && i + 1 < sizeof line.string; i++)
        line.string[i] = text_is_control(text.bytes[i]) ? ' ' : text.bytes[i];
    return line;
}

/* Takes as many words as fit, or as many characters of a word that is too long by itself. */
static Text take_fitting(const Overlay *overlay, Text *rest, float size, float room) {
    size_t end = 0;
    size_t last_space = 0;
    for (float width = 0; end < rest->size && rest->bytes[end] != '\n';) {
        char character[5] = {rest->bytes[end]};
        size_t length = 1;
        for (; length < 4 && end + length < rest->size && text_continues_character(rest->bytes[end + length]);
             length++)
            character[length] = rest->bytes[end + length];
        last_space = character[0] == ' ' ? end : last_space;
        width += overlay_text_width(overlay, size, character);
        if (end > 0 && (width > room || end + length >= sizeof(LineBuffer)))
            return text_take(rest, last_space > 0 ? last_space : end);
        end += length;
    }
    Text line = text_take(rest, end);
    text_skip(rest, "\n");
    return line;
}

static float anchor_share(TextStyle style) {
    return style.align == ALIGN_CENTRE ? 0.5f : (float)(style.align == ALIGN_RIGHT);
}

Area lettering_paragraph(Overlay *overlay, Area area, TextStyle style, const char *text) {
    float share = anchor_share(style);
    float anchor = area.x + area.width * share;
    Area used = {.y = area.y};
    for (Text rest = text_trim(text_of(text)); rest.size > 0 && used.height + style.size <= area.height;) {
        LineBuffer line = line_buffer(take_fitting(overlay, &rest, style.size, area.width));
        if (style.color.alpha > 0)
            overlay_text(overlay, anchor, area.y + used.height, style, line.string);
        used.width = float_max(used.width, overlay_text_width(overlay, style.size, line.string));
        used.height += style.size;
        rest = text_trim(rest);
    }
    used.x = anchor - used.width * share;
    return used;
}

void lettering_line(Overlay *overlay, Area area, TextStyle style, const char *text) {
    LineBuffer line = line_buffer(text_of(text));
    size_t size = strlen(line.string);
    while (size > 0 && overlay_text_width(overlay, style.size, line.string) > area.width) {
        do
            size--;
        while (size > 0 &&
               (text_continues_character(text[size]) || size + sizeof ELLIPSIS > sizeof line.string));
        memcpy(line.string + size, ELLIPSIS, sizeof ELLIPSIS);
    }
    if (size > 0)
        overlay_text(overlay, floorf(area.x + area.width * anchor_share(style)), area.y, style, line.string);
}
