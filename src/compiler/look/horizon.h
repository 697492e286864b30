/* Finds the level of the sea, and the water in the level that it goes on from. */
#pragma once

#include "compiler/format/parsed_level.h"

/* The level must have its faces and entities. */
Horizon horizon_find(const LevelHeader *header, const Level *level);
