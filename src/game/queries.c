#include "game/queries.h"

#include "game/systems/beam.h"
#include "game/tuning.h"

/* Nothing fits between a tractor's axis and a point this near to it. */
#define ON_AXIS 0.01f

/* A shot must land on a placement helper's own wall, to within this distance. */
#define WALL_TOLERANCE 0.05f

/* A beam that flows into an opening more slowly than this only runs along it. */
#define OPPOSING_SPEED 0.1f

float fizzler_cast(const Game *game, vec3s from, vec3s motion) {
    float first = FLOAT_HUGE;
    FOR_EACH_ENTITY (game, id, ENTITY_FIZZLER)
        if (game->entities[id].active)
            first = float_min(first, aabb_ray_entry(&game->level->entities[id].box, from, motion));
    return first;
}

/* The piece whose axis is within `reach` of a point, with nothing between that would stop the beam. Where
 * pieces cross, the later takes over. */
static const BeamPiece *find_carrying_piece(const World *world, const Beam *beam, vec3s point, float reach,
                                            vec3s *offset) {
    for (int i = beam->count - 1; i >= 0; i--) {
        const BeamPiece *piece = &beam->pieces[i];
        Aabb box = beam_piece_bounds(piece, reach);
        if (!aabb_contains(&box, point))
            continue;
        vec3s direction = beam_piece_direction(piece), from_start = vec_sub(point, piece->from);
        float along = vec_dot(from_start, direction);
        *offset = vec_reject(from_start, direction);
        if (along >= -OPENING_PLANE_TOLERANCE &&
            along <= vec_distance(piece->from, piece->to) + OPENING_PLANE_TOLERANCE &&
            vec_length(*offset) <= reach &&
            (vec_length(*offset) < ON_AXIS ||
             ray_is_clear(world, point, vec_sub(point, *offset), SURFACES_STOP_SHOTS, RAY_PASSES_BRIDGES)))
            return piece;
    }
    return NULL;
}

/* Finds the velocity of the tractor beam at a point, if one is there. */
static bool find_flow(const Game *game, vec3s point, float size, bool centres, vec3s *flow) {
    FOR_EACH_ENTITY (game, id, ENTITY_TRACTOR) {
        const Entity *tractor = &game->entities[id];
        vec3s offset;
        const BeamPiece *piece = find_carrying_piece(&game->world, tractor->beam, point,
                                                     game->level->entities[id].radius + size, &offset);
        if (!piece)
            continue;
        *flow = vec_scale(beam_piece_direction(piece),
                          tractor->tractor.is_reversed ? -TRACTOR_SPEED : TRACTOR_SPEED);
        *flow = vec_along(*flow, offset, centres ? -TRACTOR_CENTRING : 0);
        return true;
    }
    return false;
}

/* Beams may flow into both ends of a link, as when two portals lie beside the end of one. They hold a body
 * short of the opening, or it would cross to and fro for ever. */
static vec3s stop_at_opposing_flow(const Game *game, vec3s point, float size, vec3s flow) {
    const vec3s way = vec_scale(vec_normalize(flow), size);
    const Crossing crossing = world_first_crossing(&game->world, point, way, 0);
    if (crossing.opening == OPENING_NONE)
        return flow;
    const Opening *entry = &game->world.openings[crossing.opening];
    vec3s beyond;
    if (!find_flow(game, transform_apply(&entry->through, vec_add(point, way)), size, false, &beyond) ||
        vec_dot(beyond, opening_facing(&game->world.openings[entry->partner])) > -OPPOSING_SPEED)
        return flow;
    return vec_reject(flow, opening_facing(entry));
}

bool tractor_steer(const Game *game, vec3s point, float size, bool centres, vec3s *velocity) {
    vec3s flow;
    if (!find_flow(game, point, size, centres, &flow))
        return false;
    if (size > 0)
        flow = stop_at_opposing_flow(game, point, size, flow);
    *velocity = vec_flush(vec_add(
        *velocity, vec_clamp_length(vec_flush(vec_sub(flow, *velocity)), TRACTOR_GRIP * TICK_SECONDS)));
    return true;
}

EntityId placement_helper_at(const Game *game, vec3s point, vec3s normal) {
    EntityId nearest = ENTITY_NONE;
    float least = FLOAT_HUGE;
    FOR_EACH_ENTITY (game, id, ENTITY_PLACEMENT_HELPER) {
        const EntityDef *def = &game->level->entities[id];
        float distance = vec_distance(point, def->at);
        if (distance <= def->radius && distance < least &&
            vec_dot(vec_normalize(def->facing), normal) > HORIZONTAL_COSINE &&
            fabsf(vec_dot(vec_sub(point, def->at), normal)) < WALL_TOLERANCE) {
            least = distance;
            nearest = id;
        }
    }
    return nearest;
}

bool panel_takes_portals(const Game *game, BodyId id) {
    const Body *body = &game->world.bodies[id];
    const Entity *entity = &game->entities[body->entity];
    bool turning = game->level->entities[body->entity].type == ENTITY_FLAP &&
                   entity->flap.turn != (entity->active ? 1.0f : 0.0f);
    return body->surface == SURFACE_WHITE && (game->level->entities[body->entity].keeps_portals ||
                                              (!turning && vec_length_squared(body->motor_velocity) == 0));
}

float entity_travel(const Game *game, EntityId id) {
    switch (game->level->entities[id].type) {
    case ENTITY_DOOR:
        return game->entities[id].door.openness;
    case ENTITY_FLAP:
        return game->entities[id].flap.turn;
    case ENTITY_PLATFORM:
        return game->entities[id].platform.distance;
    case ENTITY_STAIRS:
        return game->entities[id].stairs.height;
    default:
        return 0;
    }
}

int entity_countdown(const Game *game, EntityId id) {
    return entity_traits[game->level->entities[id].type].counts_down ? game->entities[id].countdown.ticks_left
                                                                     : 0;
}

Gun player_gun(const Game *game, int player) {
    Gun gun = (Gun)game->level->entities[game->players[player].entity].gun;
    FOR_EACH_ENTITY (game, id, ENTITY_PICKUP)
        if (game->entities[id].pickup.taker == player + 1)
            gun = gun_union(gun, (Gun)game->level->entities[id].gun);
    return gun;
}

EntityId player_last_checkpoint(const Game *game, int player) {
    EntityId last = ENTITY_NONE;
    int last_tick = 0;
    FOR_EACH_ENTITY (game, id, ENTITY_CHECKPOINT) {
        int tick = game->entities[id].checkpoint.last_ticks[player];
        last = tick > last_tick ? id : last;
        last_tick = int_max(last_tick, tick);
    }
    return last;
}
