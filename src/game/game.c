#include "game/game.h"

#include "game/entity_class.h"
#include "game/player/carry.h"
#include "game/player/movement.h"
#include "game/player/player.h"
#include "game/portal/portals.h"
#include "game/queries.h"
#include "game/serialize/fingerprint.h"
#include "game/signals.h"
#include "game/systems/adhesion.h"
#include "game/systems/air_assist.h"
#include "game/systems/beam.h"
#include "game/systems/carriers.h"
#include "game/systems/gel.h"
#include "game/tuning.h"
#include "game/water/water.h"
#include "level/level.h"
#include "physics/collision/overlap.h"

static WorldSize measure_world(const Level *level, const LevelCapacity *capacity) {
    WorldSize size = {.openings = PORTAL_COUNT};
    for (EntityId id = 0; id < level->entity_count; id++) {
        const EntityClass *hooks = entity_class(&level->entities[id]);
        size.openings += hooks->needs.openings;
        size.bodies += hooks->needs.bodies;
        size.dynamic_bodies += hooks->needs.dynamic_bodies;
        if (hooks->extra_body_count)
            size.bodies += hooks->extra_body_count(&level->entities[id]);
        if (hooks->late_body_count)
            size.bodies += hooks->late_body_count(capacity);
    }
    return size;
}

static void sort_by_type(Game *game, Arena *arena) {
    game->by_type = ARENA_NEW(arena, EntityId, game->level->entity_count);
    for (int type = 0, count = 0; type < ENTITY_TYPE_COUNT; type++) {
        for (EntityId id = 0; id < game->level->entity_count; id++)
            if (game->level->entities[id].type == type)
                game->by_type[count++] = id;
        game->type_starts[type + 1] = count;
    }
}

/* There is room for this many events from each entity, and for those of the players' portals. */
#define EVENTS_PER_ENTITY 6
#define BASE_EVENTS 32

static void reserve_events(Game *game, Arena *arena) {
    game->event_capacity = BASE_EVENTS;
    for (EntityId id = 0; id < game->level->entity_count; id++)
        game->event_capacity +=
            entity_traits[game->level->entities[id].type].is_inert ? 0 : EVENTS_PER_ENTITY;
    game->events = ARENA_NEW(arena, Event, game->event_capacity);
}

static void gather_footprints(Game *game, Arena *arena) {
    const Level *level = game->level;
    Arena scratch = {0};
    Footprint *all = ARENA_NEW(&scratch, Footprint, MAX_FOOTPRINTS * level->entity_count);
    for (EntityId id = 0; id < level->entity_count; id++)
        game->footprint_count += entity_footprints(level, &level->entities[id], all + game->footprint_count);
    game->footprints = arena_copy(arena, all, (size_t)game->footprint_count, sizeof *all);
    arena_release(&scratch);
}

/* A body may start part way through an opening. If its centre is in the wall, it belongs on the far side. */
static void bring_out_of_wall(Game *game, BodyId id) {
    World *world = &game->world;
    Body *body = &world->bodies[id];
    for (OpeningId entry = 0; entry < world->opening_count; entry++) {
        const Opening *opening = &world->openings[entry];
        if (!world_is_passable(world, opening))
            continue;
        vec3s local = transform_apply_inverse(&opening->pose, body->position);
        vec3s out = vec_scale(opening_facing(opening), -local.z);
        if (local.z >= 0 || -local.z > vec_length(body->half_extents) ||
            fabsf(local.x) > opening->half_width || fabsf(local.y) > opening->half_height ||
            level_raycast(game->level, body->position, out, SURFACES_STOP_BODIES).face)
            continue;
        if (body->type == BODY_CHARACTER) {
            body->position = vec_add(body->position, out);
            movement_shove(game, &game->players[player_with_body(game, id)], vec_negate(out), BODY_NONE);
        } else {
            world_cross_portal(world, id, entry);
        }
        body->crossings = 0;
        world_update_body_colliders(world, id);
        return;
    }
}

static void spawn_entities(Game *game, Arena *arena) {
    const Level *level = game->level;
    for (EntityId id = 0; id < level->entity_count; id++) {
        const EntityDef *def = &level->entities[id];
        const EntityTraits *traits = &entity_traits[def->type];
        game->entities[id].body = BODY_NONE;
        game->entities[id].is_buried =
            traits->is_emitter && level_buries_emitter(level, def, traits->blocked_by);
        if (entity_class(def)->spawn)
            entity_class(def)->spawn(game, arena, &game->entities[id], def);
    }
    game->base_body_count = game->world.body_count;
    for (EntityId id = 0; id < level->entity_count; id++)
        if (entity_class(&level->entities[id])->spawn_late)
            entity_class(&level->entities[id])->spawn_late(game, &game->entities[id]);
}

/* Most of a chamber is scenery, which no tick need visit: it is always active, and does nothing. */
static void list_working_entities(Game *game, Arena *arena) {
    const Level *level = game->level;
    game->drivers = ARENA_NEW(arena, EntityId, level->entity_count);
    for (EntityId id = 0; id < level->entity_count; id++)
        if (entity_class(&level->entities[id])->pre_physics)
            game->drivers[game->driver_count++] = id;
    game->signal_order = signals_sort(arena, game);
    for (int i = 0; i < level->entity_count; i++) {
        const EntityId id = game->signal_order[i];
        const EntityDef *def = &level->entities[id];
        if (entity_traits[def->type].is_inert && def->when.count == 0 && !entity_class(def)->post_physics)
            game->entities[id].active = game->entities[id].was_active = true;
        else
            game->signal_order[game->signal_order_count++] = id;
    }
}

Game *game_start(Arena *arena, const Level *level) {
    Game *game = ARENA_NEW(arena, Game, 1);
    game->level = level;
    game->play_hash = level_play_hash(level);
    game->capacity = level_capacity(level);
    world_create(&game->world, arena, level, measure_world(level, &game->capacity));
    reserve_events(game, arena);
    gather_footprints(game, arena);
    game->entities = ARENA_NEW(arena, Entity, level->entity_count);
    paint_create(&game->paint, arena, &game->world);
    sort_by_type(game, arena);
    list_working_entities(game, arena);
    water_create(game, arena);
    spawn_entities(game, arena);
    portals_reserve(game, arena);
    carriers_start(game, arena);
    signals_settle(game);
    for (BodyId id = 0; id < game->world.body_count; id++)
        if (game->world.bodies[id].present && game->world.bodies[id].type != BODY_KINEMATIC)
            bring_out_of_wall(game, id);
    for (int player = 0; player < game->player_count; player++)
        movement_find_ground(game, &game->players[player]);
    world_update_colliders(&game->world);
    world_begin_tick(&game->world);
    game->event_count = 0;
    return game;
}

static void entities_pre_physics(Game *game) {
    for (int i = 0; i < game->driver_count; i++) {
        const EntityId id = game->drivers[i];
        const EntityDef *def = &game->level->entities[id];
        entity_class(def)->pre_physics(game, &game->entities[id], def);
    }
}

/* Applies tractor beams and the funnel. Players meet both in movement.c. */
static void steer_dynamic_bodies(Game *game) {
    for (BodyId id = 0; id < game->world.body_count; id++) {
        Body *body = &game->world.bodies[id];
        if (body->type != BODY_DYNAMIC || !body->present)
            continue;
        body->weightless =
            body->held || tractor_steer(game, body->position, TRACTOR_BODY_SIZE, true, &body->velocity);
        if (body->weightless && !body->held) {
            body->angular_velocity = vec_flush(vec_scale(body->angular_velocity, TRACTOR_KEPT_SPIN));
            world_wake(&game->world, id);
        }
        air_assist_funnel(game, id, NULL);
    }
}

static void emit_body_events(Game *game) {
    for (BodyId id = 0; id < game->world.body_count; id++) {
        const Body *body = &game->world.bodies[id];
        if (body->crossed != OPENING_NONE)
            game_emit_at_body(game, EVENT_CROSSED, id, vec_length(body->velocity));
        /* Walking into a wall is no event. */
        if (body->impact_speed > IMPACT_MIN_SPEED &&
            (body->type != BODY_CHARACTER || body->impact_normal.y > WALKABLE_COSINE ||
             body->impact_speed > 1.1f * WALK_SPEED))
            game_emit_at_body(game, EVENT_IMPACT, id, body->impact_speed);
    }
}

void game_pre_physics(Game *game, const Input *input) {
    game->tick++;
    game->event_count = 0;
    world_begin_tick(&game->world);
    portals_age(game);
    for (int player = 0; player < game->player_count; player++)
        player_pre_physics(game, player, &input->players[player]);
    for (int player = 0; player < game->player_count; player++)
        carry_pull(game, player);
    steer_dynamic_bodies(game);
    water_pre_physics(game);
    entities_pre_physics(game);
    carriers_lead(game);
    adhesion_update(game);
}

void game_step(Game *game) {
    if (game->world.has_carriers)
        carriers_step(game);
    else
        world_step(&game->world);
}

void game_post_physics(Game *game) {
    air_assist_end_guidance(game);
    gel_act_on_bodies(game);
    for (int player = 0; player < game->player_count; player++)
        player_post_physics(game, &game->players[player]);
    overlaps_update_ignored(&game->world);
    emit_body_events(game);
    portals_close_in_transit(game);
    water_post_physics(game);
    signals_settle(game);
    portals_close_washed(game);
}

void game_tick(Game *game, const Input *input) {
    game_pre_physics(game, input);
    game_step(game);
    game_post_physics(game);
}

static void copy_entity(Entity *to, const Entity *from) {
    Beam *beam = to->beam;
    Projectile *projectiles = to->projectiles;
    uint32_t *history = to->history;
    *to = *from;
    to->history = history;
    for (int i = 0; i < from->history_words; i++)
        history[i] = from->history[i];
    to->beam = beam;
    to->projectiles = projectiles;
    if (beam)
        beam_copy(beam, from->beam);
    for (int i = 0; i < from->projectile_count; i++)
        projectiles[i] = from->projectiles[i];
}

/* The fields of Game that are left out here never change after game_start. */
void game_copy(Game *to, const Game *from) {
    to->tick = from->tick;
    to->won = from->won;
    memcpy(to->players, from->players, sizeof to->players);
    memcpy(to->portals, from->portals, sizeof to->portals);
    world_copy(&to->world, &from->world);
    paint_copy(&to->paint, &from->paint);
    water_copy(to, from);
    for (EntityId id = 0; id < from->level->entity_count; id++)
        copy_entity(&to->entities[id], &from->entities[id]);
    to->event_count = from->event_count;
    memcpy(to->events, from->events, (size_t)from->event_count * sizeof *to->events);
}

bool game_is_at_checkpoint(const Game *game) {
    if (game_count_of(game, ENTITY_CHECKPOINT) == 0 || game->player_count > 1 || !game->players[0].alive)
        return false;
    for (const Event *event = game->events; event < game->events + game->event_count; event++)
        if (event->type == EVENT_CHECKPOINT)
            return true;
    return false;
}
