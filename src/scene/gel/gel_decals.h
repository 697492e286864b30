/* Decals for the gel on the level's faces. Each tile of paint has a decal: a small blurred mask of every gel
 * in and around the tile. Filtered and alpha-tested at GEL_DECAL_EDGE, a mask has a round edge, so a tile
 * costs one quad however ragged its paint is. */
#pragma once

#include <stdalign.h>

#include "scene/frame.h"

/* A mask has a sample at the middle of each cell of its tile, and of this many more on every side. */
#define GEL_DECAL_MARGIN 2
#define GEL_DECAL_SAMPLES (PAINT_TILE_CELLS + 2 * GEL_DECAL_MARGIN)
#define GEL_DECAL_METRES (PAINT_TILE_CELLS * PAINT_CELL)

/* Gel shows where it is deeper than this, from 0 to 1. The middle of a painted cell always is. */
#define GEL_DECAL_EDGE 0.45f

#define GEL_BIT(gel) (1U << (gel))

/* Four bits a sample, the left one in the high bits, and the top row first. */
typedef struct GelMask {
    alignas(8) uint8_t rows[GEL_DECAL_SAMPLES][8];
} GelMask;

typedef struct GelDecal {
    int32_t tile;               /* in Paint.tiles */
    int32_t sheet, column, row; /* of its tile */
    vec3s centre;
    unsigned gels;         /* of GEL_BIT: those that have a mask */
    float low[2], high[2]; /* the rectangle of the paint's grid that it covers */
    Hash hash;             /* of what the masks show */
    GelMask *masks; /* one for each gel from GEL_BOUNCE on, but for sticky gel only if the level has it */

    bool is_stale;
    uint32_t ground[GEL_DECAL_SAMPLES + 2]; /* the cells that a face touches */
} GelDecal;

struct GelDecals {
    const Paint *paint;
    uint32_t revision; /* of the paint that they show */
    uint32_t rebuilds; /* how many times a decal's masks have been made */
    int count, capacity;
    GelDecal *items;
    int32_t *slots;     /* by tile: the index of its decal plus one, or 0 if it has none */
    int next_candidate; /* the tile without a decal at which the search for a nearer one goes on */

    /* The faces that a decal has ever reached. */
    int face_count;
    int32_t *faces;
    bool *is_listed; /* by face */
};

/* Has room for `most` decals, or for all if that is 0. A level with no gel takes no memory. */
void gel_decals_init(GelDecals *decals, Arena *arena, const Paint *paint, int most);

/* Drops every decal. After a restore the paint's revisions may have gone backwards, and prove nothing. */
void gel_decals_clear(GelDecals *decals);

/* Rebuilds the decals whose cells have changed. With more tiles than decals, it moves decals from the tiles
 * farthest from `eye` to nearer ones, a few at a time. */
void gel_decals_update(GelDecals *decals, vec3s eye);

/* NULL if the tile is NULL or has no decal. */
static inline GelDecal *gel_decal_of_tile(const GelDecals *decals, const PaintTile *tile) {
    int32_t slot = tile ? decals->slots[tile - decals->paint->tiles] : 0;
    return slot > 0 ? &decals->items[slot - 1] : NULL;
}

static inline const GelMask *gel_decal_mask(const GelDecal *decal, Gel gel) {
    return &decal->masks[gel - 1];
}

/* How deep a gel is, on a smooth curve through the samples. (x, y) counts cells from the tile's lower left
 * corner, and may be less than a cell outside the tile. */
float gel_decal_depth(const GelDecal *decal, Gel gel, float x, float y);

/* The part of a decal that lies on one polygon. */
typedef struct GelPolygon {
    const GelDecal *decal;
    Polygon polygon; /* in GelPolygonQuery.grid */
} GelPolygon;

/* Visits the pieces of decals that a view may show on a face, or on a convex part of one. They are clipped on
 * demand and not kept, so there is no pool to fill up.
 *
 *     GelPolygonQuery query;
 *     if (gel_polygons_begin(&query, decals, face, points, count, frustum))
 *         for (GelPolygon piece; gel_polygons_next(&query, &piece);) ...
 *  */
typedef struct GelPolygonQuery {
    const GelDecals *decals;
    const Frustum *frustum;
    Transform grid;
    Polygon border;
    Aabb extent;
    bool is_square;                   /* the border is all of its extent */
    int32_t sheet, first[2], size[2]; /* the tiles in reach */
    bool scans;                       /* through the whole pool, as that is smaller */
    int next, end;
} GelPolygonQuery;

/* Returns false if there are plainly none. */
bool gel_polygons_begin(GelPolygonQuery *query, const GelDecals *decals, const Face *face,
                        const vec3s *points, int count, const Frustum *frustum);
bool gel_polygons_next(GelPolygonQuery *query, GelPolygon *piece);

/* Gel on glass is seen from both sides, and has no opaque face to lie on. */
static inline bool face_is_glass(const Face *face) {
    return face->surface == SURFACE_GLASS;
}
