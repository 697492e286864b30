#include "game/systems/carriers.h"

#include <string.h>

#include "game/entity_class.h"
#include "game/player/player.h"
#include "physics/collision/overlap.h"
#include "physics/dynamics/step_context.h"
#include "physics/query/sweep.h"
#include "physics/step_backup.h"
#include "physics/tuning.h"

/* A step may leave a player or a dynamic body this deep in what cannot give way. */
#define PLAYER_PINCH_DEPTH 0.005f
#define BODY_PINCH_DEPTH 0.015f

/* A moving bridge is only light. It passes through whatever is left this deep in it. */
#define BRIDGE_RELEASE_DEPTH 0.004f
#define BRIDGE_RELEASE_BODY_DEPTH 0.012f

/* Openings face each other if they are within 45 degrees of it. */
#define JAWS_COSINE 0.7f

/* A carrier may be to blame for what happens this near to it. */
#define BLAME_DISTANCE 0.1f

typedef enum PinchCause { PINCH_LEVEL, PINCH_BODIES, PINCH_JAWS, PINCH_CAUSES } PinchCause;

/* How deep a body is in what cannot give way. The causes are kept apart, so that an old pinch hides no new
 * one. */
typedef struct Pinch {
    float depths[PINCH_CAUSES];
} Pinch;

/* What one attempt at a step showed of a body. */
typedef struct PinchRecord {
    Pinch now;
    Pinch excused;   /* as it was before the step, once that has been measured */
    bool is_crushed; /* a carrier is driving it into one of its contacts, or has got it stuck */
    bool is_blamed, pinches_player; /* of a carrier */
} PinchRecord;

struct CarrierStep {
    StepBackup *backup;
    Player players[MAX_PLAYERS];
    PinchRecord *records; /* by BodyId */
};

void carriers_start(Game *game, Arena *arena) {
    World *world = &game->world;
    for (EntityId id = 0; id < game->level->entity_count; id++) {
        const EntityDef *def = &game->level->entities[id];
        /* Only a carrier keeps to its speed under a load, and strikes bodies at that speed. */
        if (def->keeps_portals || (def->type == ENTITY_FLAP && def->speed > 0))
            world_make_carrier(world, arena, game->entities[id].body);
        if (entity_is_carried(def))
            world_make_carrier(world, arena, game->entities[def->on].body);
    }
    if (!world->has_carriers)
        return;
    FOR_EACH_ENTITY (game, id, ENTITY_DOORWAY) {
        const EntityDef *def = &game->level->entities[id];
        if (!entity_is_carried(def))
            continue;
        const Transform mount = entity_mount(game->level, def);
        world_mount_opening(world, game->entities[id].doorway.opening, game->entities[def->on].body, &mount);
    }
    game->carrier_step = ARENA_NEW(arena, CarrierStep, 1);
    game->carrier_step->backup = step_backup_create(arena, world);
    game->carrier_step->records = ARENA_NEW(arena, PinchRecord, world->body_count);
}

void carriers_lead(Game *game) {
    for (EntityId id = 0; id < game->level->entity_count && game->world.has_carriers; id++) {
        const EntityClass *hooks = entity_class(&game->level->entities[id]);
        if (hooks->follow_carriers)
            hooks->follow_carriers(game, &game->entities[id]);
    }
}

static bool is_moving_carrier(const Body *body) {
    return body->is_carrier && body_is_moved(body);
}

static bool any_carrier_moves(const World *world) {
    for (const Body *body = world->bodies; body < world->bodies + world->body_count; body++)
        if (is_moving_carrier(body))
            return true;
    return false;
}

/* A body at the far end of a link has an image at this one, unless it has just gone through. */
static bool is_near(const World *world, BodyId id, BodyId carrier) {
    const Body *body = &world->bodies[id];
    if (body->crossed != OPENING_NONE) {
        const Opening *entry = &world->openings[body->crossed];
        if (entry->carrier == carrier || world->openings[entry->partner].carrier == carrier)
            return true;
    }
    const Aabb reach = aabb_expand(world->colliders[carrier].aabb, BLAME_DISTANCE);
    for (int i = id; i < world->collider_count; i = int_max(i + 1, world->body_count))
        if (world->colliders[i].body == id && aabb_overlaps(&world->colliders[i].aabb, &reach))
            return true;
    return false;
}

static bool is_near_a_moving_carrier(const World *world, BodyId id) {
    for (BodyId carrier = 0; carrier < world->body_count; carrier++)
        if (is_moving_carrier(&world->bodies[carrier]) && is_near(world, id, carrier))
            return true;
    return false;
}

static void release_from_bridges(World *world) {
    for (BodyId piece = 0; piece < world->body_count; piece++) {
        if (!world->bodies[piece].is_bridge || !world->bodies[piece].is_swung)
            continue;
        FOR_EACH_MOVABLE_BODY (world, id) {
            Body *body = &world->bodies[id];
            const float depth = body->type == BODY_DYNAMIC ? BRIDGE_RELEASE_BODY_DEPTH : BRIDGE_RELEASE_DEPTH;
            if (body_is_within(world, id, &world->colliders[piece], -depth))
                body_ignore(body, piece);
        }
    }
}

/* The two ends of a link may close on each other like jaws. A player between them does not collide with their
 * own image, so this is by how much they are longer than the gap. */
static float depth_in_jaws(const World *world, BodyId id) {
    const Collider *own = &world->colliders[id];
    float depth = 0;
    for (int i = 0; i < own->touched_count; i++) {
        const Opening *near = &world->openings[own->touched[i]], *far = &world->openings[near->partner];
        const vec3s centre = transform_apply_inverse(&far->pose, own->pose.origin);
        if (vec_dot(opening_facing(near), opening_facing(far)) < -JAWS_COSINE &&
            centre.z > -OPENING_PLANE_TOLERANCE &&
            fabsf(centre.x) < far->half_width + collider_extent(own, far->pose.basis.axis[AXIS_RIGHT]) &&
            fabsf(centre.y) < far->half_height + collider_extent(own, far->pose.basis.axis[AXIS_UP]))
            depth = float_max(depth, 2 * collider_extent(own, opening_facing(near)) - centre.z -
                                         plane_distance(opening_plane(near), own->pose.origin));
    }
    return depth;
}

/* A depth that is too slight to count is 0. */
static Pinch measure_pinch(const World *world, BodyId id) {
    const Body *body = &world->bodies[id];
    Pinch pinch = {{0}};
    if (body->type == BODY_CHARACTER) {
        pinch.depths[PINCH_LEVEL] = -sweep_overlap(world, body, id, OVERLAP_LEVEL).separation;
        pinch.depths[PINCH_BODIES] =
            -sweep_overlap(world, body, id, OVERLAP_IMMOVABLE & ~OVERLAP_LEVEL).separation;
        pinch.depths[PINCH_JAWS] = depth_in_jaws(world, id);
    } else {
        pinch.depths[PINCH_LEVEL] = -body_overlap_with_level(world, id).separation;
        pinch.depths[PINCH_BODIES] =
            -body_overlap_with_bodies(world, id, 1U << BODY_KINEMATIC, BODY_PINCH_DEPTH).separation;
        pinch.depths[PINCH_JAWS] = body_depth_in_itself(world, id, BODY_PINCH_DEPTH);
    }
    const float allowed = body->type == BODY_CHARACTER ? PLAYER_PINCH_DEPTH : BODY_PINCH_DEPTH;
    for (int cause = 0; cause < PINCH_CAUSES; cause++)
        pinch.depths[cause] = pinch.depths[cause] > allowed ? pinch.depths[cause] : 0;
    return pinch;
}

static bool is_pinched_deeper(const PinchRecord *record) {
    for (int cause = 0; cause < PINCH_CAUSES; cause++)
        if (record->now.depths[cause] > record->excused.depths[cause])
            return true;
    return false;
}

/* A flap has no motor to stall, so it would squeeze a row of bodies, or a body and its own image, without
 * limit. */
static void find_crushed(const World *world, PinchRecord *records) {
    FOR_EACH_CONTACT (world->step, contact)
        if (contact->drift && contact->drift->work > 0 && contact_depth(contact) > BODY_PINCH_DEPTH &&
            !contact_other_body(world, contact)->is_bridge)
            records[contact->sides[0].body].is_crushed = true;
}

/* Returns whether the attempt pinched anything. */
static bool find_pinched(const World *world, PinchRecord *records) {
    bool any = false;
    find_crushed(world, records);
    FOR_EACH_MOVABLE_BODY (world, id) {
        PinchRecord *record = &records[id];
        const bool is_exposed = world->bodies[id].present && is_near_a_moving_carrier(world, id);
        record->now = is_exposed ? measure_pinch(world, id) : (Pinch){{0}};
        record->is_crushed = is_exposed && (record->is_crushed || world->step->bodies[id].was_stuck);
        any |= record->is_crushed || is_pinched_deeper(record);
    }
    return any;
}

/* Blame is laid while the bodies are where the attempt left them. */
static void lay_blame(const World *world, PinchRecord *records) {
    for (BodyId carrier = 0; carrier < world->body_count; carrier++) {
        PinchRecord *own = &records[carrier];
        own->is_blamed = own->pinches_player = false;
        FOR_EACH_MOVABLE_BODY (world, id) {
            if (is_moving_carrier(&world->bodies[carrier]) &&
                (records[id].is_crushed || is_pinched_deeper(&records[id])) && is_near(world, id, carrier)) {
                own->is_blamed = true;
                own->pinches_player |= world->bodies[id].type == BODY_CHARACTER;
            }
        }
    }
}

/* A body that was as deep before the step does not hold up a carrier, which may be setting it free. Returns
 * whether any body is newly excused. */
static bool excuse_old_pinches(const World *world, PinchRecord *records) {
    bool any = false;
    FOR_EACH_MOVABLE_BODY (world, id) {
        PinchRecord *record = &records[id];
        record->is_crushed = false;
        if (is_pinched_deeper(record)) {
            record->excused = measure_pinch(world, id);
            any |= !is_pinched_deeper(record);
        }
    }
    return any;
}

static void halt_blamed(Game *game, const PinchRecord *records) {
    for (BodyId id = 0; id < game->world.body_count; id++) {
        const EntityId entity = game->world.bodies[id].entity;
        const EntityDef *def = &game->level->entities[entity];
        if (records[id].is_blamed)
            entity_class(def)->halt(game, &game->entities[entity], def, records[id].pinches_player);
    }
    carriers_lead(game);
}

static void attempt(Game *game) {
    world_step(&game->world);
    for (int player = 0; player < game->player_count; player++)
        player_give_way(game, &game->players[player]);
    release_from_bridges(&game->world);
}

/* Each round halts a carrier or excuses a body, so the loop ends. */
void carriers_step(Game *game) {
    World *world = &game->world;
    CarrierStep *step = game->carrier_step;
    memset(step->records, 0, (size_t)world->body_count * sizeof *step->records);
    while (any_carrier_moves(world)) {
        step_backup_save(step->backup, world);
        memcpy(step->players, game->players, sizeof step->players);
        attempt(game);
        if (!find_pinched(world, step->records))
            return;
        lay_blame(world, step->records);
        step_backup_restore(step->backup, world);
        memcpy(game->players, step->players, sizeof step->players);
        if (!excuse_old_pinches(world, step->records))
            halt_blamed(game, step->records);
    }
    attempt(game);
}
