/* The importer of Puzzle Maker chambers (.p2c). keyvalues.c parses the text and puzzle.c reads that into
 * voxels, items and connections. wiring.c, devices.c and architecture.c then write a level's JSON. */
#pragma once

#include "compiler/diagnostics.h"
#include "compiler/level_input.h"
#include "level/level.h"

#define PUZZLE_EXTENSION ".p2c"

/* Whether the input is named as such a chamber, or begins as one does. */
bool import_is_puzzle(const LevelInput *input);

/* The title of such a chamber, or NULL for any other text. */
const char *import_read_title(Arena *arena, const void *bytes, size_t size);

typedef struct ImportedLevel {
    const char *json;
    const Level *level; /* compiled from it */
} ImportedLevel;

/* The compiler, which calls the importer in turn. */
typedef const Level *(*JsonCompiler)(Arena *arena, const LevelInput *input, bool lints,
                                     Diagnostics *diagnostics);

/* Gives a level that compiles, with a warning for each thing that is not carried over; or else NULLs and
 * errors. All of that lives in `arena`, and the diagnostics have their places in the input. */
ImportedLevel import_puzzle(Arena *arena, const LevelInput *input, JsonCompiler compile,
                            Diagnostics *diagnostics);
