/* The widgets that menus and the HUD share. `alpha` fades a widget, from 0 to 1. */
#pragma once

#include "app/ui/text_layout.h"
#include "base/text/short_string.h"

/* The space above and below text on its backing, in lines. */
#define WIDGET_PADDING 0.5f

/* A dark rectangle behind `text`, padded for lines of `size`. */
void widget_backing(Overlay *overlay, ScreenRect text, float size, float alpha);

/* A centred paragraph on a backing, at the top of `room`. */
void widget_message(Overlay *overlay, ScreenRect room, float size, const char *text, float alpha);

/* A large message above the middle of the screen. */
void widget_banner(Overlay *overlay, ScreenRect screen, const char *text);

/* A button, drawn as a key, and what it does. */
typedef struct ButtonLegend {
    ShortString button; /* may be empty */
    const char *words;
} ButtonLegend;

/* Returns the legend's width. With no alpha this only measures. */
float widget_legend(Overlay *overlay, float x, float y, float size, const ButtonLegend *legend, float alpha);

#define CARD_MAX_LINES 10

typedef struct CardLine {
    const char *term;
    ShortString figure;
} CardLine;

/* A table of terms and figures. Any part may be missing, and a zeroed card is not drawn. */
typedef struct Card {
    const char *title, *byline, *note;
    int line_count;
    CardLine lines[CARD_MAX_LINES];
} Card;

void card_add(Card *card, const char *term, ShortString figure);

/* In the bottom right corner of `room`, a part of `screen`. */
void card_draw_in_corner(const Card *card, Overlay *overlay, ScreenRect screen, ScreenRect room);

/* In the top right corner. */
void card_draw_at_top(const Card *card, Overlay *overlay, ScreenRect screen, ScreenRect room);

/* A large card above the middle of the screen. */
void card_draw_as_banner(const Card *card, Overlay *overlay, ScreenRect screen, float alpha);
