#include "compiler/p2c/voxels.h"

#include <stdlib.h>

/* Bounds the work of ranking seeds, each of which may grow over the whole grid. */
#define RANKED_CELLS (1 << 22)

uint8_t *grid_find(const VoxelGrid *grid, Cell cell) {
    for (int axis = 0; axis < 3; axis++)
        if (cell.raw[axis] < 0 || cell.raw[axis] >= grid->size.raw[axis])
            return NULL;
    return &grid->cells[(cell.z * grid->size.y + cell.y) * grid->size.x + cell.x];
}

static Cell box_cell_at(CellBox box, int index) {
    VoxelGrid shape = {cell_along(box.max, box.min, -1)};
    return cell_along(box.min, grid_cell_at(&shape, index), 1);
}

static bool is_full(const VoxelGrid *mask, CellBox box) {
    for (int i = 0; i < cell_box_volume(box); i++)
        if (!grid_get(mask, box_cell_at(box, i)))
            return false;
    return true;
}

/* Grows a box one layer at a time, at the end of it that `side` leads to. */
static void grow(const VoxelGrid *mask, CellBox *box, int side) {
    int axis = side / 2;
    for (;;) {
        CellBox layer = *box;
        layer.min.raw[axis] = side % 2 ? box->min.raw[axis] - 1 : box->max.raw[axis];
        layer.max.raw[axis] = layer.min.raw[axis] + 1;
        if (!is_full(mask, layer))
            return;
        box->min.raw[axis] -= side % 2;
        box->max.raw[axis] += 1 - side % 2;
    }
}

/* Each order of the axes gives another box, and this is the largest. */
static CellBox box_round(const VoxelGrid *mask, Cell seed) {
    static const int orders[][3] = {{2, 0, 1}, {2, 1, 0}, {0, 1, 2}, {1, 0, 2}, {0, 2, 1}, {1, 2, 0}};
    CellBox box = {seed, seed};
    for (int order = 0; order < COUNT_OF(orders); order++) {
        CellBox grown = {seed, cell_along(seed, (Cell){{1, 1, 1}}, 1)};
        for (int i = 0; i < CELL_SIDES; i++)
            grow(mask, &grown, 2 * orders[order][i / 2] + i % 2);
        box = cell_box_volume(grown) > cell_box_volume(box) ? grown : box;
    }
    return box;
}

static CellBox take_box_round(VoxelGrid *mask, Cell seed) {
    CellBox box = box_round(mask, seed);
    for (int i = 0; i < cell_box_volume(box); i++)
        *grid_find(mask, box_cell_at(box, i)) = 0;
    return box;
}

bool grid_take_box(VoxelGrid *mask, int *cursor, CellBox *box) {
    while (*cursor < grid_cell_count(mask) && !mask->cells[*cursor])
        ++*cursor;
    if (*cursor == grid_cell_count(mask))
        return false;
    *box = take_box_round(mask, grid_cell_at(mask, *cursor));
    return true;
}

typedef struct Seed {
    int cell;   /* its index in the grid */
    int volume; /* of its box, if no other is taken first */
} Seed;

static int compare_seeds(const void *left, const void *right) {
    const Seed *a = left, *b = right;
    return a->volume != b->volume ? b->volume - a->volume : a->cell - b->cell;
}

/* A first pass finds a seed in every part of the mask, and a second grows the best of them first. */
CellBoxes grid_take_all_boxes(Arena *arena, VoxelGrid *mask) {
    const int cell_count = grid_cell_count(mask);
    VoxelGrid trial = {mask->size, arena_copy(arena, mask->cells, (size_t)cell_count, 1)};
    Seed *seeds = ARENA_NEW(arena, Seed, int_min(cell_count, RANKED_CELLS / cell_count) + 1);
    int seed_count = 0;
    CellBox box;
    for (int cursor = 0; seed_count < RANKED_CELLS / cell_count && grid_take_box(&trial, &cursor, &box);)
        seeds[seed_count++] = (Seed){cursor, cell_box_volume(box_round(mask, grid_cell_at(mask, cursor)))};
    qsort(seeds, (size_t)seed_count, sizeof *seeds, compare_seeds);

    CellBoxes boxes = {0};
    for (int i = 0; i < seed_count; i++) {
        if (!mask->cells[seeds[i].cell])
            continue;
        box = take_box_round(mask, grid_cell_at(mask, seeds[i].cell));
        LIST_PUSH(arena, boxes, box);
    }
    for (int cursor = 0; grid_take_box(mask, &cursor, &box);)
        LIST_PUSH(arena, boxes, box);
    return boxes;
}
