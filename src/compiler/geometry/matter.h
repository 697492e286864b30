/* What fills a level's space, as brushes. */
#pragma once

#include "compiler/format/draft.h"
#include "compiler/geometry/brush.h"

typedef struct Matter {
    Effort *effort;
    BrushSet rooms, solids, panels;
    BrushSet fixtures; /* the solid parts of props, switches and buttons */
} Matter;

/* Returns false after an error in a shape. */
bool matter_build(Matter *matter, Draft *draft, Effort *effort);

/* Whether `point` is in a room, and in no solid or fixture. */
bool matter_is_air(const Matter *matter, vec3s point);
