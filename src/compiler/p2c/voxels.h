/* The Puzzle Maker's grid of cubic cells, and the merging of cells into boxes. Its space is right-handed with
 * z up; voxel_to_world gives Postern's. */
#pragma once

#include "base/core/list.h"
#include "base/math/aabb.h"

/* A cell is 128 units, and at this scale the Puzzle Maker's gravity of 600 units/s^2 is Postern's. */
#define VOXEL_METRES 3.2f

/* The place of a cell, or a step between cells. */
typedef union Cell {
    struct {
        int x, y, z;
    };
    int raw[3];
} Cell;

/* The cells from `min` up to `max`, which is not one of them. */
typedef struct CellBox {
    Cell min, max;
} CellBox;

#define CELL_UP ((Cell){{0, 0, 1}})
#define CELL_SIDES 6

static inline Cell cell_along(Cell from, Cell step, int count) {
    return (Cell){{from.x + step.x * count, from.y + step.y * count, from.z + step.z * count}};
}

static inline int cell_dot(Cell a, Cell b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline int cell_box_volume(CellBox box) {
    return (box.max.x - box.min.x) * (box.max.y - box.min.y) * (box.max.z - box.min.z);
}

/* Side 2 * axis is the step along that axis, and the next is the step back. */
static inline Cell cell_step(int side) {
    Cell step = {{0}};
    step.raw[side / 2] = side % 2 ? -1 : 1;
    return step;
}

static inline int cell_side_of(Cell step) {
    int axis = step.x ? 0 : step.y ? 1 : 2;
    return 2 * axis + (step.raw[axis] < 0);
}

static inline vec3s voxel_direction(Cell step) {
    return vec((float)step.x, (float)step.z, (float)-step.y);
}

/* The corner of a cell at which all three of its coordinates are least. */
static inline vec3s voxel_to_world(Cell corner) {
    return vec_scale(voxel_direction(corner), VOXEL_METRES);
}

static inline Aabb voxel_box(CellBox box) {
    return aabb_between(voxel_to_world(box.min), voxel_to_world(box.max));
}

static inline vec3s voxel_centre(Cell cell) {
    return aabb_centre(voxel_box((CellBox){cell, cell_along(cell, (Cell){{1, 1, 1}}, 1)}));
}

/* A byte for each cell. Cells outside it read as 0. */
typedef struct VoxelGrid {
    Cell size;
    uint8_t *cells;
} VoxelGrid;

static inline int grid_cell_count(const VoxelGrid *grid) {
    return grid->size.x * grid->size.y * grid->size.z;
}

static inline VoxelGrid grid_create(Arena *arena, Cell size) {
    return (VoxelGrid){size, ARENA_NEW(arena, uint8_t, size.x * size.y * size.z)};
}

static inline Cell grid_cell_at(const VoxelGrid *grid, int index) {
    return (Cell){
        {index % grid->size.x, index / grid->size.x % grid->size.y, index / grid->size.x / grid->size.y}};
}

/* NULL outside the grid. */
uint8_t *grid_find(const VoxelGrid *grid, Cell cell);

static inline int grid_get(const VoxelGrid *grid, Cell cell) {
    const uint8_t *byte = grid_find(grid, cell);
    return byte ? *byte : 0;
}

/* Greedy meshing: clears a large box of cells that are not 0, from the first such cell at or after `*cursor`.
 * Returns false once none is left. */
bool grid_take_box(VoxelGrid *mask, int *cursor, CellBox *box);

typedef LIST(CellBox) CellBoxes;

/* Clears the whole mask, roughly the largest boxes first, so that a hall is not split by a pit in its floor.
 */
CellBoxes grid_take_all_boxes(Arena *arena, VoxelGrid *mask);

/* The bits of a chamber's cells. The file keeps one more plane of cells on each axis than the chamber has,
 * for the faces at its far ends. */
enum {
    VOXEL_AIR = 1,
    VOXEL_WHITE_X = 2, /* the face on its negative side along x; y and z follow */
};

static inline bool voxel_is_air(const VoxelGrid *voxels, Cell cell) {
    return grid_get(voxels, cell) & VOXEL_AIR;
}

/* Whether the face that bounds `cell`, and looks into it along `normal`, takes portals. */
static inline bool voxel_face_is_white(const VoxelGrid *voxels, Cell cell, Cell normal) {
    int side = cell_side_of(normal);
    return grid_get(voxels, side % 2 ? cell_along(cell, normal, -1) : cell) & VOXEL_WHITE_X << side / 2;
}
