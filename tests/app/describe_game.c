#include "app/describe_game.h"

#include "game/queries.h"

static void describe_point(const TextSink *sink, const char *name, vec3s point) {
    sink_format(sink, " %s %d %d %d", name, float_round(point.x * 1000), float_round(point.y * 1000),
                float_round(point.z * 1000));
}

static void describe_body(const TextSink *sink, const Body *body) {
    if (!body->present)
        return;
    describe_point(sink, "at", body->position);
    describe_point(sink, "velocity", body->velocity);
    describe_point(sink, "turn", (vec3s){{body->rotation.x, body->rotation.y, body->rotation.z}});
    sink_format(sink, " crossings %u%s", (unsigned)body->crossings, body->held ? " held" : "");
}

/* The one counter that the samples list for each entity. */
static int ticks_of(const Game *game, EntityId id) {
    const Entity *entity = &game->entities[id];
    switch (game->level->entities[id].type) {
    case ENTITY_DOOR:
        return entity->door.open_ticks;
    case ENTITY_DROPPER:
        return entity->dropper.wait_ticks;
    case ENTITY_FLAP:
        return entity->flap.blocked_ticks;
    case ENTITY_GEL_PIPE:
        return entity->gel_pipe.wait_ticks;
    case ENTITY_PELLET_GUN:
        return entity->pellet_gun.reload_ticks;
    case ENTITY_PLACEMENT_HELPER:
        return entity->placement_helper.opt_out_ticks;
    case ENTITY_TURRET:
        return entity->turret.sighted_ticks;
    default:
        return entity_countdown(game, id);
    }
}

static void describe_entity(const TextSink *sink, const Game *game, EntityId id) {
    const Entity *entity = &game->entities[id];
    bool is_pipe = game->level->entities[id].type == ENTITY_GEL_PIPE;
    /* The samples are from before a platform gave a signal, which follows from its travel. */
    bool is_on = entity->on && game->level->entities[id].type != ENTITY_PLATFORM;
    float travel = is_pipe ? entity->gel_pipe.puddle_radius : entity_travel(game, id);
    sink_format(sink, "entity %d on %d travel %d ticks %d coat %d", (int)id, is_on,
                float_round(travel * 1000), ticks_of(game, id), (int)entity->gel);
    if (entity->body != BODY_NONE)
        describe_body(sink, &game->world.bodies[entity->body]);
    for (int i = 0; entity->beam && i < entity->beam->count; i++) {
        describe_point(sink, "\n  beam from", entity->beam->pieces[i].from);
        describe_point(sink, "to", entity->beam->pieces[i].to);
    }
    for (int i = 0; i < entity->projectile_count; i++) {
        if (!entity->projectiles[i].present)
            continue;
        describe_point(sink, "\n  mote at", entity->projectiles[i].position);
        describe_point(sink, "velocity", entity->projectiles[i].velocity);
    }
    sink_put(sink, "\n");
}

/* Counts the gel that a ray meets from each point of a grid, along each axis. */
static void describe_paint(const TextSink *sink, const Game *game) {
    const vec3s ways[] = {{{0, -1, 0}}, {{0, 1, 0}}, {{-1, 0, 0}}, {{1, 0, 0}}, {{0, 0, -1}}, {{0, 0, 1}}};
    const Level *level = game->level;
    vec3s size = vec_sub(level->bounds.max, level->bounds.min);
    int counts[GEL_COUNT] = {0};
    for (int x = 0; (float)x < size.x; x++)
        for (int y = 0; (float)y < size.y; y++)
            for (int z = 0; (float)z < size.z; z++)
                for (int way = 0; way < COUNT_OF(ways); way++) {
                    vec3s from = vec_add(level->bounds.min,
                                         (vec3s){{(float)x + 0.37f, (float)y + 0.37f, (float)z + 0.37f}});
                    FaceHit hit = level_raycast(level, from, ways[way], SURFACES_STOP_SHOTS);
                    if (hit.face)
                        counts[paint_at(&game->paint, hit.face, vec_along(from, ways[way], hit.fraction))]++;
                }
    sink_format(sink, "paint bounce %d speed %d white %d\n", counts[GEL_BOUNCE], counts[GEL_SPEED],
                counts[GEL_WHITE]);
}

void describe_game(const Game *game, const TextSink *sink) {
    sink_format(sink, "tick %u\n", (unsigned)game->tick);
    for (int i = 0; i < game->player_count; i++)
        sink_format(sink, "player %d yaw %d pitch %d holding %d\n", i,
                    float_round(game->players[i].yaw * 1000), float_round(game->players[i].pitch * 1000),
                    game->players[i].holding != BODY_NONE);
    for (OpeningId id = 0; id < PORTAL_COUNT; id++) {
        const Opening *opening = &game->world.openings[id];
        if (!opening->placed)
            continue;
        sink_format(sink, "portal %d", (int)id);
        describe_point(sink, "at", opening->pose.origin);
        describe_point(sink, "up", opening->pose.basis.axis[1]);
        sink_put(sink, "\n");
    }
    for (EntityId id = 0; id < game->level->entity_count; id++)
        describe_entity(sink, game, id);
    describe_paint(sink, game);
}
