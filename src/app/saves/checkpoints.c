#include "app/saves/checkpoints.h"

#include "game/serialize/snapshot.h"

#define MAX_FATAL_FALLS 4

static void make_room(Checkpoints *checkpoints) {
    arena_release(&checkpoints->earlier_arena);
    *checkpoints = (Checkpoints){.earlier = checkpoints->latest, .earlier_arena = checkpoints->latest_arena};
}

void checkpoints_add(Checkpoints *checkpoints, const Game *game, uint32_t portals) {
    make_room(checkpoints);
    size_t size = snapshot_write(game, NULL, 0);
    char *bytes = arena_allocate(&checkpoints->latest_arena, size, 1);
    snapshot_write(game, bytes, size);
    checkpoints->latest = (SavedCheckpoint){{bytes, size}, portals};
}

void checkpoints_add_saved(Checkpoints *checkpoints, SavedCheckpoint saved) {
    if (saved.snapshot.size == 0)
        return;
    make_room(checkpoints);
    saved.snapshot.bytes =
        arena_copy(&checkpoints->latest_arena, saved.snapshot.bytes, saved.snapshot.size, 1);
    checkpoints->latest = saved;
}

void checkpoints_note_death(Checkpoints *checkpoints) {
    checkpoints->fatal_falls = checkpoints->has_landed ? 0 : checkpoints->fatal_falls + 1;
    if (checkpoints->fatal_falls < MAX_FATAL_FALLS)
        return;
    arena_release(&checkpoints->latest_arena);
    *checkpoints = (Checkpoints){.latest = checkpoints->earlier, .latest_arena = checkpoints->earlier_arena};
}

void checkpoints_clear(Checkpoints *checkpoints) {
    arena_release(&checkpoints->latest_arena);
    arena_release(&checkpoints->earlier_arena);
    *checkpoints = (Checkpoints){0};
}
