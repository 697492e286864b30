/* The surfaces that models are made of. */
#pragma once

#include "base/arena.h"
#include "level/look_assets.h"

#define PROFILE_MAX_POINTS 64

typedef struct Corner {
    vec3s position, normal;
    Rgba color;
    Finish finish;
} Corner;

/* Anticlockwise from the front. A triangle repeats its last corner. */
typedef struct Facet {
    Corner corners[4];
} Facet;

/* Grows in its arena. */
typedef struct Facets {
    Arena *arena;
    int count, capacity;
    Facet *items;
} Facets;

/* Points in the plane z = 0. */
typedef struct Outline {
    int count;
    vec3s points[PROFILE_MAX_POINTS];
} Outline;

/* How an outline is swept round the y axis. Bearings are as on a compass. */
typedef struct Sweep {
    int sides;
    float from, to;
    bool is_faceted;
} Sweep;

void facets_add(Facets *facets, Facet facet);

/* Leaves out repeated corners, and the facet if fewer than three are left. */
void facets_add_corners(Facets *facets, const Corner corners[4]);

/* With a bevel, every edge is cut back by that much along both of its faces. */
void shape_box(Facets *facets, Bounds box, float bevel);

/* `profile` holds (radius, height). Its right-hand side is outside, so a vase runs from foot to lip. */
void shape_lathe(Facets *facets, const Outline *profile, Sweep sweep);

/* A flat line through the points, that looks along +z. */
void shape_stroke(Facets *facets, const Outline *path, float width, bool is_rounded);

/* Extrudes an anticlockwise outline, convex or not, to `depth` / 2 on either side. With no depth it is one
 * face that looks along +z. Returns false if the outline is clockwise or cannot be filled. */
bool shape_prism(Facets *facets, const Outline *outline, float depth);
