#include "game/entities/kinds.h"

static void use(Game *game, Entity *entity, const EntityDef *def) {
    (void)game;
    entity->ticks = ticks_in(def->seconds);
}

static void update(Game *game, Entity *entity, const EntityDef *def) {
    (void)game;
    (void)def;
    entity->on = entity->ticks > 0;
    entity->ticks -= entity->on;
}

const EntityKind switch_kind = {.update = update, .use = use};
