#include "compiler/geometry/winding.h"

#include <string.h>

int point_main_axis(Point normal) {
    int axis = fabs(normal.raw[1]) > fabs(normal.raw[0]) ? 1 : 0;
    return fabs(normal.raw[2]) > fabs(normal.raw[axis]) ? 2 : axis;
}

Point point_on_grid(vec3s v) {
    Point point = point_from_vec(v);
    for (int axis = 0; axis < 3; axis++)
        point.raw[axis] = round(point.raw[axis] * GRID_PER_METRE) / GRID_PER_METRE;
    return point;
}

int points_sides(const Point *points, int count, const Halfspace *plane) {
    int sides = 0;
    for (int i = 0; i < count; i++) {
        double height = halfspace_height(plane, points[i]);
        sides |= (height > ON_PLANE ? SIDE_FRONT : 0) | (height < -ON_PLANE ? SIDE_BACK : 0);
    }
    return sides;
}

void winding_set(Winding *winding, const Point *points, int count) {
    winding->count = count;
    memcpy(winding->points, points, (size_t)count * sizeof *points);
}

void winding_reverse(Winding *winding) {
    for (int low = 0, high = winding->count - 1; low < high; low++, high--) {
        Point point = winding->points[low];
        winding->points[low] = winding->points[high];
        winding->points[high] = point;
    }
}

static Point crossing(const Halfspace *plane, Point from, Point to, double amount) {
    Point point = point_add(from, point_scale(point_sub(to, from), amount));
    if (point_is_axial(plane->normal)) {
        int axis = point_main_axis(plane->normal);
        point.raw[axis] = plane->offset * plane->normal.raw[axis];
    }
    return point;
}

bool winding_clip(Winding *winding, const Halfspace *plane) {
    int sides = points_sides(winding->points, winding->count, plane);
    if (sides != SIDE_BOTH) {
        winding->count = sides == SIDE_BACK ? winding->count : 0;
        return sides == SIDE_BACK;
    }
    Point kept[WINDING_MAX_POINTS];
    int count = 0;
    for (int i = 0; i < winding->count && count + 2 <= WINDING_MAX_POINTS; i++) {
        Point from = winding->points[i], to = winding->points[i + 1 < winding->count ? i + 1 : 0];
        double start = halfspace_height(plane, from), end = halfspace_height(plane, to);
        if (start <= ON_PLANE)
            kept[count++] = from;
        if ((start > ON_PLANE && end < -ON_PLANE) || (start < -ON_PLANE && end > ON_PLANE))
            kept[count++] = crossing(plane, from, to, start / (start - end));
    }
    winding_set(winding, kept, count);
    return true;
}

void winding_halve(Winding *winding, Winding *rest) {
    int middle = winding->count / 2;
    winding_set(rest, winding->points + middle, winding->count - middle);
    rest->points[rest->count++] = winding->points[0];
    winding->count = middle + 1;
}

int points_simplify(Point *points, int count, double tolerance) {
    for (int i = 0, kept_in_a_row = 0; count >= 3 && kept_in_a_row < count; i = i < count ? i : 0) {
        Point before = points[i > 0 ? i - 1 : count - 1], after = points[i + 1 < count ? i + 1 : 0];
        Point chord = point_sub(after, before), bulge = point_cross(point_sub(points[i], before), chord);
        if (point_dot(bulge, bulge) > tolerance * tolerance * point_dot(chord, chord)) {
            kept_in_a_row++;
            i++;
        } else {
            memmove(points + i, points + i + 1, (size_t)(--count - i) * sizeof *points);
            kept_in_a_row = 0;
        }
    }
    return count >= 3 ? count : 0;
}

double points_width(const Point *points, int count) {
    Point area = {{0}};
    double longest = 0;
    for (int i = 0, previous = count - 1; i < count; previous = i++) {
        Point edge = point_sub(points[i], points[previous]);
        area = point_add(area, point_cross(point_sub(points[previous], points[0]), edge));
        longest = fmax(longest, point_dot(edge, edge));
    }
    return longest > 0 ? sqrt(point_dot(area, area) / longest) : 0;
}
