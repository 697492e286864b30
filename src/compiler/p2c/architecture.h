/* Turns a puzzle's voxels into rooms and panels, and adds what depends on their shape: goo, windows and
 * light. */
#pragma once

#include "compiler/p2c/conversion.h"

/* Call it after the devices are converted, since some take the place of a face. */
void architecture_convert(Conversion *conversion);
