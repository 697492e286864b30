/* Reads the files on the cartridge, from libdragon's file system. */
#pragma once

#include "base/text/string_view.h"
#include "replay/game_host.h"
#include "rom/format/relighter.h"

/* Reads FOLDER/NAME.EXTENSION, aligned for the RDP. `bytes` is NULL if there is no such file. */
StringView rom_fs_read(Arena *arena, const char *folder, const char *name, const char *extension);

/* Loads chambers one at a time, and holds the RomMesh of the last. */
typedef struct RomFs {
    const char *folder;
    RomMesh rom_mesh;
    Relighter relighter;
    uint32_t texels_address; /* on the cartridge */
} RomFs;

/* `rom_fs` must outlive the source. A level's name may be a path: only its stem counts. */
LevelSource rom_fs_level_source(RomFs *rom_fs);

/* Adds the live lamps to a few more patches, if they have changed. It reads their baked light again from the
 * cartridge. */
void rom_fs_relight(RomFs *rom_fs, const LiveLamps *live, vec3s eye);
