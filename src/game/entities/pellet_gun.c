/* Pellet guns, which keep one deadly, bouncing pellet in flight, and the sockets that catch pellets. */
#include "game/entities/sensing.h"
#include "game/entity_class.h"
#include "game/player/player.h"
#include "game/signals.h"
#include "game/systems/projectile.h"
#include "game/tuning.h"

static void spawn(Game *game, Arena *arena, Entity *entity, const EntityDef *def) {
    (void)game;
    (void)def;
    entity->projectile_count = entity->projectile_capacity = 1;
    entity->projectiles = ARENA_NEW(arena, Projectile, 1);
}

static void emit_at_pellet(Game *game, EventType type, const Projectile *pellet, vec3s normal) {
    game_emit(game, (Event){type, pellet->source, pellet->position, normal, 0});
}

/* Saves name a gun by its place among the guns, from 1, which a change of scenery leaves as it is. */
static int number_of_gun(const Game *game, EntityId gun) {
    int number = 0;
    FOR_EACH_ENTITY (game, id, ENTITY_PELLET_GUN)
        number += id <= gun;
    return number;
}

static bool fills_socket(Game *game, const Projectile *pellet) {
    const Ray filter = {.stops = SURFACES_STOP_SHOTS, .body_types = 1U << BODY_DYNAMIC, .ignored = BODY_NONE};
    FOR_EACH_ENTITY (game, id, ENTITY_PELLET_SOCKET) {
        const EntityDef *def = &game->level->entities[id];
        vec3s offset = vec_sub(pellet->position, def->at);
        if (!game->entities[id].pellet_socket.is_filled &&
            vec_dot(offset, def->facing) > -PELLET_RADIUS / 4 &&
            vec_length(offset) < CATCHER_RADIUS + PELLET_RADIUS &&
            device_is_exposed(game, id, def->at, pellet->position, filter)) {
            game->entities[id].pellet_socket =
                (PelletSocketState){true, def->reset.count > 0 ? number_of_gun(game, pellet->source) : 0};
            return true;
        }
    }
    return false;
}

static vec3s way_to_box(const Body *body, vec3s from) {
    const Basis axes = quat_to_basis(body->rotation);
    const Aabb box = aabb_around(VEC_ZERO, body->half_extents);
    const vec3s own = basis_apply_inverse(&axes, vec_sub(from, body->position));
    return vec_flush(basis_apply(&axes, vec_sub(aabb_closest_point(&box, own), own)));
}

static bool kills_a_player(Game *game, const Projectile *pellet) {
    for (int player = 0; player < game->player_count; player++) {
        const Body *body = player_body(game, player);
        vec3s way = way_to_box(body, pellet->position);
        if (game->players[player].alive && vec_length(way) < PELLET_RADIUS &&
            ray_is_clear(&game->world, pellet->position, vec_add(pellet->position, way), SURFACES_STOP_SHOTS,
                         1U << BODY_DYNAMIC)) {
            player_kill(game, player, pellet->source);
            return true;
        }
    }
    return false;
}

static void bounce(Game *game, Projectile *pellet, const RayPath *path) {
    Body *struck = path->body == BODY_NONE ? NULL : &game->world.bodies[path->body];
    if (struck && game->level->entities[struck->entity].type == ENTITY_TURRET) {
        struck->angular_velocity =
            vec_flush(vec_scale(vec_cross(VEC_UP, vec_normalize(pellet->velocity)), PELLET_KNOCK_SPIN));
        struck->velocity = vec_along(VEC_UP, pellet->velocity, 0.5f);
        world_wake(&game->world, path->body);
    }
    pellet->velocity = vec_scale(vec_normalize(vec_along(pellet->velocity, path->normal,
                                                         -2 * vec_dot(pellet->velocity, path->normal))),
                                 PELLET_SPEED);
    emit_at_pellet(game, EVENT_PELLET_BOUNCED, pellet, path->normal);
}

static void advance_pellet(Game *game, Entity *gun, Projectile *pellet) {
    RayPath path;
    projectile_advance(&game->world, pellet, PELLET_RADIUS, 1U << BODY_DYNAMIC, &path);
    /* A pellet that is being steered through portals is given, once, its whole time again. */
    if (pellet->crossed != OPENING_NONE && pellet->crossed < PORTAL_COUNT && !gun->pellet_gun.is_renewed) {
        pellet->age_ticks = 0;
        gun->pellet_gun.is_renewed = true;
    }
    if (fills_socket(game, pellet)) {
        pellet->present = false;
        gun->pellet_gun.is_spent = true;
    } else if (kills_a_player(game, pellet) ||
               pellet->age_ticks >= pellet_life_ticks(&game->level->entities[pellet->source])) {
        pellet->present = false;
        emit_at_pellet(game, EVENT_PELLET_EXPIRED, pellet, VEC_UP);
    } else if (path.hit) {
        bounce(game, pellet, &path);
    }
}

/* A gun holds its fire while there is no room for a pellet before its mouth. */
static bool can_fire(const Game *game, const Entity *gun, const EntityDef *def) {
    vec3s start = vec_along(def->at, vec_normalize(def->facing), PELLET_RADIUS);
    return gun->active && !gun->pellet_gun.is_spent && !gun->is_buried &&
           ray_is_clear(&game->world, def->at, start, SURFACES_STOP_SHOTS,
                        1U << BODY_DYNAMIC | RAY_MEETS_OVERLAPS);
}

static void post_physics(Game *game, Entity *entity, const EntityDef *def) {
    Projectile *pellet = entity->projectiles;
    if (pellet->present) {
        advance_pellet(game, entity, pellet);
    } else if (entity->pellet_gun.reload_ticks > 0) {
        entity->pellet_gun.reload_ticks--;
    } else if (can_fire(game, entity, def)) {
        vec3s facing = vec_normalize(def->facing);
        *pellet = projectile_at(vec_along(def->at, facing, PELLET_RADIUS), vec_scale(facing, PELLET_SPEED),
                                entity_id(game, entity));
        entity->pellet_gun.reload_ticks = PELLET_RELOAD_TICKS;
        entity->pellet_gun.is_renewed = false;
        emit_at_pellet(game, EVENT_PELLET_FIRED, pellet, facing);
    }
}

static void serialize(Serializer *serializer, Entity *entity) {
    PelletGunState *gun = &entity->pellet_gun;
    serialize_entity(serializer, entity,
                     (EntitySlots){.flags[3] = &gun->is_spent,
                                   .flags[4] = &gun->is_renewed,
                                   .ticks = {&gun->reload_ticks}});
    serialize_projectiles(serializer, entity, NULL, 1);
}

const EntityClass pellet_gun_class = {.spawn = spawn, .post_physics = post_physics, .serialize = serialize};

static void socket_post_physics(Game *game, Entity *entity, const EntityDef *def) {
    PelletSocketState *socket = &entity->pellet_socket;
    if (socket->is_filled && signals_second_input(game, def)) {
        int number = 0;
        FOR_EACH_ENTITY (game, id, ENTITY_PELLET_GUN)
            if (++number == socket->filler)
                game->entities[id].pellet_gun.is_spent = false;
        *socket = (PelletSocketState){0};
    }
    entity->on = socket->is_filled;
}

static void socket_serialize(Serializer *serializer, Entity *entity) {
    serialize_entity(serializer, entity,
                     (EntitySlots){.flags[3] = &entity->pellet_socket.is_filled,
                                   .ticks = {&entity->pellet_socket.filler}});
}

const EntityClass pellet_socket_class = {
    .follows = ENTITY_PELLET_GUN, .post_physics = socket_post_physics, .serialize = socket_serialize};
