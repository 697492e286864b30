#include "n64/draw/canvas.h"

/* How far from the lens's centre a triangle may reach, in pixels. More saves cuts, and costs precision. */
#define GUARD_PIXELS 440

/* Shards are cut this many subpixels inside the guard, so that rounding leaves them within it. */
#define GUARD_SLACK 64

static const Confines unconfined;

void canvas_open(Canvas *canvas, const Transform *camera, Lens lens, Scissor scissor, DepthRange range) {
    int x = (int)lens.centre_x, y = (int)lens.centre_y;
    Scissor guard = scissor_in_subpixels(
        (Scissor){x - GUARD_PIXELS, y - GUARD_PIXELS, x + GUARD_PIXELS, y + GUARD_PIXELS});
    /* The half makes truncation round. */
    lens = (Lens){lens.centre_x * SUBPIXELS + 0.5f, lens.centre_y * SUBPIXELS + 0.5f, lens.focal * SUBPIXELS};
    *canvas = (Canvas){
        .from_world = transform_inverse(camera),
        .eye = camera->origin,
        .lens = lens,
        .box = scissor_in_subpixels(scissor),
        .guard = guard,
        .guard_planes = {{vec(lens.focal, 0, (float)(guard.left + GUARD_SLACK) - lens.centre_x), 0},
                         {vec(-lens.focal, 0, lens.centre_x - (float)(guard.right - GUARD_SLACK)), 0},
                         {vec(0, -lens.focal, (float)(guard.top + GUARD_SLACK) - lens.centre_y), 0},
                         {vec(0, lens.focal, lens.centre_y - (float)(guard.bottom - GUARD_SLACK)), 0}},
        .range = range,
        .confines = &unconfined,
        .screening = BODY_NONE,
        .share = (float)(scissor.right - scissor.left + scissor.bottom - scissor.top) / (float)(2 * (x + y)),
    };
}

void canvas_narrow(Canvas *canvas, Scissor scissor) {
    canvas->box = scissor_in_subpixels(scissor);
}

/* Returns OUT_OF_SIGHT if none of it shows, and otherwise the bits of OUT_OF_RANGE. */
static unsigned project_shard(const Canvas *canvas, const Shard *shard, Fan *fan) {
    Scissor box = {INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN};
    fan->count = shard->count;
    ScreenVertex *vertex = fan->vertices;
    for (const Corner *corner = shard->corners; corner < shard->corners + shard->count; corner++, vertex++) {
        float nearness = 0;
        int x = 0, y = 0;
        unsigned out = canvas_place(canvas, corner->at, vertex, &nearness, &x, &y);
        if (out)
            return out;
        box = (Scissor){int_min(box.left, x), int_min(box.top, y), int_max(box.right, x),
                        int_max(box.bottom, y)};
        vertex->color = corner->color;
        screen_vertex_map(vertex, corner->s, corner->t, -corner->at.z, nearness);
    }
    fan->box = box;
    const Scissor *sight = &canvas->box, *guard = &canvas->guard;
    if (box.right < sight->left || box.left > sight->right || box.bottom < sight->top ||
        box.top > sight->bottom)
        return OUT_OF_SIGHT;
    return box.left < guard->left || box.right > guard->right || box.top < guard->top ||
                   box.bottom > guard->bottom
               ? OUT_GUARD
               : 0;
}

/* The guard planes that cut a shard, one bit each. The guard is a square about the middle of the lens. */
static unsigned guards_crossed(const Canvas *canvas, const Shard *shard) {
    const float slope = (GUARD_PIXELS * SUBPIXELS - GUARD_SLACK - 1) / canvas->lens.focal;
    unsigned crossed = 0;
    for (const Corner *corner = shard->corners; corner < shard->corners + shard->count; corner++) {
        const float reach = -corner->at.z * slope;
        crossed |= (corner->at.x < -reach ? 1U : 0) | (corner->at.x > reach ? 2U : 0) |
                   (corner->at.y > reach ? 4U : 0) | (corner->at.y < -reach ? 8U : 0);
    }
    return crossed;
}

bool canvas_crop(const Canvas *canvas, Shard *shard, Fan *fan) {
    int behind = 0;
    for (int i = 0; i < shard->count; i++)
        behind += shard->corners[i].at.z > -CANVAS_NEAR;
    unsigned out = behind > 0 ? OUT_NEAR : project_shard(canvas, shard, fan);
    if (out == 0 || out == OUT_OF_SIGHT)
        return out == 0;
    static const Plane near = {{{0, 0, -1}}, CANVAS_NEAR};
    return behind < shard->count && shard_cut(shard, canvas->guard_planes, guards_crossed(canvas, shard)) &&
           (behind == 0 || shard_split(shard, &near, NULL)) && project_shard(canvas, shard, fan) == 0;
}

void canvas_fill(const Canvas *canvas, Shard *shard) {
    Fan fan;
    if (canvas_crop(canvas, shard, &fan))
        triangles_fan(fan.vertices, fan.count);
}

bool canvas_confine(const Canvas *canvas, Shard *shard) {
    if (canvas->confines->count == 0)
        return true;
    const Plane *edges = canvas->confines->planes;
    const Ball ball = shard_ball(shard);
    uint32_t crossed = 0;
    for (int i = 0; i < canvas->confines->count; i++) {
        float height = plane_distance(edges[i], ball.centre);
        if (height < -ball.radius)
            return false;
        crossed |= (uint32_t)(height <= ball.radius) << i;
    }
    return shard_cut(shard, edges, crossed);
}

/* The planes that cut a window out of one shard. */
typedef struct Cutter {
    const Plane *edges;
    uint32_t crossed; /* one bit for each that has some of the shard behind it */
    bool is_through_wall;
} Cutter;

/* Returns false if the window takes nothing from it. */
static bool find_cutter(const Window *window, const Shard *shard, Cutter *cutter) {
    Reach behind = shard_reach(shard, &window->wall);
    if (behind.most <= 0)
        return false;
    bool is_rough = window->surround_count > 0 && behind.most > WELL_BEHIND;
    *cutter = (Cutter){is_rough ? window->surround : window->edges, 0, behind.least <= 0};
    for (int i = 0; i < (is_rough ? window->surround_count : window->edge_count); i++) {
        Reach inside = shard_reach(shard, &cutter->edges[i]);
        if (inside.most <= 0)
            return false;
        cutter->crossed |= (uint32_t)(inside.least <= 0) << i;
    }
    return true;
}

static void paint_around(const Canvas *canvas, const Window *window, Shard *shard, Fan *fan,
                         const Painter *painter);

/* `fan` is scratch once the shard has been split, so one serves every piece. */
__attribute__((noinline)) static bool paint_pieces(const Canvas *canvas, const Window *window, Shard *shard,
                                                   Fan *fan, const Painter *painter) {
    Cutter cutter;
    if (!find_cutter(window, shard, &cutter))
        return false;
    Shard piece;
    uint32_t cuts = cutter.crossed << 1 | cutter.is_through_wall;
    for (int i = 0; cuts >> i && shard->count > 0; i++) {
        if (!(cuts >> i & 1))
            continue;
        shard_split(shard, i == 0 ? &window->wall : &cutter.edges[i - 1], &piece);
        if (piece.count > 0 && project_shard(canvas, &piece, fan) == 0)
            paint_around(canvas, window + 1, &piece, fan, painter);
    }
    return true;
}

static void paint_around(const Canvas *canvas, const Window *window, Shard *shard, Fan *fan,
                         const Painter *painter) {
    for (const Window *end = canvas->windows + canvas->window_count; window < end; window++)
        if (scissors_overlap(window->box, fan->box) && paint_pieces(canvas, window, shard, fan, painter))
            return;
    if (painter->paint)
        painter->paint(painter->context, shard, fan);
    else
        triangles_fan(fan->vertices, fan->count);
}

void canvas_paint_around_windows(const Canvas *canvas, Shard *shard, Fan *fan, Painter painter) {
    paint_around(canvas, canvas->windows, shard, fan, &painter);
}
