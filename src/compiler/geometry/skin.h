/* The faces of a level: where one kind of matter ends and something easier to see through begins. */
#pragma once

#include "compiler/geometry/cover.h"
#include "compiler/geometry/matter.h"

/* Pieces that agree in all of this may be joined. */
typedef struct Coat {
    Plane plane;
    int32_t surface;
    EntityId owner;
} Coat;

typedef struct Skin {
    Fragments fragments;
    LIST(Coat) coats; /* one for each fragment */
} Skin;

/* The whole skin, in whatever pieces the cutting left. */
Skin skin_cut(const Matter *matter);

/* Joins the pieces into few, large faces, and gives them to `level` with their tree, all in `arena`. */
void skin_finish(const Skin *skin, Effort *effort, Arena *arena, Level *level);
