#include "level/tree.h"

#include <stdlib.h>

#define LEAF_ITEMS 4

typedef struct Item {
    float key;
    int32_t index;
} Item;

typedef struct Builder {
    Tree tree;
    const Bounds *boxes;
    Item *items;
} Builder;

/* Ties go by index, so that every qsort gives the same order. */
static int compare_items(const void *left, const void *right) {
    const Item *a = left, *b = right;
    if (a->key != b->key)
        return a->key < b->key ? -1 : 1;
    return a->index - b->index;
}

static float half_area(Bounds box) {
    vec3s size = vec_sub(box.max, box.min);
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

static Bounds items_bounds(const Builder *builder, const Item *items, int count) {
    Bounds box = BOUNDS_EMPTY;
    for (int i = 0; i < count; i++)
        box = bounds_join(box, builder->boxes[items[i].index]);
    return box;
}

/* Floors and walls far larger than their neighbours would swell every node they fell into. This moves them to
 * the front, to get a subtree of their own, and returns how many there are. */
static int gather_large(const Builder *builder, Item *items, int count, Bounds whole) {
    int large = 0;
    for (int i = 0; i < count; i++) {
        if (half_area(builder->boxes[items[i].index]) > half_area(whole) / 8) {
            Item item = items[i];
            items[i] = items[large];
            items[large++] = item;
        }
    }
    return large;
}

static void sort_along_longest_spread(const Builder *builder, Item *items, int count) {
    Bounds centres = BOUNDS_EMPTY;
    for (int i = 0; i < count; i++)
        centres = bounds_include(centres, bounds_centre(builder->boxes[items[i].index]));
    vec3s spread = bounds_half(centres);
    int axis = spread.y > spread.x ? 1 : 0;
    axis = spread.z > spread.raw[axis] ? 2 : axis;
    for (int i = 0; i < count; i++)
        items[i].key = bounds_centre(builder->boxes[items[i].index]).raw[axis];
    qsort(items, (size_t)count, sizeof *items, compare_items);
}

static void build_node(Builder *builder, int first, int count) {
    Item *items = builder->items + first;
    TreeNode *node = &builder->tree.nodes[builder->tree.node_count++];
    *node = (TreeNode){.bounds = items_bounds(builder, items, count), .first = first, .count = count};
    if (count > LEAF_ITEMS) {
        int split = gather_large(builder, items, count, node->bounds);
        if (split == 0 || split > count / 4) {
            sort_along_longest_spread(builder, items, count);
            split = count / 2;
        }
        node->count = 0;
        build_node(builder, first, split);
        build_node(builder, first + split, count - split);
    }
    node->skip = builder->tree.node_count;
}

Tree tree_build(Arena *arena, const Bounds *boxes, int count) {
    Arena scratch = {0};
    Builder builder = {{0, ARENA_NEW(&scratch, TreeNode, 2 * count), ARENA_NEW(arena, int32_t, count)},
                       boxes,
                       ARENA_NEW(&scratch, Item, count)};
    for (int i = 0; i < count; i++)
        builder.items[i].index = i;
    if (count > 0)
        build_node(&builder, 0, count);
    Tree tree = builder.tree;
    for (int i = 0; i < count; i++)
        tree.order[i] = builder.items[i].index;
    tree.nodes = arena_copy(arena, tree.nodes, (size_t)tree.node_count, sizeof *tree.nodes);
    arena_release(&scratch);
    return tree;
}
