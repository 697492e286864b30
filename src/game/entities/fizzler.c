#include "game/entities/kinds.h"

#include "game/carry.h"
#include "game/entities/volumes.h"
#include "game/player.h"
#include "game/portals.h"

/* A fizzler acts on a centre that comes this near. Going by the whole shape, it would act through thin walls
 * on the part of a body that is hidden in a portal. */
#define FIZZLER_REACH 0.1f

float fizzler_first_met(const Game *game, vec3s from, vec3s motion) {
    float first = FLOAT_HUGE;
    FOR_EACH_ENTITY (game, id, ENTITY_FIZZLER)
        if (game->entities[id].active)
            first = float_min(first, bounds_entry(&game->level->entities[id].box, from, motion));
    return first;
}

static void update(Game *game, Entity *entity, const EntityDef *def) {
    for (BodyId id = 0; id < game->world.body_count && entity->active; id++) {
        if (!body_is_accepted(game, id, ACCEPTS_ALL) ||
            !body_passed_through(&game->world, id, bounds_grow(def->box, FIZZLER_REACH)))
            continue;
        if (game->world.bodies[id].kind == BODY_PLAYER)
            portals_clear_fired(game, player_with_body(game, id));
        else
            carry_destroy(game, id, EVENT_DISSOLVED);
    }
}

const EntityKind fizzler_kind = {.update = update};
