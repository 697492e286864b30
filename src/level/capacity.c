#include "level/capacity.h"

/* What all entities of a type may have between them, on top of the base figure of each. */
#define SHARED_BEAM_PIECES 65536
#define SHARED_BRIDGE_PIECES 2048
#define SHARED_BLOBS 65536

/* A face that reaches no farther than this into a tile has no cell there. */
#define TILE_TOLERANCE 1e-3f

static PoolSize share_out(int base, int extra, int shared, int users) {
    return (PoolSize){base + extra, base + int_min(extra, shared / int_max(users, 1))};
}

/* The longest that a blob takes to land: thrown to the top of the level and back, after riding each tractor
 * from corner to corner, and one of them again beyond a portal. */
static float blob_journey_seconds(const Level *level, int tractors) {
    float height = level->bounds.max.y - level->bounds.min.y;
    float flight = 2 * sqrtf(2 * height / GRAVITY) + height / SPEED_LIMIT;
    return flight + (tractors > 0 ? (float)(tractors + 1) * level_diameter(level) / TRACTOR_SPEED : 0);
}

LevelCapacity level_capacity(const Level *level) {
    int counts[ENTITY_TYPE_COUNT] = {0};
    for (EntityId id = 0; id < level->entity_count; id++)
        counts[level->entities[id].type]++;
    int doorways = counts[ENTITY_DOORWAY];
    const int interval_ticks = BLOB_INTERVAL_TICKS;
    int blobs =
        (int)(blob_journey_seconds(level, counts[ENTITY_TRACTOR]) * TICKS_PER_SECOND / (float)interval_ticks);
    return (LevelCapacity){
        share_out(BEAM_BASE_PIECES, doorways + counts[ENTITY_PRISM], SHARED_BEAM_PIECES,
                  counts[ENTITY_LASER]),
        share_out(BEAM_BASE_PIECES, doorways, SHARED_BEAM_PIECES, counts[ENTITY_TRACTOR]),
        share_out(BRIDGE_BASE_PIECES, doorways, SHARED_BRIDGE_PIECES, counts[ENTITY_BRIDGE]),
        share_out(PIPE_BASE_BLOBS, int_max(blobs + 1 - PIPE_BASE_BLOBS, 0), SHARED_BLOBS,
                  counts[ENTITY_GEL_PIPE])};
}

static int64_t tile_index(float coordinate) {
    float tiles = coordinate / (PAINT_CELL * PAINT_TILE_CELLS);
    int32_t index = (int32_t)tiles;
    return index - ((float)index > tiles);
}

/* The tiles under the rectangle round the part of a face that is in `box`. */
static int64_t count_face_tiles(const Level *level, const Face *face, const Aabb *box) {
    Polygon part = face_polygon(level, face);
    if (!polygon_clip_to_aabb(&part, *box))
        return 0;
    Basis axes = face_texture_axes(face->plane.normal);
    Aabb extent = AABB_EMPTY;
    for (int i = 0; i < part.count; i++)
        extent = aabb_include(extent, vec_flush(basis_apply_inverse(&axes, part.points[i])));
    extent = aabb_expand(extent, -TILE_TOLERANCE);
    return (tile_index(extent.max.x) - tile_index(extent.min.x) + 1) *
           (tile_index(extent.max.y) - tile_index(extent.min.y) + 1);
}

/* Faces that share a tile each count it, so this errs on the safe side. */
static int64_t count_tiles(const Level *level, Aabb box) {
    int64_t count = 0;
    box = aabb_expand(box, PAINT_CELL / 2);
    FaceQuery search = level_query_faces(level, box);
    for (const Face *face; (face = face_query_next(&search));)
        count += face_takes_gel(face) ? count_face_tiles(level, face, &box) : 0;
    return count;
}

PoolSize level_paint_tiles(const Level *level) {
    bool has_pipe = false, has_gel = false;
    for (EntityId id = 0; id < level->entity_count; id++) {
        has_pipe |= level->entities[id].type == ENTITY_GEL_PIPE;
        has_gel |= entity_traits[level->entities[id].type].brings_gel;
    }
    if (!has_gel)
        return (PoolSize){0, 0};
    int64_t all = count_tiles(level, level->bounds), count = has_pipe ? all : 0;
    for (EntityId id = 0; id < level->entity_count && count < all; id++)
        if (level->entities[id].type == ENTITY_PAINT)
            count += count_tiles(level, level->entities[id].box);
    count = count < all ? count : all;
    int needed = count < INT32_MAX ? (int)count : INT32_MAX;
    return (PoolSize){needed, int_clamp(needed, PAINT_BASE_TILES, PAINT_MAX_TILES)};
}
