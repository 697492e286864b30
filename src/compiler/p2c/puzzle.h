/* A chamber as the Puzzle Maker of Portal 2 saves it in a .p2c file: voxels, items and the connections
 * between them. The reader checks the file's form, and makes no judgement of what Postern can carry over. */
#pragma once

#include "compiler/p2c/keyvalues.h"
#include "compiler/p2c/voxels.h"

#define PUZZLE_ROOT_KEY "portal2_puzzle"

/* The stock items, as rows X(NAME, noun, flags). NAME follows "ITEM_" in a file, and the noun begins an id.
 */
/* clang-format off */
#define ITEM_KINDS(X) \
    X(ENTRY_DOOR, "entrance", 0) \
    X(COOP_ENTRY_DOOR, "entrance", 0) \
    X(EXIT_DOOR, "exit", ITEM_LISTENS) \
    X(COOP_EXIT_DOOR, "exit", ITEM_LISTENS) \
    X(OBSERVATION_ROOM, "window", 0) \
    X(SECONDARY_OBSERVATION_ROOM, "window", 0) \
    X(LIGHT_PANEL, "light", 0) \
    X(GOO, "goo", 0) \
    X(BARRIER, "barrier", 0) \
    X(BARRIER_EXTENT, "handle", ITEM_IS_PART) \
    X(BARRIER_HAZARD, "fizzler", ITEM_LISTENS) \
    X(BARRIER_HAZARD_EXTENT, "handle", ITEM_IS_PART) \
    X(BUTTON_FLOOR, "button", ITEM_SIGNALS) \
    X(BUTTON_PEDESTAL, "switch", ITEM_SIGNALS) \
    X(CUBE, "cube", ITEM_LISTENS) \
    X(DROPPER_CUBE, "dropper", ITEM_LISTENS | ITEM_IS_PART) \
    X(TURRET, "turret", 0) \
    X(PANEL_STAIRS, "stairs", ITEM_LISTENS) \
    X(PANEL_FLIP, "flip_panel", ITEM_LISTENS) \
    X(PANEL_ANGLED, "angled_panel", ITEM_LISTENS) \
    X(PANEL_CLEAR, "glass_panel", ITEM_LISTENS) \
    X(PISTON_PLATFORM, "piston", ITEM_LISTENS) \
    X(PISTON_PLATFORM_EXTENT, "handle", ITEM_IS_PART) \
    X(RAIL_PLATFORM, "platform", ITEM_LISTENS) \
    X(RAIL_PLATFORM_EXTENT, "handle", ITEM_IS_PART) \
    X(TBEAM, "tractor", ITEM_LISTENS) \
    X(LIGHT_BRIDGE, "bridge", ITEM_LISTENS) \
    X(LASER_EMITTER_CENTER, "laser", ITEM_LISTENS) \
    X(LASER_EMITTER_OFFSET, "laser", ITEM_LISTENS | ITEM_IS_OFFSET) \
    X(LASER_CATCHER_CENTER, "catcher", ITEM_SIGNALS) \
    X(LASER_CATCHER_OFFSET, "catcher", ITEM_SIGNALS | ITEM_IS_OFFSET) \
    X(LASER_RELAY_CENTER, "relay", ITEM_SIGNALS) \
    X(LASER_RELAY_OFFSET, "relay", ITEM_SIGNALS | ITEM_IS_OFFSET) \
    X(CATAPULT, "launcher", ITEM_LISTENS) \
    X(CATAPULT_TARGET, "target", ITEM_IS_PART) \
    X(PAINT_SPLAT, "gel", ITEM_LISTENS) \
    X(DROPPER_PAINT, "pipe", ITEM_LISTENS | ITEM_IS_PART)

/* The properties that are numbers, as rows X(NAME), where NAME follows "ITEM_PROPERTY_" in a file. */
#define ITEM_PROPERTIES(X) \
    X(START_OPEN) X(COOP_EXIT_STARTS_LOCKED) X(START_ENABLED) X(START_DEPLOYED) X(START_REVERSED) \
    X(BARRIER_TYPE) X(BARRIER_HAZARD_TYPE) X(BUTTON_TYPE) X(TIMER_DELAY) X(TIMER_SOUND) X(CUBE_TYPE) \
    X(DROPPER_ENABLED) X(AUTO_DROP_CUBE) X(AUTO_RESPAWN_CUBE) X(ANGLED_PANEL_TYPE) X(PORTALABLE) X(PAINT_TYPE) \
    X(PAINT_FLOW_TYPE) X(PISTON_LIFT_BOTTOM_LEVEL) X(PISTON_LIFT_TOP_LEVEL) X(PISTON_LIFT_START_UP) \
    X(PISTON_ALLOW_AUTO_TRIGGER) X(RAIL_OSCILLATE) X(RAIL_START_ACTIVE) X(RAIL_SPEED) X(RAIL_TRAVEL_DISTANCE)

#define PUZZLE_KIND_ENUMERATOR(NAME, ...) PUZZLE_##NAME,
typedef enum ItemKind { ITEM_KINDS(PUZZLE_KIND_ENUMERATOR) PUZZLE_UNKNOWN } ItemKind;

#define PUZZLE_PROPERTY_ENUMERATOR(NAME) PROPERTY_##NAME,
typedef enum ItemProperty { ITEM_PROPERTIES(PUZZLE_PROPERTY_ENUMERATOR) PROPERTY_COUNT } ItemProperty;
/* clang-format on */

enum {
    ITEM_SIGNALS = 1,
    ITEM_LISTENS = 2,
    ITEM_IS_PART = 4,   /* of the item that it is joined to, and converted with that */
    ITEM_IS_OFFSET = 8, /* stands off the middle of its face, towards its own -x */
};

typedef struct ItemKindInfo {
    const char *name, *noun;
    unsigned flags;
} ItemKindInfo;

/* By ItemKind, with a last row for an unknown one. */
extern const ItemKindInfo item_kinds[PUZZLE_UNKNOWN + 1];

/* By ItemProperty, without "ITEM_PROPERTY_". */
extern const char *const item_property_names[PROPERTY_COUNT];

typedef enum ItemAxis { ITEM_X, ITEM_Y, ITEM_Z } ItemAxis;

/* ConnectionVisiblity, as the file spells it. */
typedef enum WireStyle { WIRE_ANTLINE, WIRE_SIGNAGE, WIRE_HIDDEN } WireStyle;

typedef struct PuzzleItem {
    const KeyValue *block;
    const char *type; /* as written */
    int index;
    ItemKind kind;
    Cell cell;
    Cell axes[3];     /* by ItemAxis; z points out of the face that it is fixed to */
    float shift;      /* from the middle of that face along its x, in cells */
    float turn;       /* further degrees about its z, anticlockwise */
    float arc_height; /* of a plate's throw above the plate, in cells */
    bool is_enabled;  /* false for the doors of the other mode of play */
    WireStyle wire_style;
    uint32_t has_property; /* a bit for each ItemProperty */
    float properties[PROPERTY_COUNT];
    LIST(const KeyValue *) unknown_properties;
} PuzzleItem;

static inline float item_property(const PuzzleItem *item, ItemProperty property, float fallback) {
    return item->has_property >> property & 1 ? item->properties[property] : fallback;
}

static inline bool item_flag(const PuzzleItem *item, ItemProperty property, bool fallback) {
    return item_property(item, property, fallback) != 0;
}

typedef enum ConnectionKind {
    CONNECTION_SIGNAL,
    CONNECTION_POLARITY, /* a signal that reverses a tractor */
    CONNECTION_PART,     /* joins an item to its dropper, target, handle or twin */
    CONNECTION_UNKNOWN,
} ConnectionKind;

typedef struct PuzzleConnection {
    const KeyValue *block;
    ConnectionKind kind;
    int sender, receiver; /* in Puzzle.items */
} PuzzleConnection;

typedef struct Puzzle {
    const KeyValue *block;
    const char *title, *description;
    bool is_coop;
    VoxelGrid voxels;
    LIST(PuzzleItem) items;
    LIST(PuzzleConnection) connections;
} Puzzle;

/* Opens `source` on the bytes, and reads them. Returns false after reporting errors there. */
bool puzzle_read(Puzzle *puzzle, SourceFile *source, Arena *arena, const void *bytes, size_t size);
