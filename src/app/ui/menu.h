/* The menu widget: a list of rows that is navigated by pointer, keys or stick, and knows nothing of what they
 * mean. It is a band down the left of the screen, so that the level stays in sight beside it. */
#pragma once

#include "app/input/controls.h"
#include "app/ui/widgets.h"

#define MENU_MAX_ROWS 64

typedef struct MenuRow {
    const char *label;
    const char *value;  /* shown between arrows, across the whole row if the label is empty; or NULL */
    ShortString detail; /* shown at the right */
    int number;         /* shown before the label, unless 0 */
    bool is_ticked;
    bool is_adjustable; /* left and right give MENU_LOWERED and MENU_RAISED */
} MenuRow;

typedef struct Menu {
    const char *heading;
    const char *note; /* or NULL */
    bool has_emblem;
    int page, page_count; /* shown as dots, if there are several */
    int row_count;
    MenuRow rows[MENU_MAX_ROWS];
    ButtonLegend legend[2]; /* at the foot; one with no words is left out */
    Card card, top_card;

    int focus;

    /* The layout as last drawn, for hit testing. */
    int first_shown, shown_count;
    ScreenRect first_area, words_area;
    float value_width;

    Action held_direction; /* or ACTION_COUNT */
    float seconds_to_repeat;
} Menu;

typedef enum MenuEvent { MENU_NOTHING, MENU_CHOSEN, MENU_LOWERED, MENU_RAISED, MENU_DISMISSED } MenuEvent;

/* Prepares for showing another menu, which ignores any direction that is held. */
void menu_reset(Menu *menu, const Controls *controls, int focus);

/* A direction that is already held does nothing until it has changed. */
void menu_ignore_held(Menu *menu, const Controls *controls);

/* Prepares for filling the same menu again. The focus and the scrolling stay. */
void menu_clear(Menu *menu);

/* In a full menu the row replaces the last. */
MenuRow *menu_add(Menu *menu, const char *label);

/* Moves the focus, and says what was done to the row that has it. */
MenuEvent menu_update(Menu *menu, const Controls *controls, float seconds);

void menu_draw(Menu *menu, Overlay *overlay, ScreenRect screen);

/* For a menu that is not drawn: makes a click anywhere choose its first row. */
void menu_cover(Menu *menu, ScreenRect screen);

/* The part of the screen that a menu does not cover. */
ScreenRect menu_beside(ScreenRect screen);
