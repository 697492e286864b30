#include "n64/draw/cutter.h"

typedef struct Corner {
    float x, y, inverse_depth; /* in the camera's space, over the depth */
    ScreenVertex screen;
} Corner;

/* A convex polygon. Pieces share their corners. */
typedef struct Piece {
    int count;
    const Corner *corners[CLIP_MAX_VERTICES];
} Piece;

typedef struct Cutter {
    const ViewContext *context;
    FanDrawer drawer;
    TriangleFan *fan; /* scratch, for every piece */
} Cutter;

/* How far a corner is in front of a plane through the eye, over its depth. */
static inline float height_over_edge(vec3s normal, const Corner *corner) {
    return normal.x * corner->x + normal.y * corner->y - normal.z;
}

static inline float height_over(Plane plane, const Corner *corner) {
    return height_over_edge(plane.normal, corner) - plane.offset * corner->inverse_depth;
}

static void blend_corners(const ViewContext *context, Corner *out, const Corner *from, const Corner *to,
                          float amount) {
    out->x = float_lerp(from->x, to->x, amount);
    out->y = float_lerp(from->y, to->y, amount);
    out->inverse_depth = float_lerp(from->inverse_depth, to->inverse_depth, amount);
    out->screen.x = (int16_t)(int)(context->projection.centre_x + out->x * context->projection.focal);
    out->screen.y = (int16_t)(int)(context->projection.centre_y - out->y * context->projection.focal);
    out->screen.depth = context_depth(context, out->inverse_depth);
    out->screen.color = clip_blend_colors(from->screen.color, to->screen.color, amount);
    screen_vertex_blend_mapping(&out->screen, &from->screen, &to->screen, amount);
}

/* Keeps in `piece` what is in front of `plane`, and moves the rest to `behind`. Any new corners are the two
 * `cuts`. A full piece loses a corner rather than gain one. */
static void split(const ViewContext *context, Piece *piece, Plane plane, Piece *behind, Corner cuts[2]) {
    const int count = piece->count;
    float heights[CLIP_MAX_VERTICES], most = 0;
    int highest = 0, front_count = 0;
    for (int i = 0; i < count; i++) {
        const float height = heights[i] = height_over(plane, piece->corners[i]);
        front_count += height > 0;
        highest = height > most ? i : highest;
        most = float_max(most, height);
    }
    behind->count = 0;
    if (front_count == count)
        return;
    if (front_count == 0) {
        for (; behind->count < count; behind->count++)
            behind->corners[behind->count] = piece->corners[behind->count];
        piece->count = 0;
        return;
    }

    /* Walking out from the highest corner finds one run, even where rounding has dented the polygon. */
    int last_front = highest, first_behind, last_behind, first_front = highest;
    while (heights[first_behind = last_front + 1 < count ? last_front + 1 : 0] > 0)
        last_front = first_behind;
    while (heights[last_behind = (first_front > 0 ? first_front : count) - 1] > 0)
        first_front = last_behind;
    blend_corners(context, &cuts[0], piece->corners[last_front], piece->corners[first_behind],
                  heights[last_front] / (heights[last_front] - heights[first_behind]));
    blend_corners(context, &cuts[1], piece->corners[first_front], piece->corners[last_behind],
                  heights[first_front] / (heights[first_front] - heights[last_behind]));

    const Corner **out = behind->corners;
    *out++ = &cuts[1];
    *out++ = &cuts[0];
    for (int i = first_behind; i != first_front && out < behind->corners + CLIP_MAX_VERTICES;
         i = i + 1 < count ? i + 1 : 0)
        *out++ = piece->corners[i];
    behind->count = (int)(out - behind->corners);

    const Corner *front[CLIP_MAX_VERTICES];
    int kept = 0;
    for (int i = first_front; i != first_behind; i = i + 1 < count ? i + 1 : 0)
        front[kept++] = piece->corners[i];
    for (int i = 0; i < kept; i++)
        piece->corners[i] = front[i];
    for (int i = 0; i < 2 && kept < CLIP_MAX_VERTICES; i++)
        piece->corners[kept++] = &cuts[i];
    piece->count = kept;
}

/* The planes that take a cutout out of one piece. */
typedef struct CutoutPlanes {
    const Plane *edges;
    uint32_t crossed; /* bit 0 for the wall and then one for each edge, if some of the piece is behind it */
} CutoutPlanes;

/* Returns false if the cutout takes nothing from the piece. */
static bool find_cutout_planes(const PortalCutout *cutout, const Piece *piece, CutoutPlanes *planes) {
    const Corner *const *end = piece->corners + piece->count;
    int beyond = 0;
    bool is_rough = false;
    for (const Corner *const *corner = piece->corners; corner < end; corner++) {
        const float height = height_over(cutout->wall, *corner);
        beyond += height > 0;
        is_rough |= height > WELL_BEHIND * (*corner)->inverse_depth;
    }
    if (beyond == 0)
        return false;
    is_rough &= cutout->surround_count > 0;
    *planes = (CutoutPlanes){is_rough ? cutout->surround : cutout->edges, beyond < piece->count};
    const int edge_count = is_rough ? cutout->surround_count : cutout->edge_count;
    for (int i = 0; i < edge_count; i++) {
        const vec3s normal = planes->edges[i].normal;
        int inside = 0;
        for (const Corner *const *corner = piece->corners; corner < end; corner++)
            inside += height_over_edge(normal, *corner) > 0;
        if (inside == 0)
            return false;
        planes->crossed |= (uint32_t)(inside < piece->count) << (i + 1);
    }
    return true;
}

static void draw_fan(const FanDrawer *drawer, const TriangleFan *fan) {
    if (drawer->draw)
        drawer->draw(drawer->user, fan);
    else
        triangles_fan(fan->vertices, fan->count);
}

static void draw_piece(const Cutter *cutter, const PortalCutout *cutout, Piece *piece);

/* Returns false, having drawn nothing, if the cutout takes nothing from the piece. */
__attribute__((noinline)) static bool draw_round_cutout(const Cutter *cutter, const PortalCutout *cutout,
                                                        Piece *piece) {
    CutoutPlanes planes;
    if (!find_cutout_planes(cutout, piece, &planes))
        return false;
    Corner cuts[2 * (1 + CUTOUT_MAX_EDGES)], *next_cuts = cuts;
    Piece outside;
    for (int i = 0; planes.crossed >> i && piece->count > 0; i++) {
        if (!(planes.crossed >> i & 1))
            continue;
        split(cutter->context, piece, i == 0 ? cutout->wall : planes.edges[i - 1], &outside, next_cuts);
        if (outside.count == 0)
            continue;
        next_cuts += 2;
        draw_piece(cutter, cutout + 1, &outside);
    }
    return true;
}

/* Draws what `cutout` and those after it leave of the piece. */
static void draw_piece(const Cutter *cutter, const PortalCutout *cutout, Piece *piece) {
    const ViewContext *context = cutter->context;
    Scissor box = {INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN};
    for (int i = 0; i < piece->count; i++) {
        const ScreenVertex *at = &piece->corners[i]->screen;
        box = (Scissor){int_min(box.left, at->x), int_min(box.top, at->y), int_max(box.right, at->x),
                        int_max(box.bottom, at->y)};
    }
    if (!context_may_show(context, box))
        return;
    for (; cutout < context->cutouts + context->cutout_count; cutout++)
        if (scissor_overlaps(cutout->box, box) && draw_round_cutout(cutter, cutout, piece))
            return;
    cutter->fan->count = piece->count;
    for (int i = 0; i < piece->count; i++)
        cutter->fan->vertices[i] = piece->corners[i]->screen;
    draw_fan(&cutter->drawer, cutter->fan);
}

__attribute__((noinline)) static void cut_polygon(const Cutter *cutter, const PortalCutout *first,
                                                  const ClipPolygon *polygon) {
    Corner corners[CLIP_MAX_VERTICES];
    Piece piece;
    piece.count = polygon->count;
    for (int i = 0; i < piece.count; i++) {
        const vec3s *at = &polygon->vertices[i].at;
        const float inverse_depth = -1 / at->z;
        corners[i] =
            (Corner){at->x * inverse_depth, at->y * inverse_depth, inverse_depth, cutter->fan->vertices[i]};
        piece.corners[i] = &corners[i];
    }
    draw_piece(cutter, first, &piece);
}

static bool reaches_beyond(const ClipPolygon *polygon, Plane wall) {
    for (int i = 0; i < polygon->count; i++)
        if (plane_distance(wall, polygon->vertices[i].at) > 0)
            return true;
    return false;
}

void context_draw_around_cutouts(const ViewContext *context, const ClipPolygon *polygon, TriangleFan *fan,
                                 FanDrawer drawer) {
    for (const PortalCutout *cutout = context->cutouts; cutout < context->cutouts + context->cutout_count;
         cutout++) {
        if (scissor_overlaps(cutout->box, fan->box) && reaches_beyond(polygon, cutout->wall)) {
            cut_polygon(&(Cutter){context, drawer, fan}, cutout, polygon);
            return;
        }
    }
    draw_fan(&drawer, fan);
}
