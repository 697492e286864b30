/* Flat pictures over the frame, for the HUD and menus. Places are in pixels from the top left. */
#pragma once

#include "level/look_assets.h"
#include "scene/color.h"

typedef struct Area {
    float x, y, width, height;
} Area;

/* A plain rectangle, or one that a letter or icon is stretched to fill. */
typedef struct OverlayItem {
    const Glyph *glyph; /* NULL for a plain rectangle */
    int font;           /* in Assets.fonts: the one whose picture holds the glyph */
    Area area;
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

/* `icon` is one of ICON_LIST. */
void overlay_icon(Overlay *overlay, int icon, Area area, Color color);

/* One line of UTF-8 whose top is at `y`. */
void overlay_text(Overlay *overlay, float x, float y, TextStyle style, const char *text);
float overlay_text_width(const Overlay *overlay, float size, const char *text);
