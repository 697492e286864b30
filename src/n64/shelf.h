/* The files on the cartridge. */
#pragma once

#include "app/stage.h"
#include "app/text.h"
#include "level/scenery.h"

/* Reads FOLDER/NAME.EXTENSION, aligned for the RDP. Its `bytes` are NULL if there is no such file. */
Text shelf_read(Arena *arena, const char *folder, const char *name, const char *extension);

/* Loads chambers one at a time, and holds the scenery of the last. */
typedef struct Shelf {
    const char *folder;
    Scenery scenery;
} Shelf;

/* `shelf` must outlive the source. A level's name may be a path: only its stem counts. */
LevelSource shelf_source(Shelf *shelf);
