#include "compiler/p2c/puzzle.h"

#include <stdlib.h>

#include "base/text/number.h"

/* The Puzzle Maker stops at 25 cells each way. Scripts go further, and these keep a level within its limits.
 */
#define MAX_CELLS_ON_AXIS 300
#define MAX_CELLS (1 << 18)
#define MAX_ITEMS 20000
#define MAX_CONNECTIONS 40000
#define MAX_NUMBER 1e6

#define PROPERTY_PREFIX "ITEM_PROPERTY_"
#define DEFAULT_ARC_HEIGHT 3

#define KIND_ROW(NAME, noun, flags) {"ITEM_" #NAME, noun, flags},
const ItemKindInfo item_kinds[PUZZLE_UNKNOWN + 1] = {ITEM_KINDS(KIND_ROW){"", "item"}};

#define PROPERTY_NAME(NAME) #NAME,
const char *const item_property_names[PROPERTY_COUNT] = {ITEM_PROPERTIES(PROPERTY_NAME)};
_Static_assert(PROPERTY_COUNT <= 32, "a set of properties must fit in a word");

/* These only repeat what other properties, the connections or an item's handles say, or tell how gel smears.
 */
static const char *const redundant_properties[] = {"CONNECTION_COUNT",       "CONNECTION_COUNT_POLARITY",
                                                   "DOOR_IS_COOP",           "ANGLED_PANEL_ANIMATION",
                                                   "CATAPULT_SPEED",         "TARGET_NAME",
                                                   "VERTICAL_ALIGNMENT",     "PAINT_EXPORT_TYPE",
                                                   "ALLOW_STREAK_PAINT",     "DROPPER_FALL_STRAIGHT_DOWN",
                                                   "RAIL_STARTING_POSITION", "RAIL_TRAVEL_DIRECTION"};

typedef struct PuzzleReader {
    Puzzle *puzzle;
    SourceFile *source;
} PuzzleReader;

static ShortString quote(const char *text) {
    return string_format("\"%s\"", string_one_line(string_view(text)).text);
}

static bool expected(SourceFile *source, const KeyValue *pair, const char *what) {
    source_error(source, pair->value_offset, string_one_line(string_view(pair->key)).text,
                 "expected %s, found %s", what, pair->value ? quote(pair->value).text : "a block in { }");
    return false;
}

static const KeyValue *require(SourceFile *source, const KeyValue *block, const char *key) {
    const KeyValue *pair = keyvalues_find(block, key);
    if (!pair)
        source_error(source, block->offset, "", "this %s is missing the key \"%s\"", quote(block->key).text,
                     key);
    return pair;
}

/* NULL stays NULL. */
static const KeyValue *as_block(SourceFile *source, const KeyValue *pair) {
    return !pair || !pair->value || expected(source, pair, "a block in { }") ? pair : NULL;
}

static const char *read_text(SourceFile *source, const KeyValue *pair) {
    return pair && (pair->value || expected(source, pair, "text")) ? pair->value : "";
}

/* An absent pair leaves the numbers as they are, and gives false. */
static bool read_numbers(SourceFile *source, const KeyValue *pair, int count, float *numbers) {
    if (!pair)
        return false;
    StringView rest = string_view(pair->value ? pair->value : "");
    bool is_valid = true;
    for (int i = 0; i < count && is_valid; i++) {
        double number = 0;
        is_valid = number_parse(string_take_word(&rest), &number) && fabs(number) <= MAX_NUMBER;
        numbers[i] = is_valid ? (float)number : 0;
    }
    return (is_valid && string_trim(rest).size == 0) ||
           expected(source, pair,
                    count == 1 ? "a number up to a million" : "three numbers, each up to a million");
}

/* A whole number may be written "3.000000". */
static bool read_integers(SourceFile *source, const KeyValue *pair, int count, int *integers) {
    float numbers[3] = {0};
    if (!pair || !read_numbers(source, pair, count, numbers))
        return false;
    for (int i = 0; i < count; i++) {
        integers[i] = float_round(numbers[i]);
        if (fabsf(numbers[i] - (float)integers[i]) > 0.01f)
            return expected(source, pair, count == 1 ? "a whole number" : "three whole numbers");
    }
    return true;
}

static int read_integer(SourceFile *source, const KeyValue *block, const char *key, int fallback) {
    read_integers(source, keyvalues_find(block, key), 1, &fallback);
    return fallback;
}

/* Voxels. Until all are read, the first bit of a cell says that it is solid. */

#define VOXEL_SOLID VOXEL_AIR
#define VOXEL_LISTED 16

static const char *const layer_names[] = {"Solid", "Portal0", "Portal1", "Portal2"};

/* The number in a key such as "Z12", or -1 after an error. */
static int read_plane_number(SourceFile *source, const KeyValue *pair, char letter, int count) {
    long long number = -1;
    if (ascii_upper(pair->key[0]) == letter && number_parse_integer(string_view(pair->key + 1), &number) &&
        number >= 0 && number < count)
        return (int)number;
    source_error(source, pair->offset, "",
                 "expected a key from \"%c0\" to \"%c%d\", as \"ChamberSize\" allows, found %s", letter,
                 letter, count - 1, quote(pair->key).text);
    return -1;
}

static bool read_row(const PuzzleReader *reader, const KeyValue *row, Cell start, int layer) {
    const VoxelGrid *voxels = &reader->puzzle->voxels;
    const char *digits = row->value && row->value[0] == 'f' ? row->value + 1 : "";
    int count = (int)strspn(digits, "01");
    if (digits[count] || count < voxels->size.x - 1 || count > voxels->size.x)
        return expected(reader->source, row,
                        string_format("\"f\" and then %d digits, each 0 or 1", voxels->size.x).text);
    for (int x = 0; x < count; x++)
        grid_find(voxels, start)[x] |=
            (uint8_t)((digits[x] - '0') << layer | (layer == 0 ? VOXEL_LISTED : 0));
    return true;
}

static bool read_layer(const PuzzleReader *reader, const KeyValue *block, int layer) {
    Cell size = reader->puzzle->voxels.size;
    KEYVALUES_EACH (plane, block) {
        int z = read_plane_number(reader->source, plane, 'Z', size.z);
        if (z < 0 || !as_block(reader->source, plane))
            return false;
        KEYVALUES_EACH (row, plane) {
            int y = read_plane_number(reader->source, row, 'Y', size.y);
            if (y < 0 || !read_row(reader, row, (Cell){{0, y, z}}, layer))
                return false;
        }
    }
    return true;
}

static bool is_in_chamber(const VoxelGrid *voxels, Cell cell) {
    return grid_find(voxels, cell) && grid_find(voxels, cell_along(cell, (Cell){{1, 1, 1}}, 1));
}

static bool read_layers(const PuzzleReader *reader, const KeyValue *block) {
    for (int layer = 0; layer < COUNT_OF(layer_names); layer++) {
        const KeyValue *planes = as_block(reader->source, require(reader->source, block, layer_names[layer]));
        if (!planes || !read_layer(reader, planes, layer))
            return false;
    }
    const VoxelGrid *voxels = &reader->puzzle->voxels;
    for (int i = 0; i < grid_cell_count(voxels); i++) {
        Cell cell = grid_cell_at(voxels, i);
        if (is_in_chamber(voxels, cell) && !(voxels->cells[i] & VOXEL_LISTED)) {
            source_error(reader->source, keyvalues_find(block, layer_names[0])->offset, layer_names[0],
                         "the row \"Y%d\" of \"Z%d\" is missing", cell.y, cell.z);
            return false;
        }
    }
    return true;
}

/* A cell that version 12 leaves out is far from any wall, and so is like its neighbours. */
static void fill_unlisted(Arena *arena, const VoxelGrid *voxels) {
    Cell *queue = ARENA_NEW(arena, Cell, grid_cell_count(voxels));
    int count = 0;
    for (int i = 0; i < grid_cell_count(voxels); i++)
        if (voxels->cells[i] & VOXEL_LISTED && is_in_chamber(voxels, grid_cell_at(voxels, i)))
            queue[count++] = grid_cell_at(voxels, i);
    for (int next = 0; next < count; next++) {
        for (int side = 0; side < CELL_SIDES; side++) {
            Cell cell = cell_along(queue[next], cell_step(side), 1);
            if (!is_in_chamber(voxels, cell) || grid_get(voxels, cell) & VOXEL_LISTED)
                continue;
            *grid_find(voxels, cell) =
                (uint8_t)(VOXEL_LISTED | (grid_get(voxels, queue[next]) & VOXEL_SOLID));
            queue[count++] = cell;
        }
    }
}

static bool read_voxel_list(const PuzzleReader *reader, const KeyValue *block) {
    SourceFile *source = reader->source;
    KEYVALUES_EACH (voxel, block) {
        const KeyValue *position = as_block(source, voxel) ? require(source, voxel, "Position") : NULL;
        Cell cell;
        if (!read_integers(source, position, 3, cell.raw))
            return false;
        uint8_t *bits = grid_find(&reader->puzzle->voxels, cell);
        if (!bits)
            return expected(source, position, "a place within \"ChamberSize\"");
        *bits = VOXEL_LISTED;
        for (int layer = 0; layer < COUNT_OF(layer_names); layer++)
            *bits |= (uint8_t)((read_integer(source, voxel, layer_names[layer], 0) != 0) << layer);
    }
    fill_unlisted(source->arena, &reader->puzzle->voxels);
    return true;
}

static bool read_size(const PuzzleReader *reader, Cell *size) {
    const KeyValue *pair = require(reader->source, reader->puzzle->block, "ChamberSize");
    if (!read_integers(reader->source, pair, 3, size->raw))
        return false;
    for (int axis = 0; axis < 3; axis++)
        if (size->raw[axis] < 1 || size->raw[axis] > MAX_CELLS_ON_AXIS)
            return expected(reader->source, pair,
                            string_format("three sizes from 1 to %d", MAX_CELLS_ON_AXIS).text);
    return size->x * size->y * size->z <= MAX_CELLS ||
           expected(reader->source, pair,
                    string_format("at most %s cells in all", string_count(MAX_CELLS).text).text);
}

/* The last plane on each axis is rock, whatever the file says of it. */
static void read_voxels(const PuzzleReader *reader) {
    Cell size;
    const KeyValue *block =
        as_block(reader->source, require(reader->source, reader->puzzle->block, "Voxels"));
    if (!read_size(reader, &size) || !block)
        return;
    VoxelGrid *voxels = &reader->puzzle->voxels;
    *voxels = grid_create(reader->source->arena, cell_along(size, (Cell){{1, 1, 1}}, 1));
    if (!(keyvalues_find(block, "Voxel") ? read_voxel_list(reader, block) : read_layers(reader, block)))
        return;
    for (int i = 0; i < grid_cell_count(voxels); i++) {
        bool is_air = !(voxels->cells[i] & VOXEL_SOLID) && is_in_chamber(voxels, grid_cell_at(voxels, i));
        voxels->cells[i] =
            (uint8_t)((voxels->cells[i] & ~(VOXEL_SOLID | VOXEL_LISTED)) | (is_air ? VOXEL_AIR : 0));
    }
}

/* Items and connections. */

/* The axes of Source's pitch, yaw and roll, each taken to the nearest quarter turn. */
static void find_axes(const float angles[3], Cell axes[3]) {
    static const int sines[] = {0, 1, 0, -1};
    int sine[3], cosine[3];
    for (int i = 0; i < 3; i++) {
        int quarters = float_round(angles[i] / 90) & 3;
        sine[i] = sines[quarters];
        cosine[i] = sines[(quarters + 1) & 3];
    }
    enum { PITCH, YAW, ROLL };
    Cell x = {{cosine[PITCH] * cosine[YAW], cosine[PITCH] * sine[YAW], -sine[PITCH]}};
    Cell z = {{cosine[ROLL] * sine[PITCH] * cosine[YAW] + sine[ROLL] * sine[YAW],
               cosine[ROLL] * sine[PITCH] * sine[YAW] - sine[ROLL] * cosine[YAW],
               cosine[ROLL] * cosine[PITCH]}};
    axes[ITEM_X] = x;
    axes[ITEM_Y] = (Cell){{z.y * x.z - z.z * x.y, z.z * x.x - z.x * x.z, z.x * x.y - z.y * x.x}};
    axes[ITEM_Z] = z;
}

static int find_name(const char *name, const char *const *names, int count) {
    int index = 0;
    while (index < count && ascii_compare_folded(name, names[index]) != 0)
        index++;
    return index;
}

static void read_properties(SourceFile *source, PuzzleItem *item) {
    KEYVALUES_EACH (pair, item->block) {
        StringView name = string_view(pair->key);
        if (!string_is(
                string_take(&name, name.size < strlen(PROPERTY_PREFIX) ? name.size : strlen(PROPERTY_PREFIX)),
                PROPERTY_PREFIX))
            continue;
        int property = find_name(name.bytes, item_property_names, PROPERTY_COUNT);
        if (property < PROPERTY_COUNT && read_numbers(source, pair, 1, &item->properties[property]))
            item->has_property |= 1U << property;
        else if (find_name(name.bytes, redundant_properties, COUNT_OF(redundant_properties)) ==
                 COUNT_OF(redundant_properties))
            LIST_PUSH(source->arena, item->unknown_properties, pair);
    }
}

static PuzzleItem read_item(SourceFile *source, const KeyValue *block, int place) {
    PuzzleItem item = {.block = block, .arc_height = DEFAULT_ARC_HEIGHT};
    item.type = read_text(source, require(source, block, "Type"));
    item.index = read_integer(source, block, "Index", place);
    while (item.kind < PUZZLE_UNKNOWN && ascii_compare_folded(item.type, item_kinds[item.kind].name) != 0)
        item.kind++;
    float angles[3] = {0}, shift[3] = {0}, facing[3] = {0};
    read_integers(source, require(source, block, "VoxelPos"), 3, item.cell.raw);
    read_numbers(source, require(source, block, "Angles"), 3, angles);
    read_numbers(source, keyvalues_find(block, "LocalPos"), 3, shift);
    read_numbers(source, keyvalues_find(block, "Facing"), 3, facing);
    read_numbers(source, keyvalues_find(block, "CatapultHeight"), 1, &item.arc_height);
    find_axes(angles, item.axes);
    for (int axis = 0; axis < 3; axis++)
        item.shift += float_clamp(shift[axis], -0.5f, 0.5f) * (float)item.axes[ITEM_X].raw[axis];
    item.turn = fmodf(facing[1], 360);
    item.is_enabled = read_integer(source, block, "Enabled", 1) != 0;
    item.wire_style = (WireStyle)int_clamp(read_integer(source, block, "ConnectionVisiblity", 0),
                                           WIRE_ANTLINE, WIRE_HIDDEN);
    if (item.kind != PUZZLE_UNKNOWN)
        read_properties(source, &item);
    return item;
}

static int compare_indices(const void *left, const void *right) {
    const PuzzleItem *a = left, *b = right;
    return (a->index > b->index) - (a->index < b->index);
}

static int compare_items(const void *left, const void *right) {
    int order = compare_indices(left, right);
    return order ? order
                 : ((const PuzzleItem *)left)->block->offset - ((const PuzzleItem *)right)->block->offset;
}

/* Whether to read `block`, which follows `count` others in its list. */
static bool has_room_for(SourceFile *source, const KeyValue *block, int count, int limit, const char *noun) {
    if (count == limit)
        source_error(source, block->offset, "", "this is over the limit of %s %s", string_count(limit).text,
                     noun);
    return count < limit && source_has_room(source, block->offset) && as_block(source, block);
}

static void read_items(const PuzzleReader *reader) {
    Puzzle *puzzle = reader->puzzle;
    SourceFile *source = reader->source;
    const KeyValue *list = as_block(source, require(source, puzzle->block, "Items"));
    LIST_RESERVE(source->arena, puzzle->items, 1);
    KEYVALUES_EACH (block, list) {
        if (!has_room_for(source, block, puzzle->items.count, MAX_ITEMS, "items"))
            return;
        PuzzleItem item = read_item(source, block, puzzle->items.count);
        LIST_PUSH(source->arena, puzzle->items, item);
    }
    PuzzleItem *items = puzzle->items.items;
    qsort(items, (size_t)puzzle->items.count, sizeof *items, compare_items);
    for (int i = 1; i < puzzle->items.count; i++)
        if (items[i].index == items[i - 1].index)
            source_error(source, items[i].block->offset, "", "an earlier item has the \"Index\" %d too",
                         items[i].index);
}

/* The place in Puzzle.items of the item that a connection names, or -1 after an error. */
static int read_end(const PuzzleReader *reader, const KeyValue *block, const char *key) {
    const Puzzle *puzzle = reader->puzzle;
    const KeyValue *pair = require(reader->source, block, key);
    PuzzleItem wanted;
    if (!read_integers(reader->source, pair, 1, &wanted.index))
        return -1;
    const PuzzleItem *found =
        bsearch(&wanted, puzzle->items.items, (size_t)puzzle->items.count, sizeof wanted, compare_indices);
    return found || expected(reader->source, pair, "the \"Index\" of an item")
               ? (int)(found - puzzle->items.items)
               : -1;
}

static ConnectionKind connection_kind(const char *type) {
    static const char *const names[] = {
        "CONNECTION_STANDARD",    "CONNECTION_TBEAM_POLARITY", "CONNECTION_BARRIER_ANCHOR_TO_EXTENT",
        "CONNECTION_BOX_DROPPER", "CONNECTION_PAINT_DROPPER",  "CONNECTION_CATAPULT_TARGET"};
    int index = find_name(type, names, COUNT_OF(names));
    return index == COUNT_OF(names) ? CONNECTION_UNKNOWN : (ConnectionKind)int_min(index, CONNECTION_PART);
}

static void read_connections(const PuzzleReader *reader) {
    Puzzle *puzzle = reader->puzzle;
    SourceFile *source = reader->source;
    const KeyValue *list = as_block(source, keyvalues_find(puzzle->block, "Connections"));
    KEYVALUES_EACH (block, list) {
        if (!has_room_for(source, block, puzzle->connections.count, MAX_CONNECTIONS, "connections"))
            return;
        PuzzleConnection connection = {block,
                                       connection_kind(read_text(source, require(source, block, "Type")))};
        connection.sender = read_end(reader, block, "Sender");
        connection.receiver = read_end(reader, block, "Receiver");
        LIST_PUSH(source->arena, puzzle->connections, connection);
    }
}

bool puzzle_read(Puzzle *puzzle, SourceFile *source, Arena *arena, const void *bytes, size_t size) {
    *puzzle = (Puzzle){0};
    if (!keyvalues_starts_with(bytes, size, PUZZLE_ROOT_KEY)) {
        *source = (SourceFile){.arena = arena, .text = ""};
        source_error(source, 0, "",
                     "this is not a Puzzle Maker chamber, which begins with \"" PUZZLE_ROOT_KEY "\"");
        return false;
    }
    const KeyValue *file = keyvalues_parse(source, arena, bytes, size);
    puzzle->block = file ? as_block(source, file->first) : NULL;
    if (!puzzle->block)
        return false;
    if (puzzle->block->next)
        source_error(source, puzzle->block->next->offset, "", "this follows the } that ends the chamber");
    const PuzzleReader reader = {puzzle, source};
    puzzle->title = read_text(source, keyvalues_find(puzzle->block, "Title"));
    puzzle->description = read_text(source, keyvalues_find(puzzle->block, "Description"));
    puzzle->is_coop = read_integer(source, puzzle->block, "Coop", 0) != 0;
    read_voxels(&reader);
    read_items(&reader);
    if (source->found_count == 0)
        read_connections(&reader);
    return source->found_count == 0;
}
