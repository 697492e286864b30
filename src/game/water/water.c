#include "game/water/water.h"

#include "game/water/basins.h"
#include "game/water/buoyancy.h"
#include "game/water/jet.h"
#include "game/water/tuning.h"

/* Heads that differ by less than this are level. */
#define LEAST_HEAD 1e-4f

/* Water is never slower than under this head, so the last drops do not linger. */
#define SLOWEST_HEAD 0.004f

/* A portal is drawn as the oval in its rectangle, and passes as much as that. */
#define OVAL_SHARE 0.785398f

/* By now a jet has used all its points. */
#define JET_OLD_TICKS (JET_MAX_POINTS * JET_STEP_TICKS)

void water_create(Game *game, Arena *arena) {
    Water *water = &game->water;
    if (game_count_of(game, ENTITY_BASIN) == 0)
        return;
    water->basins = ARENA_NEW(arena, Basin, game_count_of(game, ENTITY_BASIN));
    FOR_EACH_ENTITY (game, id, ENTITY_BASIN) {
        const EntityDef *def = &game->level->entities[id];
        game->entities[id].basin.index = water->basin_count;
        Basin *basin = &water->basins[water->basin_count++];
        *basin = (Basin){id, def, storage_curve_measure(game->level, def->box), .previous_depth = def->depth};
        basin_set_depth(basin, def->depth);
    }
    water->flows = ARENA_NEW(arena, Flow, game->world.opening_count);
    for (OpeningId id = 0; id < game->world.opening_count; id++)
        water->flows[id].jet =
            (Jet){.points = ARENA_NEW(arena, JetPoint, JET_MAX_POINTS),
                  .ray_caches = ARENA_NEW(arena, RayCache, JET_MAX_POINTS + RAY_MAX_SEGMENTS)};
}

static void begin_tick(const Game *game, Basin *basin) {
    const float step = FLOW_LEVEL_SPEED * TICK_SECONDS;
    basin->previous_depth = basin->depth;
    if (basin_sluice_is_open(game, basin))
        basin_set_depth(basin, float_approach(basin->depth, basin->def->tide, SLUICE_SPEED * TICK_SECONDS));
    basin->least = basin_volume_at(basin, basin->depth - step);
    /* A basin that is about to overflow takes all that comes. */
    basin->most = basin->depth + step >= aabb_size(basin->def->box).y
                      ? INT64_MAX
                      : basin_volume_at(basin, basin->depth + step);
    basin->spring_limit = float_min(basin->def->depth, basin->depth + SPRING_SPEED * TICK_SECONDS);
}

/* Fills in all of the flow that comes out of `id` but its amount. Returns whether there is one. */
static bool find_flow(const Game *game, OpeningId id, Flow *flow, LinkEnd *from, LinkEnd *to) {
    const World *world = &game->world;
    const Opening *exit = &world->openings[id];
    flow->speed = 0;
    flow->amount = 0;
    flow->jet.count = 0;
    if (!opening_is_linked(exit) || world_link_cover(world, exit, SURFACES_STOP_SHOTS))
        return false;
    const Opening *entry = &world->openings[exit->partner];
    if (opening_is_capped_at(exit, exit->pose.origin, SURFACES_STOP_SHOTS) ||
        opening_is_capped_at(entry, entry->pose.origin, SURFACES_STOP_SHOTS))
        return false;
    *from = water_link_end(game, entry);
    if (from->head < LEAST_HEAD)
        return false;
    *to = water_link_end(game, exit);
    flow->head = from->head - to->head;
    if (flow->head < LEAST_HEAD || (to->head > 0 && to->basin == from->basin))
        return false;
    flow->speed = float_min(sqrtf(2 * GRAVITY * float_max(flow->head, SLOWEST_HEAD)), SPEED_LIMIT);
    flow->source = from->basin;
    jet_trace(game, id, to->head, flow);
    /* A fountain in a dry basin fills it at once, though its front has yet to come down. */
    if (to->head > 0 || (to->basin != BASIN_NONE && opening_faces_up(exit)))
        flow->target = to->basin;
    else
        flow->target = flow->jet.end == JET_IN_FLIGHT ? flow->source : jet_find_basin(game, &flow->jet);
    return true;
}

static Millilitres smaller(Millilitres a, Millilitres b) {
    return a < b ? a : b;
}

/* Rounds up, so that any head moves some water. */
static Millilitres to_millilitres(float cubic_metres) {
    return (Millilitres)(cubic_metres * MILLILITRES_PER_CUBIC_METRE) + 1;
}

/* How far a cubic metre moves a basin's level. */
static float rise_per_volume(const Game *game, const Basin *basin) {
    return basin_is_held(game, basin) ? 0 : 1 / storage_curve_area(&basin->curve, basin->depth);
}

/* Torricelli's law gives the amount. It is cut down so that no level moves too fast, or past the point at
 * which the flow would stop. */
static Millilitres find_amount(const Game *game, OpeningId id, const Flow *flow, LinkEnd from, LinkEnd to) {
    const Opening *exit = &game->world.openings[id];
    const Basin *source = &game->water.basins[flow->source];
    const float area = 4 * exit->half_width * exit->half_height * (id < PORTAL_COUNT ? OVAL_SHARE : 1);
    Millilitres amount = to_millilitres(area * flow->speed * TICK_SECONDS);
    if (!basin_is_held(game, source)) {
        amount = smaller(amount, source->volume - source->least);
        amount = smaller(amount, source->volume - basin_volume_at(source, from.sill));
    }
    if (flow->target != BASIN_NONE) {
        const Basin *target = &game->water.basins[flow->target];
        const bool overflows = target->depth >= aabb_size(target->def->box).y;
        if (!basin_is_held(game, target))
            amount = smaller(amount, target->most - target->volume);
        /* The target pushes back once its water is over the exit's sill. */
        const float closing = rise_per_volume(game, source) + (overflows ? 0 : rise_per_volume(game, target));
        if (flow->target == to.basin && closing > 0) {
            const Millilitres below_sill = basin_volume_at(target, to.sill) - target->volume;
            amount =
                smaller(amount, to_millilitres(flow->head / closing) + (below_sill > 0 ? below_sill : 0));
        }
    }
    return amount > 0 ? amount : 0;
}

static void add_volume(const Game *game, Basin *basin, Millilitres amount) {
    if (amount != 0 && !basin_is_held(game, basin))
        basin_set_volume(basin, basin->volume + amount);
}

static void run_link(Game *game, OpeningId id) {
    Flow *flow = &game->water.flows[id];
    const int oldest = id < PORTAL_COUNT ? game->portals[id].age_ticks + 1 : JET_OLD_TICKS;
    flow->jet.age_ticks = int_min(flow->jet.age_ticks + 1, int_min(oldest, JET_OLD_TICKS));
    LinkEnd from, to;
    if (!find_flow(game, id, flow, &from, &to) || flow->jet.count == 0)
        flow->jet.age_ticks = 0;
    else
        jet_act(game, &flow->jet);
    if (flow->speed == 0 || flow->target == flow->source)
        return;
    Basin *source = &game->water.basins[flow->source];
    flow->amount = find_amount(game, id, flow, from, to);
    source->spring_limit = float_min(source->spring_limit, source->depth + TRICKLE_HEAD - flow->head);
    add_volume(game, source, -flow->amount);
    if (flow->target != BASIN_NONE)
        add_volume(game, &game->water.basins[flow->target], flow->amount);
}

void water_pre_physics(Game *game) {
    if (game->water.basin_count == 0)
        return;
    FOR_EACH_BASIN(&game->water, basin)
    begin_tick(game, basin);
    for (OpeningId id = 0; id < game->world.opening_count; id++)
        run_link(game, id);
    FOR_EACH_BASIN(&game->water, basin)
    if (basin->def->has_spring && basin->depth < basin->spring_limit && !basin_sluice_is_open(game, basin))
        basin_set_depth(basin, basin->spring_limit);
    buoyancy_apply(game);
}

void water_post_physics(Game *game) {
    if (game->water.basin_count == 0)
        return;
    FOR_EACH_MOVABLE_BODY (&game->world, id) {
        const Body *body = &game->world.bodies[id];
        const float drop = body->previous_position.y - body->position.y;
        if (!body->present || drop < PLUNGE_MIN_SPEED * TICK_SECONDS)
            continue;
        const float immersion = water_immersion(game, body->position, body->half_extents.y);
        const vec3s at = vec_along(body->position, VEC_UP, immersion - body->half_extents.y);
        if (immersion > 0 && immersion <= drop)
            game_emit(game, (Event){EVENT_PLUNGED, body->entity, at, VEC_UP, drop * TICKS_PER_SECOND});
    }
}

static void serialize_basin(Serializer *serializer, Basin *basin) {
    const float height = aabb_size(basin->def->box).y;
    uint32_t high = (uint32_t)(basin->volume >> 32), low = (uint32_t)basin->volume;
    serialize_floats(serializer, &basin->depth, 1, 0, height);
    serialize_word(serializer, &high);
    serialize_word(serializer, &low);
    const uint64_t volume = (uint64_t)high << 32 | low;
    serialize_require(serializer, volume <= (uint64_t)basin_volume_at(basin, height));
    if (serializer_is_reading(serializer) && !serializer->failed)
        basin->volume = (Millilitres)volume;
}

void water_serialize(Serializer *serializer, Game *game) {
    if (game->water.basin_count == 0)
        return;
    FOR_EACH_BASIN(&game->water, basin)
    serialize_basin(serializer, SERIALIZE_TARGET(serializer, Basin, basin));
    for (OpeningId id = 0; id < game->world.opening_count; id++)
        serialize_int(serializer, SERIALIZE_TARGET(serializer, int, &game->water.flows[id].jet.age_ticks), 0,
                      JET_OLD_TICKS);
    FOR_EACH_MOVABLE_BODY (&game->world, id)
        serialize_floats(serializer, SERIALIZE_TARGET(serializer, float, &game->world.bodies[id].buoyancy), 1,
                         0, FLOATING_LIFT);
    for (Player *player = game->players; player < game->players + game->player_count; player++)
        serialize_int(serializer, SERIALIZE_TARGET(serializer, Swimming, &player->swimming), SWIMMING_NOT,
                      SWIMMING_CLIMBING);
}

void water_rebuild(Game *game) {
    FOR_EACH_BASIN(&game->water, basin)
    basin->previous_depth = basin->depth;
    for (OpeningId id = 0; id < game->world.opening_count && game->water.basin_count > 0; id++) {
        LinkEnd from, to;
        find_flow(game, id, &game->water.flows[id], &from, &to);
    }
}

void water_copy(Game *to, const Game *from) {
    for (int i = 0; i < from->water.basin_count; i++)
        to->water.basins[i] = from->water.basins[i];
    for (OpeningId id = 0; id < from->world.opening_count && from->water.basin_count > 0; id++) {
        Flow *flow = &to->water.flows[id];
        const Jet own = flow->jet;
        *flow = from->water.flows[id];
        flow->jet.points = memcpy(own.points, flow->jet.points, (size_t)flow->jet.count * sizeof *own.points);
        flow->jet.ray_caches = own.ray_caches;
    }
}
