/* Launchers and fling helpers, which put a body on a ballistic arc to a target. */
#include "game/entities/sensing.h"
#include "game/entity_class.h"
#include "game/player/movement.h"
#include "game/systems/air_assist.h"
#include "game/tuning.h"

/* A body stands on a launcher if its centre is this near the plate's rim and its foot this near the plate. */
#define RIM_REACH 0.2f
#define FOOT_REACH 0.25f

/* A body that leaves the plate faster than this has been thrown already. */
#define RISING_SPEED 1.0f

/* A fling helper raises a flight that is too low, to peak this far above its target. */
#define CLEARANCE 0.3f

/* From a surface to the centre of a body that rests against it. */
static vec3s standoff(const Body *body, vec3s normal) {
    return vec_scale(normal, vec_dot(vec_abs(normal), body->half_extents));
}

/* Gives a body the vertical speed `rise`, and the horizontal velocity that brings it against the target,
 * which that speed must reach. The body is then left alone, even by its player, unless the launcher says
 * otherwise, until it touches something or crosses an opening. */
static void launch(Game *game, BodyId id, float rise, const EntityDef *def) {
    Body *body = &game->world.bodies[id];
    vec3s goal = vec_add(def->target, standoff(body, def->target_normal));
    float seconds = air_assist_fall_seconds(rise, body->position.y - goal.y);
    /* A parabola passes each height twice, equally long before and after its top. */
    if (normal_is_ceiling(def->target_normal))
        seconds = 2 * rise / GRAVITY - seconds;
    if (seconds < GUIDE_MIN_SECONDS)
        return;
    int player = player_with_body(game, id);
    if (player >= 0)
        movement_leave_ground(game, &game->players[player]);
    body->velocity = vec_flush(vec_clamp_length(
        vec_along(vec(0, rise, 0), vec_horizontal(vec_sub(goal, body->position)), 1 / seconds), SPEED_LIMIT));
    body->impact_normal = VEC_ZERO;
    world_wake(&game->world, id);
    game->entities[body->entity].guided = !def->steers;
}

static bool stands_on(const Game *game, BodyId id, const EntityDef *def) {
    const Body *body = &game->world.bodies[id];
    const Collider *collider = &game->world.colliders[id];
    vec3s offset = vec_flush(vec_sub(body->position, def->at));
    if (!body_is_accepted(game, id, ACCEPTS_ALL) || body->held ||
        vec_dot(body->velocity, def->mount) >= RISING_SPEED ||
        vec_length(vec_flush(vec_reject(offset, def->mount))) >= LAUNCHER_RADIUS + RIM_REACH)
        return false;
    if (def->mount.y == 1)
        return fabsf(collider->aabb.min.y - def->at.y) < FOOT_REACH;
    /* A throw may run along a wall, and is not to be repeated on each tick until it is clear of the plate. */
    return fabsf(vec_dot(offset, def->mount) - collider_extent(collider, def->mount)) < FOOT_REACH &&
           !game->entities[body->entity].guided && (!def->steers || vec_dot(body->velocity, def->mount) <= 0);
}

static void launcher_post_physics(Game *game, Entity *entity, const EntityDef *def) {
    if (!entity->active || game->tick == 0)
        return;
    FOR_EACH_MOVABLE_BODY (&game->world, id) {
        if (!stands_on(game, id, def) ||
            !device_is_exposed_to_body(game, entity_id(game, entity), def->at, &game->world.colliders[id]))
            continue;
        const Body *body = &game->world.bodies[id];
        float start = standoff(body, def->mount).y, end = standoff(body, def->target_normal).y;
        float top = def->at.y + start + float_max(def->target.y - def->at.y + (end - start), 0) + def->apex;
        float rise = sqrtf(2 * GRAVITY * float_max(top - body->position.y, FOOT_REACH));
        launch(game, id, normal_is_ceiling(def->mount) ? -rise : rise, def);
        game_emit(game, (Event){EVENT_LAUNCHED, entity_id(game, entity), def->at, def->mount,
                                vec_length(body->velocity)});
    }
}

const EntityClass launcher_class = {.post_physics = launcher_post_physics};

static bool helper_applies(const Game *game, BodyId id, const EntityDef *def) {
    return vec_length(game->world.bodies[id].velocity) >= def->min_speed &&
           body_passed_through(&game->world, id, def->box);
}

static bool has_faster_helper(const Game *game, BodyId id, const EntityDef *def) {
    FOR_EACH_ENTITY (game, other, ENTITY_FLING_HELPER)
        if (game->level->entities[other].min_speed > def->min_speed &&
            helper_applies(game, id, &game->level->entities[other]))
            return true;
    return false;
}

static void fling_helper_post_physics(Game *game, Entity *entity, const EntityDef *def) {
    (void)entity;
    FOR_EACH_MOVABLE_BODY (&game->world, id) {
        const Body *body = &game->world.bodies[id];
        if (game->entities[body->entity].guided || !air_assist_can_act(game, id) ||
            !helper_applies(game, id, def) || has_faster_helper(game, id, def))
            continue;
        float climb = def->target.y + body->half_extents.y + CLEARANCE - body->position.y;
        launch(game, id,
               climb > 0 ? float_max(body->velocity.y, sqrtf(2 * GRAVITY * climb)) : body->velocity.y, def);
    }
}

const EntityClass fling_helper_class = {.post_physics = fling_helper_post_physics};
