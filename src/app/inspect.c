#include "app/inspect.h"

#include <string.h>

#define LONGEST_ID 1023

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
    char string[LONGEST_ID + 1] = "";
    if (id.size > LONGEST_ID || memchr(id.bytes, 0, id.size))
        return ENTITY_NONE;
    return level_find(level, memcpy(string, id.bytes, id.size));
}

const Body *inspect_body(const Game *game, EntityId entity) {
    BodyId body = game->entities[entity].body;
    int type = game->level->entities[entity].type;
    return body == BODY_NONE || type == ENTITY_DOOR || type == ENTITY_BRIDGE ? NULL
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
