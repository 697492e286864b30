#include "replay/inspect.h"

const char *portal_name(OpeningId portal) {
    static const char *const names[PORTAL_COUNT] = {"blue", "orange", "blue2", "orange2"};
    return names[portal];
}

OpeningId inspect_find_portal(StringView id) {
    for (OpeningId portal = 0; portal < PORTAL_COUNT; portal++)
        if (string_is(id, portal_name(portal)))
            return portal;
    return OPENING_NONE;
}

const Body *inspect_body(const Game *game, EntityId entity) {
    BodyId body = game->entities[entity].body;
    return entity_is_one_body(game->level->entities[entity].type) ? &game->world.bodies[body] : NULL;
}

vec3s inspect_position(const Game *game, EntityId entity) {
    const EntityDef *def = &game->level->entities[entity];
    const Body *body = inspect_body(game, entity);
    if (def->type == ENTITY_PLAYER)
        return player_foot(game, def->player);
    if (body)
        return body->position;
    return vec_distance(def->box.min, def->box.max) > 0 ? aabb_centre(def->box) : def->at;
}

static vec3s centre_of_prop(const Level *level, EntityId prop) {
    Aabb box = {level->entities[prop].at, level->entities[prop].at};
    for (const Face *face = level->faces; face < level->faces + level->face_count; face++)
        if (face->owner == prop)
            box = aabb_union(box, face->bounds);
    return aabb_centre(box);
}

bool inspect_centre(const Game *game, EntityId entity, vec3s *centre) {
    const EntityDef *def = &game->level->entities[entity];
    const Body *body = inspect_body(game, entity);
    if (body) {
        *centre = body->position;
        return body->present || body->type == BODY_CHARACTER;
    }
    if (def->type == ENTITY_PICKUP)
        *centre = game->entities[entity].pickup.centre;
    else if (def->type == ENTITY_PROP)
        *centre = centre_of_prop(game->level, entity);
    else
        *centre = vec_along(def->has_at ? def->at : aabb_centre(def->box), def->mount,
                            (def->type == ENTITY_DOOR ? def->height : entity_traits[def->type].height) / 2);
    return entity_has_place(def);
}
