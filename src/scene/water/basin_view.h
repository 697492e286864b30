/* What a backend with shaders is told of one basin in a frame. It comes with the item of the basin's surface.
 */
#pragma once

#include "base/math/aabb.h"
#include "scene/color.h"

/* As in shaders/water/foam.frag. */
typedef enum FoamKind {
    FOAM_SHORE,  /* laps at a wall or a floating body */
    FOAM_RIPPLE, /* rings that spread once */
    FOAM_CHURN,  /* where a jet lands, or water wells up */
    FOAM_WHIRL,  /* over an end that swallows */
} FoamKind;

/* Foam on the surface, within `reach` of a line or of a circle. A line has its foam on the left, seen from
 * above. Places are (x, z). */
typedef struct FoamPatch {
    float from[2], to[2];
    float radius; /* of a circle, whose `from` and `to` are the same */
    float reach;
    float strength; /* from 0 to 1; for a ripple, the share of its life that is left */
    float kind;     /* a FoamKind */
} FoamPatch;

/* The height of a line that a basin does not have. */
#define NO_LINE (-FLOAT_HUGE)

/* Stands in for all that the surface mirrors: a wall on each side of the box, with the sky above it. The
 * sides are west, east, north and south. */
typedef struct Skyline {
    float tops[4];
    vec3s colors[4];
} Skyline;

typedef struct BasinView {
    int index; /* among the level's basins, in the order written */
    Aabb box;
    bool is_dry;

    /* Heights in the level. Stone is wet as far as `wet`. */
    float level, wet, mark, tide;
    Color mark_color;

    vec3s light; /* as in RenderItem */
    float sun;
    float agitation; /* from 0, when the water is still, to 1 */
    Skyline skyline;

    int foam_count, foam_capacity;
    FoamPatch *foam;
} BasinView;
