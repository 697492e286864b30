#include "level/tree.h"

#include "base/random.h"

#define LEAF_ITEMS 4

typedef struct Item {
    float key;
    int32_t index;
} Item;

typedef struct Builder {
    Tree tree;
    const Bounds *boxes;
    Item *items;
    Random random;
} Builder;

static bool comes_before(Item a, Item b) {
    return a.key != b.key ? a.key < b.key : a.index < b.index;
}

static void swap_items(Item *a, Item *b) {
    Item item = *a;
    *a = *b;
    *b = item;
}

/* Moves the `split` least items to the front, in linear time: sorting at every level of the tree would make
 * ten times the items cost nearly twenty times as much. */
static void select_least(Item *items, int count, int split, Random *random) {
    for (int low = 0, high = count - 1; low < high;) {
        swap_items(&items[low + random_below(random, high - low + 1)], &items[high]);
        int place = low;
        for (int i = low; i < high; i++)
            if (comes_before(items[i], items[high]))
                swap_items(&items[i], &items[place++]);
        swap_items(&items[place], &items[high]);
        low = place <= split ? place + 1 : low;
        high = place >= split ? place - 1 : high;
    }
}

static float longest_side(Bounds box) {
    vec3s half = bounds_half(box);
    return half.raw[vec_largest_axis(half)];
}

static Bounds items_bounds(const Builder *builder, const Item *items, int count) {
    Bounds box = BOUNDS_EMPTY;
    for (int i = 0; i < count; i++)
        box = bounds_join(box, builder->boxes[items[i].index]);
    return box;
}

/* Floors and walls far longer than their neighbours would swell every node they fell into. This moves them to
 * the front, to get a subtree of their own, and returns how many there are. */
static int gather_large(const Builder *builder, Item *items, int count, Bounds whole) {
    int large = 0;
    for (int i = 0; i < count; i++) {
        if (longest_side(builder->boxes[items[i].index]) > longest_side(whole) / 2)
            swap_items(&items[i], &items[large++]);
    }
    return large;
}

/* Boxes are told apart by whichever of their six sides varies most. By their centres alone, a heap of boxes
 * that overlap would give nodes that all look alike. */
static void halve_along_longest_spread(Builder *builder, Item *items, int count) {
    Bounds lows = BOUNDS_EMPTY, highs = BOUNDS_EMPTY;
    for (int i = 0; i < count; i++) {
        lows = bounds_include(lows, builder->boxes[items[i].index].min);
        highs = bounds_include(highs, builder->boxes[items[i].index].max);
    }
    const vec3s spreads[] = {bounds_half(lows), bounds_half(highs)};
    int side = 0;
    for (int other = 1; other < 6; other++)
        side = spreads[other / 3].raw[other % 3] > spreads[side / 3].raw[side % 3] ? other : side;
    for (int i = 0; i < count; i++) {
        const Bounds *box = &builder->boxes[items[i].index];
        items[i].key = (side < 3 ? box->min : box->max).raw[side % 3];
    }
    select_least(items, count, count / 2, &builder->random);
}

/* Large items are gathered at every other level at most, so that the depth stays logarithmic. */
static void build_node(Builder *builder, int first, int count, bool may_gather) {
    Item *items = builder->items + first;
    TreeNode *node = &builder->tree.nodes[builder->tree.node_count++];
    *node = (TreeNode){.bounds = items_bounds(builder, items, count), .first = first, .count = count};
    if (count > LEAF_ITEMS) {
        int split = may_gather ? gather_large(builder, items, count, node->bounds) : 0;
        bool halves = split == 0 || split > count / 4;
        if (halves) {
            halve_along_longest_spread(builder, items, count);
            split = count / 2;
        }
        node->count = 0;
        build_node(builder, first, split, halves);
        build_node(builder, first + split, count - split, halves);
    }
    node->skip = builder->tree.node_count;
}

Tree tree_build(Arena *arena, const Bounds *boxes, int count) {
    Arena scratch = {0};
    Builder builder = {{0, ARENA_NEW(&scratch, TreeNode, 2 * count), ARENA_NEW(arena, int32_t, count)},
                       boxes,
                       ARENA_NEW(&scratch, Item, count),
                       random_seed(1)};
    for (int i = 0; i < count; i++)
        builder.items[i].index = i;
    if (count > 0)
        build_node(&builder, 0, count, true);
    Tree tree = builder.tree;
    for (int i = 0; i < count; i++)
        tree.order[i] = builder.items[i].index;
    tree.nodes = arena_copy(arena, tree.nodes, (size_t)tree.node_count, sizeof *tree.nodes);
    arena_release(&scratch);
    return tree;
}
