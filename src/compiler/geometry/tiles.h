/* Makes few, large faces of the pieces that lie in one plane and have one surface. */
#pragma once

#include "compiler/geometry/winding.h"
#include "compiler/list.h"
#include "level/level.h"

typedef struct Tile {
    int count;
    Point points[FACE_MAX_POINTS];
} Tile;

typedef LIST(Tile) Tiles;

/* Joins tiles that share a whole edge, for as long as the result is convex. */
void tiles_join(Tiles *tiles, Point normal, Arena *scratch);

/* Covers the same ground anew, in strips that are as long along `axis` as they can be. Returns false, leaving
 * `strips` empty, unless every tile is a rectangle with axial sides. */
bool tiles_to_strips(const Tiles *tiles, Point normal, int axis, Arena *scratch, Tiles *strips);
