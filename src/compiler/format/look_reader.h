/* Reads the finishes and the horizon of a level and of the files that it includes. A file that is included
 * many times gives its finishes and landmarks once. */
#pragma once

#include "compiler/format/parsed_level.h"

/* Comes before any shape is read. It also settles the `finish` and `trim` of each file, which are those of
 * the file that includes it unless it has its own. */
void look_read_finishes(ParsedLevel *parsed);

/* Comes after the entities, whose signals a landmark may follow. */
void look_read_horizon(ParsedLevel *parsed);
