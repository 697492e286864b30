#include "physics/query/ray.h"

#include "level/level.h"
#include "physics/portal/collider.h"

/* An opening wins over the wall that it lies in, though rounding puts the wall this much nearer. */
#define WALL_TOLERANCE 3e-3f

/* A point this near to a surface is on it. */
#define SURFACE_TOLERANCE 2e-3f
#define PARALLEL_SINE 1e-5f

/* Boxes are this much wider to a ray, so that none slips between two that touch, as a door's leaves do. */
#define SEAM_TOLERANCE 2e-4f

/* Whether a ray starts in a shape or on it, other than on a surface that it is leaving. */
static bool starts_inside(const Collider *shape, vec3s from, vec3s direction) {
    if (shape->shape == SHAPE_SPHERE) {
        vec3s offset = vec_sub(from, shape->pose.origin);
        return vec_length(offset) <
               shape->half_extents.x - (vec_dot(offset, direction) < 0 ? 0 : SURFACE_TOLERANCE);
    }
    vec3s start = transform_apply_inverse(&shape->pose, from),
          way = basis_apply_inverse(&shape->pose.basis, direction);
    for (int i = 0; i < 3; i++) {
        bool heads_out = way.raw[i] * float_sign(start.raw[i]) > PARALLEL_SINE;
        if (fabsf(start.raw[i]) >
            shape->half_extents.raw[i] + (heads_out ? -SURFACE_TOLERANCE : SEAM_TOLERANCE))
            return false;
    }
    return true;
}

/* The two shape casts return the fraction of `motion`, or more than 1 for a miss. A ray that starts inside
 * a shape misses it. */
static float cast_at_sphere(const Collider *sphere, vec3s from, vec3s motion, vec3s *normal) {
    vec3s offset = vec_sub(from, sphere->pose.origin);
    float closing = -vec_dot(offset, motion);
    float outside = vec_length_squared(offset) - sphere->half_extents.x * sphere->half_extents.x;
    float discriminant = closing * closing - vec_length_squared(motion) * outside;
    if (outside < 0 || closing < FLOAT_TINY || discriminant < 0)
        return FLOAT_HUGE;
    float fraction = outside / (closing + sqrtf(discriminant));
    *normal = vec_normalize(vec_along(offset, motion, fraction));
    return fraction;
}

static float cast_at_box(const Collider *box, vec3s from, vec3s motion, vec3s *normal) {
    vec3s start = transform_apply_inverse(&box->pose, from),
          way = basis_apply_inverse(&box->pose.basis, motion);
    float enter = -FLOAT_HUGE, leave = FLOAT_HUGE, fraction = -1;
    for (int i = 0; i < 3; i++) {
        float half_extents = box->half_extents.raw[i] + SEAM_TOLERANCE;
        if (fabsf(way.raw[i]) < FLOAT_TINY) {
            if (fabsf(start.raw[i]) > half_extents)
                return FLOAT_HUGE;
            continue;
        }
        float side = -float_sign(way.raw[i]);
        float time = (side * half_extents - start.raw[i]) / way.raw[i];
        if (time > enter) {
            enter = time;
            fraction = (side * box->half_extents.raw[i] - start.raw[i]) / way.raw[i];
            *normal = vec_scale(box->pose.basis.axis[i], side);
        }
        leave = float_min(leave, (-side * half_extents - start.raw[i]) / way.raw[i]);
    }
    return fraction >= 0 && fraction <= leave ? fraction : FLOAT_HUGE;
}

static bool stops_ray(const World *world, const Ray *ray, BodyId id) {
    const Body *body = &world->bodies[id];
    if (!body->present || (body->is_bridge && (ray->body_types & RAY_PASSES_BRIDGES)))
        return false;
    return body->type == BODY_KINEMATIC ? surface_in((int)body->surface, ray->stops)
                                        : (ray->body_types & 1U << body->type) != 0;
}

static bool is_unclipped_at(const World *world, const Collider *collider, vec3s point) {
    Plane planes[MAX_TOUCHED_OPENINGS];
    for (int i = collider_clip_planes(world, collider, NULL, planes) - 1; i >= 0; i--)
        if (plane_distance(planes[i], point) < -OPENING_PLANE_TOLERANCE)
            return false;
    return true;
}

static FaceHit cast_at_level(const Level *level, const Ray *ray, int segment, vec3s from, vec3s motion) {
    if (ray->near_faces)
        return face_cache_raycast(ray->near_faces, level, from, motion, ray->stops);
    if (!ray->cache)
        return level_raycast(level, from, motion, ray->stops);
    RayCache *cached = &ray->cache[segment];
    if (cached->stops != ray->stops || !vec_is_same(cached->from, from) ||
        !vec_is_same(cached->motion, motion))
        *cached = (RayCache){from, motion, ray->stops, level_raycast(level, from, motion, ray->stops)};
    return cached->hit;
}

/* Fills in what `path` ends on, as if there were no openings, and returns the fraction of `motion`. */
static float cast_straight(const World *world, const Ray *ray, vec3s from, vec3s motion, RayPath *path) {
    FaceHit wall = cast_at_level(world->level, ray, path->count, from, motion);
    float fraction = wall.fraction;
    path->face = wall.face;
    path->body = BODY_NONE;
    path->normal = wall.face ? wall.face->plane.normal : VEC_ZERO;
    Aabb reach = aabb_sweep((Aabb){from, from}, vec_scale(motion, fraction));
    bool meets_overlaps = path->count > 0 || (ray->body_types & RAY_MEETS_OVERLAPS);
    for (const Collider *collider = world->colliders; collider < world->colliders + world->collider_count;
         collider++) {
        if (!aabb_overlaps(&reach, &collider->aabb) || !stops_ray(world, ray, collider->body))
            continue;
        vec3s normal = VEC_ZERO;
        float time = collider->shape == SHAPE_SPHERE ? cast_at_sphere(collider, from, motion, &normal)
                                                     : cast_at_box(collider, from, motion, &normal);
        if (time > 1 && meets_overlaps && collider->body != ray->ignored &&
            aabb_contains(&collider->aabb, from) && starts_inside(collider, from, vec_normalize(motion))) {
            time = 0;
            normal = vec_normalize(vec_negate(motion));
        }
        if (time < fraction && is_unclipped_at(world, collider, vec_along(from, motion, time))) {
            fraction = time;
            path->face = NULL;
            path->body = collider->body;
            path->normal = normal;
        }
    }
    path->hit = path->face || path->body != BODY_NONE;
    return fraction;
}

static bool comes_out_in_matter(const World *world, const Opening *entry, vec3s point, SurfaceMask stops) {
    const Opening *exit = &world->openings[entry->partner];
    return opening_is_carried(exit) &&
           opening_is_capped_at(exit, transform_apply(&entry->through, point), stops);
}

/* Whether a ray that has reached an opening at `point` goes on beyond it. If not, fills in what `path` ends
 * on. */
static bool passes_link(const World *world, const Ray *ray, OpeningId id, vec3s point, RayPath *path) {
    const Opening *entry = &world->openings[id];
    const Face *cover = world_link_cover(world, entry, ray->stops);
    if (cover || comes_out_in_matter(world, entry, point, ray->stops)) {
        path->hit = true;
        path->face = cover;
        path->body = BODY_NONE;
    } else if (path->count + 1 == RAY_MAX_SEGMENTS) {
        path->pending = id;
    } else {
        return true;
    }
    path->normal = opening_facing(entry);
    return false;
}

void ray_cast(const World *world, const Ray *ray, RayPath *path) {
    vec3s from = ray->from, direction = ray->direction;
    OpeningId exited = OPENING_NONE;
    path->count = 0;
    path->length = 0;
    path->rotation = BASIS_IDENTITY;
    path->pending = OPENING_NONE;
    for (;;) {
        float left = ray->length == RAY_UNLIMITED ? level_diameter(world->level) : ray->length - path->length;
        vec3s motion = vec_scale(direction, left);
        float fraction = cast_straight(world, ray, from, motion, path);
        /* Openings are sought a little farther, or a ray that ends right in one would end on the wall. */
        Crossing crossing = world_first_crossing(world, from, vec_along(motion, direction, WALL_TOLERANCE),
                                                 ray->first_opening);
        crossing.fraction =
            float_min(crossing.fraction * (left + WALL_TOLERANCE) / float_max(left, FLOAT_TINY), 1);
        const Opening *entry = crossing.opening == OPENING_NONE ? NULL : &world->openings[crossing.opening];
        bool goes_on =
            entry && (crossing.fraction < 1 || path->hit) &&
            (crossing.fraction - fraction) * -vec_dot(motion, opening_facing(entry)) < WALL_TOLERANCE &&
            (crossing.fraction <= fraction || vec_dot(path->normal, opening_facing(entry)) > 0.9999f);
        fraction = goes_on ? crossing.fraction : fraction;
        goes_on =
            goes_on && passes_link(world, ray, crossing.opening, vec_along(from, motion, fraction), path);
        vec3s to = vec_flush(vec_along(from, motion, fraction));
        path->segments[path->count++] = (RaySegment){from, to, exited};
        path->length += left * fraction;
        if (!goes_on)
            return;
        from = transform_apply(&entry->through, to);
        direction = vec_flush(basis_apply(&entry->through.basis, direction));
        path->rotation = basis_compose(&entry->through.basis, &path->rotation);
        exited = entry->partner;
    }
}

bool ray_resume(const World *world, Ray *ray, const RayPath *path) {
    if (path->pending == OPENING_NONE)
        return false;
    const Transform *through = &world->openings[path->pending].through;
    ray->from = transform_apply(through, ray_path_end(path));
    ray->direction = vec_flush(basis_apply(&through->basis, basis_apply(&path->rotation, ray->direction)));
    ray->length -= ray->length == RAY_UNLIMITED ? 0 : path->length;
    ray->body_types |= RAY_MEETS_OVERLAPS;
    return true;
}

void ray_cast_between(const World *world, vec3s from, vec3s to, Ray filter, RayPath *path) {
    vec3s way = vec_flush(vec_sub(to, from));
    filter.from = from;
    filter.direction = vec_normalize(way);
    filter.length = float_max(vec_length(way) - SURFACE_TOLERANCE, 0);
    filter.first_opening = world->opening_count;
    ray_cast(world, &filter, path);
}

bool ray_is_clear(const World *world, vec3s from, vec3s to, SurfaceMask stops, unsigned body_types) {
    RayPath path;
    ray_cast_between(world, from, to, (Ray){.stops = stops, .body_types = body_types, .ignored = BODY_NONE},
                     &path);
    return !path.hit;
}

Transform ray_carry(const World *world, const Transform *pose, vec3s offset) {
    Transform carried = *pose;
    for (int i = 0; i < RAY_MAX_SEGMENTS; i++) {
        Crossing crossing = world_first_crossing(world, carried.origin, offset, 0);
        carried.origin = vec_along(carried.origin, offset, crossing.fraction);
        if (crossing.opening == OPENING_NONE)
            break;
        const Transform *through = &world->openings[crossing.opening].through;
        carried = transform_compose(through, &carried);
        offset = basis_apply(&through->basis, vec_scale(offset, 1 - crossing.fraction));
    }
    return carried;
}
