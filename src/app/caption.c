#include "app/caption.h"

#include "app/lettering.h"
#include "base/scalar.h"

/* In lines of body text. */
#define MARGIN 1.4f
#define PADDING 0.5f
#define CHAMBER_WIDTH 20.0f

#define CONTROLS_WIDTH 12.0f /* in lines of small text */
#define BACKING_ALPHA 0.72f
#define BANNER_PLACE 0.24f /* of the way down, clear of the crosshair */

static void draw_backing(Overlay *overlay, Area words, float size, float alpha) {
    float padding = floorf(PADDING * size);
    Area area = {words.x - 2 * padding, words.y - padding, words.width + 4 * padding,
                 words.height + 2 * padding};
    overlay_rectangle(overlay, area, ink_thinned(INK_SLATE, BACKING_ALPHA * alpha));
}

typedef struct Paragraph {
    const char *text;
    float size;
    int most_lines;
    Color ink;
} Paragraph;

static Area draw_paragraphs(Overlay *overlay, Area room, const Paragraph *paragraphs, int count,
                            float alpha) {
    Area used = {room.x, room.y, 0, 0};
    for (int i = 0; i < count; i++) {
        const Paragraph *paragraph = &paragraphs[i];
        Area area = {room.x, room.y + used.height, room.width,
                     paragraph->size * (float)paragraph->most_lines};
        TextStyle style = {paragraph->size, ALIGN_LEFT, ink_thinned(paragraph->ink, alpha)};
        area = lettering_paragraph(overlay, area, style, paragraph->text);
        used.width = float_max(used.width, area.width);
        used.height += area.height;
    }
    return used;
}

void caption_chamber(Overlay *overlay, Area screen, const char *label, const char *name, const char *hint,
                     float alpha) {
    Lettering sizes = lettering_for(screen);
    float margin = floorf(MARGIN * sizes.body);
    Area room = {2 * margin - floorf(PADDING * sizes.body), margin, CHAMBER_WIDTH * sizes.body, 0};
    const Paragraph paragraphs[] = {{label, sizes.small, 1, INK_BRASS},
                                    {name, sizes.large, 2, INK_PAPER},
                                    {hint, sizes.small, 4, INK_PAPER}};
    draw_backing(overlay, draw_paragraphs(overlay, room, paragraphs, COUNT_OF(paragraphs), 0), sizes.body,
                 alpha);
    draw_paragraphs(overlay, room, paragraphs, COUNT_OF(paragraphs), alpha);
}

void caption_controls(Overlay *overlay, Area screen, const char *list, float alpha) {
    Lettering sizes = lettering_for(screen);
    float margin = floorf(MARGIN * sizes.body);
    Area area = {2 * margin - floorf(PADDING * sizes.body), 0, CONTROLS_WIDTH * sizes.small,
                 screen.height / 2};
    area.height = lettering_list(overlay, area, sizes.small, 0, list);
    area.y = screen.height - margin - area.height;
    draw_backing(overlay, area, sizes.body, alpha);
    lettering_list(overlay, area, sizes.small, alpha, list);
}

static void draw_centred(Overlay *overlay, Area room, float size, const char *text, float alpha) {
    TextStyle style = {size, ALIGN_CENTRE, ink_thinned(INK_PAPER, 0)};
    draw_backing(overlay, lettering_paragraph(overlay, room, style, text), size, alpha);
    style.color.alpha = alpha;
    lettering_paragraph(overlay, room, style, text);
}

void caption_banner(Overlay *overlay, Area screen, const char *text, float alpha) {
    float size = lettering_for(screen).large;
    Area room = {size, floorf(screen.height * BANNER_PLACE), screen.width - 2 * size, 3 * size};
    draw_centred(overlay, room, size, text, alpha);
}

void caption_notice(Overlay *overlay, Area screen, const char *text, float alpha) {
    float size = lettering_for(screen).small;
    Area room = {2 * size, screen.height - 4 * size, screen.width - 4 * size, 2 * size};
    draw_centred(overlay, room, size, text, alpha);
}
