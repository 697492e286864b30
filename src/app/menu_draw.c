/* A menu is a band down the left of the screen, so that the chamber stays in sight beside it. */
#include <stdio.h>

#include "app/lettering.h"
#include "app/menu.h"
#include "base/scalar.h"
#include "level/look_assets.h"

/* In lines of body text. */
#define BAND_WIDTH 17.0f
#define MARGIN 2.0f
#define ROW_HEIGHT 1.4f
#define VALUE_WIDTH 5.5f
#define NUMBER_WIDTH 1.3f
#define EMBLEM_SIZE 4.0f

#define BAND_ALPHA 0.86f
#define FOCUS_ALPHA 0.16f

/* Takes `height` off the top. */
static void move_down(Area *room, float height) {
    room->y += floorf(height);
    room->height -= floorf(height);
}

/* A long heading shrinks to fit, except on a screen so coarse that letters are clear only at their own sizes.
 */
static float heading_size(const Overlay *overlay, Lettering sizes, const char *heading, float room) {
    float width = overlay_text_width(overlay, sizes.large, heading);
    if (width <= room)
        return sizes.large;
    return sizes.body == sizes.small ? sizes.body
                                     : float_max(floorf(sizes.large * room / width) - 1, sizes.body);
}

static void draw_heading(const Menu *menu, Overlay *overlay, Lettering sizes, Area *room) {
    if (menu->has_emblem) {
        float size = EMBLEM_SIZE * sizes.body;
        overlay_icon(overlay, ICON_EMBLEM, (Area){room->x, room->y, size, size}, INK_BRASS);
        move_down(room, size);
    }
    TextStyle style = {heading_size(overlay, sizes, menu->heading, room->width), ALIGN_LEFT, INK_PAPER};
    Area area = {room->x, room->y, room->width, sizes.large};
    move_down(room, lettering_paragraph(overlay, area, style, menu->heading).height);
    if (menu->note) {
        area = (Area){room->x, room->y, room->width, 3 * sizes.small};
        style = (TextStyle){sizes.small, ALIGN_LEFT, INK_FADED};
        move_down(room, lettering_paragraph(overlay, area, style, menu->note).height);
    }
    move_down(room, sizes.body / 2);
    overlay_rectangle(overlay, (Area){room->x, room->y, room->width, ceilf(sizes.body / 24)}, INK_BRASS);
    move_down(room, sizes.body / 2);
}

static void draw_value(const Menu *menu, Overlay *overlay, float y, TextStyle style, const char *value) {
    Area area = menu->value_area;
    overlay_text(overlay, area.x, y, style, "<");
    style.align = ALIGN_CENTRE;
    overlay_text(overlay, area.x + area.width / 2, y, style, value);
    style.align = ALIGN_RIGHT;
    overlay_text(overlay, area.x + area.width, y, style, ">");
}

static void draw_row(const Menu *menu, Overlay *overlay, int index, float size, Area room) {
    const MenuRow *row = &menu->rows[index];
    Area area = menu->first_area;
    area.y += area.height * (float)(index - menu->first_shown);
    float y = floorf(area.y + (area.height - size) / 2);
    TextStyle style = {size, ALIGN_LEFT, index == menu->focus ? INK_BRASS : INK_PAPER};
    if (index == menu->focus) {
        overlay_rectangle(overlay, area, ink_thinned(INK_BRASS, FOCUS_ALPHA));
        overlay_icon(overlay, ICON_DIAMOND,
                     (Area){room.x - size * 1.1f, y + size * 0.1f, size * 0.8f, size * 0.8f}, INK_BRASS);
    }
    float indent = row->number > 0 ? NUMBER_WIDTH * size : 0;
    if (row->number > 0) {
        char number[12];
        (void)snprintf(number, sizeof number, "%d", row->number);
        overlay_text(overlay, room.x, y, (TextStyle){size, ALIGN_LEFT, INK_FADED}, number);
    }
    lettering_paragraph(overlay, (Area){room.x + indent, y, room.width - indent, size}, style, row->label);
    if (row->value)
        draw_value(menu, overlay, y, style, row->value);
}

/* Scrolls no further than keeps the focus in sight. */
static void lay_out_rows(Menu *menu, float size, Area room, float band_width) {
    float height = floorf(ROW_HEIGHT * size);
    menu->shown_count = int_clamp((int)(room.height / height), 1, menu->row_count);
    menu->first_shown = int_clamp(menu->first_shown, menu->focus - menu->shown_count + 1, menu->focus);
    menu->first_shown = int_clamp(menu->first_shown, 0, menu->row_count - menu->shown_count);
    menu->first_area = (Area){0, room.y, band_width, height};
    menu->value_area = (Area){room.x + room.width - VALUE_WIDTH * size, room.y, VALUE_WIDTH * size, height};
}

static void draw_scroll_bar(const Menu *menu, Overlay *overlay, float size) {
    Area first = menu->first_area;
    float per_row = first.height * (float)menu->shown_count / (float)menu->row_count;
    Area bar = {first.width - size, first.y + per_row * (float)menu->first_shown, ceilf(size / 6),
                per_row * (float)menu->shown_count};
    overlay_rectangle(overlay, bar, INK_FADED);
}

void menu_draw(Menu *menu, Overlay *overlay, Area screen) {
    Lettering sizes = lettering_for(screen);
    float margin = MARGIN * sizes.body;
    float band_width = BAND_WIDTH * sizes.body;
    overlay_rectangle(overlay, (Area){0, 0, band_width, screen.height}, ink_thinned(INK_SLATE, BAND_ALPHA));

    float top = floorf(margin * 0.7f);
    Area room = {margin, top, band_width - 2 * margin, screen.height - 2 * top};
    draw_heading(menu, overlay, sizes, &room);
    lay_out_rows(menu, sizes.body, room, band_width);
    for (int i = 0; i < menu->shown_count; i++)
        draw_row(menu, overlay, menu->first_shown + i, sizes.body, room);
    if (menu->shown_count < menu->row_count)
        draw_scroll_bar(menu, overlay, sizes.body);

    move_down(&room, menu->first_area.height * (float)menu->shown_count + sizes.body / 2);
    if (menu->help) {
        move_down(&room, room.height - lettering_list(overlay, room, sizes.small, 0, menu->help));
        room.height += 1;
        lettering_list(overlay, room, sizes.small, 1, menu->help);
    }
}
