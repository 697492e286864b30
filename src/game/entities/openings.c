/* Entities that place openings: a level's own portals, doorways, and the helpers that snap a shot. */
#include "game/entity_class.h"
#include "game/player/carry.h"
#include "game/portal/portals.h"
#include "physics/portal/collider.h"

#define SAME_PLACE 1e-3f

static Collider outline_of(const Transform *pose) {
    return collider_of_box(pose,
                           vec(PORTAL_HALF_WIDTH - SAME_PLACE, PORTAL_HALF_HEIGHT - SAME_PLACE, SAME_PLACE));
}

static bool is_at(const Opening *opening, const Transform *pose) {
    return opening->placed && vec_distance(opening->pose.origin, pose->origin) < SAME_PLACE &&
           vec_distance(opening->pose.basis.axis[AXIS_UP], pose->basis.axis[AXIS_UP]) < SAME_PLACE;
}

static Transform present_pose(const Game *game, const EntityDef *def) {
    if (!entity_is_carried(def))
        return entity_pose(def);
    const Transform mount = entity_mount(game->level, def);
    return transform_compose(&game->world.colliders[game->entities[def->on].body].pose, &mount);
}

static void portal_post_physics(Game *game, Entity *entity, const EntityDef *def) {
    if (!entity_just_activated(entity))
        return;
    OpeningId id = portal_id(def->player, (PortalColor)def->portal_color);
    Transform pose = present_pose(game, def);
    if (is_at(&game->world.openings[id], &pose))
        return;
    /* A portal that the level places closes any other that is in its way. */
    Collider own = outline_of(&pose);
    for (OpeningId other = 0; other < PORTAL_COUNT; other++) {
        const Opening *opening = &game->world.openings[other];
        Collider outline = outline_of(&opening->pose);
        if (opening->placed &&
            vec_dot(opening_facing(opening), pose.basis.axis[AXIS_FACING]) > HORIZONTAL_COSINE &&
            collider_distance(&own, &outline, 0).separation < 0)
            portal_close(game, other);
    }
    portal_open(game, id, &pose, false);
}

const EntityClass portal_class = {.post_physics = portal_post_physics};

static void doorway_spawn(Game *game, Arena *arena, Entity *entity, const EntityDef *def) {
    World *world = &game->world;
    entity->doorway.opening = PORTAL_COUNT;
    while (world->openings[entity->doorway.opening].placed)
        entity->doorway.opening++;
    Transform pose = entity_pose(def);
    world_reserve_opening(world, arena, entity->doorway.opening, &pose, def->width / 2, def->height / 2);
    world_place_opening(world, entity->doorway.opening, &pose);
    world_find_cover(world, entity->doorway.opening);
    if (def->to < entity_id(game, entity) && !doorway_can_shut(game->level->entities, def))
        world_link(world, entity->doorway.opening, game->entities[def->to].doorway.opening);
}

/* A doorway that can shut keeps in `on` whether it is open. Whichever end is updated later has the last word.
 */
static void doorway_post_physics(Game *game, Entity *entity, const EntityDef *def) {
    Entity *partner = &game->entities[def->to];
    bool opens = entity->active && partner->active;
    if (opens == entity->on || !doorway_can_shut(game->level->entities, def))
        return;
    entity->on = partner->on = opens;
    if (opens) {
        world_link(&game->world, entity->doorway.opening, partner->doorway.opening);
    } else {
        carry_drop_through(game, entity->doorway.opening);
        world_unlink(&game->world, entity->doorway.opening);
    }
}

const EntityClass doorway_class = {
    .needs = {.openings = 1}, .spawn = doorway_spawn, .post_physics = doorway_post_physics};

static void placement_helper_post_physics(Game *game, Entity *entity, const EntityDef *def) {
    (void)game;
    (void)def;
    entity->placement_helper.opt_out_ticks -= entity->placement_helper.opt_out_ticks > 0;
}

static void placement_helper_serialize(Serializer *serializer, Entity *entity) {
    serialize_entity(serializer, entity, (EntitySlots){.ticks = {&entity->placement_helper.opt_out_ticks}});
}

const EntityClass placement_helper_class = {.post_physics = placement_helper_post_physics,
                                            .serialize = placement_helper_serialize};
