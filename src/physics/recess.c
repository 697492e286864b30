#include "physics/recess.h"

#include "physics/presence.h"
#include "physics/tuning.h"

/* An occupant no deeper than this is out. */
#define CLEAR_DEPTH (SWEEP_SKIN / 4)

void recess_open(World *world, OpeningId id) {
    for (BodyId index = 0; index < world->body_count; index++) {
        Body *body = &world->bodies[index];
        const Presence *presence = &world->presences[index];
        if (!body->present || body->recess_count > 0 || !presence_touches(presence, id))
            continue;
        /* A body in a recess passes no opening, so any other that it is in becomes a recess too. */
        for (int i = 0; i < presence->touched_count; i++) {
            const Opening *opening = &world->openings[presence->touched[i]];
            float depth = presence_depth_behind(presence, opening_plane(opening));
            if (depth > (body->kind == BODY_PLAYER ? CLEAR_DEPTH : GRAZE_DEPTH / 2))
                body->recesses[body->recess_count++] =
                    (Recess){opening->pose, opening->half_width, opening->half_height, depth + SWEEP_SKIN};
        }
    }
}

vec3s recess_ease_velocity(const Body *body) {
    vec3s way = VEC_ZERO;
    for (int i = 0; i < body->recess_count; i++)
        way = vec_along(way, recess_plane(&body->recesses[i]).normal,
                        EASE_LEAST_SPEED + body->recesses[i].depth * EASE_RATE);
    return vec_limit(way, EASE_SPEED);
}

void recess_ease_body(World *world, BodyId id) {
    Body *body = &world->bodies[id];
    if (body->recess_count == 0)
        return;
    vec3s wanted = recess_ease_velocity(body), way = vec_normalize(wanted);
    float missing =
        float_clamp(vec_length(wanted) - vec_dot(body->velocity, way), 0, EASE_ACCELERATION * TICK_SECONDS);
    body->velocity = vec_along(body->velocity, way, missing);
    world_wake(world, id);
}

/* One that only grazes the wall can slide out over the rim, and on to where the wall has a real gap. */
static bool is_beside(const Presence *presence, const Recess *recess) {
    vec3s centre = vec_abs(transform_unapply(&recess->pose, presence->pose.origin));
    const vec3s *axis = recess->pose.basis.axis;
    return centre.x - presence_reach(presence, axis[AXIS_RIGHT]) > recess->half_width ||
           centre.y - presence_reach(presence, axis[AXIS_UP]) > recess->half_height;
}

void recess_follow(World *world, BodyId id) {
    Body *body = &world->bodies[id];
    for (int i = body->recess_count - 1; i >= 0; i--) {
        Recess *recess = &body->recesses[i];
        /* A cube that turns flat has room to sink, but its centre has nowhere to go. */
        Plane plane = recess_plane(recess);
        float height = plane_distance(plane, body->position);
        if (height < 0) {
            body->position = vec_along(body->position, plane.normal, -height);
            body->velocity =
                vec_along(body->velocity, plane.normal, float_max(-vec_dot(body->velocity, plane.normal), 0));
        }
        Presence presence = presence_of(world, body, id, VEC_ZERO, 0);
        float depth = presence_depth_behind(&presence, plane);
        recess->depth = float_min(recess->depth, depth + SWEEP_SKIN);
        if (depth <= CLEAR_DEPTH || is_beside(&presence, recess))
            *recess = body->recesses[--body->recess_count];
    }
}
