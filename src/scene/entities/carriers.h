/* What shows that a panel keeps portals, and what is seen where a moving opening has gone into stone. */
#pragma once

#include "scene/entities/entity_visual.h"

/* Adds a brass setting round the panel's box, inlaid with the two colours of portals. */
void carriers_add_setting(const EntityDrawContext *draw, const Transform *pose);

typedef struct CoverMeshes CoverMeshes;

/* NULL for a level with no carriers. */
CoverMeshes *carriers_start_covers(const Game *game, Arena *arena);

/* Stone has no faces inside it, so the part of an opening that it covers gets one. */
void carriers_add_covers(CoverMeshes *covers, const VisualContext *context);
