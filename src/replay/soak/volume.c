#include "replay/soak/volume.h"

#include "game/water/basins.h"
#include "game/water/tuning.h"

/* For rounding, in metres of depth. */
#define DEPTH_TOLERANCE 5e-4f

VolumeAccount *volume_start(Arena *arena, const Game *game) {
    return ARENA_NEW(arena, VolumeAccount, game->water.basin_count);
}

void volume_before_tick(VolumeAccount *accounts, const Game *game) {
    for (int i = 0; i < game->water.basin_count; i++) {
        const Basin *basin = &game->water.basins[i];
        accounts[i] = (VolumeAccount){basin->volume, basin->depth, basin_sluice_is_open(game, basin)};
    }
}

static Millilitres net_inflow(const Game *game, int basin) {
    Millilitres sum = 0;
    for (const Flow *flow = game->water.flows; flow < game->water.flows + game->world.opening_count; flow++)
        if (flow->speed > 0)
            sum += flow->amount * ((flow->target == basin) - (flow->source == basin));
    return sum;
}

static bool keeps_its_books(const VolumeAccount *account, const Game *game, int index) {
    const Basin *basin = &game->water.basins[index];
    const EntityDef *def = basin->def;
    const float step = FLOW_LEVEL_SPEED * TICK_SECONDS;
    if (account->had_open_sluice)
        return basin->depth ==
               float_flush(float_approach(account->depth, def->tide, SLUICE_SPEED * TICK_SECONDS));
    if (def->is_sea && !def->has_spring)
        return basin->depth == account->depth;
    const Millilitres surplus = basin->volume - account->volume - net_inflow(game, index);
    const bool may_overflow = account->depth + step >= aabb_size(def->box).y;
    const bool may_spring = def->has_spring && basin->depth <= def->depth;
    const float depth =
        storage_curve_depth(&basin->curve, (float)basin->volume / MILLILITRES_PER_CUBIC_METRE);
    return basin->volume >= 0 && fabsf(basin->depth - account->depth) <= step + DEPTH_TOLERANCE &&
           (def->is_sea || ((surplus >= 0 || may_overflow) && (surplus <= 0 || may_spring))) &&
           fabsf(basin->depth - depth) <= DEPTH_TOLERANCE;
}

/* Other links may have moved both levels since the flow was worked out, by no more than a tick allows. */
static bool runs_downhill(const Game *game, OpeningId exit) {
    const Opening *opening = &game->world.openings[exit];
    return game->water.flows[exit].amount == 0 || !opening_is_linked(opening) ||
           water_link_end(game, &game->world.openings[opening->partner]).head >=
               water_link_end(game, opening).head - 4 * SLUICE_SPEED * TICK_SECONDS;
}

Fault volume_check(const VolumeAccount *accounts, const Game *game, InvariantCoverage *coverage) {
    for (int i = 0; i < game->water.basin_count; i++) {
        const Basin *basin = &game->water.basins[i];
        coverage_count(coverage, INVARIANT_VOLUME, true);
        if (!keeps_its_books(&accounts[i], game, i))
            return (Fault){FAULT_VOLUME, basin->entity, fabsf(basin->depth - accounts[i].depth)};
    }
    for (OpeningId id = 0; id < game->world.opening_count && game->water.basin_count > 0; id++)
        if (!runs_downhill(game, id))
            return (Fault){FAULT_VOLUME, game->water.basins[game->water.flows[id].source].entity, 0};
    return NO_FAULT;
}
