#include "app/ui/widgets.h"

/* Lengths, in lines of body text. */
#define CARD_PADDING 0.6f
#define CARD_WIDTH 11.5f
#define CARD_BANNER_WIDTH 18.0f
#define CARD_LINE_SPACING 1.15f
#define CARD_NOTE_LINES 7

/* Fractions of the way down the screen, clear of the crosshair. */
#define CARD_BANNER_PLACE 0.16f
#define BANNER_PLACE 0.24f

/* In pixels: how far the picture of a letter may reach past the end of its line. */
#define GLYPH_OVERHANG 1

#define BACKING_ALPHA 0.72f
#define CARD_ALPHA 0.8f

void widget_backing(Overlay *overlay, ScreenRect text, float size, float alpha) {
    float padding = floorf(WIDGET_PADDING * size);
    ScreenRect area = {text.x - 2 * padding, text.y - padding, text.width + 4 * padding,
                       text.height + 2 * padding};
    overlay_rectangle(overlay, area, ui_fade(UI_BACKING, BACKING_ALPHA * alpha));
}

void widget_message(Overlay *overlay, ScreenRect room, float size, const char *text, float alpha) {
    TextStyle style = {size, ALIGN_CENTRE, ui_fade(UI_TEXT, 0)};
    widget_backing(overlay, text_layout_paragraph(overlay, room, style, text), size, alpha);
    style.color.alpha = alpha;
    text_layout_paragraph(overlay, room, style, text);
}

void widget_banner(Overlay *overlay, ScreenRect screen, const char *text) {
    float size = text_sizes_for(screen).large;
    ScreenRect room = {size, floorf(screen.height * BANNER_PLACE), screen.width - 2 * size, 3 * size};
    widget_message(overlay, room, size, text, 1);
}

float widget_legend(Overlay *overlay, float x, float y, float size, const ButtonLegend *legend, float alpha) {
    float padding = ceilf(size / 4), cap = 0, gap = 0;
    if (*legend->button.text) {
        cap = float_max(ceilf(overlay_text_width(overlay, size, legend->button.text)) + 2 * padding,
                        size + padding);
        gap = 2 * padding;
    }
    if (alpha > 0 && cap > 0) {
        float edge = ceilf(size / 16);
        overlay_rectangle(overlay, (ScreenRect){x, y - edge, cap, size + 2 * edge},
                          ui_fade(UI_ACCENT, alpha));
        overlay_text(overlay, x + cap / 2, y, (TextStyle){size, ALIGN_CENTRE, ui_fade(UI_BACKING, alpha)},
                     legend->button.text);
    }
    if (alpha > 0)
        overlay_text(overlay, x + cap + gap, y, (TextStyle){size, ALIGN_LEFT, ui_fade(UI_TEXT, alpha)},
                     legend->words);
    return cap + gap + ceilf(overlay_text_width(overlay, size, legend->words));
}

typedef struct CardStyle {
    float title_size, size, padding;
    TextAlign title_align;
} CardStyle;

void card_add(Card *card, const char *term, ShortString figure) {
    if (card->line_count < CARD_MAX_LINES)
        card->lines[card->line_count++] = (CardLine){term, figure};
}

/* Returns the card's height. With no alpha it only measures. */
static float draw_card_text(const Card *card, Overlay *overlay, ScreenRect area, CardStyle style,
                            float alpha) {
    TextStyle title = {style.title_size, style.title_align, ui_fade(UI_TEXT, alpha)};
    TextStyle term = {style.size, ALIGN_LEFT, ui_fade(UI_DIM, alpha)};
    TextStyle figure = {style.size, ALIGN_RIGHT, ui_fade(UI_ACCENT, alpha)};
    ScreenRect room = {area.x + style.padding, area.y + style.padding, area.width - 2 * style.padding,
                       2 * style.title_size};
    if (card->title)
        room.y += text_layout_paragraph(overlay, room, title, card->title).height + floorf(style.padding / 3);
    room.height = 2 * style.size;
    if (card->byline)
        room.y += text_layout_paragraph(overlay, room, (TextStyle){style.size, ALIGN_LEFT, figure.color},
                                        card->byline)
                      .height;
    room.height = CARD_NOTE_LINES * style.size;
    if (card->note)
        room.y += text_layout_paragraph(overlay, room, term, card->note).height;
    for (const CardLine *line = card->lines; line < card->lines + card->line_count; line++) {
        if (alpha > 0) {
            overlay_text(overlay, room.x, room.y, term, line->term);
            overlay_text(overlay, room.x + room.width, room.y, figure, line->figure.text);
        }
        room.y += floorf(CARD_LINE_SPACING * style.size);
    }
    return room.y + style.padding - area.y;
}

static void draw_card(const Card *card, Overlay *overlay, ScreenRect area, CardStyle style, float alpha) {
    overlay_rectangle(overlay, area, ui_fade(UI_BACKING, CARD_ALPHA * alpha));
    overlay_rectangle(overlay, (ScreenRect){area.x, area.y, area.width, ceilf(style.size / 16)},
                      ui_fade(UI_ACCENT, alpha));
    draw_card_text(card, overlay, area, style, alpha);
}

static void draw_in_corner(const Card *card, Overlay *overlay, ScreenRect screen, ScreenRect room,
                           bool is_at_top) {
    if (!card->title && !card->note && card->line_count == 0)
        return;
    TextSizes sizes = text_sizes_for(screen);
    CardStyle style = {sizes.body, sizes.small, floorf(CARD_PADDING * sizes.body), ALIGN_LEFT};
    float margin = room.width > (CARD_WIDTH + 4) * sizes.body ? sizes.body : floorf(sizes.body / 2);
    ScreenRect area = {.width = floorf(float_min(CARD_WIDTH * sizes.small / 0.75f, room.width - 2 * margin))};
    ScreenRect safe = overlay_safe_area(overlay, screen);
    float right =
        float_min(room.x + room.width - margin, safe.x + safe.width + style.padding - GLYPH_OVERHANG);
    area.x = float_max(right - area.width, room.x + margin);
    area.width = right - area.x;
    area.height = draw_card_text(card, overlay, area, style, 0);
    area.y =
        is_at_top ? float_max(room.y + sizes.body, safe.y) : room.y + room.height - sizes.body - area.height;
    draw_card(card, overlay, area, style, 1);
}

void card_draw_in_corner(const Card *card, Overlay *overlay, ScreenRect screen, ScreenRect room) {
    draw_in_corner(card, overlay, screen, room, false);
}

void card_draw_at_top(const Card *card, Overlay *overlay, ScreenRect screen, ScreenRect room) {
    draw_in_corner(card, overlay, screen, room, true);
}

void card_draw_as_banner(const Card *card, Overlay *overlay, ScreenRect screen, float alpha) {
    TextSizes sizes = text_sizes_for(screen);
    CardStyle style = {sizes.large, sizes.body, sizes.body, ALIGN_CENTRE};
    ScreenRect area = {.y = floorf(screen.height * CARD_BANNER_PLACE),
                       .width = CARD_BANNER_WIDTH * sizes.body};
    area.x = floorf((screen.width - area.width) / 2);
    area.height = draw_card_text(card, overlay, area, style, 0);
    draw_card(card, overlay, area, style, alpha);
}
