#include "compiler/p2c/architecture.h"

#include "compiler/level_limits.h"

/* The cells of a grid that a breadth-first search has still to go on from. */
typedef struct CellQueue {
    Cell *cells;
    int next, count;
} CellQueue;

static CellQueue queue_create(const Conversion *conversion) {
    return (CellQueue){ARENA_NEW(conversion->arena, Cell, grid_cell_count(&conversion->puzzle->voxels))};
}

static VoxelGrid mask_create(const Conversion *conversion) {
    return grid_create(conversion->arena, conversion->puzzle->voxels.size);
}

/* Rooms and panels. */

typedef enum FaceKind { FACE_NONE, FACE_DARK, FACE_WHITE } FaceKind;

/* The face that bounds a cell, and looks into it along the step of `side`. One that an item replaces is dark.
 */
static FaceKind face_of(const Conversion *conversion, Cell cell, int side) {
    const VoxelGrid *voxels = &conversion->puzzle->voxels;
    if (!voxel_is_air(voxels, cell) || voxel_is_air(voxels, cell_along(cell, cell_step(side), -1)))
        return FACE_NONE;
    bool is_replaced = conversion_is_replaced(conversion, cell, side);
    return !is_replaced && voxel_face_is_white(voxels, cell, cell_step(side)) ? FACE_WHITE : FACE_DARK;
}

/* More entries than a level may have are never written, and the compiler then refuses the one too many. */
static bool has_room(const Conversion *conversion) {
    return conversion->level.rooms.count + conversion->level.panels.count <= LIMIT_SHAPES;
}

static void add_rooms(Conversion *conversion) {
    const VoxelGrid *voxels = &conversion->puzzle->voxels;
    EntryList *rooms = &conversion->level.rooms;
    VoxelGrid air = mask_create(conversion);
    for (int i = 0; i < grid_cell_count(&air); i++)
        air.cells[i] = voxels->cells[i] & VOXEL_AIR;
    CellBoxes boxes = grid_take_all_boxes(conversion->arena, &air);
    for (int i = 0; i < boxes.count && has_room(conversion); i++) {
        entry_begin(rooms);
        write_box(rooms, voxel_box(boxes.items[i]));
        write_text(rooms, "surface", "dark");
    }
    entry_list_append(rooms, &conversion->alcoves);
}

/* Two faces that look one way are never in neighbouring cells along that way, so each box is one cell thick.
 */
static void add_white_panels(Conversion *conversion, int side) {
    EntryList *panels = &conversion->level.panels;
    VoxelGrid white = mask_create(conversion);
    for (int i = 0; i < grid_cell_count(&white); i++)
        white.cells[i] = face_of(conversion, grid_cell_at(&white, i), side) == FACE_WHITE;
    CellBoxes boxes = grid_take_all_boxes(conversion->arena, &white);
    for (int i = 0; i < boxes.count && has_room(conversion); i++) {
        CellBox box = boxes.items[i];
        int axis = side / 2;
        box.min.raw[axis] = box.max.raw[axis] = side % 2 ? box.max.raw[axis] : box.min.raw[axis];
        entry_begin(panels);
        write_box(panels, voxel_box(box));
        write_text(panels, "surface", "white");
        write_direction(panels, "facing", voxel_direction(cell_step(side)));
    }
}

/* An observation room becomes a window on the sea. It is flat, so that it is no ledge. */
#define WINDOW_HALF_WIDTH 1.2f
#define WINDOW_HALF_HEIGHT 0.9f

static bool is_window(const ItemNode *node) {
    return node_is_converted(node) && (node->item->kind == PUZZLE_OBSERVATION_ROOM ||
                                       node->item->kind == PUZZLE_SECONDARY_OBSERVATION_ROOM);
}

static void add_windows(Conversion *conversion) {
    FOR_EACH_NODE (conversion, node) {
        if (!is_window(node))
            continue;
        conversion_replace_face(conversion, node->item);
        entry_begin(&conversion->windows);
        write_box(&conversion->windows, item_box(node->item, vec(-WINDOW_HALF_HEIGHT, -WINDOW_HALF_WIDTH, 0),
                                                 vec(WINDOW_HALF_HEIGHT, WINDOW_HALF_WIDTH, 0)));
        write_text(&conversion->windows, "surface", "sky");
        write_direction(&conversion->windows, "facing", item_axis(node->item, ITEM_Z));
    }
}

/* Goo. An item is only the seed of a pool, which fills all the air that it reaches without rising. */

#define GOO_FREEBOARD (VOXEL_METRES / 4)

typedef struct GooFlood {
    VoxelGrid flooded; /* by any pool */
    VoxelGrid pool;    /* by the latest, and not yet written */
    CellQueue queue;
} GooFlood;

static void flood_cell(GooFlood *flood, Cell cell) {
    *grid_find(&flood->flooded, cell) = *grid_find(&flood->pool, cell) = 1;
    flood->queue.cells[flood->queue.count++] = cell;
}

static void add_pool(Conversion *conversion, GooFlood *flood, const ItemNode *node) {
    const Cell seed = node->item->cell;
    CellQueue *queue = &flood->queue;
    const int first = queue->count;
    for (flood_cell(flood, seed); queue->next < queue->count; queue->next++) {
        for (int side = 0; side < CELL_SIDES; side++) {
            Cell cell = cell_along(queue->cells[queue->next], cell_step(side), 1);
            if (cell.z <= seed.z && voxel_is_air(&conversion->puzzle->voxels, cell) &&
                !grid_get(&flood->flooded, cell))
                flood_cell(flood, cell);
        }
    }
    int cursor = grid_cell_count(&flood->pool);
    for (int i = first; i < queue->count; i++)
        cursor = int_min(cursor, (int)(grid_find(&flood->pool, queue->cells[i]) - flood->pool.cells));
    CellBox cells;
    for (int left = queue->count - first; left > 0 && grid_take_box(&flood->pool, &cursor, &cells);) {
        Aabb box = voxel_box(cells);
        box.max.y -= cells.max.z > seed.z ? GOO_FREEBOARD : 0;
        write_box(conversion_add_entity(conversion, node, "water", NULL), box);
        left -= cell_box_volume(cells);
    }
}

/* The highest pools go first, since one may drown another's seed. */
static void add_goo(Conversion *conversion) {
    GooFlood flood = {mask_create(conversion), mask_create(conversion), queue_create(conversion)};
    conversion->level.entities.starts_group = true;
    for (int height = flood.pool.size.z - 1; height >= 0; height--)
        FOR_EACH_NODE (conversion, node)
            if (node->item->kind == PUZZLE_GOO && node_is_converted(node) && node->item->cell.z == height &&
                !grid_get(&flood.flooded, node->item->cell))
                add_pool(conversion, &flood, node);
}

/* Light. A chamber may have hundreds of light strips, side by side, so one lamp stands for all that are near
 * it. More lamps then go wherever the air is far from any. Distances are steps through air, and so go round
 * walls. */

#define STRIP_SPACING_STEPS 3
#define DARK_STEPS 5
#define MAX_LAMPS 400

#define LAMP_RADIUS 15.0f
#define LAMP_STANDOFF 0.6f
#define LAMP_HEIGHT 2.6f /* above the bottom of its cell, and so above heads */
#define LAMP_COLOR "#b4b0a4"

typedef struct Lighting {
    VoxelGrid nearness; /* DARK_STEPS less the steps to the nearest lamp, and at least 0 */
    CellQueue queue;
    int lamp_count;
} Lighting;

static void spread_light(const Conversion *conversion, Lighting *lighting, Cell lamp) {
    CellQueue *queue = &lighting->queue;
    *queue = (CellQueue){queue->cells, .count = 1};
    queue->cells[0] = lamp;
    for (*grid_find(&lighting->nearness, lamp) = DARK_STEPS; queue->next < queue->count; queue->next++) {
        int nearness = grid_get(&lighting->nearness, queue->cells[queue->next]) - 1;
        for (int side = 0; side < CELL_SIDES; side++) {
            Cell cell = cell_along(queue->cells[queue->next], cell_step(side), 1);
            if (!voxel_is_air(&conversion->puzzle->voxels, cell) ||
                grid_get(&lighting->nearness, cell) >= nearness)
                continue;
            *grid_find(&lighting->nearness, cell) = (uint8_t)nearness;
            queue->cells[queue->count++] = cell;
        }
    }
}

/* The lamp hangs near the face that looks into its cell along `normal`, and is `shift` from its middle. */
static void add_lamp(Conversion *conversion, Lighting *lighting, Cell cell, Cell normal, vec3s shift) {
    if (lighting->lamp_count++ >= MAX_LAMPS)
        return;
    vec3s centre = voxel_centre(cell),
          at = vec_along(vec_add(centre, shift), voxel_direction(normal), LAMP_STANDOFF - HALF_VOXEL);
    at.y = centre.y - HALF_VOXEL + LAMP_HEIGHT;
    EntryList *entity = conversion_add_entity(conversion, NULL, "light", NULL);
    write_point(entity, "at", at);
    write_text(entity, "color", LAMP_COLOR);
    write_number(entity, "radius", LAMP_RADIUS);
    write_json(entity, "optional", "true");
    spread_light(conversion, lighting, cell);
}

static void add_light(Conversion *conversion) {
    Lighting lighting = {mask_create(conversion), queue_create(conversion)};
    conversion->level.entities.starts_group = true;
    FOR_EACH_NODE (conversion, node) {
        const PuzzleItem *item = node->item;
        if (item->kind == PUZZLE_LIGHT_PANEL && node_is_converted(node) &&
            grid_get(&lighting.nearness, item->cell) <= DARK_STEPS - STRIP_SPACING_STEPS)
            add_lamp(conversion, &lighting, item->cell, item->axes[ITEM_Z],
                     vec_scale(item_axis(item, ITEM_X), item->shift * VOXEL_METRES));
    }
    for (int i = grid_cell_count(&lighting.nearness) - 1; i >= 0; i--) {
        Cell cell = grid_cell_at(&lighting.nearness, i);
        for (int side = CELL_SIDES - 1; side >= 0 && lighting.nearness.cells[i] == 0; side--)
            if (face_of(conversion, cell, side) != FACE_NONE)
                add_lamp(conversion, &lighting, cell, cell_step(side), VEC_ZERO);
    }
}

void architecture_convert(Conversion *conversion) {
    add_windows(conversion);
    add_rooms(conversion);
    for (int side = 0; side < CELL_SIDES; side++)
        add_white_panels(conversion, side);
    entry_list_append(&conversion->level.panels, &conversion->windows);
    add_goo(conversion);
    add_light(conversion);
}
