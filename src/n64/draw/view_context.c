#include "n64/draw/view_context.h"

/* Polygons are clipped this many subpixels inside the guard band, so that rounding leaves them within it. */
#define GUARD_SLACK 64

/* What is this near in front of a cutout's wall counts as the wall. */
#define WALL_THICKNESS 0.002f

/* Two polygons that are clipped along one line may leave a hairline between them once their vertices are
 * rounded. So a view reaches this many subpixels past its spill planes, and a cutout past its surround and
 * any edge that it shares with its parent's. */
#define OVERLAP 1.4f

/* In pixels. */
#define SHARED_EDGE_GAP 0.05f

static const SpillPlanes no_spill_planes;

void context_init(ViewContext *context, const Transform *camera, Projection projection, Scissor scissor,
                  DepthRange range) {
    int x = (int)projection.centre_x, y = (int)projection.centre_y;
    Scissor guard = scissor_in_subpixels(
        (Scissor){x - GUARD_PIXELS, y - GUARD_PIXELS, x + GUARD_PIXELS, y + GUARD_PIXELS});
    /* The half makes truncation round. */
    projection = (Projection){projection.centre_x * SUBPIXELS + 0.5f, projection.centre_y * SUBPIXELS + 0.5f,
                              projection.focal * SUBPIXELS};
    *context = (ViewContext){
        .from_world = transform_inverse(camera),
        .eye = camera->origin,
        .projection = projection,
        .box = scissor_in_subpixels(scissor),
        .guard = guard,
        .guard_planes =
            {{vec(projection.focal, 0, (float)(guard.left + GUARD_SLACK) - projection.centre_x), 0},
             {vec(-projection.focal, 0, projection.centre_x - (float)(guard.right - GUARD_SLACK)), 0},
             {vec(0, -projection.focal, (float)(guard.top + GUARD_SLACK) - projection.centre_y), 0},
             {vec(0, projection.focal, projection.centre_y - (float)(guard.bottom - GUARD_SLACK)), 0}},
        .range = range,
        .spill = &no_spill_planes,
        .occluder_body = BODY_NONE,
        .share = (float)(scissor.right - scissor.left + scissor.bottom - scissor.top) / (float)(2 * (x + y)),
    };
}

void context_narrow(ViewContext *context, Scissor scissor) {
    context->box = scissor_in_subpixels(scissor);
}

/* Returns OUT_OF_SIGHT if none of the polygon shows, and otherwise the bits of OUT_OF_RANGE. */
static unsigned project_polygon(const ViewContext *context, const ClipPolygon *polygon, TriangleFan *fan) {
    Scissor box = {INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN};
    fan->count = polygon->count;
    ScreenVertex *vertex = fan->vertices;
    for (const ClipVertex *corner = polygon->vertices; corner < polygon->vertices + polygon->count;
         corner++, vertex++) {
        float inverse_depth = 0;
        int x = 0, y = 0;
        unsigned out = context_place(context, corner->at, vertex, &inverse_depth, &x, &y);
        if (out)
            return out;
        box = (Scissor){int_min(box.left, x), int_min(box.top, y), int_max(box.right, x),
                        int_max(box.bottom, y)};
        vertex->color = corner->color;
        screen_vertex_map(vertex, corner->s, corner->t, -corner->at.z, inverse_depth);
    }
    fan->box = box;
    const Scissor *guard = &context->guard;
    if (!context_may_show(context, box))
        return OUT_OF_SIGHT;
    return box.left < guard->left || box.right > guard->right || box.top < guard->top ||
                   box.bottom > guard->bottom
               ? OUT_GUARD
               : 0;
}

/* The guard planes that cut a polygon, one bit each. The guard band is a square about the centre of
 * projection. */
static unsigned guards_crossed(const ViewContext *context, const ClipPolygon *polygon) {
    const float slope = (GUARD_PIXELS * SUBPIXELS - GUARD_SLACK - 1) / context->projection.focal;
    unsigned crossed = 0;
    for (const ClipVertex *corner = polygon->vertices; corner < polygon->vertices + polygon->count;
         corner++) {
        const float reach = -corner->at.z * slope;
        crossed |= (corner->at.x < -reach ? 1U : 0) | (corner->at.x > reach ? 2U : 0) |
                   (corner->at.y > reach ? 4U : 0) | (corner->at.y < -reach ? 8U : 0);
    }
    return crossed;
}

bool context_clip(const ViewContext *context, ClipPolygon *polygon, TriangleFan *fan) {
    int behind = 0;
    for (int i = 0; i < polygon->count; i++)
        behind += polygon->vertices[i].at.z > -NEAR_CLIP_DEPTH;
    unsigned out = behind > 0 ? OUT_NEAR : project_polygon(context, polygon, fan);
    if (out == 0 || out == OUT_OF_SIGHT)
        return out == 0;
    static const Plane near = {{{0, 0, -1}}, NEAR_CLIP_DEPTH};
    return behind < polygon->count &&
           clip_to_planes(polygon, context->guard_planes, guards_crossed(context, polygon)) &&
           (behind == 0 || clip_split(polygon, &near, NULL)) && project_polygon(context, polygon, fan) == 0;
}

void context_draw(const ViewContext *context, ClipPolygon *polygon) {
    TriangleFan fan;
    if (context_clip(context, polygon, &fan))
        triangles_fan(fan.vertices, fan.count);
}

bool context_clip_spill(const ViewContext *context, ClipPolygon *polygon) {
    if (context->spill->count == 0)
        return true;
    const Plane *edges = context->spill->planes;
    const BoundingSphere sphere = clip_bounding_sphere(polygon);
    uint32_t crossed = 0;
    for (int i = 0; i < context->spill->count; i++) {
        float height = plane_distance(edges[i], sphere.centre);
        if (height < -sphere.radius)
            return false;
        crossed |= (uint32_t)(height <= sphere.radius) << i;
    }
    return clip_to_planes(polygon, edges, crossed);
}

/* The direction from the eye to a point on the screen, at a depth of the focal length. */
static vec3s ray_to(const ViewContext *context, ScreenPoint point) {
    const Projection *projection = &context->projection;
    return vec(point.x * SUBPIXELS + 0.5f - projection->centre_x,
               projection->centre_y - 0.5f - point.y * SUBPIXELS, -projection->focal);
}

vec3s context_unproject(const ViewContext *context, ScreenPoint point) {
    float inverse_depth = float_clamp(point.inverse_depth, 0.001f, 1 / NEAR_CLIP_DEPTH / 2);
    return vec_scale(ray_to(context, point), 1 / (inverse_depth * context->projection.focal));
}

static Plane plane_through_eye(vec3s from, vec3s along) {
    vec3s normal = vec_cross(from, along);
    return (Plane){
        vec_scale(normal, 1 / sqrtf(float_max(vec_length_squared(normal), FLOAT_TINY * FLOAT_TINY))), 0};
}

static Plane moved_out(const ViewContext *context, Plane edge, float subpixels) {
    edge.normal.z -= subpixels / context->projection.focal * (1 - edge.normal.z * edge.normal.z);
    return edge;
}

static bool is_on_polygon(const Frame *frame, const View *view, ScreenPoint from, ScreenPoint to) {
    const ScreenPoint *points = frame->polygon_points + view->polygon.first;
    const float x = (from.x + to.x) / 2, y = (from.y + to.y) / 2;
    for (int i = 0, previous = view->polygon.count - 1; i < view->polygon.count; previous = i++) {
        float across = points[i].x - points[previous].x, down = points[i].y - points[previous].y;
        if (across * (y - points[i].y) - down * (x - points[i].x) <
            SHARED_EDGE_GAP * (fabsf(across) + fabsf(down)))
            return true;
    }
    return false;
}

static void find_surround(const ViewContext *context, const Opening *opening, PortalCutout *cutout) {
    vec3s centre = transform_apply(&context->from_world, opening->pose.origin);
    vec3s right = basis_apply(&context->from_world.basis, opening->pose.basis.axis[AXIS_RIGHT]);
    vec3s up = basis_apply(&context->from_world.basis, opening->pose.basis.axis[AXIS_UP]);
    for (int side = 0; side < 4; side++) {
        float half = side % 2 ? opening->half_height : opening->half_width;
        vec3s middle = vec_flush(vec_along(centre, side % 2 ? up : right, side < 2 ? half : -half));
        Plane edge = plane_through_eye(middle, vec_flush(side % 2 ? right : up));
        cutout->surround[side] =
            moved_out(context, plane_distance(edge, centre) < 0 ? plane_flip(edge) : edge, OVERLAP);
    }
}

void cutout_from_view(const ViewContext *context, const Frame *frame, const View *child,
                      PortalCutout *cutout) {
    const ScreenPoint *points = frame->polygon_points + child->polygon.first;
    const int count = child->polygon.count;
    cutout->box = scissor_in_subpixels(child->scissor);

    cutout->wall = plane_flip(plane_transform(&context->from_world, child->wall));
    cutout->wall.offset -= WALL_THICKNESS;

    /* Every fourth edge first: those cut the wall into a few large pieces, and leave only small corners. */
    static const int starts[] = {0, 2, 1, 3};
    cutout->edge_count = 0;
    for (int pass = 0; pass < COUNT_OF(starts); pass++)
        for (int i = starts[pass]; i < count && cutout->edge_count < CUTOUT_MAX_EDGES;
             i += COUNT_OF(starts)) {
            vec3s from = ray_to(context, points[i]);
            vec3s along = vec_sub(ray_to(context, points[i + 1 < count ? i + 1 : 0]), from);
            if (fabsf(along.x) + fabsf(along.y) < 0.05f)
                continue; /* too short to have a direction */
            Plane edge = plane_through_eye(from, along);
            bool is_shared = child->depth > 1 && is_on_polygon(frame, &frame->views[child->parent], points[i],
                                                               points[i + 1 < count ? i + 1 : 0]);
            cutout->edges[cutout->edge_count++] =
                is_shared ? moved_out(context, edge, OVERLAP * (float)(child->depth - 1)) : edge;
        }

    /* From very near its plane, the rectangle's edges have no trustworthy sides. */
    cutout->surround_count = child->surround && cutout->wall.offset > WELL_BEHIND ? 4 : 0;
    if (cutout->surround_count > 0)
        find_surround(context, child->surround, cutout);
}

void cutout_from_occluder(const ViewContext *context, const Occluder *occluder, PortalCutout *cutout) {
    cutout->box = context->box;
    cutout->wall = plane_transform(&context->from_world, occluder->planes[OCCLUDER_FACE]);
    cutout->edge_count = OCCLUDER_FACE;
    cutout->surround_count = 0;
    for (int i = 0; i < OCCLUDER_FACE; i++)
        cutout->edges[i] = plane_transform(&context->from_world, occluder->planes[i]);
}

/* How many corners of a box on the screen are behind a plane through the eye. */
static int corners_behind(const ViewContext *context, Scissor box, const Plane *plane) {
    const Projection *projection = &context->projection;
    float left = plane->normal.x * ((float)box.left - projection->centre_x),
          right = plane->normal.x * ((float)box.right - projection->centre_x);
    float ahead = plane->normal.z * projection->focal;
    float top = ahead - plane->normal.y * (projection->centre_y - (float)box.top),
          bottom = ahead - plane->normal.y * (projection->centre_y - (float)box.bottom);
    return (left < top) + (right < top) + (left < bottom) + (right < bottom);
}

/* The cutout's edges that reach into `box`, one bit each. One with all the box behind it is enough. */
static uint32_t edges_into(const ViewContext *context, const PortalCutout *cutout, Scissor box) {
    uint32_t edges = 0;
    for (int i = 0; i < cutout->edge_count; i++) {
        int behind = corners_behind(context, box, &cutout->edges[i]);
        if (behind == 4)
            return 1U << i;
        edges |= (uint32_t)(behind > 0) << i;
    }
    return edges;
}

void cutout_find_spill_planes(const ViewContext *context, const PortalCutout *cutout, SpillPlanes *spill) {
    const Scissor own = cutout->box;
    uint32_t edges = 0;
    for (const PortalCutout *earlier = context->cutouts; earlier < cutout; earlier++)
        if (scissor_overlaps(earlier->box, own))
            edges |= edges_into(
                context, cutout,
                (Scissor){int_max(own.left, earlier->box.left), int_max(own.top, earlier->box.top),
                          int_min(own.right, earlier->box.right), int_min(own.bottom, earlier->box.bottom)});
    spill->count = 0;
    for (int i = 0; i < context->spill->count; i++)
        if (corners_behind(context, own, &context->spill->planes[i]) > 0)
            spill->planes[spill->count++] = context->spill->planes[i];

    /* A cutout is within its parent's, so all its own edges would do for the parent's planes too. */
    if (spill->count + __builtin_popcount(edges) > cutout->edge_count) {
        spill->count = 0;
        edges = ~0U;
    }
    for (int i = 0; i < cutout->edge_count; i++)
        if (edges >> i & 1)
            spill->planes[spill->count++] = moved_out(context, cutout->edges[i], OVERLAP);
}
