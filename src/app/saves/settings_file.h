/* Settings as text that people may edit:
 *
 *     postern-settings 1
 *     field_of_view 80
 *     keyboard crouch Ctrl, C
 *
 * What a file leaves out keeps its usual value. */
#pragma once

#include "app/saves/envelope.h"
#include "app/settings.h"

/* A file that is not good leaves `settings` as they were. */
Reading settings_read(Settings *settings, Text file);

/* With the bindings of `schemes`, a set of SCHEME_BIT. */
Text settings_write(Arena *arena, const Settings *settings, unsigned schemes);
