/* Rising stairs. Each step is a kinematic box that a platform's motor drives up or down. Before each move it
 * is resized to reach from the floor to its tread, so nothing of it shows under a thin floor. A step that is
 * all the way down is not in the world. */
#include "level/stairs.h"

#include "game/entities/panel.h"
#include "game/entity_class.h"
#include "game/tuning.h"

/* A step reaches this far into the floor, which is more than it rises in a tick. */
#define ROOT_DEPTH 0.05f

/* This near to its goal, a step is there. */
#define GOAL_TOLERANCE 5e-4f

static void spawn(Game *game, Arena *arena, Entity *entity, const EntityDef *def) {
    (void)arena;
    Body step = {.type = BODY_KINEMATIC, .surface = SURFACE_DARK, .entity = entity_id(game, entity)};
    entity->body = world_add_body(&game->world, &step);
    for (int i = 1; i < stairs_step_count(def); i++)
        world_add_body(&game->world, &step);
}

static float height_of(const Body *step, const EntityDef *def) {
    return step->present ? float_max(step->position.y + step->half_extents.y - def->box.min.y, 0) : 0;
}

static void set_height(World *world, BodyId id, Aabb raised, float height) {
    Body *step = &world->bodies[id];
    Aabb box = raised;
    box.max.y = raised.min.y + height;
    box.min.y = raised.min.y - ROOT_DEPTH;
    step->half_extents = aabb_half_extents(box);
    if (!step->present)
        world_put_body(world, id, aabb_centre(box), QUAT_IDENTITY);
    step->position = step->previous_position = vec_flush(aabb_centre(box));
    world_update_body_colliders(world, id);
}

static void drive_step(World *world, BodyId id, const EntityDef *def, Aabb raised, bool rises) {
    const Body *step = &world->bodies[id];
    float height = height_of(step, def), left = (rises ? aabb_size(raised).y : 0) - height;
    if (fabsf(left) >= GOAL_TOLERANCE) {
        const float most = STAIRS_SPEED * TICK_SECONDS;
        set_height(world, id, raised, height);
        platform_drive(world, id, vec(0, float_clamp(left, -most, most), 0));
        return;
    }
    if (body_is_driven(step)) {
        platform_drive(world, id, VEC_ZERO);
        set_height(world, id, raised, height + left);
    }
    if (!rises && step->present)
        world_remove_body(world, id);
}

static void pre_physics(Game *game, Entity *entity, const EntityDef *def) {
    if (entity->stairs.is_at_rest && entity->active == entity->on)
        return;
    entity->stairs.is_at_rest = true;
    for (int i = 0, count = stairs_step_count(def); i < count; i++) {
        const Body *step = &game->world.bodies[entity->body + i];
        Aabb raised = stairs_step_box(def, i);
        drive_step(&game->world, entity->body + i, def, raised, entity->active);
        entity->stairs.is_at_rest &=
            entity->active ? aabb_size(raised).y - height_of(step, def) < GOAL_TOLERANCE : !step->present;
    }
    entity->stairs.is_raised = entity->stairs.is_at_rest && entity->active;
}

static void post_physics(Game *game, Entity *entity, const EntityDef *def) {
    int count = stairs_step_count(def);
    for (int i = 0; i < count && game->tick == 0 && entity->active; i++) {
        Aabb raised = stairs_step_box(def, i);
        set_height(&game->world, entity->body + i, raised, aabb_size(raised).y);
        entity->stairs.is_raised = true;
    }
    entity->stairs.height = float_flush(height_of(&game->world.bodies[entity->body + count - 1], def));
    entity->on = entity->stairs.is_raised;
}

static void serialize(Serializer *serializer, Entity *entity) {
    StairsState *stairs = &entity->stairs;
    serialize_entity(serializer, entity,
                     (EntitySlots){.flags = {&stairs->is_at_rest, &stairs->is_raised},
                                   .amount = &stairs->height,
                                   .max_amount = SERIALIZE_MAX_DISTANCE});
}

const EntityClass stairs_class = {.extra_body_count = stairs_step_count,
                                  .spawn = spawn,
                                  .pre_physics = pre_physics,
                                  .post_physics = post_physics,
                                  .serialize = serialize};
