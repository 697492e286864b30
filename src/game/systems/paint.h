/* The gel that lies on the level's faces. The faces of one plane, a sheet, share a sparse grid of cells:
 * square tiles in a hash table, which exist only where there is paint. The pool has a tile for every place
 * that the level's gel can reach, up to PAINT_MAX_TILES. */
#pragma once

#include "base/core/hash.h"
#include "level/capacity.h"
#include "physics/world.h"

typedef struct PaintTile {
    int32_t sheet;                    /* the first face of the level that lies in its plane */
    int32_t column, row;              /* of tiles, along the right and up of paint_grid */
    uint16_t rows[PAINT_TILE_CELLS];  /* the low two bits of each cell's Gel, from the left */
    uint8_t sticky[PAINT_TILE_CELLS]; /* the third bit, which only GEL_STICKY has */
    uint32_t revision;                /* Paint.revision when it last changed */
    int32_t next;                     /* in its bucket, or -1 */
} PaintTile;

/* A level with no gel has no tiles and no sheets. */
typedef struct Paint {
    const Level *level;
    const World *world; /* whose kinematic bodies shelter faces from a splash */
    int32_t *sheets;    /* for each face */
    bool has_sticky;    /* some pipe or box of the level brings sticky gel */
    int tile_count, tile_capacity;
    PaintTile *tiles;
    int bucket_count; /* a power of two */
    int32_t *buckets;
    uint32_t revision; /* goes up with every change, and back when a game is restored */
    Hash hash;         /* of all cells, kept up as they change */
    bool lost_white;   /* since portals were last checked */
} Paint;

/* Cell (i, k) of a face's plane spans PAINT_CELL * (i, k) to PAINT_CELL * (i + 1, k + 1) in this space. It is
 * the same for all faces of one sheet. A cell may reach past the edge of the faces; the gel does not. */
Transform paint_grid(const Paint *paint, const Face *face);

static inline Gel paint_tile_gel(const PaintTile *tile, int column, int row) {
    return (Gel)((tile->rows[row] >> 2 * column & 3) | (tile->sticky[row] >> column & 1) << 2);
}

/* The column or row in which a coordinate of paint_grid's space lies. */
static inline int32_t paint_cell_of(float coordinate) {
    int32_t cell = (int32_t)(coordinate / PAINT_CELL);
    return cell - ((float)cell * PAINT_CELL > coordinate);
}

/* The tile at a place, or NULL. Only for a level with gel. */
PaintTile *paint_tile(const Paint *paint, int32_t sheet, int32_t column, int32_t row);

/* The gel in a cell or at a point of a face, or GEL_NONE. */
Gel paint_cell(const Paint *paint, const Face *face, int32_t column, int32_t row);
Gel paint_at(const Paint *paint, const Face *face, vec3s point);

void paint_create(Paint *paint, Arena *arena, const World *world);

/* `to` and `from` must be of one level. */
void paint_copy(Paint *to, const Paint *from);

/* The sheet that lies in `plane`, or -1. Only for a level with gel. */
int32_t paint_sheet_in(const Paint *paint, Plane plane);

/* Works out the buckets and the hash anew, after the tiles were set from outside. */
void paint_rebuild(Paint *paint);

/* Paints what lies within `radius` of `centre`, unless something that stops gel lies between. If the pool is
 * full, it reuses the tile painted longest ago. */
void paint_splash(Paint *paint, vec3s centre, float radius, Gel gel);

/* Paints what is in the box, as far as the pool has room. */
void paint_box(Paint *paint, Aabb box, Gel gel);
