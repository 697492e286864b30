#include "game/water/buoyancy.h"

#include "game/systems/gel.h"
#include "game/water/basins.h"
#include "game/water/tuning.h"

/* A body that is wetter than this loses its gel. */
#define WASHING_SHARE 0.25f

float buoyancy_wet_share(const Game *game, BodyId id) {
    const Body *body = &game->world.bodies[id];
    const float half = body->half_extents.y;
    return float_min(water_immersion(game, body->position, half) / (2 * half), 1);
}

/* How much of a player's weight is on a body, from 0 to 1. It grows as the body nears the feet, so that one
 * under a swimmer comes to rest below them. A player who stands on a stack weighs on all of it. */
static float load_on(const Game *game, const Body *body) {
    float load = 0;
    for (int player = 0; player < game->player_count; player++) {
        const Body *own = player_body(game, player);
        const vec3s offset = vec_sub(player_foot(game, player), body->position);
        const float reach = PLAYER_HALF_WIDTH + body->half_extents.x;
        const bool stands_on_it = own->ground != BODY_NONE && &game->world.bodies[own->ground] == body;
        if (!stands_on_it && (offset.y < 0 || fabsf(offset.x) > reach || fabsf(offset.z) > reach))
            continue;
        if (own->ground != BODY_NONE && game->world.bodies[own->ground].type == BODY_DYNAMIC)
            return 1;
        if (!game->players[player].grounded)
            load = float_max(load, float_min(1 - (offset.y - body->half_extents.y) / LOADING_GAP, 1));
    }
    return float_flush(load);
}

/* The turn, as an axis times a sine, that would lay a box flat on whichever side is nearest to it. */
static vec3s righting_turn(const Body *body) {
    const Basis own = quat_to_basis(body->rotation);
    const vec3s up = basis_apply_inverse(&own, VEC_UP);
    const int axis = vec_largest_axis(vec_abs(up));
    return vec_flush(vec_scale(vec_cross(own.axis[axis], VEC_UP), float_sign(up.raw[axis])));
}

/* The drag is implicit, so that no speed can make it overshoot. */
static void drag_and_right(Body *body, float wet, bool floats) {
    const float drag = wet * (WATER_DRAG + WATER_QUADRATIC_DRAG * vec_length(body->velocity));
    body->velocity = vec_flush(vec_scale(body->velocity, 1 / (1 + drag * TICK_SECONDS)));
    if (floats && body->shape == SHAPE_BOX && wet < 1)
        body->angular_velocity = vec_along(body->angular_velocity, righting_turn(body),
                                           wet * RIGHTING_ACCELERATION * TICK_SECONDS);
    body->angular_velocity =
        vec_flush(vec_scale(body->angular_velocity, 1 / (1 + wet * WATER_SPIN_DRAG * TICK_SECONDS)));
}

void buoyancy_apply(Game *game) {
    FOR_EACH_MOVABLE_BODY (&game->world, id) {
        Body *body = &game->world.bodies[id];
        if (body->type != BODY_DYNAMIC)
            continue;
        const float wet = body->present ? buoyancy_wet_share(game, id) : 0;
        const bool floats = entity_traits[game->level->entities[body->entity].type].floats;
        const float load = floats && wet > 0 ? load_on(game, body) : 0;
        const float buoyancy =
            body->weightless ? 0
                             : wet * (floats ? float_lerp(FLOATING_LIFT, SINKING_LIFT, load) : SINKING_LIFT);
        /* A sleeping body keeps the lift that it fell asleep with, so that a slow change adds up. */
        if (body->asleep && fabsf(buoyancy - body->buoyancy) > WAKING_LIFT)
            world_wake(&game->world, id);
        if (!body->asleep)
            body->buoyancy = float_flush(buoyancy);
        if (wet > WASHING_SHARE)
            gel_coat(game, id, GEL_WATER);
        if (wet > 0 && !body->weightless && !body->asleep) {
            drag_and_right(body, wet, floats);
            game->entities[body->entity].guided = false;
        }
    }
}
