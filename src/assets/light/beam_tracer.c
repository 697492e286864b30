#include "assets/light/beam_tracer.h"

#include "base/core/list.h"

#define CUT_TOLERANCE 1e-4f

/* A face that stands no farther than this out of the opening's plane is part of its wall. */
#define WALL_TOLERANCE 3e-3f

/* A smaller cell, in square metres, is only the rounding error between two faces. */
#define MIN_AREA 2e-4f

/* A face that the rays meet at a smaller slope is edge on. */
#define MIN_SLOPE 1e-3f

/* Faces are sorted in batches of this many. The order only saves work: any gives the same surfaces. */
#define BATCH_FACES 48

enum { SIDE_PLANES = 4, VOLUME_PLANES = 6 };

typedef struct RankedFace {
    const Face *face;
    float nearest; /* z in beam space */
} RankedFace;

typedef struct Tracer {
    BeamCells *cells;
    int first;
    const BeamQuery *query;
    Plane volume[VOLUME_PLANES]; /* in the level, round all the rays */
} Tracer;

/* A surface as the rays see it. */
typedef struct Obstacle {
    BeamCell cell;
    Aabb box; /* in beam space */
} Obstacle;

vec3s beam_space_from_world(const BeamSpace *space, vec3s point) {
    vec3s local = vec_flush(transform_apply_inverse(&space->pose, point));
    return vec_flush(
        vec_scale(vec(local.x - space->slope_x * local.z, local.y - space->slope_y * local.z, local.z),
                  1 / float_max(1 + space->spread * local.z, FLOAT_TINY)));
}

vec3s beam_space_to_world(const BeamSpace *space, vec3s point) {
    vec3s local = vec(point.x + space->slope_x * point.z, point.y + space->slope_y * point.z, point.z);
    local = vec_scale(vec_flush(local), 1 / float_max(1 - space->spread * point.z, FLOAT_TINY));
    return vec_flush(transform_apply(&space->pose, local));
}

static float signed_area(const Polygon *polygon) {
    float sum = 0;
    for (int i = 0, last = polygon->count - 1; i < polygon->count; last = i++)
        sum += (polygon->points[last].x - polygon->points[i].x) *
               (polygon->points[last].y + polygon->points[i].y);
    return sum / 2;
}

/* Returns false if the polygon is too small to keep. */
static bool make_anticlockwise(Polygon *polygon) {
    float area = signed_area(polygon);
    for (int i = 0, j = polygon->count - 1; i < j && area < 0; i++, j--) {
        vec3s kept = polygon->points[i];
        polygon->points[i] = polygon->points[j];
        polygon->points[j] = kept;
    }
    return fabsf(area) > MIN_AREA;
}

float beam_cell_area(const BeamCell *cell) {
    return signed_area(&cell->outline);
}

static float depth_at(const BeamCell *cell, vec3s point) {
    return float_flush(cell->depth.x * point.x + cell->depth.y * point.y + cell->depth.z);
}

bool beam_cell_contains(const BeamCell *cell, vec3s point, float margin) {
    return point.z <= depth_at(cell, point) + margin &&
           polygon_contains(cell->outline.points, cell->outline.count, vec(0, 0, 1), point, CUT_TOLERANCE);
}

static void push_cell(BeamCells *cells, const BeamCell *cell) {
    if (signed_area(&cell->outline) > MIN_AREA &&
        POOL_RESERVE(cells->arena, cells->items, cells->capacity, cells->count + 1))
        cells->items[cells->count++] = *cell;
}

void beam_cells_add(BeamCells *cells, const Polygon *outline) {
    BeamCell cell = {.outline = *outline};
    if (make_anticlockwise(&cell.outline))
        push_cell(cells, &cell);
}

/* The upright plane that has x * across + y * along + constant > 0 in front. Returns false if there is none.
 */
static bool upright_plane(float across, float along, float constant, Plane *plane) {
    vec3s normal = vec_flush(vec(across, along, 0));
    float length = vec_length(normal);
    if (length < CUT_TOLERANCE)
        return false;
    *plane = (Plane){vec_flush(vec_scale(normal, 1 / length)), float_flush(-constant / length)};
    return true;
}

/* Writes the planes of the polygon's sides, facing inwards, and returns their number. */
static int side_planes(const Polygon *polygon, Plane *planes) {
    int count = 0;
    for (int i = 0, last = polygon->count - 1; i < polygon->count; last = i++) {
        vec3s from = polygon->points[last], way = vec_sub(polygon->points[i], from);
        count += upright_plane(-way.y, way.x, way.y * from.x - way.x * from.y, &planes[count]);
    }
    return count;
}

static bool clip_to_all(Polygon *polygon, const Plane *planes, int count) {
    for (int i = 0; i < count; i++)
        if (!polygon_clip(polygon, planes[i], CUT_TOLERANCE))
            return false;
    return true;
}

bool beam_outline_clip(Polygon *outline, const Polygon *bounds) {
    Plane sides[POLYGON_MAX_POINTS];
    return clip_to_all(outline, sides, side_planes(bounds, sides));
}

static void lay_on_surface(BeamCell *cell) {
    for (vec3s *point = cell->outline.points; point < cell->outline.points + cell->outline.count; point++)
        point->z = depth_at(cell, *point);
}

/* Gives an obstacle those rays of a cell that meet it before their present end. The rest stay convex by being
 * cut along its sides. `sides` has room for one more. */
static void split_cell(BeamCells *cells, int index, const BeamCell *obstacle, Plane *sides, int side_count) {
    vec3s gap = vec_sub(cells->items[index].depth, obstacle->depth);
    if (upright_plane(gap.x, gap.y, gap.z, &sides[side_count]))
        side_count++;
    else if (gap.z <= CUT_TOLERANCE)
        return;
    Polygon stopped;
    polygon_set(&stopped, cells->items[index].outline.points, cells->items[index].outline.count);
    if (!clip_to_all(&stopped, sides, side_count) || signed_area(&stopped) <= MIN_AREA)
        return;

    BeamCell rest = cells->items[index];
    Polygon inside = rest.outline;
    cells->items[index] = *obstacle;
    cells->items[index].outline = stopped;
    lay_on_surface(&cells->items[index]);
    for (int i = 0; i < side_count; i++) {
        polygon_set(&rest.outline, inside.points, inside.count);
        if (!polygon_clip(&rest.outline, plane_flip(sides[i]), CUT_TOLERANCE))
            continue;
        push_cell(cells, &rest);
        polygon_clip(&inside, sides[i], CUT_TOLERANCE);
    }
}

static bool may_hide(const Obstacle *obstacle, const BeamCell *cell) {
    Aabb box = aabb_of_points(cell->outline.points, cell->outline.count);
    box.min.z = -FLOAT_HUGE;
    return aabb_overlaps(&box, &obstacle->box);
}

static void apply_obstacle(const Tracer *tracer, const Obstacle *obstacle) {
    Plane sides[POLYGON_MAX_POINTS + 1];
    int side_count = side_planes(&obstacle->cell.outline, sides);
    for (int i = tracer->first, end = tracer->cells->count; i < end; i++)
        if (may_hide(obstacle, &tracer->cells->items[i]))
            split_cell(tracer->cells, i, &obstacle->cell, sides, side_count);
}

/* Takes the obstacle's outline and surface from the level to beam space. Returns false if no ray meets its
 * front. */
static bool project_obstacle(const Tracer *tracer, Obstacle *obstacle) {
    const BeamSpace *space = &tracer->query->space;
    BeamCell *cell = &obstacle->cell;
    vec3s normal = vec_flush(basis_apply_inverse(&space->pose.basis, cell->surface.normal));
    float offset = float_flush(-plane_distance(cell->surface, space->pose.origin));
    float slope = normal.x * space->slope_x + normal.y * space->slope_y + normal.z + offset * space->spread;
    if (slope > -MIN_SLOPE || !polygon_clip(&cell->outline, tracer->volume[SIDE_PLANES], WALL_TOLERANCE) ||
        !polygon_clip(&cell->outline, tracer->volume[SIDE_PLANES + 1], 0) ||
        !clip_to_all(&cell->outline, tracer->volume, SIDE_PLANES))
        return false;
    for (int i = 0; i < cell->outline.count; i++)
        cell->outline.points[i] = beam_space_from_world(space, cell->outline.points[i]);
    cell->depth = vec_flush(vec_scale(vec(-normal.x, -normal.y, offset), 1 / slope));
    cell->is_stopped = true;
    obstacle->box = aabb_of_points(cell->outline.points, cell->outline.count);
    return make_anticlockwise(&cell->outline);
}

static bool project_face(const Tracer *tracer, const Face *face, Obstacle *obstacle) {
    polygon_set(&obstacle->cell.outline, level_face_points(tracer->query->level, face), face->points.count);
    obstacle->cell.surface = face->plane;
    obstacle->cell.face = face;
    return project_obstacle(tracer, obstacle);
}

static bool may_meet(const Tracer *tracer, const Aabb *box) {
    vec3s centre = aabb_centre(*box), half = aabb_half_extents(*box);
    for (const Plane *plane = tracer->volume; plane < tracer->volume + VOLUME_PLANES; plane++)
        if (plane_distance(*plane, centre) + vec_dot(vec_abs(plane->normal), half) < 0)
            return false;
    return true;
}

static void apply_blocker(const Tracer *tracer, const BeamBlocker *blocker) {
    const Transform *pose = &blocker->pose;
    Aabb box = aabb_of_box(pose, blocker->half_extents);
    for (int side = may_meet(tracer, &box) ? 0 : 6; side < 6; side++) {
        int axis = side / 2, across = (axis + 1) % 3, along = (axis + 2) % 3;
        vec3s normal = vec_scale(pose->basis.axis[axis], side % 2 ? 1.0f : -1.0f);
        Transform flat = {{{pose->basis.axis[across], pose->basis.axis[along], normal}},
                          vec_along(pose->origin, normal, blocker->half_extents.raw[axis])};
        Obstacle obstacle = {.cell.surface = plane_through(flat.origin, normal)};
        polygon_set_rectangle(&obstacle.cell.outline, &flat, blocker->half_extents.raw[across],
                              blocker->half_extents.raw[along]);
        if (project_obstacle(tracer, &obstacle))
            apply_obstacle(tracer, &obstacle);
    }
}

static Aabb cells_box(const Tracer *tracer) {
    Aabb box = AABB_EMPTY;
    for (int i = tracer->first; i < tracer->cells->count; i++) {
        const Polygon *outline = &tracer->cells->items[i].outline;
        box = aabb_union(box, aabb_of_points(outline->points, outline->count));
    }
    return box;
}

/* Front to back, so that a hidden face splits nothing, and most are never tried. */
static void apply_batch(const Tracer *tracer, const RankedFace *batch, int count) {
    Obstacle obstacle;
    for (int i = 0; i < count && batch[i].nearest < cells_box(tracer).max.z; i++)
        if (project_face(tracer, batch[i].face, &obstacle))
            apply_obstacle(tracer, &obstacle);
}

static void apply_faces(const Tracer *tracer, Aabb bounds) {
    RankedFace batch[BATCH_FACES];
    int count = 0;
    Obstacle obstacle;
    FaceQuery search = level_query_faces(tracer->query->level, bounds);
    for (const Face *face; (face = face_query_next(&search));) {
        if (!surface_in(face->surface, SURFACES_STOP_SIGHT) ||
            (face->owner != ENTITY_NONE && !tracer->query->meets_props) || !may_meet(tracer, &face->bounds) ||
            !project_face(tracer, face, &obstacle))
            continue;
        int place = count++;
        for (; place > 0 && batch[place - 1].nearest > obstacle.box.min.z; place--)
            batch[place] = batch[place - 1];
        batch[place] = (RankedFace){face, obstacle.box.min.z};
        if (count == BATCH_FACES) {
            apply_batch(tracer, batch, count);
            count = 0;
        }
    }
    apply_batch(tracer, batch, count);
}

/* Finds the planes round the rays of a box in beam space, and returns the bounds of those in the level. */
static Aabb enclose_rays(Tracer *tracer, Aabb box) {
    const BeamSpace *space = &tracer->query->space;
    for (int side = 0; side < SIDE_PLANES; side++) {
        int axis = side / 2;
        float sign = side % 2 ? -1.0f : 1.0f, edge = (side % 2 ? box.max : box.min).raw[axis];
        vec3s point = VEC_ZERO, normal = VEC_ZERO;
        point.raw[axis] = edge;
        normal.raw[axis] = sign;
        normal.z = float_flush(-sign * ((axis ? space->slope_y : space->slope_x) + space->spread * edge));
        tracer->volume[side] = plane_transform(&space->pose, plane_through(point, vec_normalize(normal)));
    }
    Plane start = plane_through(space->pose.origin, space->pose.basis.axis[AXIS_FACING]);
    tracer->volume[SIDE_PLANES] = start;
    tracer->volume[SIDE_PLANES + 1] = plane_flip((Plane){start.normal, start.offset + tracer->query->reach});

    Aabb bounds = AABB_EMPTY;
    box.min.z = 0;
    for (int corner = 0; corner < 8; corner++)
        bounds = aabb_include(bounds, beam_space_to_world(space, aabb_corner(box, corner)));
    return (Aabb){vec_max(bounds.min, tracer->query->bounds.min),
                  vec_min(bounds.max, tracer->query->bounds.max)};
}

void beam_trace(BeamCells *cells, int first, const BeamQuery *query) {
    if (first == cells->count)
        return;
    for (BeamCell *cell = cells->items + first; cell < cells->items + cells->count; cell++) {
        cell->depth = vec(0, 0, beam_space_depth(&query->space, query->reach));
        cell->is_stopped = false;
        cell->face = NULL;
        lay_on_surface(cell);
    }
    Tracer tracer = {cells, first, query};
    Aabb bounds = enclose_rays(&tracer, cells_box(&tracer));
    for (int i = 0; i < query->blocker_count; i++)
        apply_blocker(&tracer, &query->blockers[i]);
    apply_faces(&tracer, aabb_expand(bounds, WALL_TOLERANCE));
}
