#include "game/serialize/snapshot.h"

#include "game/entity_class.h"
#include "game/game.h"
#include "game/player/player_view.h"
#include "game/queries.h"
#include "game/serialize/fingerprint.h"
#include "game/serialize/serializer.h"
#include "game/signals.h"
#include "game/systems/speech.h"
#include "game/water/water.h"
#include "physics/dynamics/step_context.h"

#define MAX_DEGREES 720.0f
#define UNIT_SLACK 0.01f

#define MAGIC UINT32_C(0x5053534e) /* "PSSN" */

static void serialize_direction(Serializer *serializer, vec3s *direction) {
    serialize_vector(serializer, direction, 1 + UNIT_SLACK);
}

static void serialize_body_id(Serializer *serializer, const World *world, BodyId *id) {
    serialize_int(serializer, id, BODY_NONE, world->body_count - 1);
}

static void serialize_basis(Serializer *serializer, Basis *basis) {
    for (int i = 0; i < 3; i++)
        serialize_direction(serializer, &basis->axis[i]);
}

static void serialize_pose(Serializer *serializer, Transform *pose) {
    const vec3s *axis = pose->basis.axis;
    serialize_vector(serializer, &pose->origin, SERIALIZE_MAX_DISTANCE);
    serialize_basis(serializer, &pose->basis);
    for (int i = 0; i < 3 && serializer_is_reading(serializer); i++)
        serialize_require(serializer, vec_length(axis[i]) > 1 - UNIT_SLACK &&
                                          vec_distance(vec_cross(axis[i], axis[(i + 1) % 3]),
                                                       axis[(i + 2) % 3]) < UNIT_SLACK);
}

static void serialize_rotation(Serializer *serializer, Quat *rotation) {
    float *parts[] = {&rotation->x, &rotation->y, &rotation->z, &rotation->w}, squared = 0;
    for (int i = 0; i < COUNT_OF(parts); i++) {
        serialize_scalar(serializer, parts[i], 1 + UNIT_SLACK);
        squared += float_flush(*parts[i]) * float_flush(*parts[i]);
    }
    serialize_require(serializer, fabsf(squared - 1) < UNIT_SLACK);
}

/* Version 1 has room for one ignored body. */
static void serialize_ignored(Serializer *serializer, const World *world, Body *body) {
    if (serializer->version < 2) {
        serialize_body_id(serializer, world, &body->ignored[0]);
        body->ignored_count = body->ignored[0] != BODY_NONE;
    } else {
        serialize_int(serializer, &body->ignored_count, 0, MAX_IGNORED_BODIES);
        for (int i = 0; i < body->ignored_count; i++)
            serialize_int(serializer, &body->ignored[i], 0, world->body_count - 1);
    }
    serialize_require(serializer, body->ignored_count >= body->held);
}

/* Only a level with carriers stores them. */
static void serialize_carrier(Serializer *serializer, const World *world, BodyId *id) {
    if (world->has_carriers)
        serialize_body_id(serializer, world, id);
    else if (serializer_is_reading(serializer))
        *id = BODY_NONE;
    serialize_require(serializer, !serializer->failed && (*id == BODY_NONE || world->bodies[*id].is_carrier));
}

static void serialize_body(Serializer *serializer, const World *world, Body *body) {
    serialize_flag(serializer, &body->present);
    if (body->type == BODY_CHARACTER)
        serialize_floats(serializer, &body->half_extents.y, 1, body->half_extents.x,
                         3 * body->half_extents.x);
    if (body->type == BODY_KINEMATIC) {
        serialize_floats(serializer, body->half_extents.raw, 3, 0, SERIALIZE_MAX_DISTANCE);
        serialize_vector(serializer, &body->motor_velocity, SERIALIZE_MAX_SPEED);
    }
    serialize_vector(serializer, &body->position, SERIALIZE_MAX_DISTANCE);
    serialize_rotation(serializer, &body->rotation);
    serialize_vector(serializer, &body->velocity, SERIALIZE_MAX_SPEED);
    serialize_vector(serializer, &body->angular_velocity, SERIALIZE_MAX_SPEED);
    serialize_direction(serializer, &body->impact_normal);
    serialize_word(serializer, &body->crossings);
    serialize_flag(serializer, &body->held);
    serialize_flag(serializer, &body->weightless);
    serialize_flag(serializer, &body->slippery);
    serialize_ignored(serializer, world, body);
    serialize_body_id(serializer, world, &body->ground);
    serialize_flag(serializer, &body->asleep);
    serialize_ticks(serializer, &body->still_ticks);
    serialize_body_id(serializer, world, &body->island);
    serialize_int(serializer, &body->eject_count, 0, MAX_TOUCHED_OPENINGS);
    for (EjectVolume *eject = body->ejects; eject < body->ejects + body->eject_count; eject++) {
        serialize_pose(serializer, &eject->pose);
        serialize_floats(serializer, &eject->half_width, 1, UNIT_SLACK, SERIALIZE_MAX_DISTANCE);
        serialize_floats(serializer, &eject->half_height, 1, UNIT_SLACK, SERIALIZE_MAX_DISTANCE);
        serialize_scalar(serializer, &eject->depth, SERIALIZE_MAX_DISTANCE);
        serialize_carrier(serializer, world, &eject->carrier);
    }
}

static void serialize_player(Serializer *serializer, const World *world, Player *player) {
    serialize_flag(serializer, &player->alive);
    serialize_ticks(serializer, &player->dead_ticks);
    serialize_int(serializer, &player->damage, 0, 2 * PLAYER_FATAL_DAMAGE);
    serialize_ticks(serializer, &player->ticks_since_damage);
    serialize_flag(serializer, &player->crouched);
    serialize_flag(serializer, &player->grounded);
    serialize_direction(serializer, &player->ground_normal);
    serialize_basis(serializer, &player->ground_rotation);
    serialize_vector(serializer, &player->ground_velocity, SERIALIZE_MAX_SPEED);
    serialize_int(serializer, &player->ground_gel, 0, GEL_COUNT - 1);
    serialize_scalar(serializer, &player->yaw, MAX_DEGREES);
    serialize_scalar(serializer, &player->pitch, MAX_DEGREES);
    serialize_scalar(serializer, &player->roll, MAX_DEGREES);
    serialize_scalar(serializer, &player->tilt, MAX_DEGREES);
    serialize_vector(serializer, &player->eye_offset, SERIALIZE_MAX_DISTANCE);
    serialize_body_id(serializer, world, &player->holding);
    serialize_require(serializer,
                      player->holding == BODY_NONE || world->bodies[player->holding].type == BODY_DYNAMIC);
    serialize_ticks(serializer, &player->hold_strain_ticks);
    serialize_int(serializer, &player->last_fired, PORTAL_BLUE, PORTAL_ORANGE);
    serialize_flag(serializer, &player->in_tractor);
    serialize_flag(serializer, &player->bobbing);
    if (serializer->version >= 2) {
        serialize_scalar(serializer, &player->stall_height, SERIALIZE_MAX_DISTANCE);
        serialize_ticks(serializer, &player->stall_ticks);
    } else {
        player->stall_height = 0;
        player->stall_ticks = 0;
    }
}

/* Only a level with sticky gel has this state. */
static void serialize_sticking(Serializer *serializer, Game *game) {
    for (int index = 0; index < game->player_count; index++) {
        Player *player = SERIALIZE_TARGET(serializer, Player, &game->players[index]);
        serialize_direction(serializer, &player->up);
        serialize_require(serializer, fabsf(vec_length(player->up) - 1) < UNIT_SLACK);
        serialize_flag(serializer, &player->has_slipped);
        serialize_rotation(serializer, &player->lean);
        serialize_floats(serializer, &player->lean_speed, 1, 0, MAX_DEGREES);
    }
    FOR_EACH_MOVABLE_BODY (&game->world, id) {
        Body *body = SERIALIZE_TARGET(serializer, Body, &game->world.bodies[id]);
        serialize_int(serializer, &body->anchor, ANCHOR_NONE,
                      body->type == BODY_DYNAMIC ? ANCHOR_BODY : ANCHOR_NONE);
    }
}

static void serialize_portal(Serializer *serializer, Game *game, OpeningId id) {
    Opening *opening = SERIALIZE_TARGET(serializer, Opening, &game->world.openings[id]);
    Portal *portal = SERIALIZE_TARGET(serializer, Portal, &game->portals[id]);
    serialize_flag(serializer, &opening->placed);
    serialize_flag(serializer, &portal->was_fired);
    serialize_carrier(serializer, &game->world, &opening->carrier);
    serialize_require(serializer, opening->placed || !opening_is_carried(opening));
    if (!opening->placed)
        return;
    serialize_pose(serializer, &opening->pose);
    serialize_int(serializer, &portal->age_ticks, 0, PORTAL_OLD_TICKS);
    if (opening_is_carried(opening))
        serialize_pose(serializer, &opening->mount);
    else if (serializer->mode == SERIALIZE_CHECK && !serializer->failed)
        serialize_require(serializer, world_can_place_opening(&game->world, id, &opening->pose));
}

/* Serializes what a hash covers. Whatever the level or these fields determine is left out. */
static void serialize_state(Serializer *serializer, Game *game) {
    World *world = &game->world;
    serialize_word(serializer, SERIALIZE_TARGET(serializer, uint32_t, &game->tick));
    serialize_flag(serializer, SERIALIZE_TARGET(serializer, bool, &game->won));
    for (int player = 0; player < game->player_count; player++)
        serialize_player(serializer, world, SERIALIZE_TARGET(serializer, Player, &game->players[player]));
    if (game->paint.has_sticky)
        serialize_sticking(serializer, game);
    for (OpeningId id = 0; id < PORTAL_COUNT; id++)
        serialize_portal(serializer, game, id);
    for (BodyId id = 0; id < (serializer->version >= 2 ? world->body_count : game->base_body_count); id++)
        serialize_body(serializer, world, SERIALIZE_TARGET(serializer, Body, &world->bodies[id]));
    for (EntityId id = 0; id < game->level->entity_count; id++) {
        const EntityDef *def = &game->level->entities[id];
        Entity *entity = SERIALIZE_TARGET(serializer, Entity, &game->entities[id]);
        if (entity_class(def)->serialize)
            entity_class(def)->serialize(serializer, entity);
        else if (!entity_traits[def->type].is_inert)
            serialize_entity(serializer, entity, (EntitySlots){0});
    }
    water_serialize(serializer, game);
}

static void serialize_cached_contact(Serializer *serializer, const World *world, CachedContact *contact) {
    serialize_int(serializer, &contact->body, 0, world->body_count - 1);
    serialize_body_id(serializer, world, &contact->other);
    serialize_direction(serializer, &contact->normal);
    serialize_vector(serializer, &contact->friction, SERIALIZE_MAX_SPEED);
    serialize_scalar(serializer, &contact->twist, SERIALIZE_MAX_SPEED);
    serialize_int(serializer, &contact->point_count, 1, MANIFOLD_MAX_POINTS);
    for (int i = 0; i < contact->point_count; i++) {
        serialize_vector(serializer, &contact->anchors[i], SERIALIZE_MAX_DISTANCE);
        serialize_scalar(serializer, &contact->impulses[i], SERIALIZE_MAX_SPEED);
    }
}

static void serialize_beam(Serializer *serializer, Beam *beam) {
    serialize_int(serializer, &beam->count, 0, beam->capacity);
    serialize_flag(serializer, &beam->hit);
    serialize_direction(serializer, &beam->normal);
    for (int i = 0; i < beam->count; i++) {
        BeamPiece *piece = SERIALIZE_TARGET(serializer, BeamPiece, &beam->pieces[i]);
        serialize_vector(serializer, &piece->from, SERIALIZE_MAX_DISTANCE);
        serialize_vector(serializer, &piece->to, SERIALIZE_MAX_DISTANCE);
        serialize_direction(serializer, &piece->up);
    }
}

/* A sheet is stored as its plane, since another compiler may number the faces otherwise. */
static void serialize_tile(Serializer *serializer, const Paint *paint, PaintTile *tile) {
    const int32_t most_tiles = (int32_t)(SERIALIZE_MAX_DISTANCE / PAINT_CELL / PAINT_TILE_CELLS);
    Plane plane = serializer_is_reading(serializer) ? (Plane){0} : paint->level->faces[tile->sheet].plane;
    serialize_direction(serializer, &plane.normal);
    serialize_scalar(serializer, &plane.offset, SERIALIZE_MAX_DISTANCE);
    if (serializer_is_reading(serializer))
        tile->sheet = paint_sheet_in(paint, plane);
    serialize_require(serializer, tile->sheet >= 0);
    serialize_int(serializer, &tile->column, -most_tiles, most_tiles);
    serialize_int(serializer, &tile->row, -most_tiles, most_tiles);
    serialize_word(serializer, &tile->revision);
    for (int i = 0; i < PAINT_TILE_CELLS; i++) {
        int32_t row = tile->rows[i] | tile->sticky[i] << 16;
        serialize_int(serializer, &row, 0, paint->has_sticky ? 0xffffff : UINT16_MAX);
        if (!serializer_is_reading(serializer))
            continue;
        tile->rows[i] = (uint16_t)row;
        tile->sticky[i] = (uint8_t)(row >> 16);
        for (int column = 0; column < PAINT_TILE_CELLS; column++)
            serialize_require(serializer, paint_tile_gel(tile, column, i) < GEL_COUNT);
    }
}

/* Serializes the rest that the next tick depends on. It is bulky, and any change in it soon shows in the
 * hash. */
static void serialize_caches(Serializer *serializer, Game *game) {
    StepContext *step = SERIALIZE_TARGET(serializer, StepContext, game->world.step);
    serialize_int(serializer, &step->cache_count, 0, step->contact_capacity);
    for (int i = 0; i < step->cache_count; i++)
        serialize_cached_contact(serializer, &game->world,
                                 SERIALIZE_TARGET(serializer, CachedContact, &step->cache[i]));
    for (EntityId id = 0; id < game->level->entity_count; id++)
        if (game->entities[id].beam)
            serialize_beam(serializer, SERIALIZE_TARGET(serializer, Beam, game->entities[id].beam));
    Paint *paint = SERIALIZE_TARGET(serializer, Paint, &game->paint);
    serialize_word(serializer, &paint->revision);
    serialize_int(serializer, &paint->tile_count, 0, paint->tile_capacity);
    for (int i = 0; i < paint->tile_count && !serializer->failed; i++)
        serialize_tile(serializer, paint, SERIALIZE_TARGET(serializer, PaintTile, &paint->tiles[i]));
}

/* Whether the next word is `word`, as it always is in a write. */
static bool serialize_constant(Serializer *serializer, uint32_t word) {
    uint32_t found = word;
    serialize_word(serializer, &found);
    return found == word && !serializer->failed;
}

/* Returns why the source cannot be read, or NULL. */
static const char *serialize_snapshot(Serializer *serializer, Game *game) {
    if (!serialize_constant(serializer, MAGIC))
        return "it is not a saved game";
    serialize_word(serializer, &serializer->version);
    if (serializer->failed || serializer->version == 0)
        return "it is damaged";
    if (serializer->version > SNAPSHOT_VERSION)
        return "it is from a newer version of Postern";
    uint32_t fingerprint =
        serializer->version == 1 ? snapshot_fingerprint_v1(game->level) : (uint32_t)game->play_hash;
    if (!serialize_constant(serializer, fingerprint))
        return "its chamber has changed";
    serialize_state(serializer, game);
    serialize_caches(serializer, game);
    speech_serialize(serializer, game);
    return serializer->failed || serializer->used != serializer->size ? "it is damaged" : NULL;
}

/* Hashing and writing change nothing, so both may cast away `const`. */
Hash game_hash(const Game *game) {
    Serializer serializer = {
        .mode = SERIALIZE_HASH, .version = SNAPSHOT_VERSION, .hash = HASH_START ^ game->paint.hash};
    serialize_state(&serializer, (Game *)game);
    return serializer.hash;
}

size_t snapshot_write(const Game *game, void *bytes, size_t capacity) {
    Serializer serializer = {
        .mode = SERIALIZE_WRITE, .version = SNAPSHOT_VERSION, .target = bytes, .size = capacity};
    serialize_snapshot(&serializer, (Game *)game);
    return serializer.used;
}

/* Version 1 had none of the bodies that EntityClass.spawn_late adds. */
static void clear_late_bodies(Game *game) {
    for (BodyId id = game->base_body_count; id < game->world.body_count; id++) {
        Body *body = &game->world.bodies[id];
        body->present = false;
        body->position = body->half_extents = VEC_ZERO;
        body->rotation = QUAT_IDENTITY;
    }
}

/* Works out what a snapshot leaves out: links, carved meshes, colliders, the index of the paint, guns, and
 * whether the `when` of each inert entity holds. */
static void rebuild(Game *game) {
    Opening *portals = game->world.openings;
    for (OpeningId id = 0; id < PORTAL_COUNT; id++)
        portals[id].partner = portals[id].placed && portals[id ^ 1].placed ? id ^ 1 : OPENING_NONE;
    FOR_EACH_ENTITY (game, id, ENTITY_DOORWAY) {
        const EntityDef *def = &game->level->entities[id];
        const Entity *own = &game->entities[id], *other = &game->entities[def->to];
        if (doorway_can_shut(game->level->entities, def))
            portals[own->doorway.opening].partner =
                own->on && other->on ? other->doorway.opening : OPENING_NONE;
    }
    world_rebuild(&game->world);
    paint_rebuild(&game->paint);
    water_rebuild(game);
    for (int player = 0; player < game->player_count; player++)
        game->players[player].gun = player_gun(game, player);
    for (EntityId id = 0; id < game->level->entity_count; id++)
        if (entity_traits[game->level->entities[id].type].is_inert)
            game->entities[id].active = game->entities[id].was_active =
                signals_all(game, game->level->entities[id].when);
}

/* A restored game has no tick behind it, so nothing has moved and nothing has happened. */
static void forget_last_tick(Game *game) {
    game->event_count = 0;
    world_begin_tick(&game->world);
    for (int player = 0; player < game->player_count; player++)
        player_view_begin_tick(game, player);
    for (EntityId id = 0; id < game->level->entity_count; id++) {
        for (int i = 0; i < game->entities[id].projectile_count; i++) {
            Projectile *projectile = &game->entities[id].projectiles[i];
            projectile->previous_position = projectile->position;
            projectile->crossed = OPENING_NONE;
            projectile->source = id;
        }
    }
}

const char *snapshot_restore(Game *game, const void *bytes, size_t size) {
    Serializer serializer = {.mode = SERIALIZE_CHECK, .source = bytes, .size = size};
    const char *why = serialize_snapshot(&serializer, game);
    if (why)
        return why;
    serializer = (Serializer){.mode = SERIALIZE_READ, .source = bytes, .size = size};
    serialize_snapshot(&serializer, game);
    if (serializer.version < 2)
        clear_late_bodies(game);
    rebuild(game);
    forget_last_tick(game);
    return NULL;
}
