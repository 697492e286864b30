/* Basins, as entities: the signal of the mark. Their water is in game/water. */
#include "game/entity_class.h"
#include "game/water/basins.h"

/* Flow stops within this of the level that it makes for, which may be just that of the mark. */
#define MARK_TOLERANCE 2e-4f

static void post_physics(Game *game, Entity *entity, const EntityDef *def) {
    entity->on = basin_of(game, entity_id(game, entity))->depth >= def->mark - MARK_TOLERANCE;
}

const EntityClass basin_class = {.post_physics = post_physics};
