#include "game/entities/kinds.h"

#include "game/entities/volumes.h"

/* What reaches into this thin slab over the cap rests on it. */
#define CAP_HALF_WIDTH 0.5f
#define CAP_HALF_HEIGHT 0.04f

static void update(Game *game, Entity *entity, const EntityDef *def) {
    Presence cap = presence_of_box(&(Transform){BASIS_IDENTITY, vec_along(def->at, VEC_UP, BUTTON_HEIGHT)},
                                   vec(CAP_HALF_WIDTH, CAP_HALF_HEIGHT, CAP_HALF_WIDTH));
    entity->on = false;
    for (BodyId id = 0; id < game->world.body_count && !entity->on; id++)
        entity->on = body_is_accepted(game, id, def->accepts) && !game->world.bodies[id].held &&
                     body_is_within(&game->world, id, &cap, 0);
}

const EntityKind floor_button_kind = {.update = update};
