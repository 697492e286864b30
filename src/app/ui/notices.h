/* Notices ("toasts"): short messages that show for a few seconds over the game or a menu. */
#pragma once

#include "base/text/string_table.h"
#include "scene/overlay.h"

#define MAX_NOTICES 3

typedef struct Notice {
    char text[160];
    float seconds_left;
} Notice;

typedef struct Notices {
    const StringTable *strings;
    int count;
    Notice items[MAX_NOTICES]; /* the oldest first */
} Notices;

/* A new notice replaces one with the same text, or else the oldest if there is no room. */
void notices_show(Notices *notices, const char *key);
PRINTF_LIKE(2) void notices_format(Notices *notices, const char *format, ...);

/* Returns false if the notice was not showing. */
bool notices_withdraw(Notices *notices, const char *key);

void notices_update(Notices *notices, float seconds);
/* In play, they stack upwards from `foot` pixels above the bottom of the display. */
void notices_draw(const Notices *notices, Overlay *overlay, ScreenRect display, bool is_beside_menu,
                  float foot);
