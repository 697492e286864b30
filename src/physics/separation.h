/* Separating axes between a box and another convex shape. Contacts, sweeps and overlap tests all read these.
 */
#pragma once

#include "base/polygon.h"

typedef enum AxisKind {
    AXIS_OF_OTHER, /* the normal of a face of the other shape */
    AXIS_OF_BOX,
    AXIS_OF_EDGES, /* square to an edge of each */
} AxisKind;

typedef struct SeparatingAxis {
    vec3s direction; /* from the other shape towards the box, in the box's space */
    float gap;       /* negative where they overlap */
    float far_gap;   /* along the opposite direction: positive once the box has gone right through */
    float rate;      /* what the motion adds to the gap */
    uint8_t kind, box_index, other_index;
} SeparatingAxis;

typedef struct Separation {
    vec3s half;   /* the box is centred on the origin of its own space */
    vec3s motion; /* of the box relative to the other shape, in that space */
    float margin;
    int count;
    SeparatingAxis axes[4 + 3 * POLYGON_MAX_POINTS];
} Separation;

static inline void separation_begin(Separation *separation, vec3s half, vec3s motion, float margin) {
    separation->half = half;
    separation->motion = vec_flush(motion);
    separation->margin = margin;
    separation->count = 0;
}

/* Each of these takes a shape in the box's space. It returns false as soon as one axis keeps the two more
 * than the margin apart throughout the motion. */

/* The polygon's normal, which is the first axis, and the box's three. */
bool separation_add_polygon_faces(Separation *separation, const Polygon *polygon, Plane plane);
bool separation_add_polygon_edges(Separation *separation, const Polygon *polygon, Plane plane);

bool separation_add_box(Separation *separation, const Transform *pose, vec3s half);

/* A sphere has no finite set of axes, so these hold it a little loosely during the motion. */
bool separation_add_sphere(Separation *separation, vec3s centre, float radius);

static inline float axis_gap_at(const SeparatingAxis *axis, float time) {
    return float_max(axis->gap + axis->rate * time, axis->far_gap - axis->rate * time);
}

/* The axis with the widest gap, or the least overlap, at a fraction of the motion. */
const SeparatingAxis *separation_widest(const Separation *separation, float time);

/* The fraction of the motion, at most 1, by which every gap that is closing has closed. */
float separation_meeting_time(const Separation *separation);

/* A polygon and its plane as seen from `pose`. */
Plane polygon_to_local(const Transform *pose, const vec3s *points, int count, vec3s normal, Polygon *local);
