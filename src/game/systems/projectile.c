#include "game/systems/projectile.h"

#include "physics/portal/carrier.h"

/* A projectile that has struck something stops this far short of it. */
#define STANDOFF 0.01f

/* The clear box is sought for this many ticks of flight, with room for gravity to bend the path. */
#define LOOK_AHEAD_TICKS 8
#define LOOK_AHEAD_MARGIN 0.05f
#define LOOK_AHEAD_DROP (GRAVITY * LOOK_AHEAD_TICKS * LOOK_AHEAD_TICKS * TICK_SECONDS * TICK_SECONDS / 2)

/* A ray ends on what is this near to its line, at most. */
#define RAY_MARGIN 0.01f

/* Whether nothing at all is in `reach`. Most of a flight is in open air, where this costs a fraction of a ray
 * cast. */
static bool is_in_open_air(const World *world, Projectile *projectile, const Aabb *reach) {
    if (!aabb_encloses(&projectile->clear, reach)) {
        Aabb ahead = aabb_sweep(aabb_expand(*reach, LOOK_AHEAD_MARGIN),
                                vec_scale(projectile->velocity, LOOK_AHEAD_TICKS * TICK_SECONDS));
        ahead.min.y -= LOOK_AHEAD_DROP;
        if (!level_is_clear(world->level, ahead))
            return false;
        projectile->clear = ahead;
    }
    for (const Opening *opening = world->openings; opening < world->openings + world->opening_count;
         opening++)
        if (opening_is_linked(opening) && aabb_overlaps(reach, &opening->aabb))
            return false;
    for (const Collider *other = world->colliders; other < world->colliders + world->collider_count; other++)
        if (aabb_overlaps(reach, &other->aabb))
            return false;
    return true;
}

/* The path that ray_cast gives where it meets nothing. */
static void fly_straight(const Ray *ray, vec3s to, RayPath *path) {
    path->count = 1;
    path->segments[0] = (RaySegment){ray->from, to, OPENING_NONE};
    path->rotation = BASIS_IDENTITY;
    path->length = ray->length;
    path->hit = false;
    path->normal = VEC_ZERO;
    path->face = NULL;
    path->body = BODY_NONE;
    path->pending = OPENING_NONE;
}

/* Openings have moved since the projectile did. If it goes into one that moves, its flight is taken relative
 * to that, from where it would be if it had been fixed to it. */
static Ray flight_of(const World *world, const Projectile *projectile, unsigned body_types) {
    vec3s from = projectile->position, motion = vec_scale(projectile->velocity, TICK_SECONDS);
    if (world->has_carriers && carriers_first_crossing(world, &from, &motion).opening != OPENING_NONE)
        return ray_make(from, vec_normalize(motion), vec_length(motion), SURFACES_STOP_SHOTS, body_types);
    return ray_make(projectile->position, vec_normalize(projectile->velocity),
                    vec_length(projectile->velocity) * TICK_SECONDS, SURFACES_STOP_SHOTS, body_types);
}

void projectile_advance(const World *world, Projectile *projectile, float radius, unsigned body_types,
                        RayPath *path) {
    Ray ray = flight_of(world, projectile, body_types);
    const float distance = ray.length;
    ray.length += radius;
    const vec3s end = vec_flush(vec_along(ray.from, ray.direction, ray.length));
    const Aabb reach = aabb_expand(aabb_between(ray.from, end), RAY_MARGIN);
    if (is_in_open_air(world, projectile, &reach))
        fly_straight(&ray, end, path);
    else
        ray_cast(world, &ray, path);
    vec3s direction = ray.direction;
    float left = path->hit ? float_max(path->length - radius - STANDOFF, 0) : distance;
    projectile->previous_position = projectile->position;
    projectile->crossed = OPENING_NONE;
    projectile->age_ticks++;
    for (const RaySegment *segment = path->segments; segment < path->segments + path->count; segment++) {
        if (segment->exited != OPENING_NONE) {
            projectile->crossed = world->openings[segment->exited].partner;
            const Opening *entry = &world->openings[projectile->crossed];
            const Transform earlier = link_previous_transform(world, entry);
            const Twist twist = link_carry_twist(world, entry, (Twist){segment[-1].to, projectile->velocity});
            projectile->previous_position = transform_apply(&earlier, projectile->previous_position);
            projectile->velocity = twist.linear;
            direction = vec_normalize(
                link_is_carried(world, entry) ? basis_apply(&entry->through.basis, direction) : twist.linear);
        }
        float length = vec_distance(segment->from, segment->to);
        /* What lies just beyond an opening is struck from that side. */
        bool ends_here = segment == path->segments + path->count - 1 || (left < length && !path->hit);
        projectile->position = vec_flush(vec_along(segment->from, direction, float_clamp(left, 0, length)));
        if (ends_here)
            return;
        left -= length;
    }
}
