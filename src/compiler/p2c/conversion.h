/* The state of one conversion of a puzzle to a level, and what its passes share: the place of an item, the
 * beginning of an entity, and warnings. */
#pragma once

#include "base/math/transform.h"
#include "compiler/p2c/level_writer.h"
#include "compiler/p2c/puzzle.h"

#define HALF_VOXEL (VOXEL_METRES / 2)

typedef struct ItemNode ItemNode;
typedef LIST(ItemNode *) ItemNodes;

/* An item with its connections. */
struct ItemNode {
    const PuzzleItem *item;
    ItemNode *owner; /* of a part, or of a door that is not in use; otherwise NULL */
    ItemNodes parts;
    ItemNodes inputs, polarity_inputs, outputs;
    bool is_left_out;
    const char *id;
    const char *signal; /* the id that its listeners name */
};

typedef struct Conversion {
    const Puzzle *puzzle;
    SourceFile *source; /* takes the warnings */
    Arena *arena;
    ItemNode *nodes; /* one for each item */
    ItemNode *entrance, *exit;
    bool has_gel, uses_constant;

    LevelText level;
    EntryList alcoves, windows;          /* rooms and panels that follow those of the voxels */
    VoxelGrid replaced_faces;            /* a bit for each side of a cell, by the face's normal */
    LIST(const ItemNode *) entity_items; /* for each entity, the item that it came from, or NULL */
    LIST(char) omissions;                /* every warning, for the level's note */
} Conversion;

#define FOR_EACH_NODE(conversion, node)                                                                      \
    for (ItemNode * (node) = (conversion)->nodes;                                                            \
         (node) < (conversion)->nodes + (conversion)->puzzle->items.count; (node)++)

static inline bool node_has(const ItemNode *node, unsigned flag) {
    return item_kinds[node->item->kind].flags & flag;
}

/* Whether the item becomes something of its own. */
static inline bool node_is_converted(const ItemNode *node) {
    return !node->is_left_out && !node->owner;
}

/* Its first part of a kind, or NULL. */
const ItemNode *node_find_part(const ItemNode *node, ItemKind kind);

static inline vec3s item_axis(const PuzzleItem *item, ItemAxis axis) {
    return voxel_direction(item->axes[axis]);
}

/* A point in the item's own axes, in metres from the middle of the face that it is fixed to. */
vec3s item_point(const PuzzleItem *item, float x, float y, float z);
Aabb item_box(const PuzzleItem *item, vec3s corner, vec3s opposite);

/* Where the item and its handles lie along one of its axes, in cells from its own. */
typedef struct CellRun {
    int first, last;
} CellRun;

CellRun node_extent(const Conversion *conversion, const ItemNode *node, ItemAxis axis);

/* A property that chooses one of `count` things. Any other value is warned of, and gives 0. */
int item_choice(Conversion *conversion, const PuzzleItem *item, ItemProperty property, int count);

/* Keeps the face that the item is on out of the white panels, since something takes its place. */
void conversion_replace_face(Conversion *conversion, const PuzzleItem *item);

static inline bool conversion_is_replaced(const Conversion *conversion, Cell cell, int side) {
    return grid_get(&conversion->replaced_faces, cell) >> side & 1;
}

/* Begins an entity, whose keys go in the list that is returned. `id` and `origin` may be NULL. */
EntryList *conversion_add_entity(Conversion *conversion, const ItemNode *origin, const char *type,
                                 const char *id);

/* Begins a dark room outside the voxels. */
void conversion_add_alcove(Conversion *conversion, Aabb box, const char *note);

/* Such as: item 7, "ITEM_CUBE", in voxel 1 2 0 (at [4.8, 1.6, -8]) */
ShortString item_describe(const PuzzleItem *item);

/* Warns of something that is not carried over, at a place in the file. */
PRINTF_LIKE(3) void conversion_warn(Conversion *conversion, const KeyValue *place, const char *format, ...);

/* Warns that an item is left out, and why. */
void conversion_leave_out(Conversion *conversion, ItemNode *node, const char *reason);
