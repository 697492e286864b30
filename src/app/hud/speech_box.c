#include "app/hud/speech_box.h"

#include "app/ui/widgets.h"
#include "game/systems/speech.h"

/* In lines of body text. */
#define WIDTH 26.0f
#define FOOT_MARGIN 1.6f

#define PAGE_LINES 3

/* A page stays up for a moment after its last word has been said. */
#define PAGE_LAG_TICKS 30

/* The text from the start of the page that holds byte number `place`. */
static StringView page_at(Overlay *overlay, ScreenRect room, float size, const char *text, size_t place) {
    StringView page = string_view(text);
    for (StringView rest = page; rest.size > 0 && (size_t)(rest.bytes - text) <= place;) {
        page = rest;
        text_layout_page(overlay, room, (TextStyle){size}, &rest);
        if (rest.bytes == page.bytes)
            break;
    }
    return page;
}

float speech_box_draw(const Game *game, float blend, Overlay *overlay, ScreenRect display) {
    SpokenLine line = speech_now(game);
    if (!line.def)
        return 0;
    TextSizes sizes = text_sizes_for(display);
    ScreenRect safe = overlay_safe_area(overlay, display);
    float width = floorf(float_min(WIDTH * sizes.body, safe.width - 2 * sizes.body));
    ScreenRect room = {floorf((display.width - width) / 2), 0, width, PAGE_LINES * sizes.body};
    StringView page = page_at(overlay, room, sizes.body, level_text(game->level, line.def->text),
                              speech_bytes_said(game, &line, int_max(line.ticks - PAGE_LAG_TICKS, 0)));
    const char *speaker = level_text(game->level, line.def->speaker);
    float name_height = *speaker ? sizes.small : 0;

    StringView rest = page;
    ScreenRect box = text_layout_page(overlay, room, (TextStyle){sizes.body, ALIGN_CENTRE}, &rest);
    box.width =
        ceilf(float_min(float_max(box.width, overlay_text_width(overlay, sizes.small, speaker)) + 1, width));
    box.x = floorf((display.width - box.width) / 2);
    box.height += name_height;
    box.y = float_min(display.height - floorf(FOOT_MARGIN * sizes.body), safe.y + safe.height) - box.height;

    float seconds = ((float)line.ticks + blend) * TICK_SECONDS;
    float alpha = ui_opacity(2 * float_min(seconds, (float)line.length_ticks * TICK_SECONDS - seconds));
    widget_backing(overlay, box, sizes.body * 0.7f, alpha);
    Color name_color = {line.def->color.x, line.def->color.y, line.def->color.z, alpha};
    if (*speaker)
        text_layout_line(overlay, (ScreenRect){room.x, box.y, width, name_height},
                         (TextStyle){sizes.small, ALIGN_CENTRE, name_color}, speaker);
    room.y = box.y + name_height;
    text_layout_page(overlay, room, (TextStyle){sizes.body, ALIGN_CENTRE, ui_fade(UI_TEXT, alpha)}, &page);
    return display.height - box.y + floorf(WIDGET_PADDING * sizes.body);
}
