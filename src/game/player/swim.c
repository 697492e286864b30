#include "game/player/swim.h"

#include "game/tuning.h"
#include "game/water/basins.h"
#include "game/water/tuning.h"
#include "physics/query/sweep.h"

/* A player with no ground swims in this much less than the swimming depth, and so bobs smoothly. */
#define BOBBING_RANGE 0.4f

/* In shallower water than this, a jump reaches every ledge that a climb would. */
#define LEAST_CLIMBING_DEPTH 0.5f

#define LEAST_CLIMBING_WISH 0.3f
#define LEDGE_REACH 0.08f
#define LEDGE_TOLERANCE 0.02f

/* A climb ends this far above its ledge, with this speed on to it. */
#define LEDGE_CLEARANCE 0.03f
#define LEDGE_SPEED 2.0f

/* A body that gives way more slowly than this is jammed. A swimmer presses it down by up to a step a tick. */
#define JAMMED_SPEED 0.25f
#define TOUCHING_DISTANCE 0.02f
#define DUCKING_SPEED 2.0f
#define DUCKING_STEP 0.9f

static float immersion_of(const Game *game, const Player *player) {
    const Body *body = &game->world.bodies[player->body];
    return game->water.basin_count > 0 ? water_immersion(game, body->position, body->half_extents.y) : 0;
}

float swim_wading_share(const Game *game, const Player *player) {
    return 1 - WADING_SLOWDOWN * float_min(immersion_of(game, player) / SWIM_DEPTH, 1);
}

bool swim_is_borne(const Game *game, const Player *player) {
    return player->swimming == SWIMMING_CLIMBING ||
           (player->swimming == SWIMMING_AFLOAT && immersion_of(game, player) > SWIM_DEPTH);
}

static bool floats(const Game *game, const Body *body) {
    return entity_traits[game->level->entities[body->entity].type].floats && body->buoyancy > 0;
}

/* Whether a sweep has met something that would bear a climber. */
static bool is_firm(const Game *game, const Sweep *sweep) {
    const Body *body = sweep->body == BODY_NONE ? NULL : &game->world.bodies[sweep->body];
    return sweep->hit && (!body || body->type == BODY_KINEMATIC ||
                          (body->type == BODY_DYNAMIC && body->buoyancy > 0 && !floats(game, body) &&
                           vec_length(body->velocity) < JAMMED_SPEED));
}

/* A swimmer who pushes a floating body that cannot get away presses it under, and swims over it. Otherwise it
 * could pen in a player who can neither jump nor crouch. */
static void duck_jammed_body(Game *game, const Player *player, vec3s way) {
    World *world = &game->world;
    const Sweep sweep = sweep_player(world, player->body, world->bodies[player->body].position,
                                     vec_scale(way, TOUCHING_DISTANCE), BODY_NONE);
    Body *body = sweep.body == BODY_NONE ? NULL : &world->bodies[sweep.body];
    if (!sweep.hit || !body || !floats(game, body) ||
        -vec_dot(body->velocity, basis_apply(&sweep.link_rotation, sweep.normal)) > JAMMED_SPEED)
        return;
    world_wake(world, sweep.body);
    body->velocity.y =
        float_min(body->velocity.y, float_approach(body->velocity.y, -DUCKING_SPEED, DUCKING_STEP));
}

/* How far above the feet there is a ledge, just ahead and at most CLIMB_HEIGHT above the water; or 0. It is
 * found as a step is, by sweeps up, forwards and down. A player with no room to stand there finds none. */
static float find_ledge(const Game *game, const Player *player, vec3s way) {
    const World *world = &game->world;
    const Body *body = &world->bodies[player->body];
    const Basin *basin = basin_at(game, body->position, body->half_extents.y + 2 * CLIMB_HEIGHT);
    const vec3s ahead = vec_scale(way, LEDGE_REACH);
    if (!basin)
        return 0;
    const float most =
        basin_level(basin) + CLIMB_HEIGHT + LEDGE_TOLERANCE - (body->position.y - body->half_extents.y);
    const Sweep wall = sweep_player(world, player->body, body->position, ahead, BODY_NONE);
    if (most <= 0 || most > PLAYER_HEIGHT + CLIMB_HEIGHT || !is_firm(game, &wall) ||
        wall.normal.y >= WALKABLE_COSINE)
        return 0;
    const Sweep up = sweep_player(world, player->body, body->position, vec(0, most, 0), BODY_NONE);
    const float lift = float_flush(most * up.fraction);
    const vec3s top = vec_along(body->position, VEC_UP, lift);
    const Sweep over = sweep_player(world, player->body, top, ahead, BODY_NONE);
    if (up.crossed != OPENING_NONE || over.crossed != OPENING_NONE)
        return 0;
    const Sweep down =
        sweep_player(world, player->body, vec_along(top, ahead, over.fraction), vec(0, -lift, 0), BODY_NONE);
    return is_firm(game, &down) && down.normal.y >= WALKABLE_COSINE ? float_flush(lift * (1 - down.fraction))
                                                                    : 0;
}

/* Returns whether the player climbs. A wader takes a low ledge as a step. */
static bool climb(Game *game, Player *player, vec3s wish, float immersion) {
    const bool was_climbing = player->swimming == SWIMMING_CLIMBING;
    if (vec_length(wish) < LEAST_CLIMBING_WISH || (!was_climbing && immersion < LEAST_CLIMBING_DEPTH))
        return false;
    const vec3s way = vec_normalize(wish);
    const float rise = find_ledge(game, player, way);
    if (rise <= (player->grounded ? STEP_HEIGHT : 0))
        return false;
    body_of_player(game, player)->velocity =
        vec_along(vec_scale(way, LEDGE_SPEED), VEC_UP,
                  float_min((rise + LEDGE_CLEARANCE) * TICKS_PER_SECOND, CLIMB_SPEED));
    return true;
}

/* A damped spring holds the player at the swimming depth. The drag is implicit, so it cannot overshoot. */
static vec3s swimming_velocity(vec3s velocity, vec3s wish, float immersion) {
    const float lift = float_min(SWIM_STIFFNESS * (immersion - SWIM_DEPTH), SWIM_MAX_LIFT);
    const float braking = WATER_QUADRATIC_DRAG * float_max(vec_length(velocity) - SWIM_SPEED, 0);
    vec3s next = vec_lerp(velocity, vec_scale(wish, SWIM_SPEED), SWIM_GRIP * TICK_SECONDS);
    next.y = (velocity.y + lift * TICK_SECONDS) / (1 + SWIM_DRAG * TICK_SECONDS);
    return vec_flush(vec_scale(next, 1 / (1 + braking * TICK_SECONDS)));
}

void swim_steer(Game *game, Player *player, vec3s wish) {
    if (game->water.basin_count == 0)
        return;
    Body *body = body_of_player(game, player);
    const float immersion = immersion_of(game, player);
    if (!player->in_tractor && !player_is_on_wall(player) && climb(game, player, wish, immersion)) {
        player->swimming = SWIMMING_CLIMBING;
        return;
    }
    /* The speed of a climb ends with it, or it would throw the player on to a higher ledge. */
    if (player->swimming == SWIMMING_CLIMBING)
        body->velocity = vec_scale(vec_normalize(wish), LEDGE_SPEED);
    const bool is_afloat =
        !player->in_tractor && immersion > SWIM_DEPTH - (player->grounded ? 0 : BOBBING_RANGE);
    player->swimming = is_afloat ? SWIMMING_AFLOAT : SWIMMING_NOT;
    if (!is_afloat)
        return;
    body->velocity = swimming_velocity(body->velocity, wish, immersion);
    if (vec_length(wish) >= LEAST_CLIMBING_WISH)
        duck_jammed_body(game, player, vec_normalize(wish));
}
