#include "scene/outline.h"

#include "base/trig.h"

/* Cutting in space is inexact for an eye near the plane, so it leaves this share of the focal length to spare
 * on every side. The exact cut is made on the screen. */
#define GUARD_BAND 0.05f

#define LEAST_OVAL_POINTS 8

/* Depth buffers lose precision with distance, so the lift grows by this much for each metre. */
#define LIFT_PER_METRE 0.00005f

/* Neighbouring points closer than this, in pixels, give an edge with no trustworthy direction. */
#define LEAST_EDGE 0.02f

#define LEAST_DISTANCE 0.00001f

Outliner outliner_start(Arena *arena, int oval_points, float oval_error, float lift) {
    Outliner outliner = {.oval_points = oval_points,
                         .oval_error = oval_error,
                         .lift = lift,
                         .capacity = OUTLINE_CAPACITY(oval_points)};
    outliner.circle = ARENA_NEW(arena, vec3s, oval_points);
    outliner.points = ARENA_NEW(arena, vec3s, outliner.capacity);
    outliner.spare = ARENA_NEW(arena, vec3s, outliner.capacity);
    for (int i = 0; i < oval_points; i++) {
        float degrees = -360 * (float)i / (float)oval_points;
        outliner.circle[i] = vec(trig_cos(degrees), trig_sin(degrees), 0);
    }
    return outliner;
}

/* Keeps what is in front of `plane`, whose normal may have any length. A full outline loses a corner, which
 * leaves it convex and inside the true one. */
static void cut(Outliner *outliner, Plane plane) {
    const vec3s *points = outliner->points;
    int first_behind = 0;
    while (first_behind < outliner->count && plane_distance(plane, points[first_behind]) >= 0)
        first_behind++;
    if (first_behind == outliner->count)
        return;

    vec3s *kept = outliner->spare;
    int count = 0;
    vec3s from = points[outliner->count - 1];
    float from_height = plane_distance(plane, from);
    for (int i = 0; i < outliner->count; i++) {
        float height = plane_distance(plane, points[i]);
        if ((height < 0) != (from_height < 0) && count < outliner->capacity)
            kept[count++] = vec_flush(vec_lerp(from, points[i], from_height / (from_height - height)));
        if (height >= 0 && count < outliner->capacity)
            kept[count++] = points[i];
        from = points[i];
        from_height = height;
    }
    outliner->spare = outliner->points;
    outliner->points = kept;
    outliner->count = count;
}

/* In a camera's space, and not of unit length. */
static void side_normals(const Lens *lens, Scissor scissor, float spare, vec3s normals[4]) {
    float scale = 1 / lens->focal;
    normals[0] = vec(1, 0, ((float)scissor.left - lens->centre_x) * scale - spare);
    normals[1] = vec(-1, 0, (lens->centre_x - (float)scissor.right) * scale - spare);
    normals[2] = vec(0, -1, ((float)scissor.top - lens->centre_y) * scale - spare);
    normals[3] = vec(0, 1, (lens->centre_y - (float)scissor.bottom) * scale - spare);
}

Frustum frustum_through(const Transform *camera, const Lens *lens, Scissor scissor) {
    vec3s normals[4];
    side_normals(lens, scissor, 0, normals);
    Frustum frustum = {.count = 4};
    for (int i = 0; i < 4; i++)
        frustum.planes[i] =
            plane_through(camera->origin, vec_flush(basis_apply(&camera->basis, vec_normalize(normals[i]))));
    return frustum;
}

/* A side of an n-gon strays about radius * (pi / n)^2 / 2 from its circle. */
static int oval_point_count(const Outliner *outliner, float radius, vec3s centre, const Lens *lens) {
    int count = outliner->most_points > 0 ? outliner->most_points : outliner->oval_points;
    float depth = -centre.z - radius;
    while (count > LEAST_OVAL_POINTS &&
           20 * radius * lens->focal < outliner->oval_error * depth * (float)(count * count))
        count /= 2;
    return count;
}

/* `pose` is the opening's, in the camera's space. The points run clockwise seen from the front. */
static void lay_out(Outliner *outliner, const Aperture *aperture, const Transform *pose, const Lens *lens) {
    float width = aperture->opening->half_width * aperture->size;
    float height = aperture->opening->half_height * aperture->size;
    vec3s right = vec_scale(pose->basis.axis[AXIS_RIGHT], width);
    vec3s up = vec_scale(pose->basis.axis[AXIS_UP], height);

    const vec3s corners[] = {{{1, 1, 0}}, {{1, -1, 0}}, {{-1, -1, 0}}, {{-1, 1, 0}}};
    outliner->count = aperture->is_oval ? oval_point_count(outliner, height, pose->origin, lens) : 4;
    int stride = outliner->oval_points / outliner->count;
    for (int i = 0; i < outliner->count; i++) {
        vec3s unit = aperture->is_oval ? outliner->circle[i * stride] : corners[i];
        outliner->points[i] = vec_along(vec_along(pose->origin, right, unit.x), up, unit.y);
    }
}

static void cut_in_space(Outliner *outliner, const View *parent, const Lens *lens) {
    if (parent->frustum.count > FRUSTUM_EXIT) {
        Plane exit = parent->frustum.planes[FRUSTUM_EXIT];
        cut(outliner, (Plane){basis_unapply(&parent->camera.basis, exit.normal),
                              -plane_distance(exit, parent->camera.origin)});
    }
    vec3s normals[4];
    side_normals(lens, parent->scissor, GUARD_BAND, normals);
    for (int i = 0; i < 4; i++)
        cut(outliner, (Plane){normals[i], 0});
}

/* Returns the least depth. */
static float project(Outliner *outliner, const Lens *lens) {
    float least_depth = FLOAT_HUGE;
    for (int i = 0; i < outliner->count; i++) {
        vec3s point = outliner->points[i];
        float depth = float_max(-point.z, FLOAT_TINY);
        float scale = lens->focal / depth;
        outliner->points[i] = vec(lens->centre_x + point.x * scale, lens->centre_y - point.y * scale, 0);
        least_depth = float_min(least_depth, depth);
    }
    return least_depth;
}

static void cut_on_screen(Outliner *outliner, const View *parent, const OutlinePoint *bounds) {
    Scissor scissor = parent->scissor;
    cut(outliner, (Plane){vec(1, 0, 0), (float)scissor.left});
    cut(outliner, (Plane){vec(-1, 0, 0), (float)-scissor.right});
    cut(outliner, (Plane){vec(0, 1, 0), (float)scissor.top});
    cut(outliner, (Plane){vec(0, -1, 0), (float)-scissor.bottom});

    Bounds box = points_bounds(outliner->points, outliner->count);
    vec3s centre = bounds_centre(box), half = bounds_half(box);
    int count = parent->outline.count;
    for (int i = 0, previous = count - 1; i < count && outliner->count > 0; previous = i++) {
        vec3s inward = vec(bounds[previous].y - bounds[i].y, bounds[i].x - bounds[previous].x, 0);
        Plane edge = plane_through(vec(bounds[i].x, bounds[i].y, 0), inward);
        if (box_height(plane_flip(edge), centre, half) > 0)
            cut(outliner, edge);
    }
}

static void merge_close_points(Outliner *outliner) {
    int count = 0;
    for (int i = 0; i < outliner->count; i++) {
        vec3s next = i + 1 < outliner->count ? outliner->points[i + 1] : outliner->points[0];
        vec3s gap = vec_abs(vec_sub(next, outliner->points[i]));
        if (gap.x + gap.y > LEAST_EDGE)
            outliner->points[count++] = outliner->points[i];
    }
    outliner->count = count;
}

/* Takes each point's nearness from the plane, so that the cuts' errors leave the polygon flat. The plane is
 * lifted towards the eye, though never more than half way. */
static void set_nearness(Outliner *outliner, const Transform *pose, float least_depth, const Lens *lens) {
    vec3s normal = pose->basis.axis[AXIS_FACING];
    float distance = -vec_dot(normal, pose->origin);
    float lifted = float_max(distance - outliner->lift - LIFT_PER_METRE * least_depth, distance / 2);
    float scale = -1 / (lifted * lens->focal);
    for (int i = 0; i < outliner->count; i++) {
        vec3s *point = &outliner->points[i];
        vec3s ray = vec(point->x - lens->centre_x, lens->centre_y - point->y, -lens->focal);
        point->z = float_max(vec_dot(normal, ray) * scale, FLOAT_TINY);
    }
}

/* The pixels whose centres the outline may cover. */
static Scissor enclosing_scissor(const Outliner *outliner, Scissor limit) {
    Bounds box = points_bounds(outliner->points, outliner->count);
    return (Scissor){int_max((int)box.min.x, limit.left), int_max((int)box.min.y, limit.top),
                     int_min((int)box.max.x + 1, limit.right), int_min((int)box.max.y + 1, limit.bottom)};
}

Outline outline_find(Outliner *outliner, const Aperture *aperture, const View *parent,
                     const OutlinePoint *bounds, const Lens *lens) {
    const Opening *opening = aperture->opening;
    Transform pose = {.origin = vec_flush(transform_unapply(&parent->camera, opening->pose.origin))};
    for (int axis = 0; axis < 3; axis++)
        pose.basis.axis[axis] =
            vec_flush(basis_unapply(&parent->camera.basis, opening->pose.basis.axis[axis]));
    if (-vec_dot(pose.basis.axis[AXIS_FACING], pose.origin) < LEAST_DISTANCE)
        return (Outline){0};
    /* An outline runs clockwise on the screen, in a mirror too. */
    if (parent->is_mirrored)
        pose.basis.axis[AXIS_RIGHT] = vec_negate(pose.basis.axis[AXIS_RIGHT]);

    lay_out(outliner, aperture, &pose, lens);
    cut_in_space(outliner, parent, lens);
    float least_depth = project(outliner, lens);
    cut_on_screen(outliner, parent, bounds);
    merge_close_points(outliner);
    if (outliner->count < 3)
        return (Outline){0};

    Outline outline = {polygon_area(outliner->points, outliner->count),
                       enclosing_scissor(outliner, parent->scissor), least_depth};
    set_nearness(outliner, &pose, least_depth, lens);
    return outline;
}

int outline_write(const Outliner *outliner, OutlinePoint *points) {
    for (int i = 0; i < outliner->count; i++)
        points[i] = (OutlinePoint){outliner->points[i].x, outliner->points[i].y, outliner->points[i].z};
    return outliner->count;
}
