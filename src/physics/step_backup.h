/* A backup takes a world back to the start of a step, so that the step can be tried again. Between saving
 * and restoring, no opening may be placed or closed. */
#pragma once

#include "physics/world.h"

typedef struct StepBackup StepBackup;

StepBackup *step_backup_create(Arena *arena, const World *world);
void step_backup_save(StepBackup *backup, const World *world);
void step_backup_restore(const StepBackup *backup, World *world);
