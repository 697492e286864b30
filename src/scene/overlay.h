/* The 2D layer over the frame, for the HUD and menus. Positions are in pixels from the top left. */
#pragma once

#include "base/core/arena.h"
#include "base/core/hash.h"
#include "base/math/scalar.h"
#include "scene/color.h"
#include "scene/typeset.h"

typedef struct ScreenRect {
    float x, y, width, height;
} ScreenRect;

/* A plain rectangle, or one that a letter or icon is stretched to fill. */
typedef struct OverlayItem {
    const Glyph *glyph; /* NULL for a plain rectangle */
    int font;           /* the atlas that holds the glyph, as in PlacedGlyph */
    ScreenRect area;
    Color color;
    float thickness; /* if not 0, it is a line from (x, y) to (x + width, y + height); on the desktop only */
} OverlayItem;

/* Items that were added together, from a state with this hash. */
typedef struct OverlayRun {
    Hash key;
    int first, count;
    uint32_t frame; /* the last in which they were shown */
} OverlayRun;

#define OVERLAY_MAX_RUNS 4

/* Items are blended in order. A full overlay of a fixed size drops what is added. */
typedef struct Overlay {
    const Assets *assets;
    int count, capacity;
    OverlayItem *items;
    Arena *arena;   /* that it grows in; NULL if its size is fixed */
    float overscan; /* as in SceneBudget */

    uint32_t frame; /* counts from 1 */
    int run_count;  /* in this frame */
    OverlayRun runs[OVERLAY_MAX_RUNS];
} Overlay;

static inline void overlay_begin_frame(Overlay *overlay) {
    overlay->frame++;
    overlay->count = overlay->run_count = 0;
}

/* Spares laying out text that has not changed. `key` is a hash of all that decides the next items:
 *
 *     if (!overlay_begin_run(overlay, key))
 *         add the items;
 *     overlay_end_run(overlay);
 *
 * If the last frame had that run at the same place, its items are still there, and are taken back. */
bool overlay_begin_run(Overlay *overlay, Hash key);
void overlay_end_run(Overlay *overlay);

/* The title-safe area: the part of the screen that every television shows. Text must stay in it. */
static inline ScreenRect overlay_safe_area(const Overlay *overlay, ScreenRect screen) {
    float x = (float)float_round(overlay->overscan * screen.width),
          y = (float)float_round(overlay->overscan * screen.height);
    return (ScreenRect){screen.x + x, screen.y + y, screen.width - 2 * x, screen.height - 2 * y};
}

typedef enum TextAlign { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } TextAlign;

typedef struct TextStyle {
    float size; /* the height of a line */
    TextAlign align;
    Color color;
} TextStyle;

void overlay_rectangle(Overlay *overlay, ScreenRect area, Color color);

/* The z of each end is ignored. */
void overlay_line(Overlay *overlay, vec3s from, vec3s to, float thickness, Color color);

/* `icon` is one of ICON_LIST. */
void overlay_icon(Overlay *overlay, int icon, ScreenRect area, Color color);

/* One line of UTF-8 whose top is at `y`. */
void overlay_text(Overlay *overlay, float x, float y, TextStyle style, const char *text);
float overlay_text_width(const Overlay *overlay, float size, const char *text);

/* As typeset_fit, for a line that is `room` pixels wide. */
size_t overlay_text_fit(const Overlay *overlay, float size, const char *text, size_t bytes, float room,
                        Wrapping wrapping);
