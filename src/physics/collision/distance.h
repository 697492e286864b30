/* Signed distances between convex shapes: spheres, boxes and one-sided polygons. A box's distance is its
 * separation along the best separating axis, which is exact for an overlap and a lower bound otherwise.
 * Nothing here knows of portals. */
#pragma once

#include "physics/body.h"

/* A one-sided convex polygon of the level or of a carved mesh. */
typedef struct StaticFace {
    Plane plane;
    const vec3s *points;
    int count;
    BodyId carrier; /* that the face lines an opening on and moves with, or BODY_NONE */
} StaticFace;

typedef struct Distance {
    float separation; /* negative for an overlap */
    vec3s normal;     /* pushes the first shape away from the second */
} Distance;

/* How far the shape reaches from its centre along a unit vector. */
float collider_extent(const Collider *collider, vec3s direction);

/* How far the shape reaches behind a plane; negative if it is wholly in front. */
static inline float collider_depth_behind(const Collider *collider, Plane plane) {
    return collider_extent(collider, plane.normal) - plane_distance(plane, collider->pose.origin);
}

/* A separation of more than `limit` may be given as FLOAT_HUGE. */
Distance collider_distance(const Collider *first, const Collider *second, float limit);
Distance collider_distance_to_face(const Collider *collider, const StaticFace *face, float limit);

Distance sphere_distance_to_face(vec3s centre, float radius, const StaticFace *face);
Distance sphere_distance_to_collider(vec3s centre, float radius, const Collider *other);
