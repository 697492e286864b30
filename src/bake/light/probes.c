/* Light probes: a regular grid of light samples in a level's air, by which everything that moves is lit. Each
 * holds one colour, with no direction. */
#include "bake/light/lighting.h"

#define FINEST_SPACING 2.0f
#define MAX_PROBES 32768
#define PROBE_RAY_BUDGET 40000
#define RAYS_PER_PROBE 16

/* A ray meets only the fronts of faces, so one from inside rock gets out unseen. The same ray cast backwards
 * then meets the face that it left by. */
static bool is_in_air(const Level *level, vec3s point) {
    vec3s way = vec(0, level->bounds.max.y + 1 - point.y, 0);
    FaceHit above = level_raycast(level, point, way, SURFACES_STOP_SIGHT);
    way = vec_scale(way, above.fraction * 0.999f);
    return above.face &&
           !level_raycast(level, vec_add(point, way), vec_negate(way), SURFACES_STOP_SIGHT).face;
}

static Rgba measure_probe(const BakeLighting *lighting, const GatherRays *rays, vec3s point) {
    if (!is_in_air(lighting->level, point))
        return 0;
    vec3s ambient = vec_lerp(lighting_ambient(lighting, rays, point, VEC_UP),
                             lighting_ambient(lighting, rays, point, VEC_DOWN), 0.4f);
    vec3s light =
        vec_min(vec_lerp(ambient, lighting_add_lamps(lighting, ambient, point, NULL), LAMP_MODEL_SHARE),
                vec_splat(MAX_MODEL_LIGHT));
    return rgba_pack(vec_scale(light, 1 / LIGHT_RANGE), 1);
}

static float fit_grid(LightGrid *grid, Aabb bounds, float spacing) {
    vec3s half = aabb_half_extents(bounds);
    float count = 1;
    grid->spacing = spacing;
    for (int axis = 0; axis < 3; axis++) {
        grid->size[axis] = int_max((int)ceilf(2 * half.raw[axis] / spacing), 1);
        /* A little off centre, so that no probe lies in a wall on the metre grid. */
        grid->origin.raw[axis] =
            aabb_centre(bounds).raw[axis] - spacing * (float)(grid->size[axis] - 1) / 2 + 0.03f;
        count *= (float)grid->size[axis];
    }
    return count;
}

LightGrid probes_bake(Arena *arena, const BakeLighting *lighting) {
    LightGrid grid = {.spacing = FINEST_SPACING};
    while (fit_grid(&grid, lighting->level->bounds, grid.spacing) > MAX_PROBES)
        grid.spacing *= 1.5f;
    int count = grid.size[0] * grid.size[1] * grid.size[2];
    GatherRays rays = lighting_gather_rays(int_min(PROBE_RAY_BUDGET / count, RAYS_PER_PROBE));
    Rgba *probes = ARENA_NEW(arena, Rgba, count), *probe = probes;
    for (int z = 0; z < grid.size[2]; z++)
        for (int y = 0; y < grid.size[1]; y++)
            for (int x = 0; x < grid.size[0]; x++)
                *probe++ = measure_probe(
                    lighting, &rays, vec_along(grid.origin, vec((float)x, (float)y, (float)z), grid.spacing));
    grid.probes = probes;
    return grid;
}
