/* The shortest route between two points, which may lead through links. A depth-first search unfolds each
 * chain of links into one space, where the route is nearly straight. Carrying and turrets use it. */
#pragma once

#include "physics/world.h"

#define ROUTE_MAX_LINKS 2

typedef struct RouteQuery {
    vec3s from, to;
    float max_length;
    vec3s half_extents;          /* of what must pass through each opening */
    SurfaceMask stops;           /* what blocks the way */
    const FaceCache *near_faces; /* the faces round `from`, if they are known; or NULL */
} RouteQuery;

typedef struct Route {
    bool found; /* if not, the rest describes the straight line */
    float length;
    int link_count;
    OpeningId entries[ROUTE_MAX_LINKS];
    vec3s gate;     /* where to head first: a point in the first opening, or the end */
    Transform back; /* takes the end's surroundings to where they seem to be from the start */
} Route;

Route route_find(const World *world, const RouteQuery *query);

/* As route_find, among the routes that set off within an angle of the unit vector `ahead`. */
Route route_find_ahead(const World *world, const RouteQuery *query, vec3s ahead, float least_cosine);
