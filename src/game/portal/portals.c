#include "game/portal/portals.h"

#include "game/player/carry.h"
#include "game/portal/placement.h"
#include "game/systems/panel_gel.h"
#include "physics/portal/carrier.h"
#include "physics/query/sweep.h"

/* A fizzler closes a moving portal from as far before it as keeps a shot off, but not from beside it. */
#define FIZZLING_HEIGHT 0.09f
#define FIZZLING_INSET 0.01f

/* Openings may meet at their edges, or lie flat on each other, without either cutting the other. */
#define CUTTING_INSET 0.05f
#define PARALLEL_COSINE 0.999f

void portals_reserve(Game *game, Arena *arena) {
    /* A level may give portals to a second player without having one. */
    int owners = game->player_count;
    FOR_EACH_ENTITY (game, id, ENTITY_PORTAL)
        owners = int_max(owners, game->level->entities[id].player + 1);
    for (OpeningId id = 0; id < 2 * owners; id++)
        world_reserve_opening(&game->world, arena, id, NULL, PORTAL_HALF_WIDTH, PORTAL_HALF_HEIGHT);
}

void portals_age(Game *game) {
    for (OpeningId id = 0; id < PORTAL_COUNT; id++)
        game->portals[id].age_ticks = int_min(game->portals[id].age_ticks + 1, PORTAL_OLD_TICKS);
}

static void emit_at_portal(Game *game, EventType type, OpeningId id) {
    const Opening *opening = &game->world.openings[id];
    game_emit(game, (Event){type, id, opening->pose.origin, opening_facing(opening), 0});
}

void portal_close(Game *game, OpeningId id) {
    if (!game->world.openings[id].placed)
        return;
    carry_drop_through(game, id);
    emit_at_portal(game, EVENT_PORTAL_CLOSED, id);
    world_place_opening(&game->world, id, NULL);
}

static void mount_on_carrier(World *world, OpeningId id) {
    const BodyId carrier = carrier_at(world, &world->openings[id].pose);
    if (carrier == BODY_NONE)
        return;
    const Transform mount = transform_relative(&world->colliders[carrier].pose, &world->openings[id].pose);
    world_mount_opening(world, id, carrier, &mount);
}

void portal_open(Game *game, OpeningId id, const Transform *pose, bool fired) {
    portal_close(game, id);
    world_place_opening(&game->world, id, pose);
    mount_on_carrier(&game->world, id);
    if (!fired)
        world_find_cover(&game->world, id);
    OpeningId partner = id ^ 1;
    if (game->world.openings[partner].placed)
        world_link(&game->world, id, partner);
    game->portals[id] = (Portal){.age_ticks = game->tick == 0 ? PORTAL_OLD_TICKS : 0, .was_fired = fired};
    emit_at_portal(game, EVENT_PORTAL_OPENED, id);
}

static Collider fizzling_volume(Transform pose) {
    pose.origin = vec_along(pose.origin, pose.basis.axis[AXIS_FACING], FIZZLING_HEIGHT / 2);
    return collider_of_box(&pose, vec(PORTAL_HALF_WIDTH - FIZZLING_INSET, PORTAL_HALF_HEIGHT - FIZZLING_INSET,
                                      FIZZLING_HEIGHT / 2));
}

static bool has_met_fizzler(const Game *game, const Opening *portal) {
    FOR_EACH_ENTITY (game, id, ENTITY_FIZZLER) {
        const Aabb *box = &game->level->entities[id].box;
        const Collider before = fizzling_volume(opening_previous_pose(&game->world, portal)),
                       now = fizzling_volume(portal->pose);
        const Collider field =
            collider_of_box(&(Transform){BASIS_IDENTITY, aabb_centre(*box)}, aabb_half_extents(*box));
        if (game->entities[id].active &&
            (collider_distance(&now, &field, 0).separation < 0 ||
             sweep_box_against(&before, vec_sub(now.pose.origin, before.pose.origin), &field) < 1))
            return true;
    }
    return false;
}

static Collider sheet_of(const Opening *opening) {
    return collider_of_box(&opening->pose,
                           vec(opening->half_width - CUTTING_INSET, opening->half_height - CUTTING_INSET,
                               OPENING_PLANE_TOLERANCE));
}

/* An opening that passed through another would have to come out of the other's partner, with its panel. Of
 * two portals, the one that rides gives way. */
static bool is_cut(const World *world, const Opening *portal) {
    for (OpeningId id = 0; id < world->opening_count; id++) {
        const Opening *other = &world->openings[id];
        if (!opening_is_linked(other) ||
            !(opening_is_carried(portal) || (opening_is_carried(other) && id >= PORTAL_COUNT)) ||
            !aabb_overlaps(&portal->aabb, &other->aabb) ||
            fabsf(vec_dot(opening_facing(portal), opening_facing(other))) > PARALLEL_COSINE)
            continue;
        const Collider own = sheet_of(portal), sheet = sheet_of(other);
        if (collider_distance(&own, &sheet, 0).separation < 0)
            return true;
    }
    return false;
}

void portals_close_in_transit(Game *game) {
    const World *world = &game->world;
    for (OpeningId id = 0; id < int_min(PORTAL_COUNT, world->opening_count) && world->has_carriers; id++) {
        const Opening *portal = &world->openings[id];
        if ((opening_is_moving(world, portal) && has_met_fizzler(game, portal)) ||
            (opening_is_linked(portal) && is_cut(world, portal)))
            portal_close(game, id);
    }
}

static bool has_lost_its_white(const Game *game, OpeningId id) {
    const Opening *portal = &game->world.openings[id];
    return (!opening_is_carried(portal) && !placement_is_on_white(game, &portal->pose)) ||
           (game->portals[id].was_fired && panel_is_dark_at(game, &portal->pose));
}

void portals_close_washed(Game *game) {
    for (OpeningId id = 0; id < PORTAL_COUNT && game->paint.lost_white; id++)
        if (game->world.openings[id].placed && has_lost_its_white(game, id))
            portal_close(game, id);
    game->paint.lost_white = false;
}

void portals_clear_fired(Game *game, int player) {
    for (int color = PORTAL_BLUE; color <= PORTAL_ORANGE; color++)
        if (game->portals[portal_id(player, (PortalColor)color)].was_fired)
            portal_close(game, portal_id(player, (PortalColor)color));
}
