/* The files that a level may name: its includes, pictures and music. A level in a pack, which is a zip or any
 * folder under one with a pack.json, reaches only the files of that pack. Any other level reaches any file.
 * Nothing here prints a message.
 *
 *     LevelFolder folder = {.level_path = path};
 *     SideFile picture = level_folder_read(&folder, arena, "finishes/brick.png", limit);
 *     level_folder_close(&folder);
 */
#pragma once

#include "base/core/list.h"
#include "compiler/level_input.h"
#include "host/files.h"
#include "host/zip_pack.h"

typedef struct WatchedFile {
    const char *path;
    FileWatch watch;
} WatchedFile;

/* Watches every file that a level was made from, and those that it lacked. A zeroed one is empty. */
typedef struct LevelWatch {
    Arena arena;
    LIST(WatchedFile) files;
} LevelWatch;

/* Call just before reading the file. */
void level_watch_add(LevelWatch *watch, const char *path);

/* Returns true once for each save of any of the files. */
bool level_watch_poll(LevelWatch *watch, uint32_t elapsed_microseconds);
void level_watch_close(LevelWatch *watch);

/* Whether the file at `path`, which is called pack.json, is there and is not a level that happens to have
 * that name. */
bool level_folder_is_manifest(const char *path);

/* Set `level_path`, and `watch` if it is wanted, and leave the rest zero. */
typedef struct LevelFolder {
    const char *level_path;
    LevelWatch *watch; /* is given each file whose bytes are asked for */

    /* Found when they are first needed. */
    Arena arena;
    const char *folder;
    const char *pack;   /* the real path of the pack's folder or zip, or NULL */
    const char *within; /* the path from there to the level's folder */
    bool is_zip;
    ZipPack zip;
} LevelFolder;

void level_folder_close(LevelFolder *folder);

/* The real path of the folder or zip of the pack that the level is in, or NULL. It lasts until closing. */
const char *level_folder_pack(LevelFolder *folder);

/* Reads at most `max_size` bytes of the file `name`, a path from the level's folder in any letter case. */
SideFile level_folder_read(LevelFolder *folder, Arena *arena, const char *name, size_t max_size);

/* For compiling `file`, which is what the level's own file holds. The folder must outlive the input. */
LevelInput level_folder_input(LevelFolder *folder, FileData file);
