/* One view while it is drawn: takes shards from its camera's space to the screen. */
#pragma once

#include "n64/draw/shard.h"
#include "n64/draw/triangles.h"
#include "scene/frame.h"

/* Nothing nearer to the eye is drawn. Depth has a limit of its own, farther off, at which it only saturates.
 */
#define CANVAS_NEAR 0.0005f

/* An outline with more corners than this loses the last. */
#define WINDOW_MAX_EDGES 26

/* An opening as the eye sees it: what lies before all its edges and behind its wall belongs to another view.
 */
typedef struct Window {
    Scissor box; /* in subpixels */
    Plane wall;  /* faces away from the eye */
    int edge_count;
    Plane edges[WINDOW_MAX_EDGES];
} Window;

/* The depth buffer gets far - scale / depth, but no less than `nearest`. */
typedef struct DepthRange {
    float far, scale, nearest;
} DepthRange;

typedef struct Canvas {
    Transform from_world;
    vec3s eye;
    Lens lens;     /* in subpixels */
    Scissor box;   /* likewise */
    Scissor guard; /* how far past the screen a triangle may reach before it must be cut */
    Plane guard_planes[4];
    DepthRange range;
    const Hues *hues;
    float share; /* of the screen that it spans, by width and height */

    const Window *confines; /* if nothing may spill from this view's own window; otherwise NULL */
    int window_count;
    const Window *windows; /* those of its children */
} Canvas;

void canvas_open(Canvas *canvas, const Transform *camera, Lens lens, Scissor scissor, DepthRange range);

void canvas_narrow(Canvas *canvas, Scissor scissor);

/* The window of a `child` of the canvas's view. All views of a tree share one camera space. */
void canvas_find_window(const Canvas *canvas, const Frame *frame, const View *child, Window *window);

/* Where a corner of an outline is in the camera's space. */
vec3s canvas_unproject(const Canvas *canvas, OutlinePoint point);

/* The sides of the scissor that a point is beyond, or that it cannot be drawn without cutting. */
enum { OUT_LEFT = 1, OUT_RIGHT = 2, OUT_TOP = 4, OUT_BOTTOM = 8, OUT_NEAR = 16, OUT_GUARD = 32 };
#define OUT_OF_SIGHT (OUT_LEFT | OUT_RIGHT | OUT_TOP | OUT_BOTTOM | OUT_NEAR)
#define OUT_OF_RANGE (OUT_NEAR | OUT_GUARD)

/* Sets the place and depth of `vertex`, and returns the OUT_ bits. `nearness` gets 1 / depth. */
static inline unsigned canvas_project(const Canvas *canvas, vec3s at, ScreenVertex *vertex, float *nearness) {
    /* Half, so that a corner that was cut at the near plane passes. */
    if (at.z > -CANVAS_NEAR / 2)
        return OUT_NEAR;
    *nearness = -1 / at.z;
    float scale = canvas->lens.focal * *nearness;
    float across = canvas->lens.centre_x + at.x * scale, down = canvas->lens.centre_y - at.y * scale;
    if (fabsf(across) + fabsf(down) > FLOAT_HUGE) /* a conversion that overflows traps */
        return OUT_GUARD;
    int x = (int)across, y = (int)down;
    vertex->x = (int16_t)x;
    vertex->y = (int16_t)y;
    vertex->depth =
        (uint32_t)(int)float_max(canvas->range.far - canvas->range.scale * *nearness, canvas->range.nearest);

    const Scissor *box = &canvas->box, *guard = &canvas->guard;
    unsigned out = (x < box->left ? OUT_LEFT : 0) | (x > box->right ? OUT_RIGHT : 0) |
                   (y < box->top ? OUT_TOP : 0) | (y > box->bottom ? OUT_BOTTOM : 0);
    if (out && (x < guard->left || x > guard->right || y < guard->top || y > guard->bottom))
        out |= OUT_GUARD;
    return out;
}

/* A shard on the screen. */
typedef struct Fan {
    int count;
    ScreenVertex vertices[SHARD_MAX_CORNERS];
} Fan;

/* In subpixels. */
Scissor fan_box(const Fan *fan);

/* Whether the box round a polygon meets that of any window. */
bool canvas_may_cut(const Canvas *canvas, const ScreenVertex *vertices, int count);

/* Cuts `shard` down to what the RDP can take, and projects it. Returns false if none of it shows. */
bool canvas_crop(const Canvas *canvas, Shard *shard, Fan *fan);

/* Crops and draws. */
void canvas_fill(const Canvas *canvas, Shard *shard);

/* Keeps only what is within the canvas's confines. */
bool canvas_confine(const Canvas *canvas, Shard *shard);

typedef struct Painter {
    void (*paint)(const void *context, const Shard *shard, Fan *fan);
    const void *context;
} Painter;

/* Paints what the canvas's windows leave of a cropped shard, piece by piece. A painter without a function
 * just draws each piece. Both arguments are spoilt. */
void canvas_paint_around_windows(const Canvas *canvas, Shard *shard, Fan *fan, Painter painter);
