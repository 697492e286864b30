/* The visual of basins. */
#include "game/water/basins.h"
#include "scene/entities/entity_visual.h"

#define COLOR_CLEAR_WATER ((Color){0.35f, 0.9f, 0.8f, 0.35f})

static void add_basin(const EntityDrawContext *draw) {
    const Basin *basin = basin_of(draw->context->game, draw->id);
    vec3s half = aabb_half_extents(draw->def->box), centre = aabb_centre(draw->def->box);
    centre.y = basin_level(basin);
    if (basin->depth > WATER_LIFT)
        context_add_sheet(draw->context, PATTERN_WATER, &(Transform){basis_facing(VEC_UP, VEC_NORTH), centre},
                          half.x, half.z, COLOR_CLEAR_WATER);
}

const EntityVisualClass basin_visual = {.add = add_basin, .pictogram = PICTOGRAM_BASIN, .is_unbounded = true};
