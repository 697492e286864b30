/* Sutherland-Hodgman clipping of convex polygons in a camera's space, with all that their vertices carry. The
 * RDP clips nothing itself. */
#pragma once

#include "assets/color.h"
#include "base/math/polygon.h"

#define CLIP_MAX_VERTICES 40

typedef struct ClipVertex {
    vec3s at;
    float s, t; /* in texels */
    Rgba color;
} ClipVertex;

typedef struct ClipPolygon {
    int count;
    ClipVertex vertices[CLIP_MAX_VERTICES];
} ClipPolygon;

/* Keeps what is in front of `plane`, and returns whether anything is. The rest goes to `behind`, unless that
 * is NULL. A full polygon loses a vertex rather than gain one. */
bool clip_split(ClipPolygon *polygon, const Plane *plane, ClipPolygon *behind);

/* Keeps what is in front of each of those `planes` that has a bit in `chosen`, and returns whether anything
 * is. */
bool clip_to_planes(ClipPolygon *polygon, const Plane *planes, uint32_t chosen);

/* How far a shape's corners are in front of a plane. */
typedef struct DistanceRange {
    float least, most;
} DistanceRange;

static inline Rgba clip_blend_colors(Rgba from, Rgba to, float amount) {
    if (from == to)
        return from;
    const uint32_t lanes = 0x00ff00ff, share = (uint32_t)(int)(amount * 256);
    uint32_t low = (from & lanes) * (256 - share) + (to & lanes) * share;
    uint32_t high = (from >> 8 & lanes) * (256 - share) + (to >> 8 & lanes) * share;
    return (low >> 8 & lanes) | (high & ~lanes);
}

/* Encloses a polygon, which then need not be clipped to planes that miss the sphere. */
typedef struct BoundingSphere {
    vec3s centre;
    float radius;
} BoundingSphere;

BoundingSphere clip_bounding_sphere(const ClipPolygon *polygon);

void clip_copy(ClipPolygon *copy, const ClipPolygon *polygon);
