#include "game/signals.h"

#include "game/entity_class.h"

/* Number `index` of the entities that must be updated before `id`, or ENTITY_NONE after the last. */
static EntityId source_of(const Game *game, EntityId id, int index) {
    const EntityDef *def = &game->level->entities[id];
    if (index < def->when.count)
        return game->level->conditions[def->when.first + index].source;
    index -= def->when.count;
    if (index < def->second_input.count)
        return game->level->conditions[def->second_input.first + index].source;
    EntityType followed = entity_class(def)->follows;
    index -= def->second_input.count;
    /* What follows portals follows doorways too, since a signal may open or shut either. */
    if (followed == ENTITY_PORTAL && index >= game_count_of(game, followed)) {
        index -= game_count_of(game, followed);
        followed = ENTITY_DOORWAY;
    }
    return followed != ENTITY_PLAYER && index < game_count_of(game, followed)
               ? game->by_type[game->type_starts[followed] + index]
               : ENTITY_NONE;
}

/* A topological sort by depth-first search. It keeps a stack of its own, since a chain may be as long as the
 * level has entities. Inert entities come last, so that listening changes the order of no others. */
EntityId *signals_sort(Arena *arena, const Game *game) {
    const Level *level = game->level;
    Arena scratch = {0};
    EntityId *order = ARENA_NEW(arena, EntityId, level->entity_count);
    EntityId *stack = ARENA_NEW(&scratch, EntityId, level->entity_count);
    int *sources_tried = ARENA_NEW(&scratch, int, level->entity_count);
    bool *seen = ARENA_NEW(&scratch, bool, level->entity_count);
    int ordered = 0;
    for (int turn = 0; turn < 2 * level->entity_count; turn++) {
        EntityId root = turn % level->entity_count;
        if (turn < level->entity_count && entity_traits[level->entities[root].type].is_inert)
            continue;
        int depth = seen[root] ? 0 : 1;
        stack[0] = root;
        seen[root] = true;
        while (depth > 0) {
            EntityId top = stack[depth - 1];
            EntityId source = source_of(game, top, sources_tried[top]++);
            if (source == ENTITY_NONE) {
                order[ordered++] = stack[--depth];
            } else if (!seen[source]) {
                seen[source] = true;
                stack[depth++] = source;
            }
        }
    }
    arena_release(&scratch);
    return order;
}

int signals_count(const Game *game, Span conditions) {
    int count = 0;
    for (int i = 0; i < conditions.count; i++) {
        const Condition *condition = &game->level->conditions[conditions.first + i];
        count += game->entities[condition->source].on != (condition->negated != 0);
    }
    return count;
}

bool signals_all(const Game *game, Span conditions) {
    return signals_count(game, conditions) == conditions.count;
}

bool signals_any(const Game *game, Span conditions) {
    return signals_count(game, conditions) > 0;
}

void signals_settle(Game *game) {
    for (int i = 0; i < game->signal_order_count; i++) {
        EntityId id = game->signal_order[i];
        const EntityDef *def = &game->level->entities[id];
        const EntityClass *hooks = entity_class(def);
        Entity *entity = &game->entities[id];
        bool was_on = entity->on;
        entity->was_active = entity->active;
        entity->active = signals_all(game, def->when);
        if (hooks->post_physics)
            hooks->post_physics(game, entity, def);
        if (entity->on != was_on && game->tick > 0)
            game_emit(game, (Event){entity->on ? EVENT_TURNED_ON : EVENT_TURNED_OFF, id, def->at, VEC_UP, 0});
    }
}
