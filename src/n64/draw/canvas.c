#include "n64/draw/canvas.h"

/* How far from the lens's centre a triangle may reach, in pixels. More saves cuts, and costs precision. */
#define GUARD_PIXELS 440

/* Shards are cut this many subpixels inside the guard, so that rounding leaves them within it. */
#define GUARD_SLACK 64

/* What is this near before a window's wall counts as the wall. */
#define WALL_THICKNESS 0.002f

static Scissor in_subpixels(Scissor scissor, int margin) {
    return (Scissor){(scissor.left - margin) * SUBPIXELS, (scissor.top - margin) * SUBPIXELS,
                     (scissor.right + margin) * SUBPIXELS, (scissor.bottom + margin) * SUBPIXELS};
}

void canvas_open(Canvas *canvas, const Transform *camera, Lens lens, Scissor scissor, DepthRange range) {
    int x = (int)lens.centre_x, y = (int)lens.centre_y;
    Scissor guard = in_subpixels((Scissor){x, y, x, y}, GUARD_PIXELS);
    /* The half makes truncation round. */
    lens = (Lens){lens.centre_x * SUBPIXELS + 0.5f, lens.centre_y * SUBPIXELS + 0.5f, lens.focal * SUBPIXELS};
    *canvas = (Canvas){
        .from_world = transform_inverse(camera),
        .eye = camera->origin,
        .lens = lens,
        .box = in_subpixels(scissor, 0),
        .guard = guard,
        .guard_planes = {{vec(lens.focal, 0, (float)(guard.left + GUARD_SLACK) - lens.centre_x), 0},
                         {vec(-lens.focal, 0, lens.centre_x - (float)(guard.right - GUARD_SLACK)), 0},
                         {vec(0, -lens.focal, (float)(guard.top + GUARD_SLACK) - lens.centre_y), 0},
                         {vec(0, lens.focal, lens.centre_y - (float)(guard.bottom - GUARD_SLACK)), 0}},
        .range = range,
        .share = (float)(scissor.right - scissor.left + scissor.bottom - scissor.top) / (float)(2 * (x + y)),
    };
}

void canvas_narrow(Canvas *canvas, Scissor scissor) {
    canvas->box = in_subpixels(scissor, 0);
}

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

void canvas_find_window(const Canvas *canvas, const Frame *frame, const View *child, Window *window) {
    const OutlinePoint *points = frame->outline_points + child->outline.first;
    const int count = child->outline.count;
    window->box = in_subpixels(child->scissor, 0);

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
            vec3s normal = vec_cross(from, along);
            window->edges[window->edge_count++] =
                (Plane){vec_scale(normal, 1 / sqrtf(vec_length_squared(normal))), 0};
        }
}

/* Returns the OUT_ bits that any corner has, or OUT_OF_SIGHT alone if all are beyond one side. */
static unsigned project_shard(const Canvas *canvas, const Shard *shard, Fan *fan) {
    unsigned any = 0, all = OUT_OF_SIGHT;
    fan->count = shard->count;
    for (int i = 0; i < shard->count; i++) {
        const Corner *corner = &shard->corners[i];
        ScreenVertex *vertex = &fan->vertices[i];
        float nearness = 0;
        unsigned out = canvas_project(canvas, corner->at, vertex, &nearness);
        any |= out;
        all &= out;
        if (any & OUT_OF_RANGE)
            continue;
        vertex->color = corner->color;
        screen_vertex_map(vertex, corner->s, corner->t, -corner->at.z, nearness);
    }
    return all ? OUT_OF_SIGHT : any & OUT_OF_RANGE;
}

bool canvas_crop(const Canvas *canvas, Shard *shard, Fan *fan) {
    int behind = 0;
    for (int i = 0; i < shard->count; i++)
        behind += shard->corners[i].at.z > -CANVAS_NEAR;
    unsigned out = behind > 0 ? OUT_NEAR : project_shard(canvas, shard, fan);
    if (out == 0 || out == OUT_OF_SIGHT)
        return out == 0;
    for (int side = 0; side < COUNT_OF(canvas->guard_planes); side++)
        if (!shard_split(shard, &canvas->guard_planes[side], NULL))
            return false;
    static const Plane near = {{{0, 0, -1}}, CANVAS_NEAR};
    return shard_split(shard, &near, NULL) && project_shard(canvas, shard, fan) == 0;
}

void canvas_fill(const Canvas *canvas, Shard *shard) {
    Fan fan;
    if (canvas_crop(canvas, shard, &fan))
        triangles_fan(fan.vertices, fan.count);
}

bool canvas_confine(const Canvas *canvas, Shard *shard) {
    if (!canvas->confines)
        return true;
    const Plane *edges = canvas->confines->edges;
    const Ball ball = shard_ball(shard);
    uint32_t crossed = 0;
    for (int i = 0; i < canvas->confines->edge_count; i++) {
        float height = plane_distance(edges[i], ball.centre);
        if (height < -ball.radius)
            return false;
        crossed |= (uint32_t)(height <= ball.radius) << i;
    }
    for (int i = 0; crossed >> i; i++)
        if (crossed >> i & 1 && !shard_split(shard, &edges[i], NULL))
            return false;
    return true;
}

static Scissor box_round(const ScreenVertex *vertices, int count) {
    Scissor box = {INT16_MAX, INT16_MAX, INT16_MIN, INT16_MIN};
    for (int i = 0; i < count; i++) {
        int x = vertices[i].x, y = vertices[i].y;
        box = (Scissor){int_min(box.left, x), int_min(box.top, y), int_max(box.right, x),
                        int_max(box.bottom, y)};
    }
    return box;
}

Scissor fan_box(const Fan *fan) {
    return box_round(fan->vertices, fan->count);
}

bool canvas_may_cut(const Canvas *canvas, const ScreenVertex *vertices, int count) {
    Scissor box = box_round(vertices, count);
    for (int i = 0; i < canvas->window_count; i++)
        if (scissors_overlap(canvas->windows[i].box, box))
            return true;
    return false;
}

static bool window_hides_part(const Window *window, const Shard *shard, const Scissor *box) {
    if (!scissors_overlap(window->box, *box) || !shard_reaches(shard, &window->wall))
        return false;
    for (int i = 0; i < window->edge_count; i++)
        if (!shard_reaches(shard, &window->edges[i]))
            return false;
    return true;
}

/* `fan` is scratch once the shard has been split, so one serves every piece. */
static void paint_around(const Canvas *canvas, int first, Shard *shard, Fan *fan, Painter painter) {
    const Window *window = canvas->windows + first, *end = canvas->windows + canvas->window_count;
    if (window < end) {
        Scissor box = fan_box(fan);
        while (window < end && !window_hides_part(window, shard, &box))
            window++;
    }
    if (window == end) {
        if (painter.paint)
            painter.paint(painter.context, shard, fan);
        else
            triangles_fan(fan->vertices, fan->count);
        return;
    }
    Shard piece;
    const Ball ball = shard_ball(shard);
    for (int i = -1; i < window->edge_count && shard->count > 0; i++) {
        if (i >= 0 && plane_distance(window->edges[i], ball.centre) > ball.radius)
            continue;
        shard_split(shard, i < 0 ? &window->wall : &window->edges[i], &piece);
        if (piece.count > 0 && project_shard(canvas, &piece, fan) == 0)
            paint_around(canvas, (int)(window - canvas->windows) + 1, &piece, fan, painter);
    }
}

void canvas_paint_around_windows(const Canvas *canvas, Shard *shard, Fan *fan, Painter painter) {
    paint_around(canvas, 0, shard, fan, painter);
}
