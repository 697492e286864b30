/* Turns a level into what is drawn: baked light, trim and wires. */
#pragma once

#include "level/look.h"

/* The result lives in `arena`, and holds no pointer into `level`. The work is bounded: a huge level gets
 * coarser light, not a longer wait. */
const LevelLook *look_bake(Arena *arena, const Level *level);
