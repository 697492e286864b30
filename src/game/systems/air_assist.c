#include "game/systems/air_assist.h"

#include "game/tuning.h"
#include "physics/portal/carrier.h"

bool air_assist_can_act(const Game *game, BodyId id) {
    const Body *body = &game->world.bodies[id];
    int player = player_with_body(game, id);
    if (player >= 0)
        return !game->players[player].grounded && !game->players[player].in_tractor &&
               game->players[player].swimming == SWIMMING_NOT;
    return body->type == BODY_DYNAMIC && body->present && !body->asleep && !body->held && !body->weightless &&
           body->buoyancy == 0 && vec_length_squared(body->impact_normal) == 0;
}

float air_assist_fall_seconds(float rise, float drop) {
    return (rise + sqrtf(float_max(rise * rise + 2 * GRAVITY * drop, 0))) / GRAVITY;
}

static vec3s velocity_against(const Game *game, const Body *body, const Opening *portal) {
    return vec_sub(body->velocity, opening_velocity_at(&game->world, portal, portal->pose.origin));
}

/* This tick's change of velocity towards `portal`. It is zero if the fall is outside the funnel's cone. */
static vec3s funnel_pull(const Game *game, BodyId id, const Opening *portal, const vec3s *gaze) {
    const Body *body = &game->world.bodies[id];
    vec3s half = vec_add(aabb_half_extents(game->world.colliders[id].aabb), vec_splat(FUNNEL_CLEARANCE));
    float height = body->position.y - half.y - portal->pose.origin.y;
    if (height < FUNNEL_MIN_HEIGHT)
        return VEC_ZERO;
    const vec3s velocity = velocity_against(game, body, portal);
    float seconds = air_assist_fall_seconds(velocity.y, height);
    vec3s landing = vec_along(vec(body->position.x, portal->pose.origin.y, body->position.z),
                              vec_horizontal(velocity), seconds);
    vec3s miss = vec_horizontal(vec_sub(opening_align_box(portal, landing, half), landing));
    vec3s way = vec_sub(vec_add(landing, miss), body->position);
    vec3s mouth = vec_add(landing, miss);
    mouth = vec_along(mouth, opening_facing(portal), -plane_distance(opening_plane(portal), mouth));
    if (vec_length(miss) == 0 || vec_length(miss) > FUNNEL_SLOPE * height + FUNNEL_CLEARANCE ||
        (gaze && vec_dot(*gaze, vec_normalize(way)) < FUNNEL_GAZE_COSINE) ||
        !ray_is_clear(&game->world, body->position, mouth, SURFACES_STOP_BODIES, 0))
        return VEC_ZERO;
    /* Half of this acceleration would just close the miss. More does the work early, where it is least
     * noticed. */
    return vec_scale(vec_clamp_length(vec_scale(miss, 4 / (seconds * seconds)), FUNNEL_ACCELERATION),
                     TICK_SECONDS);
}

void air_assist_funnel(Game *game, BodyId id, const vec3s *gaze) {
    Body *body = &game->world.bodies[id];
    if (body->velocity.y > -FUNNEL_MIN_SPEED || game->entities[body->entity].guided ||
        !air_assist_can_act(game, id))
        return;
    /* Only the portal that is nearest to the line of the fall pulls, or two side by side would pull both
     * ways. */
    const Opening *nearest = NULL;
    float least = FLOAT_HUGE;
    for (const Opening *portal = game->world.openings; portal < game->world.openings + PORTAL_COUNT;
         portal++) {
        float drop = body->position.y - portal->pose.origin.y;
        if (!world_is_passable(&game->world, portal) || !opening_faces_up(portal) || drop < 0)
            continue;
        const vec3s velocity = velocity_against(game, body, portal);
        vec3s landing = vec_along(body->position, velocity, air_assist_fall_seconds(velocity.y, drop));
        float distance =
            vec_length(vec_horizontal(vec_sub(opening_align_box(portal, landing, VEC_ZERO), landing)));
        nearest = distance < least ? portal : nearest;
        least = float_min(least, distance);
    }
    vec3s pull = nearest ? vec_flush(funnel_pull(game, id, nearest, gaze)) : VEC_ZERO;
    body->velocity = vec_add(body->velocity, pull);
}

void air_assist_end_guidance(Game *game) {
    for (BodyId id = 0; id < game->world.body_count; id++) {
        const Body *body = &game->world.bodies[id];
        Entity *entity = &game->entities[body->entity];
        if (entity->guided)
            entity->guided = air_assist_can_act(game, id) && body->crossed == OPENING_NONE &&
                             body->impact_speed < IMPACT_MIN_SPEED;
    }
}
