#include "physics/portal/eject.h"

#include "physics/portal/collider.h"
#include "physics/tuning.h"

/* A body no deeper than this is out. */
#define CLEAR_DEPTH (SWEEP_SKIN / 4)

/* A carrier can bring one opening right up to another, so that a body reaches far through both. If the second
 * closes, the body must back out of the first. */
static bool has_image_in(const World *world, BodyId body, OpeningId id) {
    for (int i = world->body_count; i < world->collider_count && world->has_carriers; i++) {
        const Collider *image = &world->colliders[i];
        if (image->body == body && image->exit == id && collider_emergence(world, image) > GRAZE_DEPTH)
            return true;
    }
    return false;
}

void eject_begin(World *world, OpeningId id) {
    for (BodyId index = 0; index < world->body_count; index++) {
        Body *body = &world->bodies[index];
        const Collider *collider = &world->colliders[index];
        if (!body->present || body->eject_count > 0 ||
            !(collider_touches(collider, id) || has_image_in(world, index, id)))
            continue;
        /* A body that is being ejected passes no opening, so it is ejected from every one that it is in. */
        for (int i = 0; i < collider->touched_count; i++) {
            const Opening *opening = &world->openings[collider->touched[i]];
            float depth = collider_depth_behind(collider, opening_plane(opening));
            /* A carrier may press a player a little way into its face. */
            const bool is_exact = body->type == BODY_CHARACTER && !opening_is_carried(opening);
            if (depth > (is_exact ? CLEAR_DEPTH : GRAZE_DEPTH / 2))
                body->ejects[body->eject_count++] =
                    (EjectVolume){opening->pose, opening->half_width, opening->half_height,
                                  depth + SWEEP_SKIN, opening->carrier};
        }
    }
}

vec3s eject_velocity(const Body *body) {
    vec3s way = VEC_ZERO;
    for (int i = 0; i < body->eject_count; i++)
        way = vec_along(way, eject_volume_plane(&body->ejects[i]).normal,
                        EJECT_MIN_SPEED + body->ejects[i].depth * EJECT_RATE);
    return vec_clamp_length(way, EJECT_SPEED);
}

void eject_push_body(World *world, BodyId id) {
    Body *body = &world->bodies[id];
    if (body->eject_count == 0)
        return;
    vec3s wanted = eject_velocity(body), way = vec_normalize(wanted);
    vec3s velocity = body->velocity;
    if (body->ejects[0].carrier != BODY_NONE) {
        const Twist wall = body_twist(&world->bodies[body->ejects[0].carrier]);
        velocity = vec_sub(velocity, twist_velocity_at(&wall, body->position));
    }
    float missing =
        float_clamp(vec_length(wanted) - vec_dot(velocity, way), 0, EJECT_ACCELERATION * TICK_SECONDS);
    body->velocity = vec_along(body->velocity, way, missing);
    world_wake(world, id);
}

/* A body that only grazes the wall can slide out over the rim, and on to where the wall has a real gap. */
static bool is_beside(const Collider *collider, const EjectVolume *eject) {
    vec3s centre = vec_abs(transform_apply_inverse(&eject->pose, collider->pose.origin));
    const vec3s *axis = eject->pose.basis.axis;
    return centre.x - collider_extent(collider, axis[AXIS_RIGHT]) > eject->half_width ||
           centre.y - collider_extent(collider, axis[AXIS_UP]) > eject->half_height;
}

void eject_update(World *world, BodyId id) {
    Body *body = &world->bodies[id];
    for (int i = body->eject_count - 1; i >= 0; i--) {
        EjectVolume *eject = &body->ejects[i];
        /* A cube that turns flat has room to sink, but its centre has nowhere to go. */
        Plane plane = eject_volume_plane(eject);
        float height = plane_distance(plane, body->position);
        if (height < 0) {
            body->position = vec_along(body->position, plane.normal, -height);
            body->velocity =
                vec_along(body->velocity, plane.normal, float_max(-vec_dot(body->velocity, plane.normal), 0));
        }
        Collider collider = collider_of_body(world, body, id, VEC_ZERO, 0);
        float depth = collider_depth_behind(&collider, plane);
        eject->depth = float_min(eject->depth, depth + SWEEP_SKIN);
        if (depth <= CLEAR_DEPTH || is_beside(&collider, eject))
            *eject = body->ejects[--body->eject_count];
    }
}
