/* Ray casts that go on through portals, as a path of straight segments. */
#pragma once

#include "physics/world.h"

#define RAY_MAX_SEGMENTS 16

/* The length of a ray that runs until something stops it. */
#define RAY_UNLIMITED FLOAT_HUGE

/* The level never changes, so a segment that is cast again exactly as before ends on the same face. */
typedef struct RayCache {
    vec3s from, motion;
    SurfaceMask stops; /* 0 while the cache is empty */
    FaceHit hit;
} RayCache;

typedef struct Ray {
    vec3s from, direction; /* a unit vector */
    float length;
    SurfaceMask stops;           /* faces and kinematic bodies of these surfaces end the ray */
    unsigned body_types;         /* so do the other bodies whose bit (1 << BodyType) is set */
    BodyId ignored;              /* a body that the ray starts in and leaves freely, or BODY_NONE */
    OpeningId first_opening;     /* openings with lower ids are taken for wall */
    RayCache *cache;             /* one for each segment of a ray that seldom moves; or NULL */
    const FaceCache *near_faces; /* the faces round a short ray, if they are known; or NULL */
} Ray;

/* In Ray.body_types: light bridges do not stop the ray. */
#define RAY_PASSES_BRIDGES (1U << 7)

/* In Ray.body_types: a body that the ray starts in stops it at once. Beyond an opening that is so for
 * every ray. */
#define RAY_MEETS_OVERLAPS (1U << 6)

/* One straight piece of a ray. */
typedef struct RaySegment {
    vec3s from, to;
    OpeningId exited; /* OPENING_NONE on the first segment */
} RaySegment;

typedef struct RayPath {
    int count;
    RaySegment segments[RAY_MAX_SEGMENTS];
    Basis rotation; /* takes directions at the start to directions at the end */
    float length;   /* of all segments */

    /* Only the last segment can end on something. */
    bool hit;
    vec3s normal;
    const Face *face;  /* or NULL, as where matter covers a carried exit */
    BodyId body;       /* or BODY_NONE */
    OpeningId pending; /* where the ray ran out of segments; or OPENING_NONE */
} RayPath;

/* A ray that ignores no body and goes through every opening. */
static inline Ray ray_make(vec3s from, vec3s direction, float length, SurfaceMask stops,
                           unsigned body_types) {
    return (Ray){from, direction, length, stops, body_types, BODY_NONE};
}

/* A ray along the line of sight of `view`. */
static inline Ray ray_from_view(const Transform *view, float length, SurfaceMask stops, unsigned body_types) {
    return ray_make(view->origin, vec_negate(view->basis.axis[AXIS_FACING]), length, stops, body_types);
}

void ray_cast(const World *world, const Ray *ray, RayPath *path);

/* If `path` ran out of segments, makes `ray` the rest of it and returns true. */
bool ray_resume(const World *world, Ray *ray, const RayPath *path);

/* Casts along a straight line, and takes openings for wall. A surface that `to` only lies on is not hit. */
void ray_cast_between(const World *world, vec3s from, vec3s to, Ray filter, RayPath *path);

/* Whether ray_cast_between, with no body ignored, hits nothing. */
bool ray_is_clear(const World *world, vec3s from, vec3s to, SurfaceMask stops, unsigned body_types);

static inline vec3s ray_path_end(const RayPath *path) {
    return path->segments[path->count - 1].to;
}

/* Where a pose ends up when it moves by `offset`, through any opening on the way and stopped by nothing. */
Transform ray_carry(const World *world, const Transform *pose, vec3s offset);
