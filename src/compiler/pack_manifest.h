/* Reads pack.json, which names a pack of chambers and puts them in order. */
#pragma once

#include "compiler/diagnostics.h"
#include "compiler/level_input.h"

#define PACK_MANIFEST_NAME "pack.json"
#define PACK_MAX_CHAMBERS 256
#define PACK_MANIFEST_MAX_BYTES ((size_t)1 << 20)

typedef struct PackManifest {
    const char *name, *author, *description;
    int chamber_count;                   /* at least 1 */
    const char **chambers, **identities; /* as `path` and `identity` in SideFile */
} PackManifest;

/* Returns the manifest, or NULL and at least one diagnostic. Both live in `arena`. Each chamber's file must
 * be there, but is not compiled. */
const PackManifest *pack_manifest_read(Arena *arena, const LevelInput *input, Diagnostics *diagnostics);
