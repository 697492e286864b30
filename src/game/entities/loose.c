/* Cubes, prisms and balls. */
#include "game/entities/kinds.h"

static void spawn(Game *game, Arena *arena, Entity *entity, const EntityDef *def) {
    (void)arena;
    Body body = {.kind = BODY_LOOSE,
                 .shape = def->type == ENTITY_BALL ? SHAPE_SPHERE : SHAPE_BOX,
                 .half = vec_splat(BODY_HALF_SIZE),
                 .entity = entity_id(game, entity)};
    entity->body = world_add_body(&game->world, &body);
    if (!def->has_at)
        return;
    world_put_body(&game->world, entity->body, def->at, quat_from_yaw(def->yaw));
    game->world.bodies[entity->body].velocity = vec_flush(vec_limit(def->velocity, SPEED_LIMIT));
}

const EntityKind cube_kind = {.needs = {.bodies = 1, .loose_bodies = 1}, .spawn = spawn};
const EntityKind ball_kind = {.needs = {.bodies = 1, .loose_bodies = 1}, .spawn = spawn};
