#include "game/entities/machine.h"

#include "game/entities/kinds.h"
#include "game/portals.h"
#include "physics/carve.h"

BodyId machine_add(Game *game, const Entity *entity, const EntityDef *def) {
    Body body = {.kind = BODY_MACHINE,
                 .half = bounds_half(def->box),
                 .surface = (Surface)def->surface,
                 .entity = entity_id(game, entity)};
    BodyId id = world_add_body(&game->world, &body);
    world_put_body(&game->world, id, bounds_centre(def->box), QUAT_IDENTITY);
    return id;
}

bool machine_takes_portals(const Game *game, BodyId id) {
    const Body *body = &game->world.bodies[id];
    const Entity *entity = &game->entities[body->entity];
    bool turning = game->level->entities[body->entity].type == ENTITY_FLAP &&
                   entity->travel != (entity->active ? 1.0f : 0.0f);
    return body->surface == SURFACE_WHITE && !turning && vec_length_squared(body->drive) == 0;
}

bool machine_clear_portals(Game *game, BodyId id) {
    World *world = &game->world;
    if (world->bodies[id].surface != SURFACE_WHITE)
        return true;
    Polygon face;
    for (OpeningId portal = 0; portal < PORTAL_COUNT; portal++)
        if (world->openings[portal].placed &&
            machine_face_at(&world->presences[id], &world->openings[portal].pose, &face))
            portal_close(game, portal);
    for (const Body *body = world->bodies; body < world->bodies + world->body_count; body++)
        for (int i = 0; i < body->recess_count; i++)
            if (machine_face_at(&world->presences[id], &body->recesses[i].pose, &face))
                return false;
    return true;
}
