#include "physics/portal/carve.h"

#include <string.h>

#include "level/capacity.h"

#define POINTS_PER_FACE 6

/* Room for the frame and for the pieces that holes make. */
#define SPARE_FACES 96

#define WALL_TOLERANCE 4e-3f
#define CUT_TOLERANCE 1e-4f

/* Matter that comes this near to a carried opening covers it. A wall that lies in its plane does not. */
#define COVER_HEIGHT (WALL_TOLERANCE + 1e-3f)
#define MAX_COVER_CUTS 12

/* The AABB of the trigger volume that the opening would have at `pose`. */
static Aabb opening_range(const Opening *opening, const Transform *pose) {
    Aabb local = opening_trigger_volume(opening);
    Transform centred = {pose->basis, transform_apply(pose, aabb_centre(local))};
    return aabb_expand(aabb_of_box(&centred, aabb_half_extents(local)), WALL_TOLERANCE);
}

typedef struct CarvedMeshSize {
    int faces, points;
} CarvedMeshSize;

static CarvedMeshSize measure(const Level *level, Aabb range) {
    CarvedMeshSize size = {0, 0};
    FaceQuery search = level_query_faces(level, range);
    for (const Face *face; (face = face_query_next(&search)); size.faces++)
        size.points += face->points.count + 1;
    return size;
}

void carve_reserve(Arena *arena, const Level *level, Opening *opening, const Transform *fixed) {
    CarvedMeshSize size = {int_min(level->face_count, MAX_LOCAL_FACES), 0};
    if (fixed)
        size = measure(level, opening_range(opening, fixed));
    else
        size.points = int_min(measure(level, aabb_expand(level->bounds, OPENING_REACH)).points,
                              MAX_LOCAL_FACES * POINTS_PER_FACE);
    CarvedMesh *mesh = &opening->mesh;
    mesh->face_capacity = size.faces + SPARE_FACES;
    mesh->point_capacity = size.points + SPARE_FACES * POINTS_PER_FACE;
    mesh->faces = ARENA_NEW(arena, Face, mesh->face_capacity);
    mesh->points = ARENA_NEW(arena, vec3s, mesh->point_capacity);
}

bool carve_has_room(const Level *level, const Opening *opening, const Transform *pose) {
    CarvedMeshSize size = measure(level, opening_range(opening, pose));
    return size.faces + SPARE_FACES <= opening->mesh.face_capacity &&
           size.points + SPARE_FACES * POINTS_PER_FACE <= opening->mesh.point_capacity;
}

bool face_lies_in(const Face *face, const vec3s *points, Plane plane) {
    return vec_dot(face->plane.normal, plane.normal) > 0.9999f &&
           fabsf(plane_distance(plane, points[0])) < WALL_TOLERANCE;
}

bool carve_to_front(Polygon *polygon, const Face *face, Plane plane) {
    return face_lies_in(face, polygon->points, plane) || polygon_clip(polygon, plane, CUT_TOLERANCE);
}

static void add_piece(CarvedMesh *mesh, const Face *source, const vec3s *points, int count) {
    if (mesh->face_count == mesh->face_capacity || mesh->point_count + count > mesh->point_capacity)
        return;
    Face *face = &mesh->faces[mesh->face_count++];
    *face = *source;
    face->bounds = aabb_of_points(points, count);
    face->points = (Span){mesh->point_count, count};
    memcpy(mesh->points + mesh->point_count, points, (size_t)count * sizeof *points);
    mesh->point_count += count;
}

static bool opening_pierces(const World *world, const Opening *opening, const Face *face,
                            const Polygon *polygon) {
    if (!world_is_passable(world, opening) || !face_lies_in(face, polygon->points, opening_plane(opening)))
        return false;
    Aabb piece = aabb_expand(aabb_of_points(polygon->points, polygon->count), WALL_TOLERANCE);
    return aabb_overlaps(&piece, &opening->aabb);
}

/* Adds what is left of `polygon` once the holes of the openings from `first` on are cut. Uses up `polygon`.
 */
static void add_with_holes(const World *world, Opening *opening, const Aabb *range, const Face *face,
                           Polygon *polygon, OpeningId first) {
    for (OpeningId id = first; id < world->opening_count; id++) {
        const Opening *hole = &world->openings[id];
        if (hole->carrier != opening->carrier || !aabb_overlaps(range, &hole->aabb) ||
            !opening_pierces(world, hole, face, polygon))
            continue;
        /* Peels off what lies beyond each side of the hole in turn. The rest is the hole. */
        for (int side = 0; side < OPENING_FRAME_FACES && polygon->count > 0; side++) {
            vec3s corners[4];
            Plane inward =
                opening_frame_face(&hole->pose, hole->half_width, hole->half_height, side, corners).plane;
            Polygon beyond = *polygon;
            if (polygon_clip(&beyond, plane_flip(inward), CUT_TOLERANCE))
                add_with_holes(world, opening, range, face, &beyond, id + 1);
            polygon_clip(polygon, inward, CUT_TOLERANCE);
        }
        return;
    }
    Aabb piece = aabb_of_points(polygon->points, polygon->count);
    if (aabb_overlaps(&piece, range))
        add_piece(&opening->mesh, face, polygon->points, polygon->count);
}

bool kinematic_face_at(const Collider *panel, const Transform *pose, Polygon *face) {
    vec3s normal = basis_apply_inverse(&panel->pose.basis, pose->basis.axis[AXIS_FACING]);
    vec3s local = transform_apply_inverse(&panel->pose, pose->origin);
    int k = vec_largest_axis(vec_abs(normal)), u = (k + 1) % 3;
    Aabb box = aabb_expand(aabb_around(VEC_ZERO, panel->half_extents), WALL_TOLERANCE);
    if (fabsf(normal.raw[k]) < 0.9999f || !aabb_contains(&box, local) ||
        local.raw[k] * float_sign(normal.raw[k]) < panel->half_extents.raw[k] - WALL_TOLERANCE)
        return false;
    vec3s facing = vec_scale(panel->pose.basis.axis[k], float_sign(normal.raw[k]));
    Transform side = {basis_facing(facing, panel->pose.basis.axis[u]),
                      vec_along(panel->pose.origin, facing, panel->half_extents.raw[k])};
    polygon_set_rectangle(face, &side, panel->half_extents.raw[(k + 2) % 3], panel->half_extents.raw[u]);
    return true;
}

/* A kinematic body lies behind a portal on it, and so meets nothing that is in the portal. Its face serves
 * as the wall. */
static void add_panel_wall(const World *world, Opening *opening, const Aabb *range) {
    Face wall = {.plane = opening_plane(opening), .surface = SURFACE_WHITE, .owner = ENTITY_NONE};
    Polygon polygon;
    for (BodyId id = 0; id < world->body_count; id++) {
        const Body *body = &world->bodies[id];
        bool may_bear = opening_is_carried(opening) ? id == opening->carrier
                                                    : body->type == BODY_KINEMATIC &&
                                                          body->surface == SURFACE_WHITE && !body->is_carrier;
        if (may_bear && kinematic_face_at(&world->colliders[id], &opening->pose, &polygon))
            add_with_holes(world, opening, range, &wall, &polygon, 0);
    }
}

/* Finds what `point` is inside, if anything. Faces are one-sided, so a ray from air meets one, and the way
 * back from there meets none. */
static bool find_matter(const Level *level, vec3s point, vec3s direction, int32_t *surface) {
    static const SurfaceMask MOST_OPAQUE_FIRST[] = {SURFACES_STOP_SIGHT, SURFACES_STOP_SHOTS};
    vec3s way = vec_scale(direction, level_diameter(level));
    const FaceHit ahead = level_raycast(level, point, way, SURFACES_STOP_BODIES);
    *surface = SURFACE_DARK;
    if (!ahead.face)
        return true;
    way = vec_flush(vec_scale(way, -ahead.fraction * 0.99f));
    const Face *exit = level_raycast(level, vec_sub(point, way), way, SURFACES_STOP_BODIES).face,
               *inner = NULL;
    for (int i = 0; i < COUNT_OF(MOST_OPAQUE_FIRST) && exit && !inner; i++)
        inner = level_raycast(level, vec_sub(point, way), way, MOST_OPAQUE_FIRST[i]).face;
    if (exit)
        *surface = (inner ? inner : exit)->surface;
    return exit != NULL;
}

/* Splits `piece` by the planes of the faces that are left in `search`, as in building a BSP tree. Each leaf
 * is then all in air or all in matter. Uses up `piece`, which lies COVER_HEIGHT before the opening. */
static void add_caps(const Level *level, Opening *opening, Polygon *piece, FaceQuery search, int cuts) {
    for (const Face *face; cuts < MAX_COVER_CUTS && (face = face_query_next(&search));) {
        Polygon front = *piece, back = *piece;
        const Aabb bounds = aabb_expand(aabb_of_points(piece->points, piece->count), CUT_TOLERANCE);
        if (aabb_overlaps(&bounds, &face->bounds) &&
            polygon_clip(&front, face->plane, OPENING_PLANE_TOLERANCE) &&
            polygon_clip(&back, plane_flip(face->plane), OPENING_PLANE_TOLERANCE)) {
            add_caps(level, opening, &front, search, ++cuts);
            *piece = back;
        }
    }
    Face cap = {.plane = plane_flip(opening_plane(opening)), .owner = ENTITY_NONE};
    /* The ray is askew, so that it does not run along a face. */
    const vec3s direction = basis_apply(&opening->pose.basis, vec(0.173f, 0.291f, 0.941f));
    if (!find_matter(level, points_mean(piece->points, piece->count), direction, &cap.surface))
        return;
    vec3s points[POLYGON_MAX_POINTS];
    for (int i = 0; i < piece->count; i++)
        points[i] = vec_along(piece->points[piece->count - 1 - i], cap.plane.normal, COVER_HEIGHT);
    add_piece(&opening->mesh, &cap, points, piece->count);
}

/* Matter has faces only where it meets air, so nothing else would stop an image that comes out into it. */
static void cap_covered_parts(const Level *level, Opening *opening) {
    const Transform before = {opening->pose.basis,
                              vec_along(opening->pose.origin, opening_facing(opening), COVER_HEIGHT)};
    Polygon whole;
    polygon_set_rectangle(&whole, &before, opening->half_width, opening->half_height);
    add_caps(level, opening, &whole, level_query_faces(level, aabb_of_points(whole.points, whole.count)), 0);
}

void carve_opening(const World *world, Opening *opening) {
    CarvedMesh *mesh = &opening->mesh;
    mesh->face_count = mesh->point_count = 0;
    for (int side = 0; side < OPENING_FRAME_FACES; side++) {
        vec3s corners[4];
        Face strip =
            opening_frame_face(&opening->pose, opening->half_width, opening->half_height, side, corners);
        add_piece(mesh, &strip, corners, 4);
    }
    Aabb range = opening_range(opening, &opening->pose);
    add_panel_wall(world, opening, &range);
    /* A carried opening passes the level by, so the level's faces are clipped only as they are asked for. */
    if (opening_is_carried(opening)) {
        cap_covered_parts(world->level, opening);
        return;
    }
    FaceQuery search = level_query_faces(world->level, range);
    for (const Face *face; (face = face_query_next(&search));) {
        Polygon polygon;
        polygon_set(&polygon, level_face_points(world->level, face), face->points.count);
        if (carve_to_front(&polygon, face, opening_plane(opening)))
            add_with_holes(world, opening, &range, face, &polygon, 0);
    }
}

void carve_around(World *world, const Opening *first, const Opening *second) {
    for (Opening *opening = world->openings; opening < world->openings + world->opening_count; opening++) {
        if (!opening_is_linked(opening))
            continue;
        Aabb range = opening_range(opening, &opening->pose);
        if (aabb_overlaps(&range, &first->aabb) || aabb_overlaps(&range, &second->aabb))
            carve_opening(world, opening);
    }
}
