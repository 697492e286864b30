#include "game/water/basins.h"

/* An opening lies in a wall, which may be a side of the box. So it is looked for this far before that. */
#define END_STANDOFF 0.05f

Millilitres basin_volume_at(const Basin *basin, float depth) {
    return (Millilitres)(storage_curve_volume(&basin->curve, depth) * MILLILITRES_PER_CUBIC_METRE);
}

void basin_set_depth(Basin *basin, float depth) {
    basin->depth = float_flush(depth);
    basin->volume = basin_volume_at(basin, basin->depth);
}

void basin_set_volume(Basin *basin, Millilitres volume) {
    const float height = aabb_size(basin->def->box).y;
    if (volume >= basin_volume_at(basin, height)) {
        basin_set_depth(basin, height);
    } else {
        basin->volume = volume;
        basin->depth = float_min(
            storage_curve_depth(&basin->curve, (float)volume / MILLILITRES_PER_CUBIC_METRE), height);
    }
}

const Basin *basin_of(const Game *game, EntityId entity) {
    return &game->water.basins[game->entities[entity].basin.index];
}

const Basin *basin_at(const Game *game, vec3s point, float reach) {
    const Aabb plumb_line = {vec_along(point, VEC_DOWN, reach), point};
    const Basin *highest = NULL;
    FOR_EACH_BASIN(&game->water, basin)
    if (aabb_overlaps(&basin->def->box, &plumb_line) &&
        (!highest || basin_level(basin) > basin_level(highest)))
        highest = basin;
    return highest;
}

float water_immersion(const Game *game, vec3s centre, float half_height) {
    const Basin *basin = basin_at(game, centre, half_height);
    if (!basin || basin->depth == 0)
        return 0;
    return float_flush(float_max(basin_level(basin) - (centre.y - half_height), 0));
}

LinkEnd water_link_end(const Game *game, const Opening *opening) {
    const vec3s *axis = opening->pose.basis.axis;
    const float drop =
        fabsf(axis[AXIS_RIGHT].y) * opening->half_width + fabsf(axis[AXIS_UP].y) * opening->half_height;
    const float lowest = opening->pose.origin.y - drop;
    /* From the centre, straight down the wall or slope to the height of the lowest point. */
    const vec3s downhill = vec_normalize(vec_reject(VEC_DOWN, axis[AXIS_FACING]));
    const vec3s centre = vec_along(opening->pose.origin, axis[AXIS_FACING], END_STANDOFF);
    const vec3s way = downhill.y < -WALL_TILT ? vec_scale(downhill, drop / -downhill.y) : VEC_ZERO;
    LinkEnd end = {.basin = BASIN_NONE};
    FOR_EACH_BASIN(&game->water, basin) {
        if (aabb_ray_entry(&basin->def->box, vec_sub(centre, way), vec_scale(way, 2)) > 1)
            continue;
        float sill = float_flush(float_max(lowest - basin->def->box.min.y, 0));
        float head = float_flush(float_max(basin->depth - sill, 0));
        if (end.basin == BASIN_NONE || head > end.head)
            end = (LinkEnd){(int)(basin - game->water.basins), sill, head};
    }
    return end;
}
