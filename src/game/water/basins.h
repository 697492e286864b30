/* One basin's store of water, and the questions that others ask of all basins. */
#pragma once

#include "game/state.h"

Millilitres basin_volume_at(const Basin *basin, float depth);

/* Each sets both the depth and the volume. Water above the top of the box is lost. */
void basin_set_depth(Basin *basin, float depth);
void basin_set_volume(Basin *basin, Millilitres volume);

static inline bool basin_sluice_is_open(const Game *game, const Basin *basin) {
    return basin_has_tide(basin->def) && game->entities[basin->entity].active;
}

/* Whether flow leaves the basin's depth as it is. */
static inline bool basin_is_held(const Game *game, const Basin *basin) {
    return basin->def->is_sea || basin_sluice_is_open(game, basin);
}

/* Whether the basin's spring raised it in the last tick. */
static inline bool basin_spring_is_running(const Game *game, const Basin *basin) {
    return basin->def->has_spring && basin->depth > basin->previous_depth &&
           basin->depth <= basin->def->depth && !basin_sluice_is_open(game, basin);
}

/* The basin of an entity of that type. */
const Basin *basin_of(const Game *game, EntityId entity);

/* The basin whose box holds `point`, or is at most `reach` below it; or NULL. Of several, the one with the
 * highest water. */
const Basin *basin_at(const Game *game, vec3s point, float reach);

/* How deep the underside of an upright box is in water; 0 if it is dry. Its centre decides the basin. */
float water_immersion(const Game *game, vec3s centre, float half_height);

/* One end of a link, as the water sees it. */
typedef struct LinkEnd {
    int basin;  /* that its lowest point is in, or BASIN_NONE */
    float sill; /* the depth of that basin at which the water reaches the end */
    float head; /* the height of the water above that, or 0 */
} LinkEnd;

LinkEnd water_link_end(const Game *game, const Opening *opening);
