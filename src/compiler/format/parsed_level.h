/* The compiler's intermediate form: a level as it was written, with defaults filled in and ids resolved, but
 * no geometry yet. Every part remembers its JSON, for errors. */
#pragma once

#include "base/core/list.h"
#include "compiler/format/schema.h"
#include "compiler/level_input.h"

/* No spelling of a valid id is longer than this. Normalising a long run of accents takes quadratic time. */
#define ID_MAX_SPELLING_BYTES 1023

typedef LIST(ParsedShape) ParsedShapes;

/* The level's own file, or one use of an included file. */
typedef struct ParsedFile {
    const Json *root;
    LevelHeader header;
    const char *name, *identity; /* as in SideFile */
    int parent;                  /* the file that includes it; -1 for the level's own */

    /* With those of the files that include it. */
    const char *prefix;
    int quarter_turns; /* clockwise from above: 0 to 3 */
    vec3s origin;
} ParsedFile;

/* Where an entity is in the file. */
typedef struct EntityOrigin {
    const Json *json;
    const char *id; /* as written but with its prefix, or NULL */
    bool is_valid;  /* false if an error leaves it unfit for further checks */
} EntityOrigin;

typedef struct EntityName {
    const char *id;     /* as written */
    const char *folded; /* by unicode_fold */
    EntityId entity;
} EntityName;

typedef struct PropModel {
    const char *name;
    ParsedShapes pieces;
} PropModel;

typedef struct ParsedLevel {
    SourceFile *source;
    const LevelInput *input;
    const Json *root;
    LevelHeader header;
    LIST(ParsedFile) files; /* by source_part_at, so each comes before those that it includes */

    ParsedShapes rooms, solids, panels;
    bool shapes_are_valid;
    LIST(vec3s) hull_points;

    int entity_count;
    EntityDef *entities;    /* an unknown type is ENTITY_TYPE_COUNT */
    EntityOrigin *origins;  /* one for each entity */
    LIST(EntityName) names; /* by folded id, then by spelling */
    LIST(Condition) conditions;
    LIST(vec3s) path_points;
    LIST(char) text;

    const char *finish_names[FINISH_BUILT_IN_COUNT + MAX_OWN_FINISHES + 1]; /* by FinishId, then NULL */
    LIST(Finish) finishes;
    LIST(uint32_t) texels;
    LIST(Landmark) landmarks;

    LIST(PropModel) models; /* empty until a prop asks */
} ParsedLevel;

/* Sorts the ids in `origins` into `names`, reports duplicates, and stores each id in `text`. */
void parsed_index_ids(ParsedLevel *parsed);

/* The file that `value` is written in. */
const ParsedFile *parsed_file_of(const ParsedLevel *parsed, const Json *value);

/* Reads the file that `value` names, which is a path from the folder of the file that it is written in. At
 * most `max_size` bytes are read. A failure is reported at `value`, and gives no bytes. */
SideFile parsed_read_file(ParsedLevel *parsed, const Json *value, size_t max_size);

/* `id` with the prefix of the file that `value` is written in. */
const char *parsed_prefix_id(const ParsedLevel *parsed, const Json *value, const char *id);

/* The entity called `id`, or ENTITY_NONE after an error at `value`. An id in an included file is looked for
 * with that file's prefix, and then with the prefix of each file that includes it. */
EntityId parsed_find_entity(ParsedLevel *parsed, const Json *value, const char *id);

/* The same, with no error. */
EntityId parsed_look_up_entity(ParsedLevel *parsed, const Json *value, const char *id);

/* Appends a string to the level's text. */
TextId parsed_add_text(ParsedLevel *parsed, const char *text);

static inline Aabb parsed_shape_bounds(const ParsedLevel *parsed, const ParsedShape *shape) {
    return shape->points.count > 0
               ? aabb_of_points(parsed->hull_points.items + shape->points.first, shape->points.count)
               : shape->box;
}

/* The value of an entity's key, as the place for an error. If the key is absent, the entity itself. */
const Json *parsed_entity_key(const ParsedLevel *parsed, EntityId entity, const char *key);

/* Such as "entities[2]", for a message about the entity `subject`. */
ShortString parsed_cite_entity(const ParsedLevel *parsed, EntityId entity, EntityId subject);

/* Case-folded and in NFC, so that two spellings of one word give the same bytes. Invalid UTF-8 stays as it
 * is. */
const char *unicode_fold(Arena *arena, const char *text);

/* Reads all that it can, and reports every error that needs no geometry. */
void level_parse(ParsedLevel *parsed, SourceFile *source, const Json *root, const LevelInput *input);
