/* A tree of bounding boxes, stored depth first so that a search needs no stack. */
#pragma once

#include "base/arena.h"
#include "base/bounds.h"

typedef struct TreeNode {
    Bounds bounds;
    int32_t skip; /* the node after this one's subtree; its first child, if any, comes right after it */
    int32_t first, count; /* a leaf's items; a branch has none */
} TreeNode;

typedef struct Tree {
    int32_t node_count;
    TreeNode *nodes;
    int32_t *order; /* leaves index this, and it indexes the boxes that the tree was built from */
} Tree;

Tree tree_build(Arena *arena, const Bounds *boxes, int count);
