/* The contract between the scene and a backend: all that one picture shows. The optional parts are in
 * frame_effects.h.
 *
 * A backend draws each viewport's tree of views, then its viewmodel, and at last the overlay. */
#pragma once

#include "assets/light/live_lamps.h"
#include "scene/overlay.h"
#include "scene/palette.h"
#include "scene/quality.h"
#include "scene/render_item.h"
#include "scene/views/projection.h"

/* The deepest that views can nest: what six stencil bits count to. */
#define VIEW_MAX_DEPTH 63

/* No View.near is less. Only a view that has this one can show anything nearer than its own. */
#define VIEW_MIN_NEAR 0.04f

typedef struct Effects Effects;
typedef struct GelDecals GelDecals;
typedef struct Occluder Occluder;

typedef int32_t ViewId;
#define VIEW_NONE (-1)

/* Room for the finest oval cut by another, and by the sides of the screen. */
#define PORTAL_POLYGON_CAPACITY(oval_points) (2 * (oval_points) + 8)
#define PORTAL_POLYGON_MAX_POINTS PORTAL_POLYGON_CAPACITY(64)

typedef enum ViewKind {
    VIEW_EYE,  /* the root of a tree */
    VIEW_LINK, /* through a portal, doorway or crystal, or in a mirror */
    VIEW_END,  /* an opening past the budget: it has a place on the screen and a colour, and nothing in it */
} ViewKind;

/* What may show on a view's sky faces. */
typedef struct Backdrop {
    bool has_sky; /* with its clouds and landmarks */
    bool has_sun, has_stars, has_towers, has_coast, has_sea, has_waves;
    float first_bearing, bearings; /* the view looks only within so many degrees clockwise from the first */
} Backdrop;

typedef struct View {
    ViewKind kind;
    int viewport;
    int depth;                                /* 0 at the root */
    ViewId parent, first_child, next_sibling; /* a sibling comes after those that it covers */
    OpeningId entrance, exit;                 /* the parent looks into one, and this view out of the other */
    EntityId pane;    /* the mirror or crystal that stands for both of those, or ENTITY_NONE */
    bool is_mirrored; /* its camera is left-handed, so what runs clockwise in it is a front face */

    Transform camera; /* in the level's own space; looks along -axis[2] */
    float near;       /* a near plane at this depth cuts nothing, unless it is VIEW_MIN_NEAR */
    Frustum frustum;  /* narrowed to the scissor; the level and lines must be clipped at its exit plane */
    Scissor scissor;
    Aabb ray_origins; /* holds where all the view's rays enter the level: the eye, or the exit */

    /* In Frame.polygon_points: the opening as a convex polygon, clockwise on the screen, already clipped to
     * the parent's polygon and exit plane. No near plane has cut it, and none may. Empty for a root view. */
    Span polygon;
    Plane wall; /* the entrance's, where the parent sees it */

    /* Two hints for saving work, each of which may be NULL. `surround` is the entrance, if the level's own
     * wall fills its rectangle round the polygon. What `occluder` hides has been culled, so the root view
     * must draw the occluder's body whatever the depth there. */
    const Opening *surround;
    const Occluder *occluder;

    /* Fills a VIEW_END. Over a VIEW_LINK it is a haze, mostly of no alpha, that leads up to an end. A root
     * view may be given a colour, to fill what nothing covers. */
    Color color;

    Span chunks;       /* in Frame.chunks */
    Span opaque;       /* in Frame.draws */
    Span translucent;  /* in Frame.draws, to be drawn in this order and after the view's children */
    Backdrop backdrop; /* only if the budget has room for chunks */
} View;

#define DRAW_MAX_CLIPS (MAX_TOUCHED_OPENINGS + 1)

/* A RenderItem as one view shows it. */
typedef struct DrawCall {
    int item;       /* in Frame.render_list */
    bool is_coarse; /* so small on the screen that the simplest form of its mesh will do */
    int clip_count;
    Plane clips[DRAW_MAX_CLIPS]; /* only what is in front of all shows; the exit is one if it matters */
} DrawCall;

/* A line that every view draws after its translucent items: bright where in sight, and faint behind solids. A
 * frame with any lines is darkened behind them. */
typedef struct DebugLine {
    vec3s from, to;
    Color color;
} DebugLine;

/* One player's part of the screen. */
typedef struct Viewport {
    Projection projection;
    ViewId root;                   /* its scissor is the whole viewport */
    const Occluder *near_occluder; /* NULL, or a hint of what may be cut out of translucent items */

    /* In Frame.render_list: the first-person gun, posed in the world and seen from the root's camera through
     * `viewmodel_projection`, over everything else and with a depth buffer of its own. */
    Span viewmodel;
    Projection viewmodel_projection;

    /* The root's only child covers all of it, and the root adds no light: the child may be drawn first. */
    bool is_filled;
} Viewport;

typedef struct Frame {
    int width, height;                 /* of the picture that the views make */
    int display_width, display_height; /* that it is stretched to, and that the overlay is laid out in */
    bool naive;                        /* draw without the scissors or any other shortcut */
    bool may_show_void; /* a free camera may be in rock, where nothing covers the last picture */
    float seconds;      /* the clock of rims, water and clouds */
    Quality quality;    /* automatic only until the backend has said what suits it */
    float menu_blur;    /* from 0 to 1, over all but the overlay */
    const PaletteColors *colors;

    int viewport_count; /* 0 in a frame that has only an overlay */
    Viewport viewports[MAX_PLAYERS];

    int view_count, view_capacity, chunk_count, draw_count, line_count, line_capacity;
    View *views;
    ScreenPoint *polygon_points;
    int32_t *chunks; /* indices of opaque chunks in the LevelRenderData */
    DrawCall *draws;
    DebugLine *lines;
    RenderList render_list;
    bool *signals;         /* by EntityId: whether it is on */
    uint32_t landmarks_on; /* a bit for each of the level's: whether its `when` holds */
    float sea_level;
    const GelDecals *gel_decals; /* gel on faces: after trim, and before wires and openings */
    LiveLamps live_lamps;        /* for the backend to add to its lightmaps */

    Effects *effects; /* NULL unless the budget has them */

    Overlay overlay;
} Frame;

/* Visits every view that is not a VIEW_END. */
#define FOR_EACH_REAL_VIEW(frame, view)                                                                      \
    for (View * (view) = (frame)->views; (view) < (frame)->views + (frame)->view_count; (view)++)            \
        if ((view)->kind != VIEW_END)

static inline const Projection *view_projection(const Frame *frame, const View *view) {
    return &frame->viewports[view->viewport].projection;
}

static inline ScreenRect frame_display(const Frame *frame) {
    return (ScreenRect){0, 0, (float)frame->display_width, (float)frame->display_height};
}

/* A viewport's place in the overlay's pixels. */
static inline ScreenRect viewport_display_area(const Frame *frame, const Viewport *viewport) {
    int index = (int)(viewport - frame->viewports);
    int left = frame->display_width * index / frame->viewport_count,
        right = frame->display_width * (index + 1) / frame->viewport_count;
    return (ScreenRect){(float)left, 0, (float)(right - left), (float)frame->display_height};
}

/* A viewport's projection to the overlay's pixels. */
static inline Projection viewport_display_projection(const Frame *frame, const Viewport *viewport) {
    float across = (float)frame->display_width / (float)frame->width,
          down = (float)frame->display_height / (float)frame->height;
    const Projection *own = &viewport->projection;
    return (Projection){across * own->centre_x, down * own->centre_y, down * own->focal};
}

static inline float view_screen_share(const Frame *frame, const View *view) {
    return (float)scissor_area(view->scissor) / (float)(frame->width * frame->height);
}

/* `signal` and `is_negated` are a LevelChunk's. */
static inline bool frame_wire_is_lit(const Frame *frame, EntityId signal, bool is_negated) {
    return signal != ENTITY_NONE && frame->signals[signal] != is_negated;
}

/* The lines grow in the same arena as the render list. */
static inline void frame_add_line(Frame *frame, DebugLine line) {
    if (POOL_RESERVE(frame->render_list.arena, frame->lines, frame->line_capacity, frame->line_count + 1))
        frame->lines[frame->line_count++] = line;
}
