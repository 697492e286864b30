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

/* What reaches this far behind a window's wall is no part of it. */
#define WELL_BEHIND 0.05f

static inline Scissor scissor_in_subpixels(Scissor scissor) {
    return (Scissor){scissor.left * SUBPIXELS, scissor.top * SUBPIXELS, scissor.right * SUBPIXELS,
                     scissor.bottom * SUBPIXELS};
}

/* An opening as the eye sees it: what lies before all its edges and behind its wall belongs to another view.
 */
typedef struct Window {
    Scissor box; /* in subpixels */
    Plane wall;  /* faces away from the eye */
    int edge_count;
    Plane edges[WINDOW_MAX_EDGES];

    /* Those of a rectangle of wall round it, if it has one. What is well behind that is cut by these instead.
     */
    int surround_count;
    Plane surround[4];
} Window;

/* A view may spill out of its window, since its parent's walls will cover that, but not past these planes. */
typedef struct Confines {
    int count;
    Plane planes[WINDOW_MAX_EDGES];
} Confines;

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
    const Thrift *thrift;
    BodyId screening; /* as a Viewport has it, in its root view */
    float share;      /* of the screen that it spans, by width and height */

    const Confines *confines; /* never NULL */
    int window_count;
    const Window *windows; /* those of its children */
} Canvas;

void canvas_open(Canvas *canvas, const Transform *camera, Lens lens, Scissor scissor, DepthRange range);

void canvas_narrow(Canvas *canvas, Scissor scissor);

/* The window of a `child` of the canvas's view. All views of a tree share one camera space. */
void canvas_find_window(const Canvas *canvas, const Frame *frame, const View *child, Window *window);

/* A window that leads nowhere, and only cuts out what is hidden. */
void canvas_find_blind_window(const Canvas *canvas, const BlindSpot *spot, Window *window);

/* Keeps a child to the canvas's own confines, and off the windows before its own. Most need no plane for
 * that. */
void canvas_find_confines(const Canvas *canvas, const Window *window, Confines *confines);

/* Where a corner of an outline is in the camera's space. */
vec3s canvas_unproject(const Canvas *canvas, OutlinePoint point);

/* The sides of the scissor that a point is beyond, or that it cannot be drawn without cutting. */
enum { OUT_LEFT = 1, OUT_RIGHT = 2, OUT_TOP = 4, OUT_BOTTOM = 8, OUT_NEAR = 16, OUT_GUARD = 32 };
#define OUT_OF_SIGHT (OUT_LEFT | OUT_RIGHT | OUT_TOP | OUT_BOTTOM | OUT_NEAR)
#define OUT_OF_RANGE (OUT_NEAR | OUT_GUARD)

/* Only a point nearer than this can land too far off the screen to convert to an integer, which traps. */
#define CANVAS_SAFE_DEPTH 0.02f

/* Sets the place and depth of `vertex`, with the place in full in `x` and `y`, and `nearness` to 1 / depth.
 * If it cannot, it returns OUT_NEAR or OUT_GUARD. */
static inline unsigned canvas_place(const Canvas *canvas, vec3s at, ScreenVertex *vertex, float *nearness,
                                    int *x, int *y) {
    if (at.z > -CANVAS_SAFE_DEPTH) {
        /* Half, so that a corner that was cut at the near plane passes. */
        if (at.z > -CANVAS_NEAR / 2)
            return OUT_NEAR;
        if ((fabsf(at.x) + fabsf(at.y)) * canvas->lens.focal > -FLOAT_HUGE * at.z)
            return OUT_GUARD;
    }
    *nearness = -1 / at.z;
    float scale = canvas->lens.focal * *nearness;
    *x = (int)(canvas->lens.centre_x + at.x * scale);
    *y = (int)(canvas->lens.centre_y - at.y * scale);
    vertex->x = (int16_t)*x;
    vertex->y = (int16_t)*y;
    vertex->depth =
        (uint32_t)(int)float_max(canvas->range.far - canvas->range.scale * *nearness, canvas->range.nearest);
    return 0;
}

/* As canvas_place, but returns all the OUT_ bits. */
static inline unsigned canvas_project(const Canvas *canvas, vec3s at, ScreenVertex *vertex, float *nearness) {
    int x = 0, y = 0;
    unsigned out = canvas_place(canvas, at, vertex, nearness, &x, &y);
    const Scissor *box = &canvas->box, *guard = &canvas->guard;
    if (out || (x >= box->left && x <= box->right && y >= box->top && y <= box->bottom))
        return out;
    out = (x < box->left ? OUT_LEFT : 0) | (x > box->right ? OUT_RIGHT : 0) | (y < box->top ? OUT_TOP : 0) |
          (y > box->bottom ? OUT_BOTTOM : 0);
    return x < guard->left || x > guard->right || y < guard->top || y > guard->bottom ? out | OUT_GUARD : out;
}

/* A shard on the screen. */
typedef struct Fan {
    int count;
    Scissor box; /* in subpixels */
    ScreenVertex vertices[SHARD_MAX_CORNERS];
} Fan;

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
