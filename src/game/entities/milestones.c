/* Entities that mark a player's progress: checkpoints and pickups. A checkpoint only reports that it was
 * entered. Returning a lone player to it is the session's job, so a replay in which one dies restarts
 * nothing. */
#include "game/entities/sensing.h"
#include "game/entity_class.h"
#include "game/queries.h"

/* A player who lingers at the edge of a checkpoint enters it only once. */
#define REENTRY_TICKS (2 * TICKS_PER_SECOND)

#define PICKUP_HOVER_HEIGHT 1.1f
#define PICKUP_HALF_SIZE 0.4f

static void checkpoint_post_physics(Game *game, Entity *entity, const EntityDef *def) {
    for (int index = 0; index < game->player_count && entity->active; index++) {
        const Player *player = &game->players[index];
        int *last_tick = &entity->checkpoint.last_ticks[index], now = (int)game->tick + 1;
        if (!player->alive || !body_is_in_box(&game->world, player->body, def->box))
            continue;
        if (*last_tick == 0 || now - *last_tick > REENTRY_TICKS)
            game_emit(game,
                      (Event){EVENT_CHECKPOINT, entity_id(game, entity), aabb_centre(def->box), VEC_UP});
        *last_tick = now;
        entity->on = true;
    }
}

static void checkpoint_serialize(Serializer *serializer, Entity *entity) {
    int *last_ticks = entity->checkpoint.last_ticks;
    serialize_entity(serializer, entity, (EntitySlots){.ticks = {&last_ticks[0], &last_ticks[1]}});
}

const EntityClass checkpoint_class = {.post_physics = checkpoint_post_physics,
                                      .serialize = checkpoint_serialize};

static void pickup_spawn(Game *game, Arena *arena, Entity *entity, const EntityDef *def) {
    (void)arena;
    const float lift = 0.05f;
    FaceHit floor = level_raycast(game->level, vec_along(def->at, VEC_UP, lift),
                                  vec(0, -PICKUP_HOVER_HEIGHT - lift, 0), SURFACES_STOP_BODIES);
    entity->pickup.centre = vec_along(def->at, VEC_UP, (1 - floor.fraction) * (PICKUP_HOVER_HEIGHT + lift));
}

static bool gains_from(const Player *player, const EntityDef *pickup) {
    return gun_union(player->gun, (Gun)pickup->gun) != player->gun;
}

/* A player who gains nothing by it leaves it for a partner who would. */
static bool may_take(const Game *game, int index, const EntityDef *def) {
    return game->players[index].alive && (gains_from(&game->players[index], def) ||
                                          !gains_from(&game->players[game->player_count - 1 - index], def));
}

static void pickup_post_physics(Game *game, Entity *entity, const EntityDef *def) {
    if (entity->on || !entity->active)
        return;
    Collider volume =
        collider_of_box(&(Transform){BASIS_IDENTITY, entity->pickup.centre}, vec_splat(PICKUP_HALF_SIZE));
    FOR_EACH_MOVABLE_COLLIDER (&game->world, collider) {
        int index = player_with_body(game, collider->body);
        if (index < 0 || !aabb_overlaps(&collider->aabb, &volume.aabb) || !may_take(game, index, def) ||
            collider_distance(collider, &volume, 0).separation >= 0 ||
            !device_is_exposed_to_body(game, entity_id(game, entity), entity->pickup.centre, collider))
            continue;
        entity->on = true;
        entity->pickup.taker = index + 1;
        game->players[index].gun = player_gun(game, index);
        return;
    }
}

static void pickup_serialize(Serializer *serializer, Entity *entity) {
    serialize_entity(serializer, entity,
                     (EntitySlots){.choice = &entity->pickup.taker, .max_choice = MAX_PLAYERS});
}

const EntityClass pickup_class = {
    .spawn = pickup_spawn, .post_physics = pickup_post_physics, .serialize = pickup_serialize};
