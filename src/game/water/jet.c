#include "game/water/jet.h"

#include "game/queries.h"
#include "game/systems/gel.h"
#include "game/water/basins.h"
#include "game/water/tuning.h"
#include "physics/portal/carrier.h"

/* A jet starts this far before its opening, and runs off this far from what it strikes. */
#define STANDOFF 0.03f

#define WASH_INTERVAL_TICKS 6

/* A wash spreads from this far before the face that was struck, or half way across a narrow gap. */
#define WASH_HEIGHT 0.2f

/* Nothing fits between a jet's axis and a point this near to it. */
#define ON_AXIS 0.01f

/* A jet leaves from the middle of its opening. With little head it runs over the sill, as at a weir. */
static vec3s find_mouth(const Opening *exit, float head, float exit_head) {
    vec3s facing = opening_facing(exit), mouth = vec_along(exit->pose.origin, facing, STANDOFF);
    if (fabsf(facing.y) > HORIZONTAL_COSINE)
        return vec_along(mouth, VEC_UP, exit_head);
    vec3s uphill = vec_normalize(vec_reject(VEC_UP, facing));
    vec3s local = vec_abs(basis_apply_inverse(&exit->pose.basis, uphill));
    float to_rim = float_min(exit->half_width / float_max(local.x, FLOAT_TINY),
                             exit->half_height / float_max(local.y, FLOAT_TINY));
    float above_sill = float_max(float_min(head / 2, to_rim), STANDOFF) + exit_head / uphill.y;
    return vec_along(mouth, uphill, float_min(above_sill - to_rim, to_rim - STANDOFF));
}

/* The share of `motion` at which a point comes down into a basin's water, or more than 1. */
static float cast_at_water(const Game *game, vec3s from, vec3s motion) {
    float first = FLOAT_HUGE;
    FOR_EACH_BASIN(&game->water, basin) {
        Aabb water = basin->def->box;
        water.max.y = basin_level(basin);
        if (basin->depth > 0)
            first = float_min(first, aabb_ray_entry(&water, from, motion));
    }
    return first;
}

/* The velocity a step later. A tractor beam carries water, as it does gel. */
static vec3s velocity_after(const Game *game, const JetPoint *point, int ticks) {
    vec3s velocity = point->velocity;
    int carried = 0;
    while (carried < ticks && tractor_steer(game, point->position, 0, true, &velocity))
        carried++;
    if (carried == 0)
        velocity = vec_along(velocity, VEC_DOWN, GRAVITY * TICK_SECONDS * (float)ticks);
    return vec_flush(vec_clamp_length(velocity, SPEED_LIMIT));
}

/* Adds the points of one step, which is cut at each opening, and says how the jet goes on. The jet's own link
 * is full of water, and stops it. */
static JetEnd trace_step(const Game *game, OpeningId exit, Jet *jet, int ticks) {
    const World *world = &game->world;
    const JetPoint start = jet->points[jet->count - 1];
    const float seconds = TICK_SECONDS * (float)ticks;
    vec3s before = start.velocity, after = velocity_after(game, &start, ticks);
    const vec3s motion = vec_flush(vec_scale(vec_add(before, after), seconds / 2));
    const float length = float_max(vec_length(motion), FLOAT_TINY);
    Ray ray =
        ray_make(start.position, vec_normalize(motion), length, SURFACES_STOP_SHOTS, 1U << BODY_DYNAMIC);
    ray.cache = &jet->ray_caches[jet->count];
    RayPath path;
    ray_cast(world, &ray, &path);
    float gone = 0;
    for (const RaySegment *segment = path.segments; segment < path.segments + path.count; segment++) {
        if (jet->count + 2 > JET_MAX_POINTS)
            return JET_LOST;
        if (segment->exited != OPENING_NONE) {
            const Opening *entry = &world->openings[world->openings[segment->exited].partner];
            if (segment->exited == exit || entry == &world->openings[exit]) {
                jet->normal = opening_facing(entry);
                return JET_ON_SOLID;
            }
            before = link_carry_twist(world, entry, (Twist){segment[-1].to, before}).linear;
            after = link_carry_twist(world, entry, (Twist){segment[-1].to, after}).linear;
            jet->points[jet->count++] = (JetPoint){segment->from, vec_lerp(before, after, gone),
                                                   start.seconds + seconds * gone, segment->exited};
        }
        const vec3s way = vec_flush(vec_sub(segment->to, segment->from));
        const float wet = cast_at_water(game, segment->from, way), share = float_flush(float_min(wet, 1));
        gone = float_flush(gone + vec_length(way) * share / length);
        jet->points[jet->count++] = (JetPoint){vec_flush(vec_along(segment->from, way, share)),
                                               vec_flush(vec_lerp(before, after, gone)),
                                               start.seconds + seconds * gone, OPENING_NONE};
        if (wet <= 1) {
            jet->normal = VEC_UP;
            return JET_IN_WATER;
        }
    }
    jet->normal = path.normal;
    jet->struck = path.body;
    return path.hit ? JET_ON_SOLID : path.pending != OPENING_NONE ? JET_LOST : JET_IN_FLIGHT;
}

void jet_trace(const Game *game, OpeningId exit, float exit_head, Flow *flow) {
    const Opening *opening = &game->world.openings[exit];
    Jet *jet = &flow->jet;
    *jet = (Jet){.age_ticks = jet->age_ticks,
                 .points = jet->points,
                 .ray_caches = jet->ray_caches,
                 .struck = BODY_NONE};
    const float strength = 1 - exit_head / JET_DROWNING_HEAD;
    if (strength <= 0 || (exit_head > 0 && opening_facing(opening).y < -HORIZONTAL_COSINE))
        return;
    jet->radius = float_min(JET_RADIUS * sqrtf(float_min(flow->head / JET_FULL_HEAD, 1)),
                            float_min(opening->half_width, opening->half_height));
    jet->points[jet->count++] =
        (JetPoint){vec_flush(find_mouth(opening, flow->head, exit_head)),
                   vec_flush(vec_along(opening_velocity_at(&game->world, opening, opening->pose.origin),
                                       opening_facing(opening), flow->speed * strength)),
                   0, exit};
    for (int left = jet->age_ticks; left > 0 && jet->end == JET_IN_FLIGHT; left -= JET_STEP_TICKS)
        jet->end = trace_step(game, exit, jet, int_min(left, JET_STEP_TICKS));
}

/* Water runs straight down from where it struck: down a wall, off a body, and off a float. */
int jet_find_basin(const Game *game, const Jet *jet) {
    if (jet->end == JET_LOST)
        return BASIN_NONE;
    const vec3s landing = jet->points[jet->count - 1].position;
    const Basin *basin = basin_at(game, vec_along(landing, jet->normal, STANDOFF), 2 * STANDOFF);
    if (!basin) {
        const vec3s from = vec_along(landing, jet->normal, STANDOFF);
        RayPath fall;
        ray_cast_between(&game->world, from, vec_along(from, VEC_DOWN, level_diameter(game->level)),
                         (Ray){.stops = SURFACES_STOP_SHOTS, .ignored = BODY_NONE}, &fall);
        const EntityId under = fall.body == BODY_NONE ? ENTITY_NONE : game->world.bodies[fall.body].entity;
        if (under != ENTITY_NONE && entity_is_float(&game->level->entities[under]) &&
            game->entities[under].platform.travel.basin != ENTITY_NONE)
            basin = basin_of(game, game->entities[under].platform.travel.basin);
        else
            basin = basin_at(game, from, fall.length + STANDOFF);
    }
    return basin ? (int)(basin - game->water.basins) : BASIN_NONE;
}

bool jet_holds_body(const Game *game, const Jet *jet, BodyId id, vec3s *velocity) {
    const Body *body = &game->world.bodies[id];
    if (jet->count > 0 && id == jet->struck) {
        *velocity = jet->points[jet->count - 1].velocity;
        return true;
    }
    const float reach = jet->radius + body->half_extents.x;
    float least = reach;
    vec3s nearest = VEC_ZERO;
    for (int i = 1; i < jet->count; i++) {
        const JetPoint *from = &jet->points[i - 1], *to = &jet->points[i];
        const Aabb bounds = aabb_expand(aabb_between(from->position, to->position), reach);
        if (to->exited != OPENING_NONE || !aabb_contains(&bounds, body->position))
            continue;
        const vec3s point = segment_closest_point(from->position, to->position, body->position);
        const float distance = vec_distance(point, body->position);
        if (distance < least) {
            least = distance;
            nearest = point;
            *velocity = to->velocity;
        }
    }
    return least < reach &&
           (least < ON_AXIS || ray_is_clear(&game->world, body->position, nearest, SURFACES_STOP_SHOTS, 0));
}

static void wash_landing(Game *game, const Jet *jet) {
    const vec3s spot = jet->points[jet->count - 1].position;
    RayPath lift;
    ray_cast_between(&game->world, spot, vec_along(spot, jet->normal, 2 * WASH_HEIGHT),
                     (Ray){.stops = SURFACES_STOP_SHOTS, .ignored = BODY_NONE}, &lift);
    paint_splash(&game->paint,
                 vec_flush(vec_along(spot, jet->normal, lift.hit ? lift.length / 2 : WASH_HEIGHT)),
                 JET_WASH_RADIUS, GEL_WATER);
}

void jet_act(Game *game, const Jet *jet) {
    if (jet->end == JET_ON_SOLID && game->paint.tile_count > 0 && game->tick % WASH_INTERVAL_TICKS == 0)
        wash_landing(game, jet);
    FOR_EACH_MOVABLE_BODY (&game->world, id) {
        Body *body = &game->world.bodies[id];
        vec3s velocity;
        if (body->type != BODY_DYNAMIC || !body->present || !jet_holds_body(game, jet, id, &velocity))
            continue;
        gel_coat(game, id, GEL_WATER);
        if (body->held)
            continue;
        /* A thin jet pushes as much less as its cross-section is smaller. */
        const float thickness = jet->radius / JET_RADIUS;
        body->velocity = vec_flush(
            vec_add(body->velocity, vec_clamp_length(vec_flush(vec_sub(velocity, body->velocity)),
                                                     JET_PUSH * thickness * thickness * TICK_SECONDS)));
        world_wake(&game->world, id);
    }
}
