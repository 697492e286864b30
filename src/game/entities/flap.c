/* A flap turns a little each tick, and things give way to it. `ticks` counts how long it has been held up. */
#include "game/entities/kinds.h"

#include "base/trig.h"
#include "game/entities/machine.h"
#include "game/tuning.h"
#include "physics/presence.h"

/* It waits while anything is deeper in it than this, and backs off if that goes on. */
#define PINCH_DEPTH 0.012f
#define PATIENCE_TICKS 6

static void set_travel(Game *game, Entity *entity, const EntityDef *def, float travel) {
    Body *body = &game->world.bodies[entity->body];
    entity->travel = travel;
    body->rotation =
        quat_from_axis(vec_normalize(vec_sub(def->hinge[1], def->hinge[0])), def->angle * travel);
    Basis turn = quat_to_basis(body->rotation);
    body->position = vec_flush(
        vec_add(def->hinge[0], basis_apply(&turn, vec_sub(bounds_centre(def->box), def->hinge[0]))));
    world_refresh_body(&game->world, entity->body);
}

static void spawn(Game *game, Arena *arena, Entity *entity, const EntityDef *def) {
    (void)arena;
    entity->body = machine_add(game, entity, def);
}

/* The share of the whole turn that one tick may make. */
static float stride(const EntityDef *def) {
    vec3s axis = vec_normalize(vec_sub(def->hinge[1], def->hinge[0]));
    float radius = 0;
    for (int i = 0; i < 8; i++) {
        vec3s corner = vec(i & 1 ? def->box.max.x : def->box.min.x, i & 2 ? def->box.max.y : def->box.min.y,
                           i & 4 ? def->box.max.z : def->box.min.z);
        radius = float_max(radius, vec_length(vec_reject(vec_sub(corner, def->hinge[0]), axis)));
    }
    float arc = radius * fabsf(def->angle) * TRIG_RADIANS_PER_DEGREE;
    return TICK_SECONDS / float_max(arc / FLAP_EDGE_SPEED, FLAP_LEAST_SECONDS);
}

static bool pinches(Game *game, const Entity *entity) {
    World *world = &game->world;
    const Presence *own = &world->presences[entity->body];
    bool any = false;
    for (BodyId id = 0; id < world->body_count; id++) {
        if (world->bodies[id].kind == BODY_MACHINE || !body_is_within(world, id, own, PINCH_DEPTH))
            continue;
        world_wake(world, id);
        world->bodies[id].was_pushed = true;
        any |= body_is_within(world, id, own, -PINCH_DEPTH);
    }
    return any;
}

static void drive(Game *game, Entity *entity, const EntityDef *def) {
    float goal = entity->active ? 1 : 0;
    if (entity->travel == goal && entity->ticks == 0)
        return;
    if (!machine_clear_portals(game, entity->body))
        return;
    entity->ticks = pinches(game, entity) ? entity->ticks + 1 : 0;
    if (entity->ticks == 0)
        set_travel(game, entity, def, float_approach(entity->travel, goal, stride(def)));
    else if (entity->ticks > PATIENCE_TICKS)
        set_travel(game, entity, def,
                   float_flush(float_approach(entity->travel, 1 - goal, stride(def) / PATIENCE_TICKS)));
    entity->ticks = int_min(int_max(entity->ticks, pinches(game, entity)), PATIENCE_TICKS);
}

static void update(Game *game, Entity *entity, const EntityDef *def) {
    if (game->tick == 0 && entity->active)
        set_travel(game, entity, def, 1);
}

const EntityKind flap_kind = {.needs = {.bodies = 1}, .spawn = spawn, .drive = drive, .update = update};
