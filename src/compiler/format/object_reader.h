/* Table-driven reading of JSON objects into C structs: each key's row in schema.h gives the kind of its value
 * and the offset of its field. The functions that return a bool return false after reporting an error. */
#pragma once

#include "base/text/suggestion.h"
#include "compiler/format/parsed_level.h"

/* Fills the struct at `target` from the keys of `type`, with defaults for the keys that are left out. */
bool object_read(ParsedLevel *parsed, const Json *object, const ObjectType *type, void *target);

/* Adds a list of rooms, solids or panels to `shapes`. A NULL list is an empty one. */
bool object_read_shapes(ParsedLevel *parsed, const Json *list, const ObjectType *type, ParsedShapes *shapes);

/* The index of `value` in `words`, or -1 after an error that calls it an unknown `noun`. */
int object_read_word(ParsedLevel *parsed, const Json *value, const char *const *words, const char *noun);

/* Refuses more than `limit` of `noun`, with an error at `list`. */
bool object_check_limit(SourceFile *source, const Json *list, int count, const char *noun, int limit);

/* Refuses a flat box. `noun` is what the error calls the object. */
bool object_check_volume(SourceFile *source, const Json *object, const char *noun, Aabb box);

/* The names of the props, ending with NULL. The first call reads their shapes from data/props.json. */
const char *const *prop_model_names(ParsedLevel *parsed);

/* Adds to `choices` what its wrong word most likely means. `noun` is what the word should have been, such as
 * "type", "key" or "surface". `names` are the valid words, ending with NULL, and have been offered already.
 */
void synonyms_advise(Choices *choices, const char *noun, const char *const *names);
