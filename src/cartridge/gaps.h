/* Finds the planes that are mostly wall, and the gaps through which alone anything beyond them can be seen.
 */
#pragma once

#include "cartridge/partition.h"

#define MAX_GAPS 4

/* Writes four corners for each gap in the plane of `node`, and returns how many gaps there are: SCENERY_OPEN
 * if the plane is too open for them to be worth having. The gaps may cover more than the air, but never less.
 */
int gaps_find(const Partition *partition, const SceneryNode *node, vec3s corners[4 * MAX_GAPS]);
