#include "compiler/geometry/hull.h"

#include <string.h>

#define LEAST_THICKNESS_STEPS 9

typedef struct Hull {
    int point_count, triangle_count;
    Point points[LIMIT_HULL_POINTS]; /* in whole steps of the grid, so that their cross products are exact */
    Triangle *triangles;
    Point normals[HULL_MAX_TRIANGLES];
} Hull;

/* The product of a 50-bit normal and a 25-bit offset has no room in a double. Each half of it has, and the
 * sum of two exact numbers at least has the right sign. */
static double exact_dot(Point normal, Point offset) {
    const int64_t split = INT64_C(1) << 24;
    int64_t high = 0, low = 0;
    for (int axis = 0; axis < 3; axis++) {
        high += (int64_t)normal.raw[axis] / split * (int64_t)offset.raw[axis];
        low += (int64_t)normal.raw[axis] % split * (int64_t)offset.raw[axis];
    }
    return (double)high * (double)split + (double)low;
}

static void add_triangle(Hull *hull, int a, int b, int c) {
    const Point *points = hull->points;
    hull->normals[hull->triangle_count] =
        point_cross(point_sub(points[b], points[a]), point_sub(points[c], points[a]));
    hull->triangles[hull->triangle_count++] = (Triangle){{a, b, c}};
}

/* How far `point` is from the point, line or plane through the first `known` corners, in some unit. */
static double spread(const Hull *hull, const int *corners, int known, Point point) {
    Point origin = hull->points[corners[0]], offset = point_sub(point, origin);
    if (known == 1)
        return point_length(offset);
    Point along = point_sub(hull->points[corners[1]], origin);
    if (known == 2)
        return point_length(point_cross(along, offset));
    Point normal = point_cross(along, point_sub(hull->points[corners[2]], origin));
    return exact_dot(normal, offset) / point_length(normal);
}

static bool start_with_tetrahedron(Hull *hull) {
    int corners[4] = {0};
    double widest = 0;
    for (int known = 1; known < 4; known++) {
        widest = 0;
        for (int i = 0; i < hull->point_count; i++) {
            double candidate = spread(hull, corners, known, hull->points[i]);
            if (fabs(candidate) > fabs(widest)) {
                widest = candidate;
                corners[known] = i;
            }
        }
        if (fabs(widest) < LEAST_THICKNESS_STEPS)
            return false;
    }
    int a = corners[0], b = corners[widest > 0 ? 2 : 1], c = corners[widest > 0 ? 1 : 2], apex = corners[3];
    add_triangle(hull, a, b, c);
    add_triangle(hull, b, a, apex);
    add_triangle(hull, c, b, apex);
    add_triangle(hull, a, c, apex);
    return true;
}

/* Removes the triangles that `point` can see, and joins it to the rim of the hole. */
static void add_point(Hull *hull, int point) {
    Triangle seen[HULL_MAX_TRIANGLES];
    int seen_count = 0;
    for (int i = hull->triangle_count - 1; i >= 0; i--) {
        Point offset = point_sub(hull->points[point], hull->points[hull->triangles[i].corners[0]]);
        if (exact_dot(hull->normals[i], offset) > 0) {
            seen[seen_count++] = hull->triangles[i];
            hull->triangles[i] = hull->triangles[--hull->triangle_count];
            hull->normals[i] = hull->normals[hull->triangle_count];
        }
    }
    uint8_t has_edge[LIMIT_HULL_POINTS][LIMIT_HULL_POINTS / 8];
    memset(has_edge, 0, (size_t)hull->point_count * sizeof has_edge[0]);
    for (int i = 0; i < 3 * seen_count; i++) {
        int from = seen[i / 3].corners[i % 3], to = seen[i / 3].corners[(i + 1) % 3];
        has_edge[from][to / 8] |= (uint8_t)(1U << to % 8);
    }
    for (int i = 0; i < 3 * seen_count; i++) {
        int from = seen[i / 3].corners[i % 3], to = seen[i / 3].corners[(i + 1) % 3];
        if (!(has_edge[to][from / 8] & 1U << from % 8))
            add_triangle(hull, from, to, point);
    }
}

int hull_triangles(const Point *points, int count, Triangle triangles[HULL_MAX_TRIANGLES]) {
    Hull hull;
    hull.point_count = count;
    hull.triangle_count = 0;
    hull.triangles = triangles;
    for (int i = 0; i < count; i++)
        for (int axis = 0; axis < 3; axis++)
            hull.points[i].raw[axis] = round(points[i].raw[axis] * GRID_PER_METRE);
    if (!start_with_tetrahedron(&hull))
        return 0;
    for (int i = 0; i < count; i++)
        add_point(&hull, i);
    return hull.triangle_count;
}
