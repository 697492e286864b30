/* Doors. Each leaf is a kinematic box that grows from its side of the doorway as the door shuts. */
#include "game/entities/sensing.h"
#include "game/entity_class.h"
#include "game/tuning.h"

#define LEAVES 2

/* The part of a leaf between two degrees of openness, in ticks. */
static Collider leaf_part(const EntityDef *def, int leaf, int from, int to) {
    Transform pose = {basis_facing(def->facing, VEC_UP), def->at};
    float inner = def->width / 2 * (float)from / DOOR_TICKS, outer = def->width / 2 * (float)to / DOOR_TICKS;
    pose.origin =
        transform_apply(&pose, vec((leaf == 0 ? -1.0f : 1.0f) * (inner + outer) / 2, def->height / 2, 0));
    return collider_of_box(&pose, vec((outer - inner) / 2, def->height / 2, DOOR_HALF_THICKNESS));
}

static void set_openness(Game *game, Entity *entity, const EntityDef *def, int ticks) {
    entity->door.open_ticks = ticks;
    entity->door.openness = (float)ticks / DOOR_TICKS;
    entity->on = ticks == DOOR_TICKS;
    for (int leaf = 0; leaf < LEAVES; leaf++) {
        Collider part = leaf_part(def, leaf, ticks, DOOR_TICKS);
        world_remove_body(&game->world, entity->body + leaf);
        game->world.bodies[entity->body + leaf].half_extents = part.half_extents;
        if (!entity->on)
            world_put_body(&game->world, entity->body + leaf, part.pose.origin,
                           quat_from_basis(&part.pose.basis));
    }
}

static void spawn(Game *game, Arena *arena, Entity *entity, const EntityDef *def) {
    (void)arena;
    Body leaf = {.type = BODY_KINEMATIC, .surface = SURFACE_DARK, .entity = entity_id(game, entity)};
    entity->body = world_add_body(&game->world, &leaf);
    world_add_body(&game->world, &leaf);
    set_openness(game, entity, def, 0);
}

/* A door waits for whatever is in its way, and so crushes nothing. */
static bool can_close_further(const Game *game, const Entity *entity, const EntityDef *def) {
    for (int leaf = 0; leaf < LEAVES; leaf++) {
        Collider next = leaf_part(def, leaf, entity->door.open_ticks - 1, entity->door.open_ticks);
        if (volume_is_occupied(game, &next))
            return false;
    }
    return true;
}

static void post_physics(Game *game, Entity *entity, const EntityDef *def) {
    if (entity->active && entity->door.open_ticks < DOOR_TICKS)
        set_openness(game, entity, def, game->tick == 0 ? DOOR_TICKS : entity->door.open_ticks + 1);
    else if (!entity->active && entity->door.open_ticks > 0 && can_close_further(game, entity, def))
        set_openness(game, entity, def, entity->door.open_ticks - 1);
}

static void serialize(Serializer *serializer, Entity *entity) {
    DoorState *door = &entity->door;
    serialize_entity(serializer, entity,
                     (EntitySlots){.ticks = {&door->open_ticks}, .amount = &door->openness, .max_amount = 1});
}

const EntityClass door_class = {
    .needs = {.bodies = LEAVES}, .spawn = spawn, .post_physics = post_physics, .serialize = serialize};
