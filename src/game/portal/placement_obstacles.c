#include "game/portal/placement_obstacles.h"

#include "game/queries.h"
#include "game/systems/panel_gel.h"
#include "level/level.h"
#include "physics/portal/carve.h"

/* A face that reaches no farther than this into a cell is not in it. */
#define CELL_TOLERANCE 1e-3f

#define MAX_WHITE_FACES 96

/* What stands on the wall is outlined where it cuts a plane this far before it. */
#define SECTION_HEIGHT 5e-3f

/* A box that comes this near to the wall meets it. */
#define BOX_REACH 0.1f

/* An edge is a seam where there is more white this far beyond it. Shorter pieces of edge are rounding. */
#define SEAM_WIDTH 1e-3f
#define MIN_EDGE 4e-3f

/* A convex piece of the wall that takes portals, if only where it has white gel. */
typedef struct WhitePolygon {
    const vec3s *points;
    int count;
} WhitePolygon;

typedef struct PlacementQuery {
    const Game *game;
    const Transform *aim;
    vec3s reach; /* half the size of the window, in the space of `aim` */
    Aabb window;
    PlacementObstacles *obstacles;
    bool overflowed;
    int white_count;
    WhitePolygon whites[MAX_WHITE_FACES];
    Polygon panel_face; /* empty unless the wall is a panel's */
} PlacementQuery;

/* Adds a segment or convex polygon, given in world space, if it is in the window. */
static void query_add_obstacle(PlacementQuery *query, const vec3s *points, int count) {
    PlacementObstacle obstacle = {.count = int_min(count, OBSTACLE_MAX_POINTS)};
    Aabb box = AABB_EMPTY, window = aabb_around(VEC_ZERO, query->reach);
    for (int i = 0; i < obstacle.count; i++) {
        vec3s local = vec_flush(transform_apply_inverse(query->aim, points[i]));
        obstacle.points[i] = (vec2s){{local.x, local.y}};
        box = aabb_include(box, vec(local.x, local.y, 0));
    }
    if (!aabb_overlaps(&box, &window))
        return;
    query->overflowed |= query->obstacles->count == MAX_OBSTACLES;
    if (!query->overflowed)
        query->obstacles->items[query->obstacles->count++] = obstacle;
}

/* The cells of a face that lie in the window, in the space of its grid. */
typedef struct PaintCellRange {
    const Face *face;
    Transform grid;
    int32_t left, right, bottom, top;
} PaintCellRange;

static PaintCellRange cells_in_window(const PlacementQuery *query, const Face *face) {
    Transform grid = paint_grid(&query->game->paint, face);
    Aabb part = {vec_max(face->bounds.min, query->window.min), vec_min(face->bounds.max, query->window.max)};
    Transform seen = transform_relative(&grid, &(Transform){BASIS_IDENTITY, aabb_centre(part)});
    part = aabb_expand(aabb_of_box(&seen, aabb_half_extents(part)), -CELL_TOLERANCE);
    return (PaintCellRange){face,
                            grid,
                            paint_cell_of(part.min.x),
                            paint_cell_of(part.max.x),
                            paint_cell_of(part.min.y),
                            paint_cell_of(part.max.y)};
}

/* A bit for each bare cell of a row, from the left. The window is under 64 cells across, however it is
 * turned. */
static uint64_t bare_cells(const PlacementQuery *query, const PaintCellRange *cells, int32_t row) {
    uint64_t bare = 0;
    for (int32_t column = cells->left; column <= cells->right && column < cells->left + 63; column++)
        bare |= (uint64_t)(paint_cell(&query->game->paint, cells->face, column, row) != GEL_WHITE)
                << (column - cells->left);
    return bare;
}

static void add_bare_block(PlacementQuery *query, const PaintCellRange *cells, int32_t left, int32_t right,
                           int32_t bottom, int32_t top) {
    Polygon block;
    polygon_set(&block, level_face_points(query->game->level, cells->face), cells->face->points.count);
    const int32_t edges[] = {left, -right, bottom, -top};
    for (int side = 0; side < COUNT_OF(edges); side++) {
        vec3s inward = vec_scale(cells->grid.basis.axis[side / 2], side % 2 ? -1 : 1);
        polygon_clip(&block, (Plane){inward, (float)edges[side] * PAINT_CELL}, CELL_TOLERANCE);
    }
    if (block.count > 0)
        query_add_obstacle(query, block.points, block.count);
}

/* Adds the cells of a dark face that white gel does not cover, and returns whether it covers any. Each run of
 * cells is one obstacle, and rows that are alike are joined. */
static bool query_add_bare_cells(PlacementQuery *query, const Face *face) {
    PaintCellRange cells = cells_in_window(query, face);
    uint64_t all = ((uint64_t)1 << int_clamp(cells.right - cells.left + 1, 0, 63)) - 1, bare = 0;
    bool any_white = false;
    for (int32_t row = cells.bottom, first_row = row; row <= cells.top + 1; row++) {
        uint64_t next = row <= cells.top ? bare_cells(query, &cells, row) : 0;
        any_white |= row <= cells.top && next != all;
        for (int start = 0, end = 0; next != bare && bare >> start != 0; start = end) {
            for (end = start + 1; (bare >> end & 1) == (bare >> start & 1);)
                end++;
            if (bare >> start & 1)
                add_bare_block(query, &cells, cells.left + start, cells.left + end, first_row, row);
        }
        first_row = next != bare ? row : first_row;
        bare = next;
    }
    return any_white;
}

bool face_is_white_at(const Game *game, const Face *face, vec3s point) {
    return face->surface == SURFACE_WHITE ||
           (face->surface == SURFACE_DARK && paint_at(&game->paint, face, point) == GEL_WHITE);
}

static bool find_panel_face(const Game *game, const Transform *pose, Polygon *face) {
    for (BodyId id = 0; id < game->world.body_count; id++)
        if (game->world.bodies[id].type == BODY_KINEMATIC && panel_takes_portals(game, id) &&
            kinematic_face_at(&game->world.colliders[id], pose, face) &&
            panel_surface_towards(game, id, pose->basis.axis[AXIS_FACING]) == SURFACE_WHITE)
            return true;
    face->count = 0;
    return false;
}

bool wall_is_white_at(const Game *game, const Transform *pose) {
    Plane plane = plane_through(pose->origin, pose->basis.axis[AXIS_FACING]);
    FaceQuery search = level_query_faces(game->level, aabb_around(pose->origin, vec_splat(SECTION_HEIGHT)));
    for (const Face *face; (face = face_query_next(&search));) {
        const vec3s *points = level_face_points(game->level, face);
        if (face_lies_in(face, points, plane) &&
            polygon_contains(points, face->points.count, plane.normal, pose->origin, SEAM_WIDTH) &&
            face_is_white_at(game, face, pose->origin))
            return true;
    }
    Polygon face;
    return find_panel_face(game, pose, &face);
}

typedef struct EdgeInterval {
    float from, to;
} EdgeInterval;

/* The interval of the line `start + along * t` that lies on `white`. */
static EdgeInterval interval_on(WhitePolygon white, vec3s normal, vec3s start, vec3s along) {
    const vec3s *points = white.points;
    EdgeInterval interval = {-FLOAT_HUGE, FLOAT_HUGE};
    for (int i = 0, previous = white.count - 1; i < white.count; previous = i++) {
        vec3s inward = vec_cross(normal, vec_sub(points[i], points[previous]));
        float inside = vec_dot(inward, vec_sub(start, points[i])), rate = vec_dot(inward, along);
        if (rate > FLOAT_TINY)
            interval.from = float_max(interval.from, -inside / rate);
        else if (rate < -FLOAT_TINY)
            interval.to = float_min(interval.to, -inside / rate);
        else if (inside < 0)
            return (EdgeInterval){0, -1};
    }
    return interval;
}

/* Adds the parts of a white face's edge that have no white beyond them. */
static void add_open_edge(PlacementQuery *query, vec3s from, vec3s to) {
    vec3s along = vec_normalize(vec_sub(to, from));
    vec3s beyond = vec_along(from, vec_cross(along, query->aim->basis.axis[AXIS_FACING]), SEAM_WIDTH);
    EdgeInterval seams[MAX_WHITE_FACES];
    int seam_count = 0;
    for (int i = 0; i < query->white_count; i++) {
        seams[seam_count] = interval_on(query->whites[i], query->aim->basis.axis[AXIS_FACING], beyond, along);
        if (seams[seam_count].from < seams[seam_count].to)
            seam_count++;
    }
    float length = vec_distance(from, to);
    for (float done = 0; done < length;) {
        EdgeInterval next = {length, length};
        for (int i = 0; i < seam_count; i++)
            if (seams[i].to > done && seams[i].from < next.from)
                next = seams[i];
        if (next.from > done + MIN_EDGE)
            query_add_obstacle(query,
                               (vec3s[]){vec_along(from, along, done), vec_along(from, along, next.from)}, 2);
        done = next.to;
    }
}

/* Adds the line along which a face cuts the plane just before the wall. */
static void add_section(PlacementQuery *query, const Face *face, Plane wall) {
    const vec3s *points = level_face_points(query->game->level, face);
    vec3s ends[2];
    int count = 0;
    for (int i = 0, previous = face->points.count - 1; i < face->points.count && count < 2; previous = i++) {
        float before = plane_distance(wall, points[previous]) - SECTION_HEIGHT,
              after = plane_distance(wall, points[i]) - SECTION_HEIGHT;
        if ((before < 0) != (after < 0))
            ends[count++] = vec_lerp(points[previous], points[i], before / (before - after));
    }
    if (count == 2)
        query_add_obstacle(query, ends, 2);
}

/* A dark face is part of the white surface if it has white gel, and then its bare cells are obstacles. */
static bool is_whitened(PlacementQuery *query, const Face *face) {
    if (face->surface != SURFACE_DARK || !face_takes_gel(face) || query->game->paint.tile_count == 0)
        return false;
    int before = query->obstacles->count;
    bool any_white = query_add_bare_cells(query, face);
    query->obstacles->count = any_white ? query->obstacles->count : before;
    return any_white;
}

/* On the level's own wall an opaque solid needs no outline, as the white ends where it stands. */
static void add_faces(PlacementQuery *query, Plane wall) {
    bool on_panel = find_panel_face(query->game, query->aim, &query->panel_face);
    if (on_panel)
        query->whites[query->white_count++] =
            (WhitePolygon){query->panel_face.points, query->panel_face.count};
    FaceQuery search = level_query_faces(query->game->level, query->window);
    for (const Face *face; (face = face_query_next(&search)) && !query->overflowed;) {
        const vec3s *points = level_face_points(query->game->level, face);
        if (!on_panel && face_lies_in(face, points, wall) &&
            (face->surface == SURFACE_WHITE || is_whitened(query, face))) {
            query->whites[query->white_count++] = (WhitePolygon){points, face->points.count};
            query->overflowed |= query->white_count == MAX_WHITE_FACES;
        } else if (on_panel || face->owner != ENTITY_NONE ||
                   !surface_in(face->surface, SURFACES_STOP_SIGHT)) {
            add_section(query, face, wall);
        }
    }
    for (const WhitePolygon *white = query->whites;
         white < query->whites + query->white_count && !query->overflowed; white++)
        for (int k = 0, previous = white->count - 1; k < white->count; previous = k++)
            add_open_edge(query, white->points[previous], white->points[k]);
}

/* Adds the part of the wall that a box stands on. */
static void add_box(PlacementQuery *query, const Transform *pose, vec3s half) {
    Aabb near = aabb_expand(aabb_of_box(pose, half), BOX_REACH);
    if (!aabb_overlaps(&near, &query->window))
        return;
    vec3s facing = query->aim->basis.axis[AXIS_FACING];
    Polygon outline;
    polygon_set_rectangle(&outline, query->aim, 2 * query->reach.x, 2 * query->reach.y);
    for (int side = 0; side < 6; side++) {
        vec3s inward = vec_scale(pose->basis.axis[side / 2], side % 2 ? 1 : -1);
        Plane plane =
            plane_through(vec_along(pose->origin, inward, -half.raw[side / 2] - SEAM_WIDTH), inward);
        float lean = vec_dot(inward, facing);
        plane.offset -= lean * (lean > 0 ? BOX_REACH : SECTION_HEIGHT);
        polygon_clip(&outline, plane, 0);
    }
    if (outline.count > 0)
        query_add_obstacle(query, outline.points, outline.count);
}

static void add_rectangle(PlacementQuery *query, const Transform *pose, float half_width, float half_height,
                          Plane wall) {
    if (fabsf(vec_dot(pose->basis.axis[AXIS_FACING], wall.normal)) < HORIZONTAL_COSINE ||
        fabsf(plane_distance(wall, pose->origin)) > SECTION_HEIGHT)
        return;
    Polygon outline;
    polygon_set_rectangle(&outline, pose, half_width, half_height);
    query_add_obstacle(query, outline.points, outline.count);
}

/* A device that faces into the wall is on the other side of it. */
static void add_footprint(PlacementQuery *query, const Footprint *footprint, Plane wall) {
    float height = plane_distance(wall, footprint->pose.origin);
    vec3s facing = footprint->pose.basis.axis[AXIS_FACING];
    if (height < -DEVICE_SINK_DEPTH || height > MOUNTING_DISTANCE || vec_dot(facing, wall.normal) < -0.5f)
        return;
    Transform box = {footprint->pose.basis,
                     vec_along(footprint->pose.origin, facing, (footprint->depth - BOX_REACH) / 2)};
    add_box(query, &box,
            vec(footprint->half_width - SEAM_WIDTH, footprint->half_height - SEAM_WIDTH,
                (footprint->depth + BOX_REACH) / 2));
}

static void add_entities(PlacementQuery *query, const Game *game, OpeningId portal, Plane wall) {
    const World *world = &game->world;
    for (OpeningId id = 0; id < world->opening_count; id++) {
        const Opening *opening = &world->openings[id];
        if (id != portal && opening->placed && vec_dot(opening_facing(opening), wall.normal) > 0)
            add_rectangle(query, &opening->pose, opening->half_width, opening->half_height, wall);
    }
    for (int i = 0; i < game->footprint_count; i++)
        add_footprint(query, &game->footprints[i], wall);
    for (BodyId id = 0; id < world->body_count; id++)
        if (world->bodies[id].type == BODY_KINEMATIC && world->bodies[id].present &&
            !world->bodies[id].is_bridge)
            add_box(query, &world->colliders[id].pose, world->bodies[id].half_extents);
    FOR_EACH_ENTITY (game, id, ENTITY_FIZZLER) {
        const EntityDef *def = &game->level->entities[id];
        if (game->entities[id].active)
            add_box(query, &(Transform){BASIS_IDENTITY, aabb_centre(def->box)}, aabb_half_extents(def->box));
    }
}

bool obstacles_gather(const Game *game, OpeningId portal, const Transform *aim, vec3s reach,
                      PlacementObstacles *obstacles) {
    PlacementQuery query = {game, aim, reach, aabb_of_box(aim, reach), obstacles};
    obstacles->count = 0;
    Plane wall = plane_through(aim->origin, aim->basis.axis[AXIS_FACING]);
    add_faces(&query, wall);
    add_entities(&query, game, portal, wall);
    return !query.overflowed;
}

bool obstacles_gather_bare(const Game *game, const Transform *aim, PlacementObstacles *obstacles) {
    vec3s reach = vec(PORTAL_HALF_WIDTH, PORTAL_HALF_HEIGHT, OBSTACLE_WINDOW_DEPTH);
    PlacementQuery query = {game, aim, reach, aabb_of_box(aim, reach), obstacles};
    obstacles->count = 0;
    if (find_panel_face(game, aim, &query.panel_face))
        return true;
    FaceQuery search = level_query_faces(game->level, query.window);
    for (const Face *face; (face = face_query_next(&search));)
        if (face->surface == SURFACE_DARK &&
            face_lies_in(face, level_face_points(game->level, face),
                         plane_through(aim->origin, aim->basis.axis[AXIS_FACING])))
            query_add_bare_cells(&query, face);
    return !query.overflowed;
}
