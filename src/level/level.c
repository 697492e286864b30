#include "level/level.h"

#include <stddef.h>
#include <string.h>

#include "base/text/utf8.h"

/* Faces are this much larger to a ray, so that none slips through a seam. */
#define SEAM_TOLERANCE 2e-4f

#define SWEPT_MARGIN 0.01f
#define SHORT_RAY 3.0f

/* A cache covers a player's step up or down, and lasts for half a metre of travel. */
#define FACE_CACHE_REACH 0.5f
#define FACE_CACHE_SLACK 0.5f

/* Faces whose normal is at least this near to vertical are floors and ceilings. */
#define HORIZONTAL_COSINE 0.999f

#define TRAITS_ROW(NAME, type_name, ...) [ENTITY_##NAME] = {.name = #type_name, __VA_ARGS__},
const EntityTraits entity_traits[ENTITY_TYPE_COUNT + 1] = {ENTITY_TYPES(TRAITS_ROW)};

Polygon face_polygon(const Level *level, const Face *face) {
    Polygon polygon;
    polygon_set(&polygon, level_face_points(level, face), face->points.count);
    return polygon;
}

Basis face_texture_axes(vec3s normal) {
    return basis_facing(normal, fabsf(normal.y) > HORIZONTAL_COSINE ? VEC_NORTH : VEC_UP);
}

const char *level_hint(const Level *level, int index) {
    const char *hint = level_text(level, level->hint);
    for (; index > 0; index--)
        hint += strlen(hint) + 1;
    return hint;
}

EntityId level_find_entity(const Level *level, const char *id) {
    for (EntityId entity = 0; entity < level->entity_count && *id; entity++)
        if (ascii_compare_folded(id, level_text(level, level->entities[entity].id)) == 0)
            return entity;
    return ENTITY_NONE;
}

static const Face *next_listed(FaceQuery *query) {
    while (query->face < query->leaf_end) {
        const Face *face = &query->level->faces[query->listed[query->face++]];
        if (aabb_overlaps(&face->bounds, &query->box))
            return face;
    }
    return NULL;
}

/* The inner loop runs from one leaf to the next without touching memory other than the nodes. */
static const Face *next_in_bvh(FaceQuery *query) {
    const Level *level = query->level;
    const Aabb box = query->box;
    const BvhNode *nodes = level->nodes;
    const int32_t node_count = level->node_count;
    for (int32_t index = query->node;;) {
        for (int32_t i = query->face; i < query->leaf_end; i++) {
            if (aabb_overlaps(&level->faces[i].bounds, &box)) {
                query->face = i + 1;
                query->node = index;
                return &level->faces[i];
            }
        }
        const BvhNode *leaf = NULL;
        while (!leaf && index < node_count) {
            const BvhNode *node = &nodes[index];
            bool overlaps = aabb_overlaps(&node->bounds, &box);
            leaf = overlaps && node->count > 0 ? node : NULL;
            index = overlaps ? index + 1 : node->skip;
        }
        query->node = index;
        query->face = leaf ? leaf->first : 0;
        query->leaf_end = leaf ? leaf->first + leaf->count : 0;
        if (!leaf)
            return NULL;
    }
}

const Face *face_query_next(FaceQuery *query) {
    return query->listed ? next_listed(query) : next_in_bvh(query);
}

void face_cache_follow(FaceCache *cache, const Level *level, const Aabb *box) {
    const Aabb needed = aabb_expand(*box, FACE_CACHE_REACH);
    if (aabb_encloses(&cache->box, &needed))
        return;
    cache->box = aabb_expand(needed, FACE_CACHE_SLACK);
    cache->count = 0;
    FaceQuery query = level_query_faces(level, cache->box);
    for (const Face *face; cache->count <= FACE_CACHE_CAPACITY && (face = next_in_bvh(&query));
         cache->count++)
        if (cache->count < FACE_CACHE_CAPACITY)
            cache->faces[cache->count] = (int32_t)(face - level->faces);
}

bool level_is_clear(const Level *level, Aabb box) {
    FaceQuery query = level_query_faces(level, box);
    for (const Face *face; (face = next_in_bvh(&query));)
        if (fabsf(plane_distance(face->plane, aabb_centre(box))) <=
            vec_dot(vec_abs(face->plane.normal), aabb_half_extents(box)))
            return false;
    return true;
}

/* One axis of a ray, prepared for the slab test. The ray enters a box by one side and leaves by the other. */
typedef struct RaySlab {
    float inverse_motion, entering, leaving;
    size_t entry_side, exit_side; /* offsets in an Aabb */
} RaySlab;

static inline RaySlab slab_of(float from, float motion, size_t axis) {
    const float inverse = fabsf(motion) < FLOAT_TINY ? FLOAT_HUGE : 1 / motion;
    const float margin = 4 * SEAM_TOLERANCE * float_sign(inverse);
    const size_t min = offsetof(Aabb, min) + axis * sizeof(float),
                 max = offsetof(Aabb, max) + axis * sizeof(float);
    return (RaySlab){inverse, from + margin, from - margin, inverse < 0 ? max : min, inverse < 0 ? min : max};
}

static inline float side_of(const Aabb *box, size_t offset) {
    return *(const float *)((const char *)box + offset);
}

/* Narrows the fractions at which the ray enters and leaves, and returns whether any of it is left. */
__attribute__((always_inline)) static inline bool clip_to_slab(const Aabb *box, const RaySlab *slab,
                                                               float *enter, float *leave) {
    *enter = float_max(*enter, (side_of(box, slab->entry_side) - slab->entering) * slab->inverse_motion);
    *leave = float_min(*leave, (side_of(box, slab->exit_side) - slab->leaving) * slab->inverse_motion);
    return !(*enter > *leave);
}

/* The axes are written out, so that the slabs stay in registers. */
static bool ray_meets_box(const Aabb *box, const RaySlab slabs[3], float leave) {
    float enter = 0;
    return clip_to_slab(box, &slabs[0], &enter, &leave) && clip_to_slab(box, &slabs[1], &enter, &leave) &&
           clip_to_slab(box, &slabs[2], &enter, &leave);
}

/* Returns whether the face is the new `hit`. */
static bool raycast_face(const Level *level, const Face *face, vec3s from, vec3s motion, SurfaceMask stops,
                         FaceHit *hit) {
    float closing = -vec_dot(face->plane.normal, motion);
    if (closing < FLOAT_TINY)
        return false;
    float height = plane_distance(face->plane, from);
    if (height < -SEAM_TOLERANCE || height > closing * hit->fraction || !surface_in(face->surface, stops))
        return false;
    float fraction = float_max(height, 0) / closing;
    if ((hit->face && fraction >= hit->fraction) ||
        !face_contains(level, face, vec_along(from, motion, fraction), SEAM_TOLERANCE))
        return false;
    *hit = (FaceHit){face, fraction};
    return true;
}

static Aabb bounds_of_ray(vec3s from, vec3s motion, float fraction) {
    return aabb_expand(aabb_between(from, vec_along(from, motion, fraction)), SWEPT_MARGIN);
}

static FaceHit raycast_faces(FaceQuery *query, vec3s from, vec3s motion, SurfaceMask stops) {
    FaceHit hit = {NULL, 1};
    for (const Face *face; (face = face_query_next(query));)
        raycast_face(query->level, face, from, motion, stops, &hit);
    return hit;
}

FaceHit level_raycast(const Level *level, vec3s from, vec3s motion, SurfaceMask stops) {
    /* Most rays are short. Overlap with such a ray's bounds is much cheaper than the slab test, and tight
     * enough. */
    Aabb swept = bounds_of_ray(from, motion, 1);
    if (vec_length_squared(vec_flush(motion)) < SHORT_RAY * SHORT_RAY) {
        FaceQuery query = level_query_faces(level, swept);
        return raycast_faces(&query, from, motion, stops);
    }
    const RaySlab slabs[3] = {slab_of(from.x, motion.x, 0), slab_of(from.y, motion.y, 1),
                              slab_of(from.z, motion.z, 2)};
    FaceHit hit = {NULL, 1};
    for (int32_t index = 0; index < level->node_count;) {
        const BvhNode *node = &level->nodes[index];
        if (!aabb_overlaps(&node->bounds, &swept) || !ray_meets_box(&node->bounds, slabs, hit.fraction)) {
            index = node->skip;
            continue;
        }
        for (const Face *face = level->faces + node->first; face < level->faces + node->first + node->count;
             face++)
            if (raycast_face(level, face, from, motion, stops, &hit))
                swept = bounds_of_ray(from, motion, hit.fraction);
        index++;
    }
    return hit;
}

FaceHit face_cache_raycast(const FaceCache *cache, const Level *level, vec3s from, vec3s motion,
                           SurfaceMask stops) {
    FaceQuery query = face_cache_query(cache, level, bounds_of_ray(from, motion, 1));
    return query.listed ? raycast_faces(&query, from, motion, stops)
                        : level_raycast(level, from, motion, stops);
}

/* Probes start this far off a wall, so that rounding does not put them behind it. */
#define PROBE_HEIGHT 1e-3f

/* Faces are one-sided, so the way out is found by casting back from the next face ahead. */
const Face *level_exit_face(const Level *level, vec3s point, vec3s direction, SurfaceMask stops) {
    vec3s way = vec_scale(direction, level_diameter(level));
    vec3s from = vec_along(point, way, level_raycast(level, point, way, SURFACES_STOP_BODIES).fraction);
    const Face *face = level_raycast(level, from, vec_flush(vec_sub(point, from)), stops).face;
    return face && plane_distance(face->plane, point) < -PROBE_HEIGHT / 2 ? face : NULL;
}

/* Glass is looked for first, since it stops more than the grate that may lie over it. A block that reaches
 * the opposite wall shows only its sides. */
const Face *level_cover_at(const Level *level, const Transform *pose) {
    const vec3s *axis = pose->basis.axis;
    const vec3s directions[] = {axis[AXIS_FACING], axis[AXIS_RIGHT], vec_negate(axis[AXIS_RIGHT]),
                                axis[AXIS_UP], vec_negate(axis[AXIS_UP])};
    const SurfaceMask masks[] = {SURFACES_STOP_SHOTS, SURFACES_STOP_BODIES};
    vec3s point = vec_along(pose->origin, axis[AXIS_FACING], PROBE_HEIGHT);
    for (int i = 0; i < COUNT_OF(masks); i++) {
        for (int k = 0; k < COUNT_OF(directions); k++) {
            const Face *face = level_exit_face(level, point, directions[k], masks[i]);
            if (face && (face->owner != ENTITY_NONE || !surface_in(face->surface, SURFACES_STOP_SIGHT)))
                return face;
        }
    }
    return NULL;
}

bool level_buries_emitter(const Level *level, const EntityDef *emitter, SurfaceMask stops) {
    vec3s facing = vec_normalize(emitter->facing);
    const Face *face = level_exit_face(level, vec_along(emitter->at, facing, PROBE_HEIGHT), facing, stops);
    return face && (!surface_in(face->surface, SURFACES_STOP_SIGHT) ||
                    plane_distance(face->plane, emitter->at) < -DEVICE_SINK_DEPTH - PROBE_HEIGHT);
}
