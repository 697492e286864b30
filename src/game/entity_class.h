/* What each type of entity does, as a table of hooks. The rest of the game reaches the code in entities/ only
 * through this table. */
#pragma once

#include "game/serialize/serializer.h"
#include "game/state.h"

/* Any hook may be NULL. */
typedef struct EntityClass {
    /* The openings and bodies that `spawn` adds to the world. */
    WorldSize needs;
    int (*extra_body_count)(const EntityDef *def); /* those that depend on the entity's keys */
    void (*spawn)(Game *game, Arena *arena, Entity *entity, const EntityDef *def);

    /* Adds bodies once every entity has spawned. Snapshots name bodies by number, so these leave the numbers
     * in older snapshots as they are. */
    int (*late_body_count)(const LevelCapacity *capacity);
    void (*spawn_late)(Game *game, Entity *entity);

    /* Runs before bodies move. */
    void (*pre_physics)(Game *game, Entity *entity, const EntityDef *def);

    /* Only in a level with carriers (see systems/carriers.h). `follow_carriers` runs whenever their
     * velocities for the step have been set, and `halt` keeps a carrier at rest for a step that would pinch
     * something. */
    void (*follow_carriers)(Game *game, Entity *entity);
    void (*halt)(Game *game, Entity *entity, const EntityDef *def, bool pinches_player);

    /* Runs after bodies have moved, and at tick 0, with `active` up to date. Sets `on`. */
    void (*post_physics)(Game *game, Entity *entity, const EntityDef *def);

    /* `post_physics` runs after that of every entity of this type, as it does after those in `when`.
     * ENTITY_PLAYER, which is 0, stands for none. */
    EntityType follows;

    /* Runs when a player uses the entity. */
    void (*use)(Game *game, Entity *entity, const EntityDef *def);

    /* Describes the type's own state for hashes, saving and loading. It calls serialize_entity first. */
    void (*serialize)(Serializer *serializer, Entity *entity);
} EntityClass;

#define ENTITY_CLASS_DECLARATION(NAME, name, ...) extern const EntityClass name##_class;
ENTITY_TYPES(ENTITY_CLASS_DECLARATION)

const EntityClass *entity_class(const EntityDef *def);

static inline EntityId entity_id(const Game *game, const Entity *entity) {
    return (EntityId)(entity - game->entities);
}

static inline bool entity_just_activated(const Entity *entity) {
    return entity->active && !entity->was_active;
}
