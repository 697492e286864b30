#include "level/level.h"

#include "level/utf8.h"

/* Faces are this much larger to a ray, so that none slips through a seam. */
#define SEAM_TOLERANCE 2e-4f

#define SWEPT_MARGIN 0.01f
#define SHORT_RAY 3.0f

EntityId level_find(const Level *level, const char *id) {
    for (EntityId entity = 0; entity < level->entity_count && *id; entity++)
        if (utf8_compare_folded(id, level_text(level, level->entities[entity].id)) == 0)
            return entity;
    return ENTITY_NONE;
}

const Face *level_next_face(FaceSearch *search) {
    const Level *level = search->level;
    for (;;) {
        while (search->face < search->leaf_end) {
            const Face *face = &level->faces[search->face++];
            if (bounds_overlap(&face->bounds, &search->box))
                return face;
        }
        if (search->node >= level->node_count)
            return NULL;
        const TreeNode *node = &level->nodes[search->node];
        if (bounds_overlap(&node->bounds, &search->box)) {
            search->node++;
            search->face = node->first;
            search->leaf_end = node->first + node->count;
        } else {
            search->node = node->skip;
        }
    }
}

static bool ray_meets_bounds(const Bounds *box, vec3s from, vec3s inverse_motion, float leave) {
    float enter = 0;
    for (int i = 0; i < 3; i++) {
        float low = (box->min.raw[i] - from.raw[i] - 4 * SEAM_TOLERANCE) * inverse_motion.raw[i];
        float high = (box->max.raw[i] - from.raw[i] + 4 * SEAM_TOLERANCE) * inverse_motion.raw[i];
        enter = float_max(enter, float_min(low, high));
        leave = float_min(leave, float_max(low, high));
        if (enter > leave)
            return false;
    }
    return true;
}

static void cast_at_face(const Level *level, const Face *face, vec3s from, vec3s motion, FaceHit *hit) {
    float closing = -vec_dot(face->plane.normal, motion);
    float height = plane_distance(face->plane, from);
    if (closing < FLOAT_TINY || height < -SEAM_TOLERANCE || height > closing * hit->fraction)
        return;
    float fraction = float_max(height, 0) / closing;
    if ((!hit->face || fraction < hit->fraction) &&
        polygon_covers(level_face_points(level, face), face->points.count, face->plane.normal,
                       vec_along(from, motion, fraction), SEAM_TOLERANCE))
        *hit = (FaceHit){face, fraction};
}

FaceHit level_cast(const Level *level, vec3s from, vec3s motion, SurfaceMask stops) {
    vec3s inverse_motion;
    for (int i = 0; i < 3; i++)
        inverse_motion.raw[i] = fabsf(motion.raw[i]) < FLOAT_TINY ? FLOAT_HUGE : 1 / motion.raw[i];
    /* Most rays are short. Comparing boxes is then much the cheaper test, and enough above the leaves. */
    vec3s to = vec_add(from, motion);
    Bounds swept = bounds_grow((Bounds){vec_min(from, to), vec_max(from, to)}, SWEPT_MARGIN);
    bool is_short = vec_length_squared(vec_flush(motion)) < SHORT_RAY * SHORT_RAY;
    FaceHit hit = {NULL, 1};
    for (int32_t index = 0; index < level->node_count;) {
        const TreeNode *node = &level->nodes[index];
        if (!bounds_overlap(&node->bounds, &swept) ||
            ((node->count > 0 || !is_short) &&
             !ray_meets_bounds(&node->bounds, from, inverse_motion, hit.fraction))) {
            index = node->skip;
            continue;
        }
        for (const Face *face = level->faces + node->first; face < level->faces + node->first + node->count;
             face++)
            if (surface_in(face->surface, stops))
                cast_at_face(level, face, from, motion, &hit);
        index++;
    }
    return hit;
}
