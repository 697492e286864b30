#include "game/entities/kinds.h"

static void spawn(Game *game, Arena *arena, Entity *entity, const EntityDef *def) {
    (void)arena;
    (void)entity;
    paint_box(&game->paint, def->box, (Gel)def->gel);
}

const EntityKind paint_kind = {.spawn = spawn};
