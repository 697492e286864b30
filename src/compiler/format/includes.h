/* Expands `includes`: reads the header of the level's file and of every file that it leads to, depth first,
 * and works out where each is placed. */
#pragma once

#include "compiler/format/parsed_level.h"

/* Fills `header` and `files`. Returns false if a file could not be read, after which the lists of the others
 * would only give misleading errors. */
bool includes_expand(ParsedLevel *parsed, const Json *root);

/* The first file for `file` < 0, and then each after it, in the order in which their geometry applies: a file
 * comes after those that it includes. Returns -1 after the last. */
int includes_next_to_apply(const ParsedLevel *parsed, int file);
