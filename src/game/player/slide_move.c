#include "game/player/slide_move.h"

#include "game/tuning.h"
#include "physics/query/sweep.h"
#include "physics/tuning.h"

#define MAX_PLANES 5

/* Speeds into a plane of less than this are rounding. */
#define INTO_TOLERANCE 1e-3f

/* Pushes the body that was hit, and returns how fast it is getting out of the way. */
static float push_body(World *world, const Sweep *sweep, float speed, const SlideMove *slide) {
    Body *body = &world->bodies[sweep->body];
    vec3s way = vec_negate(basis_apply(&sweep->link_rotation, sweep->normal));
    if (body_is_fixed(body))
        return 0;
    if (body->type == BODY_DYNAMIC && way.y > -WALKABLE_COSINE) {
        /* A body that leans on a player's head is met too glancingly to be lifted without a least speed. */
        float least = way.y > WALKABLE_COSINE ? SHOULDERING_SPEED : 0;
        float missing = float_clamp(speed, least, PUSH_SPEED) - vec_dot(body->velocity, way);
        float push = float_clamp(missing, 0, PUSH_ACCELERATION * TICK_SECONDS);
        /* A jump meets a body overhead in an inelastic collision, and the two rise together. */
        if (sweep->normal.y < -WALKABLE_COSINE && !slide->walking)
            push = float_max(push, (speed - vec_dot(body->velocity, way)) * CHARACTER_MASS /
                                       (CHARACTER_MASS + body->mass));
        body->velocity = vec_flush(vec_along(body->velocity, way, push));
        world_wake(world, sweep->body);
    }
    return body->type == BODY_CHARACTER ? 0 : vec_dot(body->velocity, way);
}

/* How much of the speed at which the box meets something it keeps, since that is moving away. */
static float shared_speed(World *world, const Sweep *sweep, float speed, const SlideMove *slide) {
    const float own = sweep->body == BODY_NONE ? 0 : push_body(world, sweep, speed, slide);
    return float_clamp(own - vec_dot(sweep->drift, sweep->normal), 0, speed);
}

static bool clears_all(vec3s velocity, const vec3s *planes, int count) {
    for (int i = 0; i < count; i++)
        if (vec_dot(velocity, planes[i]) < -INTO_TOLERANCE)
            return false;
    return true;
}

/* The velocity along the newest plane, or along its crease with an earlier one, or none in a corner. */
static vec3s slide_along(const SlideMove *slide, const vec3s *planes, int count) {
    vec3s newest = planes[count - 1], velocity = vec_reject(slide->velocity, newest);
    float flatness = vec_dot(newest, slide->up);
    if (slide->walking && flatness >= WALKABLE_COSINE) {
        velocity = vec_reject(slide->velocity, slide->up);
        velocity = vec_along(velocity, slide->up, -vec_dot(velocity, newest) / flatness);
    }
    if (clears_all(velocity, planes, count))
        return velocity;
    for (int i = 0; i < count - 1; i++) {
        vec3s crease = vec_normalize(vec_cross(newest, planes[i]));
        velocity = vec_scale(crease, vec_dot(slide->velocity, crease));
        if (vec_length_squared(crease) > 0 && clears_all(velocity, planes, count))
            return velocity;
    }
    return VEC_ZERO;
}

void slide_move(World *world, BodyId player, SlideMove *slide) {
    vec3s planes[MAX_PLANES], following = VEC_ZERO;
    slide->crossed = OPENING_NONE;
    for (int count = 0; count < MAX_PLANES && vec_length_squared(slide->velocity) > 0;) {
        vec3s motion = vec_scale(slide->velocity, slide->seconds);
        Sweep sweep = sweep_player(world, player, slide->position, motion, slide->ignored);
        slide->position = vec_flush(vec_along(slide->position, motion, sweep.fraction));
        slide->seconds = float_flush(slide->seconds * (1 - sweep.fraction));
        if (!sweep.hit) {
            slide->crossed = sweep.crossed;
            slide->arrival = sweep.arrival;
            break;
        }
        float speed = float_max(-vec_dot(slide->velocity, sweep.normal), 0);
        /* A body that is moving away stops the box for this tick, but the box keeps the speed that the two
         * share. */
        float shared = slide->pushes ? shared_speed(world, &sweep, speed, slide) : 0;
        following = shared > 0 ? vec_scale(sweep.normal, -shared) : following;
        float flatness = vec_dot(sweep.normal, slide->up);
        bool steep = flatness < WALKABLE_COSINE;
        if (speed - shared > slide->impact && (steep || !slide->walking)) {
            slide->impact = speed - shared;
            slide->impact_normal = sweep.normal;
        }
        slide->met_wall |= steep;
        bool as_wall = slide->walking && steep && flatness > 0;
        planes[count++] = as_wall ? vec_normalize(vec_reject(sweep.normal, slide->up)) : sweep.normal;
        slide->velocity = vec_flush(slide_along(slide, planes, count));
    }
    if (slide->crossed == OPENING_NONE)
        slide->seconds = 0;
    /* A box that has slid into an opening must arrive moving out of its partner, or it would cross straight
     * back. */
    const vec3s velocity = vec_add(slide->velocity, following);
    if (slide->crossed == OPENING_NONE ||
        vec_dot(velocity, opening_facing(&world->openings[slide->crossed])) < 0)
        slide->velocity = velocity;
}

static float horizontal_progress(const SlideMove *from, const SlideMove *to) {
    return vec_dot(vec_sub(to->position, from->position), vec_reject(from->velocity, from->up));
}

float slide_move_with_step(World *world, BodyId player, SlideMove *slide) {
    const SlideMove start = *slide;
    slide_move(world, player, slide);
    if (!slide->met_wall || slide->crossed != OPENING_NONE)
        return 0;

    SlideMove stepped = start;
    stepped.pushes = false;
    Sweep up = sweep_player(world, player, start.position, vec_scale(start.up, STEP_HEIGHT + SWEEP_SKIN),
                            start.ignored);
    if (up.crossed != OPENING_NONE)
        return 0;
    float lift = (STEP_HEIGHT + SWEEP_SKIN) * up.fraction;
    stepped.position = vec_along(stepped.position, start.up, lift);
    slide_move(world, player, &stepped);
    if (stepped.crossed == OPENING_NONE) {
        if (horizontal_progress(&start, &stepped) <= horizontal_progress(&start, slide) + INTO_TOLERANCE)
            return 0;
        Sweep down = sweep_player(world, player, stepped.position, vec_scale(start.up, -lift), start.ignored);
        if (down.crossed != OPENING_NONE || (down.hit && vec_dot(down.normal, start.up) < WALKABLE_COSINE))
            return 0;
        stepped.position = vec_along(stepped.position, start.up, -lift * down.fraction);
    }
    *slide = stepped;
    return vec_dot(vec_sub(stepped.position, start.position), start.up);
}
