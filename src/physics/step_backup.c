#include "physics/step_backup.h"

#include <string.h>

#include "physics/dynamics/step_context.h"

struct StepBackup {
    Body *bodies;
    int cache_count;
    CachedContact *cache;
};

StepBackup *step_backup_create(Arena *arena, const World *world) {
    StepBackup *backup = ARENA_NEW(arena, StepBackup, 1);
    backup->bodies = ARENA_NEW(arena, Body, world->body_count);
    backup->cache = ARENA_NEW(arena, CachedContact, world->step->contact_capacity);
    return backup;
}

void step_backup_save(StepBackup *backup, const World *world) {
    memcpy(backup->bodies, world->bodies, (size_t)world->body_count * sizeof *world->bodies);
    backup->cache_count = world->step->cache_count;
    memcpy(backup->cache, world->step->cache, (size_t)backup->cache_count * sizeof *backup->cache);
}

void step_backup_restore(const StepBackup *backup, World *world) {
    memcpy(world->bodies, backup->bodies, (size_t)world->body_count * sizeof *world->bodies);
    world->step->cache_count = backup->cache_count;
    memcpy(world->step->cache, backup->cache, (size_t)backup->cache_count * sizeof *backup->cache);
    world_rebuild_colliders(world);
}
