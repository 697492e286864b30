/* Writes a chamber as the two files that the N64 loads. */
#pragma once

#include "assets/level_render_data.h"
#include "level/level.h"

/* Writes STEM.level and STEM.scenery, or reports why not, calling the level `name`. With `shows_position` the
 * mesh is for the position view. */
bool rom_files_write(const Level *level, const char *name, const char *stem, bool shows_position);

/* Likewise, but even for a level that is over the ROM's budgets. */
bool rom_files_write_unmeasured(const Level *level, const char *stem, bool shows_position);

/* A level's text as a cartridge holds it: with only the characters of the ROM's font. */
const char *rom_files_text(Arena *arena, const char *text);

/* The light that a cartridge has for a level. */
const LevelRenderData *rom_files_bake(Arena *arena, const Level *level);
