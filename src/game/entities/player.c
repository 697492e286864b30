#include "game/entities/kinds.h"

#include "game/player.h"

static void spawn(Game *game, Arena *arena, Entity *entity, const EntityDef *def) {
    (void)arena;
    Player *player = &game->players[def->player];
    player->entity = entity_id(game, entity);
    player->body = entity->body =
        world_add_body(&game->world, &(Body){.kind = BODY_PLAYER, .entity = player->entity});
    game->player_count = int_max(game->player_count, def->player + 1);
    player_start(game, def->player);
}

const EntityKind player_kind = {.needs = {.bodies = 1}, .spawn = spawn};
