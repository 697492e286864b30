/* Finds the planes that part a view from its children, and those from each other. */
#include "n64/draw/canvas.h"

/* What is this near before a window's wall counts as the wall. */
#define WALL_THICKNESS 0.002f

/* Two polygons that are cut along one line may leave a hairline between them once their corners are rounded.
 * So a view reaches this many subpixels past its confines, and a window past its surround and any edge that
 * it shares with its parent's. */
#define OVERLAP 1.4f

/* In pixels. */
#define SHARED_EDGE_GAP 0.05f

/* The way from the eye to a point on the screen, at a depth of the focal length. */
static vec3s ray_to(const Canvas *canvas, OutlinePoint point) {
    const Lens *lens = &canvas->lens;
    return vec(point.x * SUBPIXELS + 0.5f - lens->centre_x, lens->centre_y - 0.5f - point.y * SUBPIXELS,
               -lens->focal);
}

vec3s canvas_unproject(const Canvas *canvas, OutlinePoint point) {
    float nearness = float_clamp(point.nearness, 0.001f, 1 / CANVAS_NEAR / 2);
    return vec_scale(ray_to(canvas, point), 1 / (nearness * canvas->lens.focal));
}

static Plane plane_through_eye(vec3s from, vec3s along) {
    vec3s normal = vec_cross(from, along);
    return (Plane){
        vec_scale(normal, 1 / sqrtf(float_max(vec_length_squared(normal), FLOAT_TINY * FLOAT_TINY))), 0};
}

static Plane moved_out(const Canvas *canvas, Plane edge, float subpixels) {
    edge.normal.z -= subpixels / canvas->lens.focal * (1 - edge.normal.z * edge.normal.z);
    return edge;
}

static bool is_on_outline(const Frame *frame, const View *view, OutlinePoint from, OutlinePoint to) {
    const OutlinePoint *points = frame->outline_points + view->outline.first;
    const float x = (from.x + to.x) / 2, y = (from.y + to.y) / 2;
    for (int i = 0, previous = view->outline.count - 1; i < view->outline.count; previous = i++) {
        float across = points[i].x - points[previous].x, down = points[i].y - points[previous].y;
        if (across * (y - points[i].y) - down * (x - points[i].x) <
            SHARED_EDGE_GAP * (fabsf(across) + fabsf(down)))
            return true;
    }
    return false;
}

static void find_surround(const Canvas *canvas, const Opening *opening, Window *window) {
    vec3s centre = transform_apply(&canvas->from_world, opening->pose.origin);
    vec3s right = basis_apply(&canvas->from_world.basis, opening->pose.basis.axis[AXIS_RIGHT]);
    vec3s up = basis_apply(&canvas->from_world.basis, opening->pose.basis.axis[AXIS_UP]);
    for (int side = 0; side < 4; side++) {
        float half = side % 2 ? opening->half_height : opening->half_width;
        vec3s middle = vec_flush(vec_along(centre, side % 2 ? up : right, side < 2 ? half : -half));
        Plane edge = plane_through_eye(middle, vec_flush(side % 2 ? right : up));
        window->surround[side] =
            moved_out(canvas, plane_distance(edge, centre) < 0 ? plane_flip(edge) : edge, OVERLAP);
    }
}

void canvas_find_window(const Canvas *canvas, const Frame *frame, const View *child, Window *window) {
    const OutlinePoint *points = frame->outline_points + child->outline.first;
    const int count = child->outline.count;
    window->box = scissor_in_subpixels(child->scissor);

    window->wall = plane_flip(plane_transform(&canvas->from_world, child->wall));
    window->wall.offset -= WALL_THICKNESS;

    /* Every fourth edge first: those cut the wall into a few large pieces, and leave only small corners. */
    static const int starts[] = {0, 2, 1, 3};
    window->edge_count = 0;
    for (int pass = 0; pass < COUNT_OF(starts); pass++)
        for (int i = starts[pass]; i < count && window->edge_count < WINDOW_MAX_EDGES;
             i += COUNT_OF(starts)) {
            vec3s from = ray_to(canvas, points[i]);
            vec3s along = vec_sub(ray_to(canvas, points[i + 1 < count ? i + 1 : 0]), from);
            if (fabsf(along.x) + fabsf(along.y) < 0.05f)
                continue; /* too short to have a direction */
            Plane edge = plane_through_eye(from, along);
            bool is_shared = child->depth > 1 && is_on_outline(frame, &frame->views[child->parent], points[i],
                                                               points[i + 1 < count ? i + 1 : 0]);
            window->edges[window->edge_count++] =
                is_shared ? moved_out(canvas, edge, OVERLAP * (float)(child->depth - 1)) : edge;
        }

    /* From very near its plane, the rectangle's edges have no trustworthy sides. */
    window->surround_count = child->surround && window->wall.offset > WELL_BEHIND ? 4 : 0;
    if (window->surround_count > 0)
        find_surround(canvas, child->surround, window);
}

void canvas_find_blind_window(const Canvas *canvas, const BlindSpot *spot, Window *window) {
    window->box = canvas->box;
    window->wall = plane_transform(&canvas->from_world, spot->planes[BLIND_SPOT_FACE]);
    window->edge_count = BLIND_SPOT_FACE;
    window->surround_count = 0;
    for (int i = 0; i < BLIND_SPOT_FACE; i++)
        window->edges[i] = plane_transform(&canvas->from_world, spot->planes[i]);
}

/* How many corners of a box on the screen are behind a plane through the eye. */
static int corners_behind(const Canvas *canvas, Scissor box, const Plane *plane) {
    const Lens *lens = &canvas->lens;
    float left = plane->normal.x * ((float)box.left - lens->centre_x),
          right = plane->normal.x * ((float)box.right - lens->centre_x);
    float ahead = plane->normal.z * lens->focal;
    float top = ahead - plane->normal.y * (lens->centre_y - (float)box.top),
          bottom = ahead - plane->normal.y * (lens->centre_y - (float)box.bottom);
    return (left < top) + (right < top) + (left < bottom) + (right < bottom);
}

/* The window's edges that reach into `box`, one bit each. If one has all the box behind it, that is enough.
 */
static uint32_t edges_into(const Canvas *canvas, const Window *window, Scissor box) {
    uint32_t edges = 0;
    for (int i = 0; i < window->edge_count; i++) {
        int behind = corners_behind(canvas, box, &window->edges[i]);
        if (behind == 4)
            return 1U << i;
        edges |= (uint32_t)(behind > 0) << i;
    }
    return edges;
}

void canvas_find_confines(const Canvas *canvas, const Window *window, Confines *confines) {
    const Scissor own = window->box;
    uint32_t edges = 0;
    for (const Window *earlier = canvas->windows; earlier < window; earlier++)
        if (scissors_overlap(earlier->box, own))
            edges |= edges_into(
                canvas, window,
                (Scissor){int_max(own.left, earlier->box.left), int_max(own.top, earlier->box.top),
                          int_min(own.right, earlier->box.right), int_min(own.bottom, earlier->box.bottom)});
    confines->count = 0;
    for (int i = 0; i < canvas->confines->count; i++)
        if (corners_behind(canvas, own, &canvas->confines->planes[i]) > 0)
            confines->planes[confines->count++] = canvas->confines->planes[i];

    /* A window is within its parent's, so all its own edges would do for those too. */
    if (confines->count + __builtin_popcount(edges) > window->edge_count) {
        confines->count = 0;
        edges = ~0U;
    }
    for (int i = 0; i < window->edge_count; i++)
        if (edges >> i & 1)
            confines->planes[confines->count++] = moved_out(canvas, window->edges[i], OVERLAP);
}
