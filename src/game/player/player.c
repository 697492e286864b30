#include "game/player/player.h"

#include "game/player/carry.h"
#include "game/player/movement.h"
#include "game/player/player_view.h"
#include "game/player/riding.h"
#include "game/portal/gun.h"
#include "game/portal/portals.h"
#include "game/queries.h"
#include "game/tuning.h"
#include "physics/query/sweep.h"
#include "physics/tuning.h"

#define UNSTICK_PUSHES 4
#define JAMMED_DEPTH 0.03f

/* A teleport may leave the player this deep in something. */
#define TOLERATED_OVERLAP 0.003f

void player_spawn(Game *game, int index) {
    Player *player = &game->players[index];
    const EntityDef *def = &game->level->entities[player->entity];
    *player = (Player){.entity = player->entity,
                       .body = player->body,
                       .gun = player_gun(game, index),
                       .alive = true,
                       .up = VEC_UP,
                       .lean = QUAT_IDENTITY,
                       .holding = BODY_NONE,
                       .ground_entry = OPENING_NONE,
                       .ground_rotation = BASIS_IDENTITY};
    player_view_set(player, def->yaw, def->pitch);
    body_of_player(game, player)->half_extents = vec(PLAYER_HALF_WIDTH, PLAYER_HEIGHT / 2, PLAYER_HALF_WIDTH);
    world_put_body(&game->world, player->body, vec_along(def->at, VEC_UP, PLAYER_HEIGHT / 2), QUAT_IDENTITY);
    player_view_begin_tick(game, index);
}

void player_kill(Game *game, int index, EntityId killer) {
    Player *player = &game->players[index];
    if (!player->alive)
        return;
    carry_drop(game, index);
    player->alive = false;
    game_emit(game, (Event){EVENT_DIED, player->entity, body_of_player(game, player)->position, VEC_UP,
                            .cause = killer});
}

void player_damage(Game *game, int index, EntityId attacker) {
    Player *player = &game->players[index];
    player->ticks_since_damage = 0;
    player->damage = int_min(player->damage + 1, PLAYER_FATAL_DAMAGE);
    game_emit_at_body(game, EVENT_DAMAGED, player->body, 0);
    if (player->damage == PLAYER_FATAL_DAMAGE)
        player_kill(game, index, attacker);
}

static void heal(Player *player) {
    if (player->damage > 0 && player->alive && ++player->ticks_since_damage > HEAL_DELAY_TICKS + HEAL_TICKS) {
        player->ticks_since_damage = HEAL_DELAY_TICKS;
        player->damage--;
    }
}

/* A player who returns to the start where something now stands passes through it until clear. */
static void pass_through_occupants(World *world, BodyId player) {
    for (BodyId id = 0; id < world->body_count; id++)
        if (id != player && body_is_within(world, id, &world->colliders[player], -JAMMED_DEPTH))
            body_ignore(&world->bodies[player], id);
}

static void move_to_checkpoint(Game *game, int index);

static void wait_to_respawn(Game *game, int index) {
    Player *player = &game->players[index];
    player->dead_ticks = int_min(player->dead_ticks + 1, RESPAWN_TICKS);
    if (game->player_count == 1 || player->dead_ticks < RESPAWN_TICKS)
        return;
    portals_clear_fired(game, index);
    player_spawn(game, index);
    move_to_checkpoint(game, index);
    pass_through_occupants(&game->world, player->body);
    game_emit_at_body(game, EVENT_SPAWNED, player->body, 0);
}

void player_pre_physics(Game *game, int index, const PlayerInput *input) {
    static const PlayerInput IDLE = {0};
    Player *player = &game->players[index];
    player_look(game, index, input);
    player_view_begin_tick(game, index);
    if (!player->alive) {
        input = &IDLE;
        wait_to_respawn(game, index);
    }
    /* Hands act before feet move, so that a shot goes where the player saw it aimed. */
    for (int color = PORTAL_BLUE; color <= PORTAL_ORANGE; color++)
        if (input->fire[color])
            gun_fire(game, index, (PortalColor)color);
    if (input->use)
        carry_use(game, index);
    heal(player);
    player_view_ease(player);
    movement_run(game, player, input);
    world_update_body_colliders(&game->world, player->body);
}

static Ride ride_of_ground(Game *game, const Player *player) {
    BodyId ground = body_of_player(game, player)->ground;
    if (ground == BODY_NONE)
        return (Ride){VEC_ZERO, BODY_NONE};
    const Body *carrier = &game->world.bodies[ground];
    vec3s moved = vec_flush(vec_sub(carrier->position, carrier->previous_position));
    if (carrier->crossed != OPENING_NONE)
        moved = basis_apply_inverse(&game->world.openings[carrier->crossed].through.basis, moved);
    /* A body in an opening may meet its rider elsewhere too. Carried into that part, they would push along
     * their own ground. */
    bool is_in_two_places = carrier->type == BODY_DYNAMIC && game->world.colliders[ground].touched_count > 0;
    return (Ride){basis_apply_inverse(&player->ground_rotation, moved),
                  is_in_two_places ? BODY_NONE : ground};
}

static bool ride_ground(Game *game, Player *player) {
    Ride ride = ride_of_ground(game, player);
    if (game->world.has_carriers)
        ride = riding_follow_carriers(game, player, ride);
    else if (vec_length_squared(ride.offset) == 0)
        return false;
    movement_shove(game, player, ride.offset, ride.ignored);
    return true;
}

/* A dynamic body or a light bridge that is jammed into a player who cannot give way passes through until the
 * two are apart. */
static void let_through(World *world, BodyId player, BodyType type) {
    for (const Collider *own = world->colliders; own < world->colliders + world->collider_count; own++) {
        for (BodyId id = 0; own->body == player && id < world->body_count; id++) {
            Body *body = &world->bodies[id];
            if (body->type != type || !body_is_within(world, id, own, -JAMMED_DEPTH))
                continue;
            if (type == BODY_DYNAMIC)
                body_ignore(body, player);
            else if (body->is_bridge)
                body_ignore(&world->bodies[player], id);
        }
    }
}

/* Depenetrates the player: at once from what is immovable, and gently from a dynamic body, which the solver
 * is pushing away too. Returns whether there was any overlap. */
static bool depenetrate(Game *game, Player *player) {
    World *world = &game->world;
    const Body *body = body_of_player(game, player);
    Distance gap = sweep_overlap(world, body, player->body, OVERLAP_IMMOVABLE | 1U << BODY_DYNAMIC);
    if (gap.separation > -SWEEP_SKIN / 4)
        return false;
    Distance dynamic = sweep_overlap(world, body, player->body, 1U << BODY_DYNAMIC);
    if (dynamic.separation < -GRAZE_DEPTH ||
        (dynamic.separation < 0 && vec_dot(dynamic.normal, player->up) > WALKABLE_COSINE)) {
        vec3s start = body->position;
        world_wake_near(world, world->colliders[player->body].aabb);
        movement_shove(game, player,
                       vec_scale(dynamic.normal,
                                 float_min(SWEEP_SKIN - dynamic.separation, UNSTICK_SPEED * TICK_SECONDS)),
                       BODY_NONE);
        if (dynamic.separation < -JAMMED_DEPTH && vec_distance(body->position, start) < SWEEP_SKIN)
            let_through(world, player->body, BODY_DYNAMIC);
    }
    for (int push = 0; push < UNSTICK_PUSHES; push++) {
        gap = sweep_overlap(world, body, player->body, OVERLAP_IMMOVABLE);
        if (gap.separation > -SWEEP_SKIN / 4)
            break;
        movement_shove(game, player, vec_scale(gap.normal, SWEEP_SKIN - gap.separation), BODY_NONE);
    }
    if (gap.separation < -JAMMED_DEPTH) {
        world_update_body_colliders(world, player->body);
        let_through(world, player->body, BODY_KINEMATIC);
    }
    return true;
}

void player_give_way(Game *game, Player *player) {
    bool moved = ride_ground(game, player);
    moved |= depenetrate(game, player);
    if (moved)
        world_update_body_colliders(&game->world, player->body);
}

void player_post_physics(Game *game, Player *player) {
    if (!game->world.has_carriers)
        player_give_way(game, player);
    player_view_keep_out_of_walls(game, player);
}

/* A level is only its boundary faces, so a box deep in rock touches nothing. A point is in the air if the
 * first face in every direction has its front to the point. */
static bool is_in_air(const Level *level, vec3s point) {
    float reach = vec_distance(level->bounds.min, level->bounds.max);
    for (int side = 0; side < 6; side++) {
        vec3s out = VEC_ZERO;
        out.raw[side / 2] = side % 2 ? reach : -reach;
        FaceHit hit = level_raycast(level, point, out, SURFACES_STOP_BODIES);
        vec3s way = vec_scale(out, hit.fraction * 0.999f);
        if (!hit.face ||
            level_raycast(level, vec_add(point, way), vec_negate(way), SURFACES_STOP_BODIES).face)
            return false;
    }
    return true;
}

#define OVERLAP_FIXED (OVERLAP_LEVEL | 1U << BODY_KINEMATIC)
#define OVERLAP_ALL (OVERLAP_FIXED | 1U << BODY_CHARACTER | 1U << BODY_DYNAMIC)

static bool fits(const Game *game, BodyId id, vec3s foot, float height, unsigned solid) {
    Body shape = {.type = BODY_CHARACTER,
                  .shape = SHAPE_BOX,
                  .present = true,
                  .half_extents = vec(PLAYER_HALF_WIDTH, height / 2, PLAYER_HALF_WIDTH),
                  .position = vec_along(foot, VEC_UP, height / 2),
                  .rotation = QUAT_IDENTITY};
    return is_in_air(game->level, shape.position) &&
           fabsf(sweep_overlap(&game->world, &shape, id, solid).separation) <= TOLERATED_OVERLAP;
}

/* One of two players cannot take the game back, so they come back on the floor in the middle of their last
 * checkpoint. With no floor or no room there, they stay at their start. */
static void move_to_checkpoint(Game *game, int index) {
    EntityId checkpoint = player_last_checkpoint(game, index);
    if (checkpoint == ENTITY_NONE)
        return;
    Aabb box = game->level->entities[checkpoint].box;
    vec3s down = vec(0, -aabb_half_extents(box).y - PLAYER_HEIGHT, 0);
    FaceHit floor = level_raycast(game->level, aabb_centre(box), down, SURFACES_STOP_BODIES);
    if (!floor.face || floor.face->plane.normal.y < WALKABLE_COSINE)
        return;
    vec3s slope = vec_abs(floor.face->plane.normal);
    vec3s foot = vec_along(vec_along(aabb_centre(box), down, floor.fraction), VEC_UP,
                           PLAYER_HALF_WIDTH * (slope.x + slope.z) / slope.y);
    BodyId body = game->players[index].body;
    if (!fits(game, body, foot, PLAYER_HEIGHT, OVERLAP_FIXED))
        return;
    world_put_body(&game->world, body, vec_along(foot, VEC_UP, PLAYER_HEIGHT / 2), QUAT_IDENTITY);
    player_view_begin_tick(game, index);
}

bool player_teleport(Game *game, int index, const TeleportTarget *target) {
    Player *player = &game->players[index];
    const int32_t *steps = target->steps;
    vec3s foot = vec((float)steps[0] / TELEPORT_STEPS_PER_METRE, (float)steps[1] / TELEPORT_STEPS_PER_METRE,
                     (float)steps[2] / TELEPORT_STEPS_PER_METRE);
    /* The player's present eject volumes and ignored bodies must not count at the target. */
    Body *body = body_of_player(game, player), before = *body;
    body->eject_count = body->ignored_count = 0;
    bool stands = fits(game, player->body, foot, PLAYER_HEIGHT, OVERLAP_ALL);
    bool has_room = stands || fits(game, player->body, foot, PLAYER_CROUCHED_HEIGHT, OVERLAP_ALL);
    *body = before;
    if (!has_room)
        return false;

    const Angles upright = player_upright_angles(player);
    float yaw = upright.yaw, pitch = upright.pitch;
    carry_drop(game, index);
    player_spawn(game, index);
    player_view_set(player, yaw, pitch);
    player_look(game, index,
                &(PlayerInput){.looks = target->looks, .yaw = target->yaw, .pitch = target->pitch});
    player->crouched = !stands;
    body->half_extents.y = (stands ? PLAYER_HEIGHT : PLAYER_CROUCHED_HEIGHT) / 2;
    world_put_body(&game->world, player->body, vec_along(foot, VEC_UP, body->half_extents.y), QUAT_IDENTITY);
    movement_find_ground(game, player);
    player_view_begin_tick(game, index);
    return true;
}
