/* Catchers and relays.  */
#include "game/entities/kinds.h"

static void update(Game *game, Entity *entity, const EntityDef *def) {
    (void)game;
    (void)def;
    entity->on = entity->is_lit;
    entity->is_lit = false;
}

const EntityKind receiver_kind = {.follows = ENTITY_LASER, .update = update};
