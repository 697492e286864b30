/* How large a game's pools must be for a level. The game allocates by these figures, and `check` warns where
 * a level needs more than it can be given. */
#pragma once

#include "level/level.h"

/* Every beam may have this many straight pieces, and one more for each doorway and prism on its way. */
#define BEAM_BASE_PIECES 16
#define BRIDGE_BASE_PIECES 8

#define BLOB_INTERVAL_TICKS (TICKS_PER_SECOND / BLOBS_PER_SECOND)
#define TRACTOR_SPEED 6.0f
#define PIPE_BASE_BLOBS 40

#define PAINT_CELL 0.25f
#define PAINT_TILE_CELLS 8
#define PAINT_BASE_TILES 512
#define PAINT_MAX_TILES 32768

/* The most faces that may lie round a portal. A shot at a more intricate place fails. */
#define MAX_LOCAL_FACES 1024

typedef struct PoolSize {
    int needed, granted;
} PoolSize;

/* Each pool is for one entity of its type. */
typedef struct LevelCapacity {
    PoolSize laser_pieces, tractor_pieces, bridge_pieces, pipe_blobs;
} LevelCapacity;

LevelCapacity level_capacity(const Level *level);

/* White, dark and glass faces take gel, but not those of props. */
static inline bool face_takes_gel(const Face *face) {
    return face->owner == ENTITY_NONE && surface_in(face->surface, SURFACES_TAKE_GEL);
}

/* The tiles of paint that the level's gel could ever cover: those in its `paint` boxes, or with a pipe all.
 * Both figures are 0 for a level with no gel. */
PoolSize level_paint_tiles(const Level *level);
