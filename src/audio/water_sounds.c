#include "audio/water_sounds.h"

#include "game/water/basins.h"
#include "game/water/tuning.h"

/* Water that is this deep laps as loudly as any, and a jet or current this fast is as loud as any. */
#define LOUDEST_DEPTH 0.5f
#define LOUDEST_FLOW_SPEED 8.0f

/* A slow flow is deeper in pitch. */
#define SLOW_DETUNING (-0.25f)

#define WADING_DEPTH 0.04f
#define STROKE_TICKS 48
#define MIN_STROKE_SPEED 0.6f

bool water_sounds_is_wading(const Game *game, int player) {
    const Body *body = player_body(game, player);
    return game->water.basin_count > 0 &&
           water_immersion(game, body->position, body->half_extents.y) > WADING_DEPTH;
}

void water_sounds_tick(const Game *game, VoicePool *pool) {
    for (int player = 0; player < game->player_count && game->tick % STROKE_TICKS == 0; player++) {
        const Body *body = player_body(game, player);
        const float speed = vec_length(body->velocity);
        if (game->players[player].swimming && game->players[player].alive && speed > MIN_STROKE_SPEED)
            voice_pool_play(pool, cue_of_player(SOUND_STROKE, player, body->position,
                                                ramp_between(speed, 0, SWIM_SPEED)));
    }
}

static void offer(VoicePool *pool, SoundId sound, int source, vec3s at, float gain, float detuning) {
    if (gain > 0)
        voice_pool_offer_loop(
            pool, (SoundCue){.sound = sound, .at = at, .gain = gain, .detuning = detuning, .source = source});
}

/* A basin is heard from the point of its surface that is nearest to the listener. */
static void add_basin_loops(const Game *game, VoicePool *pool, const Basin *basin) {
    const Aabb inside = aabb_around(
        aabb_centre(basin->def->box),
        vec_max(vec_sub(aabb_half_extents(basin->def->box), vec_splat(SOURCE_STANDOFF)), VEC_ZERO));
    vec3s at = aabb_closest_point(&inside, pool->listeners.poses[0].origin);
    at.y = basin_level(basin) + SOURCE_STANDOFF;
    offer(pool, SOUND_LAPPING, basin->entity, at, ramp_between(basin->depth, 0, LOUDEST_DEPTH), 0);
    if (basin_sluice_is_open(game, basin) && basin->depth != basin->def->tide)
        offer(pool, SOUND_SLUICE, basin->entity, at, 1, basin->depth < basin->def->tide ? 0 : SLOW_DETUNING);
    else if (basin_spring_is_running(game, basin))
        offer(pool, SOUND_SPRING, basin->entity, at, 1, 0);
}

static vec3s before(const Opening *opening) {
    return vec_along(opening->pose.origin, opening_facing(opening), SOURCE_STANDOFF);
}

/* The end that swallows gurgles. The other pours, from where its jet has got to, or wells up. */
static void add_flow_loops(const Game *game, VoicePool *pool, OpeningId id) {
    const Flow *flow = &game->water.flows[id];
    const Opening *exit = &game->world.openings[id];
    const float gain = ramp_between(flow->speed, 0, LOUDEST_FLOW_SPEED),
                detuning = SLOW_DETUNING * (1 - gain);
    offer(pool, SOUND_CURRENT, exit->partner, before(&game->world.openings[exit->partner]), gain, detuning);
    if (flow->jet.count == 0) {
        offer(pool, SOUND_SPRING, -1 - id, before(exit), gain, detuning);
    } else {
        const vec3s front = flow->jet.points[flow->jet.count - 1].position;
        offer(pool, SOUND_JET, id, vec_along(front, flow->jet.normal, SOURCE_STANDOFF), gain, detuning);
    }
}

void water_sounds_add_loops(const Game *game, VoicePool *pool) {
    pool->is_under_water = water_immersion(game, pool->listeners.poses[0].origin, 0) > 0;
    if (game->water.basin_count == 0)
        return;
    FOR_EACH_BASIN(&game->water, basin)
    add_basin_loops(game, pool, basin);
    for (OpeningId id = 0; id < game->world.opening_count; id++)
        if (game->water.flows[id].speed > 0 && opening_is_linked(&game->world.openings[id]))
            add_flow_loops(game, pool, id);
    if (pool->is_under_water)
        voice_pool_offer_loop(pool, cue_everywhere(SOUND_UNDER_WATER));
}
