#include "app/inspect.h"

const char *portal_name(OpeningId portal) {
    static const char *const names[PORTAL_COUNT] = {"blue", "orange", "blue2", "orange2"};
    return names[portal];
}

OpeningId inspect_find_portal(Text id) {
    for (OpeningId portal = 0; portal < PORTAL_COUNT; portal++)
        if (text_is(id, portal_name(portal)))
            return portal;
    return OPENING_NONE;
}

EntityId inspect_find_entity(const Level *level, Text id) {
    for (EntityId entity = 0; entity < level->entity_count; entity++)
        if (text_is(id, level_text(level, level->entities[entity].id)))
            return entity;
    return ENTITY_NONE;
}

const Body *inspect_body(const Game *game, EntityId entity) {
    BodyId body = game->entities[entity].body;
    return body == BODY_NONE || game->level->entities[entity].type == ENTITY_DOOR ? NULL
                                                                                  : &game->world.bodies[body];
}

vec3s inspect_place(const Game *game, EntityId entity) {
    const EntityDef *def = &game->level->entities[entity];
    const Body *body = inspect_body(game, entity);
    if (def->type == ENTITY_PLAYER)
        return player_foot(game, def->player);
    if (body)
        return body->position;
    return vec_distance(def->box.min, def->box.max) > 0 ? bounds_centre(def->box) : def->at;
}
