/* Entities that notice players and bodies: floor buttons, triggers and exits. */
#include "game/entities/sensing.h"
#include "game/entity_class.h"

/* A body that reaches into this thin slab over a button's cap rests on the button. */
#define CAP_HALF_WIDTH 0.5f
#define CAP_HALF_HEIGHT 0.04f

/* Line of sight is needed too, since a body may reach into the slab while it rests on something thin that
 * lies over the cap. */
static bool presses(const Game *game, EntityId button, const Collider *cap, const Collider *collider) {
    return aabb_overlaps(&collider->aabb, &cap->aabb) &&
           sensor_notices(game, &game->level->entities[button], collider->body) &&
           !game->world.bodies[collider->body].held &&
           !colliders_are_walled_apart(&game->world, collider, cap) &&
           collider_distance(collider, cap, 0).separation < 0 &&
           device_is_exposed_to_body(game, button, cap->pose.origin, collider);
}

static void floor_button_post_physics(Game *game, Entity *entity, const EntityDef *def) {
    Collider cap = collider_of_box(&(Transform){entity_stance(def).basis, entity_top(def)},
                                   vec(CAP_HALF_WIDTH, CAP_HALF_HEIGHT, CAP_HALF_WIDTH));
    entity->on = false;
    FOR_EACH_MOVABLE_COLLIDER (&game->world, collider)
        entity->on = entity->on || presses(game, entity_id(game, entity), &cap, collider);
}

const EntityClass floor_button_class = {.post_physics = floor_button_post_physics};

static void trigger_post_physics(Game *game, Entity *entity, const EntityDef *def) {
    entity->on = false;
    FOR_EACH_MOVABLE_BODY (&game->world, id)
        entity->on =
            entity->on || (sensor_notices(game, def, id) && body_is_in_box(&game->world, id, def->box));
}

const EntityClass trigger_class = {.post_physics = trigger_post_physics};

static void exit_post_physics(Game *game, Entity *entity, const EntityDef *def) {
    if (game->won || !entity->active)
        return;
    for (int player = 0; player < game->player_count; player++)
        if (!game->players[player].alive ||
            !body_passed_through(&game->world, game->players[player].body, def->box))
            return;
    game->won = true;
    game_emit(game, (Event){EVENT_WON, entity_id(game, entity), aabb_centre(def->box), VEC_UP, 0});
}

const EntityClass exit_class = {.post_physics = exit_post_physics};
