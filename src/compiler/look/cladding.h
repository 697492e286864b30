/* Lays finishes on a level's faces without changing those faces.
 *
 * The boundary's fragments know the room or solid that made them. They are cut by the panels that give a
 * finish or trim, and merged a second time, into an overlay that is tiled by look instead of by surface
 * alone. Each face then takes as its cladding the parts of the overlay that lie on it. */
#pragma once

#include "compiler/csg/boundary.h"

/* Fills in the claddings of a level that has its faces, in `arena`. */
void cladding_build(const ParsedLevel *parsed, const CsgBoundary *boundary, WorkBudget *budget, Arena *arena,
                    Level *level);
