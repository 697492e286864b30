/* One view while it is drawn: projects polygons from its camera's space to the screen, with guard-band
 * clipping. The RDP has no stencil, so the openings of the view's children are clipped out of polygons
 * instead. */
#pragma once

#include "n64/draw/clip_polygon.h"
#include "n64/draw/triangles.h"
#include "n64/lod_governor.h"
#include "scene/frame.h"
#include "scene/views/occluder.h"

/* Nothing nearer to the eye is drawn. Depth has its own limit, farther off, at which it only saturates. */
#define NEAR_CLIP_DEPTH 0.0005f

/* The guard band: how far from the centre of projection a triangle may reach, in pixels. More saves clipping,
 * and costs precision. */
#define GUARD_PIXELS 440

/* A cutout with more edges than this loses the last. */
#define CUTOUT_MAX_EDGES 26

/* What reaches this far behind a cutout's wall is no part of that wall. */
#define WELL_BEHIND 0.05f

static inline Scissor scissor_in_subpixels(Scissor scissor) {
    return (Scissor){scissor.left * SUBPIXELS, scissor.top * SUBPIXELS, scissor.right * SUBPIXELS,
                     scissor.bottom * SUBPIXELS};
}

/* An opening as the eye sees it: what lies in front of all its edges and behind its wall belongs to another
 * view. */
typedef struct PortalCutout {
    Scissor box; /* in subpixels */
    Plane wall;  /* faces away from the eye */
    int edge_count;
    Plane edges[CUTOUT_MAX_EDGES];

    /* The edges of a rectangle of wall round the opening, if there is one. What is well behind the wall is
     * clipped by these instead, as they are fewer. */
    int surround_count;
    Plane surround[4];
} PortalCutout;

/* A view may spill out of its opening, as its parent's walls will cover that, but not past these planes. */
typedef struct SpillPlanes {
    int count;
    Plane planes[CUTOUT_MAX_EDGES];
} SpillPlanes;

/* The depth buffer gets far - scale / depth, but no less than `nearest`. */
typedef struct DepthRange {
    float far, scale, nearest;
} DepthRange;

typedef struct ViewContext {
    Transform from_world;
    vec3s eye;
    Projection projection; /* in subpixels */
    Scissor box;           /* the scissor, in subpixels */
    Scissor guard;         /* how far past the screen a triangle may reach unclipped */
    Plane guard_planes[4];
    DepthRange range;
    const PaletteColors *colors;
    const RomLod *lod;
    BodyId occluder_body; /* drawn without a depth test, in a root view; or BODY_NONE */
    float share;          /* of the screen that the view spans, by width and height */

    const SpillPlanes *spill; /* never NULL */
    int cutout_count;
    const PortalCutout *cutouts; /* those of the view's children */
} ViewContext;

void context_init(ViewContext *context, const Transform *camera, Projection projection, Scissor scissor,
                  DepthRange range);

void context_narrow(ViewContext *context, Scissor scissor);

/* The cutout of a `child` of the context's view. All views of a tree share one camera space. */
void cutout_from_view(const ViewContext *context, const Frame *frame, const View *child,
                      PortalCutout *cutout);

/* A cutout that leads nowhere, and only takes out what is hidden. */
void cutout_from_occluder(const ViewContext *context, const Occluder *occluder, PortalCutout *cutout);

/* Keeps a child within the context's own spill planes, and off the cutouts before its own. Most need no plane
 * for that. */
void cutout_find_spill_planes(const ViewContext *context, const PortalCutout *cutout, SpillPlanes *spill);

/* Where a point of a view's polygon is in the camera's space. */
vec3s context_unproject(const ViewContext *context, ScreenPoint point);

/* Outcodes: the sides of the scissor that a point is beyond, or that it cannot be drawn without clipping. */
enum { OUT_LEFT = 1, OUT_RIGHT = 2, OUT_TOP = 4, OUT_BOTTOM = 8, OUT_NEAR = 16, OUT_GUARD = 32 };
#define OUT_OF_SIGHT (OUT_LEFT | OUT_RIGHT | OUT_TOP | OUT_BOTTOM | OUT_NEAR)
#define OUT_OF_RANGE (OUT_NEAR | OUT_GUARD)

/* Only a point nearer than this can land too far off the screen to convert to an integer, which traps. */
#define SAFE_PROJECTION_DEPTH 0.02f

static inline uint32_t context_depth(const ViewContext *context, float inverse_depth) {
    return (uint32_t)(int)float_max(context->range.far - context->range.scale * inverse_depth,
                                    context->range.nearest);
}

/* Whether a box on the screen, in subpixels, touches the scissor. */
static inline bool context_may_show(const ViewContext *context, Scissor box) {
    const Scissor *sight = &context->box;
    return box.right >= sight->left && box.left <= sight->right && box.bottom >= sight->top &&
           box.top <= sight->bottom;
}

/* Sets the position and depth of `vertex`, the position in full in `x` and `y`, and `inverse_depth`. If it
 * cannot, it returns OUT_NEAR or OUT_GUARD. */
static inline unsigned context_place(const ViewContext *context, vec3s at, ScreenVertex *vertex,
                                     float *inverse_depth, int *x, int *y) {
    if (at.z > -SAFE_PROJECTION_DEPTH) {
        /* Half, so that a vertex that was clipped at the near plane passes. */
        if (at.z > -NEAR_CLIP_DEPTH / 2)
            return OUT_NEAR;
        if ((fabsf(at.x) + fabsf(at.y)) * context->projection.focal > -FLOAT_HUGE * at.z)
            return OUT_GUARD;
    }
    *inverse_depth = -1 / at.z;
    float scale = context->projection.focal * *inverse_depth;
    *x = (int)(context->projection.centre_x + at.x * scale);
    *y = (int)(context->projection.centre_y - at.y * scale);
    vertex->x = (int16_t)*x;
    vertex->y = (int16_t)*y;
    vertex->depth = context_depth(context, *inverse_depth);
    return 0;
}

/* As context_place, but returns all the outcodes. */
static inline unsigned context_project(const ViewContext *context, vec3s at, ScreenVertex *vertex,
                                       float *inverse_depth) {
    int x = 0, y = 0;
    unsigned out = context_place(context, at, vertex, inverse_depth, &x, &y);
    const Scissor *box = &context->box, *guard = &context->guard;
    if (out || (x >= box->left && x <= box->right && y >= box->top && y <= box->bottom))
        return out;
    out = (x < box->left ? OUT_LEFT : 0) | (x > box->right ? OUT_RIGHT : 0) | (y < box->top ? OUT_TOP : 0) |
          (y > box->bottom ? OUT_BOTTOM : 0);
    return x < guard->left || x > guard->right || y < guard->top || y > guard->bottom ? out | OUT_GUARD : out;
}

/* A polygon on the screen. */
typedef struct TriangleFan {
    int count;
    Scissor box; /* in subpixels */
    ScreenVertex vertices[CLIP_MAX_VERTICES];
} TriangleFan;

/* Clips `polygon` to what the RDP can take, and projects it. Returns false if none of it shows. */
bool context_clip(const ViewContext *context, ClipPolygon *polygon, TriangleFan *fan);

/* Clips and draws, with no regard for cutouts. */
void context_draw(const ViewContext *context, ClipPolygon *polygon);

/* Keeps only what is within the context's spill planes. */
bool context_clip_spill(const ViewContext *context, ClipPolygon *polygon);
