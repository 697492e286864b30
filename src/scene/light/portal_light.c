#include "scene/light/portal_light.h"

#include "game/signals.h"

/* The pools of a coarse scene, which are the first sizes of a fine one's. */
#define FIRST_BEAMS 3
#define FIRST_CELLS 24

#define COARSE_OVAL_SIDES 8
#define MAX_BOUNCES 8

/* A coarse scene follows what moves only this often. */
#define COARSE_TRACE_TICKS 10U

/* Each change of a bounce lights the walls anew, so it stays until it is this far out of place. Its colour
 * may be off by a share of that. */
#define FINE_BOUNCE_SLACK 0.05f
#define COARSE_BOUNCE_SLACK 1.0f
#define COLOR_SLACK_SHARE 0.05f

static bool is_coarse(const PortalLight *light) {
    return light->plan->budget.lod.is_coarse;
}

static bool blocks_light(const Body *body) {
    return body->type == BODY_KINEMATIC && !body->is_bridge && surface_in(body->surface, SURFACES_STOP_SIGHT);
}

PortalLight *portal_light_create(Arena *arena, FramePlan *plan) {
    const Game *game = plan->game;
    PortalLight *light = ARENA_NEW(arena, PortalLight, 1);
    *light = (PortalLight){plan, glooms_find(arena, game->level)};
    int blockers = 0;
    for (BodyId id = 0; id < game->world.body_count; id++)
        blockers += blocks_light(&game->world.bodies[id]);
    light->world = beam_world_of(arena, game->level, PORTAL_COUNT);
    light->world.blockers = ARENA_NEW(arena, BeamBlocker, blockers);
    light->fixed_link_count = light->world.link_count;
    if (is_coarse(light)) {
        light->world.oval_sides = COARSE_OVAL_SIDES;
        light->world.lamps_per_link = light->glooms.count > 0;
        light->world.max_links = 1;
    }
    light->beams =
        (LightBeams){.capacity = FIRST_BEAMS,
                     .items = ARENA_NEW(arena, LightBeam, FIRST_BEAMS),
                     .cells = {0, FIRST_CELLS, ARENA_NEW(arena, BeamCell, FIRST_CELLS), plan->pool_arena}};
    light->live_capacity = light->glooms.count > 0 ? MAX_BOUNCES : 0;
    FOR_EACH_ENTITY (game, id, ENTITY_LIGHT)
        light->live_capacity += lamp_is_switched(&game->level->entities[id]);
    plan->frame.live_lamps.lamps = ARENA_NEW(arena, PointLamp, light->live_capacity);

    /* Baked beams are on the walls already. A fine scene still lights models by them. */
    if (!is_coarse(light))
        light_beams_trace_baked(&light->beams, &light->world);
    return light;
}

static Hash hash_pose(Hash hash, const Transform *pose) {
    hash = hash_vector(hash, pose->origin);
    return hash_vector(hash_vector(hash, pose->basis.axis[AXIS_UP]), pose->basis.axis[AXIS_FACING]);
}

/* A fine scene's light grows with its portal. */
static Hash add_link(PortalLight *light, OpeningId id, Hash hash) {
    const FramePlan *plan = light->plan;
    const Opening *entrance = &plan->game->world.openings[id];
    if (!opening_is_linked(entrance))
        return hash;
    bool is_oval = id < PORTAL_COUNT;
    float size = is_oval && !is_coarse(light)
                     ? float_min(plan->portals[id].size, plan->portals[entrance->partner].size)
                     : 1;
    light->world.links[light->world.link_count++] =
        (LightLink){entrance->pose, plan->game->world.openings[entrance->partner].pose,
                    size * entrance->half_width, size * entrance->half_height, is_oval};
    return hash_float(hash_pose(hash_word(hash, (uint32_t)id), &entrance->pose), size);
}

/* Lists the links that can change and the switched lamps that are lit, and returns their hash. */
static Hash list_links_and_lamps(PortalLight *light) {
    const Game *game = light->plan->game;
    BeamWorld *world = &light->world;
    Hash hash = HASH_START;
    world->link_count = light->fixed_link_count;
    for (OpeningId id = 0; id < PORTAL_COUNT; id++)
        hash = add_link(light, id, hash);
    if (light->fixed_link_count < game_count_of(game, ENTITY_DOORWAY)) {
        FOR_EACH_ENTITY (game, id, ENTITY_DOORWAY)
            if (!doorway_light_is_baked(game->level, &game->level->entities[id]))
                hash = add_link(light, game->entities[id].doorway.opening, hash);
    }
    world->lamp_count = world->steady_lamp_count;
    if (light->live_capacity == 0)
        return hash;
    FOR_EACH_ENTITY (game, id, ENTITY_LIGHT) {
        const EntityDef *def = &game->level->entities[id];
        if (lamp_is_switched(def) && signals_all(game, def->when)) {
            world->lamps[world->lamp_count++] = lamp_of(def);
            hash = hash_word(hash, (uint32_t)id);
        }
    }
    return hash;
}

/* Lists the doors and panels that may be within `region`, and returns their hash. */
static Hash list_blockers(PortalLight *light, const Aabb *region) {
    const FramePlan *plan = light->plan;
    const World *world = &plan->game->world;
    Hash hash = HASH_START;
    light->world.blocker_count = 0;
    for (BodyId id = 0; id < world->body_count && region->min.x <= region->max.x; id++) {
        const Body *body = &world->bodies[id];
        if (!body->present || !blocks_light(body))
            continue;
        Transform pose = body_interpolated_pose(world, body, plan->request.blend);
        Aabb box = aabb_of_box(&pose, body->half_extents);
        if (!aabb_overlaps(&box, region))
            continue;
        light->world.blockers[light->world.blocker_count++] = (BeamBlocker){pose, body->half_extents};
        hash = hash_vector(hash_pose(hash, &pose), body->half_extents);
    }
    return hash;
}

static bool is_much_the_same(const PointLamp *old, const PointLamp *lamp, float slack) {
    return old->radius == lamp->radius && vec_length(vec_flush(vec_sub(old->at, lamp->at))) < slack &&
           vec_length(vec_flush(vec_sub(old->color, lamp->color))) < COLOR_SLACK_SHARE * slack;
}

static void list_live_lamps(PortalLight *light) {
    const BeamWorld *world = &light->world;
    LiveLamps *live = &light->plan->frame.live_lamps;
    int old_count = live->count;
    live->count = 0;
    for (int i = world->steady_lamp_count; i < world->lamp_count; i++)
        live->lamps[live->count++] = world->lamps[i];
    for (int i = light->beams.baked_count; i < light->beams.count && live->count < light->live_capacity;
         i++) {
        PointLamp bounce =
            light_beam_bounce(&light->beams, &light->beams.items[i], &world->daylight, &light->glooms);
        if (bounce.radius == 0)
            continue;
        PointLamp *slot = &live->lamps[live->count];
        if (live->count >= old_count ||
            !is_much_the_same(slot, &bounce, is_coarse(light) ? COARSE_BOUNCE_SLACK : FINE_BOUNCE_SLACK))
            *slot = bounce;
        live->count++;
    }
    Hash hash = live_lamps_hash(live, &world->level->bounds);
    bool has_changed = hash != live->hash;
    live->hash = hash;
    if (has_changed)
        visuals_set_live_lamps(light->plan->visuals, live);
}

void portal_light_update(PortalLight *light) {
    uint32_t tick = light->plan->game->tick;
    if (is_coarse(light) && light->revision > 0 && tick - light->traced_tick < COARSE_TRACE_TICKS)
        return;
    Hash hash = list_links_and_lamps(light);
    if (hash == light->hash && list_blockers(light, &light->beams.searched) == light->blockers_hash)
        return;
    list_blockers(light, &light->world.level->bounds);
    light_beams_trace_live(&light->beams, &light->world);
    list_live_lamps(light);
    light->hash = hash;
    light->blockers_hash = list_blockers(light, &light->beams.searched);
    light->traced_tick = tick;
    light->revision++;
}

void portal_light_shade_by(const PortalLight *light, const LightBeam *beam, vec3s point, Span items) {
    if (!light_beam_reaches(&light->beams, beam, point))
        return;
    float gloom = gloom_at(&light->glooms, point);
    RenderItem *first = light->plan->frame.render_list.items + items.first;
    for (RenderItem *item = first; item < first + items.count; item++)
        if (item->kind == ITEM_MODEL)
            item->light = vec_min(light_beam_mix(beam, &light->world.daylight, item->light, point, VEC_ZERO,
                                                 SURFACE_WHITE, gloom),
                                  vec_splat(MAX_MODEL_LIGHT));
}

void portal_light_shade(const PortalLight *light, vec3s point, Span items) {
    for (int i = 0; i < light->beams.count; i++)
        portal_light_shade_by(light, &light->beams.items[i], point, items);
}
