#include "n64/draw/clip_polygon.h"

static void blend_vertices(ClipVertex *out, const ClipVertex *from, const ClipVertex *to, float amount) {
    out->at = vec_lerp(from->at, to->at, amount);
    out->s = float_lerp(from->s, to->s, amount);
    out->t = float_lerp(from->t, to->t, amount);
    out->color = clip_blend_colors(from->color, to->color, amount);
}

void clip_copy(ClipPolygon *copy, const ClipPolygon *polygon) {
    copy->count = polygon->count;
    for (int i = 0; i < polygon->count; i++)
        copy->vertices[i] = polygon->vertices[i];
}

BoundingSphere clip_bounding_sphere(const ClipPolygon *polygon) {
    vec3s centre = vec_lerp(polygon->vertices[0].at, polygon->vertices[polygon->count / 2].at, 0.5f);
    float farthest = 0;
    for (int i = 0; i < polygon->count; i++)
        farthest = float_max(farthest, vec_length_squared(vec_sub(polygon->vertices[i].at, centre)));
    return (BoundingSphere){centre, sqrtf(farthest)};
}

bool clip_to_planes(ClipPolygon *polygon, const Plane *planes, uint32_t chosen) {
    for (; chosen; chosen >>= 1, planes++)
        if (chosen & 1 && !clip_split(polygon, planes, NULL))
            return false;
    return true;
}

/* The corners behind the plane are `count` in a row from `first`. They give way to the two `cuts`. */
static void replace_run(ClipPolygon *polygon, int first, int count, const ClipVertex cuts[2]) {
    ClipVertex *corners = polygon->vertices;
    int added = polygon->count - count + 2 > CLIP_MAX_VERTICES ? 1 : 2;
    int from = first + count, kept = polygon->count - from, to = first + added;
    if (kept < 0) { /* the run wraps round, so what stays is in the middle */
        from -= polygon->count;
        kept = first - from;
        to = 0;
        first = kept;
    }
    if (to > from)
        for (int i = kept - 1; i >= 0; i--)
            corners[to + i] = corners[from + i];
    else if (to < from)
        for (int i = 0; i < kept; i++)
            corners[to + i] = corners[from + i];
    for (int i = 0; i < added; i++)
        corners[first + i] = cuts[i];
    polygon->count += added - count;
}

bool clip_split(ClipPolygon *polygon, const Plane *plane, ClipPolygon *behind) {
    const int count = polygon->count;
    const Plane cutter = *plane;
    float heights[CLIP_MAX_VERTICES];
    int before_count = 0;
    for (int i = 0; i < count; i++) {
        heights[i] = plane_distance(cutter, polygon->vertices[i].at);
        before_count += heights[i] > 0;
    }
    if (behind)
        behind->count = 0;
    if (before_count == 0) {
        if (behind)
            clip_copy(behind, polygon);
        polygon->count = 0;
    }
    if (before_count == 0 || before_count == count)
        return before_count > 0;

    /* Walking out from the highest corner finds one run, even where rounding has dented the polygon. */
    int highest = 0;
    for (int i = 1; i < count; i++)
        highest = heights[i] > heights[highest] ? i : highest;
    int last_before = highest, first_behind, last_behind, first_before = highest;
    while (heights[first_behind = last_before + 1 < count ? last_before + 1 : 0] > 0)
        last_before = first_behind;
    while (heights[last_behind = (first_before > 0 ? first_before : count) - 1] > 0)
        first_before = last_behind;
    int run = last_behind - first_behind + (last_behind < first_behind ? count : 0) + 1;

    ClipVertex cuts[2];
    blend_vertices(&cuts[0], &polygon->vertices[last_before], &polygon->vertices[first_behind],
                   heights[last_before] / (heights[last_before] - heights[first_behind]));
    blend_vertices(&cuts[1], &polygon->vertices[first_before], &polygon->vertices[last_behind],
                   heights[first_before] / (heights[first_before] - heights[last_behind]));
    if (behind) {
        behind->vertices[behind->count++] = cuts[1];
        behind->vertices[behind->count++] = cuts[0];
        for (int i = first_behind; behind->count < int_min(run + 2, CLIP_MAX_VERTICES); i++)
            behind->vertices[behind->count++] = polygon->vertices[i < count ? i : i - count];
    }
    replace_run(polygon, first_behind, run, cuts);
    return true;
}
