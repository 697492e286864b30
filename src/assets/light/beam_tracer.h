/* Beam tracing (Heckbert and Hanrahan, "Beam Tracing Polygonal Objects", 1984): finds exactly which surfaces
 * the rays through an opening meet first, as convex polygons.
 *
 * The work is done in *beam space*, where every ray is upright. A point's x and y there are where its ray
 * crosses the opening, and its z grows along the ray. The map is projective, so planes stay planes, and the
 * sun and a lamp differ only in one number. */
#pragma once

#include "base/core/arena.h"
#include "level/level.h"

/* The ray through (x, y, 0) of `pose` runs along (slope_x + spread * x, slope_y + spread * y, 1). */
typedef struct BeamSpace {
    Transform pose;
    float slope_x, slope_y;
    float spread; /* 1 over a lamp's distance behind the plane; 0 for the sun, and negative towards a lamp */
} BeamSpace;

/* The z in beam space of what is `height` before the opening. */
static inline float beam_space_depth(const BeamSpace *space, float height) {
    return height / (1 + space->spread * height);
}

/* `point` must not be level with the lamp or beyond it. */
vec3s beam_space_from_world(const BeamSpace *space, vec3s point);
vec3s beam_space_to_world(const BeamSpace *space, vec3s point);

/* The rays of a beam that end on one surface. */
typedef struct BeamCell {
    Polygon outline;  /* in beam space, on that surface; anticlockwise in x and y */
    vec3s depth;      /* the surface's z is dot(depth, (x, y, 1)) */
    bool is_stopped;  /* or else the rays go as far as they were traced */
    Plane surface;    /* in the level */
    const Face *face; /* NULL if a blocker stops them, or nothing does */
} BeamCell;

typedef struct BeamCells {
    int count, capacity;
    BeamCell *items;
    Arena *arena; /* that they grow in; NULL if their number is fixed, and then the rest stay dark */
} BeamCells;

/* An opaque box that is no part of the level, such as a door. */
typedef struct BeamBlocker {
    Transform pose;
    vec3s half_extents;
} BeamBlocker;

typedef struct BeamQuery {
    const Level *level;
    BeamSpace space;
    float reach;      /* from the opening's plane */
    Aabb bounds;      /* nothing outside these matters */
    bool meets_props; /* and all other faces that have an owner */
    int blocker_count;
    const BeamBlocker *blockers;
} BeamQuery;

/* Adds a cell for the rays through a convex polygon of either winding, whose z is ignored. */
void beam_cells_add(BeamCells *cells, const Polygon *outline);

/* Keeps what is over a convex, anticlockwise polygon, and returns whether anything is. */
bool beam_outline_clip(Polygon *outline, const Polygon *bounds);

/* Follows the rays of the cells from `first` on, and splits those until each ends on one surface. */
void beam_trace(BeamCells *cells, int first, const BeamQuery *query);

/* The area of a cell where it crosses the opening. */
float beam_cell_area(const BeamCell *cell);

/* Whether a point in beam space is on one of the cell's rays, and at most `margin` past its end. */
bool beam_cell_contains(const BeamCell *cell, vec3s point, float margin);
