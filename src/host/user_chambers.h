/* The user's own chambers, for the menu: those in a folder, those in each of its packs and subfolders,
 * which make a chapter each, and whatever has been dropped on the window. Each is named by its absolute path.
 */
#pragma once

#include "app/campaign.h"
#include "game/serialize/fingerprint.h"

#define USER_CHAMBERS_MAX_DROPPED 256

/* Set `folder`, which may be NULL, and leave the rest zero. */
typedef struct UserChambers {
    const char *folder;
    Campaign list;

    Arena list_arena, dropped_arena;
    Hash stamp;    /* of the files in the list */
    bool is_stale; /* something has been added since the last refresh */
    int dropped_count;
    const char *dropped[USER_CHAMBERS_MAX_DROPPED];
} UserChambers;

/* Scans the files again. If they have changed it returns true, and the old list is freed. */
bool user_chambers_refresh(UserChambers *chambers);

/* Adds a chamber, a folder of them or a pack, for the next refresh. Returns the name of the first, which
 * stays valid until closing, or NULL if `path` holds no chamber. */
const char *user_chambers_add_dropped(UserChambers *chambers, const char *path);

/* Adds the pack that lists this level, if any does, for the next refresh. */
void user_chambers_add_pack_of(UserChambers *chambers, const char *level_path);

/* The path of a level with this fingerprint, of either format, in the folder of `old_path` or in the list; or
 * NULL. */
const char *user_chambers_find_moved(const UserChambers *chambers, Arena *arena, const char *old_path,
                                     Fingerprint fingerprint);

void user_chambers_close(UserChambers *chambers);
