#include "game/entities/shaft.h"

#define LEAST_LENGTH 0.01f

int shaft_body_count(const EntityDef *def) {
    return vec_length_squared(def->shaft) > 0;
}

void shaft_spawn(Game *game, const Entity *platform, const EntityDef *def) {
    if (shaft_body_count(def) == 0)
        return;
    EntityId id = game->world.bodies[platform->body].entity;
    world_add_body(&game->world, &(Body){.type = BODY_KINEMATIC, .surface = SURFACE_DARK, .entity = id});
    shaft_follow(game, platform, def);
}

void shaft_follow(Game *game, const Entity *platform, const EntityDef *def) {
    if (shaft_body_count(def) == 0)
        return;
    World *world = &game->world;
    const Body *head = &world->bodies[platform->body];
    BodyId id = platform->body + 1;
    int axis = vec_largest_axis(vec_abs(def->shaft));
    float length = vec_dot(vec_sub(def->target, head->position), def->shaft) - head->half_extents.raw[axis];
    if (length < LEAST_LENGTH) {
        world_remove_body(world, id);
        return;
    }
    vec3s half = vec_min(vec_scale(head->half_extents, 0.5f), vec_splat(SHAFT_HALF_WIDTH));
    half.raw[axis] = length / 2;
    world->bodies[id].half_extents = half;
    world_put_body(world, id, vec_along(def->target, def->shaft, -length / 2), QUAT_IDENTITY);
}
