#include "shapes.h"

#include "base/polygon.h"
#include "base/trig.h"

/* A profile is shaded as smooth where it bends by less than 50 degrees. */
#define SMOOTH_COSINE 0.643f
#define SAME_POINT 1e-5f
#define DOT_SIDES 16

void facets_add(Facets *facets, Facet facet) {
    if (facets->count == facets->capacity) {
        facets->capacity = 2 * facets->capacity + 64;
        Facet *items = ARENA_NEW(facets->arena, Facet, facets->capacity);
        for (int i = 0; i < facets->count; i++)
            items[i] = facets->items[i];
        facets->items = items;
    }
    facets->items[facets->count++] = facet;
}

void facets_add_corners(Facets *facets, const Corner corners[4]) {
    Facet facet = {0};
    int count = 0;
    for (int i = 0; i < 4; i++)
        if (vec_distance(corners[i].position, corners[(i + 1) % 4].position) > SAME_POINT)
            facet.corners[count++] = corners[i];
    if (count == 3)
        facet.corners[3] = facet.corners[2];
    if (count >= 3)
        facets_add(facets, facet);
}

static vec3s quad_normal(const vec3s points[4]) {
    return vec_normalize(
        vec_scale(vec_cross(vec_sub(points[2], points[0]), vec_sub(points[3], points[1])), 1e4f));
}

static void add_flat(Facets *facets, const vec3s points[4]) {
    Corner corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = (Corner){.position = points[i], .normal = quad_normal(points)};
    facets_add_corners(facets, corners);
}

static void add_facing_out(Facets *facets, vec3s centre, const vec3s offsets[4]) {
    bool is_reversed = vec_dot(quad_normal(offsets), offsets[0]) < 0;
    vec3s points[4];
    for (int i = 0; i < 4; i++)
        points[i] = vec_add(centre, offsets[is_reversed ? 3 - i : i]);
    add_flat(facets, points);
}

/* The corner of a box's side that looks along `axis`. Bit n of `signs` is set on the high side of axis n. */
static vec3s box_corner(vec3s half, float bevel, int signs, int axis) {
    vec3s corner;
    for (int i = 0; i < 3; i++)
        corner.raw[i] = (half.raw[i] - (i == axis ? 0 : bevel)) * (signs >> i & 1 ? 1.0f : -1.0f);
    return corner;
}

void shape_box(Facets *facets, Bounds box, float bevel) {
    vec3s centre = bounds_centre(box), half = vec_abs(bounds_half(box));
    for (int signs = 0; signs < 8; signs++) {
        vec3s tips[3];
        for (int axis = 0; axis < 3; axis++)
            tips[axis] = box_corner(half, bevel, signs, axis);
        add_facing_out(facets, centre, (vec3s[]){tips[0], tips[1], tips[2], tips[2]});
        for (int axis = 0; axis < 3; axis++) {
            int b = (axis + 1) % 3, c = (axis + 2) % 3, along = signs | 1 << axis;
            if (along != signs) /* the edge along this axis */
                add_facing_out(facets, centre,
                               (vec3s[]){tips[b], tips[c], box_corner(half, bevel, along, c),
                                         box_corner(half, bevel, along, b)});
            if ((signs & ~(1 << axis)) == 0) /* the side across it */
                add_facing_out(facets, centre,
                               (vec3s[]){tips[axis], box_corner(half, bevel, signs | 1 << b, axis),
                                         box_corner(half, bevel, signs | 1 << b | 1 << c, axis),
                                         box_corner(half, bevel, signs | 1 << c, axis)});
        }
    }
}

static vec3s segment_normal(const Outline *profile, int segment) {
    vec3s along = vec_sub(profile->points[segment + 1], profile->points[segment]);
    return vec_normalize(vec(along.y, -along.x, 0));
}

/* At the start (`end` is 0) or the finish (1) of a segment. */
static vec3s profile_normal(const Outline *profile, int segment, int end) {
    vec3s own = segment_normal(profile, segment);
    int neighbour = end ? segment + 1 : segment - 1;
    bool has_neighbour = neighbour >= 0 && neighbour < profile->count - 1;
    vec3s other = has_neighbour ? segment_normal(profile, neighbour) : own;
    if (profile->points[segment + end].x < SAME_POINT)
        other = vec(-own.x, own.y, 0); /* the far side of the pole */
    return vec_dot(own, other) > SMOOTH_COSINE ? vec_normalize(vec_add(own, other)) : own;
}

static vec3s swept(vec3s point, float bearing) {
    return vec(point.x * trig_sin(bearing), point.y, -point.x * trig_cos(bearing));
}

void shape_lathe(Facets *facets, const Outline *profile, Sweep sweep) {
    for (int segment = 0; segment + 1 < profile->count; segment++) {
        for (int side = 0; side < sweep.sides; side++) {
            Corner corners[4];
            vec3s points[4];
            for (int i = 0; i < 4; i++) {
                int end = i == 1 || i == 2, line = side + i / 2;
                float bearing = float_lerp(sweep.from, sweep.to, (float)line / (float)sweep.sides);
                points[i] = swept(profile->points[segment + end], bearing);
                corners[i] = (Corner){.position = points[i],
                                      .normal = swept(profile_normal(profile, segment, end), bearing)};
            }
            if (sweep.is_faceted)
                add_flat(facets, points);
            else
                facets_add_corners(facets, corners);
        }
    }
}

static void add_dot(Facets *facets, vec3s centre, float radius) {
    for (int side = 0; side < DOT_SIDES; side += 2) {
        vec3s points[4] = {centre};
        for (int i = 0; i < 3; i++) {
            float angle = 360.0f * (float)(side + i) / DOT_SIDES;
            points[i + 1] = vec_along(centre, vec(trig_cos(angle), trig_sin(angle), 0), radius);
        }
        add_flat(facets, points);
    }
}

void shape_stroke(Facets *facets, const Outline *path, float width, bool is_rounded) {
    for (int i = 0; i + 1 < path->count; i++) {
        vec3s from = path->points[i], to = path->points[i + 1];
        vec3s right = vec_scale(segment_normal(path, i), width / 2);
        add_flat(facets, (vec3s[]){vec_add(from, right), vec_add(to, right), vec_sub(to, right),
                                   vec_sub(from, right)});
    }
    for (int i = 0; i < path->count && is_rounded; i++)
        add_dot(facets, path->points[i], width / 2);
}

static bool turns_left(vec3s a, vec3s b, vec3s c) {
    return vec_cross(vec_sub(b, a), vec_sub(c, b)).z > 0;
}

/* Whether the `length` corners from `first` on make a convex piece with no other corner in it. */
static bool is_ear(const Outline *outline, int first, int length, vec3s ear[4]) {
    for (int i = 0; i < 4; i++)
        ear[i] = outline->points[(first + int_min(i, length - 1)) % outline->count];
    for (int i = 0; i < length; i++)
        if (!turns_left(ear[i], ear[(i + 1) % length], ear[(i + 2) % length]))
            return false;
    for (int i = length; i < outline->count; i++)
        if (polygon_covers(ear, length, vec(0, 0, 1), outline->points[(first + i) % outline->count],
                           SAME_POINT))
            return false;
    return true;
}

/* Takes a quad off the outline, or failing that a triangle. */
static bool cut_ear(Outline *outline, vec3s ear[4]) {
    for (int length = int_min(outline->count, 4); length >= 3; length--) {
        for (int first = 0; first < outline->count; first++) {
            if (!is_ear(outline, first, length, ear))
                continue;
            Outline rest = {.count = outline->count - length + 2};
            for (int i = 0; i < rest.count; i++)
                rest.points[i] = outline->points[(first + length - 1 + i) % outline->count];
            *outline = rest;
            return true;
        }
    }
    return false;
}

bool shape_prism(Facets *facets, const Outline *outline, float depth) {
    vec3s out = vec(0, 0, depth / 2), ear[4];
    for (Outline rest = *outline; rest.count >= 3;) {
        if (!cut_ear(&rest, ear))
            return false;
        add_flat(facets, (vec3s[]){vec_add(ear[0], out), vec_add(ear[1], out), vec_add(ear[2], out),
                                   vec_add(ear[3], out)});
        if (depth > 0)
            add_flat(facets, (vec3s[]){vec_sub(ear[3], out), vec_sub(ear[2], out), vec_sub(ear[1], out),
                                       vec_sub(ear[0], out)});
    }
    for (int i = 0; i < outline->count; i++) {
        vec3s from = outline->points[i], to = outline->points[(i + 1) % outline->count];
        add_flat(facets,
                 (vec3s[]){vec_sub(from, out), vec_sub(to, out), vec_add(to, out), vec_add(from, out)});
    }
    return true;
}
