#include "physics/manifold.h"

#include "physics/presence.h"
#include "physics/tuning.h"

#define APPROACH_STEPS 4

/* A rolling ball sinks in less than this. */
#define ROLLING_DEPTH (GRAZE_DEPTH / 4)

/* An edge gives way a little, so one that is flush with the floor does not trip the ball. */
#define EDGE_SLACK 5e-4f
#define FACE_COSINE 0.999999f

/* Either a facet or a presence. */
typedef struct Obstacle {
    const Facet *facet;
    const Presence *presence;
} Obstacle;

static Gap gap_to(Obstacle obstacle, vec3s centre, float radius) {
    return obstacle.facet ? sphere_gap_to_facet(centre, radius, obstacle.facet)
                          : sphere_gap_to_presence(centre, radius, obstacle.presence);
}

/* Moves the sphere up to the plane that parts it from the obstacle, again and again, which ends where the two
 * meet or pass. It aims a little too deep, but never beyond the nearest approach, so that a ball which only
 * grazes an edge gets a normal that does not turn it. */
static bool approach(const Presence *sphere, Obstacle obstacle, vec3s motion, float margin,
                     Manifold *manifold) {
    float radius = sphere->half.x, time = 0;
    Gap gap = gap_to(obstacle, sphere->pose.origin, radius);
    float closing = -vec_dot(gap.normal, motion);
    for (int step = 0;
         step < APPROACH_STEPS && gap.width > -ROLLING_DEPTH / 2 && closing > FLOAT_TINY * 100 && time < 1;
         step++) {
        float to_nearest = closing * (radius + gap.width) / vec_length_squared(motion);
        time = float_min(time + float_min((gap.width + ROLLING_DEPTH) / closing, to_nearest), 1);
        gap = gap_to(obstacle, vec_along(sphere->pose.origin, motion, time), radius);
        closing = -vec_dot(gap.normal, motion);
    }
    if (gap.width - float_max(closing, 0) * (1 - time) > margin)
        return false;
    manifold->normal = gap.normal;
    manifold->advance = vec_scale(motion, time);
    manifold->count = 1;
    manifold->points[0] = vec_along(vec_add(sphere->pose.origin, manifold->advance), gap.normal, -radius);
    manifold->gaps[0] = gap.width - vec_dot(gap.normal, manifold->advance);
    return true;
}

bool manifold_sphere_with_facet(const Presence *sphere, const Facet *facet, Manifold *manifold) {
    if (!approach(sphere, (Obstacle){.facet = facet}, sphere->motion, sphere->margin, manifold))
        return false;
    /* A ball that rolls on the face's plane meets a seam, not an edge. */
    vec3s centre = vec_add(sphere->pose.origin, manifold->advance);
    if (plane_distance(facet->plane, centre) - sphere->half.x > -2 * ROLLING_DEPTH &&
        vec_dot(manifold->normal, facet->plane.normal) > LEVEL_COSINE) {
        manifold->gaps[0] += vec_dot(vec_sub(manifold->normal, facet->plane.normal), manifold->advance);
        manifold->normal = facet->plane.normal;
        manifold->points[0] = vec_along(centre, manifold->normal, -sphere->half.x);
    } else if (vec_dot(manifold->normal, facet->plane.normal) < FACE_COSINE) {
        manifold->gaps[0] += EDGE_SLACK;
    }
    return true;
}

bool manifold_sphere_with(const Presence *sphere, const Presence *other, Manifold *manifold) {
    if (!approach(sphere, (Obstacle){.presence = other}, vec_sub(sphere->motion, other->motion),
                  sphere->margin + other->margin - CONTACT_MARGIN, manifold))
        return false;
    vec3s lean = vec_abs(basis_unapply(&other->pose.basis, manifold->normal));
    if (other->shape == SHAPE_BOX && lean.raw[vec_largest_axis(lean)] < FACE_COSINE)
        manifold->gaps[0] += EDGE_SLACK;
    return true;
}
