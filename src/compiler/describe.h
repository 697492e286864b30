/* The level format, written out from the tables that the compiler reads by. The text lives in `arena`. */
#pragma once

#include "base/arena.h"

/* data/level.schema.json. It describes the plain spelling: keys and words in lower case, numbers not in
 * quotes. */
const char *describe_as_schema(Arena *arena);

/* docs/level-keys.md */
const char *describe_as_reference(Arena *arena);
