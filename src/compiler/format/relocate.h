/* Moves and turns what an included file holds to its place in the level. The kind of each key says how its
 * value changes, so a new key needs no code here. */
#pragma once

#include "compiler/format/parsed_level.h"

/* Changes `field`, which has been filled for `key` by `value`, or by a default of the object `value`. Returns
 * false after an error. */
bool relocate_field(ParsedLevel *parsed, const Json *value, const SchemaKey *key, void *field);

/* From the axes of a file to those of the level. */
vec3s relocate_direction(const ParsedFile *file, vec3s direction);

/* From the level back to a file, for a message that suggests what to write there. */
vec3s relocate_direction_back(const ParsedFile *file, vec3s direction);
vec3s relocate_point_back(const ParsedFile *file, vec3s point);
