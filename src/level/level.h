/* A compiled level, as constant data: its faces in a BVH, its entities, and queries against the faces. */
#pragma once

#include "base/math/polygon.h"
#include "level/bvh.h"
#include "level/look.h"

#define FACE_MAX_POINTS 8

typedef enum Sky { SKY_DAY, SKY_DUSK, SKY_NIGHT } Sky;

/* A convex piece of the boundary between solid and what can be seen through. CSG leaves only this boundary,
 * so no face is buried between neighbours. Its front is out of the solid, and its points run anticlockwise
 * seen from there. An opaque face goes on under glass, grate or clip that stands against it. */
typedef struct Face {
    Plane plane;
    Aabb bounds;
    Span points;     /* in Level.points; at most FACE_MAX_POINTS */
    int32_t surface; /* Surface */
    EntityId owner;  /* the prop, switch or button whose model is drawn in its place, or ENTITY_NONE */
} Face;

typedef struct Level {
    TextId name, author, hint;
    TextId next; /* the level that winning leads to, as its author wrote it; or empty */
    int32_t sky; /* Sky */
    Aabb bounds; /* of all rooms */

    int32_t face_count, point_count, node_count;
    const Face *faces; /* in the order of the BVH's leaves */
    const vec3s *points;
    const BvhNode *nodes;

    int32_t entity_count, condition_count, path_point_count;
    const EntityDef *entities; /* in the order written */
    const Condition *conditions;
    const vec3s *path_points;

    int32_t text_size;
    const char *text; /* NUL-terminated UTF-8 strings, end to end */

    Look look;
    int32_t hint_count; /* they lie end to end from `hint`, from a nudge to the answer */
} Level;

static inline const char *level_text(const Level *level, TextId text) {
    return level->text + text;
}
/* Number `index` of the hints, which must be below `hint_count`. */
const char *level_hint(const Level *level, int index);

static inline const vec3s *level_face_points(const Level *level, const Face *face) {
    return level->points + face->points.first;
}
static inline bool face_contains(const Level *level, const Face *face, vec3s point, float tolerance) {
    return polygon_contains(level_face_points(level, face), face->points.count, face->plane.normal, point,
                            tolerance);
}
static inline vec3s face_closest_point(const Level *level, const Face *face, vec3s point) {
    return polygon_closest_point(level_face_points(level, face), face->points.count, face->plane.normal,
                                 point);
}
Polygon face_polygon(const Level *level, const Face *face);

/* Whether the face lies on the level's bounds, so that nothing of the level is behind it. */
static inline bool face_is_outermost(const Level *level, const Face *face) {
    return plane_distance(face->plane, aabb_centre(level->bounds)) >
           vec_dot(vec_abs(face->plane.normal), aabb_half_extents(level->bounds)) - 0.01f;
}

/* Longer than any straight line within the level. */
static inline float level_diameter(const Level *level) {
    return vec_distance(level->bounds.min, level->bounds.max) + 1;
}

/* The directions in which u and v grow on a face that looks along `normal`: (u, v, normal). */
Basis face_texture_axes(vec3s normal);

/* The bounds of `points` along the (u, v, normal) of a face. */
static inline Aabb face_extent(const Face *face, const vec3s *points, int count) {
    return aabb_along_axes(face_texture_axes(face->plane.normal), points, count);
}

/* The pose of a carried portal or doorway in the own space of its platform or flap. */
static inline Transform entity_mount(const Level *level, const EntityDef *def) {
    Transform mount = entity_pose(def);
    mount.origin = vec_flush(vec_sub(mount.origin, aabb_centre(level->entities[def->on].box)));
    return mount;
}

/* Finds an id as the level stores it, with its ASCII letters in any case, or returns ENTITY_NONE. */
EntityId level_find_entity(const Level *level, const char *id);

/* An AABB query. It visits the faces whose bounds overlap a box, in the level's order:
 *
 *     FaceQuery query = level_query_faces(level, box);
 *     for (const Face *face; (face = face_query_next(&query));) ...
 */
typedef struct FaceQuery {
    const Level *level;
    Aabb box;
    int32_t node, face, leaf_end;
    const int32_t *listed; /* the faces to try, up to `leaf_end`, in place of the BVH's; or NULL */
} FaceQuery;

static inline FaceQuery level_query_faces(const Level *level, Aabb box) {
    return (FaceQuery){.level = level, .box = box};
}
const Face *face_query_next(FaceQuery *query);

#define FACE_CACHE_CAPACITY 32

/* The faces round something that moves, in a box with room to spare, like the "fat AABB" of a broad phase.
 * A query within that box gives the same faces in the same order, with no descent of the BVH. */
typedef struct FaceCache {
    Aabb box;
    int32_t count; /* more than the capacity where the faces are too many to list */
    int32_t faces[FACE_CACHE_CAPACITY];
} FaceCache;

/* Lists the faces anew if `box` has come near the edge of the cache. */
void face_cache_follow(FaceCache *cache, const Level *level, const Aabb *box);

static inline FaceQuery face_cache_query(const FaceCache *cache, const Level *level, Aabb box) {
    if (cache->count > FACE_CACHE_CAPACITY || !aabb_encloses(&cache->box, &box))
        return level_query_faces(level, box);
    return (FaceQuery){.level = level, .box = box, .leaf_end = cache->count, .listed = cache->faces};
}

/* True only if no face reaches into `box`. */
bool level_is_clear(const Level *level, Aabb box);

typedef struct FaceHit {
    const Face *face; /* NULL if nothing was hit */
    float fraction;   /* of the motion; 1 if nothing was hit */
} FaceHit;

/* The first face in `stops` whose front is met on the way from `from` to `from + motion`. */
FaceHit level_raycast(const Level *level, vec3s from, vec3s motion, SurfaceMask stops);

/* The same result, and quicker where the way lies within the cache. */
FaceHit face_cache_raycast(const FaceCache *cache, const Level *level, vec3s from, vec3s motion,
                           SurfaceMask stops);

/* Point-in-solid tests for a point on a wall, by ray casts. A solid that stands flush against the wall has no
 * face towards it, so a single ray that starts there would not find it. */

/* A device that is sunk no deeper than this in an opaque solid counts as on its surface. */
#define DEVICE_SINK_DEPTH 0.05f

/* The face in `stops` by which a ray along the unit vector `direction` leaves the solid that `point` is in.
 * NULL if the point is in the open, or if that solid leads straight into another. */
const Face *level_exit_face(const Level *level, vec3s point, vec3s direction, SurfaceMask stops);

/* A face of the glass, grate, clip or prop that lies on the wall at `pose`, or NULL. */
const Face *level_cover_at(const Level *level, const Transform *pose);

/* Whether a solid in `stops` lies over the mouth of an emitter. */
bool level_buries_emitter(const Level *level, const EntityDef *emitter, SurfaceMask stops);
