/* The ray caster's own geometry, and its picture of the world. */
#pragma once

#include "raycaster/raycaster.h"

typedef struct Point {
    double x, y, z;
} Point;

static inline Point point_of(vec3s v) {
    return (Point){(double)v.x, (double)v.y, (double)v.z};
}
static inline Point plus(Point from, Point direction, double amount) {
    return (Point){from.x + direction.x * amount, from.y + direction.y * amount,
                   from.z + direction.z * amount};
}
static inline Point minus(Point a, Point b) {
    return plus(a, b, -1);
}
static inline double dot(Point a, Point b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
static inline Point cross(Point a, Point b) {
    return (Point){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* An origin and three axes. */
typedef struct Place {
    Point at, right, up, facing;
} Place;

static inline Point direction_from(const Place *place, Point local) {
    return plus(plus(plus((Point){0}, place->right, local.x), place->up, local.y), place->facing, local.z);
}
static inline Point direction_in(const Place *place, Point direction) {
    return (Point){dot(direction, place->right), dot(direction, place->up), dot(direction, place->facing)};
}
static inline Point point_from(const Place *place, Point local) {
    return plus(place->at, direction_from(place, local), 1);
}
static inline Point point_in(const Place *place, Point point) {
    return direction_in(place, minus(point, place->at));
}

typedef struct CasterOpening {
    Place place;
    double half_width, half_height;
    bool is_oval;
    const struct CasterOpening *partner; /* NULL if it leads nowhere */
    bool is_mirror, is_crystal;          /* then it is its own partner */
    double shift;                        /* a crystal's */
} CasterOpening;

static inline Point direction_through(const CasterOpening *opening, Point direction) {
    Point local = direction_in(&opening->place, direction);
    if (opening->is_crystal)
        return direction;
    if (opening->is_mirror)
        return plus(direction, opening->place.facing, -2 * local.z);
    return direction_from(&opening->partner->place, (Point){-local.x, local.y, -local.z});
}
static inline Point point_through(const CasterOpening *opening, Point point) {
    Point exit = plus(opening->partner->place.at, opening->place.facing, -opening->shift);
    return plus(exit, direction_through(opening, minus(point, opening->place.at)), 1);
}

/* A convex polygon that shows from the side where it runs anticlockwise. */
typedef struct Facet {
    Point normal;
    int count;
    Point corners[FACE_MAX_POINTS];
    bool is_sky;
} Facet;

typedef struct FacetMesh {
    int count;
    Facet *facets;
} FacetMesh;

#define SOLID_MAX_OPENINGS 4

/* A body in one place. */
typedef struct Solid {
    Place place;
    Point half;            /* of a box that holds it */
    const FacetMesh *mesh; /* in its own space; NULL if only the box is known */
    bool is_duplicate, is_player;
    Point eye;       /* a player's, in its own space */
    double eye_play; /* how far from there the camera may be */
    int opening_count;
    const CasterOpening *openings[SOLID_MAX_OPENINGS]; /* it is only where it is before all of these */
} Solid;

struct Caster {
    Point low, size; /* of the box round all rooms */
    FacetMesh level, cube, ball;
    int opening_count, solid_count, solid_capacity;
    CasterOpening *openings;
    Solid *solids;
};

#define RAY_RESULT_MAX_STRETCHES 16
#define RAY_RESULT_MAX_OPENINGS 8

/* A part of a ray. */
typedef struct Stretch {
    Point from, to;
} Stretch;

typedef struct RayResult {
    const Facet *facet; /* NULL past the depth, or if the ray escaped */
    const Solid *solid; /* NULL for the level */
    Point point;
    int depth;
    const CasterOpening *openings[RAY_RESULT_MAX_OPENINGS]; /* the first that it went through */
    bool escaped;

    /* Where the ray was inside a box that may hold something. */
    int stretch_count;
    Stretch stretches[RAY_RESULT_MAX_STRETCHES];
} RayResult;

/* What openings lack of their true size: a share of it for ovals, and a number of pixels for all. */
typedef struct Shortfall {
    double share, pixels;
} Shortfall;

/* `direction` reaches from the eye to the screen, in pixels. */
void caster_cast(const Caster *caster, Point from, Point direction, int depth, Shortfall shortfall,
                 RayResult *result);

Lit caster_light_near(const Caster *caster, const CasterLight *light, Point point, Point normal,
                      double margin);
