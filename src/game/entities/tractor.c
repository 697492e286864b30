/* Tractor beams. This traces the beam; tractor_steer, in queries.c, carries what is in it. */
#include "game/entity_class.h"
#include "game/signals.h"
#include "game/systems/beam.h"

static void spawn(Game *game, Arena *arena, Entity *entity, const EntityDef *def) {
    (void)def;
    entity->beam = beam_create(arena, game->capacity.tractor_pieces.granted);
}

static void post_physics(Game *game, Entity *entity, const EntityDef *def) {
    entity->tractor.is_reversed = signals_second_input(game, def);
    beam_trace_from_emitter(&game->world, entity, def);
}

static void serialize(Serializer *serializer, Entity *entity) {
    serialize_entity(serializer, entity, (EntitySlots){.flags[5] = &entity->tractor.is_reversed});
}

const EntityClass tractor_class = {
    .follows = ENTITY_PORTAL, .spawn = spawn, .post_physics = post_physics, .serialize = serialize};
