/* The level format as tables of keys, like the table of fields by which Quake III spawns entities. The
 * reader, its errors, the JSON Schema and the key reference all come from these tables. */
#pragma once

#include "compiler/json/json.h"
#include "level/level.h"

#define LEVEL_FORMAT 1

/* What a key holds, and the type of the field that it fills. */
typedef enum ValueKind {
    VALUE_IGNORED, /* anything; fills nothing */
    VALUE_TEXT,    /* TextId */
    VALUE_TEXTS,   /* Span: the TextId of the first, and how many lie end to end from there */
    VALUE_ID,      /* this and the type are read by the caller, and fill nothing */
    VALUE_TYPE,
    VALUE_BOOLEAN,    /* int32_t: 0 or 1 */
    VALUE_NUMBER,     /* float, from `low` to `high` */
    VALUE_BEARING,    /* float: a number that turns with an included file */
    VALUE_ORDINAL,    /* int32_t: a whole number from 1 to `high`, stored from 0 */
    VALUE_COUNT,      /* int32_t: a whole number from `low` to `high` */
    VALUE_WORD,       /* int32_t: an index into `words` */
    VALUE_POINT,      /* vec3s: a place, which moves and turns with an included file */
    VALUE_VECTOR,     /* vec3s, which only turns */
    VALUE_DIRECTION,  /* vec3s, of unit length */
    VALUE_LINE,       /* two vec3s, apart */
    VALUE_SIZE,       /* two floats, each from `low` to `high` */
    VALUE_COLOR,      /* vec3s */
    VALUE_REFERENCE,  /* EntityId */
    VALUE_CONDITIONS, /* Span of conditions */
    VALUE_MOVERS,     /* MoverFilter */
    VALUE_PATH,       /* Span of path points */
    VALUE_HULL,       /* Span of hull points */
    VALUE_MODEL,      /* TextId */
    VALUE_FINISH,     /* FinishId */
    VALUE_SCALE,      /* vec3s, each from `low` to `high`; one number serves for all three */
    VALUE_MUSIC_FILE, /* TextId */
    VALUE_OBJECTS,    /* const Json *: a list of `items`, or of entities, for the caller to read */
    VALUE_KIND_COUNT
} ValueKind;

typedef enum KeyRequirement {
    KEY_OPTIONAL, /* its field stays zero */
    KEY_DEFAULT,  /* its field takes `fallback` */
    KEY_REQUIRED,
} KeyRequirement;

typedef struct ObjectType ObjectType;

/* Lists of keys, and of words, end with a NULL name. */
typedef struct SchemaKey {
    const char *name;
    ValueKind kind;
    size_t offset;
    const char *description;
    KeyRequirement requirement;
    float fallback[3]; /* a number, an index into `words`, or a vector */
    float low, high;
    const char *const *words;
    const ObjectType *items;
    const char *unless; /* another key, with which this required one may be left out */
} SchemaKey;

/* An object has at most this many keys, shared ones included. */
#define OBJECT_MAX_KEYS 32

struct ObjectType {
    const char *name;
    const char *description;
    const SchemaKey *keys;
    const char *signal; /* for the reference: when the signal of a type that gives one is on */
    bool is_entity;
};

/* The keys at the top of the file. */
typedef struct LevelHeader {
    int32_t format;
    TextId name, author, hint, next;
    Span hints;
    int32_t sky;
    const Json *rooms, *solids, *panels, *entities, *includes;

    FinishId finish;
    int32_t has_trim, coast;
    float sea_level;
    const Json *finishes, *landmarks;
} LevelHeader;

#define SEA_LEVEL_UNSET FLOAT_HUGE

/* An entry of `finishes`. */
typedef struct ParsedFinish {
    TextId name, picture, dark_picture;
    float size[2];
    int32_t like;    /* FinishPattern */
    vec3s colors[2]; /* by Surface */
} ParsedFinish;

/* An entry of `includes`. */
typedef struct IncludeDef {
    TextId file, prefix;
    vec3s at;
    float yaw;
} IncludeDef;

/* The keys of pack.json. */
typedef struct PackHeader {
    int32_t format;
    TextId name, author, description;
    Span chambers;
} PackHeader;

/* A room, solid, panel or piece of a prop. */
typedef struct ParsedShape {
    const Json *json;
    Aabb box;
    Span points; /* of a hull; none for a box */
    int32_t surface, floor, ceiling;
    vec3s facing; /* zero if it has none */

    /* Each is SHAPE_UNSET where it is left out. */
    FinishId finish, floor_finish, ceiling_finish;
    int32_t has_trim;
} ParsedShape;

#define SHAPE_UNSET (-1)

static inline bool shape_has_look(const ParsedShape *shape) {
    return shape->finish != SHAPE_UNSET || shape->floor_finish != SHAPE_UNSET ||
           shape->ceiling_finish != SHAPE_UNSET || shape->has_trim != SHAPE_UNSET;
}

/* A panel may give only a look. Such a one takes no part in making the faces. */
static inline bool shape_has_surface(const ParsedShape *shape) {
    return shape->surface != SURFACE_COUNT;
}

/* A panel's `facing` picks the faces within 10 degrees of it. */
#define PANEL_FACING_COSINE 0.9848

static inline bool panel_picks(const ParsedShape *panel, vec3s normal) {
    return vec_length(panel->facing) == 0 || vec_dot(panel->facing, normal) >= (float)PANEL_FACING_COSINE;
}

extern const ObjectType level_type, room_type, solid_type, panel_type, finish_type, landmark_type,
    include_type, pack_type;

/* By EntityType. Each fills an EntityDef. */
extern const ObjectType *const entity_object_types[ENTITY_TYPE_COUNT];

/* The words for each Surface, and for +x, -x, +y, -y, +z and -z. */
extern const char *const surface_words[], *const direction_words[];

/* The names of the built-in finishes. */
extern const char *const finish_words[];

/* The word for the axial direction that is nearest to `direction`. */
const char *direction_word(vec3s direction);

/* Key number `index` of a type, counting the keys that it shares with other types. NULL past the last. */
const SchemaKey *object_key(const ObjectType *type, int index);

/* Fills `words` with the names of all entity types in order, or only of the movers, and ends it with NULL. */
const char *const *entity_type_words(const char *words[ENTITY_TYPE_COUNT + 1], bool only_movers);
