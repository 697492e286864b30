#include "compiler/look/horizon.h"

/* With nothing else to go by, the sea lies this far below the lowest floor. */
#define CLIFF_HEIGHT 9.0f

#define TOUCH 0.01f
#define LEAST_SHORE 0.5f
#define AXIAL_COSINE 0.999f

/* Bounds the work for each water. */
#define MAX_SHORE_FACES 4096

static bool is_sea_basin(const EntityDef *def) {
    return def->type == ENTITY_BASIN && def->is_sea;
}

/* Where it stands at the start. */
static float surface_height(const EntityDef *water) {
    return is_sea_basin(water) ? water->box.min.y + water->depth : water->box.max.y;
}

/* Finds where the water ends at the sky, and returns the length of that along its surface. */
static float find_sea_edges(const Level *level, const EntityDef *water, Aabb edges[COMPASS_POINTS]) {
    Aabb surface = water->box;
    surface.min.y = surface.max.y = surface_height(water);
    float length = 0;
    FaceQuery query = level_query_faces(level, aabb_expand(surface, TOUCH));
    const Face *face = NULL;
    for (int i = 0; i < MAX_SHORE_FACES && (face = face_query_next(&query)); i++) {
        vec3s normal = face->plane.normal;
        if (face->surface != SURFACE_SKY || face->bounds.max.y <= surface.max.y + TOUCH)
            continue;
        Aabb line = {aabb_closest_point(&surface, face->bounds.min),
                     aabb_closest_point(&surface, face->bounds.max)};
        length += vec_length(aabb_size(line));
        bool has_length = vec_length(aabb_size(line)) > 0;
        line.min.y = float_max(face->bounds.min.y, water->box.min.y);
        Aabb *edge = &edges[fabsf(normal.x) > AXIAL_COSINE ? normal.x < 0 : 2 + (normal.z < 0)];
        if (float_max(fabsf(normal.x), fabsf(normal.z)) > AXIAL_COSINE && has_length)
            *edge = vec_length(aabb_size(*edge)) > 0 ? aabb_union(*edge, line) : line;
    }
    return length;
}

/* The water with the longest edge on the sky is the shore. If the level gives the sea's height, only water at
 * that height counts, and needs no such edge. */
Horizon horizon_find(const LevelHeader *header, const Level *level) {
    bool is_given = header->sea_level != SEA_LEVEL_UNSET;
    Horizon best = {header->coast, is_given ? header->sea_level : level->bounds.min.y - CLIFF_HEIGHT,
                    ENTITY_NONE};
    float longest = is_given ? -1 : LEAST_SHORE;
    for (EntityId id = 0; id < level->entity_count; id++) {
        const EntityDef *def = &level->entities[id];
        if ((!entity_is_still_water(def) && !is_sea_basin(def)) ||
            (is_given && fabsf(surface_height(def) - header->sea_level) >= SEA_LEVEL_TOLERANCE))
            continue;
        Horizon horizon = {header->coast, surface_height(def), id, is_sea_basin(def)};
        float length = find_sea_edges(level, def, horizon.edges);
        if (length > longest) {
            longest = length;
            best = horizon;
        }
    }
    return best;
}
