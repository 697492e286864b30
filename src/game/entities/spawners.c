/* Entities that put something into the game: players, cubes, balls, prisms, and their droppers. */
#include "game/entities/sensing.h"
#include "game/entity_class.h"
#include "game/player/carry.h"
#include "game/player/player.h"
#include "game/systems/gel.h"
#include "game/tuning.h"
#include "physics/tuning.h"

static void player_entity_spawn(Game *game, Arena *arena, Entity *entity, const EntityDef *def) {
    (void)arena;
    Player *player = &game->players[def->player];
    player->entity = entity_id(game, entity);
    player->body = entity->body =
        world_add_body(&game->world, &(Body){.type = BODY_CHARACTER, .entity = player->entity});
    game->player_count = int_max(game->player_count, def->player + 1);
    player_spawn(game, def->player);
}

const EntityClass player_class = {.needs = {.bodies = 1}, .spawn = player_entity_spawn};

static void body_spawn(Game *game, Arena *arena, Entity *entity, const EntityDef *def) {
    (void)arena;
    const EntityTraits *traits = &entity_traits[def->type];
    Body body = {.type = BODY_DYNAMIC,
                 .shape = traits->is_sphere ? SHAPE_SPHERE : SHAPE_BOX,
                 .half_extents = traits->half_extents,
                 .entity = entity_id(game, entity)};
    entity->body = world_add_body(&game->world, &body);
    if (!def->has_at)
        return;
    vec3s centre = traits->is_placed_by_foot ? vec_along(def->at, VEC_UP, body.half_extents.y) : def->at;
    world_put_body(&game->world, entity->body, centre, quat_from_yaw(def->yaw));
    game->world.bodies[entity->body].velocity = vec_flush(vec_clamp_length(def->velocity, SPEED_LIMIT));
}

const EntityClass cube_class = {.needs = {.bodies = 1, .dynamic_bodies = 1}, .spawn = body_spawn};
const EntityClass ball_class = {.needs = {.bodies = 1, .dynamic_bodies = 1}, .spawn = body_spawn};
const EntityClass prism_class = {.needs = {.bodies = 1, .dynamic_bodies = 1}, .spawn = body_spawn};

static bool is_blocked_by_kinematic_body(const World *world, const Collider *mouth) {
    for (BodyId id = 0; id < world->body_count; id++)
        if (world->bodies[id].type == BODY_KINEMATIC && !world->bodies[id].is_bridge &&
            body_is_within(world, id, mouth, -GRAZE_DEPTH))
            return true;
    return false;
}

static void try_to_drop(Game *game, Entity *entity, const EntityDef *def) {
    BodyId id = game->entities[def->drops].body;
    Quat rotation = quat_from_yaw(game->level->entities[def->drops].yaw);
    Collider mouth =
        collider_of_box(&(Transform){quat_to_basis(rotation), def->at}, game->world.bodies[id].half_extents);
    if (volume_is_occupied(game, &mouth) || is_blocked_by_kinematic_body(&game->world, &mouth))
        return;
    entity->dropper.wait_ticks = 0;
    world_put_body(&game->world, id, def->at, rotation);
    /* The body is a new one, without the last one's gel or state. */
    gel_coat(game, id, GEL_NONE);
    game->entities[def->drops] = (Entity){.body = id, .beam = game->entities[def->drops].beam};
    game_emit_at_body(game, EVENT_SPAWNED, id, 0);
}

static void dropper_post_physics(Game *game, Entity *entity, const EntityDef *def) {
    DropperState *dropper = &entity->dropper;
    BodyId id = game->entities[def->drops].body;
    const Body *body = &game->world.bodies[id];
    /* A body that the level has placed stays there at the start. */
    if (entity_just_activated(entity) && !(game->tick == 0 && body->present)) {
        if (body->present)
            carry_destroy(game, id, EVENT_DISSOLVED);
        dropper->wait_ticks = 1;
    }
    dropper->has_dropped |= body->present;
    if (def->replaces && dropper->has_dropped && !body->present && dropper->wait_ticks == 0)
        dropper->wait_ticks = REDROP_TICKS;
    if (dropper->wait_ticks > 1)
        dropper->wait_ticks--;
    else if (dropper->wait_ticks == 1)
        try_to_drop(game, entity, def);
    dropper->has_dropped |= body->present;
}

static void dropper_serialize(Serializer *serializer, Entity *entity) {
    DropperState *dropper = &entity->dropper;
    serialize_entity(serializer, entity,
                     (EntitySlots){.flags[1] = &dropper->has_dropped, .ticks = {&dropper->wait_ticks}});
}

const EntityClass dropper_class = {.post_physics = dropper_post_physics, .serialize = dropper_serialize};
