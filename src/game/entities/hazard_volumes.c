/* Boxes that act on what enters them: fizzlers, laser fields and water. */
#include "game/entities/sensing.h"
#include "game/entity_class.h"
#include "game/player/carry.h"
#include "game/player/player.h"
#include "game/portal/portals.h"

/* A fizzler acts on a centre that comes this near. Going by the whole shape, it would act through thin walls
 * on the part of a body that is hidden in a portal. */
#define FIZZLER_REACH 0.1f

/* Water takes a body that gets this far under, or half way down if the water is shallower. */
#define FATAL_DEPTH 0.2f

static void fizzler_post_physics(Game *game, Entity *entity, const EntityDef *def) {
    FOR_EACH_MOVABLE_BODY (&game->world, id) {
        if (!entity->active || !body_is_accepted(game, id, ACCEPTS_ALL) ||
            !body_passed_through(&game->world, id, aabb_expand(def->box, FIZZLER_REACH)))
            continue;
        if (game->world.bodies[id].type == BODY_CHARACTER)
            portals_clear_fired(game, player_with_body(game, id));
        else
            carry_destroy(game, id, EVENT_DISSOLVED);
    }
}

const EntityClass fizzler_class = {.post_physics = fizzler_post_physics};

static void laser_field_post_physics(Game *game, Entity *entity, const EntityDef *def) {
    for (int player = 0; player < game->player_count && entity->active; player++)
        if (game->players[player].alive && body_is_in_box(&game->world, game->players[player].body, def->box))
            player_kill(game, player, entity_id(game, entity));
}

const EntityClass laser_field_class = {.post_physics = laser_field_post_physics};

static void water_post_physics(Game *game, Entity *entity, const EntityDef *def) {
    Aabb depths = def->box;
    depths.max.y -= float_min(FATAL_DEPTH, aabb_half_extents(depths).y);
    FOR_EACH_MOVABLE_BODY (&game->world, id) {
        if (!entity->active || !body_is_accepted(game, id, ACCEPTS_ALL) ||
            !body_is_in_box(&game->world, id, depths))
            continue;
        int player = player_with_body(game, id);
        if (player < 0) {
            carry_destroy(game, id, EVENT_SPLASHED);
        } else if (game->players[player].alive) {
            game_emit_at_body(game, EVENT_SPLASHED, id, vec_length(game->world.bodies[id].velocity));
            player_kill(game, player, entity_id(game, entity));
        }
    }
}

const EntityClass water_class = {.post_physics = water_post_physics};
