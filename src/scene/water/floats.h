/* What tells a float from any other platform. */
#pragma once

#include "scene/entities/entity_visual.h"

/* Hangs a ring of cork on each side that has no portal. */
void float_add_buoys(const EntityDrawContext *draw, const Transform *pose);
