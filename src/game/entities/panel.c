/* Panels: kinematic boxes that take portals while they are at rest, or always if they keep them. Platforms
 * slide, and flaps turn. */
#include "game/entities/panel.h"

#include "base/math/trig.h"
#include "game/entities/shaft.h"
#include "game/entity_class.h"
#include "game/portal/portals.h"
#include "game/systems/cargo.h"
#include "game/systems/panel_gel.h"
#include "game/tuning.h"
#include "game/water/basins.h"
#include "physics/collision/overlap.h"
#include "physics/portal/carve.h"
#include "physics/query/sweep.h"
#include "physics/tuning.h"

/* To the physics, a panel is white if a portal could ever be on it. The gun asks about each side. */
static Surface body_surface(const EntityDef *def) {
    bool may_be_white =
        panel_has_surface(def, SURFACE_WHITE) || (def->surface == SURFACE_DARK && def->takes_gel);
    return may_be_white ? SURFACE_WHITE : (Surface)def->surface;
}

static void panel_serialize(Serializer *serializer, Entity *entity, EntitySlots slots) {
    slots.choice = &entity->side_gels;
    slots.max_choice = SIDE_GELS_MAX;
    serialize_entity(serializer, entity, slots);
    serialize_require(serializer, panel_gels_are_valid(entity));
}

static void panel_spawn(Game *game, Arena *arena, Entity *entity, const EntityDef *def) {
    (void)arena;
    Body body = {.type = BODY_KINEMATIC,
                 .half_extents = aabb_half_extents(def->box),
                 .surface = body_surface(def),
                 .entity = entity_id(game, entity)};
    entity->body = world_add_body(&game->world, &body);
    world_put_body(&game->world, entity->body, aabb_centre(def->box), QUAT_IDENTITY);
    if (entity_is_float(def))
        entity->platform.travel = float_travel(game->level, def);
}

/* Closes the portals on a panel that is about to move. Returns whether the panel may move, which is once
 * every body has been ejected from those portals. A carrier keeps those that the level has fixed to it, and
 * takes their eject volumes along. Even one that keeps portals closes those of a floor or wall that it has
 * sunk flush with. */
static bool panel_clear_portals(Game *game, BodyId id) {
    World *world = &game->world;
    const Body *panel = &world->bodies[id];
    const bool keeps = game->level->entities[panel->entity].keeps_portals;
    if (panel->surface != SURFACE_WHITE)
        return true;
    Polygon face;
    for (OpeningId portal = 0; portal < PORTAL_COUNT; portal++)
        if (world->openings[portal].placed &&
            ((game->portals[portal].was_fired && !keeps) || !opening_is_carried(&world->openings[portal])) &&
            kinematic_face_at(&world->colliders[id], &world->openings[portal].pose, &face))
            portal_close(game, portal);
    FOR_EACH_MOVABLE_BODY (world, other)
        for (int i = 0; i < world->bodies[other].eject_count; i++)
            if (world->bodies[other].ejects[i].carrier == BODY_NONE &&
                kinematic_face_at(&world->colliders[id], &world->bodies[other].ejects[i].pose, &face))
                return false;
    return true;
}

/* Moving platforms. A platform asks the solver's motor for a velocity along its path, and after the step sees
 * how far it got, so whatever is in the way can stall it. */

/* This near to a corner of the path, the platform is on it. */
#define CORNER_TOLERANCE 5e-4f

/* Outside the step a carrier moves no farther than this, so that no opening passes a body's centre unseen. */
#define CARRIER_CORRECTION (OPENING_PLANE_TOLERANCE / 4)

#define PLAYER_PINCH_DEPTH 0.02f

#define LONGEST_PATH 1e9f

/* A straight piece of the path, with its ends measured along the whole. */
typedef struct PathSegment {
    vec3s start, direction;
    float from, to;
} PathSegment;

/* The segment that leads on from `distance` along the path, forwards or back. It is empty if none does. */
static PathSegment segment_at(const Level *level, const EntityDef *def, float distance, bool returning) {
    const vec3s *offsets = level->path_points + def->path.first;
    float from = 0;
    for (int i = 0; i + 1 < def->path.count && !(returning && distance <= 0); i++) {
        vec3s step = vec_sub(offsets[i + 1], offsets[i]);
        float to = from + vec_length(step);
        if (returning ? distance <= to : distance < to)
            return (PathSegment){vec_add(aabb_centre(def->box), offsets[i]), vec_normalize(step), from, to};
        from = to;
    }
    return (PathSegment){.from = distance, .to = distance};
}

/* A player in an opening has two colliders, and a push on one may drive the other into the platform. */
static bool meets_other_collider(const World *world, BodyId platform, vec3s motion, const Collider *pushed,
                                 vec3s push) {
    const Collider *own = &world->colliders[platform];
    FOR_EACH_MOVABLE_COLLIDER (world, other)
        if (other->body == pushed->body && other != pushed &&
            !colliders_are_walled_apart(world, own, other) &&
            sweep_box_against(own, vec_sub(motion, basis_apply(&other->link_rotation, push)), other) < 1)
            return true;
    return false;
}

/* The share of `motion` that the platform may make without pressing a player into anything. A negative
 * share backs away. A carrier finds out by trying. */
static float room_for_players(const World *world, BodyId platform, vec3s motion) {
    float share = 1;
    if (world->bodies[platform].is_carrier)
        return share;
    FOR_EACH_MOVABLE_COLLIDER (world, other) {
        const Body *player = &world->bodies[other->body];
        if (player->type != BODY_CHARACTER ||
            colliders_are_walled_apart(world, &world->colliders[platform], other))
            continue;
        float reached = sweep_box_against(&world->colliders[platform], motion, other);
        if (reached >= 1)
            continue;
        /* A player whom the last push did not move has been caught by something that a sweep does not
         * foresee. */
        if (collider_distance(&world->colliders[platform], other, 0).separation < -PLAYER_PINCH_DEPTH &&
            bodies_collide(world, platform, other->body))
            return -float_min(MOTOR_RECOIL_SPEED * TICK_SECONDS / float_max(vec_length(motion), FLOAT_TINY),
                              1);
        vec3s way = basis_apply_inverse(&other->link_rotation, vec_scale(motion, 1 - reached));
        Sweep push = sweep_player(world, other->body, player->position, way, platform);
        if (meets_other_collider(world, platform, motion, other, way))
            share = float_min(share, reached);
        else if (push.hit)
            share = float_min(share, reached + (1 - reached) * push.fraction);
    }
    return share;
}

/* A float makes for the height at which its basin bears it, between the floor and the ceiling. */
static vec3s float_velocity(const Game *game, const Entity *entity, const EntityDef *def) {
    const FloatTravel *travel = &entity->platform.travel;
    const Basin *basin = travel->basin == ENTITY_NONE ? NULL : basin_of(game, travel->basin);
    float goal = basin && basin->depth > 0 ? basin_level(basin) + float_centre_above_water(def) : -FLOAT_HUGE;
    float left =
        float_clamp(goal, travel->lowest, travel->highest) - game->world.bodies[entity->body].position.y;
    if (fabsf(left) < CORNER_TOLERANCE)
        return VEC_ZERO;
    float most = float_min(def->speed, SPEED_LIMIT) * TICK_SECONDS;
    vec3s motion = vec(0, float_clamp(left, -most, most), 0);
    return vec_flush(
        vec_scale(motion, room_for_players(&game->world, entity->body, motion) * TICKS_PER_SECOND));
}

/* A carrier that is held up may have penned in a player at the far end of its link, so a shuttle turns back
 * after this long at less than this share of its speed. */
#define SHUTTLE_PATIENCE_TICKS 90
#define HELD_UP_SHARE 0.25f

static vec3s wanted_velocity(const Game *game, Entity *entity, const EntityDef *def) {
    PlatformState *platform = &entity->platform;
    if (def->mode == PLATFORM_FLOAT)
        return float_velocity(game, entity, def);
    if (platform->pause_ticks > 0) {
        platform->pause_ticks--;
        return VEC_ZERO;
    }
    if (def->mode == PLATFORM_HOLD)
        platform->is_returning = !entity->active;
    else if (!entity->active)
        return VEC_ZERO;
    if (def->mode == PLATFORM_SHUTTLE && game->world.bodies[entity->body].is_carrier &&
        ++platform->held_ticks > SHUTTLE_PATIENCE_TICKS) {
        platform->is_returning = !platform->is_returning;
        platform->held_ticks = 0;
    }
    PathSegment segment = segment_at(game->level, def, platform->distance, platform->is_returning);
    if (segment.from == segment.to && def->mode == PLATFORM_SHUTTLE) {
        platform->is_returning = !platform->is_returning;
        segment = segment_at(game->level, def, platform->distance, platform->is_returning);
    }
    float left = (platform->is_returning ? segment.from : segment.to) - platform->distance;
    float most = float_min(def->speed, SPEED_LIMIT) * TICK_SECONDS;
    vec3s motion = vec_flush(vec_scale(segment.direction, float_clamp(left, -most, most)));
    return vec_flush(
        vec_scale(motion, room_for_players(&game->world, entity->body, motion) * TICKS_PER_SECOND));
}

static void set_motor(World *world, BodyId id, vec3s wanted) {
    Body *body = &world->bodies[id];
    if (vec_distance(wanted, body->motor_velocity) > 0) {
        cargo_take_along(world, id, body->velocity, wanted);
        body->velocity = wanted;
    }
    body->motor_velocity = wanted;
}

void platform_drive(World *world, BodyId id, vec3s motion) {
    set_motor(world, id,
              vec_flush(vec_scale(motion, room_for_players(world, id, motion) * TICKS_PER_SECOND)));
}

static void platform_spawn(Game *game, Arena *arena, Entity *entity, const EntityDef *def) {
    panel_spawn(game, arena, entity, def);
    shaft_spawn(game, entity, def);
    const vec3s *offsets = game->level->path_points + def->path.first;
    for (int i = 0; i + 1 < def->path.count; i++)
        entity->platform.length += vec_length(vec_sub(offsets[i + 1], offsets[i]));
}

static bool is_at_far_end(const PlatformState *platform) {
    return platform->distance > 0 && platform->distance >= platform->length;
}

static void platform_pre_physics(Game *game, Entity *entity, const EntityDef *def) {
    vec3s wanted = wanted_velocity(game, entity, def);
    if (vec_length_squared(wanted) > 0 && !panel_clear_portals(game, entity->body))
        wanted = VEC_ZERO;
    set_motor(&game->world, entity->body, wanted);
}

static void platform_halt(Game *game, Entity *entity, const EntityDef *def, bool pinches_player) {
    (void)def;
    (void)pinches_player;
    set_motor(&game->world, entity->body, VEC_ZERO);
}

static void platform_post_physics(Game *game, Entity *entity, const EntityDef *def) {
    PlatformState *platform = &entity->platform;
    const Body *body = &game->world.bodies[entity->body];
    if (vec_length_squared(body->motor_velocity) == 0 || def->mode == PLATFORM_FLOAT)
        return;
    PathSegment segment = segment_at(game->level, def, platform->distance, platform->is_returning);
    float distance = segment.from + vec_dot(vec_sub(body->position, segment.start), segment.direction);
    float goal = platform->is_returning ? segment.from : segment.to;
    if ((distance - platform->distance) * (platform->is_returning ? -1.0f : 1.0f) >
        HELD_UP_SHARE * float_min(def->speed, SPEED_LIMIT) * TICK_SECONDS)
        platform->held_ticks = 0;
    platform->distance = fabsf(goal - distance) < CORNER_TOLERANCE
                             ? goal
                             : float_clamp(float_flush(distance), segment.from, segment.to);
    /* Rounding must not take the platform off its path, trip after trip. */
    vec3s place = vec_along(segment.start, segment.direction, platform->distance - segment.from);
    if (body->is_carrier && vec_distance(place, body->position) > CARRIER_CORRECTION)
        place = vec_add(body->position, vec_clamp_length(vec_sub(place, body->position), CARRIER_CORRECTION));
    game->world.bodies[entity->body].position = vec_flush(place);
    world_update_body_colliders(&game->world, entity->body);
    shaft_follow(game, entity, def);
    entity->on = is_at_far_end(platform);
    if (platform->is_returning ? platform->distance == 0 : entity->on)
        platform->pause_ticks = float_round(def->pause * TICKS_PER_SECOND);
}

/* The signal follows from the distance, so it is stored as off. */
static void platform_serialize(Serializer *serializer, Entity *entity) {
    Entity record = *entity;
    PlatformState *platform = &record.platform;
    record.on = false;
    panel_serialize(serializer, &record,
                    (EntitySlots){.flags[0] = &platform->is_returning,
                                  .ticks = {&platform->pause_ticks, &platform->held_ticks},
                                  .amount = &platform->distance,
                                  .max_amount = LONGEST_PATH});
    record.on = is_at_far_end(platform);
    if (serializer_is_reading(serializer))
        *entity = record;
}

const EntityClass platform_class = {.needs = {.bodies = 1},
                                    .extra_body_count = shaft_body_count,
                                    .spawn = platform_spawn,
                                    .pre_physics = platform_pre_physics,
                                    .halt = platform_halt,
                                    .post_physics = platform_post_physics,
                                    .serialize = platform_serialize};

/* Flaps: hinged panels. A flap is turned a little each tick, and bodies give way to it. It stops, and then
 * backs off, when it pinches one that cannot. */

/* A flap waits while a body is deeper in it than this, and backs off after PATIENCE_TICKS. */
#define PINCH_DEPTH 0.012f
#define PATIENCE_TICKS 6

/* A flap may have trapped a player whom it pinches or who is this near, so it swings back for a while before
 * it tries again. */
#define PENNING_DISTANCE 0.5f
#define RETREAT_TICKS 70

static vec3s hinge_axis(const EntityDef *def) {
    return vec_normalize(vec_sub(def->hinge[1], def->hinge[0]));
}

static vec3s centre_at(const EntityDef *def, Quat rotation) {
    Basis basis = quat_to_basis(rotation);
    return vec_flush(
        vec_add(def->hinge[0], basis_apply(&basis, vec_sub(aabb_centre(def->box), def->hinge[0]))));
}

static void set_turn(Game *game, Entity *entity, const EntityDef *def, float turn) {
    Body *body = &game->world.bodies[entity->body];
    entity->flap.turn = turn;
    body->rotation = quat_from_axis_angle(hinge_axis(def), def->angle * turn);
    body->position = centre_at(def, body->rotation);
    world_update_body_colliders(&game->world, entity->body);
}

/* The share of the whole turn that one tick may make. */
static float turn_per_tick(const EntityDef *def) {
    vec3s axis = hinge_axis(def);
    float radius = 0;
    for (int i = 0; i < 8; i++)
        radius =
            float_max(radius, vec_length(vec_reject(vec_sub(aabb_corner(def->box, i), def->hinge[0]), axis)));
    float arc = radius * fabsf(def->angle) * TRIG_RADIANS_PER_DEGREE;
    if (def->speed > 0)
        return TICK_SECONDS /
               float_max(float_max(arc / def->speed, fabsf(def->angle) / FLAP_MAX_DEGREES_A_SECOND),
                         TICK_SECONDS);
    return TICK_SECONDS / float_max(arc / FLAP_EDGE_SPEED, FLAP_MIN_SECONDS);
}

typedef struct FlapPinch {
    float depth; /* of the deepest body, or 0 if none is deeper than PINCH_DEPTH */
    bool has_player;
} FlapPinch;

/* Measures how hard the flap squeezes bodies, and wakes whatever it touches. */
static FlapPinch find_pinch(Game *game, const Entity *entity) {
    World *world = &game->world;
    const Collider *own = &world->colliders[entity->body];
    FlapPinch pinch = {0};
    FOR_EACH_MOVABLE_COLLIDER (world, other) {
        const Body *body = &world->bodies[other->body];
        if (!aabb_overlaps(&own->aabb, &other->aabb) || colliders_are_walled_apart(world, other, own))
            continue;
        float depth = -collider_distance(other, own, PINCH_DEPTH).separation;
        if (depth <= -PINCH_DEPTH)
            continue;
        world_wake(world, other->body);
        /* In a row of bodies, those farther from the flap take most of the squeeze. */
        if (body->type == BODY_DYNAMIC && depth > 0)
            depth = float_max(
                depth, -body_overlap_with_bodies(world, other->body, 1U << BODY_DYNAMIC, 2 * PINCH_DEPTH)
                            .separation);
        if (depth > PINCH_DEPTH && bodies_collide(world, entity->body, other->body)) {
            pinch.depth = float_max(pinch.depth, depth);
            pinch.has_player |= body->type == BODY_CHARACTER;
        }
    }
    return pinch;
}

/* Whether a player stands close before the flap, on the side towards which it turns to reach `goal`. */
static bool may_pen_a_player(const Game *game, const Entity *entity, const EntityDef *def, float goal) {
    const Collider *own = &game->world.colliders[entity->body];
    vec3s axis = vec_scale(vec_sub(def->hinge[1], def->hinge[0]), def->angle * (goal - entity->flap.turn));
    for (const Player *player = game->players; player < game->players + game->player_count; player++) {
        const Collider *other = &game->world.colliders[player->body];
        Distance gap = collider_distance(other, own, PENNING_DISTANCE);
        vec3s sweep = vec_cross(vec_flush(axis), vec_sub(other->pose.origin, def->hinge[0]));
        if (gap.separation < PENNING_DISTANCE && vec_dot(sweep, gap.normal) > 0)
            return true;
    }
    return false;
}

/* Turns by `step` towards `end`, and back again if that makes a pinch deeper than `depth`. */
static bool try_to_turn(Game *game, Entity *entity, const EntityDef *def, float end, float step,
                        float depth) {
    float before = entity->flap.turn;
    set_turn(game, entity, def, float_flush(float_approach(before, end, step)));
    if (entity->flap.turn != before && find_pinch(game, entity).depth <= depth)
        return true;
    set_turn(game, entity, def, before);
    return false;
}

/* A carrier turns within the step, so that contacts and crossings have its velocity. */
static void swing(Game *game, Entity *entity, const EntityDef *def) {
    FlapState *flap = &entity->flap;
    const bool retreats = flap->blocked_ticks > PATIENCE_TICKS;
    const float end = entity->active != retreats ? 1 : 0;
    flap->next_turn = flap->turn;
    if (retreats)
        flap->blocked_ticks =
            flap->blocked_ticks < PATIENCE_TICKS + RETREAT_TICKS ? flap->blocked_ticks + 1 : 0;
    if (flap->turn == end || !panel_clear_portals(game, entity->body)) {
        world_swing_body(&game->world, entity->body, VEC_ZERO, VEC_ZERO);
        return;
    }
    flap->next_turn = float_flush(float_approach(flap->turn, end, turn_per_tick(def) / (retreats ? 2 : 1)));
    const vec3s centre = centre_at(def, quat_from_axis_angle(hinge_axis(def), def->angle * flap->next_turn));
    const float radians = def->angle * (flap->next_turn - flap->turn) * TRIG_RADIANS_PER_DEGREE;
    world_swing_body(&game->world, entity->body,
                     vec_scale(vec_sub(centre, game->world.bodies[entity->body].position), TICKS_PER_SECOND),
                     vec_scale(hinge_axis(def), radians * TICKS_PER_SECOND));
}

static void flap_halt(Game *game, Entity *entity, const EntityDef *def, bool pinches_player) {
    FlapState *flap = &entity->flap;
    flap->next_turn = flap->turn;
    world_swing_body(&game->world, entity->body, VEC_ZERO, VEC_ZERO);
    if (flap->blocked_ticks < PATIENCE_TICKS)
        flap->blocked_ticks++;
    else if (flap->blocked_ticks == PATIENCE_TICKS)
        flap->blocked_ticks += pinches_player || may_pen_a_player(game, entity, def, entity->active ? 1 : 0);
}

static void flap_pre_physics(Game *game, Entity *entity, const EntityDef *def) {
    FlapState *flap = &entity->flap;
    float goal = entity->active ? 1 : 0;
    if (game->world.bodies[entity->body].is_carrier) {
        swing(game, entity, def);
        return;
    }
    if (flap->turn == goal && flap->blocked_ticks == 0)
        return;
    if (!panel_clear_portals(game, entity->body))
        return;
    const FlapPinch pinch = find_pinch(game, entity);
    if (flap->blocked_ticks > PATIENCE_TICKS) {
        /* The retreat is at half speed, so that a body behind the flap is never deep in it. */
        if (pinch.depth == 0)
            set_turn(game, entity, def,
                     float_flush(float_approach(flap->turn, 1 - goal, turn_per_tick(def) / 2)));
        else
            try_to_turn(game, entity, def, 1 - goal, turn_per_tick(def) / 2, pinch.depth);
        flap->blocked_ticks =
            flap->blocked_ticks < PATIENCE_TICKS + RETREAT_TICKS ? flap->blocked_ticks + 1 : 1;
    } else if (pinch.depth == 0) {
        set_turn(game, entity, def, float_approach(flap->turn, goal, turn_per_tick(def)));
        flap->blocked_ticks = find_pinch(game, entity).depth > 0;
    } else if (flap->blocked_ticks < PATIENCE_TICKS) {
        flap->blocked_ticks++;
    } else if (try_to_turn(game, entity, def, 1 - goal, turn_per_tick(def) / PATIENCE_TICKS, pinch.depth)) {
        flap->blocked_ticks += pinch.has_player || may_pen_a_player(game, entity, def, goal);
    } else {
        try_to_turn(game, entity, def, goal, turn_per_tick(def) / PATIENCE_TICKS, pinch.depth);
    }
}

static void flap_post_physics(Game *game, Entity *entity, const EntityDef *def) {
    FlapState *flap = &entity->flap;
    if (game->tick == 0 && entity->active) {
        set_turn(game, entity, def, 1);
    } else if (game->world.bodies[entity->body].is_carrier && flap->next_turn != flap->turn) {
        /* Rounding must not take the flap off its hinge. */
        set_turn(game, entity, def, flap->next_turn);
        flap->blocked_ticks = flap->blocked_ticks > PATIENCE_TICKS ? flap->blocked_ticks : 0;
    }
}

static void flap_serialize(Serializer *serializer, Entity *entity) {
    FlapState *flap = &entity->flap;
    panel_serialize(serializer, entity,
                    (EntitySlots){.ticks = {&flap->blocked_ticks}, .amount = &flap->turn, .max_amount = 1});
}

const EntityClass flap_class = {.needs = {.bodies = 1},
                                .spawn = panel_spawn,
                                .pre_physics = flap_pre_physics,
                                .halt = flap_halt,
                                .post_physics = flap_post_physics,
                                .serialize = flap_serialize};
