#include "app/ui/notices.h"

#include <stdio.h>
#include <string.h>

#include "app/ui/menu.h"

#define NOTICE_SECONDS 2.0f
#define NOTICE_LINES 8
#define READING_LETTERS_PER_SECOND 14.0f

static void remove_at(Notices *notices, int index) {
    notices->count--;
    for (int i = index; i < notices->count; i++)
        notices->items[i] = notices->items[i + 1];
}

static bool remove_text(Notices *notices, const char *text) {
    for (int i = 0; i < notices->count; i++)
        if (strcmp(notices->items[i].text, text) == 0) {
            remove_at(notices, i);
            return true;
        }
    return false;
}

void notices_format(Notices *notices, const char *format, ...) {
    Notice notice;
    va_list values;
    va_start(values, format);
    (void)vsnprintf(notice.text, sizeof notice.text, format, values);
    va_end(values);
    notice.seconds_left = NOTICE_SECONDS + (float)strlen(notice.text) / READING_LETTERS_PER_SECOND;
    remove_text(notices, notice.text);
    if (notices->count == MAX_NOTICES)
        remove_at(notices, 0);
    notices->items[notices->count++] = notice;
}

void notices_show(Notices *notices, const char *key) {
    notices_format(notices, "%s", string_table_get(notices->strings, key));
}

bool notices_withdraw(Notices *notices, const char *key) {
    return remove_text(notices, string_table_get(notices->strings, key));
}

void notices_update(Notices *notices, float seconds) {
    for (int i = notices->count - 1; i >= 0; i--) {
        notices->items[i].seconds_left -= seconds;
        if (notices->items[i].seconds_left <= 0)
            remove_at(notices, i);
    }
}

/* Beside a menu, notices keep to the top, clear of the menu's rows and card. */
void notices_draw(const Notices *notices, Overlay *overlay, ScreenRect display, bool is_beside_menu,
                  float foot) {
    ScreenRect room = is_beside_menu ? menu_beside(display) : display;
    float size = text_sizes_for(display).small, gap = floorf(1.3f * size), used = foot;
    for (const Notice *notice = notices->items; notice < notices->items + notices->count; notice++) {
        ScreenRect area = {room.x + 2 * size, 0, room.width - 4 * size, NOTICE_LINES * size};
        float height = text_layout_paragraph(overlay, area, (TextStyle){size}, notice->text).height + gap;
        area.y = is_beside_menu ? used + gap : room.height - used - height;
        widget_message(overlay, area, size, notice->text, ui_opacity(notice->seconds_left));
        used += height;
    }
}
