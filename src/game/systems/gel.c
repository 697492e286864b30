#include "game/systems/gel.h"

#include "base/math/random.h"
#include "game/systems/panel_gel.h"
#include "game/tuning.h"
#include "physics/portal/collider.h"

/* A face this far beyond a body's surface is still the one that it touched. */
#define TOUCH_REACH 0.15f

Gel gel_touched(const Game *game, BodyId id, vec3s normal) {
    if (!game->paint.tiles)
        return GEL_NONE;
    const Body *body = &game->world.bodies[id];
    float reach = collider_extent(&game->world.colliders[id], normal) + TOUCH_REACH;
    RayPath path;
    ray_cast_between(
        &game->world, body->position, vec_along(body->position, normal, -reach),
        (Ray){.stops = SURFACES_STOP_BODIES, .ignored = BODY_NONE, .near_faces = &game->world.near_faces[id]},
        &path);
    if (path.body != BODY_NONE)
        return panel_gel_towards(game, path.body, path.normal);
    return path.face ? paint_at(&game->paint, path.face, ray_path_end(&path)) : GEL_NONE;
}

static void rebound(Game *game, BodyId id, vec3s normal, float speed) {
    Body *body = &game->world.bodies[id];
    body->velocity = vec_flush(
        vec_clamp_length(vec_along(vec_reject(body->velocity, normal), normal, speed), SPEED_LIMIT));
    world_wake(&game->world, id);
    game_emit_at_body(game, EVENT_BOUNCED, id, speed);
}

void gel_bounce(Game *game, BodyId id, vec3s normal, float speed) {
    rebound(game, id, normal, float_max(speed, BOUNCE_MIN_SPEED));
}

/* The random stream is seeded by the tick and the body, so it needs no state. */
static void bounce_coated_body(Game *game, BodyId id) {
    Body *body = &game->world.bodies[id];
    Random random = random_seed(game->tick * 256 + (uint32_t)id);
    body->velocity = vec_along(vec_scale(body->velocity, COATED_BOUNCE_KEPT_SHARE), random_direction(&random),
                               COATED_BOUNCE_SWERVE_SPEED);
    body->angular_velocity = vec_scale(random_direction(&random), COATED_BOUNCE_SPIN);
    rebound(game, id, body->impact_normal,
            float_max(body->impact_speed * COATED_BOUNCE_KEPT_SHARE, COATED_BOUNCE_SPEED));
}

void gel_act_on_bodies(Game *game) {
    for (BodyId id = 0; id < game->world.body_count && game->paint.tiles; id++) {
        const Body *body = &game->world.bodies[id];
        if (body->type != BODY_DYNAMIC || body->held || vec_length_squared(body->impact_normal) == 0)
            continue;
        if (body->impact_speed > BOUNCE_MIN_IMPACT &&
            gel_touched(game, id, body->impact_normal) == GEL_BOUNCE)
            gel_bounce(game, id, body->impact_normal, body->impact_speed);
        else if (game->entities[body->entity].gel == GEL_BOUNCE)
            bounce_coated_body(game, id);
    }
}

void gel_coat(Game *game, BodyId id, Gel gel) {
    Body *body = &game->world.bodies[id];
    if (game->entities[body->entity].gel != gel)
        world_wake(&game->world, id);
    game->entities[body->entity].gel = gel;
    body->slippery = gel == GEL_SPEED;
}
