#include "app/ui/menu.h"

#define STICK_THRESHOLD 0.55f
#define FIRST_REPEAT_SECONDS 0.4f
#define REPEAT_SECONDS 0.12f
#define ARROW_SHARE 0.3f /* of a value's width, at either end */

/* Lengths, in lines of body text. */
#define BAND_WIDTH 17.0f
#define MARGIN 2.0f
#define ROW_HEIGHT 1.4f
#define VALUE_WIDTH 6.0f
#define NUMBER_WIDTH 1.4f
#define ARROW_SIZE 0.6f
#define CURSOR_WIDTH 1.2f /* to the left of a row's words */
#define EMBLEM_SIZE 4.0f

#define BAND_ALPHA 0.86f
#define FOCUS_ALPHA 0.16f
#define FAINT_ALPHA 0.4f
#define MAX_PAGE_DOTS 12

static Action stick_leaning(const Controls *controls) {
    float x = controls->move.x + controls->look.x;
    float y = controls->move.y + controls->look.y;
    if (float_max(fabsf(x), fabsf(y)) < STICK_THRESHOLD)
        return ACTION_COUNT;
    if (fabsf(x) > fabsf(y))
        return x > 0 ? ACTION_MENU_RIGHT : ACTION_MENU_LEFT;
    return y > 0 ? ACTION_MENU_UP : ACTION_MENU_DOWN;
}

/* The direction that is held down, by stick or button. */
static Action direction_held(const Controls *controls) {
    for (Action action = ACTION_MENU_UP; action <= ACTION_MENU_RIGHT; action++)
        if (controls->held[action])
            return action;
    return stick_leaning(controls);
}

/* Auto-repeat: the direction that holding gives in this frame, or ACTION_COUNT. */
static Action direction_repeated(Menu *menu, const Controls *controls, float seconds) {
    Action held = direction_held(controls);
    if (held != menu->held_direction) {
        menu->held_direction = held;
        menu->seconds_to_repeat = FIRST_REPEAT_SECONDS;
        return held == stick_leaning(controls) ? held : ACTION_COUNT;
    }
    menu->seconds_to_repeat -= seconds;
    if (menu->seconds_to_repeat > 0)
        return ACTION_COUNT;
    menu->seconds_to_repeat = REPEAT_SECONDS;
    return held;
}

void menu_ignore_held(Menu *menu, const Controls *controls) {
    menu->held_direction = direction_held(controls);
    menu->seconds_to_repeat = FLOAT_HUGE;
}

void menu_reset(Menu *menu, const Controls *controls, int focus) {
    menu->focus = focus;
    menu->first_shown = menu->shown_count = 0;
    menu_ignore_held(menu, controls);
}

void menu_clear(Menu *menu) {
    menu->note = NULL;
    menu->has_emblem = false;
    menu->page_count = menu->row_count = 0;
    menu->legend[0] = menu->legend[1] = (ButtonLegend){0};
    menu->card = menu->top_card = (Card){0};
}

MenuRow *menu_add(Menu *menu, const char *label) {
    menu->row_count = int_min(menu->row_count + 1, MENU_MAX_ROWS);
    menu->rows[menu->row_count - 1] = (MenuRow){label};
    return &menu->rows[menu->row_count - 1];
}

/* The horizontal extent of a row's value and its arrows. */
static ScreenRect value_area(const Menu *menu, const MenuRow *row) {
    ScreenRect area = menu->words_area;
    if (*row->label) {
        area.x += area.width - menu->value_width;
        area.width = menu->value_width;
    }
    return area;
}

/* Returns -1 if the pointer is over no row. */
static int row_under_pointer(const Menu *menu, const Controls *controls) {
    ScreenRect first = menu->first_area;
    float x = controls->pointer_x - first.x;
    float y = controls->pointer_y - first.y;
    if (x < 0 || x >= first.width || y < 0 || y >= first.height * (float)menu->shown_count)
        return -1;
    return int_min(menu->first_shown + (int)(y / first.height), menu->row_count - 1);
}

static int times_given(const Controls *controls, Action action, Action repeated) {
    return int_max(controls->presses[action], action == repeated);
}

static MenuEvent click(const Menu *menu, const Controls *controls) {
    const MenuRow *row = &menu->rows[menu->focus];
    ScreenRect area = value_area(menu, row);
    float share = (controls->pointer_x - area.x) / float_max(area.width, 1);
    if (!row->value || (share < 0 && *row->label))
        return MENU_CHOSEN;
    if (share < ARROW_SHARE)
        return MENU_LOWERED;
    return share > 1 - ARROW_SHARE ? MENU_RAISED : MENU_CHOSEN;
}

MenuEvent menu_update(Menu *menu, const Controls *controls, float seconds) {
    Action repeated = direction_repeated(menu, controls, seconds);
    int steps =
        times_given(controls, ACTION_MENU_DOWN, repeated) - times_given(controls, ACTION_MENU_UP, repeated);
    menu->focus = (menu->focus + steps % menu->row_count + menu->row_count) % menu->row_count;

    bool clicked = controls->presses[ACTION_MENU_CLICK] > 0;
    int pointed = row_under_pointer(menu, controls);
    if (pointed >= 0 && (controls->pointer_moved || clicked))
        menu->focus = pointed;
    if (pointed >= 0 && clicked)
        return click(menu, controls);
    if (clicked && menu->shown_count > 0 &&
        controls->pointer_x >= menu->first_area.x + menu->first_area.width)
        return MENU_DISMISSED;

    if (controls->presses[ACTION_MENU_ACCEPT])
        return MENU_CHOSEN;
    if (controls->presses[ACTION_MENU_BACK] || controls->presses[ACTION_PAUSE])
        return MENU_DISMISSED;
    if (!menu->rows[menu->focus].is_adjustable)
        return MENU_NOTHING;
    if (times_given(controls, ACTION_MENU_LEFT, repeated))
        return MENU_LOWERED;
    return times_given(controls, ACTION_MENU_RIGHT, repeated) ? MENU_RAISED : MENU_NOTHING;
}

/* Takes `height` off the top. */
static void move_down(ScreenRect *room, float height) {
    room->y += floorf(height);
    room->height -= floorf(height);
}

/* A long heading shrinks to fit, except at low resolution, where only the font's baked sizes are legible. */
static float heading_size(const Overlay *overlay, TextSizes sizes, const char *heading, float room) {
    float width = overlay_text_width(overlay, sizes.large, heading);
    if (width <= room)
        return sizes.large;
    return sizes.body == sizes.small ? sizes.body
                                     : float_max(floorf(sizes.large * room / width) - 1, sizes.body);
}

static void draw_rule(const Menu *menu, Overlay *overlay, ScreenRect room, float size) {
    float thickness = ceilf(size / 24), dot = 2 * ceilf(size / 5);
    int dots = menu->page_count > 1 && menu->page_count <= MAX_PAGE_DOTS ? menu->page_count : 0;
    float end = room.width - 1.5f * dot * (float)dots;
    overlay_rectangle(overlay, (ScreenRect){room.x, room.y, end, thickness}, UI_ACCENT);
    for (int i = 0; i < dots; i++)
        overlay_icon(overlay, ICON_DOT,
                     (ScreenRect){room.x + end + dot * (0.5f + 1.5f * (float)i), room.y - dot / 2, dot, dot},
                     i == menu->page ? UI_ACCENT : ui_fade(UI_DIM, FAINT_ALPHA));
}

static void draw_heading(const Menu *menu, Overlay *overlay, TextSizes sizes, ScreenRect *room) {
    if (menu->has_emblem) {
        float size = EMBLEM_SIZE * sizes.body;
        overlay_icon(overlay, ICON_EMBLEM, (ScreenRect){room->x, room->y, size, size}, UI_ACCENT);
        move_down(room, size);
    }
    TextStyle style = {heading_size(overlay, sizes, menu->heading, room->width), ALIGN_LEFT, UI_TEXT};
    ScreenRect area = {room->x, room->y, room->width, sizes.large};
    move_down(room, text_layout_paragraph(overlay, area, style, menu->heading).height);
    if (menu->note) {
        area = (ScreenRect){room->x, room->y, room->width, 4 * sizes.small};
        style = (TextStyle){sizes.small, ALIGN_LEFT, UI_DIM};
        move_down(room, text_layout_paragraph(overlay, area, style, menu->note).height);
    }
    move_down(room, sizes.body / 2);
    draw_rule(menu, overlay, *room, sizes.body);
    move_down(room, sizes.body / 2);
}

static ScreenRect icon_area(float x, float y, float line, float share) {
    float size = 2 * ceilf(line * share / 2);
    return (ScreenRect){floorf(x - size / 2), floorf(y + (line - size) / 2), size, size};
}

static void draw_value(Overlay *overlay, ScreenRect area, TextStyle style, const char *value) {
    float arrow = ARROW_SIZE * style.size;
    overlay_icon(overlay, ICON_LEFT, icon_area(area.x + arrow / 2, area.y, style.size, ARROW_SIZE),
                 style.color);
    overlay_icon(overlay, ICON_RIGHT,
                 icon_area(area.x + area.width - arrow / 2, area.y, style.size, ARROW_SIZE), style.color);
    style.align = ALIGN_CENTRE;
    text_layout_line(overlay, (ScreenRect){area.x + arrow, area.y, area.width - 2 * arrow, style.size}, style,
                     value);
}

/* Draws what stands at the right of a row, and returns its width. */
static float draw_row_end(const Menu *menu, Overlay *overlay, const MenuRow *row, ScreenRect line,
                          TextStyle style, float small) {
    if (row->value) {
        ScreenRect area = value_area(menu, row);
        area.y = line.y;
        draw_value(overlay, area, style, row->value);
        return area.width;
    }
    if (row->is_ticked) {
        overlay_icon(overlay, ICON_TICK,
                     icon_area(line.x + line.width - style.size / 2, line.y, style.size, 0.7f), UI_ACCENT);
        return style.size;
    }
    float taken = float_min(overlay_text_width(overlay, style.size, row->label) + style.size / 2, line.width);
    ScreenRect area = {line.x + taken, line.y + floorf((style.size - small) / 2), line.width - taken, small};
    text_layout_line(overlay, area, (TextStyle){small, ALIGN_RIGHT, UI_DIM}, row->detail.text);
    return 0;
}

static void draw_row(const Menu *menu, Overlay *overlay, int index, TextSizes sizes) {
    const MenuRow *row = &menu->rows[index];
    float size = sizes.body;
    ScreenRect area = menu->first_area;
    area.y += area.height * (float)(index - menu->first_shown);
    ScreenRect line = {menu->words_area.x, floorf(area.y + (area.height - size) / 2), menu->words_area.width,
                       size};
    TextStyle style = {size, ALIGN_LEFT, index == menu->focus ? UI_ACCENT : UI_TEXT};
    if (index == menu->focus) {
        overlay_rectangle(overlay, area, ui_fade(UI_ACCENT, FOCUS_ALPHA));
        overlay_icon(overlay, ICON_DIAMOND, icon_area(line.x - size * 0.8f, line.y, size, 0.8f), UI_ACCENT);
    }
    line.width -= draw_row_end(menu, overlay, row, line, style, sizes.small);
    if (row->number > 0) {
        overlay_text(overlay, line.x, line.y, (TextStyle){size, ALIGN_LEFT, UI_DIM},
                     string_format("%d", row->number).text);
        line.x += floorf(NUMBER_WIDTH * size);
        line.width -= floorf(NUMBER_WIDTH * size);
    }
    text_layout_line(overlay, line, style, row->label);
}

/* Scrolls no further than keeps the focus in sight. */
static void lay_out_rows(Menu *menu, float size, ScreenRect room, float band_width) {
    float height = floorf(ROW_HEIGHT * size);
    menu->shown_count = int_clamp((int)(room.height / height), 1, menu->row_count);
    menu->first_shown = int_clamp(menu->first_shown, menu->focus - menu->shown_count + 1, menu->focus);
    menu->first_shown = int_clamp(menu->first_shown, 0, menu->row_count - menu->shown_count);
    menu->first_area = (ScreenRect){0, room.y, band_width, height};
    menu->words_area = (ScreenRect){room.x, room.y, room.width, height};
    menu->value_width = VALUE_WIDTH * size;
}

static void draw_scroll_bar(const Menu *menu, Overlay *overlay, float size) {
    ScreenRect first = menu->first_area;
    float per_row = first.height * (float)menu->shown_count / (float)menu->row_count;
    ScreenRect bar = {first.width - size, first.y + per_row * (float)menu->first_shown, ceilf(size / 6),
                      per_row * (float)menu->shown_count};
    overlay_rectangle(overlay, bar, UI_DIM);
}

ScreenRect menu_beside(ScreenRect screen) {
    float band_width = BAND_WIDTH * text_sizes_for(screen).body;
    return (ScreenRect){band_width, 0, screen.width - band_width, screen.height};
}

void menu_cover(Menu *menu, ScreenRect screen) {
    menu->first_shown = 0;
    menu->shown_count = 1;
    menu->first_area = screen;
}

void menu_draw(Menu *menu, Overlay *overlay, ScreenRect screen) {
    TextSizes sizes = text_sizes_for(screen);
    float margin = MARGIN * sizes.body;
    ScreenRect beside = menu_beside(screen);
    overlay_rectangle(overlay, (ScreenRect){0, 0, beside.x, screen.height}, ui_fade(UI_BACKING, BAND_ALPHA));

    ScreenRect safe = overlay_safe_area(overlay, screen);
    float left = float_max(margin, safe.x + floorf(CURSOR_WIDTH * sizes.body)), top = floorf(margin * 0.7f);
    float foot = float_min(screen.height - sizes.body, safe.y + safe.height - 1) - sizes.small;
    ScreenRect room = {left, top, beside.x - 2 * margin, foot - sizes.body / 2 - top};
    draw_heading(menu, overlay, sizes, &room);
    lay_out_rows(menu, sizes.body, room, beside.x);
    for (int i = 0; i < menu->shown_count; i++)
        draw_row(menu, overlay, menu->first_shown + i, sizes);
    if (menu->shown_count < menu->row_count)
        draw_scroll_bar(menu, overlay, sizes.body);

    float x = room.x;
    for (int i = 0; i < COUNT_OF(menu->legend) && menu->legend[i].words; i++)
        x += widget_legend(overlay, x, foot, sizes.small, &menu->legend[i], 0.75f) + sizes.body;
    card_draw_at_top(&menu->top_card, overlay, screen, beside);
    card_draw_in_corner(&menu->card, overlay, screen, beside);
}
