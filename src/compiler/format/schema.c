#include "compiler/format/keys.h"

const char *const surface_words[] = {"white", "dark", "sky", "glass", "grate", "clip", NULL};
const char *const direction_words[] = {"east", "west", "up", "down", "south", "north", NULL};

#define NAME_OF_ROW(NAME, name, ...) #name,
const char *const finish_words[] = {FINISH_PATTERNS(NAME_OF_ROW) NULL};

#define LANDMARK_WORD(NAME, name) #name,
static const char *const landmark_words[] = {LANDMARK_MODELS(LANDMARK_WORD) NULL};

const char *direction_word(vec3s direction) {
    int axis = vec_largest_axis(vec_abs(direction));
    return direction_words[2 * axis + (direction.raw[axis] < 0)];
}

#define SURFACE_KEY(field, text) KEY(ParsedShape, field, #field, WORD, text), .words = surface_words
#define FINISH_KEY(field, text) KEY(ParsedShape, field, #field, FINISH, text)
#define TRIM_KEY(text) KEY(ParsedShape, has_trim, "trim", BOOLEAN, text)

/* clang-format off */
#define SHAPE_ID {.name = "id", .kind = VALUE_ID, .description = "A name for people and tools."}

const ObjectType room_type = {
    .name = "room",
    .description = "A box of air cut out of the rock. Rooms that touch or overlap are one space.",
    KEYS(BOX_KEYS(ParsedShape, REQUIRED),
         {SURFACE_KEY(surface, "What covers its faces."), DEFAULT(SURFACE_WHITE)},
         {SURFACE_KEY(floor, "Covers the floor in place of `surface`.")},
         {SURFACE_KEY(ceiling, "Covers the ceiling in place of `surface`.")},
         {FINISH_KEY(finish, "How its white and dark faces look, in place of the level's `finish`.")},
         {FINISH_KEY(floor_finish, "For the floor, in place of `finish`.")},
         {FINISH_KEY(ceiling_finish, "For the ceiling, in place of `finish`.")},
         {TRIM_KEY("Whether its faces get trim, in place of the level's `trim`.")},
         SHAPE_ID)};

const ObjectType solid_type = {
    .name = "solid",
    .description = "Matter put back into the air: a box, or the convex hull of `points`.",
    KEYS(BOX_KEYS(ParsedShape, .requirement = KEY_OPTIONAL),
         {KEY(ParsedShape, points, "points", HULL, "In place of a box: points in any order, not all in one plane.")},
         {SURFACE_KEY(surface, "What it is made of."), DEFAULT(SURFACE_WHITE)},
         {FINISH_KEY(finish, "How its white and dark faces look, in place of the level's `finish`.")},
         {TRIM_KEY("Whether its faces get trim, in place of the level's `trim`.")},
         SHAPE_ID)};

const ObjectType panel_type = {
    .name = "panel",
    .description = "A box, flat or not, that gives its surface or its look to the parts of faces inside it or on its sides.",
    KEYS(BOX_KEYS(ParsedShape, REQUIRED),
         {SURFACE_KEY(surface, "The surface to give. Required unless it gives a `finish` or `trim`.")},
         {FINISH_KEY(finish, "The finish to give. Without it, faces keep theirs.")},
         {TRIM_KEY("Turns trim on or off.")},
         {KEY(ParsedShape, facing, "facing", DIRECTION, "Only faces that look this way, within 10 degrees, change.")},
         SHAPE_ID)};

const ObjectType include_type = {
    .name = "include",
    .description = "The rooms, solids, panels and entities of another file, turned about its origin and then moved.",
    KEYS({KEY(IncludeDef, file, "file", TEXT, "A path from this file's folder."), REQUIRED},
         {KEY(IncludeDef, at, "at", POINT, "Where its origin goes."), DEFAULT(0, 0, 0)},
         {KEY(IncludeDef, yaw, "yaw", BEARING, "The bearing that its north turns to: a multiple of 90."),
          RANGE(-360, 360), DEFAULT(0)},
         {KEY(IncludeDef, prefix, "prefix", TEXT, "Goes before each of its ids.")})};

const ObjectType pack_type = {
    .name = "pack",
    .description = "The file `pack.json`, which makes a folder or a zip a pack of chambers.",
    KEYS({KEY(PackHeader, name, "name", TEXT, "The title."), REQUIRED},
         {KEY(PackHeader, author, "author", TEXT, "Who made it.")},
         {KEY(PackHeader, description, "description", TEXT, "A sentence or two for the menu.")},
         {KEY(PackHeader, chambers, "chambers", TEXTS, "Their files, in the order of play."), REQUIRED},
         {KEY(PackHeader, format, "format", ORDINAL, "The version of the format."), RANGE(1, LEVEL_FORMAT), DEFAULT(1)},
         {.name = "$schema", .description = "Where an editor finds the JSON Schema."})};

const ObjectType finish_type = {
    .name = "finish",
    .description = "A finish of the level's own: a built-in one in other colours, or a picture.",
    KEYS({KEY(ParsedFinish, name, "name", TEXT, "What `finish` keys call it."), REQUIRED},
         {KEY(ParsedFinish, like, "like", WORD, "The finish whose pattern, colours and trim it starts from."),
          .words = finish_words, DEFAULT(FINISH_STONE)},
         {KEY(ParsedFinish, colors[SURFACE_WHITE], "white", COLOR, "Its colour where it takes portals, with a luma of 0.86 or more.")},
         {KEY(ParsedFinish, colors[SURFACE_DARK], "dark", COLOR, "Its colour where it does not, with a luma of 0.49 or less.")},
         {KEY(ParsedFinish, picture, "picture", TEXT, "A PNG file to tile in place of the pattern: a path from this file's folder.")},
         {KEY(ParsedFinish, dark_picture, "dark_picture", TEXT, "Another for where it takes no portals.")},
         {KEY(ParsedFinish, size, "size", SIZE, "What the picture covers."), RANGE(PICTURE_LEAST_METRES, 16), DEFAULT(2, 2)})};

const ObjectType landmark_type = {
    .name = "landmark",
    .description = "Something that stands in the sea, and is seen through the sky faces.",
    KEYS({KEY(Landmark, model, "model", WORD, "Which one."), .words = landmark_words, REQUIRED},
         {KEY(Landmark, bearing, "bearing", BEARING, "The way to it from the middle of the rooms, as a compass bearing."),
          RANGE(-360, 360), REQUIRED},
         {KEY(Landmark, distance, "distance", NUMBER, "From the middle of the rooms."), RANGE(20, 5000), DEFAULT(300)},
         {KEY(Landmark, yaw, "yaw", NUMBER, "Turns it clockwise from facing the level."), RANGE(-360, 360), DEFAULT(0)},
         {KEY(Landmark, scale, "scale", NUMBER, "Multiplies its size."), RANGE(0.1f, 10), DEFAULT(1)},
         {KEY(Landmark, when, "when", CONDITIONS, "Its lamps burn and its sails turn only while this holds.")})};

const ObjectType level_type = {
    .name = "level",
    .description = "A Postern chamber. The world starts as solid rock.",
    KEYS({KEY(LevelHeader, format, "format", ORDINAL, "The version of the format."), RANGE(1, LEVEL_FORMAT), REQUIRED},
         {KEY(LevelHeader, name, "name", TEXT, "The title."), REQUIRED},
         {KEY(LevelHeader, author, "author", TEXT, "Who made it.")},
         {KEY(LevelHeader, hint, "hint", TEXT, "A nudge for a player who is stuck.")},
         {KEY(LevelHeader, hints, "hints", TEXTS, "Hints from a nudge to the answer, shown one at a time after any `hint`.")},
         {KEY(LevelHeader, next, "next", TEXT, "The level that winning leads to: a path from this file's folder, or else "
                                          "the name of a built-in chamber.")},
         {KEY(LevelHeader, sky, "sky", WORD, "The time of day."), WORDS("day", "dusk", "night"), DEFAULT(SKY_DAY)},
         {KEY(LevelHeader, finish, "finish", FINISH, "How white and dark faces look, where nothing else says; `stone` by default.")},
         {KEY(LevelHeader, has_trim, "trim", BOOLEAN, "Whether faces get trim, where nothing else says."), DEFAULT(1)},
         {KEY(LevelHeader, finishes, "finishes", OBJECTS, "Finishes of its own."), .items = &finish_type},
         {KEY(LevelHeader, coast, "horizon", WORD, "What rings the sea: a coast with towers before it, a coast, or nothing."),
          WORDS("towers", "coast", "open"), DEFAULT(COAST_WITH_TOWERS)},
         {KEY(LevelHeader, landmarks, "landmarks", OBJECTS, "What stands in the sea."), .items = &landmark_type},
         {KEY(LevelHeader, sea_level, "sea_level", NUMBER, "The height of the sea. By default it is level with water that "
                                                           "reaches the sky, or else 9 m below the lowest floor."),
          RANGE(-LIMIT_COORDINATE, LIMIT_COORDINATE)},
         {KEY(LevelHeader, rooms, "rooms", OBJECTS, "The air."), .items = &room_type, REQUIRED, .unless = "includes"},
         {KEY(LevelHeader, solids, "solids", OBJECTS, "Matter in the rooms."), .items = &solid_type},
         {KEY(LevelHeader, panels, "panels", OBJECTS, "Changes of surface."), .items = &panel_type},
         {KEY(LevelHeader, entities, "entities", OBJECTS, "Everything else, with at least one player."), REQUIRED,
          .unless = "includes"},
         {KEY(LevelHeader, includes, "includes", OBJECTS, "Other files, whose contents join this one's."), .items = &include_type},
         {.name = "$schema", .description = "Where an editor finds the JSON Schema."})};
/* clang-format on */

static const SchemaKey note_key = {
    .name = "note",
    .description = "For people. The word \"deliberate\" in it silences warnings, unless it is negated."};

static const SchemaKey wire_key = {
    KEY(EntityDef, has_wire, "wire", BOOLEAN, "Whether wires show where its signal goes."), DEFAULT(true)};

static const SchemaKey entity_keys[] = {
    {.name = "type", .kind = VALUE_TYPE, .description = "What it is.", REQUIRED},
    {.name = "id", .kind = VALUE_ID, .description = "A name for other entities, replays and traces to use."},
};

const SchemaKey *object_key(const ObjectType *type, int index) {
    int shared = type->is_entity ? COUNT_OF(entity_keys) : 0;
    if (index < shared)
        return &entity_keys[index];
    int own = 0;
    while (type->keys[own].name)
        own++;
    if (index - shared < own)
        return &type->keys[index - shared];
    if (type->signal && index - shared == own++)
        return &wire_key;
    return index - shared == own ? &note_key : NULL;
}

const char *const *entity_type_words(const char *words[ENTITY_TYPE_COUNT + 1], bool only_movers) {
    int count = 0;
    for (int type = 0; type < ENTITY_TYPE_COUNT; type++)
        if (!only_movers || MOVER_BIT(type))
            words[count++] = entity_traits[type].name;
    words[count] = NULL;
    return words;
}
