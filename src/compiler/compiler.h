/* The level compiler: turns a level's JSON into a Level, or into a list of errors. Its phases are folders:
 * json/ parses the text, format/ reads it by tables of keys, csg/ makes faces from convex brushes, validate/
 * checks the entities against those faces, and lint/ warns of likely mistakes. */
#pragma once

#include "compiler/diagnostics.h"
#include "compiler/level_input.h"
#include "compiler/level_limits.h"
#include "compiler/p2c/import.h"
#include "level/level.h"

/* Returns the level, or NULL and at least one diagnostic. Both live in `arena`. `file` is only a name for
 * messages. Time and memory are bounded for any input, and the output is deterministic to the bit. */
const Level *level_compile(Arena *arena, const char *file, const void *bytes, size_t size,
                           Diagnostics *diagnostics);

/* Like level_compile, but also lints the level, so a valid one may come with warnings. */
const Level *level_check(Arena *arena, const char *file, const void *bytes, size_t size,
                         Diagnostics *diagnostics);

/* As level_compile, or with `lints` as level_check, for a level that may name other files. */
const Level *level_compile_input(Arena *arena, const LevelInput *input, bool lints, Diagnostics *diagnostics);

/* Converts a Puzzle Maker chamber, with a warning for each thing that is not carried over. The three
 * functions above take such a chamber too, and convert it themselves. */
ImportedLevel level_import(Arena *arena, const LevelInput *input, Diagnostics *diagnostics);

/* For JSON held in a C string: prints any errors to standard error and returns NULL. */
const Level *level_compile_text(Arena *arena, const char *json);

/* Like level_find_entity, but in any letter case of any script, and with accents composed or not. */
EntityId level_find_any_spelling(const Level *level, const char *id);
