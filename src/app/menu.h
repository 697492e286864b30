/* A list of rows that is worked by pointer, keys or stick. It knows nothing of what they mean. */
#pragma once

#include "app/controls.h"
#include "scene/overlay.h"

#define MENU_MAX_ROWS 64

typedef struct MenuRow {
    const char *label;
    const char *value;     /* a setting, which left and right change; or NULL */
    int number;            /* shown before the label, unless 0 */
    int meaning, argument; /* for the menu's owner */
} MenuRow;

typedef struct Menu {
    const char *heading;
    const char *note, *help; /* above and below the rows; either may be NULL */
    bool has_emblem;
    int row_count;
    MenuRow rows[MENU_MAX_ROWS];
    int focus;

    /* As last drawn, for the pointer. */
    int first_shown, shown_count;
    Area first_area, value_area;

    Action held_direction; /* or ACTION_COUNT */
    float seconds_to_repeat;
} Menu;

typedef enum MenuEvent { MENU_NOTHING, MENU_CHOSEN, MENU_LOWERED, MENU_RAISED, MENU_DISMISSED } MenuEvent;

/* Empties the menu. A direction that is already held does nothing until it has changed. */
void menu_reset(Menu *menu, const Controls *controls);

void menu_add(Menu *menu, MenuRow row);

/* Moves the focus, and says what was done to the row that has it. */
MenuEvent menu_work(Menu *menu, const Controls *controls, float seconds);

void menu_draw(Menu *menu, Overlay *overlay, Area screen);
