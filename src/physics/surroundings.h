/* The fixed geometry that a presence can meet: the level's, or a carved mesh's while it is in an opening. */
#pragma once

#include "physics/world.h"

/* A one-sided convex polygon. */
typedef struct Facet {
    Plane plane;
    const vec3s *points;
    int count;
} Facet;

/* Visits the facets within a presence's bounds:
 *
 *     Surroundings around;
 *     surroundings_begin(&around, world, body, presence);
 *     for (const Facet *facet; (facet = surroundings_next(&around));) ...
 *
 * Each facet is good until the next call. */
typedef struct Surroundings {
    const World *world;
    const Body *body;
    const Presence *presence;
    FaceSearch search;
    const Face *face;
    int next_lining, next_carved, next_piece;
    Polygon scratch;
    Facet facet;
} Surroundings;

void surroundings_begin(Surroundings *around, const World *world, const Body *body, const Presence *presence);
const Facet *surroundings_next(Surroundings *around);
