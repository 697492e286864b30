/* Flat pictures over the frame, for the HUD and menus. Places are in pixels from the top left. */
#pragma once

#include "scene/color.h"

typedef struct Assets Assets;

typedef struct Area {
    float x, y, width, height;
} Area;

typedef enum OverlayKind {
    OVERLAY_RECTANGLE,
    OVERLAY_ICON,  /* `index` is the icon */
    OVERLAY_GLYPH, /* `index` is the font's glyph */
} OverlayKind;

typedef struct OverlayItem {
    OverlayKind kind;
    int index;
    Area area; /* an icon or glyph is stretched to fill it */
    Color color;
} OverlayItem;

/* Items are blended in order. A full overlay drops what is added. */
typedef struct Overlay {
    const Assets *assets;
    int count, capacity;
    OverlayItem *items;
} Overlay;

typedef enum TextAlign { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } TextAlign;

typedef struct TextStyle {
    float size; /* the height of a line */
    TextAlign align;
    Color color;
} TextStyle;

void overlay_rectangle(Overlay *overlay, Area area, Color color);
void overlay_icon(Overlay *overlay, int icon, Area area, Color color);

/* One line of UTF-8 whose top is at `y`. */
void overlay_text(Overlay *overlay, float x, float y, TextStyle style, const char *text);
float overlay_text_width(const Overlay *overlay, float size, const char *text);
